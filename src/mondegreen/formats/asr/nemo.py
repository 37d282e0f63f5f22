"""A line of a NeMo manifest. Its `text` is the reference, and never substitutes for a missing prediction."""

from mondegreen.formats.asr.fields import Fields
from mondegreen.formats.asr.segments import Recognizer, Utterance, build_hypothesis


def get_prediction_keys(line: Fields) -> list[str]:
    """Return the `pred_text` and `pred_text_<name>` keys of `line`, with `pred_text` first."""
    return sorted((key for key in line if key.startswith("predtext")), key=lambda key: key != "predtext")


def _read_line(line: Fields) -> list[Utterance]:
    keys = get_prediction_keys(line)
    if len(keys) > 1 and keys[0] != "predtext":
        raise ValueError('there are several "pred_text_" keys; rename the one to read as "pred_text"')
    beams = [build_hypothesis(*beam) for beam in line.get("beams", ())]
    segment = beams or [build_hypothesis(line[key]) for key in keys[:1]]
    utterance_id = line.get("audiofilepath")
    if utterance_id and line.get("offset"):
        utterance_id = f"{utterance_id}@{line['offset']}"
    return [Utterance([segment], utterance_id, text=build_hypothesis(line["text"]).text if "text" in line else None)]


NEMO = Recognizer(
    lambda line: "audiofilepath" in line or get_prediction_keys(line), _read_line, reserved_keys=("text",)
)
