"""A class is a pool of pieces, each of one kind. This is what every kind can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from vcproofs.hypotheses.labelings import Masks, everyone, labels_of, opposite
from vcproofs.hypotheses.points import Points
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.logic.budget import spend
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import COMPUTED, Support, Undecided
from vcproofs.logic.terms import TRUE, Term

Parameters: TypeAlias = tuple[tuple[str, Term], ...]


@dataclass(frozen=True)
class Realized:
    """The evaluator has confirmed that the hypothesis with these parameters gives the labeling."""

    parameters: Parameters
    support: Support = COMPUTED


@dataclass(frozen=True)
class Impossible:
    support: Support = COMPUTED


Verdict: TypeAlias = Realized | Impossible | Undecided


class Dichotomies(NamedTuple):
    masks: Masks
    support: Support = COMPUTED


class Count(NamedTuple):
    number: int
    support: Support = COMPUTED


def without_certificates(supports: Iterable[Support]) -> Support:
    """The evidence and the lemmas of them all, without their certificates."""
    result = COMPUTED
    for support in supports:
        result = Support(max(result.evidence, support.evidence), result.lemmas | support.lemmas)
    return result


class Piece(ABC):
    """The points given to a piece are distinct and in its domain, and its labelings have no `*`."""

    @property
    def exact_formula(self) -> Formula | None:
        """A formula for just these hypotheses."""
        return None

    @property
    def outline(self) -> Formula | None:
        """A formula for these hypotheses and perhaps more."""
        return self.exact_formula

    @property
    def counts_quickly(self) -> bool:
        """Whether counting labelings is much quicker than trying them one by one."""
        return True

    @abstractmethod
    def realize(self, points: Points, labels: str) -> Verdict: ...

    def dichotomies(self, points: Points) -> Dichotomies:
        """Only a labeling that can be had is extended by the next point, so the cost follows the number found."""
        found = Dichotomies(frozenset([0]))
        for size in range(min(len(points), 1), len(points) + 1):
            longer = sorted(found.masks | {mask | 1 << size >> 1 for mask in found.masks})
            kept = self.among(points[:size], longer)
            found = Dichotomies(kept.masks, found.support | kept.support)
        return found

    def among(self, points: Points, candidates: Iterable[int]) -> Dichotomies:
        """Those of the candidates that can be had."""
        kept, supports = [], []
        for mask in candidates:
            spend(2)
            verdict = self.realize(points, labels_of(mask, len(points)))
            if isinstance(verdict, Undecided):
                raise Unevaluable(verdict.why)
            supports.append(verdict.support)
            if isinstance(verdict, Realized):
                kept.append(mask)
        return Dichotomies(frozenset(kept), without_certificates(supports))

    def count(self, points: Points) -> Count:
        masks, support = self.dichotomies(points)
        return Count(len(masks), support)

    def complement(self) -> "Piece":
        return Complement(self)

    def allows(self, points: Sequence[Sequence[Term]], labels: str, tag: str) -> Term:
        """What must be satisfiable for these labels to be had, in parameters named apart by `tag`."""
        return self.outline.copy(tag).gives(points, labels) if self.outline else TRUE


@dataclass(frozen=True)
class Complement(Piece):
    original: Piece

    @property
    def exact_formula(self) -> Formula | None:
        return self.original.exact_formula and self.original.exact_formula.complement()

    @property
    def outline(self) -> Formula | None:
        return self.original.outline and self.original.outline.complement()

    @property
    def counts_quickly(self) -> bool:
        return self.original.counts_quickly

    def realize(self, points: Points, labels: str) -> Verdict:
        return self.original.realize(points, opposite(labels))

    def dichotomies(self, points: Points) -> Dichotomies:
        masks, support = self.original.dichotomies(points)
        return Dichotomies(frozenset(mask ^ everyone(len(points)) for mask in masks), support)

    def count(self, points: Points) -> Count:
        return self.original.count(points)

    def complement(self) -> Piece:
        return self.original

    def allows(self, points: Sequence[Sequence[Term]], labels: str, tag: str) -> Term:
        return self.original.allows(points, opposite(labels), tag)
