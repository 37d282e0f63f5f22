"""Load one worker with wrk on loopback, swap its model midway, and compare its rate with the library's. Linux only.

Usage: serving.py MODEL RECORDS [--requests N] [--connections N]

Each request is one record. Rates are given by the clock and by CPU time, which a busy machine disturbs less.
"""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from prometheus_client.parser import text_string_to_metric_families

import mondegreen

RECORD_COUNT = 5_000
WRK_SCRIPT = """
local requests, position = {}, 0
function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", "/parse", {["Content-Type"] = "application/json"}, body)
  end
end
function request()
  position = position % #requests + 1
  return requests[position]
end
function done(summary, latency)
  local errors = 0
  for _, count in pairs(summary.errors) do errors = errors + count end
  print(string.format('{"requests": %d, "seconds": %f, "errors": %d, "median_ms": %.1f, "p99_ms": %.1f}',
    summary.requests, summary.duration / 1e6, errors, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
"""


def compute_rates(count: int, seconds: float, cpu_seconds: float) -> dict[str, int]:
    return {"per_second": round(count / seconds), "per_cpu_second": round(count / cpu_seconds)}


def measure_in_process(model_path: Path, records: list[dict[str, Any]]) -> dict[str, dict[str, int]]:
    model = mondegreen.load(model_path)
    variants = {
        "one_by_one": lambda: [list(model.parse_many([record])) for record in records],
        "batched": lambda: list(model.parse_many(records)),
    }
    variants["batched"]()  # the server's caches are warm for nearly all of its run too
    metrics = {}
    for name, run_variant in variants.items():
        start, cpu_start = time.perf_counter(), time.process_time()
        run_variant()
        metrics[name] = compute_rates(len(records), time.perf_counter() - start, time.process_time() - cpu_start)
    return metrics


def read_cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def read_counter(url: str, metric: str, **labels: str) -> int:
    with urllib.request.urlopen(f"{url}/metrics", timeout=60) as response:
        families = text_string_to_metric_families(response.read().decode())
    samples = (sample for family in families for sample in family.samples if sample.name == metric)
    return int(sum(sample.value for sample in samples if labels.items() <= sample.labels.items()))


def wait_for_requests(url: str, count: int, wrk: subprocess.Popen[str]) -> None:
    while wrk.poll() is None and read_counter(url, "mondegreen_request_seconds_count", route="/parse") < count:
        time.sleep(0.5)


def measure_under_load(url: str, pid: int, work_directory: Path, options: argparse.Namespace) -> dict[str, Any]:
    read_counter(url, "mondegreen_reloads_total")  # returns once the server is ready
    cpu_start = read_cpu_seconds(pid)
    command = ["wrk", "-t1", f"-c{options.connections}", "-d1h", "-s", "load.lua", url, "--", "bodies.jsonl"]
    with subprocess.Popen(command, cwd=work_directory, stdout=subprocess.PIPE, text=True) as wrk:
        try:
            wait_for_requests(url, options.requests // 2, wrk)
            shutil.copyfile(options.model, work_directory / "next.mdg").replace(work_directory / "served.mdg")
            # Replies that are on their way when wrk stops are not in its count.
            wait_for_requests(url, options.requests + options.connections, wrk)
        finally:
            wrk.send_signal(signal.SIGINT)
        summary = json.loads(wrk.communicate()[0].splitlines()[-1])
    metrics = compute_rates(summary["requests"], summary.pop("seconds"), read_cpu_seconds(pid) - cpu_start)
    return summary | metrics | {"swaps": read_counter(url, "mondegreen_reloads_total", outcome="loaded")}


def main(options: argparse.Namespace, work_directory: Path) -> None:
    records = [
        msgspec.to_builtins({"hypotheses": record.nbest, "context": record.context})
        for record in islice(mondegreen.read(options.records), RECORD_COUNT)
    ]
    (work_directory / "bodies.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (work_directory / "load.lua").write_text(WRK_SCRIPT)
    model = shutil.copyfile(options.model, work_directory / "served.mdg")
    library = measure_in_process(model, records)

    command = [sys.executable, "-m", "mondegreen", "serve", model, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            if not (url := re.search(r"http://\S+", first_line := server.stderr.readline())):
                sys.exit(first_line)
            served = measure_under_load(url[0], server.pid, work_directory, options)
        finally:
            server.terminate()
    ratios = {
        variant: {unit: round(served[unit] / rate, 2) for unit, rate in variant_rates.items()}
        for variant, variant_rates in library.items()
    }
    print(json.dumps({"connections": options.connections, "served": served, "in_process": library, "share": ratios}))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("model", type=Path)
    arguments.add_argument("records", type=Path)
    arguments.add_argument("--requests", type=int, default=100_000)
    arguments.add_argument("--connections", type=int, default=64)
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments.parse_args(), Path(temporary))
