"""The slot factor of the ranker: a log-linear distribution over the sets of candidates that do not conflict."""

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter

from msgspec import Struct

from mondegreen.inference.prediction import Candidate
from mondegreen.inference.probability import ACCEPTED, LOG_BEAM_WIDTH, sigmoid

BEAM_SIZE = 24
MAX_VARIANT_COUNT = 3

type SlotSet = tuple[float, int]
"""A score, and a bit mask of the indices of candidates that hold together."""

_get_score = itemgetter(0)


class SlotSolution(Struct, gc=False):
    accepted: list[Candidate]
    """In spoken order."""
    probability: float
    """That exactly the accepted candidates hold, or else one of the variants that were scored beside them."""
    marginals: list[float]
    """For every candidate of the prediction."""
    scores: list[float] = []
    indices: list[int] = []
    """Of the accepted candidates."""


def iter_components(candidates: Sequence[Candidate]) -> Iterator[list[int]]:
    """Yield the indices of each connected component of the conflict graph. Components are independent."""
    visited: set[int] = set()
    for start in range(len(candidates)):
        if start not in visited:
            visited.add(start)
            component = [start]
            for index in component:
                neighbors = [other for other in candidates[index].conflicts if other not in visited]
                visited.update(neighbors)
                component += neighbors
            yield component


def enumerate_slot_sets(component: list[int], candidates: Sequence[Candidate], scores: list[float]) -> list[SlotSet]:
    """Return the `BEAM_SIZE` or fewer best subsets of `component` that have no conflict."""
    beam: list[SlotSet] = [(0.0, 0)]
    for index in sorted(component, key=scores.__getitem__, reverse=True):
        score, conflicts, bit = scores[index], candidates[index].conflict_mask, 1 << index
        beam += [(total + score, members | bit) for total, members in beam if not members & conflicts]
        if len(beam) > BEAM_SIZE:
            beam = sorted(beam, key=_get_score, reverse=True)[:BEAM_SIZE]
    return beam


def select_slots(candidates: Sequence[Candidate], scores: list[float]) -> SlotSolution:
    """Return the candidates to accept, given their `scores`.

    Omitting a slot widens a command, so the best value is accepted wherever some value is likely enough.
    """
    accepted, probability, marginals = [], 1.0, [0.0] * len(candidates)
    for component in iter_components(candidates):
        if len(component) == 1:
            marginals[component[0]] = marginal = sigmoid(scores[component[0]])
            probability *= marginal if marginal > ACCEPTED else 1 - marginal
            accepted += component if marginal > ACCEPTED else []
            continue
        component = [index for index in component if scores[index] > 2 * LOG_BEAM_WIDTH]
        beam = enumerate_slot_sets(component, candidates, scores)
        best_score = max(beam)[0]
        beam = [(math.exp(score - best_score), members) for score, members in beam]
        total = sum(map(_get_score, beam))
        for index in component:
            marginals[index] = sum([weight for weight, members in beam if members >> index & 1]) / total
        for index in sorted(component, key=marginals.__getitem__, reverse=True):
            if with_candidate := [entry for entry in beam if entry[1] >> index & 1]:
                mask = candidates[index].conflict_mask | 1 << index
                empty_weight = sum([weight for weight, members in beam if not members & mask])
                if empty_weight < (1 - ACCEPTED) * sum(map(_get_score, beam)):
                    accepted.append(index)
                    beam = with_candidate
                else:
                    beam = [entry for entry in beam if not entry[1] >> index & 1]
        probability *= beam[0][0] / total
    return SlotSolution(_sort_candidates(candidates, accepted), probability, marginals, scores, accepted)


def find_variants(solution: SlotSolution, candidates: Sequence[Candidate]) -> list[tuple[float, SlotSolution]]:
    """Return `solution` and the likeliest slot sets that add or omit one candidate, each with its log odds against it.

    All of them have their total probability, which the ranker divides among them.
    """
    scores, indices, changes = solution.scores, solution.indices, []
    for index, candidate in enumerate(candidates):
        if index in indices:
            changes.append((-scores[index], [other for other in indices if other != index]))
        else:
            replaced = [other for other in indices if candidate.conflict_mask >> other & 1]
            # Whether a name is unlisted or misheard is for this factor alone: the ranker favors a complete command.
            if candidate.match == "sound" and any(
                candidates[i].slot is candidate.slot and not candidates[i].match for i in replaced
            ):
                continue
            log_odds = scores[index] - sum([scores[other] for other in replaced])
            changes.append((log_odds, [*[other for other in indices if other not in replaced], index]))
    changes = [(0.0, indices), *sorted(changes, reverse=True)[:MAX_VARIANT_COUNT]]
    changes = [change for change in changes if change[0] > LOG_BEAM_WIDTH]
    total = min(solution.probability * sum([math.exp(log_odds) for log_odds, _ in changes]), 1.0)
    return [
        (log_odds, SlotSolution(_sort_candidates(candidates, members), total, solution.marginals, scores, members))
        for log_odds, members in changes
    ]


def _sort_candidates(candidates: Sequence[Candidate], indices: list[int]) -> list[Candidate]:
    selected = [candidates[index] for index in indices]
    return sorted(selected, key=lambda c: (c.span is None, c.columns)) if len(selected) > 1 else selected
