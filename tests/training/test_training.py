from collections import Counter

import pytest
import torch

import mondegreen
from corpus import QUICK, TINY, build_command_records, build_nbest_records, build_record, build_utterances, get_labels
from mondegreen import MondegreenError
from mondegreen.training.split import split_folds


def train(records, settings=QUICK, **options):
    return mondegreen.train(records, settings=settings, progress=False, **{"recipe": "compact"} | options)


def select_keys(records, *keys):
    return [{key: record[key] for key in keys if key in record} for record in records]


def test_nbest_lists_train_with_the_merged_layout(list_model):
    test = build_nbest_records(200, seed=5)
    assert mondegreen.evaluate(list_model, test).overall.exact >= 97
    assert list_model.info()["arrangement"] == "merged"


def test_intents_alone():
    model = train(select_keys(build_command_records(), "text", "intent"))
    assert get_labels(model.parse("ring otis")) == (["call"], [])


def test_slots_alone_and_without_spans():
    records = [{"text": r["text"], "slots": select_keys(r["slots"], "name", "value")} for r in build_command_records()]
    result = train(records).parse("ring Ignatius please")
    assert (result.rejected, get_labels(result)) == (False, ([], [("contact", "Ignatius")]))


def test_domains_alone():
    result = train(select_keys(build_command_records(), "text", "domain")).parse("ring otis")
    assert (result.rejected, result.domain) == (False, "phone")


def test_hypotheses_without_transcripts():
    model = train(select_keys(build_nbest_records(300, seed=0), "hypotheses", "context", "intent", "slots"))
    (slot,) = model.parse(["creek food", "greek food"]).slots
    assert (slot.value, slot.heard) == ("greek", "greek")


def test_a_missing_key_is_not_a_negative_example():
    records = (
        build_command_records()
        + 3 * select_keys(build_command_records(), "text", "intent")
        + 3 * select_keys(build_command_records(), "text", "slots")
    )
    assert get_labels(train(records).parse("call otis")) == (["call"], [("contact", "otis")])


def test_an_intent_with_one_example_is_learned():
    model = train([*build_command_records(), build_record("sing me a song", "sing", domain="music")])
    assert (model.parse("sing me a song").intent, model.info()["records"]) == ("sing", len(build_command_records()) + 1)


@pytest.mark.parametrize("head", ["domain", "intent", "value", "span"])
def test_any_head_can_stand_alone(head):
    model = train(
        build_command_records() + build_nbest_records(40, seed=0), TINY | {"heads": [head], "fuser": "hypothesis-pool"}
    )
    result = model.parse(["call otis", "thai food"])
    assert (bool(result.ranking), bool(model.info()["domains"])) == (head == "intent", head == "domain")


def test_a_value_may_be_only_punctuation():
    records = [build_record("type a [mark:question mark=?]", "type"), build_record("type [mark:!]", "type")]
    assert get_labels(train(10 * records).parse("type a question mark")) == (["type"], [("mark", "?")])


def test_a_single_record_trains():
    assert train([build_record("hello", "greet")], TINY).parse("hello").intent == "greet"


def test_split_keeps_rare_labels_in_train_and_duplicates_together():
    raw = 2 * build_command_records() + [build_record(f"rare {n}", f"rare_{n}") for n in range(40)]
    folds = split_folds(build_utterances(raw), 3, seed=0)
    held_out = [utterance.transcript for _, validation_set in folds for utterance in validation_set]
    assert len(folds) > 1
    assert set(Counter(held_out).values()) == {2}
    assert not any(words[0] == "rare" for words in held_out)
    for train_set, validation_set in folds:
        assert {u.transcript for u in validation_set}.isdisjoint(u.transcript for u in train_set)


def test_dev_may_hold_labels_that_training_lacks():
    dev = [build_record("play [song:yesterday]", "play", domain="music"), build_record("call [contact:otis]", "call")]
    assert train(build_command_records(), TINY, dev=dev).info()["intents"] == ["call", "lights_off", "lights_on"]


def test_early_stopping():
    unlearnable_dev = [build_record("call otis", "never seen")]
    model = train(
        select_keys(build_command_records(), "text", "intent"),
        TINY | {"epochs": 16, "early_stopping_checks": 2},
        dev=unlearnable_dev,
    )
    assert model.info()["epochs"] == 10  # the first validation is at epoch 8, and the next two do not improve


def test_training_restores_torch_global_state():
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    train(build_command_records(), TINY)
    assert torch.equal(state, torch.get_rng_state())
    assert threads == torch.get_num_threads()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_is_used_and_its_model_runs_on_the_cpu():
    torch.cuda.reset_peak_memory_stats()
    assert train(build_command_records()).parse("call otis").intent == "call"
    assert torch.cuda.max_memory_allocated() > 0


@pytest.mark.parametrize(
    ("records", "options", "cause"),
    [
        ([], {}, "no records"),
        ([{"text": "hi"}], {}, "no record has"),
        ([{"text": "hi", "intent": None}], {}, "nothing to learn"),
        ([{"text": "?", "intent": "ask"}], {}, "has any words"),
        (build_command_records(), {"dev": []}, "nothing to validate on"),
        (build_command_records(), {"recipe": "huge"}, "choose from compact"),
        (build_command_records(), {"settings": {"hiden": 3}}, 'no setting "hiden"; did you mean "hidden"'),
        (build_command_records(), {"settings": {"junk": 0}}, 'did you mean "out_of_scope_ratio"'),
        (build_command_records(), {"settings": {"hidden": 0}}, "bad value"),
        (build_command_records(), {"settings": {"fuser": "magic"}}, "choose from token-pool"),
        (build_command_records(), {"settings": {"objectives": [["span", 1]]}}, "no objective trains the head domain"),
    ],
)
def test_invalid_input_names_its_cause(records, options, cause):
    with pytest.raises(MondegreenError, match=cause):
        train(records, **options)


def test_zero_confidence_validation_results_do_not_disable_rejection(monkeypatch):
    estimator = "mondegreen.inference.confidence.ConfidenceEstimator"
    monkeypatch.setattr(f"{estimator}.compute_in_scope_probability", lambda *_: 0.0)
    model = mondegreen.train(
        build_command_records(), recipe="compact", settings={"hidden": 16, "min_steps": 100}, progress=False
    )
    assert (model.info()["threshold"], model.parse("call otis").rejected) == (0.01, True)
