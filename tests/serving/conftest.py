import re
from pathlib import Path

import pytest

from corpus import QUICK


@pytest.fixture(scope="session")
def bot_directory():
    return Path(__file__).parent / "rasa_bot"


@pytest.fixture(scope="session")
def bot_model(train_once, bot_directory):
    """Trained on a Rasa project with a form, Duckling, a lookup table and retrieval intents."""
    return train_once("rasa_bot", bot_directory, recipe="compact", settings=QUICK | {"min_steps": 500})


@pytest.fixture
def voice_channel():
    """The globals of the voice channel's code in the how-to."""
    page = (Path(__file__).parents[2] / "docs" / "how-to-rasa.md").read_text(encoding="utf-8")
    namespace = {}
    exec(re.search(r"(?ms)^```py\n(.*?)^```", page)[1], namespace)
    return namespace
