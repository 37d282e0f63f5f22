"""Phonetic alignment of a clause with the sentence templates.

A template is a tree over sets of phrases. A vector with the lowest edit cost for each prefix of the clause's phonemes
is pushed through that tree, so alternatives are never multiplied out and phrase boundaries need not be word boundaries.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, compress, permutations, product
from math import prod
from typing import NamedTuple

import numpy as np
from hassil import RangeSlotList, TextSlotList, WildcardSlotList
from hassil import expression as hassil_nodes
from hassil.intents import IntentData
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from mondegreen.formats.datasets.slot_values import build_number_reference
from mondegreen.integrations.home_assistant.names import NameIndex, is_variant
from mondegreen.integrations.home_assistant.templates import Interpretation, Templates, format_value, matches_attributes
from mondegreen.normalization import verbalize_number_words
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import Words, split_words

type _Costs = NDArray[np.int16]

MAX_PHONEME_COUNT = 80
_MAX_PHRASE_PHONEME_COUNT = 28
_MAX_PHRASES_PER_SET = 64
_MAX_RANGE_SIZE = 1_000
_MAX_PERMUTED_ITEMS = 4
_INFINITY = 4_000
# Free text matches anything, so it costs a third of a wrong phoneme each. A template with real words then wins.
_FREE_TEXT_COST_DIVISOR = 3
# A word that this share of the intents use says nothing about which is meant.
_STOP_WORD_INTENT_SHARE = 0.4


@dataclass(frozen=True, eq=False)
class _PhraseSet:
    texts: tuple[str, ...]
    key_ids: NDArray[np.intp]
    slot: str | None = None
    values: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class _EntityName:
    """Stands for the names that `block` applies to. They are shortlisted for each clause."""

    slot: str
    block: IntentData


@dataclass(frozen=True, eq=False)
class _FreeText:
    slot: str


@dataclass(frozen=True, eq=False)
class _Group:
    is_alternative: bool
    children: tuple[_Node, ...]


type _Leaf = _PhraseSet | _EntityName | _FreeText
type _Node = _Leaf | _Group


class Segment(NamedTuple):
    """The part of a template's sentence that one phrase or slot value gives."""

    words: Words
    slot: str | None = None
    margin: int = _INFINITY
    """The extra cost of the slot's second-best value."""
    cost: int = 0
    is_free_text: bool = False


class Alignment(NamedTuple):
    interpretation: Interpretation
    cost: int
    """The edit distance between the phonetic keys, plus the cost of any free text."""
    segments: list[Segment]

    @property
    def words(self) -> Words:
        return tuple(word for segment in self.segments for word in segment.words)


class TemplateAligner:
    def __init__(self, templates: Templates, names: NameIndex, g2p: GraphemeToPhoneme) -> None:
        self._templates, self._names, self._g2p = templates, names, g2p
        self._key_ids: dict[str, int] = {}
        self._nodes: dict[object, _Node] = {}
        self._expansions: dict[int, list[str] | None] = {}
        self._sentences: dict[str, list[tuple[IntentData, _Node]]] = {}
        for intent, block in templates.iter_blocks():
            nodes = [self._compile_expression(sentence.expression, block) for sentence in block.sentences]
            self._sentences.setdefault(intent, []).extend((block, node) for node in nodes)
        self._keys = list(self._key_ids)
        self._key_ids_by_intent: dict[str, NDArray[np.intp]] = {}
        intent_counts = Counter[str]()
        literal_counts = Counter[str]()
        for intent, sentences in self._sentences.items():
            phrase_sets = set(_iter_phrase_sets((node for _, node in sentences), set()))
            self._key_ids_by_intent[intent] = np.unique(np.concatenate([[0], *(s.key_ids for s in phrase_sets)]))
            intent_counts.update({word for s in phrase_sets for text in s.texts for word in split_words(text)})
            literal_counts.update({w for s in phrase_sets if not s.slot for text in s.texts for w in split_words(text)})
        min_count = _STOP_WORD_INTENT_SHARE * len(self._sentences)
        self.stop_words = {word for word, count in literal_counts.items() if count >= min_count}
        numbers = (*range(101), 1_000)
        self._number_words = {
            w for n in numbers for w in verbalize_number_words(str(n), templates.language)
        } - self.stop_words
        name_words = {word for key in names.entities_by_key if not is_variant(key) for word in split_words(key)}
        self.content_words = (intent_counts.keys() | name_words) - self.stop_words
        """The words of the templates and of the home's names."""

    def has_word(self, word: str) -> bool:
        return word in self.content_words or word in self.stop_words

    def is_number(self, word: str) -> bool:
        return word in self._number_words or word[-1].isdigit()

    def align_words(self, words: Words, intents: Iterable[str], cost_window: int) -> list[Alignment]:
        """Return the alignments of `words` with the sentences of `intents` within `cost_window` of the best one."""
        intents = [intent for intent in intents if intent in self._sentences]
        word_keys = list(map(self._g2p.encode_word, words))
        # A phoneme's encoding is marks from U+00C0 up, and then the phoneme itself.
        offsets = [0, *(index for index, symbol in enumerate("".join(word_keys), 1) if symbol < "À")]
        if not intents or not 1 < len(offsets) <= MAX_PHONEME_COUNT:
            return []
        key_ids = np.unique(np.concatenate([self._key_ids_by_intent[intent] for intent in intents]))
        names = sorted(self._names.search_keys(words))
        name_ids = len(self._keys) + np.arange(len(names))
        keys = [self._keys[key_id] for key_id in key_ids] + [self._g2p.encode_words(split_words(n)) for n in names]

        @cache
        def build_name_set(leaf: _EntityName) -> _PhraseSet:
            entities = (self._names.entities_by_key[name] for name in names)
            is_fitting = [any(matches_attributes(leaf.block, e.attributes) for e in group) for group in entities]
            fitting = tuple(compress(names, is_fitting))
            return _PhraseSet(
                fitting, name_ids[np.array(is_fitting, bool)], leaf.slot, self._names.merge_aliases(fitting)
            )

        search = _Search(words, word_keys, offsets, np.concatenate([key_ids, name_ids]), keys, build_name_set)
        scored = [
            (int(search.compute_costs(node, search.initial_costs)[-1]), intent, block, node)
            for intent in intents
            for block, node in self._sentences[intent]
        ]
        max_cost = min(min(cost for cost, *_ in scored) + cost_window, _INFINITY - 1)
        return [search.build_alignment(*item) for item in scored if item[0] <= max_cost]

    def _compile_expression(self, expression: hassil_nodes.Expression, block: IntentData) -> _Node:
        if (texts := self._expand_expression(expression, block)) is not None:
            return self._get_phrase_set(texts)
        match expression:
            case hassil_nodes.RuleReference():
                return self._compile_expression(self._templates.get_rule(block, expression.rule_name), block)
            case hassil_nodes.ListReference():
                return self._compile_list(expression, block)
            case hassil_nodes.Alternative():
                return self._get_group(True, [self._compile_expression(item, block) for item in expression.items])
            case hassil_nodes.Permutation():
                items = [self._compile_expression(item, block) for item in expression.items]
                orders = permutations(items) if len(items) <= _MAX_PERMUTED_ITEMS else [tuple(items)]
                return self._get_group(True, [self._get_group(False, order) for order in orders])
        assert isinstance(expression, hassil_nodes.Group)
        return self._get_group(False, list(self._compile_sequence(expression.items, block)))

    def _compile_sequence(self, items: Iterable[hassil_nodes.Expression], block: IntentData) -> Iterator[_Node]:
        """Yield the nodes of `items`. Parts of one word, as in "switch[es]", are joined before they are pronounced."""
        pending = [""]
        for item in items:
            texts = self._expand_expression(item, block)
            if (
                texts is None
                or len(pending) * len(texts) > _MAX_PHRASES_PER_SET
                or all(not text or text[-1].isspace() for text in pending)
                or all(text[:1].isspace() for text in texts)
            ):
                if "".join(pending).strip():
                    yield self._get_phrase_set(pending)
                pending = [""]
            if texts is None:
                yield self._compile_expression(item, block)
            else:
                pending = [prefix + text for prefix in pending for text in texts]
        if "".join(pending).strip():
            yield self._get_phrase_set(pending)

    def _expand_expression(self, expression: hassil_nodes.Expression, block: IntentData) -> list[str] | None:
        """Return every text of `expression`, or `None` if it has a list or too many texts."""
        if isinstance(expression, hassil_nodes.TextChunk):
            return [expression.original_text]
        if isinstance(expression, hassil_nodes.RuleReference):
            return self._expand_expression(self._templates.get_rule(block, expression.rule_name), block)
        if not isinstance(expression, hassil_nodes.Group) or isinstance(expression, hassil_nodes.Permutation):
            return None
        if id(expression) not in self._expansions or block.expansion_rules:
            parts = [self._expand_expression(item, block) for item in expression.items]
            finite = [part for part in parts if part is not None]
            texts = None
            if len(finite) == len(parts) and isinstance(expression, hassil_nodes.Alternative):
                texts = [text for part in finite for text in part]
            elif len(finite) == len(parts) and prod(map(len, finite)) <= _MAX_PHRASES_PER_SET // 8:
                texts = list(map("".join, product(*finite)))
            self._expansions[id(expression)] = texts
        return self._expansions[id(expression)]

    def _compile_list(self, reference: hassil_nodes.ListReference, block: IntentData) -> _Node:
        name, slot = reference.list_name, reference.slot_name
        slot_list = self._templates.get_list(block, name)
        context = repr((block.requires_context, block.excludes_context)) if name == "name" else id(slot_list)
        if (cache_key := (name, slot, context)) in self._nodes:
            return self._nodes[cache_key]
        forms = self._names.location_forms.get(name, [])
        if name == "name":
            return self._nodes.setdefault(cache_key, _EntityName(slot, block))
        if isinstance(slot_list, WildcardSlotList):
            return self._nodes.setdefault(cache_key, _FreeText(slot))
        if isinstance(slot_list, RangeSlotList):
            numbers = range(slot_list.start, slot_list.stop + 1, slot_list.step)[:_MAX_RANGE_SIZE]
            denominator = 2 if slot_list.fraction_type else 1
            samples = build_number_reference(
                slot,
                numbers,
                self._templates.language,
                digits=False,
                denominator=denominator,
                multiplier=slot_list.multiplier or 1,
            )
            forms = list(map(samples.get_surface_form, range(samples.size)))
        elif isinstance(slot_list, TextSlotList):
            forms = [
                (text, format_value(item.value_out))
                for item in slot_list.values
                for text in self._expand_expression(item.text_in, block) or ()
            ]
        node: _Node = _Group(True, ())
        if forms := [(text, value) for text, value in forms if self._g2p.encode_words(split_words(text))]:
            texts, values = zip(*forms, strict=True)
            node = _PhraseSet(texts, self._get_key_ids(texts), slot, values)
        return self._nodes.setdefault(cache_key, node)

    def _get_phrase_set(self, texts: Iterable[str]) -> _Node:
        unique_texts = tuple(dict.fromkeys(" ".join(text.split()) for text in texts))
        if unique_texts not in self._nodes:
            self._nodes[unique_texts] = _PhraseSet(unique_texts, self._get_key_ids(unique_texts))
        return self._nodes[unique_texts]

    def _get_group(self, is_alternative: bool, children: Sequence[_Node]) -> _Node:
        return self._nodes.setdefault((is_alternative, *children), _Group(is_alternative, tuple(children)))

    def _get_key_ids(self, texts: Iterable[str]) -> NDArray[np.intp]:
        keys = (self._g2p.encode_words(split_words(text)) for text in texts)
        return np.array([self._key_ids.setdefault(key, len(self._key_ids)) for key in keys], np.intp)


def _iter_phrase_sets(nodes: Iterable[_Node], visited: set[_Node]) -> Iterator[_PhraseSet]:
    for node in nodes:
        if isinstance(node, _PhraseSet):
            yield node
        elif isinstance(node, _Group) and node not in visited:
            visited.add(node)
            yield from _iter_phrase_sets(node.children, visited)


class _Search:
    """The dynamic program for one clause. A position is a phoneme boundary, at `offsets` in the key."""

    def __init__(
        self,
        words: Words,
        word_keys: list[str],
        offsets: list[int],
        key_ids: NDArray[np.intp],
        keys: list[str],
        build_name_set: Callable[[_EntityName], _PhraseSet],
    ) -> None:
        self._build_name_set = build_name_set
        self._words, self._key_ids, self._size = words, key_ids, len(offsets)
        clause_key = "".join(word_keys)
        lengths = np.arange(self._size) - np.arange(self._size)[:, None]
        starts, ends = np.nonzero((lengths >= 0) & (lengths <= _MAX_PHRASE_PHONEME_COUNT))
        spans = [clause_key[offsets[start] : offsets[end]] for start, end in zip(starts, ends, strict=True)]
        distances = cdist(keys, spans, scorer=Levenshtein.distance, dtype=np.int16)
        # The last column stands for the spans that are backward or too long.
        self._distances = np.pad(distances, ((0, 0), (0, 1)), constant_values=_INFINITY)
        self._span_indices = np.full((self._size, self._size), len(spans))
        self._span_indices[starts, ends] = np.arange(len(spans))
        self._word_starts = list(accumulate(map(len, word_keys), initial=0))
        self._offsets = np.array(offsets)
        is_word_boundary = np.isin(self._offsets, self._word_starts)
        is_free_text_span = (lengths > 0) & is_word_boundary & is_word_boundary[:, None]
        free_text_costs = (self._offsets - self._offsets[:, None]) // _FREE_TEXT_COST_DIVISOR
        self._free_text_costs = np.where(is_free_text_span, free_text_costs, _INFINITY).astype(np.int16)
        self._matrices: dict[_Node, _Costs] = {}
        self._cached_costs: dict[tuple[_Node, int], _Costs] = {}
        self.initial_costs: _Costs = self._offsets.astype(np.int16)

    def compute_costs(self, node: _Node, costs: _Costs) -> _Costs:
        """Return the cost of reaching each position after `node`, given the `costs` before it."""
        # Results stay in the cache, so `id(costs)` is stable, and templates share the work on a common prefix.
        if (result := self._cached_costs.get((node, id(costs)))) is not None:
            return result
        if not isinstance(node, _Group):
            result = (costs[:, None] + self._get_matrix(node)).min(axis=0, initial=_INFINITY)
        elif node.is_alternative:
            result = np.full(self._size, _INFINITY, np.int16)
            for child in node.children:
                np.minimum(result, self.compute_costs(child, costs), out=result)
        else:
            result = costs
            for child in node.children:
                result = self.compute_costs(child, result)
        self._cached_costs[node, id(costs)] = result
        return result

    def build_alignment(self, cost: int, intent: str, block: IntentData, node: _Node) -> Alignment:
        path: list[tuple[_Leaf, int, int]] = []
        self._find_best_path(node, self.initial_costs, self._size - 1, path)
        slots: dict[str, str] = {}
        segments, free_text, has_entity_name = [], [], False
        for leaf, start, end in reversed(path):
            if isinstance(leaf, _FreeText):
                first, last = (self._word_starts.index(int(self._offsets[position])) for position in (start, end))
                segments.append(Segment(self._words[first:last], leaf.slot, is_free_text=True))
                free_text.append(slots.setdefault(leaf.slot, " ".join(self._words[first:last])))
                continue
            has_entity_name |= isinstance(leaf, _EntityName)
            phrases = self._get_phrases(leaf)
            distances = self._distances[self._find_rows(phrases), self._span_indices[start, end]].tolist()
            best = distances.index(min(distances))
            margin = _INFINITY
            if leaf.slot:
                slots[leaf.slot] = phrases.values[best]
                competing = (
                    cost for cost, value in zip(distances, phrases.values, strict=True) if value != slots[leaf.slot]
                )
                margin = min(competing, default=_INFINITY) - distances[best]
            segments.append(Segment(split_words(phrases.texts[best]), leaf.slot, margin, distances[best]))
        return Alignment(Interpretation(intent, block, slots, tuple(free_text), has_entity_name), cost, segments)

    def _find_best_path(self, node: _Node, costs: _Costs, end: int, path: list[tuple[_Leaf, int, int]]) -> int:
        """Append the leaves of the best path through `node` to `end`, last first, and return its start position."""
        if not isinstance(node, _Group):
            start = int((costs + self._get_matrix(node)[:, end]).argmin())
            path.append((node, start, end))
            return start
        if node.is_alternative:
            best_child = min(node.children, key=lambda child: int(self.compute_costs(child, costs)[end]))
            return self._find_best_path(best_child, costs, end, path)
        inputs = list(accumulate(node.children, lambda before, child: self.compute_costs(child, before), initial=costs))
        for child, child_costs in reversed(list(zip(node.children, inputs, strict=False))):
            end = self._find_best_path(child, child_costs, end, path)
        return end

    def _get_matrix(self, leaf: _Leaf) -> _Costs:
        """Return the lowest cost of `leaf` for each start and end position."""
        if isinstance(leaf, _FreeText):
            return self._free_text_costs
        if leaf not in self._matrices:
            distances = self._distances[self._find_rows(self._get_phrases(leaf))]
            self._matrices[leaf] = distances.min(axis=0, initial=_INFINITY)[self._span_indices]
        return self._matrices[leaf]

    def _get_phrases(self, leaf: _PhraseSet | _EntityName) -> _PhraseSet:
        return self._build_name_set(leaf) if isinstance(leaf, _EntityName) else leaf

    def _find_rows(self, phrase_set: _PhraseSet) -> NDArray[np.intp]:
        return np.searchsorted(self._key_ids, phrase_set.key_ids)
