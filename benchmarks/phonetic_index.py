"""Compare the phonetic index with an exhaustive search, on misheard names in a list of 100,000.

Usage: python benchmarks/phonetic_index.py SHARED [SIZE]

The list is EVI's English database, filled up with names from Faker. A query is every span of up to four words of a real
first hypothesis that differs from the caller's name, after a carrier phrase.
"""

import importlib
import json
import sys
import time
from pathlib import Path
from random import Random

import numpy as np
from evi import read_database, read_unscored_turns
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from mondegreen.augmentation.english import load_dictionary
from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.text.tokenization import split_words


def build_names(shared: Path, size: int) -> list[str]:
    provider, rng = importlib.import_module("faker.providers.person.en_US").Provider, Random(0)
    given, family = list(provider.first_names), list(provider.last_names)
    names = dict.fromkeys(read_database(shared, "en")["name"])
    while len(names) < size:
        names[f"{rng.choice(given)} {rng.choice(family)}"] = None
    return list(names)


def measure_index(shared: Path, size: int) -> dict[str, float]:
    g2p = build_g2p("en", load_dictionary("en"))
    forms = SurfaceForms.from_values(build_names(shared, size), [], g2p)
    start = time.process_time()
    index = PhoneticIndex(forms)
    build_seconds = time.process_time() - start
    turns = [t for t in read_unscored_turns(shared, "en") if t.field == "name" and t.hypotheses and not t.is_spelled]
    cases = sorted({(t.hypotheses[0], t.value) for t in turns if split_words(t.hypotheses[0]) != split_words(t.value)})
    lengths = np.array(list(map(len, forms.keys)))
    index_count, exhaustive_count, seconds = 0, 0, 0.0
    for text, expected in cases:
        words = ("please", "call", *split_words(text))
        keys = [g2p.encode_words(words[i : i + n]) for n in range(1, 5) for i in range(len(words) - n + 1)]
        start = time.process_time()
        neighbors = index.search_neighbors(keys)
        seconds += time.process_time() - start
        distances = cdist(keys, forms.keys, scorer=Levenshtein.distance, dtype=np.int32).min(axis=0)
        near = (distances <= np.minimum(0.42 * lengths, 18)).nonzero()[0]
        # Both searches rank their results alike: a longer match is better, and each edit counts against it.
        best = [
            min(pairs, key=lambda pair: (3 * pair[1] - 0.8 * lengths[pair[0]], pair[0]), default=(0, 0))[0]
            for pairs in ([pair[1:] for pair in neighbors], zip(near, distances[near], strict=True))
        ]
        index_count += forms.values[best[0]] == expected
        exhaustive_count += forms.values[best[1]] == expected
    return {
        "queries": len(cases),
        "index": round(100 * index_count / len(cases), 1),
        "exhaustive": round(100 * exhaustive_count / len(cases), 1),
        "milliseconds_per_query": round(1000 * seconds / len(cases), 2),
        "build_seconds": round(build_seconds, 2),
    }


if __name__ == "__main__":
    print(json.dumps(measure_index(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)))
