"""Domain, intents and slots from a speech recogniser's output, even when it is wrong."""

import os

# ONNX Runtime reads this when it loads. Otherwise it writes a device id and an event queue under the home directory.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

from mondegreen.api import train
from mondegreen.errors import MondegreenError
from mondegreen.evaluation.report import Report, evaluate
from mondegreen.extraction.decoder import Verification
from mondegreen.extraction.extractor import Extractor
from mondegreen.formats.reading import read
from mondegreen.inference.model import Model, load
from mondegreen.records import Hypothesis, Record, SlotLabel
from mondegreen.results import Alternative, Command, Intent, Result, Slot

__all__ = [
    "Alternative",
    "Command",
    "Extractor",
    "Hypothesis",
    "Intent",
    "Model",
    "MondegreenError",
    "Record",
    "Report",
    "Result",
    "Slot",
    "SlotLabel",
    "Verification",
    "evaluate",
    "load",
    "read",
    "train",
]
