"""A comparison whose sides differ inside a sum, a product or a maximum is shown for each member first."""

from collections.abc import Iterator

from vcproofs.derive.rules import at, cut, for_all, function, law, parts_of, plainly, range_of
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.enumerating import as_over_a_set, nth
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import are_alike, fresh, instance, substitute
from vcproofs.logic.terms import ZERO, App, Bind, Term, Var, app, operator_of, variables_of
from vcproofs.sets.naming import canonical
from vcproofs.sets.relevance import within_a_sum
from vcproofs.sets.tasks import Prover, Task

_BINDERS = ("sum", "prod", "greatest")


def _outermost(term: Term) -> Iterator[Bind]:
    if isinstance(term, Bind) and term.op in _BINDERS:
        yield term
    elif isinstance(term, App) and term.op not in ("Pr", "expectation", "if"):
        yield from (each for arg in term.args for each in _outermost(arg))


def pairs(goal: Term) -> list[tuple[Bind, Bind]]:
    """Each of the smaller side with the one of the larger that has its range. Empty unless all that differ pair off."""
    sides = goal.children[::-1] if operator_of(goal) == ">=" else goal.children
    small, large = (list(dict.fromkeys(map(canonical, _outermost(each)))) for each in sides)
    small, large = ([each for each in own if each not in other] for own, other in ((small, large), (large, small)))
    found = [(a, b) for a, b in zip(small, large, strict=False) if isinstance(a, Bind) and isinstance(b, Bind)]
    is_alike = all(a.op == b.op and a.limits == b.limits and _is_whole(a) for a, b in found)
    return found if is_alike and len(small) == len(large) and operator_of(goal) in ("=", "<=", ">=") else []


def _is_whole(binder: Bind) -> bool:
    return binder.op == "greatest" or all(each.sort is Sort.INTEGER for each in binder.limits)


def compared(small: Bind, large: Bind, task: Task, prove: Prover) -> Theorem | None:
    """For maxima, only that their terms compare so. Their definition does the rest."""
    op, taken = "=" if operator_of(task.goal) == "=" else "<=", variables_of(task.goal, *task.hypotheses)
    index = fresh(Var("#each", small.variables[0].sort), taken)
    one, other = instance(small, index), instance(large, index)
    wanted = app(op, one, other)
    if small.op == "greatest":
        return prove(task.toward(Bind("forall", (index,), app("=>", app("in", index, small.limits[0]), wanted))))
    if small.op == "prod" and op != "=":
        wanted = app("and", app("<=", ZERO, one), wanted)
    every = Bind("forall", (index,), wanted, small.limits)
    if (found := for_each_place(every, task, prove)) is None:
        return None
    name = f"{small.op}_{'congruent' if op == '=' else 'monotone'}"
    rule = law(name, f=function(index, one), g=function(index, other), m=small.limits[0], n=small.limits[1])
    if not are_alike(rule.claim.children[0], every):
        if (finite := prove(task.toward(rule.claim.children[0]))) is None:
            return None
        rule = kernel.modus_ponens(rule, finite)
    return kernel.modus_ponens(rule, found)


def for_each_place(every: Bind, task: Task, prove: Prover) -> Theorem | None:
    """Over a set, it is shown of an arbitrary member, so that the search need not know how members are numbered."""
    task = task._replace(hypotheses=within_a_sum(every, task.hypotheses))
    if (over := as_over_a_set(every)) is None:
        return prove(task.toward(every))
    variable, within, body = over
    member = fresh(variable.renamed("#member"), variables_of(every, *task.hypotheses))
    is_in = app("in", member, within)
    if (found := prove(task.toward(substitute(body, {variable: member}), is_in))) is None:
        return None
    (place,) = every.variables
    listed = nth(variable, within, place)
    in_range = range_of(every, [place])
    is_listed = prove(
        task._replace(lemmas=(), hypotheses=tuple(each for each in task.hypotheses if each.free <= within.free)).toward(
            app("in", listed, within), in_range
        )
    )
    if is_listed is None:
        return None
    there = kernel.modus_ponens(at(kernel.generalize((member,), kernel.discharge(is_in, found)), [listed]), is_listed)
    return for_all(every, (place,), cut(plainly(every.body, there), *parts_of(kernel.assume(in_range))))
