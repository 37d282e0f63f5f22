"""Add simulated n-best lists to records, for `mondegreen simulate`."""

import logging
import random
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mondegreen.augmentation.asr_errors import AsrErrorSimulator
from mondegreen.augmentation.confusion_model import ConfusionModel
from mondegreen.augmentation.english import load_dictionary
from mondegreen.augmentation.homophones import HomophoneSampler
from mondegreen.errors import DataError
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.records import Record
from mondegreen.text.language import count_words, detect_language
from mondegreen.text.tokenization import split_words

log = logging.getLogger(__name__)


def simulate_records(
    records: Sequence[Record], like: Sequence[Record] | None, language: str | None, seed: int
) -> Iterator[Record]:
    """Yield `records` with simulated hypotheses. A record without text is unchanged.

    `like` holds transcripts with the hypotheses of a recognizer to imitate.
    """
    word_counts = count_words([*records, *(like or ())])
    language = language or detect_language(word_counts)
    homophones = HomophoneSampler(word_counts, build_g2p(language, load_dictionary(language)))
    simulator = AsrErrorSimulator(homophones, None if like is None else _fit_confusion_model(like))
    rng = random.Random(seed)
    for record in records:
        if record.text is None:
            yield record
        else:
            transcript = split_words(record.text)
            yield replace(record, hypotheses=tuple(simulator.sample_nbest(transcript, rng)) if transcript else ())


def _fit_confusion_model(records: Sequence[Record]) -> ConfusionModel:
    model = ConfusionModel(
        (split_words(record.text), [split_words(hypothesis.text) for hypothesis in record.nbest] or [()])
        for record in records
        if record.text is not None and record.hypotheses is not None
    )
    if not model.nbest_sizes:
        raise DataError('--like has no record with both "text" and "hypotheses"; give transcribed logs')
    log.info("Imitating a recogniser with a word error rate of %.1f%%.", 100 * model.word_error_rate)
    return model
