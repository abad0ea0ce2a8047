"""A goal that follows from the hypotheses whatever its sums are is far easier with a name for each sum."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vcproofs.derive.rules import cut, plainly, transported
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.sorts import PROBABILITY
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import App, Bind, Term, Var, operator_of, subterms, with_children
from vcproofs.sets.aligning import Prover
from vcproofs.sets.naming import canonical

if TYPE_CHECKING:
    from vcproofs.sets.prover import Task


def is_a_link(hypothesis: Term, goal: Term) -> bool:
    """Whether it has just one of the goal's sides."""
    return len(set(hypothesis.children) & set(goal.children)) == 1 and hypothesis.children[-1:] == goal.children[:1]


def with_sums_named(task: Task, prove: Prover) -> Theorem | None:
    names: dict[Term, Var] = {}

    def named(term: Term) -> Term:
        if isinstance(term, Bind) and term.op in ("sum", "prod"):
            return names.setdefault(canonical(term), Var(f"#sum{len(names)}", term.sort))
        is_open = isinstance(term, App) and term.op not in PROBABILITY
        return with_children(term, [named(each) for each in term.children]) if is_open else term

    goal = named(task.goal)
    hypotheses = {named(each): each for each in task.hypotheses}
    own = goal.free.intersection(names.values())
    needed = (each for each, written in hypotheses.items() if not is_a_link(written, task.goal))
    if not own or not own <= frozenset[Var]().union(*(each.free for each in needed)):
        return None
    simple = tuple(each for each in hypotheses if not any(operator_of(part) in ("sum", "prod") for part in subterms(each)))
    if (found := prove(task._replace(goal=goal, hypotheses=simple, lemmas=(), hints=()))) is None:
        return None
    values: dict[Var, Term] = {name: value for value, name in names.items()}
    back = (plainly(substitute(each, values), kernel.assume(written)) for each, written in hypotheses.items() if each in found.hypotheses)
    return plainly(task.goal, cut(transported(found, values), *back))
