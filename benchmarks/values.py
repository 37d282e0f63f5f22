"""Print the tables of docs/extraction.md: `Extractor` beside the rule baseline, by the reference scorer.

Usage: python benchmarks/values.py SHARED
"""

import json
import subprocess
import sys
from pathlib import Path

ROWS = {"postcode": "Postcode", "dob": "Date of birth", "name": "Name", "spelled name": "Spelled name"}
COLUMNS = ("open", "identified", "misidentified", "true_accepts", "false_accepts")
CASE_FILES = ("data/typed-values/cases.jsonl.gz", "cases/values.jsonl")


def run_scorer(shared: Path, source: str, *options: str) -> dict[str, dict[str, float]]:
    command = [sys.executable, shared / "tools" / "score_values.py", shared / source, *options]
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()[-1])


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print("\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), end="\n\n", flush=True)


def main(shared: Path) -> None:
    for corpus in ("evi-en", "evi-pl"):
        scores, rules = run_scorer(shared, f"data/{corpus}"), run_scorer(shared, f"data/{corpus}", "--rules")
        print_table(
            [f"`{corpus}` (the rules)", *(column.replace("_", " ").capitalize() for column in COLUMNS)],
            [[label, *(f"{scores[row][c]} ({rules[row][c]})" for c in COLUMNS)] for row, label in ROWS.items()],
        )
    results = {source: run_scorer(shared, source)["all"] for source in CASE_FILES}
    print_table(
        ["Cases", "Right", "Refused", "Wrong"],
        [[f"`{source}`", *map(str, result.values())] for source, result in results.items()],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
