"""Between a class's formula, in which a writer argues, and the sets that the rules about dimensions speak of."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, product
from typing import cast

from vcproofs.derive.problems import Hypotheses
from vcproofs.derive.rules import (
    across,
    cut,
    equivalence,
    for_all,
    function,
    law,
    parts_of,
    plainly,
    range_of,
    there_is,
)
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.refutations import Clash, Split
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.named_classes import as_sets
from vcproofs.logic.set_sorts import is_set, view
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import instance
from vcproofs.logic.terms import (
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Term,
    Var,
    all_of,
    app,
    conjuncts,
    operator_of,
    with_children,
)
from vcproofs.notation.vectors import with_entries
from vcproofs.sets.assembling import as_a_rule, detached, part_of, shown, with_a_witness
from vcproofs.sets.models import Samples
from vcproofs.sets.prover import prove
from vcproofs.sets.shattering import lie_in
from vcproofs.sets.tasks import Task

_MAX_TRIED = 16
_TRY_WORK = 5_000


def _has_a_formula(members: Term) -> bool:
    return operator_of(members) == "filter"


def labels_it(members: Term, point: Term) -> Term:
    """That a hypothesis labels a point of its domain +."""
    return with_entries(instance(cast(Bind, members), point)) if _has_a_formula(members) else app("in", point, members)


def is_a_point(members: Term, point: Term) -> Term:
    return app("in", point, cast(Bind, members).limits[0]) if _has_a_formula(members) else TRUE


def unfolded(members: Term, point: Term, in_domain: Theorem, given: Hypotheses) -> Theorem:
    """`point in members <=> labels_it(members, point)`."""
    statement = app("in", point, members)
    if not _has_a_formula(members):
        return kernel.replace(statement, ())
    raw = instance(cast(Bind, members), point)
    definition = kernel.define(statement)
    needs = [each for each in conjuncts(definition.claim.children[1]) if each not in (*conjuncts(raw), in_domain.claim)]
    goal, facts = app("<=>", statement, raw), (in_domain, *(shown(each, given=given) for each in needs))
    whole = definition.claim.children[1]
    forwards = kernel.discharge(statement, plainly(raw, across(definition, kernel.assume(statement), whole)))
    backwards = kernel.discharge(raw, across(definition, plainly(whole, *facts, kernel.assume(raw)), statement))
    return chained(plainly(goal, equivalence(forwards, backwards)), _with_entries(raw, given))


def _with_entries(statement: Term, given: Hypotheses) -> Theorem:
    """Each number in it that changes is shown equal by itself, which is far easier than the whole."""
    equations: dict[Var, Theorem] = {}

    def template(term: Term) -> Term:
        if (reduced := with_entries(term)) == term:
            return term
        if isinstance(term, App) and term.op != "coordinate":
            return with_children(term, [template(each) for each in term.children])
        hole = Var(f"#entry{len(equations)}", Sort.TRUTH if term.sort is Sort.TRUTH else Sort.REAL)
        equations[hole] = shown(app("<=>" if term.sort is Sort.TRUTH else "=", term, reduced), given=given)
        return hole

    return kernel.replace(template(statement), tuple(equations), *equations.values())


def chained(first: Theorem, second: Theorem) -> Theorem:
    """A <=> C, from A <=> B and B <=> C."""
    hole, start = Var("#statement", Sort.TRUTH), first.claim.children[0]
    same = kernel.replace(app("<=>", start, hole), (hole,), second)
    return across(same, plainly(same.claim.children[0], first), same.claim.children[1])


def turned(theorem: Theorem) -> Theorem:
    left, right = theorem.claim.children
    goal = app("<=>", right, left)
    either = Split(right, Clash(goal), Clash(theorem.claim)), Split(right, Clash(theorem.claim), Clash(goal))
    return kernel.arith(goal, Split(left, *either), theorem)


def replaced(statement: Term, name: Var, same: Theorem, at_the_value: Theorem) -> Theorem:
    """The statement, from `name = value` and the statement at that value."""
    equivalent = kernel.replace(statement, (name,), same)
    return across(equivalent, plainly(equivalent.claim.children[1], at_the_value), statement)


def as_equal_sets(same: Theorem, about_the_name: Theorem, point: Term) -> Theorem:
    """From `h = members` and `point in h <=> P`, that `point in members <=> P`."""
    hole = Var("#set", view(same.claim.children[0]))
    return chained(turned(kernel.replace(app("in", point, hole), (hole,), same)), about_the_name)


def for_the_range(goal: Bind, index: Var, theorem: Theorem) -> Theorem:
    within = parts_of(kernel.assume(range_of(goal, [index])))
    return for_all(goal, (index,), cut(plainly(instance(goal, index), theorem), *within))


def _definition(statement: Term, given: Hypotheses) -> tuple[Theorem, Term]:
    """Of membership in a class, without its conditions, and its side which says that parameters give the set."""
    definition = kernel.define(statement)
    if statement not in definition.claim.children:
        definition = detached(definition, given=given)
    return definition, next(each for each in definition.claim.children if each != statement)


def in_the_class(
    family: Term, members: Term, values: Sequence[Term] | None, allowed: Theorem, given: Hypotheses
) -> Theorem:
    if values is None:
        return allowed
    statement = app("in", members, family)
    definition, some = _definition(statement, given)
    body = instance(cast(Bind, some), *values) if values else some
    same = plainly(conjuncts(body)[-1], kernel.replace(members, ()))
    found = plainly(body, same, *(shown(each, allowed) for each in conjuncts(body)[:-1]))
    found = there_is(cast(Bind, some), values, found) if values else found
    fitting = sorted(found.hypotheses - allowed.hypotheses, key=repr)
    return across(definition, cut(found, *(shown(each, given=given) for each in fitting)), statement)


def by_parameters(
    family: Term,
    is_member: Theorem,
    as_a_set: bool,
    taken: Iterable[Term],
    given: Hypotheses,
    use: Callable[[tuple[Var, ...], Theorem, Theorem], Theorem],
) -> Theorem:
    """`use` gets parameters that give the member, that they are allowed, and that the member is their set."""
    name = cast(Var, is_member.claim.children[0])
    if as_a_set:
        return use((name,), is_member, kernel.replace(name, ()))
    definition, some = _definition(is_member.claim, given)
    exist = across(definition, is_member, some) if operator_of(definition.claim) == "<=>" else shown(some, is_member)
    if operator_of(some) != "exists":
        return use((), exist, part_of(exist, -1))
    return with_a_witness(
        exist, (*taken, *given), lambda names, witness: use(names, _all_but_last(witness), part_of(witness, -1))
    )


def _all_but_last(theorem: Theorem) -> Theorem:
    return plainly(all_of(conjuncts(theorem.claim)[:-1]), theorem)


def in_the_domain(family: Term, domain: Term, given: Hypotheses) -> Theorem:
    goal = lie_in(family, domain)
    if as_sets(family) is None:
        return shown(goal, given=given)
    is_member, inside = goal.body.children

    def as_a_filter(_: tuple[Var, ...], __: Theorem, same: Theorem) -> Theorem:
        return replaced(inside, goal.variables[0], same, shown(app("subset", same.claim.children[1], domain)))

    return as_a_rule(
        goal.variables, is_member, by_parameters(family, kernel.assume(is_member), False, [goal], given, as_a_filter)
    )


def with_a_member(goal: Term, given: Hypotheses) -> Theorem | None:
    """`size(H) >= 1`, for a class whose parameters have a constraint that some plain values meet."""
    family = goal.children[0].children[0] if operator_of(goal) == ">=" and goal.children[0].children else None
    if not (isinstance(family, Bind) and goal == app(">=", app("size", family), ONE) and (formula := as_sets(family))):
        return None
    for values in islice(product(*map(_plain_values, formula.variables)), _MAX_TRIED):
        members, constraint = instance(formula, *values).children
        if not Samples(given).refute(constraint) and (allowed := prove(Task(constraint, given, work=_TRY_WORK))):
            is_member = in_the_class(family, members, values, allowed, given)
            return kernel.modus_ponens(law("size_of_inhabited", o=members, U=family), is_member)
    return None


def _plain_values(parameter: Var) -> list[Term]:
    if parameter.takes:
        return [function(Var("j", Sort.INTEGER), each) for each in (ZERO, ONE)]
    return [ZERO, ONE] if parameter.sort in NUMERIC else [App("set")] if is_set(view(parameter)) else []
