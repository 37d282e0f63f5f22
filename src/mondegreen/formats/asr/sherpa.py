"""sherpa-onnx's JSON results, online and offline."""

from mondegreen.formats.asr.fields import Fields
from mondegreen.formats.asr.segments import Recognizer, Utterance, build_hypothesis


def _matches_result(result: Fields) -> bool:
    return {"text", "tokens", "timestamps"} <= result.keys() or result.keys() == {"text", "segment"}


def _read_result(result: Fields) -> list[Utterance]:
    is_online = "segment" in result
    if is_online and "isfinal" not in result:
        raise ValueError('this sherpa-onnx result has no "is_final"; pass its text once the endpoint is detected')
    if not result.get("isfinal", True):
        return []
    return [Utterance([[build_hypothesis(result["text"])]], is_streamed=is_online)]


SHERPA_ONNX = Recognizer(_matches_result, _read_result, reserved_keys=("text",))
