"""The growth function at one N."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import inf

from vcproofs.hypotheses.candidates import candidate_sets
from vcproofs.hypotheses.capacity.ceilings import growth_ceiling
from vcproofs.hypotheses.capacity.dimension import inhabited, law_of
from vcproofs.hypotheses.capacity.free_points import set_with_labelings
from vcproofs.hypotheses.capacity.library import growth_fact, is_large
from vcproofs.hypotheses.capacity.listed import most_labelings
from vcproofs.hypotheses.capacity.permutations import most_by_orders
from vcproofs.hypotheses.capacity.ranges import Range, exactly, sauer_sum
from vcproofs.hypotheses.classes.pieces import without_certificates
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.points import Points
from vcproofs.logic.arithmetic import MAX_EXACT_BITS
from vcproofs.logic.budget import TooLarge, attempt, remembered
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import COMPUTED, SOLVER, by_lemma
from vcproofs.logic.terms import Num, Term

_METHOD_WORK = 150_000
_MAX_SEARCHED_SIZE = 12


class Growth:
    """The growth function of one settled class, which works out what all its values share only once."""

    def __init__(self, term: Term, dimension: Callable[[], Range]) -> None:
        self.term, self.dimension = term, dimension
        self.is_cited = is_large(term) and growth_fact(term, Num(0)) is not None
        self.family = None if self.is_cited else inhabited(term)
        self.law = self.family and law_of(self.family)

    def at(self, size: int) -> Range:
        if self.law:
            return exactly(self.law.at(size), self.law.support)
        if fact := growth_fact(self.term, Num(size)):
            value = evaluate(fact.value)
            if not isinstance(value, int):
                raise TooLarge("a value of a growth function")
            return exactly(value, fact.support)
        if not size or self.family is None:
            return exactly(1, COMPUTED)
        dimension = self.dimension()
        if size <= dimension.low:
            if size > MAX_EXACT_BITS:
                raise TooLarge("a value of a growth function")
            return exactly(1 << size, without_certificates([dimension.from_below]))
        return _searched(self.family, size, dimension)


@remembered
def _searched(family: HypothesisClass, size: int, dimension: Range) -> Range:
    search = _GrowthSearch(family, size, dimension)
    for method in (
        search.by_listing,
        search.by_shape,
        search.by_candidates,
        search.by_orders,
        search.by_crowd,
        search.by_solver,
    ):
        if not search.found.is_exact:
            with suppress(Unevaluable):
                attempt(_METHOD_WORK, method)
    return search.found


class _GrowthSearch:
    def __init__(self, family: HypothesisClass, size: int, dimension: Range) -> None:
        self.family, self.size, self.dimension = family, size, dimension
        self.found = Range().at_least(1 << int(dimension.low), without_certificates([dimension.from_below]))
        if dimension.high < inf or size <= _MAX_SEARCHED_SIZE:
            # Just past the dimension, the sum says no more than that one labeling is missing.
            lemma = by_lemma("counting_bound") if size > dimension.high + 1 else COMPUTED
            self.found = self.found.at_most(
                sauer_sum(size, dimension.high), without_certificates([dimension.from_above, lemma])
            )

    def try_set(self, points: Points) -> bool:
        self.found = self.found.at_least(*self.family.count(points))
        return self.found.is_exact

    def by_listing(self) -> None:
        if members := self.family.domain.members:
            masks, support = self.family.dichotomies(members)
            self.found = self.found.at_most(len(masks), support)
            self.found = exactly(most_labelings(masks, len(members), self.size, self.dimension.high), support)

    def by_shape(self) -> None:
        self.found = self.found.at_most(*growth_ceiling(self.family, self.size))

    def by_candidates(self) -> None:
        any(map(self.try_set, candidate_sets(self.family.domain, min(self.size, _MAX_SEARCHED_SIZE))))

    def by_orders(self) -> None:
        if most := most_by_orders(self.family, self.size):
            self.found = self.found.at_most(most.number, by_lemma("order_patterns"))
            if most.points:
                self.try_set(most.points)

    def by_crowd(self) -> None:
        from vcproofs.hypotheses.capacity.crowds import Crowd  # NumPy is slow to import.

        if self.size <= 8:
            crowd = Crowd(self.family, Fraction(1))
            self.try_set(crowd.located(crowd.best_set(self.size)))

    def by_solver(self) -> None:
        while not self.found.is_exact:
            before = self.found
            search = set_with_labelings(self.family, self.size, int(before.low) + 1)
            if search and search.points is None:
                self.found = before.at_most(before.low, SOLVER)
            elif search and search.points:
                self.try_set(search.points)
            if self.found == before:
                return
