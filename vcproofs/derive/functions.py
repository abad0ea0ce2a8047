"""Normal forms of the other functions: sizes, extremes, floors, binomials and factorials."""

from vcproofs.algebra.factoring import primitive
from vcproofs.derive.context import Context, Rewriting
from vcproofs.derive.facts import NOTHING, UNIT
from vcproofs.derive.rewriting import by_equation, form_of, onwards, scaled, then, usable_form
from vcproofs.derive.rules import by_computing
from vcproofs.kernel.polynomials import Poly, form, rational
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Term, app

_MAX_EXPANDED = 12


def is_whole(*polys: Poly) -> bool:
    return all(each.term.sort is Sort.INTEGER for each in polys)


def absolute(k: Context, inner: Poly) -> Rewriting:
    start, x = form_of("abs", inner), inner.term
    if k.sign(inner):
        return by_equation(start, inner, lambda: k.applied("abs_of_positive", x=x))
    if k.sign(-inner):
        return by_equation(start, -inner, lambda: k.applied("abs_of_negative", x=x))
    content, rest = primitive(inner)
    if content == 1:
        return Rewriting(start)
    scale = UNIT.scaled(content)
    result = form_of("abs", scale) * form_of("abs", rest)
    return onwards(k, by_equation(start, result, lambda: k.applied("abs_product", x=scale.term, y=rest.term)))


def ceiling(k: Context, inner: Poly) -> Rewriting:
    step = by_equation(
        form_of("ceil", inner), -form_of("floor", -inner), lambda: k.applied("ceil_as_floor", x=inner.term)
    )
    return onwards(k, step)


def choice(k: Context, term: App) -> Rewriting:
    start, (test, x, y) = form(term).poly, term.args
    for name, condition, branch in (("if_true", test, x), ("if_false", app("not", test), y)):
        if k.truth(condition) and (result := usable_form(k, branch)) is not None:
            return onwards(k, by_equation(start, result, lambda: k.applied(name, T=test, x=x, y=y)))  # noqa: B023
    return Rewriting(start)


def binomial(k: Context, top: Poly, bottom: Poly) -> Rewriting:
    """With n >= 0, C(n, k) is a polynomial in n for each fixed k, and for each fixed n - k."""
    start, n, j = form_of("C", top, bottom), top.term, bottom.term
    if not is_whole(top, bottom) or not k.sign(top):
        return Rewriting(start)
    if k.positive(-bottom) or k.positive(bottom - top):
        return by_equation(start, NOTHING, lambda: k.applied("binomial_outside", n=n, k=j))
    if not bottom.terms:
        return by_equation(start, UNIT, lambda: k.applied("binomial_zero", n=n))
    if bottom.constant is not None and bottom.constant <= _MAX_EXPANDED:
        ratio = (top - bottom + UNIT).scaled(1 / bottom.constant)
        result = ratio * form_of("C", top, bottom - UNIT)
        step = by_equation(start * bottom, result * bottom, lambda: k.applied("binomial_next", n=n, k=j))
        return then(scaled(step, bottom.power(-1)), scaled(binomial(k, top, bottom - UNIT), ratio))
    if (gap := (top - bottom).constant) is not None and gap <= _MAX_EXPANDED:
        step = by_equation(start, form_of("C", top, top - bottom), lambda: k.applied("binomial_mirror", n=n, k=j))
        return then(step, binomial(k, top, top - bottom))
    return Rewriting(start)


def lowered_factorial(k: Context, argument: Poly) -> Rewriting:
    """n! as n (n - 1)!, for an n that is plainly positive."""
    result = argument * form_of("!", argument - UNIT)
    return by_equation(form_of("!", argument), result, lambda: k.applied("factorial_next", n=argument.term))


def factorial(k: Context, argument: Poly) -> Rewriting:
    """(n + c)! in terms of n!, or of the nearest to it that is known to be defined."""
    offset = rational(argument.terms[()]) if () in argument.terms else 0
    if is_whole(argument) and 0 < offset <= _MAX_EXPANDED and k.sign(argument - UNIT):
        return onwards(k, lowered_factorial(k, argument))
    return Rewriting(form_of("!", argument))


def computed(term: Term, value: Poly) -> Rewriting:
    return by_equation(form(term).poly, value, lambda: by_computing(app("=", term, value.term)))
