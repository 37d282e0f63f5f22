"""The rows of the page's error table, with the differences highlighted."""

from collections.abc import Iterable, Sequence

from msgspec import UNSET, Struct

from mondegreen.evaluation.differences import WordSpan
from mondegreen.evaluation.error_analysis import RecordAnalysis
from mondegreen.evaluation.outcomes import get_first_hypothesis
from mondegreen.evaluation.verdicts import get_expected_commands, get_slot_key
from mondegreen.records import Record, SlotLabel
from mondegreen.results import Slot

type HighlightedText = list[tuple[str, bool]]
"""Segments of text, each with whether to highlight it."""


class ErrorRow(Struct, frozen=True):
    analysis: RecordAnalysis
    cause: str
    transcript: HighlightedText | None
    hypothesis: HighlightedText | None
    expected: HighlightedText
    predicted: HighlightedText


def build_error_rows(analyses: Iterable[RecordAnalysis]) -> list[ErrorRow]:
    """Return a row for each error in `analyses`, wrong actions first and by descending confidence."""
    errors = [analysis for analysis in analyses if analysis.is_error]
    errors.sort(key=lambda error: (error.outcome.decision.verdict != "wrong", -error.result.confidence))
    return [ErrorRow(error, _get_cause(error), *_highlight_texts(error), *_highlight_labels(error)) for error in errors]


def _get_cause(analysis: RecordAnalysis) -> str:
    # A misrecognized value that the catalog lacks counts against the catalog, which the user can fix.
    if analysis.missed_unknown_values:
        return "catalog"
    if analysis.asr is None:
        return "model" if analysis.record.hypotheses is None else "unknown"
    if analysis.asr.is_right_on_first:
        return "n-best"
    return "recogniser" if analysis.is_caused_by_asr else "model"


def _highlight_texts(analysis: RecordAnalysis) -> tuple[HighlightedText | None, HighlightedText | None]:
    record, asr = analysis.record, analysis.asr
    if asr:
        transcript = _highlight_spans(asr.transcript, [difference.transcript for difference in asr.differences])
        return transcript, _highlight_spans(asr.first_hypothesis, [d.hypothesis for d in asr.differences])
    first = _highlight_spans(get_first_hypothesis(record), ())
    return (first, None) if record.hypotheses is None else (None, first)


def _highlight_spans(text: str, spans: Sequence[WordSpan]) -> HighlightedText:
    segments: HighlightedText = []
    offset = 0
    for span in spans:
        if span.words:
            segments += [(text[offset : span.start], False), (text[span.start : span.end], True)]
            offset = span.end
    return [segment for segment in [*segments, (text[offset:], False)] if segment[0]]


def _highlight_labels(analysis: RecordAnalysis) -> tuple[HighlightedText, HighlightedText]:
    """Return the expected and the predicted labels, command by command, each highlighted where the other lacks it."""
    record, result = analysis.record, analysis.result
    expected_commands = get_expected_commands(record)
    expected = _list_labels(record, record.domain, [(c.intents, c.slots or ()) for c in expected_commands or [record]])
    commands = [([intent.name for intent in c.intents], c.slots) for c in result.commands or [result]]
    predicted = _list_labels(record, result.domain, commands)
    # Without expected commands, a label is right in any command.
    start = 0 if expected_commands else 1
    expected_keys, predicted_keys = ({key[start:] for key in labels} for labels in (expected, predicted))
    return (
        [(text, key[start:] not in predicted_keys) for key, text in expected.items()],
        [(text, key[start:] not in expected_keys) for key, text in predicted.items()],
    )


def _list_labels(
    record: Record, domain: object, commands: Sequence[tuple[Sequence[str], Sequence[SlotLabel | Slot]]]
) -> dict[tuple[object, ...], str]:
    """Return the display text of each label of a type that `record` has, keyed by command index and identity."""
    labels: dict[tuple[object, ...], str] = {}
    if record.domain is not UNSET and domain:
        labels[0, "domain", domain] = f"{domain}:"
    for index, (intents, slots) in enumerate(commands):
        if index:
            labels[index, "separator"] = "then"
        if record.intent is not UNSET:
            labels |= {(index, "intent", name): name for name in intents}
        if record.slots is not UNSET:
            labels |= {(index, "slot", get_slot_key(slot)): f"{slot.name} = {slot.value or '?'}" for slot in slots}
    return labels
