"""Measure commands, refusals, list invariance, hand-set numbers and parse time. docs/commands.md has the figures.

A model that is missing from MODEL_DIRECTORY is trained first. `--baseline` compares with another release's source.
"""

import argparse
import ast
import importlib
import json
import os
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType

from command_cases import RawRecord, read_domain
from fit_ranker import DOMAIN_MODELS as FITTED_MODELS
from fit_ranker import load_or_train, read_raw_records, read_training_data

import mondegreen

# These modules of inference/ lay out inputs and read files. All the others decide results.
PLUMBING_MODULES = frozenset(
    {"arrange", "features", "vocabulary", "subwords", "session", "windows", "model", "model_file", "migrations"}
)
HELD_OUT_MODELS = ["yacht", "yacht.compact"]
"""No case of this domain is in the fit of the ranker, so both halves are test cases."""
DOMAIN_MODELS = [*FITTED_MODELS, *HELD_OUT_MODELS]
CORPUS_PATHS = {"snips.compact": "mixsnips/test", "barista": "barista/dev", "slurp-spoken.compact": "slurp-spoken/dev"}
TIMING_SCRIPT = """
import json, sys, time, mondegreen
model, requests = mondegreen.load(sys.argv[1]), json.load(sys.stdin)
def time_parse(request):
    start = time.process_time()
    model.parse(request.get("hypotheses") or request["text"], context=request.get("context"))
    return time.process_time() - start
print(json.dumps([min(times) for times in zip(*[[time_parse(r) for r in requests] for _ in range(3)])]))
"""


def parse_cases(model: mondegreen.Model, cases: list[RawRecord]) -> list[RawRecord]:
    inputs = [{key: case[key] for key in case.keys() & {"text", "hypotheses", "context", "catalog"}} for case in cases]
    return [result.to_dict() for result in model.parse_many(inputs)]


def count_verdicts(model: mondegreen.Model, cases: list[RawRecord], scorer: ModuleType) -> str:
    """Return right / refused / wrong. A null value is right where the case expects it."""
    counts = Counter[str]()
    for case, result in zip(cases, parse_cases(model, cases), strict=True):
        verdict = scorer.classify_result(case, result)
        expects_null = any(slot["value"] is None for slot in case["slots"])
        if expects_null and result["intent"]:
            is_right = verdict == "refused" and scorer.get_commands(result) == scorer.get_commands(case)
            verdict = "right" if is_right else "refused" if verdict == "refused" else "wrong"
        counts[verdict] += 1
    return " / ".join(str(counts[verdict]) for verdict in scorer.OUTCOMES) + f" of {len(cases)}"


def get_first_text(record: RawRecord) -> str:
    first = (record.get("hypotheses") or [record["text"]])[0]
    return first if isinstance(first, str) else first["text"]


def measure_list_invariance(model: mondegreen.Model, records: list[RawRecord], score: ModuleType) -> str:
    """Return how many right results change with another hypothesis of probability 0.05, and with the transcript."""
    singles = [record | {"hypotheses": [get_first_text(record)]} for record in records]
    pairs = zip(singles, parse_cases(model, singles), strict=True)
    right = [record for record, result in pairs if score.is_exact(record, result)]
    texts = list(map(get_first_text, right))
    with_other = [
        record | {"hypotheses": [{"text": text, "score": 0.95}, {"text": other, "score": 0.05}]}
        for record, text, other in zip(right, texts, texts[1:] + texts[:1], strict=True)
    ]
    with_transcript = [
        record | {"hypotheses": [text, record["text"]]}
        for record, text in zip(right, texts, strict=True)
        if record.get("text", text) != text
    ]
    return " and ".join(
        f"{len(cases) - sum(map(score.is_exact, cases, parse_cases(model, cases), strict=True))} of {len(cases)}"
        for cases in (with_other, with_transcript)
    )


def count_hand_set_numbers(package_directory: Path) -> str:
    """Return the counts of the numeric literals other than 0, 1 and 2 in the modules that decide results."""
    patterns = "inference/*.py", "text/posteriors.py", "runtime/*.py"  # the last is that of release 0.4.0
    paths = [path for pattern in patterns for path in package_directory.glob(pattern)]
    counts = Counter(
        type(node.value)
        for path in paths
        if path.stem not in PLUMBING_MODULES
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and node.value not in (0, 1, 2)
    )
    return f"{counts[float]} real numbers (weights and thresholds), {counts[int]} integers (sizes and limits on work)"


def measure_parse_time(source_directory: Path, model_path: Path, requests: list[RawRecord]) -> float:
    """Return the median CPU milliseconds of a parse with the package in `source_directory`."""
    output = subprocess.check_output(
        [sys.executable, "-c", TIMING_SCRIPT, model_path],
        input=json.dumps(requests),
        text=True,
        env=os.environ | {"PYTHONPATH": str(source_directory)},
    )
    return 1000 * statistics.median(json.loads(output))


def measure_exact(model: mondegreen.Model, records: list[RawRecord], score: ModuleType) -> str:
    pairs = list(zip(records, parse_cases(model, records), strict=True))
    intent_count = sum(score.intents(record) == score.intents(result) for record, result in pairs)
    return f"intents {intent_count}, exact {sum(score.is_exact(*pair) for pair in pairs)} of {len(pairs)}"


def print_domain_figures(name: str, model: mondegreen.Model, shared: Path, score: ModuleType) -> None:
    scorer, examples = importlib.import_module("score_commands"), read_training_data(name, shared)[0]
    if name.startswith("assistant"):
        cases, commands = (read_raw_records(shared / "cases" / f"{stem}.jsonl") for stem in ("cases", "commands"))
        print(f"{name}, commands.jsonl: {count_verdicts(model, commands, scorer)}")
        print(f"{name}, cases.jsonl: {measure_exact(model, cases, score)}")
        print(f"{name}, changed by the list: {measure_list_invariance(model, cases + examples, score)}")
    else:
        domain = read_domain(name.partition(".")[0])
        cases = domain.test + domain.dev * (name in HELD_OUT_MODELS)
        print(f"{name}, test cases: {count_verdicts(model, cases, scorer)}")
    print(f"{name}, training examples: {measure_exact(model, examples, score)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that contains data/, cases/ and tools/")
    parser.add_argument("model_directory", type=Path)
    parser.add_argument("--baseline", type=Path, nargs=2, metavar=("SOURCE_DIRECTORY", "MODEL_DIRECTORY"))
    parser.add_argument("--only", nargs="*", default=[*DOMAIN_MODELS, *CORPUS_PATHS, "numbers", "time"])
    options = parser.parse_args()
    shared, package_directory = options.shared, Path(mondegreen.__file__).parent
    sys.path.append(str(shared / "tools"))
    score = importlib.import_module("score")
    for name in filter(options.only.__contains__, [*DOMAIN_MODELS, *CORPUS_PATHS]):
        model = mondegreen.load(load_or_train(name, shared, options.model_directory))
        if name in DOMAIN_MODELS:
            print_domain_figures(name, model, shared, score)
            continue
        records = read_raw_records(shared / "data" / f"{CORPUS_PATHS[name]}.jsonl.gz")
        measure = measure_list_invariance if name.startswith("slurp") else measure_exact
        print(f"{name}, {CORPUS_PATHS[name]}, {measure.__name__}: {measure(model, records, score)}", flush=True)
    if "numbers" in options.only:
        for directory in (package_directory, *([options.baseline[0] / "mondegreen"] if options.baseline else [])):
            print(f"Hand-set in {directory}: {count_hand_set_numbers(directory)}")
    if "time" in options.only and options.baseline:
        examples = read_training_data("assistant", shared)[0]
        calls = read_raw_records(shared / "data" / "dstc2-live" / "dev.jsonl.gz")[:400]
        for name, requests in (("assistant", examples), ("assistant.compact", examples), ("dstc2-live", calls)):
            before = measure_parse_time(options.baseline[0], options.baseline[1] / f"{name}.mdg", requests)
            path = load_or_train(name, shared, options.model_directory)
            after = measure_parse_time(package_directory.parent, path, requests)
            print(f"{name}, median parse of {len(requests)}: {after:.3f} ms, {after / before:.2f} times the baseline")


if __name__ == "__main__":
    main()
