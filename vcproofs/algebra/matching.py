"""Matching that passes over numbers which differ, since a step may need Pascal's rule one row away."""

from collections.abc import Iterator
from itertools import product

from vcproofs.algebra.knowledge import Knowledge, knowing
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.rules import KEY_OPERATORS
from vcproofs.logic.definedness import finite
from vcproofs.logic.sorts import COMPARISONS, NUMERIC, PROBABILITY, Sort
from vcproofs.logic.substitution import are_alike, instance
from vcproofs.logic.terms import (
    ONE,
    TRUE,
    App,
    Bind,
    Num,
    Term,
    Var,
    app,
    literal,
    multiply,
    number,
    operator_of,
    subtract,
)
from vcproofs.notation.patterns import Binding, Matcher

_MAX_SPLITS = 4


class Nearly(Matcher):
    """It may find several ways, and may leave holes open."""

    def __init__(self, k: Knowledge, holes: frozenset[Var]) -> None:
        super().__init__(holes)
        self.k = k

    def at(self, pattern: Term, term: Term, found: Binding, depth: int = 0) -> list[Binding]:
        """Only the outermost operator must agree. One comparison is as good as another, either way round."""
        if operator_of(pattern) not in COMPARISONS or operator_of(term) not in COMPARISONS:
            return self.part_by_part(pattern, term, found, depth)
        return [
            way
            for sides in (term.children, term.children[::-1])
            if operator_of(pattern.children[0]) == operator_of(sides[0])
            for way in self.in_pairs(pattern.children, sides, found, depth)
        ]

    def are_equal(self, one: Term, other: Term) -> bool:
        is_function = isinstance(one, Var) and one.takes
        return (one.sort in NUMERIC and not is_function) or are_alike(one, other)

    def fits(self, hole: Var, term: Term) -> bool:
        takes = term.takes if isinstance(term, Var) else ()
        return takes == hole.takes and _may_hold(hole, term)

    def compound(self, pattern: Term, term: Term, found: Binding, depth: int) -> list[Binding]:
        """A number is solved for where it can be."""
        unknown, *others = pattern.free & self.holes
        if not others and (solved := self._solved(pattern, unknown, term)):
            return self.match(unknown, solved, found, depth)
        if _may_split(pattern, term):
            return self._split(pattern, term, found, depth)
        return self.at(pattern, term, found, depth) or ([found] if pattern.sort in NUMERIC else [])

    def bodies(self, pattern: Bind, term: Bind, found: Binding, depth: int) -> list[Binding]:
        """A hole for a function takes the whole body. Otherwise a summand is matched factor by factor."""
        wanted, body, indices = instance(pattern, *term.variables), term.body, term.variables
        while operator_of(wanted) == operator_of(body) and operator_of(wanted) in ("Pr", "abs"):
            wanted, body = wanted.children[0], body.children[0]
        head = wanted.children[0] if operator_of(wanted) == "apply" else None
        if isinstance(head, Var) and head in self.holes and wanted.children[1:] == indices:
            fits = head not in found and _may_hold(head, body) and finite(body) == TRUE
            return [{**found, head: Bind("lambda", indices, body)}] if fits else []
        ways = self._by_factors(wanted, body, indices[0], found, depth) if wanted.sort in NUMERIC else []
        return [way for way in ways if all(way[hole].free.isdisjoint(indices) for hole in way if hole not in found)]

    def _split(self, pattern: Term, term: Term, found: Binding, depth: int) -> list[Binding]:
        parts, op = term.children, str(operator_of(pattern))
        if operator_of(term) != op:
            return [found]
        ways = []
        for place, part in enumerate(parts[:_MAX_SPLITS]):
            others = parts[:place] + parts[place + 1 :]
            rest = App(op, others) if len(others) > 1 else others[0]
            ways += self.in_pairs(pattern.children, (part, rest), found, depth)
        return ways

    def _solved(self, pattern: Term, unknown: Var, term: Term) -> Term | None:
        if pattern.sort not in NUMERIC or unknown.sort not in NUMERIC or unknown.takes or term.sort not in NUMERIC:
            return None
        poly = knowing(()).normal(pattern)
        slope = Poly.total(
            Poly({tuple(each for each in monomial if each != (unknown, 1)): coefficient})
            for monomial, coefficient in poly.terms.items()
            if (unknown, 1) in monomial
        )
        rest = poly - slope * Poly.atom(unknown)
        if len(slope.terms) != 1 or slope.free or unknown in rest.free:
            return None
        solution = subtract(term, rest.term) if slope.constant == 1 else app("/", subtract(term, rest.term), slope.term)
        is_simple = operator_of(term) in ("+", "*", "neg", None) or unknown.sort is Sort.INTEGER
        return self.k.normal(solution).term if is_simple else solution

    def _by_factors(self, pattern: Term, body: Term, index: Var, found: Binding, depth: int) -> list[Binding]:
        """A base such as the x of x^i collects the powers that grow with i."""
        wanted, present = list(_factors(pattern, 1)), list(_factors(body, 1))
        slopes = [(base, _slope(exponent, index) * sign) for base, exponent, sign in present]
        bases = [(base, _slope(exponent, index)) for base, exponent, _ in wanted if base in self.holes]
        for base, direction in bases:
            powers = [
                (each, slope * direction)
                for each, slope in slopes
                if slope * direction > 0 or (slope and len(bases) == 1)
            ]
            if not powers and len(bases) == 1:
                return []
            if isinstance(base, Var) and direction and base not in found:
                value = multiply(*(each if slope == 1 else app("^", each, number(slope)) for each, slope in powers))
                found = {**found, base: value} if self.fits(base, value) else found
        others = [base for base, _, _ in wanted if operator_of(base) in KEY_OPERATORS]
        options = [[each for each, _, _ in present if operator_of(each) == operator_of(base)] for base in others]
        return [way for chosen in product(*options) for way in self.in_pairs(others, chosen, found, depth)]


def _may_hold(hole: Var, term: Term) -> bool:
    has_its_sort = term.sort is hole.sort or (hole.sort is Sort.REAL and term.sort is Sort.INTEGER)
    return has_its_sort and (hole.random or not _is_random(term))


def _slope(exponent: Term, index: Var) -> int:
    slope = knowing(()).normal(exponent).terms.get(((index, 1),), 0)
    return int(slope) if slope.denominator == 1 else 0


def _may_split(pattern: Term, term: Term) -> bool:
    """Whether a pattern of two parts may match one part of the term and all the rest."""
    is_longer_union = operator_of(pattern) == operator_of(term) == "or" and len(term.children) > 2
    return len(pattern.children) == 2 and (operator_of(pattern) in ("+", "*") or is_longer_union)


def _factors(term: Term, sign: int) -> Iterator[tuple[Term, Term, int]]:
    """Each factor's base, its exponent, and -1 if it is in a denominator."""
    match term:
        case App("*", args):
            for arg in args:
                yield from _factors(arg, sign)
        case App("/", (top, bottom)):
            yield from (*_factors(top, sign), *_factors(bottom, -sign))
        case App("^", (base, exponent)) if literal(exponent) is None:
            yield base, exponent, sign
        case _ if not isinstance(term, Num):
            yield term, ONE, sign


def _is_random(term: Term) -> bool:
    if operator_of(term) in PROBABILITY:
        return False
    return term.random if isinstance(term, Var) else any(map(_is_random, term.children))
