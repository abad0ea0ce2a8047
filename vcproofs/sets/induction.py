"""Induction on a finite set, derived from induction on its size."""

from vcproofs.derive.induction import Strong
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.set_sorts import set_of
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import ONE, ZERO, App, Bind, Term, Var, all_of, app, subtract
from vcproofs.sets.assembling import as_a_rule, assumed, by_rule, shown, with_a_witness
from vcproofs.sets.shattering import derived_once

EMPTY = App("set")


def with_one_more(points: Term, element: Var) -> Term:
    return app("union", points, app("set", element))


@derived_once
def principle(sort: Sort) -> Theorem:
    """For all Q: what holds of the empty set, and still holds with a new element, holds of every finite set."""
    whole, x, n = Var("S", set_of(sort, is_finite=True)), Var("x", sort), Var("n", Sort.INTEGER)
    predicate = Var("Q", Sort.TRUTH, (whole.sort,))

    def holds(points: Term) -> Term:
        return app("apply", predicate, points)

    is_new = all_of([app("not", app("in", x, whole)), holds(whole)])
    step = Bind("forall", (whole, x), app("=>", is_new, holds(with_one_more(whole, x))))
    has_the_size, is_counted = app("=", app("size", whole), n), app(">=", n, ZERO)
    scheme = Strong(n, Bind("forall", (whole,), app("=>", has_the_size, holds(whole))), (), 0)
    is_inhabited = Bind("exists", (x,), app("in", x, whole))

    def without(names: tuple[Var, ...], is_in: Theorem) -> Theorem:
        rest = app("difference", whole, app("set", *names))
        smaller = shown(app("=", app("size", rest), subtract(n, ONE)), is_in, *assumed(has_the_size))
        earlier = by_rule(kernel.assume(scheme.hypothesis), [subtract(n, ONE)], smaller)
        again = by_rule(kernel.assume(step), [rest, *names], by_rule(earlier, [rest], smaller))
        return shown(holds(whole), again, shown(app("=", with_one_more(rest, *names), whole), is_in))

    larger = kernel.discharge(is_inhabited, with_a_witness(kernel.assume(is_inhabited), [step, whole, n], without))
    each = as_a_rule([whole], has_the_size, shown(holds(whole), larger, kernel.assume(holds(EMPTY))))
    of_each_size = as_a_rule([n], is_counted, scheme.theorem(each, kernel.assume(is_counted)))
    found = by_rule(by_rule(of_each_size, [app("size", whole)]), [whole])
    return as_a_rule([predicate], all_of([holds(EMPTY), step]), kernel.generalize((whole,), found))
