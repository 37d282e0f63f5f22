"""The features of slot candidates, for the slot factor of the ranker.

No feature names a slot or a value, so the same weights serve any catalog.
"""

import math

from msgspec import Struct

from mondegreen.inference.prediction import Candidate, NetworkPrediction, PhoneticMatch
from mondegreen.inference.probability import logit
from mondegreen.inference.spans import Span
from mondegreen.inference.statistics import CarrierModel
from mondegreen.text.tokenization import Words, join_words, split_words


class CandidateFeatures(Struct, gc=False):
    """The features that all candidates have."""

    bias: float = 1.0
    foreign: float = 0.0
    """No example of the intent has the slot. The only feature that depends on the intent."""
    log_count: float = 0.0
    competing_posterior: float = 0.0
    """The largest span posterior of a conflicting candidate."""
    expected: float = 0.0
    whole_answer: float = 0.0
    """The slot is expected, and no content word lies outside the span."""
    novel_words: float = 0.0
    """Words in the span that are no carrier words. They stay unexplained if no slot covers them."""
    function_words: float = 0.0
    """The fraction of function and cue words in a span that is no value as written."""
    carrier_words: float = 0.0
    """How typical the span's words are outside slots."""


class SpanFeatures(CandidateFeatures, gc=False):
    """For a value that only the tagger or a type's grammar found."""

    span_logit: float = 0.0
    first_hypothesis_lead: float = 0.0
    peak_logit_lead: float = 0.0
    log_coverage: float = 0.0
    log_length: float = 0.0
    wider_posterior: float = 0.0
    """Of the conflicting spans that contain this one."""
    known: float = 0.0
    typed: float = 0.0
    converted: float = 0.0
    null: float = 0.0
    unlisted: float = 0.0
    unlisted_log_catalog_size: float = 0.0
    unlisted_log_length: float = 0.0
    near_match: float = 0.0
    """For an unknown value: the closeness of the best catalog value in the same columns."""
    near_match_logit: float = 0.0
    """The same times `span_logit`, as a confident span supports that value equally."""
    log_unseen_probability: float = 0.0
    word_error_probability: float = 0.0


class MatchFeatures(CandidateFeatures, gc=False):
    """For a catalog value found by phonetic search, at any distance."""

    span_logit: float = 0.0
    written_posterior: float = 0.0
    """The tagger's probability of the value as written, averaged over the list."""
    written_in_first: float = 0.0
    overlap_logit: float = 0.0
    overlap: float = 0.0
    remainder: float = 0.0
    log_coverage: float = 0.0
    outranked: float = 0.0
    """The first hypothesis has another value as written in its position, and not this one."""
    log_length: float = 0.0
    distance: float = 0.0
    phoneme_error_rate: float = 0.0
    character_error_rate: float = 0.0
    worst_word_error_rate: float = 0.0
    substituted_word: float = 0.0
    """The same, if every other word is as written: a shared surname is then no evidence for the first name."""
    mismatched_carrier_words: float = 0.0
    """How typical outside slots the span's words are that the value lacks: the verb of "brew a coffee"."""
    mismatched_novel_words: float = 0.0
    """Every such word is in no example."""
    resegmented: float = 0.0
    """The span has more words than the value, as a recognizer writes an unknown name; less so for carrier words."""
    log_catalog_size: float = 0.0
    short_catalog_distance: float = 0.0
    """The shorter the catalog, the likelier that a differing name is one that it lacks."""
    closed_distance: float = 0.0
    saturation: float = 0.0
    """For a catalog value: how rarely the examples have a new one, as a negative log probability."""
    saturated_distance: float = 0.0
    lone_substituted_word: float = 0.0
    """`substituted_word` where all hypotheses agree on the words, so that nothing shows a recognition error."""
    lone_character_error_rate: float = 0.0
    log_unseen_probability: float = 0.0
    inside_longer_match: float = 0.0
    """The closeness of the best longer value that includes the span: "iced mocha" for "mocha"."""
    partial: float = 0.0
    partial_log_catalog_size: float = 0.0
    partial_remainder: float = 0.0
    partial_inside_longer_match: float = 0.0
    ambiguous: float = 0.0


class LexiconFeatures(MatchFeatures, gc=False):
    """The same for a training value of a slot without a catalog, where new values are likely."""


class ClassifierFeatures(CandidateFeatures, gc=False):
    """For a value that has a classifier logit."""

    value_logit: float = 0.0
    span_posterior: float = 0.0
    root_span_posterior: float = 0.0
    first_hypothesis_lead: float = 0.0
    phonetic_similarity: float = 0.0


def build_candidate_features(prediction: NetworkPrediction, carriers: CarrierModel) -> list[CandidateFeatures]:
    """Return the features of each candidate of `prediction`, with `foreign` left at 0."""
    candidates, all_features = prediction.candidates, list[CandidateFeatures]()
    for candidate in candidates:
        conflicts = [candidates[index] for index in candidate.conflicts]
        features: CandidateFeatures
        if candidate.value_logit is not None:
            features = _build_classifier_features(candidate, candidate.value_logit)
        elif candidate.phonetic:
            features = _build_match_features(candidate, candidate.phonetic, conflicts)
        else:
            features = _build_span_features(candidate, conflicts)
        features.log_count = math.log1p(candidate.count)
        if conflicts:
            features.competing_posterior = max([other.span_posterior for other in conflicts])
        features.expected = candidate.slot in prediction.expected
        if span := candidate.span:
            _add_span_word_features(features, prediction.nbest.words[span.hypothesis], span, carriers)
            if not candidate.match or candidate.match == "sound":
                words = prediction.nbest.words[span.hypothesis][span.first : span.last + 1]
                features.function_words = sum(map(carriers.cues.closed_words.__contains__, words)) / len(words)
                if candidate.match and isinstance(features, MatchFeatures):
                    _add_mismatched_word_features(features, set(words).difference(split_words(candidate.key)), carriers)
        all_features.append(features)
    return all_features


def _add_span_word_features(features: CandidateFeatures, words: Words, span: Span, carriers: CarrierModel) -> None:
    if carriers.pooled.words and not isinstance(features, ClassifierFeatures):
        novel_count = 0
        for info in map(carriers.get_word_info, words[span.first : span.last + 1]):
            novel_count += info.is_number or (info.is_content and not info.max_rate)
            features.carrier_words += info.max_rate
        features.novel_words = math.log1p(novel_count)
    if features.expected:
        features.whole_answer = not carriers.find_content_word(words[: span.first] + words[span.last + 1 :])


def _add_mismatched_word_features(features: MatchFeatures, words: set[str], carriers: CarrierModel) -> None:
    if words and carriers.pooled.words:
        infos = list(map(carriers.get_word_info, words))
        features.mismatched_carrier_words = math.sqrt(max([info.max_rate for info in infos]))
        features.resegmented *= 1 - features.mismatched_carrier_words
        features.mismatched_novel_words = all(info.is_content and not info.max_rate for info in infos)


def _build_classifier_features(candidate: Candidate, value_logit: float) -> ClassifierFeatures:
    posterior, match = candidate.span_posterior, candidate.phonetic
    return ClassifierFeatures(
        value_logit=value_logit,
        span_posterior=posterior,
        root_span_posterior=math.sqrt(posterior),
        first_hypothesis_lead=candidate.by_hypothesis.get(0, 0.0) - posterior,
        phonetic_similarity=math.sqrt(match.nbest_coverage) * math.exp(-match.distance) if match else 0.0,
    )


def _build_span_features(candidate: Candidate, conflicts: list[Candidate]) -> SpanFeatures:
    slot, span, span_logit = candidate.slot, candidate.span, logit(candidate.span_posterior)
    # A strict slot's unknown words are no guess at a value. They only show that the slot was mentioned.
    is_guess = not (candidate.match or slot.is_strict)
    features = SpanFeatures(
        span_logit=span_logit,
        first_hypothesis_lead=candidate.by_hypothesis.get(0, 0.0) - candidate.span_posterior,
        known=candidate.match is not None,
        typed=candidate.match == "type",
        converted=candidate.is_converted,
        null=candidate.is_null,
        unlisted=is_guess and slot.catalog_index is not None,
        log_unseen_probability=math.log(slot.schema.lexicon.unseen_value_probability) if is_guess else 0.0,
        word_error_probability=0.0 if candidate.match else -math.expm1(-candidate.word_error_nll),
    )
    if is_guess and slot.catalog_index:
        features.unlisted_log_catalog_size = math.log1p(len(slot.catalog_index.forms.keys))
    if slot.catalog_index and not candidate.match:
        matches = [c.phonetic for c in conflicts if c.phonetic and c.slot is slot and c.columns == candidate.columns]
        features.near_match = max([math.exp(-match.distance) for match in matches], default=0.0)
        features.near_match_logit = features.near_match * max(span_logit, 0.0)
    if span and candidate.nbest_coverage:
        features.log_length = math.log(span.last - span.first + 1)
        if slot.catalog_index and not candidate.match:  # a script without spaces has a token for each character
            word_count = join_words(tuple(candidate.key.split(" "))).count(" ") + 1
            features.log_length = features.unlisted_log_length = math.log(word_count)
        features.log_coverage = math.log(candidate.nbest_coverage)
        features.peak_logit_lead = logit(max(candidate.by_hypothesis.values())) - span_logit
        if conflicts:
            features.wider_posterior = min(sum([c.span_posterior for c in conflicts if _is_wider(c, candidate)]), 1.0)
    return features


def _build_match_features(candidate: Candidate, match: PhoneticMatch, conflicts: list[Candidate]) -> MatchFeatures:
    slot, log_size, is_partial = candidate.slot, math.log1p(match.catalog_size), bool(match.partial_values)
    is_from_training, log_unseen = slot.catalog_index is None, math.log(slot.schema.lexicon.unseen_value_probability)
    longer = [c.phonetic.distance for c in conflicts if c.phonetic and c.match and _is_wider(c, candidate)]
    heard = [c.nbest_coverage for c in conflicts if c.columns == candidate.columns and not (c.match or c.phonetic)]
    agreement = max(heard, default=0.0) ** 2 * (not slot.is_closed)
    return (LexiconFeatures if is_from_training else MatchFeatures)(
        written_posterior=candidate.span_posterior,
        written_in_first=candidate.by_hypothesis.get(0, 0.0),
        span_logit=logit(match.span_probability),
        overlap_logit=logit(match.span_overlap * match.nbest_coverage),
        overlap=math.sqrt(match.span_overlap),
        remainder=match.span_remainder,
        log_coverage=math.log(match.nbest_coverage),
        outranked=not candidate.by_hypothesis.get(0)
        and any(
            c.match and c.by_hypothesis.get(0)
            for c in conflicts
            if c.columns == candidate.columns or 0 not in candidate.by_hypothesis
        ),
        log_length=math.log(match.length),
        distance=match.distance,
        phoneme_error_rate=match.distance / (match.length + 1),
        character_error_rate=match.character_error_rate,
        worst_word_error_rate=match.worst_word_error_rate,
        substituted_word=match.worst_word_error_rate * match.has_one_other_word,
        resegmented=match.has_more_words,
        lone_substituted_word=agreement * match.worst_word_error_rate * match.has_one_other_word,
        lone_character_error_rate=agreement * match.character_error_rate,
        log_catalog_size=log_size,
        short_catalog_distance=match.distance / log_size,
        closed_distance=match.distance * slot.is_closed,
        log_unseen_probability=log_unseen * is_from_training,
        saturation=-log_unseen * (not is_from_training),
        saturated_distance=-log_unseen * match.distance,
        inside_longer_match=math.exp(-min(longer)) if longer else 0.0,
        partial=is_partial,
        partial_log_catalog_size=is_partial * log_size,
        partial_remainder=is_partial * match.span_remainder,
        partial_inside_longer_match=math.exp(-min(longer)) if longer and is_partial else 0.0,
        ambiguous=not candidate.match,
    )


def _is_wider(outer: Candidate, inner: Candidate) -> bool:
    first, last = inner.columns
    return outer.columns[0] <= first and last <= outer.columns[1] and outer.columns != inner.columns
