import random
from itertools import cycle, islice

import numpy as np
import pytest
import torch
from seqeval.metrics.sequence_labeling import get_entities

import mondegreen
from corpus import build_nbest_records, build_record, build_training_context, build_utterances
from mondegreen.inference.features import build_features, collate_batch
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.session import Session
from mondegreen.inference.spans import find_spans
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.network.export import export_onnx
from mondegreen.network.papers.asr_adaptation import split_directions
from mondegreen.network.papers.iob import compute_chunk_bounds
from mondegreen.records import to_record
from mondegreen.text.tokenization import split_words
from mondegreen.training.initialization import build_network
from mondegreen.training.loop import build_objectives, compute_learning_rate_scale, is_validation_step
from mondegreen.training.paper_recipes import PAPERS
from mondegreen.training.recipe_summaries import SUMMARIES
from mondegreen.training.recipes import RECIPES
from mondegreen.training.sampler import BatchSampler
from mondegreen.training.views import apply_views

SMALL = {"hidden": 32, "embedding": 32, "layers": 1, "batch": 16, "epochs": 8, "learning_rate": 0.02, "dropout": 0}
TEMPLATES = {
    "call": ("phone", "contact", ["call {}", "please ring {} now"], ["otis", "noor", "marla quenby"]),
    "lights": ("home", "room", ["light the {}", "{} lamp on"], ["attic", "garage", "dining room"]),
    "play": ("music", "genre", ["play {}", "put some {} on"], ["jazz", "blues", "hip hop"]),
}
FUSER_RECIPES = [
    name for name, recipe in PAPERS.items() if recipe.hypotheses > 1 and recipe.hypothesis_selection == "list"
]


def build_task_records(count, seed, error_rate=0.25):
    """Return commands with n-best lists. With probability `error_rate`, only the lower hypotheses have the command."""
    rng, records = random.Random(seed), []
    for intent in islice(cycle(TEMPLATES), count):
        domain, slot, templates, values = TEMPLATES[intent]
        record = build_record(rng.choice(templates).format(f"[{slot}:{rng.choice(values)}]"), intent, domain=domain)
        text = record["text"]
        first = "uh huh" if rng.random() < error_rate else text
        records.append(record | {"hypotheses": [first, f"please {text}", f"{text} now"]})
    return records


def build_untrained_network(name):
    """Return the network of the recipe `name`, its manifest, tokenizer, training context and utterances."""
    context = build_training_context(name, **SMALL)
    records = [to_record(fields, "test") for fields in build_task_records(60, seed=0)]
    utterances = build_utterances(apply_views(context.recipe.views, records, context.recipe.hypotheses, context.g2p))
    torch.manual_seed(0)
    network, manifest, vocabulary = build_network(utterances, context)
    return network, manifest, Tokenizer(vocabulary), context, utterances


def build_inputs(texts, tokenizer):
    return build_features(compute_rank_posteriors(list(map(split_words, texts))), None, "separate", tokenizer)


def build_loss_and_batch(name, loss_name, is_asr):
    """Return the network of the recipe `name`, its loss `loss_name`, and a batch of hypotheses or of transcripts."""
    network, manifest, tokenizer, context, utterances = build_untrained_network(name)
    losses = build_objectives(network, manifest.labels, context.recipe)
    loss, _ = dict(zip(dict(context.recipe.objectives), losses, strict=True))[loss_name]
    utterances = [utterance for utterance in utterances if bool(utterance.nbest) == is_asr]
    sampler = BatchSampler(utterances, (), context, manifest, tokenizer)
    return network, loss, network.to_tensors(next(sampler.iter_batches(range(1, 2))))


def test_every_recipe_is_listed(cli):
    assert [line.split()[0] for line in cli("recipes").stdout.splitlines()] == list(SUMMARIES) == list(RECIPES)
    assert len(PAPERS) == 19


@pytest.mark.parametrize("name", PAPERS)
def test_recipe_learns_a_small_task(name, tmp_path):
    train_records, dev_records = build_task_records(120, seed=0), build_task_records(18, seed=1)
    trained = mondegreen.train(train_records, dev=dev_records, recipe=name, settings=SMALL, progress=False)
    trained.save(tmp_path / "model.mdg")
    model = mondegreen.load(tmp_path / "model.mdg")
    for nbest in (["call otis"], ["a", "play jazz", "the attic"], [f"call {n}" for n in range(9)]):
        assert model.parse(nbest) == trained.parse(nbest)

    def compute_metrics(error_rate):
        return mondegreen.evaluate(model, build_task_records(45, seed=2, error_rate=error_rate)).overall

    assert compute_metrics(error_rate=0).exact >= 85
    # If the 1-best is noise, only a model that uses the rest of the list can beat the chance error rate of 67%.
    domain_error = compute_metrics(error_rate=1).domain_error
    if name in FUSER_RECIPES:
        assert domain_error <= 10
    elif name != "fusion/random":
        assert domain_error >= 60


@pytest.mark.parametrize("name", [*FUSER_RECIPES, "adapt/baseline"])
def test_exported_graph_matches_torch(name):
    network, _, tokenizer, _, _ = build_untrained_network(name)
    session = Session(export_onnx(network, "separate", tokenizer))
    nbest_lists = [["play jazz", "play", "uh play some jazz", ""], [""], [f"call otis {n}" for n in range(30)]]
    inputs = [build_inputs(texts, tokenizer) for texts in nbest_lists]
    for batch in [collate_batch(inputs), *(collate_batch([arrays]) for arrays in inputs)]:
        actual = session(batch)
        for head, expected in network.run(batch).items():
            np.testing.assert_allclose(actual[head], expected, atol=2e-4, rtol=1e-4)


@pytest.mark.parametrize("name", ["w2w", "s2s", "blm", "blm-sep", "domain"])
def test_reconstruction_is_learned_from_unlabeled_hypotheses(name):
    network, loss, batch = build_loss_and_batch(f"adapt/{name}", name.replace("domain", "tied-s2s"), is_asr=True)
    optimizer, values = torch.optim.Adam(torch.nn.ModuleList([network, loss]).parameters(), lr=0.03), []
    for _ in range(25):
        optimizer.zero_grad()
        values.append(loss(*network(batch), batch))
        values[-1].backward()
        optimizer.step()
    assert values[-1] < values[0] / 3


@pytest.mark.parametrize("name", [name for name in PAPERS if name.startswith("adapt/")])
def test_only_the_oracles_and_aligned_see_a_label_on_a_hypothesis(name):
    """Giving each record another's hypotheses breaks every link between them and the labels."""
    context = build_training_context(name)
    records = build_nbest_records(30, seed=0)
    shuffled = [
        record | {"hypotheses": other["hypotheses"]} for record, other in zip(records, records[::-1], strict=True)
    ]

    def describe_views(records):
        views = apply_views(context.recipe.views, [to_record(record, "test") for record in records], 1, context.g2p)
        return sorted(map(repr, views))

    assert (describe_views(records) != describe_views(shuffled)) == (
        name in ("adapt/oracle-1", "adapt/oracle-2", "adapt/aligned")
    )


def test_hypotheses_in_dev_do_not_choose_the_checkpoint(tmp_path):
    dev = build_task_records(18, seed=1)
    for name, dev_records in {
        "original": dev,
        "corrupted": [record | {"hypotheses": ["bye"]} for record in dev],
    }.items():
        options = {"recipe": "adapt/adversarial", "settings": SMALL | {"epochs": 3}, "progress": False}
        mondegreen.train(build_task_records(30, seed=0), dev=dev_records, **options).save(tmp_path / name)
    assert (tmp_path / "original").read_bytes() == (tmp_path / "corrupted").read_bytes()


@pytest.mark.parametrize(
    ("name", "loss_name", "is_asr", "expected"),
    [
        ("adapt/adversarial", "span", False, {"embedding", "tagging", "shared", "heads"}),
        ("adapt/adversarial", "span", True, set()),
        ("adapt/adversarial", "blm", False, {"embedding", "shared", "transcript", "decoders.0"}),
        ("adapt/adversarial", "blm", True, {"embedding", "shared", "hypothesis", "decoders.0"}),
        ("adapt/adversarial", "adversary", True, {"embedding", "shared", "classifier"}),
        ("adapt/blm-sep", "blm-sep", True, {"embedding", "shared", "hypothesis", "decoders.1"}),
        ("adapt/w2w", "w2w", False, {"embedding", "shared", "transcript", "decoders.0"}),
        ("adapt/s2s", "s2s", False, {"embedding", "shared", "transcript", "decoders.0"}),
        ("adapt/domain", "tied-s2s", False, {"embedding", "shared", "tagging", "decoders.0"}),
    ],
)
def test_each_loss_updates_only_its_components(name, loss_name, is_asr, expected):
    network, loss, batch = build_loss_and_batch(name, loss_name, is_asr)
    loss(*network(batch), batch).backward()
    parameters = [*network.named_parameters(), *loss.named_parameters()]
    updated = " ".join(key for key, parameter in parameters if parameter.grad is not None and parameter.grad.any())
    components = "embedding tagging shared heads transcript hypothesis decoders.0 decoders.1 classifier"
    assert {component for component in components.split() if component in updated} == expected


def test_language_model_state_is_independent_of_the_predicted_token():
    network, _, tokenizer, _, _ = build_untrained_network("adapt/blm")

    def encode_directions(text):
        encoded = network.encode(network.to_tensors(collate_batch([build_inputs([text], tokenizer)])))
        return split_directions(*encoded.states[0, 0].chunk(2, -1))

    forward, backward = encode_directions("put some jazz on now")
    other_forward, other_backward = encode_directions("put some blues on now")
    assert torch.equal(forward[:3], other_forward[:3])  # the changed word is token 3
    assert torch.equal(backward[4:], other_backward[4:])
    assert not torch.equal(forward[3], other_forward[3])


@pytest.mark.parametrize(("name", "expected"), [("fuser", True), ("global-attention", True), ("mean-pool", False)])
def test_only_some_fusers_depend_on_rank_order(name, expected):
    network, _, tokenizer, _, _ = build_untrained_network(f"fusion/{name}")
    texts = ["play jazz", "call otis", "light the attic", "uh huh", "put some blues on"]
    batch = collate_batch([build_inputs(texts, tokenizer), build_inputs(texts[::-1], tokenizer)])
    pooled, reversed_pooled = network.fuser(network.encode(network.to_tensors(batch)))
    assert torch.allclose(pooled, reversed_pooled, atol=1e-6, rtol=0) != expected


def test_iob_chunks_match_seqeval():
    names = ["O", "B-0", "B-1", "I-0", "I-1"]
    logits = torch.randn(50, 1, 12, 5, generator=torch.Generator().manual_seed(0))
    bounds = compute_chunk_bounds(logits, torch.ones(50, 1, 12, dtype=torch.bool), slot_count=2).numpy()
    for tags, result in zip(logits.argmax(3)[:, 0], find_spans(bounds, 16), strict=True):
        assert {(str(s.slot), s.first, s.last) for s in result.likely} == set(
            get_entities([names[tag] for tag in tags])
        )
        assert all(span.probability > 0.5 for span in result.likely)


@pytest.mark.parametrize(
    ("step_count", "steps"),
    [(1_000, (0, 50, 1_000)), (1_200_000, (0, 3_550, 71_000)), (1_200_000, (71_000, 74_550, 142_000))],
)
def test_triangular_schedule_has_the_papers_cycle_or_one_shorter_cycle(step_count, steps):
    recipe = PAPERS["fusion/fuser"]
    rates = [recipe.learning_rate * compute_learning_rate_scale(recipe, step_count, step) for step in steps]
    assert rates == pytest.approx([1e-4, 0.02, 1e-4])


@pytest.mark.parametrize(
    ("name", "steps_per_epoch", "expected"),
    [
        ("fusion/fuser", 5_000, [3_000, 6_000, 9_000, 10_000]),
        ("fusion/fuser", 90, [90, 180]),
        ("adapt/blm", 5_000, [5_000, 10_000]),
    ],
)
def test_validation_runs_from_the_start_at_the_papers_interval(name, steps_per_epoch, expected):
    steps = range(1, 2 * steps_per_epoch + 1)
    assert [step for step in steps if is_validation_step(PAPERS[name], 2, steps_per_epoch, step)] == expected


def test_adversarial_loss_belongs_to_the_systems_of_the_papers_joint_objective():
    names = [name for name, recipe in PAPERS.items() if "adversary" in dict(recipe.objectives)]
    assert names == ["adapt/domain", "adapt/adversarial"]
