"""What follows from a comparison by one move of isolating an unknown: clearing denominators, taking logarithms or
undoing them, and raising to a power. Two comparisons that such moves connect meet in a common form."""

from collections.abc import Iterator
from contextlib import suppress
from math import lcm

from flint import fmpq

from vcproofs.algebra.factoring import common_powers
from vcproofs.derive.context import Context
from vcproofs.derive.facts import NOTHING, Fact, promised
from vcproofs.derive.rewriting import usable_form
from vcproofs.kernel.polynomials import Coefficient, Monomial, Poly
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.terms import Num, Term, app, magnitude, operator_of

_MAX_FORMS = 8
_MAX_TERMS = 16
_MAX_WEIGHT = 12


def cleared(k: Context, fact: Fact) -> Fact:
    """Divided by those common factors, denominators included, whose sign is plain and strict."""
    inverse = ((atom, -exponent) for atom, exponent in common_powers(fact.poly).items())
    usable = tuple(each for each in inverse if (found := k.of_monomial((each,))) and found.is_strict)
    if not usable:
        return fact
    # Each term is multiplied apart, so that a sum meets its own reciprocal before it is multiplied out.
    multipliers = [found for each in usable if (found := k.of_monomial((each,)))]
    sign = (-1) ** sum(each.poly.ordered[0][1] < 0 for each in multipliers)
    poly = Poly.total(Poly.product(monomial + usable, sign * each) for monomial, each in fact.poly.terms.items())
    if fact.op == "=":
        return fact.weighted(Poly.product(usable, sign)).restated(poly)
    return k.product([(fact, 1), *((_as_sum(each), 1) for each in multipliers)]).restated(poly)


def _as_sum(fact: Fact) -> Fact:
    ((monomial, coefficient),) = fact.poly.terms.items()
    return fact.restated(Poly.product(monomial, coefficient))


def consequences(k: Context, fact: Fact, expands: bool) -> list[Fact]:
    """Without `expands`, no law rewrites a term, so only the moves that need none are made."""
    found = [fact] if fact.op != "=" else [_weakened(fact), _weakened(fact.scaled(fmpq(-1)))]
    seen, first = {_key(each.poly) for each in found}, len(found)
    for each in found:
        with suppress(TooLarge):
            for moved in _moves(k, each, expands) if each.poly.constant is None else ():
                if len(found) < first * _MAX_FORMS and _key(moved.poly) not in seen:
                    seen.add(_key(moved.poly))
                    found.append(moved)
    return found[first:]


def _weakened(equation: Fact) -> Fact:
    return Fact(equation.poly, ">=", equation.pieces)


def _key(poly: Poly) -> Poly:
    return poly.scaled(1 / poly.content) if poly.terms else poly


def _moves(k: Context, fact: Fact, expands: bool) -> Iterator[Fact]:
    poly, plain = fact.poly, cleared(k, fact)
    if plain is not fact:
        yield plain
    if len(poly.terms) > _MAX_TERMS:
        return
    exponentials = [monomial for monomial in poly.terms if _is_exponential(monomial)]
    if expands and exponentials and (plain is fact or len(poly.terms) == 2):
        for larger, smaller in _sides(k, poly, exponentials):
            if k.positive(smaller):
                yield from through(k, fact, "ln", larger, smaller, expands)
    elif expands and plain is fact and any(operator_of(atom.term) == "ln" and atom.term.free for atom in poly.atoms):
        yield from _exponentiated(k, fact)
    radicals = [monomial for monomial in poly.terms if _root_degree(monomial) > 1]
    if 0 < len(radicals) <= 3 and (degree := lcm(*map(_root_degree, radicals))) <= 6:
        for larger, smaller in _sides(k, poly, radicals):
            for raised in through(k, fact, "power", larger, smaller, expands, p=Num(degree)) if k.sign(smaller) else ():
                if sum(_root_degree(monomial) > 1 for monomial in raised.poly.terms) < len(radicals):
                    yield raised


def _exponentiated(k: Context, fact: Fact) -> Iterator[Fact]:
    scaled = fact.scaled(1 / fact.poly.content)
    for each in (scaled, *(scaled.scaled(1 / weight) for weight in _weights(scaled.poly)[:1])):
        if all(weight <= _MAX_WEIGHT for weight in _weights(each.poly)):
            larger = Poly({monomial: c for monomial, c in each.poly.terms.items() if c > 0})
            yield from through(k, each, "exp", larger, larger - each.poly, expands=True)
            return


def _weights(poly: Poly) -> list[Coefficient]:
    return [abs(c) for monomial, c in poly.ordered if any(operator_of(atom.term) == "ln" for atom, _ in monomial)]


def through(
    k: Context, fact: Fact, name: str, larger: Poly, smaller: Poly, expands: bool, **values: Term
) -> Iterator[Fact]:
    """The fact says that one side is the larger, and so its image under an increasing function is."""
    x, y = smaller.term, larger.term
    images = [usable_form(k, app("^", each, values["p"]) if values else app(name, each)) for each in (y, x)]
    if images[0] is None or images[1] is None:
        return

    def make() -> Theorem:
        order = k.conclude(app("<" if fact.is_strict else "<=", x, y), fact)
        return k.applied(f"{name}_{'increasing' if fact.is_strict else 'monotone'}", order, x=x, y=y, **values)

    moved = promised(images[0] - images[1], fact.op, make)
    yield k.in_normal_form(moved) if expands else moved


def _is_exponential(monomial: Monomial) -> bool:
    return any(operator_of(atom.term) in ("exp", "^") or magnitude(exponent) > 24 for atom, exponent in monomial)


def _root_degree(monomial: Monomial) -> int:
    return lcm(*(each.denominator for atom, each in monomial if operator_of(atom.term) not in ("exp", "^", "e")))


def _sides(k: Context, poly: Poly, alone: list[Monomial]) -> Iterator[tuple[Poly, Poly]]:
    """Ways to write the form as a difference: with one of the terms `alone` on its side, or by the terms' signs."""
    for monomial in alone[: 1 if len(poly.terms) == 2 else 3]:
        part = Poly({monomial: poly.terms[monomial]})
        yield (part, part - poly) if k.sign(part) else (poly - part, -part)
    if len(alone) > 1 and len(poly.terms) > 2:
        parts = (Poly({monomial: each}) for monomial, each in poly.terms.items())
        larger = Poly.total([NOTHING, *filter(k.sign, parts)])
        yield larger, larger - poly
