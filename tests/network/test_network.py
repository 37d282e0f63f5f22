import zlib
from itertools import product
from unittest.mock import Mock

import numpy as np
import onnx
import pytest
import torch
from msgspec.structs import astuple

from corpus import build_command_records, build_nbest_records, build_record, build_training_context, build_utterances
from mondegreen.inference.features import build_features, collate_batch
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.session import Session
from mondegreen.inference.spans import POSSIBLE, find_spans
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.network.export import export_onnx
from mondegreen.network.pooling import FUSERS
from mondegreen.text.tokenization import split_words
from mondegreen.training.initialization import build_network

NBEST_LISTS = [
    ["tie food", "thai food", "uh i want thai", ""],
    ["turn on the dining room lights and never mind the zebra"],
    [""],
    [f"call otis {n}" for n in range(30)],
]


def build_random_network(input_layout, extra_records=(), **settings):
    """Return a network with every head and no zero weights, its tokenizer, and its inputs for each of NBEST_LISTS."""
    context = build_training_context("compact", input_layout=input_layout, hidden=8, layers=2, **settings)
    torch.manual_seed(0)
    records = [*build_command_records(), *build_nbest_records(60, seed=0), *extra_records]
    network, _, vocabulary = build_network(build_utterances(records), context)
    for parameter in network.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    tokenizer = Tokenizer(vocabulary)
    inputs = [
        build_features(compute_rank_posteriors(list(map(split_words, texts))), prompt, input_layout, tokenizer)
        for texts, prompt in zip(NBEST_LISTS, ["What food?", None, "Hello", None], strict=True)
    ]
    return network, tokenizer, inputs


def assert_graph_matches_network(graph, network, inputs):
    session = Session(graph)
    for batch in [collate_batch(inputs), *(collate_batch([arrays]) for arrays in inputs)]:
        expected, actual = network.run(batch), session(batch)
        assert actual.keys() == {"domain", "intent", "novelty", "scope", "value", "span"}
        for head, output in actual.items():
            np.testing.assert_allclose(output, expected[head], atol=2e-4, rtol=1e-4)


def test_separate_layout_graph_matches_torch_with_an_unusable_cache_directory(monkeypatch):
    """The papers' fusers are compared in test_papers.py."""
    monkeypatch.setenv("XDG_CACHE_HOME", __file__)
    settings = {"fuser": "hypothesis-pool", "encoder": "shared-private", "tokens": "words"}
    network, tokenizer, inputs = build_random_network("separate", **settings)
    assert_graph_matches_network(export_onnx(network, "separate", tokenizer), network, inputs)


def test_template_is_reused_for_new_weights_and_vocabulary_but_not_for_new_constants(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    network, tokenizer, inputs = build_random_network("merged")
    graph = export_onnx(network, "merged", tokenizer)
    assert_graph_matches_network(graph, network, inputs)
    (template_path,) = tmp_path.glob("mondegreen/*")
    template = zlib.decompress(template_path.read_bytes())
    assert sum(len(constant.raw_data) for constant in onnx.load_from_string(template).graph.initializer) < 1_000
    assert b".py" not in template

    monkeypatch.setattr(torch.onnx, "export", Mock(side_effect=NotImplementedError))
    assert export_onnx(network, "merged", tokenizer) == graph
    new_record = build_record("kindly dial [contact:otis]", "call", domain="phone", context="Who else?")
    network, tokenizer, inputs = build_random_network("merged", [new_record] * 2)
    assert_graph_matches_network(export_onnx(network, "merged", tokenizer), network, inputs)
    template_path.write_bytes(b"")
    with pytest.raises(NotImplementedError):
        export_onnx(network, "merged", tokenizer)
    template_path.write_bytes(zlib.compress(template))
    network.ngrams.logit_weight /= 2
    with pytest.raises(NotImplementedError):
        export_onnx(network, "merged", tokenizer)


@pytest.mark.parametrize(
    ("input_layout", "fuser"),
    [*product(["separate"], FUSERS), *product(["merged"], ["token-pool", "token-mean", "hypothesis-pool"])],
)
def test_outputs_are_independent_of_padding_and_the_batch(input_layout, fuser):
    network, _, inputs = build_random_network(input_layout, fuser=fuser)
    batch_outputs = network.run(collate_batch(inputs))
    for row, arrays in enumerate(inputs):
        for head, output in network.run(collate_batch([arrays])).items():
            np.testing.assert_allclose(batch_outputs[head][row, *map(slice, output.shape[1:])], output[0], atol=2e-4)


@pytest.mark.parametrize("input_layout", ["merged", "separate"])
def test_word_indices_restore_each_hypothesis(input_layout):
    _, tokenizer, inputs = build_random_network(input_layout)
    token_ids, index = inputs[0]["pieces"], inputs[0]["index"]
    assert len(token_ids) == (1 if input_layout == "merged" else len(NBEST_LISTS[0]))
    for rank, text in enumerate(NBEST_LISTS[0]):
        row = token_ids[0 if input_layout == "merged" else rank]
        np.testing.assert_array_equal(row[index[rank][index[rank] > 0]], tokenizer.encode_words(split_words(text)))


def test_a_shared_word_can_begin_one_span_and_continue_another():
    bounds = np.full((1, 2, 2, 2, 1), -20, np.float32)
    bounds[0, 0, 0, :] = 5  # "york"
    bounds[0, 1, 0, 0] = bounds[0, 1, 1, 1] = 5  # "new york"
    spans = find_spans(bounds, max_length=16)[0].likely
    assert [astuple(span)[:4] for span in spans] == [(0, 0, 0, 0), (1, 0, 1, 0)]
    assert [span.probability for span in spans] == pytest.approx([1, 1], abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_span_search_matches_exhaustive_search(seed):
    bounds = np.random.default_rng(seed).normal(-3, 2.5, (3, 2, 6, 2, 4)).astype(np.float32)
    for record_bounds, tags in zip(bounds, find_spans(bounds, max_length=4, catalog_slots=frozenset({2})), strict=True):
        likely, possible = {}, {}
        for hypothesis, first, last in product(range(2), range(6), range(6)):
            odds = np.exp(record_bounds[hypothesis, first, 0] + record_bounds[hypothesis, last, 1])
            for slot, probability in enumerate(odds / (1 + odds.sum())):
                if 0 <= last - first < 4 and probability > 0.01:
                    likely[hypothesis, first, last, slot] = probability
                if first <= last and slot == 2 and probability > POSSIBLE:
                    possible[hypothesis, first, last, slot] = probability
        assert list(tags.possible) == [2]
        for spans, expected in ((tags.likely, likely), (tags.possible[2], possible)):
            assert {astuple(span)[:4]: span.probability for span in spans} == pytest.approx(expected, rel=1e-4)


def test_span_count_of_a_long_hypothesis_is_limited():
    bounds = np.full((2, 70, 2_000, 2, 2), -20, np.float32)
    bounds[0, 69, :, :, 0] = np.linspace(0, 1, 2_000)[:, None]
    bounds[1, 0, 7, :, 1] = 0
    long, short = find_spans(bounds, max_length=1)
    assert [(span.hypothesis, span.last) for span in long.likely] == [(69, last) for last in range(2_000 - 512, 2_000)]
    assert [astuple(span) for span in short.likely] == [(0, 7, 7, 1, 0.5)]
