import json
import os
import subprocess
import sys
import zipfile
from functools import reduce
from operator import getitem
from pathlib import Path

import onnx
import pytest

import mondegreen
from mondegreen import MondegreenError
from mondegreen.inference.model_file import FORMAT_VERSION

STORED_MODEL_DIRECTORY = Path(__file__).parents[1] / "models"


def replace_member(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:50_000] + b"\xff" * 8 + b[50_008:], lambda b: b"{}"],
    ids=["empty", "cut", "flipped", "other"],
)
def test_a_damaged_file_is_named(model_directory, tmp_path, damage):
    (tmp_path / "bad.mdg").write_bytes(damage((model_directory / "typed.mdg").read_bytes()))
    with pytest.raises(MondegreenError, match=r"bad\.mdg: damaged"):
        mondegreen.load(tmp_path / "bad.mdg")


@pytest.mark.parametrize("member", ["manifest.json", "vocabulary.json", "network.onnx", "pronunciations.bin"])
def test_a_damaged_member_is_caught_at_load(model_directory, tmp_path, member):
    with pytest.raises(MondegreenError, match="damaged"):
        mondegreen.load(
            replace_member(model_directory / "typed.mdg", tmp_path / "bad.mdg", member, lambda content: content[:99])
        )


@pytest.mark.parametrize(
    ("member", "path"),
    [
        ("manifest.json", ("labels", "slots")),
        ("manifest.json", ("labels", "intents")),
        ("catalog.json", ("contact", "forms", "values")),
        ("catalog.json", ("contact", "forms", "texts")),
    ],
)
def test_parts_that_do_not_fit_together_are_caught_at_load(tmp_path, member, path):
    def drop_last_item(content):
        document = json.loads(content)
        reduce(getitem, path, document).pop()
        return json.dumps(document)

    with pytest.raises(MondegreenError, match="damaged"):
        mondegreen.load(
            replace_member(STORED_MODEL_DIRECTORY / "format-2.mdg", tmp_path / "bad.mdg", member, drop_last_item)
        )


def test_a_newer_format_is_refused_by_name(model_directory, tmp_path):
    path = replace_member(
        model_directory / "typed.mdg", tmp_path / "a.mdg", "manifest.json", lambda _: json.dumps({"format_version": 9})
    )
    with pytest.raises(MondegreenError, match=r"format version 9.*upgrade"):
        mondegreen.load(path)


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(28, "No space left"), MondegreenError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_save_leaves_the_earlier_model(typed_model, tmp_path, monkeypatch, failure, raised):
    def raise_failure(_):
        raise failure

    earlier = (STORED_MODEL_DIRECTORY / "format-3.mdg").read_bytes()
    (tmp_path / "model.mdg").write_bytes(earlier)
    monkeypatch.setattr(os, "fsync", raise_failure)
    with pytest.raises(raised):
        typed_model.save(tmp_path / "model.mdg")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("model.mdg", earlier)]


def test_save_refuses_to_replace_a_file_that_is_no_model(typed_model, tmp_path):
    (tmp_path / "train.jsonl").write_text('{"text": "call otis"}')
    with pytest.raises(MondegreenError, match=r"train\.jsonl"):
        typed_model.save(tmp_path / "train.jsonl")
    assert (tmp_path / "train.jsonl").read_text() == '{"text": "call otis"}'


def test_replacing_a_private_model_keeps_it_private(typed_model, tmp_path):
    (tmp_path / "model.mdg").touch(0o600)
    typed_model.save(tmp_path / "model.mdg")
    assert (tmp_path / "model.mdg").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("format-1", 14),
        ("format-2", 11),
        ("format-2-accurate", 4),
        ("format-3", 11),
        ("format-3-accurate", 4),
        ("format-4", 10),
        ("format-4-accurate", 7),
        ("format-5", 12),
    ],
)
def test_a_model_of_each_released_format_gives_its_recorded_answers(name, count):
    """These files stand for users' models. Never train them again."""
    stored = STORED_MODEL_DIRECTORY / name
    model = mondegreen.load(f"{stored}.mdg")
    assert model.info()["format_version"] == int(name.split("-")[1])
    scores = mondegreen.evaluate(model, f"{stored}.jsonl").overall
    assert (scores.n, scores.exact, scores.domain_error or 0) == (count, 100, 0)


def test_a_model_of_format_1_takes_a_catalog_and_saves_in_the_current_format(tmp_path):
    mondegreen.load(STORED_MODEL_DIRECTORY / "format-1.mdg", catalog={"contact": ["Phelix"]}).save(
        tmp_path / "model.mdg"
    )
    model = mondegreen.load(tmp_path / "model.mdg")
    assert [slot.value for slot in model.parse("call felix").slots] == ["Phelix"]
    assert model.info()["format_version"] == FORMAT_VERSION


def test_save_keeps_the_catalog_and_the_threshold_given_to_load(tmp_path):
    model = mondegreen.load(
        STORED_MODEL_DIRECTORY / "format-3.mdg", catalog={"contact": ["Bryony Telford"]}, threshold=0.37
    )
    model.save(tmp_path / "model.mdg")
    reloaded = mondegreen.load(tmp_path / "model.mdg")
    assert reloaded.info()["threshold"] == 0.37
    assert reloaded.knows("contact", "Bryony Telford")
    assert not reloaded.knows("contact", "Noor")
    assert reloaded.parse("call bryony tell ford") == model.parse("call bryony tell ford")


def test_save_omits_private_values_and_later_replacements_of_them(tmp_path):
    path = tmp_path / "model.mdg"
    mondegreen.load(
        STORED_MODEL_DIRECTORY / "format-3.mdg", catalog={"contact": {"values": ["Ana Telford"], "store": False}}
    ).save(path)
    assert not mondegreen.load(path).knows("contact", "Ana Telford")
    mondegreen.load(path, catalog={"contact": ["Bryony Telford"]}).save(path)
    with zipfile.ZipFile(path) as archive:
        assert b"telford" not in b"".join(map(archive.read, archive.namelist())).lower()


def test_a_parse_writes_nothing_to_the_home_directory(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    script = f"import mondegreen; mondegreen.load({str(STORED_MODEL_DIRECTORY / 'format-3.mdg')!r}).parse('call noor')"
    subprocess.run([sys.executable, "-c", script], env=environment | {"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_graph_cannot_read_other_files(model_directory, tmp_path, monkeypatch):
    def with_weights_outside(graph):
        onnx.save(onnx.load_from_string(graph), "graph.onnx", save_as_external_data=True, location="secret")
        return Path("graph.onnx").read_bytes()

    monkeypatch.chdir(tmp_path)
    with pytest.raises(MondegreenError, match="damaged"):
        mondegreen.load(
            replace_member(model_directory / "typed.mdg", tmp_path / "a.mdg", "network.onnx", with_weights_outside)
        )


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_file_that_inflates_absurdly_is_refused(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "bomb.mdg", "w", method) as archive:
        archive.writestr("manifest.json", bytes(5_000_000))
    with pytest.raises(MondegreenError, match=r"would unpack to 5 MB|unknown method"):
        mondegreen.load(tmp_path / "bomb.mdg")
