"""A label is 1 or -1, so a goal that multiplies by one is easiest case by case."""

from vcproofs.derive.rules import across, by_cases
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ONE, App, Bind, Term, Var, app, operator_of, subterms, with_children
from vcproofs.sets.atoms import row_of
from vcproofs.sets.tasks import Prover, Task

_HOLE = Var("#label", Sort.REAL)


def _replaced(term: Term, label: Term) -> Term:
    if term == label:
        return _HOLE
    return with_children(term, [_replaced(each, label) for each in term.children]) if isinstance(term, App) else term


def _says_so(hypothesis: Term, labels: Term) -> bool:
    options = (each for each in subterms(hypothesis) if operator_of(each) == "or")
    is_an_equation = (
        all(operator_of(part) == "=" and labels in part.free for part in each.children) for each in options
    )
    return isinstance(hypothesis, Bind) and labels in hypothesis.free and any(is_an_equation)


def by_label(task: Task, prove: Prover) -> Theorem | None:
    row = row_of(task.goal)
    products = (each for each in (row.poly.terms if row else ()) if len(each) > 1)
    for label in (atom.term for each in products for atom, _ in each if operator_of(atom.term) == "apply"):
        known = [each for each in task.hypotheses if _says_so(each, label.children[0])]
        if not known or (template := _replaced(task.goal, label)) == task.goal:
            continue
        options = app("=", label, ONE), app("=", label, app("neg", ONE))
        simple = tuple(
            each
            for each in task.hypotheses
            if each in known or not each.free.isdisjoint(label.free - {label.children[0]})
        )
        if (either := prove(task._replace(goal=App("or", options), hypotheses=simple, lemmas=()))) is None:
            return None
        cases = []
        for option in options:
            same = kernel.replace(template, (_HOLE,), kernel.assume(option))
            if (found := prove(task.toward(same.claim.children[1], option))) is None:
                return None
            cases.append((option, across(same, found, task.goal)))
        return by_cases(task.goal, either.claim, either, cases)
    return None
