"""DSTC2 and CATSLU, whose labels are dialogue acts. Each act is one intent or one slot, as the papers count them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from mondegreen.errors import DataError
from mondegreen.formats.json_files import read_json_document
from mondegreen.formats.source import Source
from mondegreen.formats.text_files import iter_lines
from mondegreen.records import Record, SlotLabel, to_record


def read_dstc2(source: Source) -> Iterator[Record]:
    """Yield a record for each turn of the calls in `source`."""
    recognizer = source.choose_part(["live", "batch"])
    source.add_language("en")
    for call in _list_call_directories(Path(source.path)):
        with source.wrap_entry(str(call / "log.json")):
            log = read_json_document(call / "log.json")
            has_labels = (call / "label.json").exists()
            labels = read_json_document(call / "label.json")["turns"] if has_labels else [None] * len(log["turns"])
            if len(labels) != len(log["turns"]):
                raise ValueError("label.json has another number of turns; use the two files of one call")
            for turn, label in zip(log["turns"], labels, strict=True):
                fields = {
                    "id": f"{log['session-id']}-{turn['turn-index']}",
                    "context": turn["output"].get("transcript"),
                    "hypotheses": [
                        {"text": hypothesis["asr-hyp"], "score": hypothesis["score"]}
                        for hypothesis in turn["input"][recognizer]["asr-hyps"]
                    ],
                }
                if label:
                    fields |= {
                        "text": label["transcription"],
                        **_build_labels(_iter_triples(label["semantics"]["json"])),
                    }
                yield to_record(fields, f"{call}, turn {turn['turn-index']}")


def _list_call_directories(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(log.parent for log in path.rglob("log.json"))
    if path.suffix != ".flist":
        return [path.parent]
    names = [line.strip() for line in iter_lines(path) if line.strip()]
    for root in (directory / subdirectory for directory in path.resolve().parents for subdirectory in ("data", "")):
        if names and (root / names[0]).is_dir():
            return [root / name for name in names]
    raise DataError(f"{path}: its calls are in no data directory above it; unpack the corpus as it was published")


def _iter_triples(acts: list[Any]) -> Iterator[Sequence[str]]:
    for act in acts:
        if not act["slots"]:
            yield [act["act"]]
        for slot, value in act["slots"]:
            yield [act["act"], value] if slot == "slot" else [act["act"], slot, value]


def is_catslu(value: Mapping[str, Any]) -> bool:
    return "asr_1best" in value or {"dlg_id", "utterances"} <= value.keys()


def read_catslu(value: Mapping[str, Any], location: str, source: Source) -> Iterator[Record]:
    """Yield the turns of `value`: a dialogue, or one turn in the copies that have no dialogue ids."""
    source.add_language("zh")
    for turn in value.get("utterances", [value]):
        fields = {
            "id": f"{value['dlg_id']}-{turn['utt_id']}" if "dlg_id" in value else None,
            "text": turn.get("manual_transcript"),
            "hypotheses": [turn["asr_1best"]] if turn["asr_1best"].strip() else [],
        }
        yield to_record(fields | (_build_labels(turn["semantic"]) if "semantic" in turn else {}), location)


def _build_labels(triples: Iterable[Sequence[str]]) -> dict[str, Any]:
    intents, slots = [], []
    for act, *rest in triples:
        if len(rest) == 2 and rest[1]:
            slots.append(SlotLabel(rest[0] if act == "inform" else f"{act}_{rest[0]}", str(rest[1])))
        else:
            intents.append("_".join(filter(None, [act, *rest])))
    return {"intent": list(dict.fromkeys(intents)), "slots": list(dict.fromkeys(slots))}
