"""What holds for every model of the product recipes. `--hypothesis-profile long` searches for longer."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mondegreen
from corpus import build_nbest_records, get_labels
from mondegreen.inference.model_file import FORMAT_VERSION

PHRASES = [
    "call otis",
    "call hue fair weather",
    "thai food",
    "tie food",
    "turn on the loft lights",
    "ate minutes",
    "给",
]
TEXTS = st.lists(st.text(max_size=12) | st.sampled_from(PHRASES), max_size=3).map(" ".join)
LISTS = st.lists(TEXTS, min_size=1, max_size=5)


@pytest.fixture(scope="session", params=["typed_model", "list_model", "catalog_model", "accurate_model"])
def model(request):
    return request.getfixturevalue(request.param)


@given(hypotheses=LISTS, context=st.none() | st.text(max_size=20))
def test_any_text_gives_offsets_into_the_callers_string(model, hypotheses, context):
    result = model.parse(hypotheses, context=context)
    assert 0 <= result.confidence <= 1
    for slot in result.slots:
        assert slot.heard is None or hypotheses[slot.hypothesis][slot.start : slot.end] == slot.heard


@given(hypotheses=LISTS, data=st.data())
def test_a_repeated_hypothesis_changes_no_label(model, hypotheses, data):
    assert get_labels(model.parse([*hypotheses, data.draw(st.sampled_from(hypotheses))])) == get_labels(
        model.parse(hypotheses)
    )


@given(hypotheses=LISTS, steps=st.lists(st.integers(0, 40), min_size=5, max_size=5), shift=st.integers(-10_000, -1))
def test_shifting_log_scores_changes_no_label(model, hypotheses, steps, shift):
    def parse(offset):
        scores = (offset - total / 4 for total in itertools.accumulate(steps))
        return model.parse([{"text": text, "score": score} for text, score in zip(hypotheses, scores, strict=False)])

    assert get_labels(parse(-2 + shift)) == get_labels(parse(-2))


@given(lists=st.lists(LISTS | st.just([]), max_size=4))
def test_a_batch_equals_its_members(model, lists):
    records = [*build_nbest_records(3, seed=len(lists)), *({"hypotheses": hypotheses} for hypotheses in lists)]
    for record, result in zip(records, model.parse_many(records), strict=True):
        alone = model.parse(record["hypotheses"], context=record.get("context"))
        assert (result.id, get_labels(result)) == (record.get("id"), get_labels(alone))
        assert result.confidence == pytest.approx(alone.confidence, abs=1e-3)


def test_saving_and_loading_change_nothing(model, tmp_path):
    model.save(tmp_path / "model.mdg")
    loaded, records = (
        mondegreen.load(tmp_path / "model.mdg"),
        [*build_nbest_records(40, seed=6), *({"text": t} for t in PHRASES)],
    )
    assert list(loaded.parse_many(records)) == list(model.parse_many(records))
    assert loaded.info() == model.info() | {"format_version": FORMAT_VERSION}
