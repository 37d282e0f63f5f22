"""A recipe: the immutable configuration of the network and of the training loop."""

from typing import Annotated, Literal

from msgspec import Meta

from mondegreen.network.config import Count, NetworkConfig, Rate
from mondegreen.storage.disk_list import MAX_IN_MEMORY_ITEMS

type Probability = Annotated[float, Meta(ge=0, le=1)]


class Recipe(NetworkConfig, frozen=True, kw_only=True, forbid_unknown_fields=True):
    input_layout: Literal["auto", "merged", "separate"] = "auto"
    """`auto` is `merged` (a confusion network) if a third of the records have a real or simulated n-best list."""
    tokens: Literal["parts", "words", "bpe", "pretrained"] = "parts"
    """Words with character n-grams; words that occur twice or more; byte pair encoding; or the encoder's subwords."""
    pretrained: str = "auto"
    """The pretrained encoder: a directory, a Hugging Face model name, or `auto` to choose by language."""
    bpe_vocabulary_size: Count = 4_000
    views: tuple[str, ...] = ("whole",)
    """The parts of each record that training and validation use; see `views.py`."""
    hypothesis_selection: Literal["list", "first", "random"] = "list"
    """The hypotheses that the trained model reads."""
    repair: bool = True
    """Whether phonetic matching and rejection are used. Otherwise the tagger alone decides the slots."""
    objectives: tuple[tuple[str, float], ...] = (
        ("domain", 0.5),
        ("intent", 1.0),
        ("scope", 0.5),
        ("value", 1.0),
        ("span", 0.5),
    )
    """(loss name, weight) pairs."""
    epochs: Count = 8
    min_steps: Count = 1_200
    """A small dataset gets more epochs, up to `max_epochs`, to reach this number of optimizer steps."""
    max_epochs: Count = 60
    refit: Literal["again", "continue"] = "again"
    """How the validation set is finally trained on: by training from scratch, or by a few more epochs."""
    folds: Count = 1
    """The maximum number of cross-validation folds. They stop once about 300 records have been held out."""
    augmentation_rounds: Count | None = None
    """The number of epochs after which the augmented variants repeat, so that a frozen encoder's states are reused."""
    early_stopping_checks: Count = 4
    """The number of consecutive validations without improvement that stops training."""
    batch: Count = 64
    max_batch_scale: Count = 8
    """A large dataset multiplies `batch` by up to this factor, and the learning rates by its square root."""
    learning_rate: Annotated[float, Meta(gt=0, le=1)] = 0.01
    encoder_learning_rate: Annotated[float, Meta(gt=0, le=1)] = 1.5e-4
    schedule: Literal["linear", "triangular", "constant"] = "linear"
    """The first two warm up for 5% of the steps and then decay: from and to 0, or from and to 1e-4."""
    cycle_steps: Count = 71_000
    """The updates in a cycle of the triangular schedule. A shorter run is one cycle."""
    validation_interval: Count | None = None
    """If set, validate after this many updates, or after each epoch if that is shorter, throughout the run."""
    weight_decay: Rate = 0.1
    adam_beta2: Rate = 0.98
    max_grad_norm: Annotated[float, Meta(gt=0)] | None = None
    initial_range: Annotated[float, Meta(gt=0)] | None = None
    """If set, every weight is initialized uniformly between its negative and itself."""
    text_repeats: Annotated[float, Meta(ge=1, le=100)] = 2.0
    """Expected clean or substituted copies of a text-only record per epoch."""
    transcript_repeats: Probability = 0.4
    """Expected copies per epoch of the transcript of a record that also has an n-best list."""
    augment_transcripts: bool = False
    """Whether such transcripts also get value substitution and simulated errors."""
    truncation_probability: Probability = 0.1
    """The probability that an n-best list is truncated and loses its scores."""
    simulate: bool = True
    """Whether text-only records also get simulated n-best lists."""
    simulated_repeats: Annotated[float, Meta(ge=0, le=100)] = 1.3
    """Expected simulated copies per epoch. They are added to `text_repeats`, to keep the accuracy on clean input."""
    use_confusion_model: bool = True
    """Whether the simulation uses the recognizer's own confusions, if the data has enough n-best lists."""
    most_logs: Annotated[int, Meta(ge=0, le=MAX_IN_MEMORY_ITEMS)] = 40_000
    """The maximum number of unlabeled records for self-training."""
    min_pseudo_label_confidence: Probability = 0.4
    out_of_scope_ratio: Probability = 0.12
    """Generated negative examples for the scope head, per training example."""
    substitution_probability: Probability = 0.5
    """The probability that a text's slot values are substituted. On transcripts of real calls it lowers accuracy."""
    open_slot_substitution_probability: Probability = 1.0
    """The probability that a substitution includes a slot with no list or type, whose values often imply the intent."""
    unseen_value_probability: Probability = 0.12
    """The probability that a substituted value is generated, and so in no example or list."""
    initialism_probability: Probability = 0.5
    """The probability that "u s a" is written as "usa"."""
