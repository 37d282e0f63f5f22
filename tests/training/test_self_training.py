import json
import zipfile

import mondegreen
from corpus import QUICK, build_record, write_records

FOODS = {"thai": "time", "greek": "great", "indian": "ending", "french": "friend"}


def build_text_records():
    frames = ["i want [food:{}] food", "[food:{}] food please", "find me [food:{}] food", "some [food:{}] food"]
    orders = [build_record(frame.format(food), "order") for frame in frames for food in FOODS]
    others = [("the phone number please", "phone"), ("what is the phone number", "phone"), ("goodbye then", "bye")]
    return orders + [build_record(text, intent) for text, intent in others] * 4


def train(*parts):
    records = [record for part in parts for record in part]
    return mondegreen.train(records, recipe="compact", settings=QUICK, progress=False)


def test_transcribed_logs_train_a_non_phonetic_confusion(caplog):
    pairs = [
        {"text": "goodbye then", "hypotheses": ["wombat zebra"]},
        {"text": "thai food please", "hypotheses": ["thai food please"]},
    ]
    with caplog.at_level("INFO", "mondegreen"):
        assert train(build_text_records(), pairs * 40).parse("wombat zebra").intent == "bye"
    assert "80 by transcript" in caplog.text


def test_raw_logs_train_confusions_despite_out_of_scope_records(tmp_path):
    logs = [{"hypotheses": ["goodbye then", "wombat then", "wombat zebra"]}] * 60
    out_of_scope = [[], ["um uh"], ["thanks for watching"], ["my account is overdrawn again this month"]]
    private = [{"hypotheses": ["i want xanthippe food", "i want xanthippe foods"]}] * 20
    model = train(build_text_records(), logs, [{"hypotheses": nbest} for nbest in out_of_scope] * 20, private)
    assert model.parse("wombat zebra").intent == "bye"
    assert all(model.parse(nbest).rejected for nbest in out_of_scope)
    assert mondegreen.evaluate(model, build_text_records()).overall.exact == 100
    model.save(tmp_path / "model.mdg")
    with zipfile.ZipFile(tmp_path / "model.mdg") as archive:
        contents = b"".join(map(archive.read, archive.namelist()))
    assert [word for word in (b"xanthippe", b"wombat", b"overdrawn") if word in contents] == []


def test_review_selects_a_random_sample_and_uncertain_records(cli, tmp_path):
    logs = [{"id": n, "hypotheses": ["the phone number"]} for n in range(60)]
    logs += [{"id": "odd", "hypotheses": ["indian thai greek", "cheap address"]}, {"id": "silent", "hypotheses": []}]
    arguments = (
        "review",
        "list.mdg",
        write_records(tmp_path / "logs.jsonl", logs),
        "-o",
        tmp_path / "out.jsonl",
        "-n",
        4,
    )
    assert cli(*arguments).returncode == 0
    selected = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [record["review"] for record in selected] == ["test", "train", "train"]  # one label settles all the copies
    assert selected[0]["intent"] == "request_phone"
    assert "odd" in [record["id"] for record in selected[1:]]
    assert all(record.is_labeled and record.text is None for record in mondegreen.read(tmp_path / "out.jsonl"))
    assert "corrections" in cli(*arguments).stderr
