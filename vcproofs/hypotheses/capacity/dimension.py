"""The VC dimension: a shattered set from below, and a proof from above, until the two meet."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, cast

from vcproofs.hypotheses.candidates import candidate_sets
from vcproofs.hypotheses.capacity import free_points
from vcproofs.hypotheses.capacity.ceilings import dimension_ceiling
from vcproofs.hypotheses.capacity.free_points import Search
from vcproofs.hypotheses.capacity.laws import Law
from vcproofs.hypotheses.capacity.library import dimension_fact, is_large
from vcproofs.hypotheses.capacity.listed import ever_larger_shattered
from vcproofs.hypotheses.capacity.order_law import law_by_order
from vcproofs.hypotheses.capacity.permutations import most_by_orders
from vcproofs.hypotheses.capacity.ranges import Range, exactly
from vcproofs.hypotheses.capacity.rank_law import law_by_rank
from vcproofs.hypotheses.classes.pieces import Complement, Impossible, Piece
from vcproofs.hypotheses.classes.polygons import ConvexSets, Triangles
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.classes.resolving import resolve
from vcproofs.hypotheses.classes.waves import WavePiece
from vcproofs.hypotheses.points import Points, set_term
from vcproofs.logic.budget import TooLarge, attempt, remembered
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import COMPUTED, SOLVER, Certificate, Support, Undecided, by_lemma
from vcproofs.logic.terms import Term

if TYPE_CHECKING:
    from vcproofs.hypotheses.capacity.crowds import Crowd

_ALL_WORK = 560_000
_LAW_WORK = 150_000
_CANDIDATES_WORK = 25_000
_ORDERS_WORK = 120_000
_LINEAR_WORK = 250_000
_CROWD_WORK = 80_000
_NONLINEAR_WORK = 50_000
_MAX_SEARCHED_SIZE = 14
_SCALES = (Fraction(1), Fraction(10), Fraction(1, 10))


@remembered
def dimension_of(term: Term) -> Range:
    """What can be shown of the dimension of a settled class."""
    fact = dimension_fact(term)
    cited = fact and exactly(cast(int, evaluate(fact.value)), fact.support)
    if cited and is_large(term):
        return cited
    search = _DimensionSearch(inhabited(term))
    attempt(_ALL_WORK, search.run)
    return search.found if search.found.is_exact else cited or search.found


def inhabited(term: Term) -> HypothesisClass:
    family = resolve(term)
    verdict = family.decide((), "")
    if isinstance(verdict, Impossible):
        raise Undefined("mismatch", term, "This class has no hypotheses.")
    if isinstance(verdict, Undecided):
        raise Unevaluable("we cannot tell whether the class has any hypothesis")
    return family


@remembered
def law_of(family: HypothesisClass) -> Law | None:
    """The growth function for every N, where the shape of the formula gives it."""
    if family.domain.members is not None:
        return None
    with suppress(Unevaluable):
        return attempt(_LAW_WORK, lambda: law_by_rank(family) or law_by_order(family))
    return None


def cited_floor(family: HypothesisClass) -> Range:
    """The lower bounds that no search could find."""
    found = Range()
    for piece in map(_unsigned, family.pieces):
        if piece == ConvexSets():
            found = found.at_least(inf, by_lemma("convex_dimension"))
        elif piece == Triangles():
            found = found.at_least(7, by_lemma("polygon_dimension"))
        elif isinstance(piece, WavePiece) and piece.has_any_frequency:
            found = found.at_least(inf, by_lemma("sine_dimension"))
    return found


def _unsigned(piece: Piece) -> Piece:
    return piece.original if isinstance(piece, Complement) else piece


def shown_by(points: Points, support: Support) -> Support:
    return support | Support(
        certificates=(Certificate("shattered", f"vcdim >= {len(points)}", (("S", set_term(points)),)),)
    )


class _DimensionSearch:
    """`found` is right at every moment, so running out of budget leaves bounds."""

    def __init__(self, family: HypothesisClass) -> None:
        self.family = family
        self.found = cited_floor(family)
        self.crowds: dict[Fraction, Crowd] = {}

    def run(self) -> None:
        if members := self.family.domain.members:
            self.through_the_domain(members)
        elif not self.found.is_exact:
            with suppress(Unevaluable, TooLarge):
                ceiling = dimension_ceiling(self.family)
                self.found = self.found.at_most(ceiling.high, ceiling.from_above)
            self.climb([self.by_candidates])
            if not self.found.is_exact and (law := law_of(self.family)):
                self.found = self.found.at_most(law.dimension, law.support)
            quick = [self.by_candidates, self.by_orders, self.by_linear_solver]
            self.climb([*quick, self.by_crowds, self.by_abstraction, self.by_nonlinear_solver])
            if not self.found.is_exact and (law := law_of(self.family)):
                self.found = self.found.at_least(law.dimension, law.support)

    def through_the_domain(self, members: Points) -> None:
        masks, support = self.family.dichotomies(members)
        self.found = self.found.at_most(len(masks).bit_length() - 1, support)
        for places in ever_larger_shattered(masks, len(members)):
            points = tuple(members[place] for place in sorted(places))
            self.found = self.found.at_least(len(points), shown_by(points, support))
        self.found = self.found.at_most(self.found.low, support)

    def climb(self, methods: list[Callable[[int], None]]) -> None:
        """Settle one size after another, each by the first method that can."""
        while not self.found.is_exact and self.found.low < _MAX_SEARCHED_SIZE:
            before = self.found
            for method in methods:
                with suppress(Unevaluable, TooLarge):
                    method(int(before.low) + 1)
                if self.found != before:
                    break
            else:
                return

    def record(self, search: Search | None, size: int) -> None:
        if search and search.points is None:
            self.found = self.found.at_most(size - 1, SOLVER)
        elif search and search.points:
            self.found = self.found.at_least(size, shown_by(search.points, COMPUTED))

    def try_set(self, points: Points) -> bool:
        number, support = self.family.count(points)
        if number == 1 << len(points):
            self.found = self.found.at_least(len(points), shown_by(points, support))
        return number == 1 << len(points)

    def by_candidates(self, size: int) -> None:
        if self.family.counts_quickly:
            attempt(_CANDIDATES_WORK, lambda: any(map(self.try_set, candidate_sets(self.family.domain, size))))

    def by_orders(self, size: int) -> None:
        most = attempt(_ORDERS_WORK, lambda: most_by_orders(self.family, size))
        if most and most.number < 1 << size:
            self.found = self.found.at_most(size - 1, by_lemma("order_patterns"))
        elif most and most.points and self.family.counts_quickly:
            self.try_set(most.points)

    def by_linear_solver(self, size: int) -> None:
        if free_points.is_jointly_linear(self.family):
            self.record(attempt(_LINEAR_WORK, lambda: free_points.shattered_set(self.family, size)), size)

    def by_crowds(self, size: int) -> None:
        from vcproofs.hypotheses.capacity.crowds import Crowd  # NumPy is slow to import.

        def search() -> Search | None:
            for scale in _SCALES:
                if scale not in self.crowds:
                    self.crowds[scale] = Crowd(self.family, scale)
                if points := self.crowds[scale].shattered_set(size):
                    return Search(points)
            return None

        self.record(attempt(_CROWD_WORK, search), size)

    def by_abstraction(self, size: int) -> None:
        if not free_points.is_jointly_linear(self.family):
            self.record(attempt(_LINEAR_WORK, lambda: free_points.no_set_by_abstraction(self.family, size)), size)

    def by_nonlinear_solver(self, size: int) -> None:
        if free_points.is_small_enough(self.family, size) and not free_points.is_jointly_linear(self.family):
            self.record(attempt(_NONLINEAR_WORK, lambda: free_points.shattered_set(self.family, size)), size)
