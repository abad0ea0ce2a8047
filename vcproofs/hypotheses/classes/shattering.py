"""Whether a class shatters given points, with the labeling that fails or the witnesses that show it."""

from contextlib import suppress
from functools import reduce
from itertools import chain
from operator import or_

from vcproofs.hypotheses.classes.pieces import Impossible, without_certificates
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.labelings import every_labeling, everyone, first_missing, labels_of
from vcproofs.hypotheses.points import Points
from vcproofs.logic.budget import attempt, spend
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import COMPUTED, Support, Undecided

MAX_WITNESSED = 4
_COUNTING_WORK = 250_000

Missing = tuple[str | None, Support]


def find_missing(family: HypothesisClass, points: Points) -> Missing:
    """A labeling that cannot be had, or None."""
    for place, point in enumerate(points):
        if points.index(point) < place:
            return _refused(family, points, labels_of(1 << place, len(points)), COMPUTED)
    if len(points) > MAX_WITNESSED and family.counts_quickly:
        with suppress(Unevaluable):
            if found := attempt(_COUNTING_WORK, lambda: _by_counting(family, points)):
                return found
    return _one_by_one(family, points)


def _by_counting(family: HypothesisClass, points: Points) -> Missing:
    """The shortest start of the list that is not shattered has few labelings, however long the list is."""
    for size in range(MAX_WITNESSED, len(points) + 1):
        number, support = family.count(points[:size])
        if number < 1 << size:
            masks, support = family.dichotomies(points[:size])
            return _refused(family, points, labels_of(first_missing(masks), len(points)), support)
    return None, support


def _refused(family: HypothesisClass, points: Points, labels: str, support: Support) -> Missing:
    verdict = family.realize(points, labels)
    return labels, verdict.support if isinstance(verdict, Impossible) else support


def _usual_suspects(size: int) -> list[str]:
    all_but_one = [labels_of(everyone(size) ^ 1 << place, size) for place in range(size)]
    return [*all_but_one, ("+-" * size)[:size], ("-+" * size)[:size]]


def _one_by_one(family: HypothesisClass, points: Points) -> Missing:
    shown = len(points) <= MAX_WITNESSED
    supports, doubt = [], None
    for labels in chain(() if shown else _usual_suspects(len(points)), every_labeling(len(points))):
        spend(2)
        verdict = family.realize(points, labels) if shown else family.decide(points, labels)
        if isinstance(verdict, Impossible):
            return (labels, verdict.support) if shown else _refused(family, points, labels, verdict.support)
        if isinstance(verdict, Undecided):
            doubt = doubt or verdict.why
        else:
            supports.append(verdict.support)
    if doubt:
        raise Unevaluable(doubt)
    return None, reduce(or_, supports) if shown else without_certificates(supports)
