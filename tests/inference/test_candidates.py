"""From the tagger's spans to candidates, with the spans given, so that no trained weight decides the outcome."""

import pytest

from mondegreen import Record
from mondegreen.inference.candidates import CandidateGenerator
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.spans import Span, Tags


@pytest.fixture
def generate_candidates(catalog_model):
    def generate_for_spans(text, *ranges, contacts=None):
        slots = catalog_model.get_slot_registry(contacts and {"contact": contacts})
        slot = slots.index_by_name["contact"]
        spans = [Span(0, first, last, slot, probability) for first, last, probability in ranges]
        tags = Tags([span for span in spans if span.probability > 0.01], {slot: spans})
        generator, nbest = (
            CandidateGenerator(catalog_model._file.manifest),
            compute_rank_posteriors([tuple(text.split())]),
        )
        return {c.key: c for c in generator.generate_candidates(nbest, slots, tags, [], [], Record(text=text))}

    return generate_for_spans


def test_a_word_beside_a_value_conflicts_with_the_span_that_joins_them(generate_candidates):
    candidates = generate_candidates("old hugh fairweather", (1, 2, 0.96), (0, 0, 0.5), (0, 2, 0.4), (1, 1, 0.1))
    assert list(candidates) == ["Hugh Fairweather", "old", "old hugh fairweather"]
    assert candidates["old"].conflicts == [2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("um", {}), ("uh er", {}), ("um ignatius uh", {"ignatius": (1, 1)}), ("er noor", {"Noor": (1, 1)})],
)
def test_no_value_starts_or_ends_with_a_filled_pause(generate_candidates, text, expected):
    candidates = generate_candidates(text, (0, text.count(" "), 0.9))
    assert {key: (c.span.first, c.span.last) for key, c in candidates.items()} == expected


def test_a_value_may_look_like_a_filled_pause(generate_candidates):
    assert generate_candidates("um jiho", (0, 1, 0.9), contacts=["Um Jiho"])["Um Jiho"].match == "exact"


@pytest.mark.parametrize(("text", "value"), [("hugh fairweathe", "Hugh Fairweather"), ("north porci", "North Porch")])
def test_a_wrong_letter_in_an_unknown_word_costs_at_most_one_phoneme(generate_candidates, text, value):
    assert generate_candidates(text, (0, 1, 0.9), contacts=[value])[value].phonetic.distance == 1


def test_dictionary_words_are_compared_by_phonemes(generate_candidates):
    candidates = generate_candidates("marla though", (0, 1, 0.9), contacts=["Marla Through"])
    assert candidates["Marla Through"].phonetic.distance > 1


@pytest.mark.parametrize("longer_values", [[], ["Dana Prewitt"]])
def test_an_exact_match_ends_the_search_unless_a_longer_value_contains_it(generate_candidates, longer_values):
    contacts = ["Dana", *longer_values]
    candidates = generate_candidates("dana pruitt", (0, 0, 0.99), (0, 1, 0.005), (1, 1, 0.02), contacts=contacts)
    assert set(candidates) == {"Dana", "pruitt", *longer_values}


def test_where_the_tagger_sees_no_slot_only_a_value_as_written_is_found(generate_candidates):
    assert list(generate_candidates("otis", (0, 0, 0.001), contacts=["Otis"])) == ["Otis"]
    assert not generate_candidates("notice", (0, 0, 0.001), contacts=["Notis"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fairweather", ("Hugh Fairweather",)),
        ("mr fairweather", ("Hugh Fairweather",)),
        ("r tandon", ("Ravi Tandon",)),
        ("quenby", ("Marla Quenby", "Carla Quenby")),
    ],
)
def test_part_of_a_name_lists_the_values_that_contain_it(generate_candidates, text, expected):
    candidates = generate_candidates(text, (0, text.count(" "), 0.9)).values()
    (partial,) = [c for c in candidates if c.phonetic and c.phonetic.partial_values]
    assert (partial.phonetic.partial_values, partial.is_null) == (expected, len(expected) > 1)
