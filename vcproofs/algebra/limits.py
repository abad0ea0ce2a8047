"""Limits at infinity: found by SymPy on a normal form whose constants have known signs, and checked with balls."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from flint import ctx

from vcproofs.algebra.factoring import primitive
from vcproofs.algebra.knowledge import Knowledge, knowing
from vcproofs.algebra.poly import Bracket, Poly
from vcproofs.algebra.powers import logarithm
from vcproofs.algebra.routine import Hypotheses, prove, unproved_condition, with_definedness
from vcproofs.algebra.sampling import quick_points, truth_at
from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.meaning import NO_MEANING, Unevaluable
from vcproofs.logic.substitution import instance, opened, substitute
from vcproofs.logic.terms import (
    INFINITY,
    ONE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    Var,
    add,
    app,
    multiply,
    number,
    subtract,
    variables_of,
)
from vcproofs.solvers.limits import limit_at_infinity

_LARGE = Num(10**6)
_FAR = (Num(10**60), Num(10**400))
_TOLERANCE = number(Fraction(1, 20))
_SYMPY_COST = 10_000
_MAX_CASES = 12


@remembered
def limit_of(limit: Bind, hypotheses: Hypotheses) -> Term:
    """The limit, as a term in the other variables or as infinity."""
    (index,), body = opened(limit, variables_of(*hypotheses))
    eventually = (*hypotheses, app(">=", index, _LARGE))
    eventually += tuple(
        app(">=", index, each) for each in variables_of(limit) if each.sort == "integer" and not each.takes
    )
    if unproved_condition(body, eventually):
        raise Unevaluable(f"the sequence was not shown to be defined for all large {index.name}")
    k = knowing(with_definedness(eventually))
    translation = _Translation(k, index)
    sequence = translation.term(k.normal(body), is_outermost=True)
    value, *others = _by_cases(sequence, index, translation.constants, k)
    if not all(prove(app("=", value.limit, other.limit), (*hypotheses, *other.conditions)) for other in others):
        raise Unevaluable("the limit may depend on the sign of a constant, and the givens leave that open")
    _confirm(value.limit, limit, hypotheses)
    return value.limit


class _Case(NamedTuple):
    conditions: Hypotheses
    limit: Term


def _by_cases(sequence: Term, index: Var, constants: dict[Term, Var], k: Knowledge) -> Iterator[_Case]:
    """The limit for each choice of the constants' signs, so that SymPy never takes a zero for a generic value."""
    choices = [sorted(k.signs(k.normal(constant)), key=(1, -1, 0).index) for constant in constants]
    if prod(map(len, choices)) > _MAX_CASES:
        raise Unevaluable("the limit has too many constants of unknown sign")
    for signs in product(*choices):
        spend(_SYMPY_COST)
        signed = list(zip(constants.items(), signs, strict=True))
        sizes = {name: multiply(number(sign), name) for (_, name), sign in signed}
        found = limit_at_infinity(substitute(sequence, sizes), index)
        if found is None:
            raise Unevaluable("the limit could not be found")
        conditions = tuple(app("=><"[sign], constant, ZERO) for (constant, _), sign in signed)
        values = {name: multiply(number(sign), constant) for (constant, name), sign in signed}
        yield _Case(conditions, substitute(found, values))


def _confirm(value: Term, limit: Bind, hypotheses: Hypotheses) -> None:
    points = list(quick_points(tuple(variables_of(limit, *hypotheses)), hypotheses))
    near, far = (instance(limit, place) for place in _FAR)
    if value == INFINITY:
        agrees = app("<", app("max", near, ONE), far)
    else:
        agrees = app("<", app("abs", subtract(far, value)), multiply(_TOLERANCE, add(app("abs", value), _TOLERANCE)))
    with ctx.workprec(4096):
        if not points or any(truth_at(agrees, point, NO_MEANING) is not True for point in points):
            raise Unevaluable("the limit that was found could not be confirmed numerically")


class _Translation:
    """Writes a normal form with one symbol for each coefficient that has variables in it."""

    def __init__(self, k: Knowledge, index: Var) -> None:
        self.k = k
        self.index = index
        self.constants: dict[Term, Var] = {}

    def term(self, poly: Poly, is_outermost: bool = False) -> Term:
        groups: dict[Poly, Poly] = {}
        for monomial, coefficient in poly.ordered:
            moving = Poly({tuple(each for each in monomial if self.index in each[0].free): 1})
            fixed = Poly({tuple(each for each in monomial if self.index not in each[0].free): coefficient})
            groups[moving] = groups.get(moving, Poly.of(0)) + fixed
        if not is_outermost and poly.free - {self.index} and self._may_cancel(groups):
            raise Unevaluable("the leading terms of the sequence may cancel for some values of its constants")
        alone = is_outermost and len(groups) == 1
        return add(*(multiply(self._constant(fixed), self._product(each, alone)) for each, fixed in groups.items()))

    def _may_cancel(self, groups: dict[Poly, Poly]) -> bool:
        """SymPy takes a difference of constants not to be zero, which matters under a root or in a denominator."""
        differ_in_order = all(atom in (self.index, app("ln", self.index)) for each in groups for atom in each.atoms)
        signs = {self.k.signs(moving * fixed) for moving, fixed in groups.items()}
        return len(groups) > 1 and not differ_in_order and signs not in ({frozenset([1])}, {frozenset([-1])})

    def _product(self, moving: Poly, alone: bool) -> Term:
        """Exponentials are joined into one, so that a difference of their rates is one constant with its own sign."""
        k, exponent, factors = self.k, Poly.of(0), list[Term]()
        for atom, power in next(iter(moving.terms)):
            match atom:
                case App("exp", (inner,)):
                    exponent += k.normal(inner) * power
                case App("^", (base, inner)) if k.is_positive(k.normal(base)):
                    exponent += k.normal(inner) * logarithm(k, k.normal(base)) * power
                case _:
                    factors.append(app("^", self._atom(atom), number(power)))
        return multiply(*factors, app("exp", self.term(exponent, alone and not factors)) if exponent.terms else ONE)

    def _constant(self, poly: Poly) -> Term:
        if not poly.free:
            return poly.term
        scale, rest = primitive(poly)
        return multiply(number(scale), self.constants.setdefault(rest.term, Var(f"c{len(self.constants)}'")))

    def _atom(self, atom: Term) -> Term:
        if isinstance(atom, Bracket):
            return self.term(atom.poly)
        match atom:
            case Var():
                return atom
            case App("ln" | "!" as op, (inner,)):
                return app(op, self.term(self.k.normal(inner)))
        raise Unevaluable("limits are found only for powers, roots, exponentials, logarithms and factorials")
