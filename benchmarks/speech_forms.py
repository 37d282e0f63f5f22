"""Synthetic cases for fitting the ranker: labeled English sentences, negated, corrected, chained and so on."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from command_cases import RawRecord
from rapidfuzz.distance import Levenshtein

from mondegreen.augmentation.english import get_common_words
from mondegreen.text.synonyms import get_verb_synonyms

VERBS = frozenset(get_verb_synonyms("en"))
POLITE_FRAMES = (
    *("{}",) * 4,
    *(
        "please {}",
        "can you {}",
        "{} please",
        "hey, {} now",
        "I want you to {}",
        "okay, {}, thanks",
        "{} for me quickly",
    ),
    *("I'd love it if you could {}", "hello there, {}", "alexa {}", "{} buddy", "good morning, {}", "um, so, {}"),
)
NEGATED_FRAMES = (
    *(
        "don't {}",
        "do not {}",
        "please don't {}",
        "never {}",
        "no need to {}",
        "I don't want you to {}",
        "let's not {}",
    ),
    *("you must not {}", "I didn't say {}", "I told you not to {}", "{}, no, never mind", "{}. Actually, forget it."),
    *("I can't let you {}", "I won't ask you to {}", "{}, wait, don't"),
)
QUESTION_FRAMES = ("did you {}", "why did you {}?", "when did I {}", "Should I {}?", "did anyone {}", "how do I {}")
STATEMENT_FRAMES = ("I {}", "we already {}", "somebody {} this morning", "my neighbor {} last week", "she said {1}")
"""The first field is the command in the past tense, and the second the command itself."""
MODIFIER_FRAMES = (
    *(
        "{} tomorrow",
        "{}, in 5 minutes",
        "{}, for ten minutes",
        "{} in two hours",
        "{} at 7",
        "{}, but only if I'm away",
        "{} when I leave",
        "{}, except on holidays",
    ),
    *("tonight, {}", "if it gets late, {}", "{}, at noon", "{} every day", "{} and do that in 40 seconds"),
)
REFERENCE_FRAMES = (
    "{} is the problem, {}",
    "I left {} like that, {}",
    "{} was fine earlier, so {}",
    "I saw {}. Now {}",
)
MENTION_FRAMES = (
    "the {noun} needs {}",
    "repair the {noun} for {}",
    "we talked about {} over dinner",
    "{} sounds odd to me",
)
CORRECTION_CUES = (
    ", no, ",
    " no wait ",
    " I mean ",
    ", sorry, ",
    ", actually ",
    " or rather ",
    " no ",
    ". No, I meant ",
)
RESTART_CUES = (". Scratch that. ", " no wait ", ", never mind, ", ", sorry, ", " no actually ")
CONNECTIVES = (*(" and ",) * 4, " and then ", ", then ", ". ", ", ", " and also ", " then ", " ")
SIGN_OFFS = (
    "Thanks for watching!",
    "Subtitles by Ada Moss.",
    "Thank you.",
    "Please subscribe.",
    "Captions by the team.",
)
REMARKS = ("It's getting late", "I'm back", "this is annoying", "the kids are asleep", "that was quick", "I am tired")
OTHER_REQUESTS = ("order a pizza", "feed the cat", "book a flight", "water the plants", "print the report")
NOUNS = (
    "oven",
    "radio",
    "blinds",
    "invoice",
    "heater",
    "mirror",
    "subscription",
    "alarm",
    "printer",
    "fridge",
    "volume",
)
NAMES = (
    "Arno",
    "Bexley",
    "Corinne",
    "Dalton",
    "Edwin",
    "Foster",
    "Meadow",
    "Copperfield",
    "Ingrid",
    "Velour",
    "Summit",
)
OPPOSITES = {"on": "off", "up": "down", "lock": "unlock", "open": "close", "freeze": "unfreeze"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
NO_ACTION = {"intent": [], "slots": []}


def build_case(text: str, *commands: RawRecord) -> RawRecord:
    """Return a case for `text` whose expected commands are the labels of `commands`."""
    slots = [{"name": slot["name"], "value": slot["value"]} for command in commands for slot in command["slots"]]
    intents = [command["intent"] for command in commands]
    return {"hypotheses": [text], "intent": intents, "slots": slots, "commands": list(commands), "is_synthetic": True}


def replace_value(record: RawRecord, slot: RawRecord, text: str, value: str | None) -> RawRecord:
    """Return `record` with `text` in the span of `slot`, and `value` as its label."""
    shift = len(text) - (slot["end"] - slot["start"])
    slots = [
        other | {"value": value, "end": other["end"] + shift}
        if other is slot
        else other | {key: other[key] + shift * (other["start"] > slot["start"]) for key in ("start", "end")}
        for other in record["slots"]
    ]
    return record | {"text": record["text"][: slot["start"]] + text + record["text"][slot["end"] :], "slots": slots}


class CaseGenerator:
    def __init__(self, records: list[RawRecord], catalog: dict[str, Any], seed: int = 0) -> None:
        self._rng, self._words = random.Random(seed), list(get_common_words())
        self._records = [
            record
            for record in records
            if record["intent"] and record["text"].isascii() and all("start" in slot for slot in record["slots"])
            if not record.get("context")
        ]
        self._imperatives = [r for r in self._records if r["slots"] and r["text"].split()[0] in VERBS]
        self._mentions: dict[str, list[tuple[str, str]]] = {}
        for record in self._records:
            for slot in record["slots"]:
                mention = record["text"][slot["start"] : slot["end"]], slot["value"]
                self._mentions.setdefault(slot["name"], []).append(mention)
        self._lists, self._closed_slots = {}, set()
        for name, entry in catalog.items():
            values = entry.get("values", []) if isinstance(entry, dict) else entry
            values = [value["value"] if isinstance(value, dict) else value for value in values]
            if values := [value for value in values if value.isascii()]:
                self._lists[name] = values
                self._mentions[name] = [(value, value) for value in values]
                self._closed_slots.update([name] if isinstance(entry, dict) and entry.get("closed") else [])

    def sample_sentence(self, *, is_imperative: bool = False) -> RawRecord:
        """Return an example with its slot values drawn anew."""
        record = self._rng.choice(self._imperatives if is_imperative else self._records)
        for index, original in enumerate(record["slots"] if self._lists else ()):
            text, value = self._rng.choice(self._mentions[original["name"]])
            if all(slot["value"] != value for slot in record["slots"]):
                record = replace_value(record, record["slots"][index], text, value)
        return record

    def iter_value_cases(self, count: int) -> Iterator[RawRecord]:
        """Yield sentences with listed, unlisted and partial names, and bare answers to a prompt."""
        rng = self._rng
        for _ in range(count):
            record = self.sample_sentence()
            if not record["slots"]:
                continue
            slot, draw = rng.choice(record["slots"]), rng.random()
            values, words = self._lists.get(slot["name"], []), slot["value"].split()
            if values and draw < 0.3:
                index = rng.randrange(len(words))
                words[index] = self._sample_other_word(words[index])
                unlisted = " ".join(words)
                record = replace_value(record, slot, unlisted, None if slot["name"] in self._closed_slots else unlisted)
            elif values and draw < 0.5 and len(words) > 1 and len(part := rng.choice((words[0], words[-1]))) > 3:
                owners = [value for value in values if part in value.split()]
                if part.lower() not in {*map(str.lower, values), "room", "card"}:
                    record = replace_value(record, slot, part, owners[0] if len(owners) == 1 else None)
            elif 0.7 < draw < 0.85:  # another value ranks second
                other = replace_value(record, slot, *rng.choice(self._mentions[slot["name"]]))
                error_rate = rng.uniform(0.06, 0.48)  # how often the second is right
                scores = rng.choice(((None, None), (-1.0, 3 * math.log(error_rate)), (1 - error_rate, error_rate)))
                hypotheses = [{"text": r["text"], "score": s} for r, s in zip((record, other), scores, strict=True)]
                spoken = other if rng.random() < error_rate else record
                yield build_case("", spoken) | {"text": spoken["text"], "hypotheses": hypotheses}
                continue
            elif draw > 0.85:
                answer = rng.choice(("{}", "{}", "um {} please", "it's {}")).format(
                    record["text"][slot["start"] : slot["end"]]
                )
                yield {
                    "text": answer,
                    "slots": [{"name": slot["name"], "value": slot["value"]}],
                    "expect": slot["name"],
                }
                continue
            expect = rng.choice(list(self._mentions)) if rng.random() < 0.1 else None
            yield build_case(record["text"], record) | {"text": record["text"], "expect": expect}

    def iter_form_cases(self, count: int, *, has_narrow_scope: bool) -> Iterator[RawRecord]:
        """Yield `count` cases of each speech form. With `has_narrow_scope`, modifiers and other nouns get no action."""
        rng = self._rng
        for _ in range(count):
            first, second, command = (
                self.sample_sentence(),
                self.sample_sentence(),
                self.sample_sentence(is_imperative=True),
            )
            text = command["text"]
            yield build_case(rng.choice(POLITE_FRAMES).format(text), command)
            yield build_case(rng.choice(NEGATED_FRAMES).format(text))
            yield build_case(self._repeat_words(first["text"]), first)
            yield from self._iter_corrections(self.sample_sentence())
            if first["intent"] != second["intent"] and first["slots"] and second["slots"]:
                yield build_case(first["text"] + rng.choice(CONNECTIVES) + second["text"], first, second)
                yield build_case(first["text"] + rng.choice(RESTART_CUES) + second["text"], second)
            if not has_narrow_scope:
                continue
            other = self.sample_sentence(is_imperative=True)
            yield build_case(rng.choice(QUESTION_FRAMES).format(text))
            verb, _, rest = text.partition(" ")
            yield build_case(rng.choice(STATEMENT_FRAMES).format(f"{verb.removesuffix('e')}ed {rest}", text))
            if state := re.fullmatch(r"(?:turn|switch) (on|off) (the .*)|(open) (the .*)", text):
                yield build_case("{1} is {0}".format(*filter(None, state.groups())))
            yield build_case(rng.choice(MODIFIER_FRAMES).format(text))
            if other["slots"] != command["slots"]:
                yield build_case(text + rng.choice(CONNECTIVES) + other["text"], command, other)
            yield rng.choice(
                [
                    build_case(f"{text}. {rng.choice(SIGN_OFFS)}", command),
                    build_case(f"{rng.choice(REMARKS)}, {text}", command),
                    build_case(f"{text} and {rng.choice(OTHER_REQUESTS)}"),
                    build_case(f"don't {other['text']}, {text}", command),
                ]
            )
            yield from self._iter_word_replacements(command)
            yield from self._iter_ellipses(command)

    def _iter_ellipses(self, record: RawRecord) -> Iterator[RawRecord]:
        """Yield `record`, if it has two different slots, followed by other values for both without the verb."""
        if len({slot["name"] for slot in record["slots"]}) == len(record["slots"]) == 2:
            other = record
            for index, slot in enumerate(record["slots"]):
                other = replace_value(other, other["slots"][index], *self._rng.choice(self._mentions[slot["name"]]))
            if all(one["value"] != two["value"] for one, two in zip(record["slots"], other["slots"], strict=True)):
                start = min(slot["start"] for slot in other["slots"])
                yield build_case(f"{record['text']} and {other['text'][start:]}", record, other)

    def _sample_other_word(self, word: str) -> str:
        """Return a name, or a common word that resembles `word` without being a likely misrecognition of it."""
        rng = self._rng
        if word.isdigit():
            return str(rng.randrange(5, 10))
        distances = {other: Levenshtein.distance(word.lower(), other) for other in rng.sample(self._words, 150)}
        others = [other for other, distance in distances.items() if distance > 2 and len(other) > 3]
        return min(others, key=distances.__getitem__) if rng.random() < 0.6 else rng.choice(NAMES)

    def _repeat_words(self, text: str) -> str:
        words, rng = text.split(), self._rng
        start = rng.randrange(len(words))
        end = start + rng.choice((1, 1, 2, 3))
        copy = [f"{words[start][:2]}-"] if rng.random() < 0.2 and len(words[start]) > 4 else words[start:end]
        return " ".join([*words[:start], *copy, *rng.choice(([], [], ["uh"])), *words[start:]])

    def _iter_corrections(self, record: RawRecord) -> Iterator[RawRecord]:
        if not record["slots"]:
            return
        rng, text = self._rng, record["text"]
        slot, cue = rng.choice(record["slots"]), rng.choice(CORRECTION_CUES)
        wrong, wrong_value = rng.choice(self._mentions[slot["name"]])
        if wrong_value != slot["value"] and sum(other["name"] == slot["name"] for other in record["slots"]) == 1:
            before, value, after = text[: slot["start"]], text[slot["start"] : slot["end"]], text[slot["end"] :]
            retraced = " ".join([*before.split()[-rng.choice((1, 2)) :], value]) if rng.random() < 0.4 else value
            forms = (before + wrong + cue + retraced + after, before + wrong + after + cue + retraced)
            yield build_case(rng.choice(forms), record)
            if value[-1].isdigit() and before.endswith(" to "):
                yield build_case(f"{before[:-3]}from {wrong} to {value}{after}", record)

    def _iter_word_replacements(self, record: RawRecord) -> Iterator[RawRecord]:
        """Yield `record` with another head noun, with a misheard particle, and above its opposite in a list."""
        rng, words = self._rng, record["text"].split()
        examples = [other["text"].split() for other in self._records if other["intent"] == record["intent"]]
        counts = Counter(word[:5] for example in examples for word in set(example))
        nouns = [w for w in words[1:] if len(w) > 3 and 2 * counts[w[:5]] > len(examples) and w not in OPPOSITES]
        if nouns:
            yield build_case(record["text"].replace(nouns[0], rng.choice(NOUNS)))
        for _ in range(3 * ("off" in words)):
            yield build_case(rng.choice(POLITE_FRAMES).format(record["text"].replace("off", "of")), record)
        if len(record["slots"]) == 1 and (phrase := re.search(r"\b(the|my) .*? (lights?|card|window)", record["text"])):
            pronoun_text = record["text"].replace(phrase[0], "it")
            yield build_case(rng.choice(REFERENCE_FRAMES).format(phrase[0], pronoun_text), record)
        if record["slots"]:
            values = [record["text"][slot["start"] : slot["end"]] for slot in record["slots"]]
            yield build_case(rng.choice(MENTION_FRAMES).format(" ".join(values), noun=rng.choice(NOUNS)))
        if (opposite := [OPPOSITES.get(word, word) for word in words]) != words:
            score = rng.uniform(0.55, 0.9)
            hypotheses = [{"text": record["text"], "score": score}, {"text": " ".join(opposite), "score": 0.98 - score}]
            yield build_case("", record) | {"hypotheses": hypotheses}
