"""Measure the repair of catalog names in transcripts, or fit its weights on the development splits.

Usage: name_repair.py SHARED_DIRECTORY [--fit]

A transcript is improved if it has fewer word errors. EVI has no splits: its first half is fitted, its second tested.
"""

import gzip
import json
import sys
import time
from pathlib import Path

from data import read_split
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from mondegreen.augmentation.english import load_dictionary
from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.integrations.name_repair import MatchFeatures, NameMatcher
from mondegreen.records import Record
from mondegreen.text.tokenization import split_words

type Condition = tuple[str, list[Record], list[set[str]]]
"""The language, the records and the lists of names."""

MAX_RECORD_COUNT = 2_000


def collect_values(records: list[Record], *slots: str) -> list[set[str]]:
    return [{label.value for record in records for label in record.slots or () if label.name == slot} for slot in slots]


def build_conditions(shared_directory: Path, split: str) -> dict[str, Condition]:
    def read_records(corpus: str, name: str = split) -> list[Record]:
        return read_split(shared_directory, corpus, name)

    data_directory = shared_directory / "data"
    turns = [record for record in read_records("evi-en", "turns") if str(record.id).endswith("/name-0")]
    turns = turns[: len(turns) // 2] if split == "dev" else turns[len(turns) // 2 :]
    names = set(json.loads((data_directory / "evi-en/catalog.json").read_text(encoding="utf-8"))["name"])
    [caller_names] = collect_values(turns, "name")
    slurp = read_records("slurp-spoken")
    slurp_slots = ("person", "place_name", "artist_name", "business_name", "house_place")
    locations = json.loads(gzip.decompress((data_directory / "catslu-map/catalog.json.gz").read_bytes()))["poi名称"]
    unrelated_lists = [names, *collect_values(read_records("snips", "train"), "artist", "city", "movie_name")]
    return {
        "evi-en, the callers' names": ("en", turns, [caller_names]),
        "evi-en, all names": ("en", turns, [names]),
        "evi-en, all names but the callers'": ("en", turns, [names - caller_names]),
        "slurp-spoken": ("en", slurp, collect_values(slurp + read_records("slurp-spoken", "train"), *slurp_slots)),
        "catslu-map": ("zh", read_records("catslu-map"), [set(locations)]),
        "clinc150, unrelated lists": ("en", read_records("clinc150"), unrelated_lists),
    }


def build_matchers(language: str, records: list[Record], lists: list[set[str]]) -> list[tuple[NameMatcher, str, str]]:
    """Return a matcher, the first hypothesis and the reference for each record that has speech."""
    g2p = build_g2p(language, load_dictionary(language))
    indexes = [PhoneticIndex(SurfaceForms.from_values(sorted(values), [], g2p)) for values in lists]
    return [
        (NameMatcher(texts, indexes, g2p), texts[0], record.text or record.slots[0].value)
        for record in records[:: 1 + len(records) // MAX_RECORD_COUNT]
        if (texts := [hypothesis.text for hypothesis in record.nbest]) and (record.text or record.slots)
    ]


def fit_weights(conditions: dict[str, Condition]) -> None:
    features, labels = [], []
    for condition in conditions.values():
        for matcher, _, reference in build_matchers(*condition):
            matches = sorted(matcher.find_matches(), key=lambda match: -match.features.phoneme_distance)
            for match in {match.value: match for match in matches}.values():
                features.append(match.features)
                labels.append(f" {' '.join(split_words(match.value))} " in f" {' '.join(split_words(reference))} ")
    weights = LogisticRegression(fit_intercept=False, max_iter=1_000).fit(features, labels).coef_[0]
    print(MatchFeatures(*weights.round(2).tolist()))


def report_repairs(conditions: dict[str, Condition]) -> None:
    print("| Condition | Transcripts | Improved | Made worse | ms each |\n|---|---|---|---|---|")
    for name, condition in conditions.items():
        matchers = build_matchers(*condition)
        start_time = time.process_time()
        transcripts = [matcher.repair_transcript() for matcher, _, _ in matchers]
        milliseconds = 1_000 * (time.process_time() - start_time) / len(matchers)
        error_changes = [
            Levenshtein.distance(split_words(after), words) - Levenshtein.distance(split_words(before), words)
            for after, (_, before, reference) in zip(transcripts, matchers, strict=True)
            for words in [split_words(reference)]
        ]
        counts = len(matchers), sum(change < 0 for change in error_changes), sum(change > 0 for change in error_changes)
        print(f"| {name} | {' | '.join(map(str, counts))} | {milliseconds:.1f} |")


if __name__ == "__main__":
    if "--fit" in sys.argv:
        fit_weights(build_conditions(Path(sys.argv[1]), "dev"))
    else:
        report_repairs(build_conditions(Path(sys.argv[1]), "test"))
