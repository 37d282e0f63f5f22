"""Fit the character n-gram models of names that the package ships, on the name lists of Faker (MIT license).

Usage: python benchmarks/fit_name_model.py
"""

import gzip
import importlib
import json
from collections import Counter, defaultdict
from pathlib import Path

from mondegreen.normalization import name_model
from mondegreen.normalization.name_model import CONTEXT_LENGTH, END, START, NgramCounts, fold_letters

LOCALES = {
    "en": ("en_GB", "en_US", "en_IE", "en_IN"),
    "de": ("de_DE", "de_AT", "de_CH"),
    "fr": ("fr_FR", "fr_CA", "fr_CH"),
    "es": ("es_ES", "es_MX"),
    "it": ("it_IT",),
    "nl": ("nl_NL", "nl_BE"),
    "pt": ("pt_PT", "pt_BR"),
    "pl": ("pl_PL",),
}
ATTRIBUTES = {"given": ("first_names",), "family": ("last_names", "unisex_last_names", "male_last_names")}


def count_ngrams(locales: tuple[str, ...], attributes: tuple[str, ...]) -> NgramCounts:
    """Return the n-gram counts of the names in `attributes`. A name counts once for each locale that lists it."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for locale in locales:
        provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
        names = (name for attribute in attributes for name in vars(provider).get(attribute, ()))
        for word in sorted({fold_letters(word) for name in names for word in name.replace("-", " ").split()} - {""}):
            text = START * CONTEXT_LENGTH + word + END
            for index in range(CONTEXT_LENGTH, len(text)):
                for length in range(CONTEXT_LENGTH + 1):
                    counts[text[index - length : index]][text[index]] += 1
    return dict(counts)


if __name__ == "__main__":
    directory = Path(name_model.__file__).with_name("name_models")
    directory.mkdir(exist_ok=True)
    for language, locales in LOCALES.items():
        model = {part: count_ngrams(locales, attributes) for part, attributes in ATTRIBUTES.items()}
        content = json.dumps(model, sort_keys=True, separators=(",", ":")).encode()
        (directory / f"{language}.json.gz").write_bytes(gzip.compress(content, mtime=0))
        print(language, {part: sum(counts[START * CONTEXT_LENGTH].values()) for part, counts in model.items()})
