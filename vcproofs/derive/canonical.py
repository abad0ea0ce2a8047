"""Answers that differ only by field arithmetic have one spelling, so a class's many spellings share one search."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from vcproofs.caching import memoised
from vcproofs.derive.problems import Hypotheses, Problem, knowing
from vcproofs.derive.prover import derive_at
from vcproofs.derive.rules import across
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.kernel.polynomials import form
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import TooLarge, remembered
from vcproofs.logic.sorts import COMPARISONS, CONNECTIVES, NUMERIC
from vcproofs.logic.terms import Term, Var, operator_of, with_children


def derive_in_field_form(problem: Problem) -> Theorem | None:
    """As `derive_at`, with the sides of the goal's comparisons first put in field form."""
    goal, hypotheses = problem.goal, problem.hypotheses
    found = derive_at(problem.toward(in_field_form(goal, hypotheses)))
    sides = [each for each in dict.fromkeys(_sides(goal)) if _spelling(each, hypotheses) != each] if found else []
    if not (found and sides):
        return found
    holes = {side: Var(f"#side{place}") for place, side in enumerate(sides)}
    template = _with_sides(goal, lambda side: holes.get(side, side))
    equations = (_respelling(side, hypotheses) for side in sides)
    return across(kernel.replace(template, tuple(holes.values()), *equations), found, goal)


def in_field_form(statement: Term, hypotheses: Hypotheses) -> Term:
    """The same wherever the hypotheses hold, and it is defined."""
    return _with_sides(statement, lambda side: _spelling(side, hypotheses))


@memoised(1024)
def _spelling(side: Term, hypotheses: Hypotheses) -> Term:
    k = knowing(hypotheses)
    with suppress(TooLarge):
        poly, needs = form(side)
        if poly.term != side and k.meets(needs) and k.meets(form(poly.term).needs) and form(poly.term).poly == poly:
            return poly.term
    return side


@remembered
def _respelling(side: Term, hypotheses: Hypotheses) -> Theorem:
    return knowing(hypotheses).equation(side, _spelling(side, hypotheses), None)


def _sides(statement: Term) -> Iterator[Term]:
    if operator_of(statement) in CONNECTIVES:
        yield from (side for part in statement.children for side in _sides(part))
    elif operator_of(statement) in COMPARISONS and not depends_on_outcome(statement):
        yield from (side for side in statement.children if side.sort in NUMERIC)


def _with_sides(statement: Term, new: Callable[[Term], Term]) -> Term:
    if operator_of(statement) in CONNECTIVES:
        return with_children(statement, [_with_sides(each, new) for each in statement.children])
    if operator_of(statement) not in COMPARISONS or depends_on_outcome(statement):
        return statement
    return with_children(statement, [new(each) if each.sort in NUMERIC else each for each in statement.children])
