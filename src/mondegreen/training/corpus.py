"""Training data of any size. An in-memory sample defines the labels and the vocabulary; the network trains on all."""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce

import numpy as np

from mondegreen.records import Record
from mondegreen.storage import disk_list
from mondegreen.training.split import get_record_labels

MIN_SAMPLED_RECORDS_PER_LABEL = 20


class Corpus:
    def __init__(self, records: disk_list.DiskBackedList[Record], seed: int) -> None:
        self._records = records
        self.labeled_count = 0
        rng, stratum_sizes, label_counts = random.Random(seed), Counter[object](), Counter[object]()
        reservoirs: defaultdict[object, list[int]] = defaultdict(list)
        self._is_sampled = np.zeros(len(records), bool)
        for index, record in enumerate(records):
            self.labeled_count += record.is_labeled
            labels = [*get_record_labels(record), (record.domain, *record.intents[:1], len(record.intents))]
            label_counts.update(labels)
            self._is_sampled[index] = min(map(label_counts.__getitem__, labels)) <= MIN_SAMPLED_RECORDS_PER_LABEL
            # One reservoir per stratum, so that many unlabeled records cannot displace the labeled ones.
            stratum_sizes[stratum := (record.is_labeled, record.is_labeled or record.text is None)] += 1
            if stratum_sizes[stratum] <= disk_list.MAX_IN_MEMORY_ITEMS:
                reservoirs[stratum].append(index)
            elif (replaced := rng.randrange(stratum_sizes[stratum])) < disk_list.MAX_IN_MEMORY_ITEMS:
                reservoirs[stratum][replaced] = index
        for indices in reservoirs.values():
            self._is_sampled[indices] = True
        self.sample = [records[index] for index in np.flatnonzero(self._is_sampled).tolist()]

    def compute_checksum(self) -> int:
        return reduce(lambda checksum, record: zlib.crc32(ascii(record).encode(), checksum), self._records, 0)

    def split_unsampled(self, chunk_size: int) -> list[Iterator[Record]]:
        """Return the records outside the sample as lazy chunks, which separate processes can read."""
        indices = np.flatnonzero(~self._is_sampled)
        starts = range(0, len(indices), chunk_size)
        return [map(self._records.__getitem__, map(int, indices[start : start + chunk_size])) for start in starts]
