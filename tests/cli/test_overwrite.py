import gzip
from pathlib import Path

import pytest

from mondegreen import MondegreenError
from mondegreen.cli.commands.convert import convert
from mondegreen.cli.commands.simulate import simulate
from mondegreen.cli.commands.train import train
from mondegreen.cli.inputs import check_destination

RECORD = b'{"text": "hi", "intent": "greet"}\n'
CONTENTS = {
    "model": (Path(__file__).parents[1] / "models/format-3.mdg").read_bytes(),
    "records": RECORD * 2,
    "catalog": b'{\n "room": ["attic"],\n "area": "room"\n}\n',
    "report": b"\n<!DOCTYPE html><p>",
    "one record": RECORD,
    "table": b"text,intent\nhi,greet\n",
    "corpus": b'{"utt": "hi", "annot_utt": "hi"}\n',
    "archive": b"PK\x03\x04" + bytes(26) + b"agent.json....",
}


@pytest.mark.parametrize("kind", ["model", "records", "catalog", "report"])
def test_only_a_file_of_the_same_kind_is_overwritten(tmp_path, kind):
    def is_accepted(content):
        (tmp_path / "output").write_bytes(content)
        try:
            check_destination(tmp_path / "output", [], kind)
        except MondegreenError:
            return False
        return True

    expected = {kind, "one record"} if kind == "records" else {kind}
    assert {name for name, content in CONTENTS.items() if is_accepted(content)} == expected
    assert is_accepted(b"")


def test_gzipped_records_can_be_replaced(tmp_path):
    (output := tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b'{"text": "old"}\n'))
    (data := tmp_path / "b.csv").write_bytes(CONTENTS["table"])
    convert([str(data)], output)
    assert b"greet" in gzip.decompress(output.read_bytes())


@pytest.mark.parametrize(("command", "kind"), [(train, "records"), (convert, "model"), (simulate, "model")])
def test_a_command_leaves_a_file_of_another_kind(tmp_path, command, kind):
    (output := tmp_path / "a.jsonl").write_bytes(CONTENTS[kind])
    (data := tmp_path / "b.jsonl").write_bytes(RECORD)
    with pytest.raises(MondegreenError, match="not overwritten"):
        command([str(data)], output=output)
    assert output.read_bytes() == CONTENTS[kind]


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_recognized_under_another_name(tmp_path, link):
    (tmp_path / "data").mkdir()
    (data := tmp_path / "data/a.jsonl").write_bytes(RECORD)
    link(output := tmp_path / "link.jsonl", data)
    with pytest.raises(MondegreenError, match="one of the inputs"):
        convert([str(data.parent)], output)
