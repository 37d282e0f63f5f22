"""Build an untrained network, its manifest and its vocabulary for the training data."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

import tokenizers
from msgspec.structs import replace

from mondegreen.augmentation.slot_substitution import REFERENCE_TIME
from mondegreen.errors import DataError
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.subwords import Subwords
from mondegreen.inference.vocabulary import Vocabulary
from mondegreen.network.network import Network
from mondegreen.text.non_speech import select_filled_pauses, select_hallucination_phrases
from mondegreen.text.tokenization import Words
from mondegreen.training.context import TrainingContext
from mondegreen.training.example_statistics import count_example_statistics
from mondegreen.training.labels import infer_labels
from mondegreen.training.settings import Recipe
from mondegreen.training.utterances import Utterance

VERBALIZATION_SAMPLE_COUNT = 300


def build_network(utterances: Sequence[Utterance], context: TrainingContext) -> tuple[Network, Manifest, Vocabulary]:
    recipe = context.recipe
    labeled = [utterance for utterance in utterances if utterance.record.is_labeled]
    input_layout = recipe.input_layout
    if input_layout == "auto":
        nbest_count = sum(len(u.nbest.words) > 1 if u.nbest else recipe.simulate for u in labeled)
        input_layout = "merged" if 3 * nbest_count >= len(labeled) else "separate"
    in_scope_texts = [words for u in labeled if u.record.is_in_scope for words in u.texts[-1:]]
    manifest = Manifest(
        input_layout,
        infer_labels(utterances, context),
        max_hypotheses=1 if recipe.hypothesis_selection == "first" else recipe.hypotheses,
        language=context.language,
        use_repair=recipe.repair,
        is_quantized=recipe.tokens == "pretrained",
        hallucination_phrases=select_hallucination_phrases(in_scope_texts),
        filled_pauses=select_filled_pauses(in_scope_texts),
    )
    if recipe.repair:
        statistics = count_example_statistics(utterances, context.g2p, context.private_terms.words)
        manifest = replace(manifest, statistics=statistics)
    word_counts = _count_words(utterances, manifest, context)
    contexts = [u.record.context for u in utterances if u.record.context and recipe.context]
    vocabulary = Vocabulary.from_counts(word_counts, contexts, with_parts=recipe.tokens == "parts")
    if recipe.tokens == "bpe":
        hypotheses = [words for utterance in utterances if utterance.nbest for words in utterance.nbest.words]
        texts = hypotheses or [words for utterance in utterances for words in utterance.texts]
        public_texts = map(context.private_terms.remove_words, texts)
        vocabulary = replace(vocabulary, subwords=_train_bpe(public_texts, recipe.bpe_vocabulary_size))
    checkpoint = None
    if recipe.tokens == "pretrained":
        checkpoint, subwords = context.pretrained_encoder
        vocabulary = replace(vocabulary, subwords=subwords)
    network = Network(_adjust_to_data(recipe, labeled), manifest, vocabulary, word_counts, checkpoint)
    if network.heads.keys() <= {"scope"}:
        raise DataError('there is nothing to learn: no record has an "intent", a "domain" or any "slots"')
    return network, manifest, vocabulary


def _adjust_to_data(recipe: Recipe, labeled: Sequence[Utterance]) -> Recipe:
    """Return `recipe` without the components that `labeled` cannot train."""
    # The word confidence head needs real n-best lists with transcripts.
    has_pairs = any(utterance.nbest and utterance.transcript is not None for utterance in labeled)
    return replace(
        recipe,
        ngrams=recipe.ngrams if len(labeled) >= recipe.min_ngram_examples else 0,
        heads=tuple(head for head in recipe.heads if head != "proof" or has_pairs),
    )


def _count_words(utterances: Sequence[Utterance], manifest: Manifest, context: TrainingContext) -> Counter[str]:
    """Return the document frequency of each word that gets an embedding."""
    counts = Counter(word for u in utterances for word in dict.fromkeys(w for words in u.texts for w in words))
    rng = random.Random(context.seed)
    for slot in context.build_slot_registry(manifest).tagged:
        if slot.value_parser:  # the examples cover only a few of the words for numbers and dates
            sampled_counts = Counter(
                word
                for _ in range(VERBALIZATION_SAMPLE_COUNT)
                for word in slot.value_parser.sample_verbalization(rng, REFERENCE_TIME)[0]
            )
            counts.update({word: 1 + count // 10 for word, count in sampled_counts.items() if word.isalpha()})
    min_count = 2 if context.recipe.tokens == "words" else 1
    return Counter(
        {word: counts[word] for word in context.private_terms.remove_words(counts) if counts[word] >= min_count}
    )


def _train_bpe(texts: Iterable[Words], size: int) -> Subwords:
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    special = ["<unk>", "<s>", "</s>"]
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=size, min_frequency=2, special_tokens=special, show_progress=False
    )
    tokenizer.train_from_iterator(map(" ".join, texts), trainer)
    return Subwords(tokenizer.to_str(), start=1, end=2)
