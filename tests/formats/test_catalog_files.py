import json
import tracemalloc

import pytest

from mondegreen import MondegreenError
from mondegreen.catalog.schema import meets_requirements, to_catalog
from mondegreen.formats.catalogs import is_private, merge_imported_catalog, read_catalog

NAMES = ["Ines Calloway", "Otto Brandt"]


def read_contact_list(tmp_path, name, content, suffix=""):
    (tmp_path / name).write_text(content, encoding="utf-8", newline="")
    return read_catalog(f"contact={tmp_path / name}{suffix}")["contact"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Ines Calloway\n\n Otto Brandt \r\n"),
        ("a.csv", "Ines Calloway\nOtto Brandt\n"),
        ("a.csv", 'Contacts\n"Ines Calloway"\nOtto Brandt\n'),
        ("a.csv", "Name,Phone\nInes Calloway,555-0140\nOtto Brandt,555-0141\n"),
        ("a.csv", "\ufeffContacts;\n\nPhone;Full_Name\n1;Ines Calloway\n;\nPhone;Full_Name\n2;Otto Brandt\n"),
        ("a.txt", "id\tcontact\tname\n1\tInes Calloway\tx\n2\tOtto Brandt\ty\n"),
    ],
)
def test_a_value_list_or_table_gives_only_its_values(tmp_path, name, content):
    assert read_contact_list(tmp_path, name, content) == NAMES


def test_a_table_column_can_be_named_and_can_have_synonyms(tmp_path):
    content = "Customer,Aliases,Phone\nInes Calloway,Mum;Mom,1\nOtto Brandt,,2\n"
    expected = [{"value": NAMES[0], "synonyms": ["Mum", "Mom"]}, NAMES[1]]
    assert read_contact_list(tmp_path, "a.csv", content, "#customer") == expected


def test_a_comma_in_a_text_list_is_part_of_the_value(tmp_path):
    assert read_contact_list(tmp_path, "a.txt", "Brandt, Otto\n") == ["Brandt, Otto"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "holds no values"),
        ("a.txt", "\n \n", "holds no values"),
        ("a.csv", "Name,Phone\n", "holds no values"),
        ("a.json", "", "0 JSON values"),
        ("a.csv", "Ines Calloway,555-0140\n", "line 1: several columns"),
        ("a.csv", "First name,Last name\nInes,Calloway\n", "#HEADER"),
        ("a.csv", 'Name,Phone\n"Ines,1\nOtto",2\n', "line 2: a quote merges"),
        ("a.json", '{"values": ["Ines"], "values": ["Otto"]}', '"values" occurs twice'),
        ("a.json", '{\n"values": ["Ines"],\n"values": ["Otto"]\n}', '"values" occurs twice'),
        ("a.yaml", "values: [Ines]\nValues: [Otto]", "differ only in letter case"),
    ],
)
def test_an_ambiguous_catalog_file_is_an_error(tmp_path, name, content, cause):
    with pytest.raises(MondegreenError, match=f"{name}.*{cause}"):
        read_contact_list(tmp_path, name, content)


@pytest.mark.parametrize(("name", "line"), [("a.txt", "name\n"), ("a.json", '"name",\n'), ("a.yaml", "- name\n")])
def test_an_oversized_list_is_refused_before_it_is_decoded(tmp_path, monkeypatch, name, line):
    monkeypatch.setattr("mondegreen.formats.catalog_lists.MAX_VALUES", 1_000)
    monkeypatch.setattr("mondegreen.formats.catalogs.MAX_CATALOG_ITEMS", 1_000)
    monkeypatch.setattr("mondegreen.formats.text_files.MAX_DOCUMENT_LENGTH", 2_000_000)
    (tmp_path / name).write_text(line * 200_000)
    tracemalloc.start()
    with pytest.raises(MondegreenError, match="over the limit of 1,000 values"):
        read_catalog(f"contact={tmp_path / name}")
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 8_000_000


@pytest.mark.parametrize("order", [1, -1])
def test_options_and_values_from_two_sources_are_merged(order):
    sources = [{"contact": {"Store": "no", "closed": True}}, {"contact": NAMES}][::order]
    assert read_catalog(sources) == {"contact": {"values": NAMES, "store": False, "closed": True}}


@pytest.mark.parametrize(
    ("base", "overrides"),
    [
        ({"contact": {"store": False}}, {"contact": {"values": NAMES, "store": True}}),
        ({"contact": {"store": False}}, {"contact": "person", "person": NAMES}),
        ({"contact": "person", "person": {"store": False}}, {"contact": NAMES}),
        ({"contact": "person", "person": {"values": NAMES}}, {"contact": {"store": False}}),
    ],
)
def test_a_private_entry_stays_private(base, overrides):
    for catalog in (read_catalog([base, overrides]), merge_imported_catalog(overrides, base)):
        assert all(is_private(slot, catalog) for slot in catalog)


def test_attributes_limit_the_intents_of_a_value():
    raw = {
        "values": [{"value": "gate", "attributes": {"kind": "lock"}}, "radio"],
        "requires": {"dim": {"kind": "lamp"}},
    }
    entry = to_catalog(json.loads(json.dumps({"device": raw})), "test")["device"]
    attributes = entry.get_attributes()
    assert attributes == {"gate": {"kind": "lock"}}
    assert [meets_requirements(attributes["gate"], entry.requires, name) for name in ("dim", "unlock")] == [False, True]
    assert meets_requirements({}, entry.requires, "dim")
