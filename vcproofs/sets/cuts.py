"""Where comparisons clash only because some numbers are whole: the statements to split on."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, gcd, lcm

from vcproofs.kernel.polynomials import Monomial, Poly, rational
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Term, app, number
from vcproofs.sets.atoms import Row


def _is_whole(monomial: Monomial) -> bool:
    return all(atom.term.sort is Sort.INTEGER and type(power) is int and power > 0 for atom, power in monomial)


def cuts(rows: Sequence[tuple[Row, bool]]) -> Iterator[Term]:
    """Each inequality that is about whole numbers once the equations are put in, rounded. A row is `=` or `<=`."""
    equations = [row.poly for row, truth in rows if row.op == "=" and truth]
    # Each says that its polynomial is at most 0, or is less.
    bounds = [
        (row.poly if (row.op[0] == "<") == truth else -row.poly, not truth) for row, truth in rows if row.op != "="
    ]
    # Solving for a whole number with any other coefficient would lose that it is whole.
    while pivots := [(e, m) for e in equations for m, size in e.ordered if m and (not _is_whole(m) or abs(size) == 1)]:
        equation, pivot = min(pivots, key=lambda each: _is_whole(each[1]))
        equations = [_without(each, equation, pivot) for each in equations if each is not equation]
        bounds = [(_without(poly, equation, pivot), is_strict) for poly, is_strict in bounds]
    bounds += [(poly, False) for each in equations for poly in (each, -each)]
    for poly, is_strict in bounds:
        varying = Poly({monomial: each for monomial, each in poly.terms.items() if monomial})
        if varying.terms and all(map(_is_whole, varying.terms)):
            sizes = [Fraction(rational(each)) for each in varying.terms.values()]
            unit = Fraction(gcd(*(each.numerator for each in sizes)), lcm(*(each.denominator for each in sizes)))
            most = -Fraction(rational(poly.terms[()]) if () in poly.terms else 0) / unit
            yield app("<=", (varying * Poly.of(1 / unit)).term, number(ceil(most) - 1 if is_strict else floor(most)))


def _without(poly: Poly, equation: Poly, pivot: Monomial) -> Poly:
    if pivot not in poly.terms:
        return poly
    return poly - equation * Poly({(): poly.terms[pivot] / equation.terms[pivot]})
