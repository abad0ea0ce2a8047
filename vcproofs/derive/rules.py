"""Derived rules of logic, and theorems that are made only when they turn out to be needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar, cast

from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.axioms import axiom_named
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.refutations import Clash, Refutation, Split
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import unmetered
from vcproofs.logic.substitution import are_alike, instance, opened
from vcproofs.logic.terms import FALSE, TRUE, App, Bind, Term, Var, all_of, app, between, conjuncts, operator_of

_T = TypeVar("_T")


class Lazy(Generic[_T]):
    """A search tries much that it then drops, so it only notes how each theorem would be made."""

    __slots__ = ("_make", "_value")

    def __init__(self, make: Callable[[], _T]) -> None:
        self._make: Callable[[], _T] | None = make

    def __call__(self) -> _T:
        if self._make is not None:
            self._value, self._make = self._make(), None
        return self._value


Proof = Lazy[Theorem]


def ready(theorem: Theorem) -> Proof:
    return Lazy(lambda: theorem)


TRUTH = kernel.arith(TRUE, Clash(TRUE))


def by_computing(statement: Term) -> Theorem:
    """What the search has evaluated already. Answers share its lazy proof, so the first to need it must not pay."""
    with unmetered():
        return kernel.compute(statement)


def unless_refused(make: Callable[[], Theorem], *reasons: str) -> Theorem | None:
    """For a search that proposes what the kernel may turn down. A refusal for another reason is a fault of ours."""
    try:
        return make()
    except Refusal as refusal:
        if refusal.reason not in reasons:
            raise
        return None


def law(name: str, **values: Term) -> Theorem:
    """An instance of an axiom, with its conditions."""
    return kernel.axiom(name, tuple(values[each.name] for each in axiom_named(name).variables))


def plainly(goal: Term, *premises: Theorem) -> Theorem:
    """A goal that the premises, taken apart, make true as they stand: a conjunct, a conjunction, a disjunct."""
    if len(premises) == 1 and premises[0].claim == goal:
        return premises[0]
    if len(premises) == 1 and premises[0].claim.size == goal.size and are_alike(premises[0].claim, goal):
        return kernel.modus_ponens(kernel.discharge(goal, kernel.assume(goal)), premises[0])
    return kernel.arith(goal, Clash(goal), *premises)


def parts_of(theorem: Theorem) -> list[Theorem]:
    return [plainly(part, theorem) for part in conjuncts(theorem.claim)]


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """The theorem, with each hypothesis that one of the proofs claims replaced by that proof. The last goes first."""
    for proof in reversed(proofs):
        if proof.claim in theorem.hypotheses and proof.claim not in proof.hypotheses:
            theorem = kernel.modus_ponens(kernel.discharge(proof.claim, theorem), proof)
    return theorem


def negation(statement: Term) -> Term:
    return statement.children[0] if operator_of(statement) == "not" else app("not", statement)


def without_negations(statement: Term) -> tuple[Term, bool]:
    """What it says that is not a `not`, and whether it says that this is true."""
    truth = True
    while operator_of(statement) == "not":
        statement, truth = statement.children[0], not truth
    return statement, truth


def by_contradiction(goal: Term, absurd: Theorem) -> Theorem:
    """From `false` under the goal's negation."""
    if goal == FALSE:
        return absurd
    refuted = kernel.discharge(negation(goal), absurd)
    return kernel.arith(goal, Clash(refuted.claim), refuted)


def denied_by(theorem: Theorem) -> Theorem:
    """`false`, under the negation of the theorem's claim."""
    goal = theorem.claim
    return theorem if goal == FALSE else kernel.arith(FALSE, Clash(goal), theorem, kernel.assume(negation(goal)))


def supposing(condition: Term, theorem: Theorem) -> Theorem:
    """The implication, where the theorem may have assumed the condition's conjuncts one by one."""
    parts = [each for each in conjuncts(condition) if each in theorem.hypotheses and each != condition]
    return kernel.discharge(condition, cut(theorem, *(plainly(each, kernel.assume(condition)) for each in parts)))


def by_cases(goal: Term, exhaustive: Term, origin: Theorem, cases: Iterable[tuple[Term, Theorem]]) -> Theorem:
    """Each theorem shows the goal under its case. With every case false, `exhaustive` clashes with its origin."""
    discharged = [supposing(case, theorem) for case, theorem in cases]
    tree: Refutation = Clash(exhaustive)
    if operator_of(without_negations(exhaustive)[0]) == "<=>":
        both, neither = (each.claim.children[0] for each in discharged)
        left, right = both.children
        tree = Split(left, Split(right, Clash(both), tree), Split(right, tree, Clash(neither)))
    for each in reversed(discharged):
        tree = Split(each.claim.children[0], Clash(each.claim), tree)
    return kernel.arith(goal, tree, origin, *discharged)


def either_way(goal: Term, test: Term, if_true: Theorem, if_false: Theorem) -> Theorem:
    yes, no = kernel.discharge(test, if_true), kernel.discharge(negation(test), if_false)
    return kernel.arith(goal, Split(test, Clash(yes.claim), Clash(no.claim)), yes, no)


def across(equivalence: Theorem, premise: Theorem, goal: Term) -> Theorem:
    """One side of an equivalence from the other, or the negation of one from that of the other."""
    return kernel.arith(goal, Clash(equivalence.claim), equivalence, premise)


def equivalence(forwards: Theorem, backwards: Theorem) -> Theorem:
    left, right = forwards.claim.children
    goal = app("<=>", left, right)
    if_left = Split(right, Clash(goal), Clash(forwards.claim))
    if_not = Split(right, Clash(backwards.claim), Clash(goal))
    return kernel.arith(goal, Split(left, if_left, if_not), forwards, backwards)


def range_of(binder: Bind, variables: Sequence[Term]) -> Term:
    return between(binder.limits[0], variables[0], binder.limits[1]) if binder.limits else TRUE


def for_all(goal: Bind, variables: tuple[Var, ...], instance_of_it: Theorem) -> Theorem:
    """A `forall`, from its body at new variables that are assumed only to be in its range."""
    if not goal.limits:
        return plainly(goal, kernel.generalize(variables, instance_of_it))
    general = kernel.generalize(variables, kernel.discharge(range_of(goal, variables), instance_of_it))
    return across(kernel.define(goal), general, goal)


def at(general: Theorem, values: Sequence[Term]) -> Theorem:
    """An instance of a `forall`. Its range, and whatever makes the values fit, are left as hypotheses."""
    binder = cast(Bind, general.claim)
    if binder.limits:
        definition = kernel.define(binder)
        general = across(definition, general, definition.claim.children[1])
    found = kernel.specialize(general, tuple(values))
    return assuming_conditions(found, instance(binder, *values).size)


def assuming_conditions(theorem: Theorem, size: int) -> Theorem:
    """Detach the conditions that stand before a conclusion of this size."""
    while theorem.claim.size > size and operator_of(theorem.claim) == "=>":
        theorem = kernel.modus_ponens(theorem, kernel.assume(theorem.claim.children[0]))
    return theorem


def transported(theorem: Theorem, values: Mapping[Var, Term]) -> Theorem:
    """The theorem with these values put in, in its hypotheses as in its claim."""
    moved = sorted((each for each in theorem.hypotheses if not each.free.isdisjoint(values)), key=repr)
    for hypothesis in moved:
        theorem = kernel.discharge(hypothesis, theorem)
    theorem = at(kernel.generalize(tuple(values), theorem), list(values.values()))
    for _ in moved:
        theorem = kernel.modus_ponens(theorem, kernel.assume(theorem.claim.children[0]))
    return theorem


def there_is(goal: Bind, values: Sequence[Term], witnessed: Theorem) -> Theorem:
    """An `exists`, from its body at these values. Their range and fitness are left as hypotheses."""
    definition = kernel.define(goal)
    none = definition.claim.children[1].children[0]
    denied = at(kernel.assume(none), values)
    refuted = kernel.discharge(none, kernel.arith(FALSE, Clash(witnessed.claim), denied, witnessed))
    return kernel.arith(goal, Split(none, Clash(refuted.claim), Clash(definition.claim)), refuted, definition)


def witness(existential: Bind, taken: Iterable[Var]) -> tuple[tuple[Var, ...], Term]:
    """New names for what is said to exist, and what may be assumed of them."""
    variables, body = opened(existential, list(taken))
    return variables, all_of([range_of(existential, variables), body])


def without_witness(existential: Theorem, variables: tuple[Var, ...], theorem: Theorem) -> Theorem:
    """What was shown under the assumption of `witness`, and does not name the witnesses, holds without it."""
    binder, goal = cast(Bind, existential.claim), theorem.claim
    body, within = instance(binder, *variables), range_of(binder, variables)
    assumed = plainly(all_of([within, body]), *map(kernel.assume, (within, body) if binder.limits else (body,)))
    absurd = denied_by(cut(theorem, assumed))
    refuted, definition = kernel.discharge(body, absurd), kernel.define(binder)
    none = cast(Bind, definition.claim.children[1].children[0])
    denied = for_all(none, variables, kernel.arith(app("not", body), Clash(refuted.claim), refuted))
    return by_contradiction(goal, kernel.arith(FALSE, Clash(definition.claim), definition, existential, denied))


def filled(template: Callable[..., Term], *equations: Theorem) -> Theorem:
    """The equation between `template(a, ...)` and `template(b, ...)`, from a = b and so on."""
    holes = tuple(Var(f"#hole{place}") for place in range(len(equations)))
    return kernel.replace(template(*holes), holes, *equations)


def function(index: Var, body: Term) -> Bind:
    return Bind("lambda", (index,), body)


def alternatives(statement: Term, truth: bool) -> list[Term] | None:
    """The cases of a statement that, with this truth value, says only that one of several holds."""
    match statement:
        case App("or", parts) if truth:
            return list(parts)
        case App("and", parts) if not truth:
            return list(map(negation, parts))
        case App("=>", (condition, conclusion)) if truth:
            return [negation(condition), conclusion]
        case App("<=>", (left, right)):
            same = right if truth else negation(right)
            return [app("and", left, same), app("and", negation(left), negation(same))]
    return None
