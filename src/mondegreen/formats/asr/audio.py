"""An n-best list from an audio file: the beams of a local Whisper model, through transformers."""

import importlib.util
from pathlib import Path
from typing import Any

from mondegreen.errors import DataError, UsageError
from mondegreen.records import Hypothesis, Record, to_record

DEFAULT_ASR_MODEL = "openai/whisper-base"
MAX_SECONDS = 30
"""The length of Whisper's input window."""

_BEAM_COUNT = 8
_MAX_TOKEN_COUNT = 128
# Quieter audio has no speech, and Whisper would hallucinate on it.
_MIN_PEAK_AMPLITUDE = 1e-3


class Whisper:
    """`name` is a model on the Hugging Face Hub or a directory. `language` is detected per file by default."""

    def __init__(self, name: str = DEFAULT_ASR_MODEL, language: str | None = None) -> None:
        if not all(map(importlib.util.find_spec, ("torch", "transformers", "soundfile", "soxr"))):
            raise UsageError("--audio needs the extra [audio]; install mondegreen[audio]")
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._processor: Any = transformers.WhisperProcessor.from_pretrained(name)
            self._model: Any = transformers.WhisperForConditionalGeneration.from_pretrained(name, use_safetensors=True)
        except Exception as error:  # The Hub's and the loaders' errors have no narrower base class.
            cause = str(error).partition("\n")[0]
            raise UsageError(f"{name}: cannot be loaded ({cause}); name a Whisper model or its directory") from None
        self._language = language

    def transcribe_file(self, path: str) -> Record:
        """Return a record whose hypotheses are the beams for the audio at `path`; there are none for silence."""
        sample_rate = self._processor.feature_extractor.sampling_rate
        samples = _read_samples(path, sample_rate)
        if not len(samples) or abs(samples).max() < _MIN_PEAK_AMPLITUDE:
            return Record(id=path, hypotheses=())
        features = self._processor(samples, sampling_rate=sample_rate, return_tensors="pt").input_features
        return to_record({"id": path, "hypotheses": self._search_beams(features.to(self._model.dtype))}, path)

    def _search_beams(self, features: Any) -> list[Hypothesis]:
        from transformers import GenerationMixin

        # Whisper's own `generate` returns copies of the best beam.
        beams: Any = GenerationMixin.generate(
            self._model,
            features,
            decoder_input_ids=features.new_tensor([self._build_prompt(features)], dtype=float).long(),
            num_beams=_BEAM_COUNT,
            num_return_sequences=_BEAM_COUNT,
            length_penalty=0.0,  # so that a score is the whole hypothesis's log probability
            max_new_tokens=_MAX_TOKEN_COUNT,
            return_dict_in_generate=True,
            output_scores=True,
        )
        texts = self._processor.batch_decode(beams.sequences, skip_special_tokens=True)
        return list(map(Hypothesis, map(str.strip, texts), beams.sequences_scores.tolist(), strict=False))

    def _build_prompt(self, features: Any) -> list[int]:
        config = self._model.generation_config
        prompt = [config.decoder_start_token_id]
        if getattr(config, "is_multilingual", False):
            language_id = config.lang_to_id.get(f"<|{(self._language or '').partition('-')[0].lower()}|>")
            prompt += [language_id or int(self._model.detect_language(features)[0]), config.task_to_id["transcribe"]]
        return [*prompt, config.no_timestamps_token_id]


def _read_samples(path: str, sample_rate: int) -> Any:
    import soundfile
    import soxr

    try:
        with Path(path).open("rb") as file, soundfile.SoundFile(file) as audio:
            if (seconds := audio.frames / audio.samplerate) > MAX_SECONDS:
                raise DataError(
                    f"{path}: {seconds:.0f} seconds are over the limit of {MAX_SECONDS}; trim the recording"
                )
            mono = audio.read(dtype="float32", always_2d=True).mean(axis=1)
            return soxr.resample(mono, audio.samplerate, sample_rate)
    except OSError as error:
        raise DataError(f"{path}: cannot be read: {error.strerror}") from None
    except soundfile.SoundFileError:
        raise DataError(f"{path}: unsupported audio format; save it as WAV, FLAC, Ogg or MP3") from None
