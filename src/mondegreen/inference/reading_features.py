"""The named features of a reading. Their weights are fitted by benchmarks/fit_ranker.py."""

from msgspec import Struct


class ActionFeatures(Struct, gc=False):
    """Of an intent with its slots, for one segment."""

    bias: float = 1.0
    intent_log_probability: float = 0.0
    slot_log_odds: float = 0.0
    """Of its slots against the slot factor's own choice."""
    empty: float = 0.0
    """The network's own "none": no intent and no slot."""
    expected_intent: float = 0.0
    """The intent's examples have the expected slot."""
    answers_prompt: float = 0.0
    foreign_mention: float = 0.0
    """The probability of a catalog value whose slot the intent's examples never have."""
    foreign_slots: float = 0.0
    null_values: float = 0.0
    stray_nulls: float = 0.0
    """Null values beside a value of their slot, or in a slot that the intent never has."""
    unlisted_values: float = 0.0
    """Values that their slot's catalog lacks."""
    unlisted_in_new_context: float = 0.0
    cues_in_open_values: float = 0.0
    value_length_surprisal: float = 0.0
    """Of a number's digit count: 1919 for a slot whose examples have two digits."""
    repeated_slots: float = 0.0
    repeated_single_slots: float = 0.0
    repeated_values: float = 0.0
    unjoined_values: float = 0.0
    """Values of one slot with no conjunction between them."""
    several_repeated_slots: float = 0.0
    matches_example: float = 0.0
    """The carrier words are exactly those of an example of the intent: the weight of the least certain one."""
    matches_example_inexactly: float = 0.0
    """The same, instead, if a value is unlisted or misheard. It may have absorbed other words."""
    keyword_rate: float = 0.0
    """Of the intent's most typical word that is present."""
    no_known_word: float = 0.0
    missing_keyword: float = 0.0
    """The rate of the intent's most typical word that is absent."""
    competing_keywords: float = 0.0
    """How much more typical the words are for other intents."""
    competing_intent: float = 0.0
    """How well another intent that takes the same slots explains the words: "turn the lights" is neither on nor off."""
    unexplained_words: float = 0.0
    """The log count of content words that are in no slot and no example of the intent."""
    unknown_words: float = 0.0
    """Any such word is in no example of any intent."""
    unexplained_noun: float = 0.0
    """Such a word follows a determiner."""
    unexplained_head: float = 0.0
    """Such a word follows a value: "the kettle lid"."""
    unexplained_unrequested: float = 0.0
    """Any such word, where no phrase marks a request."""
    unexplained_novelty: float = 0.0
    """`unexplained_words` times the rate at which the examples themselves have such words."""
    inflected_keywords: float = 0.0
    """Words that the examples have only in another form, outside a request: "the pump stopped"."""
    replaced_keyword: float = 0.0
    """Any such word, times `missing_keyword`."""
    unlisted_for_keyword: float = 0.0
    """A null or unlisted value, times the square of `missing_keyword`: the "value" may be another object."""
    # A cue of each kind that is outside the slots, and that no example of the intent has.
    prohibition: float = 0.0
    negation: float = 0.0
    retraction: float = 0.0
    reversal: float = 0.0
    correction: float = 0.0
    question: float = 0.0
    question_mark: float = 0.0
    """The text ends in one, and has no other cue of a question or a request."""
    statement: float = 0.0
    report: float = 0.0
    declarative: float = 0.0
    exception: float = 0.0
    condition: float = 0.0
    time: float = 0.0
    quantity: float = 0.0
    hallucination: float = 0.0
    cue_prevalence: float = 0.0
    """For those cues, the root of the fraction of all examples that have their kind."""
    unseen_cues: float = 0.0
    """Any of those cues."""
    bare_statement: float = 0.0
    """A statement, an inflected keyword or a question mark, with neither an imperative nor a request phrase."""
    cue_novelty: float = 0.0
    """The same times the rate of novel words in the examples, unless a cue forbids, restricts or replaces a request."""
    cue_on_topic: float = 0.0
    """Any of those cues, as far as the examples ramble or are no imperatives. A question can raise a topic such as
    "warranty", but it orders nothing. Only models without lists give it a weight.
    """
    initial_cue: float = 0.0
    """A negation or a question of those opens the segment, and so governs all of it."""
    rare_cues: float = 0.0
    """For the other cues, the fraction of the intent's examples that lack their kind."""
    negated_keyword: float = 0.0
    """The rate of a negated word that the intent's examples use only without negation."""
    negated_other_keyword: float = 0.0
    """The intent's examples have negations, and this one is of another intent's word: "that is not right"."""


class ClosedActionFeatures(ActionFeatures, gc=False):
    """The same, with weights of their own. They apply to the fraction of the slots that have a catalog or a type.

    Where the values are listed, a word that no example has is far less likely to be harmless.
    """


class NoActionFeatures(Struct, gc=False):
    """Of refusing the whole utterance, or of dropping one of several segments."""

    refusal: float = 0.0
    closed_refusal: float = 0.0
    """The closed fraction."""
    refusal_with_cue: float = 0.0
    dropped: float = 0.0
    dropped_log_length: float = 0.0
    dropped_negation: float = 0.0
    dropped_statement: float = 0.0
    dropped_question: float = 0.0
    dropped_modifier: float = 0.0
    dropped_hallucination: float = 0.0
    dropped_at_conjunction: float = 0.0
    dropped_keyword_rate: float = 0.0
    """For a segment without a negation or a statement, the `keyword_rate` of its best action."""
    dropped_command: float = 0.0
    """The segment is a confident command by itself."""


class SegmentFeatures(Struct, gc=False):
    """Of the way in which a segment was cut from the utterance, or rewritten."""

    after_conjunction: float = 0.0
    after_sequence_word: float = 0.0
    """The conjunction has several words, or is never one between values: "and then"."""
    after_comma: float = 0.0
    after_sentence_end: float = 0.0
    after_no_cue: float = 0.0
    before_negation: float = 0.0
    after_remark: float = 0.0
    """No cue marks the boundary, but a verb follows a complete statement or prohibition."""
    opener_rate: float = 0.0
    splits_value: float = 0.0
    """The boundary, or the cue of a correction, lies inside a value of the unsplit reading."""
    short_segment: float = 0.0
    elliptical: float = 0.0
    anaphoric: float = 0.0
    deduplicated: float = 0.0
    deduplicated_open_value: float = 0.0
    """The repetition lies within a value that is not listed, such as a title."""
    restart: float = 0.0
    splice: float = 0.0
    splice_similarity: float = 0.0
    splice_of_value: float = 0.0
    range_start_removed: float = 0.0
    keyword_restored: float = 0.0
    keyword_distance: float = 0.0
    keyword_fills_gap: float = 0.0
    """The unchanged utterance's `missing_keyword`, times its closed fraction."""
    frame_removed: float = 0.0
    synonym: float = 0.0
    """A verb that the examples lack was replaced by one that they have."""
    synonym_log_rate: float = 0.0
    value_respelled: float = 0.0
    single_hypothesis: float = 0.0
    hypothesis_log_weight: float = 0.0


class PathFeatures(Struct, gc=False):
    """Of a whole reading that has an action."""

    repetition_loop: float = 0.0
    """The squared log of the factor by which removing repetitions shortens the utterance."""
    lost_slots: float = 0.0
    """Slots of dropped or corrected words that a command's intent takes and that it lacks."""
    closed_lost_slots: float = 0.0
    fragments: float = 0.0
    """Commands, among several or after a correction, without any word of their intent."""
    closed_weak_openers: float = 0.0
    """Later commands that start unlike any example, times the closed fraction: "in ten minutes" is no timer."""
    same_intent_twice: float = 0.0
    slotless_commands: float = 0.0
    """Among several segments, where wording is open: a long question often has two sentences and one intent."""
