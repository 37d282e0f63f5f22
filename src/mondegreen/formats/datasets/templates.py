"""Sentence templates: expanded in full when they are small, and sampled when they are not."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mondegreen.formats.datasets.examples import TextChunk
from mondegreen.formats.value_lists import SurfaceForm

SENTENCES_PER_INTENT = 300
_MIN_SENTENCES_PER_TEMPLATE = 6
MAX_STEPS_PER_SENTENCE = 1_000
MAX_STEPS = 10_000_000
_MAX_LENGTH = 2_000
_CHARACTERS_PER_STEP = 20
_SPACES = re.compile(r"\s+")


class Concatenation(NamedTuple):
    parts: Sequence[Template]


class Alternative(NamedTuple):
    parts: Sequence[Template]


class Permutation(NamedTuple):
    parts: Sequence[Template]


class SlotReference(NamedTuple):
    """A slot with `size` surface forms. They are fetched by index, since a range may be huge."""

    slot: str | None
    size: int
    get_surface_form: Callable[[int], SurfaceForm]


type Template = str | Concatenation | Alternative | Permutation | SlotReference
type Sentence = tuple[TextChunk, ...]


def build_slot_reference(slot: str | None, forms: Sequence[SurfaceForm]) -> SlotReference:
    return SlotReference(slot, len(forms), forms.__getitem__)


def compute_sample_count(template_count: int) -> int:
    """Return how many sentences to sample from each of an intent's `template_count` templates."""
    return max(SENTENCES_PER_INTENT // max(template_count, 1), _MIN_SENTENCES_PER_TEMPLATE)


class TemplateExpander:
    """Expands templates deterministically, with a limit on the total work."""

    def __init__(self) -> None:
        self._step_count = 0
        self._rng = random.Random(0)

    def expand_template(self, template: Template, max_count: int) -> list[Sentence]:
        """Return every sentence of `template`, or a random sample if it has more than `max_count`."""
        sentences: list[Sentence] = []
        for sentence in self._iter_sentences(template):
            if len(sentences) == max_count:
                # The first sentences in order would all share a prefix.
                sentences = [self._build_sentence(template, self._rng.randrange) for _ in range(max_count)]
                break
            sentences.append(sentence)
        return [sentence for sentence in dict.fromkeys(sentences) if sentence]

    def _iter_sentences(self, template: Template) -> Iterator[Sentence]:
        """Yield every sentence, by incrementing the list of choices as a mixed-radix number."""
        choices: list[int] = []
        option_counts: list[int] = []

        def choose_option(size: int) -> int:
            if len(option_counts) == len(choices):
                choices.append(0)
            option_counts.append(size)
            return choices[len(option_counts) - 1]

        while True:
            option_counts.clear()
            yield self._build_sentence(template, choose_option)
            while choices and choices[-1] + 1 == option_counts[len(choices) - 1]:
                choices.pop()
            if not choices:
                return
            choices[-1] += 1

    def _build_sentence(self, template: Template, choose: Callable[[int], int]) -> Sentence:
        chunks: list[TextChunk] = []
        stack, step_count = [template], 0
        while stack:
            part = stack.pop()
            if isinstance(part, str):
                chunks.append(TextChunk(part))
            elif isinstance(part, SlotReference):
                words, value = part.get_surface_form(choose(part.size))
                chunks.append(TextChunk(words, ((part.slot, value),) if part.slot else ()))
            elif isinstance(part, Alternative):
                stack.append(part.parts[choose(len(part.parts))])
            elif isinstance(part, Concatenation):
                stack += reversed(part.parts)
            else:
                remaining = list(part.parts)
                stack += [remaining.pop(choose(size)) for size in range(len(remaining), 0, -1)]
            if (step_count := step_count + 1) + len(stack) > MAX_STEPS_PER_SENTENCE:
                raise ValueError(f"a template expands past the limit of {MAX_STEPS_PER_SENTENCE:,} parts; shorten it")
        length = sum(len(piece.words) for piece in chunks)
        self._step_count += step_count + length // _CHARACTERS_PER_STEP
        if length > _MAX_LENGTH:
            raise ValueError(f"a template expands past the limit of {_MAX_LENGTH:,} characters; shorten it")
        if self._step_count > MAX_STEPS:
            raise ValueError(f"the templates expand past the limit of {MAX_STEPS:,} parts in all; split the file")
        return _normalize_chunks(chunks)


def _normalize_chunks(chunks: list[TextChunk]) -> Sentence:
    """Return `chunks` with single spaces and adjacent plain chunks merged, so that equal sentences compare equal."""
    normalized: list[TextChunk] = []
    for words, slots in chunks:
        words = _SPACES.sub(" ", words)
        if not normalized or normalized[-1].words.endswith(" "):
            words = words.lstrip()
        if normalized and not slots and not normalized[-1].slots:
            words = normalized.pop().words + words
        if words:
            normalized.append(TextChunk(words, slots))
    if normalized and (last := normalized.pop()).words.strip():
        normalized.append(TextChunk(last.words.rstrip(), last.slots))
    return tuple(normalized)
