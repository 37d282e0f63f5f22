"""A tokenized record with its slot mentions."""

from typing import Self

from msgspec import Struct

from mondegreen.augmentation.mentions import Mention, SlotValue
from mondegreen.inference.nbest import NBestList, compute_posteriors
from mondegreen.records import Record, SlotLabel
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import Words, split_words
from mondegreen.training.label_projection import find_text_mentions, locate_values, project_mentions


class Utterance(Struct, frozen=True):
    record: Record
    transcript: Words | None
    mentions: list[Mention]
    """With indices into `transcript`."""
    nbest: NBestList | None
    is_pseudo_labeled: bool = False
    """A model labeled it. It comes from logs, so the model file must not store its words."""

    @classmethod
    def from_record(cls, record: Record, is_pseudo_labeled: bool = False) -> Self:
        nbest = None if record.hypotheses is None else compute_posteriors(record.nbest)
        if record.text is None:
            return cls(record, None, [], nbest, is_pseudo_labeled)
        return cls(record, split_words(record.text), find_text_mentions(record), nbest, is_pseudo_labeled)

    def find_mentions(self, hypothesis: Words, g2p: GraphemeToPhoneme) -> list[Mention]:
        """Return the mentions of the record's slots in `hypothesis`."""
        if self.transcript is None:
            return locate_values(self.record.slots or (), hypothesis)
        return project_mentions(self.mentions, self.transcript, hypothesis, g2p)

    def replace_slots(self, mentions: list[Mention]) -> list[SlotLabel]:
        """Return the record's slots, with those that have a mention replaced by the slots of `mentions`."""
        mentioned = {mention.slot for mention in self.mentions}
        return [slot for slot in self.record.slots or () if slot not in mentioned] + [m.slot for m in mentions]

    @property
    def is_example(self) -> bool:
        """Whether the user labeled it."""
        return self.record.is_labeled and not self.is_pseudo_labeled

    @property
    def slot_values(self) -> list[SlotValue]:
        return [(slot, (self.transcript or ())[first : last + 1]) for slot, first, last in self.mentions]

    @property
    def texts(self) -> list[Words]:
        """The hypotheses, then the transcript."""
        return [*(self.nbest.words if self.nbest else ()), *([] if self.transcript is None else [self.transcript])]
