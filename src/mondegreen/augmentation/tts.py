"""Real ASR errors for English text: synthesis with Piper, then recognition with PocketSphinx."""

import importlib.util
import logging
import random
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
import regex
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from mondegreen.errors import UsageError
from mondegreen.records import Record

log = logging.getLogger(__name__)

VOICE_REPOSITORY = "rhasspy/piper-voices"
VOICES = ("ljspeech", "john")
LENGTH_SCALES = (0.9, 1.15)
NBEST_SIZE = 5
# Most paths through the lattice differ only in their silences.
MAX_LATTICE_PATH_COUNT = 100
SILENCE_SECONDS = 0.2
SAMPLE_RATE = 16_000

_WORD = regex.compile(r"\p{L}+(?:'\p{L}+)*")
_LETTER, _LATIN_LETTER = regex.compile(r"\p{L}"), regex.compile(r"\p{Latin}")
# The dictionary has so many surnames that it holds 60 to 70% of the words of German, French or Spanish commands.
MIN_IN_VOCABULARY_FRACTION = 0.75
MIN_WORD_COUNT_FOR_CHECK = 20


def synthesize_and_transcribe(records: Sequence[Record], output: Path, *, seed: int, progress: bool) -> None:
    """Write each record to `output` with the five best hypotheses for its text. One with no text is copied.

    If `output` is a prefix of this output, the run resumes. Any other existing file is an error.
    """
    if output.suffix.lower() == ".gz" or (output.exists() and not output.is_file()):
        raise UsageError(f"{output}: an interrupted run could not be resumed there; name a plain .jsonl file")
    _check_script(records)
    record_count, byte_count = _measure_completed_output(records, output)
    if not all(map(importlib.util.find_spec, ("huggingface_hub", "piper_tts", "pocketsphinx", "soxr"))):
        raise UsageError("speaking needs the extra [speech]; install mondegreen[speech]")
    if record_count:
        log.info("%s already holds %d of the %d records.", output, record_count, len(records))
    recognizer = _Recognizer()
    _check_vocabulary(records, recognizer.has_word)
    synthesizer = _Synthesizer()
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with (
        output.open("ab") as file,
        Progress(*columns, console=Console(stderr=True), disable=not progress) as progress_bar,
    ):
        file.truncate(byte_count)
        task_id = progress_bar.add_task("Speaking", total=len(records), completed=record_count)
        for index, record in enumerate(records[record_count:], record_count):
            line = _encode_line_prefix(record)
            if record.text is not None:
                # One seed per record, so that a resumed run writes the same bytes as an uninterrupted one.
                audio = synthesizer.synthesize_speech(record.text, random.Random(f"{seed} {index}"))
                line += msgspec.json.encode(recognizer.transcribe_audio(audio)) + b"}"
            file.write(line + b"\n")
            file.flush()
            progress_bar.advance(task_id)


def _encode_line_prefix(record: Record) -> bytes:
    """Return the part of the JSON line of `record` that precedes its new hypotheses."""
    if record.text is None:
        return msgspec.json.encode(record)
    return msgspec.json.encode(msgspec.structs.replace(record, hypotheses=None))[:-1] + b',"hypotheses":'


def _measure_completed_output(records: Sequence[Record], output: Path) -> tuple[int, int]:
    """Return the number of complete lines that an earlier run wrote to `output`, and their size in bytes."""
    record_count = byte_count = 0
    if output.exists():
        with output.open("rb") as lines:
            for line in lines:
                prefix = _encode_line_prefix(records[record_count]) if record_count < len(records) else None
                if prefix is None or not (line.startswith(prefix) or prefix.startswith(line)):
                    raise UsageError(
                        f"{output}, line {record_count + 1}: not from an earlier run on this data; "
                        "remove it or choose another name"
                    )
                if line.endswith(b"\n"):
                    record_count, byte_count = record_count + 1, byte_count + len(line)
    return record_count, byte_count


def _check_script(records: Sequence[Record]) -> None:
    for index, record in enumerate(records, 1):
        text = record.text or ""
        if 2 * len(_LATIN_LETTER.findall(text)) < len(_LETTER.findall(text)):
            raise _build_language_error(f'record {index}, "{text[:40]}", is in another script')


def _check_vocabulary(records: Sequence[Record], has_word: Callable[[str], bool]) -> None:
    words = []
    for record in records:
        # Slot values are often out of vocabulary in any language.
        names = {word for slot in record.slots or () for word in _extract_words(slot.value)}
        words += [word for word in _extract_words(record.text or "") if word not in names]
    known_count = sum(map(has_word, words))
    if len(words) >= MIN_WORD_COUNT_FOR_CHECK and known_count < MIN_IN_VOCABULARY_FRACTION * len(words):
        raise _build_language_error(
            f"only {known_count / len(words):.0%} of the words are in the recogniser's dictionary"
        )


def _extract_words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def _build_language_error(cause: str) -> UsageError:
    return UsageError(f"only English can be spoken, and {cause}; simulate other languages without --speech")


class _Synthesizer:
    def __init__(self) -> None:
        from piper_tts import PiperVoice

        files = [f"en/en_US/{name}/medium/en_US-{name}-medium.onnx" for name in VOICES]
        self._voices = [
            PiperVoice.load(_download_voice_file(file), _download_voice_file(f"{file}.json")) for file in files
        ]

    def synthesize_speech(self, text: str, rng: random.Random) -> bytes:
        """Return 16-bit samples at `SAMPLE_RATE`, empty if `text` has nothing to pronounce."""
        import soxr
        from piper_tts import SynthesisConfig

        voice = rng.choice(self._voices)
        # Piper's noise cannot be seeded, so it is disabled. Only the voice and the speaking rate vary.
        config = SynthesisConfig(length_scale=rng.uniform(*LENGTH_SCALES), noise_scale=0.0, noise_w_scale=0.0)
        sentences = [chunk.audio_int16_array for chunk in voice.synthesize(text, config)]
        if not sentences:
            return b""
        rate = voice.config.sample_rate
        samples = np.pad(np.concatenate(sentences), round(SILENCE_SECONDS * rate))
        return soxr.resample(samples, rate, SAMPLE_RATE).tobytes()


class _Recognizer:
    def __init__(self) -> None:
        from pocketsphinx import Decoder

        self._decoder = Decoder(samprate=SAMPLE_RATE, loglevel="FATAL")

    def has_word(self, word: str) -> bool:
        return self._decoder.lookup_word(word) is not None

    def transcribe_audio(self, audio: bytes) -> list[str]:
        if not audio:
            return []
        decoder = self._decoder
        decoder.reinit_feat()  # resets the cepstral mean, which adapts to earlier utterances
        decoder.start_utt()
        decoder.process_raw(audio, full_utt=True)
        decoder.end_utt()
        paths = [decoder.hyp(), *islice(decoder.nbest() or (), MAX_LATTICE_PATH_COUNT)]
        return list(dict.fromkeys(path.hypstr for path in paths if path and path.hypstr))[:NBEST_SIZE]


def _download_voice_file(file: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(VOICE_REPOSITORY, file), str):
        return cached
    log.warning("Downloading %s from huggingface.co/%s, once.", Path(file).name, VOICE_REPOSITORY)
    try:
        return hf_hub_download(VOICE_REPOSITORY, file)
    except Exception as error:  # the hub's errors and its HTTP client's have no narrower common base class
        raise UsageError(f"cannot download the voice {Path(file).name}: {error}; check the connection") from None
