"""Sample each epoch's batches: every record, its augmented variants and generated out-of-scope examples."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import batched, chain, islice

import numpy as np
import torch

from mondegreen.errors import DataError
from mondegreen.inference.features import Arrays, build_features, collate_batch
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.nbest import compute_rank_posteriors
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.records import Record
from mondegreen.storage.disk_list import DiskBackedList, serialize_item
from mondegreen.training.augmenter import Augmenter
from mondegreen.training.context import TrainingContext
from mondegreen.training.targets import Targets, build_word_confidence_targets
from mondegreen.training.utterances import Utterance
from mondegreen.training.workers import map_in_workers

MIN_BATCHES_PER_EPOCH = 12
MIN_BATCH_SIZE = 8
MAX_OUT_OF_SCOPE_COUNT = 1_200
# A shard is a random subset of the records that one process augments and buckets by length.
MAX_SHARD_SIZE, MIN_BATCHES_PER_SHARD = 4_000, 24
CHUNK_SIZE = 1_000
MIN_RECORD_COUNT_FOR_WORKERS = 2_000
# The batch grows by the recipe's size for each such number of examples. A GPU is idle at small batches.
CPU_EXAMPLES_PER_BATCH_SCALE, GPU_EXAMPLES_PER_BATCH_SCALE = 32_000, 6_000
MAX_CPU_WORKER_COUNT = 2

type UtteranceLoader = Callable[[], Sequence[Utterance]]
type _Item = tuple[Utterance, Arrays, list[list[Arrays]]]
"""An utterance, its unaugmented example, and its examples for each of the recipe's `augmentation_rounds`."""


class BatchSampler:
    """One rank's part of the examples. Every rank has the same number of batches.

    A shard depends only on the seed, the epoch and its index, so the number of workers does not change a result.
    """

    def __init__(
        self,
        utterances: Sequence[Utterance],
        unsampled: Sequence[UtteranceLoader],
        context: TrainingContext,
        manifest: Manifest,
        tokenizer: Tokenizer,
        augmenter: Augmenter | None = None,
    ) -> None:
        """Each of `unsampled` is called once. By default `augmenter` substitutes the slot values of `utterances`."""
        self._context, self._tokenizer, self._input_layout = context, tokenizer, manifest.input_layout
        self._augmenter = augmenter or Augmenter(utterances, context.build_slot_registry(manifest), context)
        self._recipe = recipe = context.recipe
        self.process_group = context.process_group
        self._targets = Targets(manifest.labels, recipe.tagger)
        is_large = unsampled or len(utterances) >= MIN_RECORD_COUNT_FOR_WORKERS
        self.core_count = context.core_count if is_large else 1
        self._items = DiskBackedList[_Item]()
        loaders = [partial(tuple, chunk) for chunk in batched(utterances, CHUNK_SIZE, strict=False)]
        records_per_rank, example_count = self._store_items([*loaders, *unsampled])
        ratio = recipe.out_of_scope_ratio if "scope" in recipe.heads else 0
        self._out_of_scope_count = min(round(ratio * example_count), MAX_OUT_OF_SCOPE_COUNT) // self.process_group.size
        scale_unit = GPU_EXAMPLES_PER_BATCH_SCALE if torch.cuda.is_available() else CPU_EXAMPLES_PER_BATCH_SCALE
        self.batch_scale = min(max(int(example_count / scale_unit), 1), recipe.max_batch_scale)
        batch_size = min(recipe.batch * self.batch_scale, max(MIN_BATCH_SIZE, example_count / MIN_BATCHES_PER_EPOCH))
        batch_count = (example_count + self._out_of_scope_count * self.process_group.size) / batch_size
        self.batches_per_epoch = max(1, int(min(records_per_rank, batch_count)))
        # A shard needs several batches, or they could not differ in length.
        max_shard_count = math.ceil(self.batches_per_epoch / MIN_BATCHES_PER_SHARD)
        self._shard_count = min(math.ceil(records_per_rank / MAX_SHARD_SIZE), max_shard_count)
        self._get_order = lru_cache(maxsize=1)(self._shuffle_items)
        rounds = range(recipe.augmentation_rounds or 0)
        self._negatives_by_round = [self._build_negatives(self._out_of_scope_count, n) for n in rounds]

    def derive_seed(self, *key: object) -> int:
        """Return a seed for `key`. Each shard and step is seeded anew, so that a run can resume at any of them."""
        return zlib.crc32(repr((self._context.seed, self.process_group.rank, key)).encode())

    def iter_batches(self, epochs: range, skipped_count: int = 0) -> Iterator[Arrays]:
        """Yield the batches of `epochs` after the first `skipped_count`, each with the inputs and the targets."""
        shards: list[tuple[int, int]] = []
        for epoch in epochs:
            for shard in range(self._shard_count):
                if not shards and skipped_count >= (size := len(self._get_batch_range(shard))):
                    skipped_count -= size
                else:
                    shards.append((epoch, shard))
        worker_count = self.core_count - 1
        if not torch.cuda.is_available():  # a step takes longer than its preparation
            worker_count = min(worker_count, MAX_CPU_WORKER_COUNT)
        batches = chain.from_iterable(map_in_workers(lambda key: self._build_shard(*key), shards, worker_count))
        return islice(batches, skipped_count, None)

    def _store_items(self, loaders: list[UtteranceLoader]) -> tuple[int, float]:
        """Encode this rank's records. Return a lower bound of their count, and all ranks' examples per epoch."""
        record_count, records_per_rank, example_count = 0, 0, 0.0
        rank_count = self.process_group.size
        worker_count = self.core_count if self.core_count > 1 else 0
        for items, repeats in map_in_workers(self._build_items, loaders, worker_count):
            for item in items:
                if isinstance(item, bytes):
                    self._items.append_serialized(item)
                else:
                    self._items.append(item)
            record_count += len(repeats)
            records_per_rank += len(repeats) // rank_count
            example_count += sum(repeats)
        if not records_per_rank:
            raise DataError(f"{record_count} records cannot be shared by {rank_count} processes; start fewer")
        return records_per_rank, example_count

    def _build_items(self, load_utterances: UtteranceLoader) -> tuple[list[_Item | bytes], list[float]]:
        """Return this rank's items, serialized if this is a worker, and each utterance's examples per epoch."""
        utterances, group = load_utterances(), self.process_group
        items: list[_Item | bytes] = []
        for utterance in utterances[group.rank :: group.size]:
            original = self._build_example(utterance, utterance.record)
            rounds = range(self._recipe.augmentation_rounds or 0)
            item = utterance, original, [self._build_variants(utterance, original, n) for n in rounds]
            items.append(serialize_item(item) if self.core_count > 1 else item)
        return items, [bool(u.nbest) + self._augmenter.get_text_repeats(u) for u in utterances]

    def _shuffle_items(self, epoch: int) -> np.ndarray:
        return np.random.default_rng(self.derive_seed("epoch", epoch)).permutation(len(self._items))

    def _get_batch_range(self, shard: int) -> range:
        return range(*(index * self.batches_per_epoch // self._shard_count for index in (shard, shard + 1)))

    def _build_shard(self, epoch: int, shard: int) -> list[Arrays]:
        """Return the length-bucketed batches of one shard, in random order."""
        self._augmenter.rng.seed(seed := self.derive_seed("shard", epoch, shard))
        rng, batch_range = np.random.default_rng(seed), self._get_batch_range(shard)
        start, stop = (n * len(self._items) // self.batches_per_epoch for n in (batch_range.start, batch_range.stop))
        items = map(self._items.__getitem__, np.sort(self._get_order(epoch)[start:stop]).tolist())
        examples = [*self._iter_examples(items, epoch), *self._get_negatives(epoch, shard)]
        noisy_lengths = [example["pieces"].shape[1] for example in examples] + 3 * rng.random(len(examples))
        buckets = np.array_split(noisy_lengths.argsort(), len(batch_range))
        return [collate_batch([examples[i] for i in buckets[index]]) for index in rng.permutation(len(buckets))]

    def _iter_examples(self, shard: Iterable[_Item], epoch: int) -> Iterator[Arrays]:
        for utterance, original, rounds in shard:
            yield from rounds[epoch % len(rounds)] if rounds else self._build_variants(utterance, original, epoch)

    def _build_variants(self, utterance: Utterance, original: Arrays, epoch: int) -> list[Arrays]:
        variants = self._augmenter.iter_variants(utterance, epoch)
        return [original if v is utterance else self._build_example(v, utterance.record) for v in variants]

    def _get_negatives(self, epoch: int, shard: int) -> list[Arrays]:
        """Return the out-of-scope examples of `shard` for `epoch`."""
        if rounds := self._negatives_by_round:
            return rounds[epoch % len(rounds)][shard :: self._shard_count]
        return self._build_negatives(len(range(shard, self._out_of_scope_count, self._shard_count)), epoch)

    def _build_negatives(self, count: int, epoch: int) -> list[Arrays]:
        return [self._build_example(u, u.record, True) for u in self._augmenter.iter_out_of_scope(count, epoch)]

    def _build_example(self, variant: Utterance, source: Record, is_negative: bool = False) -> Arrays:
        """Return the inputs and targets of the n-best list of `variant`, or else of its transcript."""
        nbest = variant.nbest or compute_rank_posteriors([variant.transcript or ()])
        mentions = [variant.find_mentions(words, self._context.g2p) for words in nbest.words]
        example = build_features(nbest, source.context, self._input_layout, self._tokenizer)
        length = example["index"].shape[1]
        example |= self._targets.build_targets(source, variant.record.slots or (), mentions, length, is_negative)
        if "proof" in self._recipe.heads:
            example |= build_word_confidence_targets(variant.transcript, nbest, length)
        return example
