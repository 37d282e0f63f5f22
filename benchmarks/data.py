"""Load the corpora's splits, and the subsets that are derived from them."""

import random
from pathlib import Path
from typing import Any

from msgspec.structs import replace

import mondegreen
from mondegreen import Record

LEFT_OUT_DOMAIN_COUNT = 3


def get_split_path(shared_directory: Path, corpus: str, split: str) -> Path:
    return shared_directory / "data" / corpus / f"{split}.jsonl.gz"


def read_split(shared_directory: Path, corpus: str, split: str) -> list[Record]:
    return list(mondegreen.read(get_split_path(shared_directory, corpus, split)))


def sample_left_out_domains(shared_directory: Path) -> set[str]:
    """Return the slurp domains that are excluded from training, sampled with a fixed seed."""
    return set(
        random.Random(0).sample(
            sorted({str(r.domain) for r in read_split(shared_directory, "slurp", "train")}), LEFT_OUT_DOMAIN_COUNT
        )
    )


def sample_catalog(catalog: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    """Return `catalog`, whose entries are lists or the names of other entries, with four fifths of each list."""
    return {
        slot: values if isinstance(values, str) else rng.sample(values, round(0.8 * len(values)))
        for slot, values in catalog.items()
    }


def load_subset(shared_directory: Path, corpus: str, name: str) -> list[Record]:
    for split in (name, f"adapt/{name}"):
        if get_split_path(shared_directory, corpus, split).exists():
            return read_split(shared_directory, corpus, split)
    if name == "batch":  # the typed half's calls, as the other recogniser heard them
        calls = {record.id for record in read_split(shared_directory, corpus, "adapt/typed")}
        return [record for record in read_split(shared_directory, "dstc2-batch", "train") if record.id in calls]
    records = read_split(shared_directory, corpus, "train")
    if name == "left-out":
        domains = sample_left_out_domains(shared_directory)
        return [record for record in records if record.domain not in domains]
    if name in ("15shot", "other-logs"):
        few_shot_records = read_split(shared_directory, "slurp", "train-15shot")
        texts = {record.text for record in few_shot_records}
        return (
            few_shot_records
            if name == "15shot"
            else [_strip_labels(record) for record in records if record.text not in texts]
        )
    return _select_half(records, name)


def _select_half(records: list[Record], name: str) -> list[Record]:
    """Return the subset `name`, as in dstc2-live/adapt: one half is text only, and the other has n-best lists."""
    dialogues = sorted({_get_dialogue_id(record) for record in records})
    text_only_dialogues = set(random.Random(0).sample(dialogues, len(dialogues) // 2))
    selected = [record for record in records if (_get_dialogue_id(record) in text_only_dialogues) == (name == "typed")]
    return {
        "typed": [replace(record, hypotheses=None) for record in selected],
        "logs": [_strip_labels(record) for record in selected],
        "pairs": [replace(_strip_labels(record), text=record.text) for record in selected],
        "labelled": selected,
    }[name]


def _get_dialogue_id(record: Record) -> str:
    return str(record.id).rsplit("-", 1)[0]


def _strip_labels(record: Record) -> Record:
    return Record(hypotheses=record.hypotheses, context=record.context)
