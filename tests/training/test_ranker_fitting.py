import numpy as np
import pytest

from corpus import build_record, build_utterances
from mondegreen.inference.ranker import READING_FEATURE_GROUPS, SLOT_FEATURE_GROUPS, load_default_weights
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.inference.statistics import hash_word
from mondegreen.training.example_statistics import count_example_statistics
from mondegreen.training.ranker_fitting import Choice, fit_log_linear


def test_the_fit_recovers_log_odds_and_leaves_unobserved_weights_at_the_prior():
    features = np.array([[1.0, 0.0], [0.0, 0.0]])
    choices = [Choice(features, np.array([True, False]), 3_000), Choice(features, np.array([False, True]), 1_000)]
    assert fit_log_linear(choices, np.array([-2.0, 0.7]), 1.0) == pytest.approx([np.log(3), 0.7], abs=0.02)


def test_every_feature_has_a_fitted_default_weight():
    groups = SLOT_FEATURE_GROUPS | READING_FEATURE_GROUPS
    weights = {name: set(group) for name, group in load_default_weights().items()}
    assert weights == {name: set(group.__struct_fields__) for name, group in groups.items()}


def test_statistics_hold_carrier_words_cues_and_units_but_no_private_word():
    records = [build_record(f"wait [delay:{number}] minutes for quenby", "wait") for number in (5, 10)]
    records.append(build_record("don't wait", "cancel"))
    statistics = count_example_statistics(build_utterances(records), build_g2p("en", b""), {"quenby"})
    assert (statistics.units, statistics.keywords) == ({"delay": "minute"}, ["minutes"])
    assert statistics.profiles["wait"].words == {hash_word("minutes"): 2}
    assert (statistics.profiles["wait"].cues, statistics.profiles["cancel"].cues["negation"]) == ({}, 1)
