"""Two series whose terms are not negative are compared term by term."""

from vcproofs.derive.rules import at, cut, function, law, parts_of, plainly
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import fresh, instance
from vcproofs.logic.terms import Bind, Term, Var, app, operator_of, variables_of
from vcproofs.sets.tasks import Prover, Task


def _terms(series: Term) -> dict[str, Term] | None:
    match series:
        case Bind("limit", (end,), Bind("sum", (index,), body, (low, high))) if high == end:
            return {"f": function(index, body), "m": low} if end not in body.free | low.free else None
    return None


def compared(task: Task, prove: Prover) -> Theorem | None:
    """Each partial sum of the smaller is at most that of the larger, which is at most its limit."""
    if operator_of(task.goal) not in ("<=", ">="):
        return None
    small, large = task.goal.children if operator_of(task.goal) == "<=" else task.goal.children[::-1]
    own, other = _terms(small), _terms(large)
    if not (own and other and isinstance(small, Bind) and isinstance(large, Bind)):
        return None
    end = fresh(Var("#end", Sort.INTEGER), variables_of(task.goal, *task.hypotheses))
    above = law("series_above_its_sums", **other)
    signs = prove(task.toward(above.claim.children[0]))
    sums = signs and prove(task.toward(app("<=", instance(small, end), instance(large, end))))
    if not (signs and sums):
        return None
    below_the_limit = at(parts_of(kernel.modus_ponens(above, signs))[1], [end])
    order = law("transitive", u=instance(small, end), v=instance(large, end), w=large)
    bounded = kernel.generalize((end,), kernel.modus_ponens(order, sums, below_the_limit))
    rule = law("series_below_a_bound", u=large, **own)
    needs = prove(task.toward(rule.claim.children[0], bounded.claim))
    return needs and plainly(task.goal, kernel.modus_ponens(rule, cut(needs, bounded)))
