"""Generate random variants of the training utterances, and out-of-scope examples."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from mondegreen.augmentation.mentions import join_initials, substitute_values
from mondegreen.augmentation.out_of_scope import sample_out_of_scope
from mondegreen.inference.nbest import compute_posteriors, prune_hypotheses
from mondegreen.inference.slot_schema import SlotRegistry
from mondegreen.records import Hypothesis, Record
from mondegreen.text.tokenization import Words, join_words
from mondegreen.training.context import TrainingContext
from mondegreen.training.utterances import Utterance

# Many recognizers return one hypothesis. `None` is the simulator's default size.
SIMULATED_NBEST_SIZES = (1, 1, 3, None, None)
# Some short lists are extended with simulated hypotheses, or the scope head would reject long, diverse lists.
EXTENDED_NBEST_SIZE = 10
EXTENSION_PROBABILITY = 0.05
SIMULATED = "simulated list"
"""The record id of a variant that represents traffic: it has simulated hypotheses, and no generated slot value."""
# With `augmentation_rounds`, the variants also calibrate the model, so most simulated ones must be such.
TRAFFIC_PROBABILITY = 0.7


class Augmenter:
    """With `augmentation_rounds`, a variant depends only on its utterance and round, so it repeats in every fold."""

    def __init__(self, utterances: Sequence[Utterance], slots: SlotRegistry, context: TrainingContext) -> None:
        """`utterances` provide the slot values for substitution."""
        self._utterances, self._context = utterances, context
        self._recipe = recipe = context.recipe
        self._text_only_repeats = recipe.text_repeats + recipe.simulate * recipe.simulated_repeats
        self.rng = random.Random()
        self._value_sampler = context.build_value_sampler(utterances, slots, self.rng)
        self._slot_values = [words for utterance in utterances for _, words in utterance.slot_values]
        self._in_scope_texts = {words for utterance in utterances for words in utterance.texts}

    def get_text_repeats(self, utterance: Utterance) -> float:
        """Return the expected number of variants per epoch of the transcript of `utterance`."""
        if utterance.transcript is None:
            return 0
        return self._text_only_repeats if utterance.nbest is None else self._recipe.transcript_repeats

    def iter_variants(self, utterance: Utterance, epoch: int) -> Iterator[Utterance]:
        """Yield the versions of `utterance` for `epoch`. The unchanged one is `utterance` itself."""
        self._seed_round(epoch, utterance.texts)
        if utterance.nbest:
            yield self._resize_nbest(utterance)
        repeats = int(self.get_text_repeats(utterance) + self.rng.random())
        # Few rounds might otherwise never include the example as it was written.
        if keeps_original := bool(self._recipe.augmentation_rounds and not utterance.nbest):
            yield utterance
        for _ in range(repeats - keeps_original):
            yield self._augment_text(utterance, keeps_original)

    def iter_out_of_scope(self, count: int, epoch: int) -> Iterator[Utterance]:
        """Yield up to `count` unlabeled utterances that are out of scope."""
        homophones, language = self._context.error_simulator.homophones, self._context.language
        self._seed_round(epoch, self._context.process_group.rank)
        for _ in range(count):
            words = sample_out_of_scope(homophones, language, self._slot_values, self.rng)
            if words not in self._in_scope_texts:
                # List size and context are copied from an example, so that they do not predict the label.
                # A short text gets no context, because after a prompt it may be an unknown name.
                template = self.rng.choice(self._utterances)
                size = len(template.nbest.words) if template.nbest else None
                is_list = size > 1 if size else self._should_simulate()
                hypotheses = self._simulate_nbest(words, size) if is_list else (Hypothesis(join_words(words)),)
                context = template.record.context if len(words) > 4 or template.nbest else None
                yield Utterance(Record(context=context), None, [], compute_posteriors(hypotheses))

    def _seed_round(self, epoch: int, key: object) -> None:
        if rounds := self._recipe.augmentation_rounds:
            self.rng.seed(ascii((self._context.seed, epoch % rounds, key)))

    def _resize_nbest(self, utterance: Utterance) -> Utterance:
        """Return `utterance`, sometimes with its n-best list truncated or extended, and then without scores."""
        assert utterance.nbest
        rng, hypotheses = self.rng, utterance.nbest.words
        has_scope_head = "scope" in self._recipe.heads and self._recipe.out_of_scope_ratio
        if len(hypotheses) > 1 and rng.random() < self._recipe.truncation_probability:
            texts = list(map(join_words, hypotheses[: rng.choice((1, 1, 3, len(hypotheses)))]))
        elif has_scope_head and 1 < len(hypotheses) < EXTENDED_NBEST_SIZE and rng.random() < EXTENSION_PROBABILITY:
            simulated = self._context.error_simulator.sample_nbest(hypotheses[0], rng, EXTENDED_NBEST_SIZE)
            texts = [*map(join_words, hypotheses), *(hypothesis.text for hypothesis in simulated)]
        else:
            return utterance
        return replace(utterance, nbest=compute_posteriors(list(map(Hypothesis, texts))))

    def _augment_text(self, utterance: Utterance, keeps_original: bool) -> Utterance:
        """Return a variant of the transcript of `utterance`, whose record holds the variant's slots and hypotheses."""
        words, mentions = original = utterance.transcript or (), utterance.mentions
        recipe, intents = self._recipe, utterance.record.intents
        is_augmented = utterance.nbest is None or recipe.augment_transcripts
        is_simulated = is_augmented and self._should_simulate(keeps_original)
        is_traffic = is_simulated and bool(recipe.augmentation_rounds) and self.rng.random() < TRAFFIC_PROBABILITY
        if is_augmented and self.rng.random() < recipe.substitution_probability:
            unseen_probability = 0 if is_traffic else recipe.unseen_value_probability
            sample = partial(self._value_sampler.sample_value, intents, unseen_probability)
            words, mentions = substitute_values(words, mentions, sample)
        if self.rng.random() < recipe.initialism_probability:
            words, mentions = join_initials(words, mentions)
        hypotheses = self._simulate_nbest(words) if is_simulated else None
        if hypotheses is None and (words, mentions) == original:
            return replace(utterance, nbest=None) if utterance.nbest else utterance
        slots = utterance.record.slots and tuple(utterance.replace_slots(mentions))
        record_id = SIMULATED if is_traffic or (is_simulated and not mentions) else None
        record = replace(utterance.record, id=record_id, text=join_words(words), hypotheses=hypotheses, slots=slots)
        return Utterance(record, words, mentions, None if hypotheses is None else prune_hypotheses(hypotheses))

    def _should_simulate(self, keeps_original: bool = False) -> bool:
        """Draw whether one of a text's copies is simulated. With `keeps_original`, the first copy was not."""
        draw = self.rng.random() * (self._text_only_repeats - keeps_original)
        return draw > self._recipe.text_repeats - keeps_original

    def _simulate_nbest(self, transcript: Words, size: int | None = None) -> tuple[Hypothesis, ...]:
        size = size or self.rng.choice(SIMULATED_NBEST_SIZES)
        hypotheses = self._context.error_simulator.sample_nbest(transcript, self.rng, size)
        return tuple(hypotheses if self.rng.random() < 0.5 else (Hypothesis(h.text) for h in hypotheses))
