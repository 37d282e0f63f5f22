"""Train on the packaged example, then parse hard requests literally and with the whole pipeline."""

from pathlib import Path

from msgspec.structs import replace

import mondegreen
from mondegreen.cli.tables import create_console
from mondegreen.evaluation.verdicts import classify_result

EXAMPLE = Path(mondegreen.__file__).with_name("example")
_STYLES = {"right": "green", "refused": "yellow", "wrong": "red"}


def run_demo() -> None:
    model = mondegreen.train(EXAMPLE / "train.jsonl", catalog=EXAMPLE / "catalog.yaml", recipe="compact")
    requests = list(mondegreen.read(EXAMPLE / "misheard.jsonl"))
    first_hypotheses = [{"text": request.nbest[0].text} for request in requests]
    results = {
        "literal": list(_build_literal_model(model).parse_many(first_hypotheses)),
        "mondegreen": list(model.parse_many(requests)),
    }
    console = create_console()
    console.print("\nOne network: its literal reading of the first hypothesis, and then mondegreen's result.")
    right_counts = dict.fromkeys(results, 0)
    for index, request in enumerate(requests):
        prompt = f', after "{request.context}"' if request.context else ""
        console.print(f'\n{request.id}: "{request.text}"{prompt}', style="bold", soft_wrap=True)
        console.print(f"  heard       {' | '.join(hypothesis.text for hypothesis in request.nbest)}", soft_wrap=True)
        for name, named_results in results.items():
            verdict = classify_result(request, named_results[index]).verdict
            right_counts[name] += verdict == "right"
            line = f"  {name:<11} {verdict}: {_format_commands(named_results[index])}"
            console.print(line, style=_STYLES[verdict], soft_wrap=True)
    counts = ", ".join(f"{name} {count}" for name, count in right_counts.items())
    console.print(f"\nRight of {len(requests)}: {counts}")
    console.print(f"The training examples are in {EXAMPLE / 'train.jsonl'}", soft_wrap=True)


def _build_literal_model(model: mondegreen.Model) -> mondegreen.Model:
    """Return the network of `model` as a plain classifier and tagger: no catalog, phonetic matching or segmentation."""
    file = model._file
    manifest = replace(
        file.manifest, use_repair=False, calibration=replace(file.manifest.calibration, ranker_weights={})
    )
    return mondegreen.Model(replace(file, manifest=manifest, catalog={}), threshold=0)


def _format_commands(result: mondegreen.Result) -> str:
    commands = (
        " ".join([*(i.name for i in command.intents), *(f"{slot.name}={slot.value}" for slot in command.slots)])
        for command in result.commands
    )
    return "; ".join(commands) or f"no action ({result.reason})"
