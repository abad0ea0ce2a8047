"""Forms as products, by FLINT."""

from math import prod
from typing import NamedTuple

from flint import fmpq

from vcproofs.algebra.factoring import common_powers, divided, primitive
from vcproofs.algebra.poly import tidy
from vcproofs.caching import memoised
from vcproofs.kernel.polynomials import Atom, Coefficient, Poly, expands, rational
from vcproofs.logic.terms import Rational
from vcproofs.solvers.polynomials import Generators, Polynomial, factor_sum, is_worth_factoring


class Factored(NamedTuple):
    """Each base is an atom, a prime under a root, or a sum. Callers must not change it."""

    coefficient: Coefficient
    powers: dict[Poly, Rational]


def base_of(atom: Atom) -> Poly:
    return Poly.atom(atom) if atom.base is None else atom.base


@memoised(8192)
def factored(poly: Poly) -> Factored:
    """Only so far as the kernel can multiply it back. It keeps a high power of a sum whole."""
    found = _fully_factored(poly)
    in_the_form = ((base_of(atom), exponent) for monomial in poly.terms for atom, exponent in monomial)
    if not any(_is_kept_whole(*each) for each in (*in_the_form, *found.powers.items())):
        return found
    product = prod((base.power(exponent) for base, exponent in found.powers.items()), start=Poly.of(1))
    if (poly - product.scaled(found.coefficient)).is_zero:
        return found
    content, rest = primitive(poly)
    return Factored(content, {rest: 1})


def _is_kept_whole(base: Poly, exponent: Rational) -> bool:
    return exponent > 1 and not expands(base, int(exponent))


def _fully_factored(poly: Poly) -> Factored:
    if poly.constant is not None:
        return Factored(poly.constant, {})
    if common := common_powers(poly):
        single = len(poly.terms) == 1
        left = Factored(poly.ordered[0][1], {}) if single else factored(divided(poly, common))
        return _product([(left, 1), *(_of_power(atom, exponent) for atom, exponent in common.items())])
    content, rest = primitive(poly)
    return _product([(Factored(content, {}), 1), *((_as_factor(each), times) for each, times in _irreducible(rest))])


def _of_power(atom: Atom, exponent: Rational) -> tuple[Factored, Rational]:
    is_whole_sum = atom.base is not None and exponent.denominator == 1
    return (factored(base_of(atom)) if is_whole_sum else Factored(fmpq(1), {base_of(atom): 1})), exponent


def _as_factor(poly: Poly) -> Factored:
    if len(poly.terms) <= 1:
        return factored(poly)
    content, rest = primitive(poly)
    return Factored(content, {rest: 1})


def _product(parts: list[tuple[Factored, Rational]]) -> Factored:
    coefficient, powers = fmpq(1), dict[Poly, Rational]()
    for part, times in parts:
        coefficient *= part.coefficient ** int(times)
        for base, exponent in part.powers.items():
            powers[base] = powers.get(base, 0) + exponent * times
    return Factored(coefficient, {base: tidy(exponent) for base, exponent in powers.items() if exponent})


def _irreducible(poly: Poly) -> list[tuple[Poly, int]]:
    generators = Generators(sorted(power for monomial in poly.terms for power in monomial))
    polynomial = generators.polynomial((monomial, rational(each)) for monomial, each in poly.terms.items())
    if not is_worth_factoring(polynomial):
        return [(poly, 1)]
    scale, factors = factor_sum((((polynomial, 1),),), len(generators))

    def back(factor: Polynomial) -> Poly:
        return Poly.total(Poly.product(powers.items()) * Poly.of(each) for powers, each in generators.terms(factor))

    return [(Poly.of(scale), 1), *sorted(((back(factor), times) for factor, times in factors), key=repr)]
