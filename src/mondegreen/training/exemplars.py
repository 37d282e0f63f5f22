"""Fit a network's kernel classifier to the training examples."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, chain

import regex
import torch
from msgspec import UNSET
from torch import Tensor

from mondegreen.augmentation.out_of_scope import sample_near_domain
from mondegreen.inference.features import Arrays, build_features, collate_batch
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.network.network import Network
from mondegreen.network.similarity import KernelClassifier
from mondegreen.records import Record
from mondegreen.text.tokenization import Words, split_words
from mondegreen.training.privacy import PrivateTerms
from mondegreen.training.targets import Targets
from mondegreen.training.utterances import Utterance

MAX_EXEMPLAR_COUNT = 2_048
MAX_FITTED_EXAMPLE_COUNT = 8_000
MAX_EXEMPLAR_WORD_COUNT = 64
NEGATIVE_COUNT = 400
BATCH_SIZE = 32
NAME_OVERLAP_WEIGHT = 0.6
CAMEL_CASE_BOUNDARY = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")


@torch.no_grad()
def fit_kernel_classifier(
    network: Network,
    manifest: Manifest,
    tokenizer: Tokenizer,
    train_set: Sequence[Utterance],
    batches: Iterable[Arrays],
    private_terms: PrivateTerms,
) -> KernelClassifier:
    """Return a classifier with exemplars from `train_set` and the class names, fitted to them and to `batches`."""
    labels, heads = manifest.labels, network.get_kernel_heads()
    targets = Targets(labels, "spans")

    def iter_batches(examples: list[tuple[Words, Record]]) -> Iterator[Arrays]:
        rows = (
            build_features(compute_rank_posteriors([words]), None, manifest.input_layout, tokenizer)
            | targets.build_targets(record, (), [], 0, is_negative=False)
            for words, record in sorted(examples, key=lambda example: len(example[0]))
        )
        return map(collate_batch, batched(rows, BATCH_SIZE, strict=False))

    exemplars = _select_exemplars(train_set, manifest, private_terms)
    means: list[Tensor] = []
    classes: list[Tensor] = []
    masks: list[Tensor] = []
    for arrays in chain(iter_batches(exemplars), batches):
        batch = network.eval().to_tensors(arrays)
        means.append(network.compute_pretrained_means(batch))
        classes.append(torch.cat([batch[head] * batch[f"has_{head}"].unsqueeze(1) for head in heads], 1))
        masks.append(batch[f"has_{heads[0]}"] > 0)
        if sum(map(len, means)) > MAX_FITTED_EXAMPLE_COUNT:
            break
    all_means, all_classes, is_labeled = torch.cat(means), torch.cat(classes), torch.cat(masks)
    examples = [(words, (record.domain, record.intents)) for words, record in exemplars if record.is_in_scope]
    negatives = [(words, Record()) for words in sample_near_domain(examples, manifest.language, NEGATIVE_COUNT)]
    negative_means = [network.compute_pretrained_means(network.to_tensors(b)) for b in iter_batches(negatives)]
    return KernelClassifier(
        all_means[: len(exemplars)],
        all_classes[: len(exemplars), : len(labels.intents or labels.domains)],
        all_means[is_labeled],
        all_classes[is_labeled],
        torch.cat([all_means[:0], *negative_means]),
        _build_mixing_matrix(labels.intents, all_classes.shape[1]).to(all_means),
    )


def _split_name(name: str) -> Words:
    return split_words(CAMEL_CASE_BOUNDARY.sub(" ", name))


def _build_mixing_matrix(intents: list[str], class_count: int) -> Tensor:
    """Return a matrix by which intents whose names share words (`alarm_set`, `alarm_query`) share evidence."""
    names = [set(_split_name(intent)) for intent in intents]
    common_words = set.intersection(*names) if names else set()  # a prefix of every name says nothing
    names = [name - common_words for name in names]
    mixing = torch.eye(class_count)
    for row, name in enumerate(names):
        mixing[row, : len(names)] = NAME_OVERLAP_WEIGHT * torch.tensor(
            [len(name & n) / (len(name | n) or 1) for n in names]
        )
    return mixing.fill_diagonal_(1)


def _select_exemplars(
    train_set: Sequence[Utterance], manifest: Manifest, private_terms: PrivateTerms
) -> list[tuple[Words, Record]]:
    """Return each class's name, which often describes it, and distinct examples spread evenly over the classes."""
    labels = manifest.labels
    records = [Record(domain=name) for name in labels.domains if name and not labels.intents]
    for name in labels.intents:
        domains = labels.domains_by_intent.get(name)
        records.append(Record(intent=name, domain=labels.domains[domains[0]] if domains else UNSET))
    names = [(_split_name(str(r.intent or r.domain)), r) for r in records]
    # The model file stores each exemplar's embedding, from which its words can be estimated.
    examples = {
        private_terms.remove_words(u.texts[0] if u.transcript is None else u.transcript)[
            :MAX_EXEMPLAR_WORD_COUNT
        ]: u.record
        for u in train_set
        if u.is_example
    }
    class_counts, ranked = Counter[object](), []
    for words, record in random.Random(0).sample(list(examples.items()), len(examples)):
        class_counts[key := (record.domain, record.intents)] += 1
        ranked.append((class_counts[key], words, record))
    ranked.sort(key=lambda entry: entry[0])
    return [*names, *((words, record) for _, words, record in ranked)][:MAX_EXEMPLAR_COUNT]
