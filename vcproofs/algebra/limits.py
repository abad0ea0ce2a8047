"""Limits at infinity, in each case of the signs that they depend on."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from flint import ctx

from vcproofs.algebra.asymptotics import Asymptotics, OpenSign, Unbounded
from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.routine import Hypotheses, prove, unproved_condition, with_definedness
from vcproofs.algebra.sampling import truth_at
from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.definedness import finite
from vcproofs.logic.meaning import NO_MEANING, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import instance, opened
from vcproofs.logic.terms import (
    INFINITY,
    ONE,
    TRUE,
    ZERO,
    Bind,
    Num,
    Term,
    Var,
    add,
    all_of,
    app,
    multiply,
    number,
    subtract,
    variables_of,
)
from vcproofs.solvers.limits import limit_at_infinity
from vcproofs.translation import deferred

_LARGE = Num(10**6)
_FAR = (Num(10**60), Num(10**400))
_TOLERANCE = number(Fraction(1, 20))
_SYMPY_COST = 10_000
_MAX_CASES = 27
_RELATIONS = {1: ">", -1: "<", 0: "="}


class _Case(NamedTuple):
    conditions: Hypotheses
    limit: Term


def far_out(limit: Bind, index: Var) -> Hypotheses:
    """What may be assumed of the index of a limit."""
    whole = (each for each in variables_of(limit) if each.sort is Sort.INTEGER and not each.takes)
    return tuple(app(">=", index, each) for each in (_LARGE, *whole))


@remembered
def limit_of(limit: Bind, hypotheses: Hypotheses) -> Term:
    """The limit, as a term in the other variables or as infinity."""
    (index,), body = opened(limit, variables_of(*hypotheses))
    eventually = (*hypotheses, *far_out(limit, index))
    # A normal form is a finite number, so it says nothing of a sequence whose terms are infinite.
    if unproved_condition(body, eventually) or not (finite(body) == TRUE or prove(finite(body), eventually)):
        raise Unevaluable(deferred("the sequence was not shown to be defined for all large {name}", name=index.name))
    try:
        cases = list(islice(_cases(body, index, eventually, {}), _MAX_CASES + 1))
    except Unevaluable:
        # SymPy takes any constant to be generic, so it is asked only about a sequence that has none.
        if limit.free or (found := _by_sympy(limit, index, eventually)) is None:
            raise
        return found
    if len(cases) > _MAX_CASES:
        raise Unevaluable("the limit has too many constants of unknown sign")
    return _joined(cases, hypotheses)


def _cases(body: Term, index: Var, hypotheses: Hypotheses, chosen: dict[Poly, int]) -> Iterator[_Case]:
    conditions = tuple(app(_RELATIONS[sign], _plainest(each, hypotheses), ZERO) for each, sign in chosen.items())
    k = knowing(with_definedness((*hypotheses, *conditions)))
    try:
        found = Asymptotics(k, index, chosen).limit(k.normal(body))
    except OpenSign as error:
        for sign in (each for each in _RELATIONS if each in k.signs(error.constant)):
            yield from _cases(body, index, hypotheses, {**chosen, error.constant: sign})
        return
    if found is Unbounded.BELOW:
        raise Unevaluable("the sequence may tend to minus infinity")
    yield _Case(conditions, found.term if isinstance(found, Poly) else INFINITY)


def _plainest(constant: Poly, hypotheses: Hypotheses) -> Term:
    """A term of the same sign, such as a - 8 for ln(a) - 3 ln(2), which is how an answer would put the case."""
    forms = knowing(with_definedness(hypotheses)).same_sign(constant, Poly.of(0))
    return min(forms, key=lambda form: sum(not isinstance(atom, Var) for atom in form.atoms)).term


def _joined(cases: list[_Case], hypotheses: Hypotheses) -> Term:
    first, *others = cases
    if all(each.limit == first.limit for each in others):
        return first.limit
    if INFINITY in (each.limit for each in cases):
        raise Unevaluable("whether the limit is finite may depend on the sign of a constant")
    if not unproved_condition(first.limit, hypotheses) and all(
        prove(app("=", first.limit, each.limit), (*hypotheses, *each.conditions)) for each in others
    ):
        return first.limit
    value = cases[-1].limit
    for conditions, limit in reversed(cases[:-1]):
        value = app("if", all_of(conditions), limit, value)
    return value


def _by_sympy(limit: Bind, index: Var, eventually: Hypotheses) -> Term | None:
    """Its answer is also compared with two far terms of the sequence, since it has known faults."""
    spend(_SYMPY_COST)
    k = knowing(with_definedness(eventually))
    value = limit_at_infinity(k.normal(instance(limit, index)).term)
    if value is None:
        return None
    near, far = (instance(limit, place) for place in _FAR)
    if value == INFINITY:
        agrees = app("<", app("max", near, ONE), far)
    else:
        agrees = app("<", app("abs", subtract(far, value)), multiply(_TOLERANCE, add(app("abs", value), _TOLERANCE)))
    with ctx.workprec(4096):
        return value if truth_at(agrees, {}, NO_MEANING) is True else None
