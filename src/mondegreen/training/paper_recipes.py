"""The systems of the two papers, with the papers' own settings. docs/papers.md lists what the papers leave open."""

from msgspec.structs import replace

from mondegreen.training.settings import Recipe

_LABELS = (("domain", 1.0), ("intent", 1.0), ("span", 1.0))

# The product's additions are disabled. Each paper has one task; the other heads serve data that has their labels.
_PLAIN = Recipe(
    input_layout="separate",
    heads=("domain", "intent", "span"),
    objectives=_LABELS,
    tagger="iob",
    context=False,
    ngrams=0,
    label_smoothing=0,
    weight_decay=0,
    adam_beta2=0.999,
    min_steps=1,
    max_batch_scale=1,
    early_stopping_checks=1_000_000,  # neither paper stops early
    text_repeats=1,
    transcript_repeats=0,
    truncation_probability=0,
    simulate=False,
    most_logs=0,
    substitution_probability=0,
    initialism_probability=0,
    repair=False,
)
_FUSION = replace(
    _PLAIN,
    tokens="bpe",
    encoder="token-bilstm",
    fuser="mean-pool",
    hypotheses=5,
    embedding=128,
    hidden=256,
    layers=2,
    dropout=0.2,
    schedule="triangular",
    cycle_steps=71_000,
    validation_interval=3_000,
    learning_rate=0.02,
    batch=128,
    epochs=20,
)
_ON_TRANSCRIPTS = ("transcript", "unlabelled")
_ADAPT = replace(
    _PLAIN,
    tokens="words",
    encoder="shared-private",
    views=_ON_TRANSCRIPTS,
    hypotheses=1,
    embedding=100,
    hidden=200,
    dropout=0.5,
    initial_range=0.2,
    max_grad_norm=5,
    schedule="constant",
    learning_rate=0.001,
    batch=32,
    epochs=100,
)


def _build_adaptation_recipe(*losses: str) -> Recipe:
    return replace(_ADAPT, objectives=(*_LABELS, *((loss, 1.0) for loss in losses)))


PAPERS = {
    "fusion/oracle": replace(_FUSION, views=("nearest",), hypothesis_selection="first"),
    "fusion/baseline": replace(_FUSION, views=_ON_TRANSCRIPTS, hypothesis_selection="first"),
    "fusion/1-best": replace(_FUSION, hypotheses=1),
    "fusion/random": replace(_FUSION, views=_ON_TRANSCRIPTS, hypothesis_selection="random"),
    "fusion/mean-pool": _FUSION,
    "fusion/weighted-pool": replace(_FUSION, fuser="weighted-pool"),
    "fusion/local-attention": replace(_FUSION, fuser="local-attention"),
    "fusion/global-attention": replace(_FUSION, fuser="global-attention"),
    "fusion/fuser": replace(_FUSION, fuser="convolutions"),
    "adapt/oracle-1": replace(_ADAPT, views=("located",)),
    "adapt/oracle-2": replace(_ADAPT, views=("transcript", "located")),
    "adapt/baseline": replace(_ADAPT, views=("transcript",)),
    "adapt/aligned": replace(_ADAPT, views=("transcript", "aligned")),
    "adapt/domain": _build_adaptation_recipe("tied-s2s", "adversary"),
    "adapt/w2w": _build_adaptation_recipe("w2w"),
    "adapt/s2s": _build_adaptation_recipe("s2s"),
    "adapt/blm": _build_adaptation_recipe("blm"),
    "adapt/blm-sep": _build_adaptation_recipe("blm-sep"),
    "adapt/adversarial": _build_adaptation_recipe("blm", "adversary"),
}
