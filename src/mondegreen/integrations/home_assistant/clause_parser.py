"""One clause to one command: by an exact template, or by a phonetically close one that the model supports."""

import contextlib
from collections.abc import Iterable
from itertools import groupby, permutations
from typing import NamedTuple

from hassil.util import remove_skip_words

from mondegreen.formats.datasets.home_assistant import DELAYED_COMMAND
from mondegreen.inference.model import Model
from mondegreen.integrations.home_assistant.alignment import Alignment, TemplateAligner
from mondegreen.integrations.home_assistant.edits import EditChecker, EditReport
from mondegreen.integrations.home_assistant.home import Home
from mondegreen.integrations.home_assistant.names import is_variant
from mondegreen.integrations.home_assistant.targets import HomeCommand, Refusal, Situation, TargetResolver
from mondegreen.integrations.home_assistant.templates import NULL_INTENTS, Interpretation, Templates, is_paraphrase
from mondegreen.results import Result
from mondegreen.text.cues import MODIFIER_KINDS, NEGATION_KINDS, get_cues
from mondegreen.text.phonemes import PHONEME_EDIT_COST
from mondegreen.text.tokenization import Words, split_words

MAX_ERROR_RATE = 0.15
"""Of a clause whose command the model does not predict."""
MAX_SUPPORTED_ERROR_RATE = 0.35
"""Of a clause whose command the model predicts with certainty. The limit is linear in the model's probability."""
MAX_STRICT_ERROR_RATE = 0.06
"""Of a bare name, a clause that acts on the whole home, or one with free text, which may be misheard unnoticed."""
MIN_MARGIN = 2
"""The extra cost of the best alignment with another effect."""
MIN_RELATIVE_MARGIN = 0.25
"""The same, as a share of the best alignment's cost."""
MIN_COUNTERPART_MARGIN = PHONEME_EDIT_COST + 1
"""The same for the intent's counterpart, unless the best alignment costs less than that."""
_COST_WINDOW = 2 * PHONEME_EDIT_COST
# Aligned whatever the model's ranking, since missing the opposite or a mere statement would hide a doubt.
_COMPETING_INTENTS = (*NULL_INTENTS, "HassTurnOn", "HassTurnOff")
_CONFUSABLE_PAIRS = (
    ("HassTurnOn", "HassTurnOff"),
    ("HassMediaPause", "HassMediaUnpause"),
    ("HassMediaPlayerMute", "HassMediaPlayerUnmute"),
    ("HassPauseTimer", "HassUnpauseTimer"),
    ("HassIncreaseTimer", "HassDecreaseTimer"),
    ("HassSetVolume", "HassSetVolumeRelative"),
)
"""Intents that one unstressed syllable tells apart: "un", "de", or "to" against "by"."""
_COUNTERPARTS = {first: second for pair in _CONFUSABLE_PAIRS for first, second in permutations(pair)}
_WITHDRAWAL_KINDS = (*NEGATION_KINDS, "correction", "conjunction")


class _Rank(NamedTuple):
    """The order of preference among interpretations of the same words, lowest first."""

    free_text_length: int
    is_null: bool
    has_variant: bool
    lacks_name: bool
    is_paraphrase: bool
    negative_name_length: int


class _Candidate(NamedTuple):
    cost: int
    rank: _Rank
    alignment: Alignment
    command: HomeCommand | None
    report: EditReport


class ClauseParser:
    def __init__(self, model: Model, home: Home, templates: Templates) -> None:
        self._model, self._templates = model, templates
        g2p = model.get_slot_registry(None).g2p
        self._resolver = TargetResolver(home, templates, g2p)
        self._aligner = TemplateAligner(templates, self._resolver.names, g2p)
        self._checker = EditChecker(self._aligner, g2p, get_cues(templates.language), templates.data.room_names)

    def parse_exact(self, text: str, situation: Situation, *, use_paraphrases: bool = True) -> HomeCommand | None:
        """Return the command of the template that matches `text`, or `None`. Raises `Refusal` if it has no target."""
        matches = list(self._templates.match_text(text, self._resolver.build_lists(text, situation)))
        matches = [match for match in matches if use_paraphrases or not is_paraphrase(match.block)]
        if any(match.intent == "HassBroadcast" for match in matches):  # "announce that dinner is in five minutes"
            matches = [match for match in matches if DELAYED_COMMAND not in match.slots]
        matches = [match for match in matches if not self._is_incidental_name(match, text)]
        matches.sort(key=self._rank_match)
        refusals: list[Refusal] = []
        for rank, group in groupby(matches, self._rank_match):
            # A device that the home lacks must not turn into free text, or into part of another name.
            if rank[:3] != self._rank_match(matches[0])[:3]:
                break
            commands = []
            for match in group:
                try:
                    commands.append(self._resolver.resolve_command(match, situation))
                except Refusal as refusal:
                    refusals.append(refusal)
            if len({command.effect for command in commands if command.is_action}) > 1:
                raise Refusal
            if commands:
                return commands[0]
        if refusals:
            raise refusals[0]
        return None

    def parse_phonetic(self, text: str, situation: Situation) -> HomeCommand | None:
        """Return the command of the template that sounds like `text`, or `None` if that is uncertain."""
        result = self._model.parse(text)
        if result.reason == "negated":
            return None
        words = self._templates.split_request(text)
        ranked = [intent.name for intent in result.ranking]
        intents = dict.fromkeys([*_COMPETING_INTENTS, *ranked, *(_COUNTERPARTS.get(name, name) for name in ranked)])
        alignments = self._aligner.align_words(words, intents, _COST_WINDOW)
        candidates = [self._build_candidate(alignment, words, situation) for alignment in alignments]
        best = min(candidates, key=lambda item: (item.cost, item.command is None, item.rank), default=None)
        if not best or not best.command or best.rank.is_null or not best.report.is_plausible:
            return None
        is_accepted = (
            _has_margin(best, candidates)
            and not self._is_incidental_name(best.alignment.interpretation, text)
            and (not best.rank.has_variant or self._has_whole_variant(words, best.alignment))
            and best.report.error_rate <= self._compute_max_error_rate(result, best.alignment, best.command)
        )
        return best.command if is_accepted else None

    def _compute_max_error_rate(self, result: Result, alignment: Alignment, command: HomeCommand) -> float:
        is_whole_home = command.entities and command.slots.keys().isdisjoint(("name", "area", "floor"))
        is_device_name = "Timer" in command.intent and any(map(self._resolver.names.has_name, command.free_text))
        is_bare_name = command.is_named and all(segment.slot or not segment.words for segment in alignment.segments)
        if (command.free_text and not is_device_name) or is_bare_name or (is_whole_home and command.is_action):
            return MAX_STRICT_ERROR_RATE
        support = _compute_support(result, alignment.interpretation, command)
        return MAX_ERROR_RATE + support * (MAX_SUPPORTED_ERROR_RATE - MAX_ERROR_RATE)

    def has_known_words(self, text: str) -> bool:
        """Return whether the templates or the names have each word of `text`, as an exact match needs."""
        words = self._templates.split_request(text)
        name_words = {word for key in self._resolver.names.find_keys(text) for word in split_words(key)}
        return all(self._aligner.has_word(word) or word in name_words or not word.isalpha() for word in words)

    def is_remark(self, text: str, openers: Iterable[str]) -> bool:
        """Return whether `text` starts with one of `openers` and only gives a reason, as "it's freezing" does."""
        words, cues = split_words(text), get_cues(self._templates.language)
        opener = next((item for item in map(split_words, openers) if words[: len(item)] == item), None)
        if opener is None or self._resolver.names.has_name(text) or any(map(self._aligner.is_number, words)):
            return False
        return not any(
            cue.kind in MODIFIER_KINDS or (cue.kind in _WITHDRAWAL_KINDS and cue.end > len(opener))
            for cue in cues.find_cues(words)
        )

    def _is_incidental_name(self, match: Interpretation, text: str) -> bool:
        """Return whether `text` is a name with no verb, but with other words, as in "I need to relax"."""
        if not match.has_entity_name or match.intent != "HassTurnOn":
            return False
        spoken = split_words(remove_skip_words(text, self._templates.standard_skip_words, ignore_whitespace=False))
        return self._templates.split_request(text) == split_words(match.slots["name"]) != spoken

    def _has_whole_variant(self, words: Words, alignment: Alignment) -> bool:
        """Return whether no unexplained word qualifies the name's variant: a "phone charger" is not "the charger"."""
        name = split_words(alignment.interpretation.slots["name"])
        explained = get_cues(self._templates.language).function_words.union(alignment.words)
        return any(
            words[start : start + len(name)] == name and explained.issuperset(words[:start][-1:])
            for start in range(len(words))
        )

    def _build_candidate(self, alignment: Alignment, words: Words, situation: Situation) -> _Candidate:
        command = None
        with contextlib.suppress(Refusal):
            command = self._resolver.resolve_command(alignment.interpretation, situation)
        report = self._checker.check_edits(words, alignment, command)
        rank = self._rank_match(alignment.interpretation)
        return _Candidate(alignment.cost + report.penalty, rank, alignment, command, report)

    def _rank_match(self, match: Interpretation) -> _Rank:
        name = match.slots["name"] if match.has_entity_name else ""
        free_text_length, has_variant = sum(map(len, match.free_text)), is_variant(name)
        is_null = match.intent in NULL_INTENTS
        return _Rank(free_text_length, is_null, has_variant, not name, is_paraphrase(match.block), -len(name))


def _has_margin(best: _Candidate, candidates: list[_Candidate]) -> bool:
    """Return whether `best` is clearly closer than each candidate with another effect, and each slot's other values."""
    min_margin = max(MIN_MARGIN, min(MIN_RELATIVE_MARGIN * best.cost, _COST_WINDOW))
    counterpart = _COUNTERPARTS.get(best.alignment.interpretation.intent)
    for other in candidates:
        is_counterpart = other.command and other.command.intent == counterpart
        if _is_competing(other, best) and other.cost - best.cost < max(
            min_margin, min(best.cost + 1, MIN_COUNTERPART_MARGIN) if is_counterpart else 0
        ):
            return False
    # A slot's second-best value must be twice as far away as its best.
    return all(segment.margin >= max(MIN_MARGIN, segment.cost) for segment in best.alignment.segments)


def _is_competing(candidate: _Candidate, best: _Candidate) -> bool:
    if candidate.command and best.command and candidate.command.effect == best.command.effect:
        return False
    # The same words can be a name and a description, as in "the kitchen light". The rank decides between those.
    return candidate.alignment.words != best.alignment.words or (
        candidate.rank == best.rank and bool(candidate.command)
    )


def _compute_support(result: Result, interpretation: Interpretation, command: HomeCommand) -> float:
    """Return the model's probability of the command's intent, or 0 if it found another name."""
    names = {slot.value for slot in result.slots if slot.name == "name" and slot.value}
    if interpretation.has_entity_name and names and names.isdisjoint(entity.name for entity in command.entities):
        return 0.0
    return next((intent.confidence for intent in result.ranking if intent.name == command.intent), 0.0)
