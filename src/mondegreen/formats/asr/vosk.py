"""Vosk."""

from mondegreen.formats.asr.fields import Fields, get_first_fields, has_only_keys, reject_unknown_partial
from mondegreen.formats.asr.segments import Recognizer, Utterance, build_alternatives, build_hypothesis


def _matches_result(result: Fields) -> bool:
    return (
        isinstance(result.get("partial"), str)
        or ("text" in get_first_fields(result.get("alternatives")) and has_only_keys(result, {"alternatives"}))
        or ("text" in result and ("conf" in get_first_fields(result.get("result")) or "spkframes" in result))
    )


def _read_result(result: Fields) -> list[Utterance]:
    if isinstance(result.get("partial"), str):
        return []
    reject_unknown_partial(result)
    if "alternatives" in result:
        return [Utterance([build_alternatives(result["alternatives"], "text")])]
    return [Utterance([[build_hypothesis(result["text"])]])]


VOSK = Recognizer(_matches_result, _read_result, reserved_keys=("text",))
