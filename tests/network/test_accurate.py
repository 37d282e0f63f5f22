import io
import itertools
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import torch

import mondegreen
from corpus import (
    CATALOG,
    build_assistant_records,
    build_command_records,
    build_nbest_records,
    build_record,
    build_training_context,
    build_utterances,
    get_labels,
)
from encoders import save_tiny_encoder
from mondegreen import MondegreenError
from mondegreen.inference.features import build_features, collate_batch
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.session import Session
from mondegreen.inference.subwords import SubwordTokenizer
from mondegreen.inference.vocabulary import Tokenizer, Vocabulary
from mondegreen.network import pretrained
from mondegreen.network.export import export_onnx
from mondegreen.network.state_cache import StateCache
from mondegreen.network.transformer import Transformer
from mondegreen.records import to_record
from mondegreen.storage.disk_list import DiskBackedList
from mondegreen.text.language import count_words
from mondegreen.training import checkpoints
from mondegreen.training.corpus import Corpus
from mondegreen.training.default_recipe import choose_default_recipe, configure_recipe
from mondegreen.training.exemplars import _select_exemplars, fit_kernel_classifier
from mondegreen.training.initialization import build_network
from mondegreen.training.privacy import PrivateTerms
from mondegreen.training.targets import build_word_confidence_targets

GERMAN = Path(__file__).parents[1] / "german"


@pytest.mark.parametrize("model_type", ["bert", "xlm-roberta", "mpnet"])
def test_encoder_matches_transformers(tmp_path, model_type):
    reference = save_tiny_encoder(tmp_path, model_type)
    checkpoint, subwords = pretrained.load_pretrained(str(tmp_path), [])
    nbest = compute_rank_posteriors([("call", "marla", "quenby") * 16])
    arrays = build_features(nbest, None, "merged", Tokenizer(Vocabulary([], [], subwords)))
    token_ids, posterior_features = torch.tensor(arrays["pieces"]), torch.tensor(arrays["evidence"])
    encoder = Transformer(checkpoint, 0.5, torch.zeros(2, dtype=torch.bool)).eval()
    expected = reference(token_ids[..., 1].long(), output_hidden_states=True).hidden_states
    expected_states = torch.cat([expected[0], expected[len(expected) // 2], expected[-1]], 2)
    assert torch.allclose(encoder(token_ids, posterior_features), expected_states, atol=0.1)


def test_default_recipe_for_text_examples_merges_the_nbest_list(accurate_model):
    assert (accurate_model.info()["recipe"], accurate_model.info()["arrangement"]) == ("accurate", "merged")
    assert get_labels(accurate_model.parse(["call otis", "tall otis", "call oats"])) == (
        ["call"],
        [("contact", "otis")],
    )


def test_model_is_quantized_and_parses_without_torch(accurate_model, tmp_path):
    accurate_model.save(tmp_path / "model.mdg")
    assert b"DynamicQuantizeMatMul" in zipfile.ZipFile(io.BytesIO((tmp_path / "model.mdg").read_bytes())).read(
        "network.onnx"
    )
    code = "import sys, mondegreen; print(mondegreen.load(sys.argv[1]).parse('call otis').intent, *sys.modules)"
    intent, *modules = subprocess.check_output([sys.executable, "-c", code, tmp_path / "model.mdg"], text=True).split()
    assert (intent, {"torch", "transformers", "huggingface_hub"} & set(modules)) == ("call", set())


def test_results_are_independent_of_the_batch_even_with_long_hypotheses(accurate_model):
    nbest_lists = [["call otis"], ["turn on the attic lights", "turn of the attic"], ["厨房的灯" * 200] * 3 + ["a"]]
    assert list(accurate_model.parse_many({"hypotheses": nbest} for nbest in nbest_lists)) == [
        accurate_model.parse(nbest) for nbest in nbest_lists
    ]


def test_default_recipe_for_many_labeled_nbest_lists_is_compact():
    records = [to_record(fields, "test") for fields in build_nbest_records(2_000, seed=0)]
    assert (
        choose_default_recipe(Corpus(DiskBackedList(records), 0), count_words(records), has_gpu=False)[0] == "compact"
    )
    assert (
        choose_default_recipe(Corpus(DiskBackedList(records[:500]), 0), count_words(records), has_gpu=False)[0]
        == "accurate"
    )


def test_failed_download_suggests_the_compact_recipe(monkeypatch, tmp_path):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(MondegreenError, match="--recipe compact"):
        mondegreen.train(build_command_records(), progress=False)


def test_large_vocabulary_is_pruned_to_the_scripts_of_the_data(monkeypatch, tmp_path):
    save_tiny_encoder(tmp_path, "bert")
    original, subwords = pretrained.load_pretrained(str(tmp_path), [])
    monkeypatch.setattr(pretrained, "_MAX_VOCABULARY_SIZE", 30)
    pruned, pruned_subwords = pretrained.load_pretrained(str(tmp_path), ["calloway", "厨"])
    table = "embeddings.word_embeddings.weight"
    assert len(pruned.weights[table]) < len(original.weights[table]) / 1.5
    for word in ("calloway", "厨"):
        expected, pruned_ids = (
            original.weights[table][SubwordTokenizer(subwords).encode_word(word)],
            SubwordTokenizer(pruned_subwords).encode_word(word),
        )
        assert torch.equal(expected, pruned.weights[table][pruned_ids])


def test_real_encoder_generalizes_to_unseen_words():
    try:
        pretrained.load_pretrained(pretrained.ENGLISH_ENCODER, [])
    except MondegreenError as error:
        pytest.skip(f"needs the encoder from Hugging Face: {error}")
    model = mondegreen.train(
        build_assistant_records()[::2], catalog=CATALOG, settings={"max_epochs": 5}, progress=False
    )
    expected = ["call"], [("contact", "Hugh Fairweather")]
    assert get_labels(model.parse("phone hue fair weather")) == expected
    assert get_labels(model.parse("telephone hue fair weather")) == expected


def test_german_is_detected_and_learned():
    catalog = json.loads((GERMAN / "catalog.json").read_text(encoding="utf-8"))
    options = {"recipe": "compact", "settings": {"min_steps": 400}, "progress": False}
    model = mondegreen.train(GERMAN / "train.jsonl", catalog=catalog, **options)
    assert model.info()["language"] == "de"
    assert mondegreen.evaluate(model, GERMAN / "test.jsonl").overall.exact >= 70


@pytest.fixture(scope="module")
def full_network(tmp_path_factory):
    """An untrained network with enough transcribed n-best lists to have every component, and its training inputs."""
    directory = tmp_path_factory.mktemp("full_network")
    save_tiny_encoder(directory, "bert")
    utterances = build_utterances(
        [{**fields, "hypotheses": [fields["text"], f"uh {fields['text']}"]} for fields in build_command_records()] * 40
    )
    return (
        build_network(utterances, context := build_training_context("accurate", pretrained=str(directory))),
        utterances,
        context,
    )


def test_small_text_only_set_disables_components_that_need_more_data(full_network):
    (large, _, _), _, context = full_network
    small, _, _ = build_network(build_utterances(build_command_records()), context)
    assert (small.ngrams, "proof" in small.heads) == (None, False)
    assert (bool(large.ngrams), "proof" in large.heads) == (True, True)


def test_quantized_graph_matches_torch(full_network):
    (network, manifest, vocabulary), utterances, _ = full_network
    tokenizer = Tokenizer(vocabulary)
    network.kernel_classifier = fit_kernel_classifier(network, manifest, tokenizer, utterances, (), PrivateTerms())
    session, distances = Session(export_onnx(network, "merged", tokenizer)), []
    for words in (utterances[0].transcript, ("zebras", "eat", "warm", "grass")):
        inputs = collate_batch([build_features(compute_rank_posteriors([words]), None, "merged", tokenizer)])
        expected, actual = network.run(inputs), session(inputs)
        assert set(actual) == {"novelty", "domain", "intent", "scope", "value", "span", "proof"}
        for name, output in actual.items():
            np.testing.assert_allclose(output, expected[name], atol=0.25, rtol=0.1)
        distances.append(actual["novelty"][0, 0])
    assert distances[0] + 0.1 < distances[1]


def test_frozen_run_resumes_to_the_same_graph(tmp_path, monkeypatch):
    """An int8 layer's output depends on its batch, so the cache must be filled in the same batches after resuming."""
    save_tiny_encoder(tmp_path, "bert")
    records = [{"text": record["text"], "intent": record["intent"]} for record in build_command_records()[::3]]
    settings = {"pretrained": str(tmp_path), "min_steps": 1, "epochs": 2, "folds": 1}
    expected = mondegreen.train(records, settings=settings, progress=False)._file
    save_if_due, step_numbers = checkpoints.CheckpointManager.save_if_due, itertools.count(1)

    def save_and_interrupt(manager, state):
        save_if_due(manager, state)
        if next(step_numbers) in (5, 28):  # in the fold, and in the final training
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(checkpoints.CheckpointManager, "save_if_due", save_and_interrupt)
    options = {"settings": settings, "progress": False, "checkpoint": tmp_path / "checkpoint"}
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            mondegreen.train(records, **options)
    actual = mondegreen.train(records, **options)._file
    assert (actual.graph, actual.manifest.calibration) == (expected.graph, expected.manifest.calibration)


def test_state_cache_encodes_each_distinct_row_once():
    encoded_row_counts, cache = [], StateCache()

    def encode_rows(token_ids, posterior_features):
        encoded_row_counts.append(len(token_ids))
        return token_ids[..., 1:2] * posterior_features[..., :1]

    token_ids = torch.tensor([[5, 6, 7], [5, 6, 0], [5, 6, 7], [5, 6, 7]]).unsqueeze(2).repeat(1, 1, 3)
    posteriors = torch.tensor([[1, 1, 1], [1, 1, 0], [1, 1, 1], [1, 0.5, 1]]).unsqueeze(2)
    assert cache.get_states(token_ids[:3], posteriors[:3], encode_rows)[..., 0].tolist() == token_ids[:3, :, 0].tolist()
    assert cache.get_states(token_ids[1:], posteriors[1:], encode_rows)[2, :, 0].tolist() == [5, 3, 7]
    assert encoded_row_counts == [2, 1]


@pytest.mark.parametrize(
    ("record_count", "is_varied", "settings", "expected"),
    [
        (200, True, {}, (1, 2)),
        (2_000, False, {}, (1, 1)),
        (2_000, True, {}, (0.17, None)),
        (200, True, {"frozen": 0}, (0, None)),
    ],
)
def test_only_large_varied_data_is_fine_tuned(record_count, is_varied, settings, expected):
    texts = [f"call name{number * is_varied}" for number in range(record_count)]
    records = [to_record({"text": text, "intent": "call"}, "test") for text in texts]
    recipe = configure_recipe("accurate", settings, Corpus(DiskBackedList(records), 0), count_words(records))
    assert (recipe.frozen, recipe.augmentation_rounds) == expected


def test_word_confidence_targets_mark_correct_words():
    nbest = compute_rank_posteriors([("tall", "otis"), ("uh", "call", "otis")])
    assert build_word_confidence_targets(("call", "otis"), nbest, 3)["proof"].tolist() == [[0, 1, 0], [0, 1, 1]]
    assert not build_word_confidence_targets(None, nbest, 3)["has_proof"]


def test_exemplars_hold_class_names_and_no_private_words(full_network):
    (_, manifest, _), _, _ = full_network
    utterances = build_utterances([build_record("ring [contact:Noor] now", "call")])
    exemplars = _select_exemplars(utterances, manifest, PrivateTerms(words=frozenset({"noor"})))
    assert [words for words, _ in exemplars] == [("call",), ("lights", "off"), ("lights", "on"), ("ring", "now")]
