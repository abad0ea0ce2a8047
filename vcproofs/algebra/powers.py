"""Normal forms of quotients, powers, exponentials and logarithms."""

from fractions import Fraction
from math import floor, isqrt

from flint import fmpq

from vcproofs.algebra.factoring import Factored
from vcproofs.algebra.poly import MINUS_ONE, Bracket, Poly, is_natural, is_whole, merged, ratio
from vcproofs.algebra.signs import Signs
from vcproofs.caching import memoised
from vcproofs.kernel.polynomials import primes
from vcproofs.logic.arithmetic import MAX_EXACT_BITS, bits
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.terms import App, E, Rational, Term, app, magnitude, operator_of

_MAX_PEELED = 8


def quotient(k: Signs, top: Poly, bottom: Poly) -> Poly:
    if bottom.constant:
        return top * ratio(1, bottom.constant)
    below = k.factored(bottom)
    if not below.coefficient:
        return Poly.of(0)  # It is defined nowhere.
    inverse = [(atom, -exponent) for atom, exponent in below.powers.items()]
    if not any(isinstance(atom, Bracket) for atom in below.powers):
        return top * Poly.product(inverse, ratio(1, below.coefficient))
    above = k.factored(top)
    return Poly.product((*above.powers.items(), *inverse), ratio(above.coefficient, below.coefficient))


def power(k: Signs, base: Poly, exponent: Poly) -> Poly:
    fixed = exponent.constant
    if fixed is None:
        return _symbolic_power(k, base, exponent)
    if fixed in (0, 1):
        return base if fixed else Poly.of(1)
    if fixed in (2, 3) and len(base.terms) <= 8:
        return base * power(k, base, exponent - 1)
    coefficient, factors = k.factored(base)
    if not coefficient:
        return Poly.of(0)
    if fixed.denominator == 1:
        if magnitude(coefficient) != 1 and bits(coefficient) * magnitude(fixed) > MAX_EXACT_BITS:
            raise TooLarge("a power of a number")
        return Poly.product(_raised(factors, fixed), Fraction(coefficient) ** int(fixed))
    return Poly.product(_raised(_non_negative_factors(k, Factored(coefficient, factors), strict=False), fixed))


def _raised(powers: dict[Term, Rational], exponent: Rational) -> list[tuple[Term, Rational]]:
    return [(atom, each * exponent) for atom, each in powers.items()]


@memoised(1024)
def _primes(value: Rational) -> list[tuple[Term, Rational]]:
    return [(atom.term, times) for atom, times in primes(fmpq(value.numerator, value.denominator))]


def _non_negative_factors(k: Signs, product: Factored, strict: bool) -> dict[Term, Rational]:
    """A product that is not negative (with `strict`, positive) where it is used, as factors that are each so."""
    sign = 1 if product.coefficient > 0 else -1
    found = merged(_primes(magnitude(product.coefficient)), ())
    may_vanish: dict[Term, Rational] = {}
    unknown: dict[Term, Rational] = {}
    for atom, exponent in product.powers.items():
        signs = k.atom_signs(atom)
        if -1 in signs and exponent.denominator == 1:
            if 1 not in signs:
                poly = atom.poly if isinstance(atom, Bracket) else Poly.atom(atom)
                atom, sign = Bracket(-poly), -sign if exponent % 2 else sign
            elif exponent % 2:
                unknown[atom] = exponent
                continue
            else:
                atom = app("abs", atom)
        group = found if strict or exponent < 0 or 0 not in signs else may_vanish
        group[atom] = group.get(atom, 0) + exponent
    if not unknown and sign > 0:
        return _denested(k, merged(found.items(), may_vanish.items()))
    # Where another factor is zero, the rest may be negative, so it stays under the root with them.
    rest = merged(unknown.items(), may_vanish.items())
    if sign > 0 and len(rest) == 1:
        return merged(found.items(), rest.items())
    if strict and len(rest) > 1:
        # A positive product is the product of its factors' sizes.
        return merged(found.items(), [(app("abs", atom), exponent) for atom, exponent in rest.items()])
    # An odd power has the sign of its base, so a denominator can be brought up as x^-1 = x |x|^-2.
    raised = {atom: 1 if exponent < 0 else exponent for atom, exponent in rest.items()}
    lowered = [(app("abs", atom), exponent - 1) for atom, exponent in rest.items() if exponent < 0]
    return merged(merged(found.items(), lowered).items(), [(Bracket(Poly.product(raised.items(), sign)), 1)])


def _denested(k: Signs, factors: dict[Term, Rational]) -> dict[Term, Rational]:
    """Write each a + b sqrt(c) that is a square, such as 3 + 2 sqrt(2), as one."""
    result: dict[Term, Rational] = {}
    for atom, exponent in factors.items():
        root = _square_root(k, atom.poly) if isinstance(atom, Bracket) and not atom.free else None
        pieces = [(atom, exponent)]
        if root is not None:
            inner = _non_negative_factors(k, k.factored(root), strict=True)
            pieces = _raised(inner, 2 * exponent)
        result = merged(result.items(), pieces)
    return result


def _square_root(k: Signs, poly: Poly) -> Poly | None:
    whole, surd = poly.offset, poly - poly.offset
    square = (surd * surd).constant if len(surd.terms) == 1 else None
    if square is None or whole <= 0 or (gap := whole * whole - square) <= 0 or gap.denominator != 1:
        return None
    root = isqrt(int(gap))
    if root * root != gap:
        return None
    larger, smaller = (power(k, Poly.of(ratio(whole + each, 2)), Poly.of(Fraction(1, 2))) for each in (root, -root))
    return larger + smaller if surd.ordered[0][1] > 0 else larger - smaller


def logarithm(k: Signs, argument: Poly) -> Poly:
    product = k.factored(argument)
    if not product.coefficient:
        return Poly.of(0)  # It is defined nowhere.
    factors = _non_negative_factors(k, product, strict=True)
    return Poly.total(_logarithm_of_atom(k, atom) * exponent for atom, exponent in factors.items())


def _logarithm_of_atom(k: Signs, atom: Term) -> Poly:
    match atom:
        case App("e", _):
            return Poly.of(1)
        case App("exp", (argument,)):
            return k.normal(argument)
        case App("^", (base, exponent)) if k.is_positive(k.normal(base)):
            return k.normal(exponent) * _logarithm_of_atom(k, base)
    return Poly.atom(app("ln", atom))


def exponential(k: Signs, argument: Poly) -> Poly:
    """exp(c m ln b) is the atom b^m to the power c, and any other exp(c m) is the atom exp(m) to that power."""
    factors: list[tuple[Term, Rational]] = []
    for monomial, coefficient in argument.ordered:
        logarithms = [atom for atom, exponent in monomial if operator_of(atom) == "ln" and exponent == 1]
        rest = Poly({tuple(each for each in monomial if each[0] not in logarithms[:1]): 1})
        if logarithms:
            base = logarithms[0].children[0]
            factors.append((base if rest.constant else app("^", base, rest.term), coefficient))
        else:
            factors.append((app("exp", rest.term) if monomial else E, coefficient))
    return Poly.product(factors)


def _symbolic_power(k: Signs, base: Poly, exponent: Poly) -> Poly:
    if k.is_positive(base):
        return exponential(k, exponent * logarithm(k, base))
    if base.constant == 0 and k.is_positive(exponent):
        return base
    coefficient, factors = k.factored(base)
    if exponent.is_integer and coefficient:
        result = exponential(k, exponent * logarithm(k, Poly.of(magnitude(coefficient))))
        if coefficient < 0:
            result *= _power_of_atom(k, MINUS_ONE, exponent)
        # With zero among the factors, (x/y)^n = x^n y^-n still holds where both sides are defined, and n >= 0 there.
        for atom, each in factors.items():
            result *= _power_of_factor(k, atom, each, exponent)
        return result
    return Poly.atom(app("^", base.term, exponent.term))


def _power_of_factor(k: Signs, atom: Term, times: Rational, exponent: Poly) -> Poly:
    """(atom^times)^exponent, for an integer exponent."""
    poly = atom.poly if isinstance(atom, Bracket) else Poly.atom(atom)
    if k.atom_signs(atom) == {1}:
        return exponential(k, exponent * logarithm(k, poly) * times)
    if times.denominator == 1:
        return power(k, _power_of_atom(k, atom, exponent), Poly.of(times))
    return Poly.atom(app("^", Poly.product([(atom, times)]).term, exponent.term))


def _power_of_atom(k: Signs, atom: Term, exponent: Poly) -> Poly:
    """An integer power of a base of unknown sign. If the base may be zero, no negative exponent may be split off."""
    if atom == MINUS_ONE or 0 not in k.atom_signs(atom):
        constant = exponent.offset
    else:
        lowest = k.of(exponent).low
        constant = 0 if lowest < 0 else min(floor(lowest), max(exponent.offset, 0) + _MAX_PEELED)
    rest = exponent - constant
    splits = (
        atom == MINUS_ONE
        or 0 not in k.atom_signs(atom)
        or all(k.at_least(part) and is_natural(part.ordered[0][1]) for part in rest.parts())
    )
    if splits and all(map(is_whole, rest.terms)):
        result = Poly.product((app("^", atom, Poly({monomial: 1}).term), each) for monomial, each in rest.terms.items())
    else:
        result = Poly.atom(app("^", atom, rest.term))
    return result * (Poly.of(-1 if constant % 2 else 1) if atom == MINUS_ONE else Poly.product([(atom, constant)]))
