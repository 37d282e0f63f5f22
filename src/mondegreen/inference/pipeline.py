"""The parse, stage by stage, over any runner of the network: ONNX Runtime for users, torch during validation."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from msgspec.structs import astuple, replace
from numpy.typing import NDArray

from mondegreen.inference.candidates import CandidateGenerator
from mondegreen.inference.decoder import Decoder
from mondegreen.inference.features import Arrays, build_features, collate_batch
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.nbest import NBestList, compute_posteriors, compute_rank_posteriors, prune_hypotheses
from mondegreen.inference.prediction import Candidate
from mondegreen.inference.probability import sigmoid
from mondegreen.inference.ranker import Lattice, Parse, Segment
from mondegreen.inference.reading_features import SegmentFeatures
from mondegreen.inference.segmentation import Segmenter, needs_segmentation
from mondegreen.inference.slot_schema import SlotRegistry
from mondegreen.inference.spans import Tags, find_spans
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.inference.windows import run_in_windows
from mondegreen.records import Hypothesis, Record
from mondegreen.results import Result
from mondegreen.text.tokenization import split_words

type Runner = Callable[[Arrays], Arrays]

# A bound on memory when one record is far longer than its neighbors.
_MAX_WORDS_PER_BATCH = 8_192
# A bound on a transformer's work: of very long hypotheses only the first few are read.
_MAX_WORDS_FOR_ATTENTION = 1_000
_UTTERANCE_OUTPUTS = ("domain", "intent", "value", "scope", "novelty")


class Pipeline:
    def __init__(self, manifest: Manifest, tokenizer: Tokenizer, run: Runner, slots: SlotRegistry) -> None:
        self._manifest, self._tokenizer, self._slots = manifest, tokenizer, slots
        self._run = partial(run_in_windows, run) if manifest.is_quantized else run
        self._generator = CandidateGenerator(manifest)
        self.decoder = Decoder(manifest, slots.g2p)

    def parse(self, records: Sequence[Record], top: int | None = None, threshold: float | None = None) -> list[Result]:
        """Return a result for each of `records`, from its first `top` hypotheses. See `Decoder.decode_prediction`."""
        calibration = self._manifest.calibration
        return [
            self.decoder.decode_prediction(lattice, calibration, threshold, parses)
            for lattice, parses in self._iter_lattices(records, top)
        ]

    def build_predictions(self, records: Sequence[Record], top: int | None = None) -> list[Lattice]:
        """Return the lattice of each of `records`. Decoding it, with any calibration, runs no network."""
        return [lattice for lattice, _ in self._iter_lattices(records, top)]

    def build_unsegmented_predictions(self, records: Sequence[Record]) -> list[Lattice]:
        """Return lattices without segments, which take one run of the network for each of `records`."""
        return self._predict(records, [self._build_nbest(record.nbest) for record in records])

    def validate_outputs(self) -> None:
        """Raise if the parts do not fit together, which would otherwise show only at some later request."""
        labels, nbest = self._manifest.labels, compute_rank_posteriors([("probe",)])
        outputs = self._run(collate_batch([self._build_inputs(nbest, None)]))
        widths = {"domain": len(labels.domains), "intent": labels.intent_width}
        widths |= {"value": len(labels.values), "span": len(labels.slots)}
        for name, output in outputs.items():
            if widths.get(name, output.shape[-1]) != output.shape[-1]:
                raise ValueError(f'the graph\'s output "{name}" does not fit the labels')
        (lattice,) = self._read_outputs([Record(text="probe")], [nbest], outputs)
        self.decoder.decode_prediction(lattice, self._manifest.calibration)

    def _iter_lattices(self, records: Sequence[Record], top: int | None) -> Iterator[tuple[Lattice, list[list[Parse]]]]:
        """Yield each record's lattice, with the interpretations of its segments."""
        decoder, calibration = self.decoder, self._manifest.calibration
        has_one_intent = self._manifest.labels.has_one_intent
        for lattice in self._predict(records, [self._build_nbest(record.nbest[:top]) for record in records]):
            if not any(lattice.nbest.words):
                yield lattice, []
                continue
            words = lattice.nbest.words[0]
            cues = decoder.carriers.cues.find_cues(words)
            parses = [decoder.parse_segment(Segment(lattice, 0, len(words)), calibration, cues)]
            if self._manifest.use_repair and needs_segmentation(
                lattice, parses[0][0], cues, decoder.carriers.cues, has_one_intent
            ):
                self._add_segments(lattice, parses[0])
                parses += [decoder.parse_segment(segment, calibration) for segment in lattice.segments]
            yield lattice, parses

    def _add_segments(self, lattice: Lattice, parses: list[Parse]) -> None:
        """Add to `lattice` the segments that its unsegmented `parses` suggest, each read by the network."""
        segmenter = Segmenter(parses, self.decoder.carriers, self._manifest.labels)
        proposals, respelled = segmenter.propose_segments(), segmenter.propose_respelling()
        lists = [proposal.nbest for proposal in proposals] + ([respelled] if respelled else [])
        predictions = self._predict([lattice.record] * len(lists), lists)
        lattice.repetition_ratio = segmenter.utterance.repetition_ratio
        lattice.segments = segments = [
            Segment(prediction, *astuple(proposal)[1:])
            for proposal, prediction in zip(proposals, predictions, strict=False)
        ]
        if respelled:  # the slots stay as they were heard
            merged = replace(predictions[-1], nbest=lattice.nbest, candidates=lattice.candidates)
            features = SegmentFeatures(value_respelled=1)
            segments.append(Segment(merged, 0, len(lattice.nbest.words[0]), features, may_lack_action=False))

    def _predict(self, records: Sequence[Record], lists: list[NBestList]) -> list[Lattice]:
        inputs = [self._build_inputs(nbest, record.context) for record, nbest in zip(records, lists, strict=True)]
        if len(inputs) == 1:
            return self._read_outputs(records, lists, self._run(collate_batch(inputs)))
        predictions: dict[int, Lattice] = {}
        # An 8-bit graph scales its numbers by the whole batch, so batch mates would change each other's results.
        for batch in [[i] for i in range(len(inputs))] if self._manifest.is_quantized else _iter_batches(inputs):
            outputs = self._run(collate_batch([inputs[i] for i in batch]))
            batch_predictions = self._read_outputs([records[i] for i in batch], [lists[i] for i in batch], outputs)
            predictions.update(zip(batch, batch_predictions, strict=True))
        return [predictions[index] for index in range(len(records))]

    def _read_outputs(self, records: Sequence[Record], lists: Sequence[NBestList], outputs: Arrays) -> list[Lattice]:
        """Return the predictions in one batch of network `outputs`, each with its candidates and no segments."""
        registries = [self._slots.get_call_registry(record.catalog) for record in records]
        absent: list[list[float]] = [[]] * len(records)
        domains, intents, values, scopes, ood_scores = [
            outputs[name].tolist() if name in outputs else absent for name in _UTTERANCE_OUTPUTS
        ]
        tags = [Tags()] * len(records)
        if "span" in outputs:
            catalog_slots = frozenset().union(*[slots.listed for slots in registries])
            labels = self._manifest.labels
            tags = find_spans(outputs["span"], labels.max_span_length, catalog_slots, labels.has_crf)
        predictions = []
        for row, (record, nbest, slots) in enumerate(zip(records, lists, registries, strict=True)):
            expected = slots.get_expected_slots(record.expect) if record.expect else []
            candidates = self._generator.generate_candidates(nbest, slots, tags[row], values[row], expected, record)
            if candidates and "proof" in outputs:
                _set_word_errors(candidates, outputs["proof"][row])
            in_scope = sigmoid(scopes[row][0]) if scopes[row] else 1.0
            lattice = Lattice(
                record, nbest, domains[row], intents[row], in_scope, candidates, expected, ood_scores[row]
            )
            lattice.closed_fraction = slots.closed_fraction
            predictions.append(lattice)
        return predictions

    def _build_inputs(self, nbest: NBestList, context: str | None) -> Arrays:
        return build_features(nbest, context, self._manifest.input_layout, self._tokenizer)

    def _build_nbest(self, hypotheses: list[Hypothesis]) -> NBestList:
        hypotheses = hypotheses[: self._manifest.max_hypotheses]
        if self._manifest.is_quantized and hypotheses:
            hypotheses = hypotheses[: _MAX_WORDS_FOR_ATTENTION // (len(split_words(hypotheses[0].text)) + 1) + 1]
        if (seed := self._manifest.sampling_seed) is None or not hypotheses:
            return prune_hypotheses(hypotheses) if self._manifest.use_repair else compute_posteriors(hypotheses)
        lists = [split_words(hypothesis.text) for hypothesis in hypotheses]
        rank = random.Random(repr((seed, lists))).randrange(len(lists))  # the same list always gets the same draw
        return compute_rank_posteriors([lists[rank]], [rank])


def _set_word_errors(candidates: list[Candidate], word_logits: NDArray[np.float32]) -> None:
    losses = np.logaddexp(0, -word_logits).tolist()
    for candidate in candidates:
        if span := candidate.span:
            candidate.word_error_nll = sum(losses[span.hypothesis][span.first : span.last + 1])


def _iter_batches(inputs: list[Arrays]) -> Iterator[list[int]]:
    """Yield the indices of `inputs` of similar length, so that little of a batch is padding."""
    batch: list[int] = []
    max_hypothesis_count = 0
    for length, index in sorted((arrays["pieces"].shape[1], index) for index, arrays in enumerate(inputs)):
        hypothesis_count = len(inputs[index]["weights"])
        if batch and (len(batch) + 1) * length * max(max_hypothesis_count, hypothesis_count) > _MAX_WORDS_PER_BATCH:
            yield batch
            batch, max_hypothesis_count = [], 0
        batch.append(index)
        max_hypothesis_count = max(max_hypothesis_count, hypothesis_count)
    if batch:
        yield batch
