"""Answers that differ only by field arithmetic have one spelling, so a class's many spellings share one search."""

from collections.abc import Iterator
from contextlib import suppress

from vcproofs.derive.problems import Problem, knowing
from vcproofs.derive.prover import derive_at
from vcproofs.derive.rules import across
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.kernel.polynomials import form
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.sorts import COMPARISONS, CONNECTIVES, NUMERIC
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import Term, Var, operator_of, with_children


def derive_in_field_form(problem: Problem) -> Theorem | None:
    """As `derive_at`, with the sides of the goal's comparisons first put in field form."""
    k, spellings = knowing(problem.hypotheses), dict[Term, Term]()
    for side in _sides(problem.goal):
        with suppress(TooLarge):
            poly, needs = form(side)
            if poly.term != side and k.meets(needs) and k.meets(form(poly.term).needs) and form(poly.term).poly == poly:
                spellings[side] = poly.term
    if not spellings:
        return derive_at(problem)
    holes = {side: Var(f"#side{place}") for place, side in enumerate(spellings)}
    template = _with_holes(problem.goal, holes)
    found = derive_at(problem.toward(substitute(template, {holes[side]: new for side, new in spellings.items()})))
    if found is None:
        return None
    equations = (k.equation(side, new, None) for side, new in spellings.items())
    return across(kernel.replace(template, tuple(holes.values()), *equations), found, problem.goal)


def _sides(statement: Term) -> Iterator[Term]:
    if operator_of(statement) in CONNECTIVES:
        yield from (side for part in statement.children for side in _sides(part))
    elif operator_of(statement) in COMPARISONS and not depends_on_outcome(statement):
        yield from (side for side in statement.children if side.sort in NUMERIC)


def _with_holes(statement: Term, holes: dict[Term, Var]) -> Term:
    if operator_of(statement) in (*CONNECTIVES, *COMPARISONS):
        return with_children(statement, [holes.get(each) or _with_holes(each, holes) for each in statement.children])
    return statement
