"""What `train` passes on to the training pipeline, and what reaches the model file."""

import zipfile

import pytest

import mondegreen
from corpus import TINY


def build_call_record(name, slot="contact", **fields):
    return {"text": f"call {name}", "intent": "call", "slots": [{"name": slot, "value": name}], **fields}


@pytest.fixture(scope="module")
def model_path(tmp_path_factory):
    directory = tmp_path_factory.mktemp("api")
    (directory / "private.yaml").write_text("Song: {store: false, closed: true}")
    (directory / "songs.txt").write_text("Quillomar\nVexbrook\n")
    records = [
        build_call_record("Zorvath", catalog={"contact": {"values": ["Zorvath"], "store": False}}),
        build_call_record("Pellinore", slot="Contact "),
        build_call_record("Ambrosk"),
        {"text": "play quillomar", "intent": "play", "slots": [{"name": "song", "value": "Quillomar"}]},
        *({"text": "lamp on", "intent": intent} for intent in ("Lamp_On", "lamp_on", "lamp_on ")),
    ]
    catalog = [directory / "private.yaml", f"song={directory / 'songs.txt'}"]
    model = mondegreen.train(records * 3, catalog=catalog, recipe="compact", settings=TINY, progress=False)
    model.save(directory / "model.mdg")
    return directory / "model.mdg"


def test_private_values_are_not_in_the_model_file(model_path):
    with zipfile.ZipFile(model_path) as archive:
        content = b"".join(map(archive.read, archive.namelist())).lower()
    assert b"lamp_on" in content
    assert [name for name in (b"zorvath", b"pellinore", b"ambrosk", b"quillomar", b"vexbrook") if name in content] == []


def test_label_spellings_are_merged(model_path):
    info = mondegreen.load(model_path).info()
    assert (info["intents"], info["slots"]) == (["call", "lamp_on", "play"], ["contact", "song"])
