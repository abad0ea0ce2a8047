"""Putting rewritings together."""

from collections.abc import Callable, Sequence
from math import prod

from flint import fmpq

from vcproofs.derive.context import Context, Rewriting
from vcproofs.derive.facts import UNIT, Fact, Piece, identity, promised, total
from vcproofs.kernel.polynomials import Poly, form
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.terms import ZERO, Term, app


def by_equation(old: Poly, new: Poly, make: Callable[[], Theorem], backwards: bool = False) -> Rewriting:
    """The theorem equates a term of the old form with one of the new, or with `backwards` the new with the old."""
    if backwards:
        return Rewriting(new, promised(new - old, "=", make).scaled(fmpq(-1)))
    return Rewriting(new, promised(old - new, "=", make))


def by_identity(old: Poly, new: Poly) -> Rewriting:
    return Rewriting(new, None if old == new else identity(old - new))


def then(first: Rewriting, second: Rewriting) -> Rewriting:
    if first.why is None or second.why is None:
        return Rewriting(second.poly, first.why or second.why)
    return Rewriting(second.poly, total([first.why, second.why]))


def onwards(k: Context, first: Rewriting) -> Rewriting:
    return then(first, k.normal(first.poly))


def scaled(rewriting: Rewriting, factor: Poly) -> Rewriting:
    return Rewriting(rewriting.poly * factor, rewriting.why and rewriting.why.weighted(factor))


def summed(parts: Sequence[Rewriting]) -> Rewriting:
    reasons = [part.why for part in parts if part.why]
    return Rewriting(Poly.total(part.poly for part in parts), total(reasons) if reasons else None)


def multiplied(factors: Sequence[tuple[Poly, Rewriting]]) -> Rewriting:
    """A product, with its factors rewritten one after another."""
    olds, news = [old for old, _ in factors], [new.poly for _, new in factors]
    result = prod(news, start=UNIT)
    if all(new.why is None for _, new in factors):
        return Rewriting(result)

    def pieces() -> list[Piece]:
        steps = (
            new.why.weighted(prod((*news[:place], *olds[place + 1 :]), start=UNIT))
            for place, (_, new) in enumerate(factors)
            if new.why
        )
        return [piece for step in steps for piece in step.pieces()]

    return Rewriting(result, Fact(prod(olds, start=UNIT) - result, "=", pieces))


def is_usable(k: Context, poly: Poly) -> bool:
    """Whether its denominators are plainly not zero, and its radicands plainly not negative."""
    for monomial in poly.terms:
        for atom, exponent in monomial:
            if exponent.denominator > 1 and not k.truth(app(">=", atom.term, ZERO)):
                return False
            if exponent < 0 and not k.truth(app("!=", atom.term, ZERO)):
                return False
    return True


def usable_form(k: Context, term: Term) -> Poly | None:
    found = form(term)
    return found.poly if k.meets(found.needs) else None


def form_of(op: str, *args: Poly) -> Poly:
    return form(app(op, *(each.term for each in args))).poly
