"""Fit the character confusion models that the package ships, by Viterbi training on EVI's unscored dialogues.

Usage: python benchmarks/fit_channel.py SHARED
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from evi import LANGUAGE_TAGS, read_unscored_turns

from mondegreen.extraction import channel
from mondegreen.extraction.channel import ALPHABET, get_symbol_index
from mondegreen.extraction.decoder import Array
from mondegreen.extraction.lattice import Lattice, LatticeBuilder
from mondegreen.extraction.transcript import Transcript
from mondegreen.text.locales import get_locale
from mondegreen.text.posteriors import compute_hypothesis_weights

ITERATION_COUNT = 2
HYPOTHESIS_COUNT = 3
# A turn with more edits than this for each character says something else.
MAX_ERROR_RATE = 0.4
PRIOR_COUNT = 40
# A confusion is evidence for its reverse.
REVERSE_COUNT_WEIGHT = 0.3
ALIAS_SEARCH_WEIGHT = 0.02
MIN_ALIAS_DIALOGUES = 2
MAX_ALIAS_WEIGHT = 0.4
SIZE = len(ALPHABET)
IS_DIGIT = np.array([symbol.isdigit() for symbol in ALPHABET])

type Edit = tuple[str, str, str]
"""The operation, the spoken character, and the recognized character or word."""


class Example(NamedTuple):
    dialogue: str
    words: tuple[str, ...]
    lattice: Lattice
    key: str
    weight: float


class Channel(NamedTuple):
    substitution: Array
    insertion: Array
    deletion: float


def read_examples(shared: Path, language: str) -> list[Example]:
    builder = LatticeBuilder(get_locale(LANGUAGE_TAGS[language]), {}, 0.1)
    examples = []
    for turn in read_unscored_turns(shared, language):
        if turn.field == "postcode" or turn.is_spelled:
            texts, key = turn.hypotheses[:HYPOTHESIS_COUNT], "".join(filter(str.isalnum, turn.value.lower()))
            for text, weight in zip(texts, compute_hypothesis_weights([None] * len(texts)), strict=True):
                transcript = Transcript(text, weight, 0)
                lattice = builder.build_positions(transcript, builder.parser.split_segments(transcript.words))
                if len(lattice) > 1 or not turn.is_spelled:
                    examples.append(Example(turn.dialogue, transcript.words, lattice, key, weight))
    return examples


def align_example(example: Example, model: Channel) -> list[Edit]:
    """Return the most probable edits from a prefix of the key to the lattice. Callers are often cut off."""
    key = example.key
    symbols = [get_symbol_index(character) for character in f"?{key}"]
    states: list[tuple[float, tuple[Edit, ...]]] = [(1.0, ()), *[(0.0, ())] * len(key)]

    def add_deletions(states: list[tuple[float, tuple[Edit, ...]]]) -> list[tuple[float, tuple[Edit, ...]]]:
        for index, spoken in enumerate(key):
            weight, edits = states[index]
            states[index + 1] = max(states[index + 1], (weight * model.deletion, (*edits, ("delete", spoken, ""))))
        return states

    states = add_deletions(states)
    for position in example.lattice:
        options, operation = [], "explicit" if position.is_explicit else "substitute"
        for text, reading_weight in position.readings:
            path = [(weight * reading_weight, edits) for weight, edits in states]
            for character in text:
                column, previous = get_symbol_index(character), path
                path = [
                    (
                        weight * model.insertion[symbols[index], column],
                        (*edits, ("insert", f"?{key}"[index], character)),
                    )
                    for index, (weight, edits) in enumerate(previous)
                ]
                for index, spoken in enumerate(key):
                    weight = previous[index][0] * model.substitution[symbols[index + 1], column]
                    if weight > path[index + 1][0]:
                        path[index + 1] = weight, (*previous[index][1], (operation, spoken, character))
                path = add_deletions(path)
            options.append(path)
        word = example.words[position.first]
        if position.first == position.last and (
            word == "+" or (word.isalpha() and len(word) > 1 and set(word) & set("aeiouy"))
        ):
            aliases = [
                (w * ALIAS_SEARCH_WEIGHT, (*e, ("alias", c, word))) for (w, e), c in zip(states, key, strict=False)
            ]
            options.append(add_deletions([(0.0, ()), *aliases]))
        states = [max(paths) for paths in zip(*options, strict=True)]
    edits = max((weight * (1 if i == len(key) else 0.01), edits) for i, (weight, edits) in enumerate(states))[1]
    errors = sum(operation in ("insert", "delete") or spoken != recognized for operation, spoken, recognized in edits)
    return list(edits) if len(edits) > 3 and errors <= MAX_ERROR_RATE * len(edits) else []


def smooth_counts(counts: Array, totals: Array, groups: Array) -> Array:
    """Return `counts / totals`, shrunk toward the mean rate of the cells with the same one of `groups`."""
    exposure = np.broadcast_to(totals[:, None], counts.shape)
    prior = np.zeros(counts.shape)
    for group in np.unique(groups):
        mask = groups == group
        prior[mask] = (counts[mask].sum() + 0.5) / (exposure[mask].sum() + 1000)
    return (counts + PRIOR_COUNT * prior) / (exposure + PRIOR_COUNT)


def estimate_channel(alignments: list[tuple[Example, list[Edit]]]) -> Channel:
    counts = {
        operation: np.zeros((SIZE, SIZE)) for operation in ("substitute", "insert", "delete", "alias", "explicit")
    }
    for example, edits in alignments:
        for operation, spoken, recognized in edits:
            counts[operation][get_symbol_index(spoken), get_symbol_index(recognized)] += example.weight
    correct = np.diag(counts["substitute"]).copy()
    correct[-1] = sum(example.weight for example, edits in alignments if edits)
    confusions = counts["substitute"] * (1 - np.eye(SIZE))
    confusions = (confusions + REVERSE_COUNT_WEIGHT * confusions.T) / (1 + REVERSE_COUNT_WEIGHT)
    groups = IS_DIGIT[:, None] * 2 + IS_DIGIT + 4 * np.eye(SIZE, dtype=int)
    substitution = np.minimum(smooth_counts(confusions, correct, groups), 0.5)
    np.fill_diagonal(substitution[:-1, :-1], 1)
    return Channel(
        substitution, smooth_counts(counts["insert"], correct, groups), counts["delete"].sum() / correct[:-1].sum()
    )


def estimate_aliases(alignments: list[tuple[Example, list[Edit]]]) -> dict[str, dict[str, float]]:
    """Return, for each word that stood for one character in several dialogues, the share of its uses that did."""
    uses: Counter[str] = Counter()
    counts: Counter[tuple[str, str]] = Counter()
    dialogues = defaultdict(set)
    for example, edits in alignments:
        uses.update(dict.fromkeys(example.words if edits else (), example.weight))
        for operation, spoken, word in edits:
            if operation == "alias":
                counts[word, spoken] += example.weight
                dialogues[word, spoken].add(example.dialogue)
    aliases: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (word, spoken), count in sorted(counts.items()):
        if len(dialogues[word, spoken]) >= MIN_ALIAS_DIALOGUES:
            aliases[word][spoken] = round(min(count / (uses[word] + 1), MAX_ALIAS_WEIGHT), 2)
    return aliases


def write_channel(name: str, model: Channel, aliases: dict[str, dict[str, float]]) -> None:
    """Write the costs in nats, one row for each spoken symbol of `ALPHABET`."""
    content = {
        "source": "Fitted on EVI (Spithourakis, Vulić, Lis, Casanueva and Budzianowski 2022), CC BY 4.0",
        "deletion": round(-float(np.log(model.deletion)), 1),
        **{
            key: [" ".join(f"{abs(cost):.1f}" for cost in row) for row in np.log(matrix)]
            for key, matrix in (("substitution", model.substitution), ("insertion", model.insertion))
        },
        "aliases": aliases,
    }
    path = Path(channel.__file__).with_name("weights") / f"channel.{name}.json"
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def main(shared: Path) -> None:
    models = []
    for language in LANGUAGE_TAGS:
        examples = read_examples(shared, language)
        model = Channel(np.eye(SIZE) + 0.01, np.full((SIZE, SIZE), 0.005), 0.01)
        for _ in range(ITERATION_COUNT):
            alignments = [(example, align_example(example, model)) for example in examples]
            model = estimate_channel(alignments)
        if language == "en":  # "Oh" is both, so how a recognizer writes it says little. EVI has too few to show that.
            letter, digit = ALPHABET.index("o"), ALPHABET.index("0")
            model.substitution[[letter, digit], [digit, letter]] = MAX_ALIAS_WEIGHT
        write_channel(language, model, estimate_aliases(alignments))
        models.append(model)
        print(language, sum(bool(edits) for _, edits in alignments), "of", len(examples), "hypotheses aligned")
    # A confusion that only one language shows is less likely to hold in a third, so the mean is geometric.
    write_channel("und", Channel(*(np.sqrt(one * other) for one, other in zip(*models, strict=True))), {})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
