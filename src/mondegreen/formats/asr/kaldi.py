"""Kaldi's tables of keys and words, and ESPnet's decoding directories of such tables."""

import re
from collections.abc import Iterator
from pathlib import Path

from mondegreen.errors import DataError
from mondegreen.formats.asr.segments import Utterance, build_hypothesis
from mondegreen.formats.source import Source, get_display_name
from mondegreen.formats.text_files import iter_lines
from mondegreen.records import Hypothesis, Record, to_record

type HypothesesByRank = dict[int, Hypothesis]

RANKED_KEY = re.compile(r"(.+)-(\d{1,9})")
_RANK_DIRECTORY = re.compile(r"(\d+)best_recog")
_PRINTED_TENSOR = re.compile(r"tensor\(([^,)]*).*")


def read_text(source: Source) -> Iterator[Record]:
    """Yield a record with one hypothesis for each row of a `text` table."""
    for location, key, words in _iter_rows(_get_text_path(source.path)):
        with source.wrap_entry(location):
            yield _build_record(key, {1: build_hypothesis(words)}, location)


def read_nbest(source: Source) -> Iterator[Record]:
    """Yield a record for each utterance of a table whose keys are `<utterance>-<rank>`."""
    nbests: dict[str, HypothesesByRank] = {}
    for location, key, words in _iter_rows(_get_text_path(source.path)):
        with source.wrap_entry(location):
            if not (match := RANKED_KEY.fullmatch(key)):
                raise ValueError(f'the key "{key}" ends in no rank such as -1; for plain keys use --format kaldi-text')
            if int(match[2]) in nbests.setdefault(match[1], {}):
                raise ValueError(f'the key "{key}" is a duplicate; remove one')
            nbests[match[1]][int(match[2])] = build_hypothesis(words)
    if "".join(entry.text for nbest in nbests.values() for entry in nbest.values()).replace(" ", "").isdigit():
        source.add_note("every word is a number; if they are word ids, map them through words.txt first")
    if Path(source.path).is_dir() and find_cost_files(Path(source.path)):
        source.add_note("the ranks are read but not the costs, because the files do not give the acoustic scale")
    yield from _iter_records(nbests, source)


def read_espnet(source: Source) -> Iterator[Record]:
    """Yield a record for each utterance in the `<rank>best_recog` directories below the source."""
    nbests: dict[str, HypothesesByRank] = {}
    directories = find_rank_directories(Path(source.path), "**/")
    if not directories:
        raise DataError(f"{source.name}: has no 1best_recog directory; name the directory that ESPnet decoded into")
    for directory in directories:
        rank = int(directory.name.removesuffix("best_recog"))
        scores = {key: score for _, key, score in _iter_rows(path)} if (path := directory / "score").exists() else {}
        has_text = (directory / "text").exists()
        for location, key, words in _iter_rows(directory / ("text" if has_text else "token")):
            with source.wrap_entry(location):
                score = _PRINTED_TENSOR.sub(r"\1", scores.get(key, ""))
                nbests.setdefault(key, {})[rank] = build_hypothesis(words if has_text else _join_tokens(words), score)
    yield from _iter_records(nbests, source)


def find_rank_directories(root: Path, prefix: str) -> list[Path]:
    """Return the `<rank>best_recog` directories among `root` and those under the glob `prefix` in it."""
    return sorted(path for path in [root, *root.glob(f"{prefix}*best_recog")] if _RANK_DIRECTORY.fullmatch(path.name))


def find_cost_files(directory: Path) -> list[Path]:
    """Return the tables of acoustic and language model costs in `directory`."""
    return [*directory.glob("*ac*cost*"), *directory.glob("*lm*cost*")]


def _join_tokens(tokens: str) -> str:
    has_subwords = "▁" in tokens or "<space>" in tokens
    return tokens.replace(" ", "").replace("▁", " ").replace("<space>", " ") if has_subwords else tokens


def _get_text_path(path: str) -> str | Path:
    return Path(path, "text") if Path(path).is_dir() else path


def _iter_rows(path: str | Path) -> Iterator[tuple[str, str, str]]:
    """Yield (location, key, words) for each non-empty line of the table at `path`."""
    for line_number, line in enumerate(iter_lines(path), 1):
        if words := line.split():
            yield f"{get_display_name(str(path))}, line {line_number}", words[0], " ".join(words[1:])


def _iter_records(nbests: dict[str, HypothesesByRank], source: Source) -> Iterator[Record]:
    for key, nbest in nbests.items():
        with source.wrap_entry(location := f"{source.name}, utterance {key}"):
            yield _build_record(key, nbest, location)


def _build_record(key: str, nbest: HypothesesByRank, location: str) -> Record:
    hypotheses = Utterance([[nbest[rank] for rank in sorted(nbest)]]).build_hypotheses()
    return to_record({"id": key, "hypotheses": hypotheses}, location)
