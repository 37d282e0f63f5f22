"""The conversation agent: from a transcript to the commands that Home Assistant carries out, or to a refusal."""

import contextlib
import time
from collections.abc import Iterable, Mapping
from itertools import combinations, takewhile, zip_longest
from typing import NamedTuple

from jinja2 import TemplateError
from jinja2.sandbox import SandboxedEnvironment
from msgspec.structs import replace

from mondegreen.formats.datasets.home_assistant import DELAYED_COMMAND
from mondegreen.inference.model import Model
from mondegreen.integrations.home_assistant.clause_parser import ClauseParser
from mondegreen.integrations.home_assistant.clauses import (
    Clause,
    Tokens,
    iter_continuations,
    iter_substitutions,
    remove_repeats,
    split_clauses,
)
from mondegreen.integrations.home_assistant.home import Home
from mondegreen.integrations.home_assistant.targets import HomeCommand, Refusal, Situation
from mondegreen.integrations.home_assistant.templates import NULL_INTENTS, REMARK, Templates
from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import get_word_offsets, split_words

MAX_WORD_COUNT = 60
MAX_CLAUSE_COUNT = 8
# Completing a clause tries a quadratic number of sentences.
_MAX_BORROWED_CLAUSE_LENGTH = 14
# Home Assistant ends a conversation after the same time.
CONVERSATION_TIMEOUT_SECONDS = 300
_MAX_CONVERSATION_COUNT = 1_000


class ConversationMemory:
    """The last command of each recent conversation. It outlives an agent, which is rebuilt when the home changes."""

    def __init__(self) -> None:
        self._commands: dict[str, tuple[float, HomeCommand]] = {}

    def pop_referent(self, conversation_id: str) -> HomeCommand | None:
        stored_at, command = self._commands.pop(conversation_id, (0.0, None))
        return command if time.monotonic() - stored_at < CONVERSATION_TIMEOUT_SECONDS else None

    def store_referent(self, conversation_id: str, command: HomeCommand) -> None:
        self._commands[conversation_id] = time.monotonic(), command
        if len(self._commands) > _MAX_CONVERSATION_COUNT:
            del self._commands[next(iter(self._commands))]


class _ParsedClause(NamedTuple):
    tokens: Tokens
    """With any words that it borrowed."""
    command: HomeCommand


class HomeAgent:
    """Not thread-safe: call it from one thread at a time."""

    def __init__(
        self, model: Model, home: Home, templates: Templates, memory: ConversationMemory | None = None
    ) -> None:
        self.model, self.home, self.templates = model, home, templates
        self._memory = memory or ConversationMemory()
        self._parser = ClauseParser(model, home, templates)
        self._cues = get_cues(templates.language)

    def handle_text(self, text: str, context: Mapping[str, object] | None = None) -> list[HomeCommand]:
        """Return the commands in `text`, or raise `Refusal` if any part of it is in doubt.

        `context` has Home Assistant's `conversation_id`, `satellite_id` and `device_id`.
        """
        context = context or {}
        conversation_id = str(context.get("conversation_id") or "")[:100]
        # A refusal leaves no referent, since "it" would then mean the device that was not understood.
        referent = self._memory.pop_referent(conversation_id)
        if referent and not referent.entities.issubset(self.home.entities):
            referent = None
        if len(split_words(text)) > MAX_WORD_COUNT:
            raise Refusal
        area = self.home.find_satellite_area(context.get("satellite_id"), context.get("device_id"))
        commands = self._parse_request(text, Situation(area, referent))
        if conversation_id and len({command.entities for command in commands}) == 1:
            self._memory.store_referent(conversation_id, commands[-1])
        return commands

    def render_refusal(self, refusal: Refusal) -> str:
        """Return Home Assistant's own words for `refusal`, in the agent's language."""
        errors = self.templates.document["responses"]["errors"]
        with contextlib.suppress(KeyError, TemplateError):
            return " ".join(
                SandboxedEnvironment().from_string(errors[refusal.error_key]).render(refusal.variables).split()
            )
        return str(errors.get("no_intent", ""))

    def _parse_request(self, text: str, situation: Situation) -> list[HomeCommand]:
        """Parse `text`, or else the part before a final reason, as in "lights off, it's too bright"."""
        try:
            return self._parse_utterance(text, situation)
        except Refusal:
            if not (request := self._remove_reason(text)):
                raise
        commands = self._parse_utterance(request, situation)
        if any(command.is_opening or DELAYED_COMMAND in command.slots for command in commands):
            raise Refusal
        return commands

    def _remove_reason(self, text: str) -> str | None:
        data = self.templates.data
        for start, _ in get_word_offsets(text)[1:]:
            is_clause_start = text[:start].rstrip()[-1] in ",.;:!"
            openers = [*data.reason_markers, *(data.remark_openers if is_clause_start else ())]
            if self._parser.is_remark(text[start:], openers):
                return text[:start]
        return None

    def _parse_utterance(self, text: str, situation: Situation, *, allows_delay: bool = True) -> list[HomeCommand]:
        commands = list({command.effect: command for command in self._parse_clauses(text, situation)}.values())
        if not commands or any(command.intent in NULL_INTENTS for command in commands):
            raise Refusal
        immediate = [command for command in commands if DELAYED_COMMAND not in command.slots]
        if len(immediate) < len(commands) and not allows_delay:
            raise Refusal
        delayed = [
            timer
            for index, command in enumerate(commands)
            if DELAYED_COMMAND in command.slots
            for timer in self._build_timers(command, commands[:index], situation)
        ]
        # Home Assistant runs the intents concurrently, so two that disagree about an entity have no defined outcome.
        for first, second in combinations(immediate, 2):
            intents = {first.intent, second.intent}
            is_conflict = (
                ("HassTurnOff" in intents) if len(intents) > 1 else first.parameters.keys() & second.parameters.keys()
            )
            if is_conflict and first.entities & second.entities:
                raise Refusal
        return immediate + delayed

    def _build_timers(self, timer: HomeCommand, earlier: list[HomeCommand], situation: Situation) -> list[HomeCommand]:
        """Return a timer for each command in the delayed text of `timer`.

        Home Assistant's built-in agent runs that text later, so it is replaced by a sentence that this agent knows.
        """
        text = timer.slots[DELAYED_COMMAND]
        situation = replace(situation, referent=earlier[-1]) if earlier else situation
        commands = self._parse_utterance(text, situation, allows_delay=False)
        # In "do this and do that in an hour", the delay may cover both. It cannot if they concern the same device.
        if any(DELAYED_COMMAND not in other.slots and other.entities != commands[0].entities for other in earlier):
            raise Refusal
        timers = []
        for command in commands:
            slots = command.slots | ({"name": next(iter(command.entities)).name} if command.is_named else {})
            candidates = [text, *self.templates.generate_sentences(command.intent, slots)]
            sentence = next((item for item in candidates if self._has_effect(item, command, situation)), None)
            if sentence is None:
                raise Refusal
            timers.append(replace(timer, slots=timer.slots | {DELAYED_COMMAND: sentence}))
        return timers

    def _has_effect(self, sentence: str, command: HomeCommand, situation: Situation) -> bool:
        with contextlib.suppress(Refusal):
            parsed = self._parser.parse_exact(sentence, Situation(situation.area), use_paraphrases=False)
            return parsed is not None and parsed.effect == command.effect
        return False

    def _parse_clauses(self, text: str, situation: Situation) -> list[HomeCommand]:
        whole = self._parser.parse_exact(text, situation)
        if not whole and (rewritten := self.templates.apply_rewrites(text)) != text:
            text, whole = rewritten, self._parser.parse_exact(rewritten, situation)
        if whole and (not whole.free_text or _starts_with_delay(whole, text)):
            return [whole]
        clauses = split_clauses(text, self._cues)
        clauses = [clause for clause in clauses if clause.link == "correction" or self._has_content(clause.tokens)]
        if not clauses or len(clauses) > MAX_CLAUSE_COUNT:
            raise Refusal
        is_corrected = any(c.link == "correction" and (c.follows_punctuation or not whole) for c in clauses)
        # Free text may hold conjunctions, as in "fish and chips". It ends where another command starts.
        if whole and not is_corrected and not any(self._is_command(c.tokens, situation) for c in clauses[1:]):
            return [whole]
        if len(clauses) > 1 and not is_corrected:  # a pause, or an "in" that was recognized as "and"
            joined = " ".join(remove_repeats([token for clause in clauses for token in clause.tokens]))
            has_conjunction = any(clause.link == "conjunction" for clause in clauses)
            command = (
                self._parser.parse_phonetic(text, situation)
                if has_conjunction
                else self._parse_clause(joined, situation)
            )
            if command and not command.free_text:
                return [command]
        return [parsed.command for parsed in self._parse_sequence(clauses, situation)]

    def _parse_sequence(self, clauses: list[Clause], situation: Situation) -> list[_ParsedClause]:
        """Return the clauses that stand after corrections. Raises `Refusal` if one of them is not understood."""
        parsed: list[_ParsedClause] = []
        for index, (clause, following) in enumerate(zip_longest(clauses, clauses[1:])):
            situation = replace(situation, referent=parsed[-1].command) if parsed else situation
            if clause.link == "correction":
                parsed.append(self._parse_correction(clause, clauses[index - 1], parsed, situation))
            elif not parsed and following and self._is_preamble(clause, following, situation):
                continue
            elif current := self._parse_in_context(clause.tokens, parsed, clauses[index + 1 :], situation):
                parsed.append(current)
            elif not (
                self._is_contrast(clause, parsed, situation) if parsed else following and following.link == "correction"
            ):
                raise Refusal
        return parsed

    def _is_preamble(self, clause: Clause, following: Clause, situation: Situation) -> bool:
        """Return whether the leading `clause` asks for nothing: a remark, a prohibition or a false start."""
        text = " ".join(clause.tokens)
        verb, *rest = split_words(text) or [""]
        is_restart = following.link == "punctuation" and split_words(" ".join(following.tokens))[:1] == (verb,)
        if is_restart and (self._cues.function_words | self._cues.particles).issuperset(rest):
            return True
        with contextlib.suppress(Refusal):
            if command := self._parser.parse_exact(text, situation):
                # A prohibition can cover what follows a conjunction.
                return command.intent == REMARK and (following.follows_punctuation or following.link == "correction")
        # In "I'm going to get up and lock the door", the speaker does the locking.
        return (
            following.link == "punctuation"
            and following.follows_punctuation
            and self._parser.is_remark(text, self.templates.data.remark_openers)
        )

    def _is_contrast(self, clause: Clause, parsed: list[_ParsedClause], situation: Situation) -> bool:
        """Return whether `clause` rules out a device that no command affects, as in "the lamp, not the fan"."""
        cues = self._cues.find_cues(split_words(" ".join(clause.tokens)))
        if not cues or (cues[0].kind, cues[0].start) != ("negation", 0):
            return False
        fragment = clause.tokens[cues[0].end :]
        other = self._find_substitution(parsed[-1].tokens, fragment, situation)
        entities = other.command.entities if other else frozenset()
        return bool(entities) and all(entities.isdisjoint(item.command.entities) for item in parsed)

    def _parse_in_context(
        self, tokens: Tokens, parsed: list[_ParsedClause], later: list[Clause], situation: Situation
    ) -> _ParsedClause | None:
        """Parse a clause as it stands, or with words from the previous clause or from the next complete one."""
        text = " ".join(tokens)
        if command := self._parser.parse_exact(text, situation):
            return _ParsedClause(tokens, command)
        if parsed and (previous := parsed[-1]).command.entities and not previous.command.free_text:
            if self._parser.has_known_words(text) and (
                completed := self._find_substitution(previous.tokens, tokens, situation)
            ):
                return completed
            # A misrecognized name takes the previous verb, which is all that precedes the first determiner.
            verb = list(takewhile(lambda token: token.lower() not in self._cues.determiners, previous.tokens))
            command = self._parser.parse_phonetic(" ".join(verb + tokens), situation)
            if command and command.intent == previous.command.intent and tokens[0].lower() in self._cues.determiners:
                return _ParsedClause(verb + tokens, command)
        elif not parsed:
            for clause in later:
                if clause.link == "conjunction" and (
                    completed := self._find_completion(iter_continuations(tokens, clause.tokens), tokens, situation)
                ):
                    return completed if completed.command.entities and not completed.command.free_text else None
        command = self._parser.parse_phonetic(text, situation)
        return _ParsedClause(tokens, command) if command else None

    def _parse_correction(
        self, clause: Clause, previous: Clause, parsed: list[_ParsedClause], situation: Situation
    ) -> _ParsedClause:
        """Return the clause that replaces the previous one, and remove that from `parsed`."""
        if not clause.tokens:
            raise Refusal
        replaced = parsed.pop() if parsed else None
        tokens = replaced.tokens if replaced else previous.tokens
        text = " ".join(clause.tokens)
        if command := self._parser.parse_exact(text, situation):
            return _ParsedClause(clause.tokens, command)
        # With several commands before it, a fragment could correct any of them.
        if not parsed and (completed := self._find_substitution(tokens, clause.tokens, situation)):
            return completed
        if command := self._parser.parse_phonetic(text, situation):
            return _ParsedClause(clause.tokens, command)
        raise Refusal

    def _find_substitution(self, sentence: Tokens, fragment: Tokens, situation: Situation) -> _ParsedClause | None:
        return self._find_completion(iter_substitutions(sentence, fragment, self._cues), fragment, situation)

    def _find_completion(
        self, groups: Iterable[list[Tokens]], fragment: Tokens, situation: Situation
    ) -> _ParsedClause | None:
        """Return the one command in the first of the `groups` of sentences that has any."""
        for sentences in groups:
            found: dict[object, _ParsedClause] = {}
            for tokens in sentences:
                if len(tokens) > 2 * _MAX_BORROWED_CLAUSE_LENGTH or len(sentences) > _MAX_BORROWED_CLAUSE_LENGTH:
                    return None
                with contextlib.suppress(Refusal):
                    command = self._parser.parse_exact(" ".join(tokens), situation)
                    if (
                        command
                        and command.intent not in NULL_INTENTS
                        and all(value in " ".join(fragment) for value in command.free_text)
                    ):
                        found[command.effect] = _ParsedClause(tokens, command)
            if len(found) > 1:
                raise Refusal
            if found:
                return next(iter(found.values()))
        return None

    def _parse_clause(self, text: str, situation: Situation) -> HomeCommand | None:
        return self._parser.parse_exact(text, situation) or self._parser.parse_phonetic(text, situation)

    def _is_command(self, tokens: Tokens, situation: Situation) -> bool:
        try:
            command = self._parser.parse_exact(" ".join(tokens), situation)
        except Refusal:
            return True
        return command is not None and command.intent not in NULL_INTENTS

    def _has_content(self, tokens: Tokens) -> bool:
        return bool(self.templates.split_request(" ".join(tokens)))


def _starts_with_delay(command: HomeCommand, text: str) -> bool:
    """A leading delay covers everything after it."""
    delayed_words = split_words(command.slots.get(DELAYED_COMMAND, ""))
    return bool(delayed_words) and split_words(text)[-len(delayed_words) :] == delayed_words
