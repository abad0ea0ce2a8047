"""Replacing what the routine prover treats as opaque by what it is: values, closed forms and limits."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from flint import fmpq

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.limits import far_out, limit_of
from vcproofs.algebra.poly import Poly
from vcproofs.algebra.routine import Hypotheses, prove
from vcproofs.decide.meaning import FullMeaning
from vcproofs.hypotheses.closed_forms import closed_form
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.definedness import conditions, defined
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import OnlyBounded, Undefined, Unevaluable
from vcproofs.logic.outcomes import SOLVER, Support
from vcproofs.logic.sorts import ABOUT_CLASSES, GEOMETRY, Sort
from vcproofs.logic.substitution import opened, rewrite
from vcproofs.logic.terms import (
    ONE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    add,
    all_of,
    app,
    multiply,
    number,
    operator_of,
    subterms,
    subtract,
    variables_of,
)
from vcproofs.logic.values import term_of
from vcproofs.translation import deferred

_COMPUTED = frozenset((*ABOUT_CLASSES, *GEOMETRY, "least"))
_VALUE_WORK = 600_000
_MAX_DEGREE = 30


@dataclass(frozen=True)
class Folded:
    """`term` equals the original wherever that is defined. `bounds` hold of the values that were not found."""

    term: Term
    support: Support
    bounds: tuple[Term, ...]
    obstacles: tuple[str, ...]  # why some part stayed as it was
    ill_formed: bool  # whether some closed part has no value, for a reason that `definedness` does not cover


def is_computed(term: Term) -> bool:
    """Whether the checker, and not arithmetic, gives this term its value."""
    return (op := operator_of(term)) in _COMPUTED or op in ("limit", "Pr")


@remembered
def fold(term: Term, hypotheses: Hypotheses = ()) -> Folded:
    if not any(map(_is_foldable, subterms(term))) or not _keeps_its_conditions(term, hypotheses):
        return Folded(term, Support(), (), (), False)
    meaning = FullMeaning()
    bounds: list[Term] = []
    obstacles: list[str] = []
    unvouched: list[Term] = []
    ill_formed = False

    def noted(part: Term) -> Term:
        if operator_of(found := folded(part)) in ("least", "limit"):
            unvouched.append(found)
        return found

    def folded(part: Term) -> Term:
        nonlocal ill_formed
        try:
            return _folded(part, term, hypotheses, meaning)
        except OnlyBounded as error:
            bounds.append(app(">=", part, Num(error.low)))
            bounds.extend([] if error.high is None else [app("<=", part, Num(error.high))])
            obstacles.append(str(error))
        except Unevaluable as error:
            obstacles.append(str(error))
        except Undefined as error:
            obstacles.append(str(error))
            ill_formed = True
        return part

    result = rewrite(rewrite(term, _with_a_defined_witness), noted)
    # A closed form may have dropped a part whose value was never shown to exist.
    ill_formed |= not set(unvouched) <= set(subterms(result))
    return Folded(result, meaning.support, tuple(bounds), tuple(obstacles), ill_formed)


def _is_foldable(term: Term) -> bool:
    return is_computed(term) or operator_of(term) == "sum"


def _may_be_lost(body: Term) -> list[Term]:
    """A closed form has values where the term that it replaces has none, as N + 1 has for growth(thresholds, N)."""
    parts = (each for each in subterms(body) if _is_foldable(each) and each.free)
    theirs = {(each.reason, each.culprit) for part in parts for each in conditions(part)}
    return [each.statement for each in conditions(body) if (each.reason, each.culprit) in theirs]


def _with_a_defined_witness(term: Term) -> Term:
    """The conditions of a statement say nothing of the body of an `exists`, so the body has to keep its own."""
    if isinstance(term, Bind) and term.op == "exists" and _may_be_lost(term.body):
        return Bind("exists", term.variables, all_of([defined(term.body), term.body]), term.limits)
    return term


def _keeps_its_conditions(term: Term, hypotheses: Hypotheses) -> bool:
    """Nor do they speak of a class's formula, or the body of a `least` or a limit. Those must be seen to be defined."""
    binders = [each for each in subterms(term) if isinstance(each, Bind)]
    for formula in (each for each in binders if each.op in ("family", "region")):
        if any(each.free.intersection(formula.variables) for each in _may_be_lost(formula.body)):
            return False
    for binder in (each for each in binders if each.op in ("least", "limit") and _may_be_lost(each.body)):
        is_inner = any(binder.free.intersection(each.variables) for each in binders)
        known = () if is_inner else hypotheses
        (index,), body = opened(binder, variables_of(*known))
        in_range = far_out(binder, index) if binder.op == "limit" else (app(">=", index, ONE),)
        if not all(prove(each, (*known, *in_range)) for each in _may_be_lost(body)):
            return False
    return True


def _folded(part: Term, whole: Term, hypotheses: Hypotheses, meaning: FullMeaning) -> Term:
    op = operator_of(part)
    if isinstance(part, Bind) and op == "limit":
        # The hypotheses speak of the free variables only, and a bound one may have the same name.
        if any(part.free & set(each.variables) for each in subterms(whole) if isinstance(each, Bind)):
            raise Unevaluable("a limit inside a sum or a quantifier is not computed")
        meaning.support |= SOLVER
        return limit_of(part, hypotheses if part.free else ())
    if isinstance(part, Bind) and op == "sum" and part.free:
        return _polynomial_sum(part) or part
    if op in _COMPUTED and not part.free:
        value = attempt(_VALUE_WORK, lambda: [term_of(evaluate(part, meaning=meaning))])
        if value is None:
            raise Unevaluable(deferred("`{op}` needs more work than one answer is allowed", op=op))
        return value[0]
    if isinstance(part, App) and op in ABOUT_CLASSES and (formula := closed_form(part)):
        meaning.support |= formula[1]
        return rewrite(formula[0], lambda each: (operator_of(each) == "sum" and _polynomial_sum(each)) or each)
    return part


def _polynomial_sum(term: Term) -> Term | None:
    """The closed form of a sum whose summand is a polynomial in the index, by Faulhaber's formula."""
    if not isinstance(term, Bind):
        return None
    (index,), body = opened(term, ())
    if any(each.reason != "binomial" for each in conditions(body)):
        return None
    low, high = term.limits
    summands = []
    for monomial, coefficient in knowing(()).normal(body).ordered:
        degree = dict(monomial).get(index, 0)
        rest = Poly({tuple(each for each in monomial if each[0] != index): coefficient})
        if index in rest.free or degree > _MAX_DEGREE:
            return None
        summands.append(
            multiply(rest.term, subtract(_powers_below(add(high, ONE), int(degree)), _powers_below(low, int(degree))))
        )
    return app("if", app("<=", low, add(high, ONE)), add(*summands), ZERO)


def _powers_below(stop: Term, degree: int) -> Term:
    """The sum of i^degree over 0 <= i < stop."""
    bernoulli = (Fraction(int(each.p), int(each.q)) for each in map(fmpq.bernoulli, range(degree + 1)))
    return add(
        *(
            multiply(number(each * comb(degree + 1, j) / (degree + 1)), app("^", stop, Num(degree + 1 - j)))
            for j, each in enumerate(bernoulli)
        )
    )


def has_instances_only(term: Term) -> bool:
    """Whether it speaks of a particular class at a size or at points that vary, with no closed form known."""
    about = (each for each in subterms(term) if operator_of(each) in ABOUT_CLASSES and each.free)
    return any(all(variable.sort is not Sort.CLASS for variable in each.free) for each in about)
