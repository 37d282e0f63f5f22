import json
import zipfile
import zlib

import pytest

import mondegreen
from corpus import TINY, build_command_records, build_record


@pytest.mark.parametrize("recipe", ["compact", "fusion/mean-pool"])
def test_private_values_are_not_stored_as_text_hash_or_subword(tmp_path, recipe):
    catalog = {"contact": {"values": ["Xanthippe", {"value": "Zebulon", "synonyms": ["zebby"]}], "store": False}}
    unlocated = {"hypotheses": ["call quillon"], "intent": "call", "slots": [{"name": "contact", "value": "Quillon"}]}
    other_slot = build_record("turn on the [room:zebulon] lights", "lights_on")
    logs = [{"hypotheses": ["call xanthippe", "call zebby"]}]
    records = build_command_records()[::4] + 8 * [unlocated, other_slot, *logs]
    model = mondegreen.train(records, catalog=catalog, recipe=recipe, settings=TINY, progress=False)
    model.save(tmp_path / "model.mdg")
    with zipfile.ZipFile(tmp_path / "model.mdg") as archive:
        text = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".json")).lower()
        hashes = json.loads(archive.read("vocabulary.json"))["pieces"]
    assert zlib.crc32(b"word call") in hashes
    for word in (b"xanthippe", b"zebulon", b"zebby", b"quillon"):
        assert (word in text, zlib.crc32(b"word " + word) in hashes) == (False, False), word
