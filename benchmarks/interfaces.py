"""Time one request through Python, the command line and HTTP, by the shape of its input. One core; Linux only.

Usage: interfaces.py SHARED_DIRECTORY WORK_DIRECTORY
"""

import contextlib
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from cases import SYSTEMS, get_or_train_model, sample_names
from speed import ROUND_COUNT

import mondegreen
from mondegreen.augmentation.asr_errors import AsrErrorSimulator
from mondegreen.augmentation.english import load_dictionary
from mondegreen.augmentation.homophones import HomophoneSampler
from mondegreen.formats.catalogs import read_catalog
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.text.language import count_words
from mondegreen.text.tokenization import Words, split_words

REQUEST_COUNT = 100
SENTENCES_PER_LONG_REQUEST = 8
type Client = Callable[[list[str]], object]


def build_requests(shared_directory: Path) -> dict[str, list[list[str]]]:
    examples = list(mondegreen.read(shared_directory / "cases" / "assistant.jsonl"))
    simulator = AsrErrorSimulator(HomophoneSampler(count_words(examples), build_g2p("en", load_dictionary("en"))))
    rng, texts = random.Random(0), [split_words(str(example.text)) for example in examples]

    def simulate_hypotheses(transcript: Words, count: int) -> list[str]:
        distinct: dict[str, None] = {}
        for _ in range(count):
            if len(distinct) < count:
                distinct |= dict.fromkeys(
                    hypothesis.text for hypothesis in simulator.sample_nbest(transcript, rng, count)
                )
        return list(distinct)[:count]

    short = rng.sample(texts, REQUEST_COUNT)
    long = [sum(rng.sample(texts, SENTENCES_PER_LONG_REQUEST), ()) for _ in short]
    return {str(count): [simulate_hypotheses(transcript, count) for transcript in short] for count in (1, 5, 50)} | {
        "long": [simulate_hypotheses(transcript, 5) for transcript in long]
    }


@contextlib.contextmanager
def open_python_client(model: Path, catalog: Path) -> Iterator[Client]:
    yield mondegreen.load(model, catalog=catalog).parse


@contextlib.contextmanager
def open_cli_client(model: Path, catalog: Path) -> Iterator[Client]:
    def send_request(hypotheses: list[str]) -> object:
        print(json.dumps({"hypotheses": hypotheses}), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    command = [sys.executable, "-m", "mondegreen", "parse", model, "--input", "-", "--catalog", catalog]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield send_request


@contextlib.contextmanager
def open_http_client(model: Path, catalog: Path) -> Iterator[Client]:
    def send_request(hypotheses: list[str]) -> object:
        body = json.dumps({"hypotheses": hypotheses}).encode()
        connection.request("POST", "/parse", body, {"Content-Type": "application/json"})
        return json.load(connection.getresponse())["confidence"]

    command = [sys.executable, "-m", "mondegreen", "serve", model, "--port", "0", "--catalog", catalog]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            connection = http.client.HTTPConnection(re.findall(r"http://(\S+)", server.stderr.readline())[0])
            yield send_request
        finally:
            server.terminate()


def measure_median_ms(send_request: Client, lists: list[list[str]]) -> float:
    times = []
    for hypotheses in lists:
        start = time.perf_counter()
        send_request(hypotheses)
        times.append(time.perf_counter() - start)
    return round(1000 * statistics.median(times), 2)


def measure_round(shared_directory: Path, work_directory: Path) -> dict[str, Any]:
    shapes, stored_catalog = build_requests(shared_directory), read_catalog(shared_directory / "cases" / "catalog.json")
    catalogs = {
        "own": {},
        "none": {slot: {} for slot in stored_catalog},
        "large": {"contact": sample_names(100_000, random.Random(0))},
    }
    latencies: dict[str, dict[str, list[float]]] = {}
    for size, catalog in catalogs.items():
        (path := work_directory / "catalog.json").write_text(json.dumps(catalog))
        for system in SYSTEMS:
            for interface in (open_python_client, open_cli_client, open_http_client):
                with interface(
                    get_or_train_model(shared_directory, work_directory, system, seed=0), path
                ) as send_request:
                    for shape in shapes if size == "own" else ["5"]:
                        row = latencies.setdefault(f"{shape} {size}", {})
                        row.setdefault(system, []).append(measure_median_ms(send_request, shapes[shape]))
    return latencies


def measure_best_round(shared_directory: Path, work_directory: Path) -> dict[str, Any]:
    """Return the minimum latency over the rounds, so that other load on the machine is not attributed to an input."""
    rounds = [measure_round(shared_directory, work_directory) for _ in range(ROUND_COUNT)]
    return {
        row: {system: np.min([latencies[row][system] for latencies in rounds], axis=0).tolist() for system in SYSTEMS}
        for row in rounds[0]
    }


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(json.dumps(measure_best_round(Path(sys.argv[1]), Path(sys.argv[2]))))
