"""Normal forms as products: common factors by hand, and the rest by FLINT over opaque generators."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from vcproofs.algebra.poly import Bracket, Poly, merged, tidy
from vcproofs.caching import memoised
from vcproofs.kernel import polynomials as kernel
from vcproofs.logic.terms import Rational, Term
from vcproofs.solvers.polynomials import MAX_DEGREE, Generators, Product, factor_sum, is_worth_factoring

_Form = TypeVar("_Form", Poly, kernel.Poly)


class Factored(NamedTuple):
    coefficient: Rational
    powers: dict[Term, Rational]


def common_powers(poly: _Form) -> dict[Any, Rational]:
    """Each atom's least exponent, which is negative for a denominator."""
    monomials = [dict(monomial) for monomial in poly.terms]
    least = {atom: min(powers.get(atom, 0) for powers in monomials) for atom in poly.atoms}
    return {atom: exponent for atom, exponent in least.items() if exponent}


def divided(poly: _Form, powers: dict[Any, Rational]) -> _Form:
    inverse = tuple((atom, -exponent) for atom, exponent in powers.items())
    return poly.total(poly.product(monomial + inverse, each) for monomial, each in poly.terms.items())


def primitive(poly: _Form) -> tuple[kernel.Coefficient, _Form]:
    """A rational, and a multiple of the normal form with coprime integer coefficients and a positive first one."""
    content = -poly.content if poly.ordered[0][1] < 0 else poly.content
    return content, poly if content == 1 else poly.scaled(poly.ratio(content.denominator, content.numerator))


@memoised(8192)
def factor(poly: Poly) -> Factored:
    """The coefficient is 0 only for zero. Callers must not change the result."""
    if len(poly.terms) <= 1:
        monomial, coefficient = next(iter(poly.terms.items()), ((), 0))
        return Factored(coefficient, dict(monomial))
    if common := common_powers(poly):
        rest = factor(divided(poly, common))
        return _times(rest, Factored(1, common))
    generators = _generators([poly])
    polynomial = generators.polynomial(poly.ordered)
    if not is_worth_factoring(polynomial):
        return _bracketed(poly)
    constant, factors = factor_sum((((polynomial, 1),),), len(generators))
    result = Factored(tidy(constant), {})
    for each, power in factors:
        part = _bracketed(Poly.total(Poly.product(powers.items(), scale) for powers, scale in generators.terms(each)))
        scaled = {atom: exponent * power for atom, exponent in part.powers.items()}
        result = _times(result, Factored(part.coefficient**power, scaled))
    return result


def is_identically_zero(poly: Poly) -> bool:
    """Whether a normal form with brackets in it, such as denominators, is zero as a rational function of its atoms."""
    brackets = [atom for atom in poly.atoms if isinstance(atom, Bracket)]
    if len(poly.terms) < 2 or not brackets:
        return not poly.terms
    common = [(atom, -exponent) for atom, exponent in common_powers(poly).items()]
    summands = [(merged(monomial, common), coefficient) for monomial, coefficient in poly.terms.items()]
    if any(powers.get(bracket, 0) > 4 * MAX_DEGREE for powers, _ in summands for bracket in brackets):
        return False
    wholes: list[dict[Term, int]] = [{atom: int(powers.get(atom, 0)) for atom in brackets} for powers, _ in summands]
    rests = [
        Poly.product(((atom, exponent - whole.get(atom, 0)) for atom, exponent in powers.items()), coefficient)
        for (powers, coefficient), whole in zip(summands, wholes, strict=True)
    ]
    generators = _generators([*rests, *(bracket.poly for bracket in brackets)])
    bases = {each: generators.polynomial(each.poly.ordered) for each in brackets}
    products: list[Product] = [
        ((generators.polynomial(rest.ordered), 1), *((bases[each], whole[each]) for each in brackets))
        for rest, whole in zip(rests, wholes, strict=True)
    ]
    return not factor_sum(tuple(products), len(generators), factored=False)[0]


def _times(left: Factored, right: Factored) -> Factored:
    powers = merged(left.powers.items(), right.powers.items())
    return Factored(left.coefficient * right.coefficient, {atom: each for atom, each in powers.items() if each})


def _bracketed(poly: Poly) -> Factored:
    if len(poly.terms) <= 1:
        return factor(poly)
    content, rest = primitive(poly)
    return Factored(content, {Bracket(rest): 1})


def _generators(polys: Iterable[Poly]) -> Generators[Term]:
    return Generators(power for poly in polys for monomial, _ in poly.ordered for power in monomial)
