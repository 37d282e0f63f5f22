import json
import zipfile

import pytest

import mondegreen
from mondegreen import MondegreenError, Record, SlotLabel
from mondegreen.cli.commands.convert import convert
from mondegreen.formats.detection import detect_file_format
from mondegreen.formats.reading import read_training_data

NLU = """nlu:
- intent: no
  examples: |
    - not to [the coast]{"entity": "town", "role": "to"}
- synonym: Hove
  examples: |
    - the coast
"""


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return directory / next(iter(files)) if len(files) == 1 else directory


def test_a_rasa_project(tmp_path, caplog):
    config = "language: en\npipeline:\n- name: DucklingEntityExtractor\n  dimensions: [number, email]\n"
    data = read_training_data(
        write_files(tmp_path, {"data/nlu.yml": NLU, "config.yml": config, "tests/nlu.yml": "nlu: 3"})
    )
    assert list(data.records) == [
        Record(text="not to the coast", intent="no", slots=(SlotLabel("town:to", "Hove", 7, 16),))
    ]
    assert data.catalog == {
        "town:to": {"values": [{"value": "Hove", "synonyms": ["the coast"]}]},
        "number": {"type": "number"},
    }
    assert (data.language, "email" in caplog.text) == ("en", True)


def test_home_assistant_takes_names_from_the_catalog(tmp_path):
    files = {
        "_common.yaml": "lists: {level: {range: {from: 5, to: 5}}}",
        "dim.yaml": "intents: {Dim: {data: [{sentences: ['{name} [to] {level}']}]}}",
    }
    data = read_training_data(write_files(tmp_path, files), catalog={"name": ["lamp"]})
    assert {record.text for record in data.records} == {"lamp to 5", "lamp 5", "lamp to five", "lamp five"}
    assert data.catalog == {
        "name": {"values": ["lamp"], "closed": True},
        "level": {"type": "number", "min": 5, "max": 5},
    }


@pytest.mark.parametrize(
    "content",
    [
        "text,intent\nhi,greet\n",
        "My examples;\n\nLabel; Utterance\n;\ngreet; hi\n",
        'text\tintent\r\n"hi"\tgreet\r\n',
        "```\ntext,intent\nhi,greet\n```\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert list(mondegreen.read(write_files(tmp_path, {"a.csv": content}))) == [Record(text="hi", intent="greet")]


def test_a_part_of_a_corpus(tmp_path):
    row = {"scenario": "a", "intent": "b", "utt": "明天好", "annot_utt": "[date : 明天] 好"}
    path = write_files(
        tmp_path, {"zh.jsonl": "\n".join(json.dumps(row | {"partition": partition}) for partition in ("train", "test"))}
    )
    assert [record.slots for record in mondegreen.read(f"{path}#test")] == [(SlotLabel("date", "明天", 0, 2),)]


def test_dialogue_acts(tmp_path):
    acts = [{"act": "request", "slots": [["slot", "phone"]]}, {"act": "deny", "slots": [["food", "thai"]]}]
    turn = {"turn-index": 0, "output": {}, "input": {"batch": {"asr-hyps": [{"asr-hyp": "tie", "score": -1}]}}}
    labels = {"turns": [{"transcription": "thai", "semantics": {"json": acts}}]}
    write_files(tmp_path, {"log.json": {"session-id": "s", "turns": [turn]}, "label.json": labels})
    (record,) = mondegreen.read(f"{tmp_path}#batch")
    assert (record.intents, record.slots) == (("request_phone",), (SlotLabel("deny_food", "thai"),))


RULE_TEMPLATE = "intents: {A: {data: [{sentences: ['<r0>']}]}}\nexpansion_rules:\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.yml", "a0: &a0 x\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)), "aliases"),
        ("a.yml", "nlu: " + "[" * 60 + "]" * 60, "nested deeper"),
        ("a.yml", RULE_TEMPLATE + "  r0: a <r0>", "refers to itself"),
        (
            "a.yml",
            RULE_TEMPLATE + "".join(f"  r{i}: <r{i + 1}><r{i + 1}>\n" for i in range(40)) + "  r40: a",
            "limit of",
        ),
        ("a.yml", NLU.replace('"role"', "role"), "line 4: .* no annotation"),
        ("a.csv", "text,intent\nyes, please,affirm", "line 2: .*put quotes"),
        ("a.conll", "to O\nhove town", "line 1: .*not a tag"),
        ("a.zip", "no zip", "cannot be read as a zip"),
        ("a.txt", "some notes", "--format"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(MondegreenError, match=f"{name}.*{cause}"):
        read_training_data(write_files(tmp_path, {name: content}))


def test_a_zip_is_read_unless_it_inflates_past_the_limit(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bot/agent.json", "{}" + " " * 2000)
        archive.writestr("bot/intents/x.json", '{"name": "greet"}')
        archive.writestr("bot/intents/x_usersays_en.json", '[{"data": [{"text": "hi"}]}]')
    assert list(mondegreen.read(path)) == [Record(text="hi", intent="greet", slots=())]
    monkeypatch.setattr("mondegreen.formats.datasets.dialogflow.MAX_DOCUMENT_LENGTH", 1000)
    with pytest.raises(MondegreenError, match="unpacks to over the limit"):
        read_training_data(path)


def test_convert_loses_nothing(tmp_path):
    data = read_training_data(path := write_files(tmp_path, {"nlu.yml": NLU}))
    convert([str(path)], tmp_path / "out.jsonl.gz", tmp_path / "catalog.json")
    assert list(mondegreen.read(tmp_path / "out.jsonl.gz")) == list(data.records)
    assert json.loads((tmp_path / "catalog.json").read_text()) == data.catalog
    with pytest.raises(MondegreenError, match="overwrite"):
        convert([str(path)], path)


@pytest.mark.parametrize("separator", [",", ";", ", "])
def test_rows_merged_by_a_stray_quote_are_an_error(tmp_path, separator):
    content = 'text,intent\n"ring me,call\nlamp on,on\nthe 12",size\nlamp off,off\n'.replace(",", separator)
    errors = []
    records = list(mondegreen.read(write_files(tmp_path, {"a.csv": content}), on_bad=errors.append))
    assert records == [Record(text="lamp off", intent="off")]
    assert ["line 2: a quote merges" in str(error) for error in errors] == [True]


@pytest.mark.parametrize("text", ["hello,\nagain", "\nwell, hello", "well, hello there\nagain"])
def test_a_quoted_cell_may_span_lines(tmp_path, text):
    (record,) = mondegreen.read(write_files(tmp_path, {"a.csv": f'text,intent\n"{text}",greet\n'}))
    assert record == Record(text=text.strip(), intent="greet")


def test_a_stray_quote_in_tab_separated_text_is_a_character(tmp_path):
    records = mondegreen.read(write_files(tmp_path, {"a.tsv": 'text\tintent\n"ring me\tcall\nthe 12"\tsize\n'}))
    assert [(record.text, record.intent) for record in records] == [('"ring me', "call"), ('the 12"', "size")]


def test_a_private_list_stays_private_under_a_template_slot(tmp_path):
    path = write_files(tmp_path, {"a.yaml": "intents: {Call: {data: [{sentences: ['call {person:callee}']}]}}"})
    data = read_training_data(path, catalog={"person": {"values": ["Zorvath"], "store": False}})
    assert data.catalog["callee"]["store"] is False


def test_a_rasa_domain_file_with_only_intents_is_detected(tmp_path):
    assert detect_file_format(str(write_files(tmp_path, {"a.yml": "intents: [greet]"}))) == "rasa"


def test_home_assistant_templates_select_the_names_by_their_domain(tmp_path):
    templates = """
    intents:
      HassTurnOff:
        data:
          - {sentences: ["switch off (desk|the) lamp"], slots: {domain: light}}
          - {sentences: ["close {name}"], requires_context: {domain: cover}}
          - {sentences: ["unlock {name}"], requires_context: {domain: lock}}
      HassLightSet: {data: [{sentences: ["dim {name}"], requires_context: {domain: light}}]}
      HassGetState: {data: [{sentences: ["how is {name}"]}]}
    """
    names = [
        {"value": name, "attributes": {"domain": domain}} for name, domain in (("desk lamp", "light"), ("door", "lock"))
    ]
    data = read_training_data(write_files(tmp_path, {"a.yaml": templates}), catalog={"name": names})
    texts = [record.text for record in data.records if record.text.startswith(("dim", "unlock", "switch"))]
    assert texts == ["switch off the lamp", "unlock door", "dim desk lamp"]
    expected = {"HassTurnOff": {"domain": ["cover", "lock"]}, "HassLightSet": {"domain": ["light"]}}
    assert data.catalog["name"]["requires"] == expected
