"""The prover for steps about sets, vectors and means. It splits a goal up, and hands each part to the search."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from vcproofs.derive import termwise
from vcproofs.derive.problems import Effort, Hypotheses, Problem, knowing
from vcproofs.derive.prover import derive, derive_at
from vcproofs.derive.rules import (
    TRUTH,
    across,
    at,
    by_contradiction,
    cut,
    equivalence,
    for_all,
    negation,
    parts_of,
    plainly,
    range_of,
    supposing,
    there_is,
)
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.refutations import Clash
from vcproofs.kernel.theorems import Theorem
from vcproofs.lemmas.statements import stated
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.set_sorts import is_set, view
from vcproofs.logic.substitution import instance, opened, substitute
from vcproofs.logic.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Term,
    app,
    conjuncts,
    operator_of,
    subterms,
    variables_of,
)
from vcproofs.sets import aligning, applying, chance, series
from vcproofs.sets.abstracting import with_sums_named
from vcproofs.sets.atoms import compares_numbers, row_of, terms_in
from vcproofs.sets.hinting import hints_for, witnesses_for
from vcproofs.sets.instances import Triggers, triggers_of
from vcproofs.sets.labels import by_label
from vcproofs.sets.matching import matched
from vcproofs.sets.models import Samples
from vcproofs.sets.naming import canonical
from vcproofs.sets.numbers import swapped
from vcproofs.sets.relevance import counts, is_alike, likeliest
from vcproofs.sets.search import Search
from vcproofs.sets.sides import Sides
from vcproofs.sets.state import fact_of
from vcproofs.sets.unfolding import axiom, definition, if_allowed

STEP_WORK = 120_000
_SIDE_WORK = 20_000
_MAX_ALIGNMENTS = 3
_MAX_WITNESSES = 2


class Task(NamedTuple):
    """A theorem that does it claims the goal, and assumes only hypotheses and statements of the lemmas.

    `hints` are statements with no truth asked of them. The search starts from their terms too.
    """

    goal: Term
    hypotheses: Hypotheses
    lemmas: tuple[str, ...] = ()
    hints: Hypotheses = ()
    work: int = STEP_WORK
    is_a_side: bool = False  # then its own side conditions get no searches of their own

    def toward(self, goal: Term, *assumed: Term) -> "Task":
        parts = (part for each in assumed for part in conjuncts(each))
        return self._replace(goal=goal, hypotheses=tuple(dict.fromkeys((*self.hypotheses, *parts))))


def prove(task: Task) -> Theorem | None:
    """None only means that no derivation was found."""
    return attempt(2 * task.work, lambda: _proved(task))


@remembered
def _proved(task: Task) -> Theorem | None:
    goal = task.goal
    if goal == TRUE or goal in task.hypotheses:
        return TRUTH if goal == TRUE else kernel.assume(goal)
    if same := next(
        (each for each in task.hypotheses if each.size == goal.size and canonical(each) == canonical(goal)), None
    ):
        return plainly(goal, kernel.assume(same))
    match goal:
        case App("and", parts):
            shown: list[Theorem] = []
            for part in parts:
                if (theorem := _using(task.toward(part), shown)) is None:
                    return None
                shown.append(theorem)
            return plainly(goal, *shown)
        case App("<=>", sides):
            if named := attempt(task.work, lambda: with_sums_named(task, _proved)):
                return named
            forwards = _proved(task.toward(App("=>", sides)))
            backwards = forwards and _proved(task.toward(App("=>", sides[::-1])))
            return forwards and backwards and equivalence(forwards, backwards)
        case App("=", sides) if all(is_set(view(each)) for each in sides) and (defined := definition(goal)):
            both = _proved(task.toward(defined[0].claim.children[1]))
            return both and across(defined[0], both, goal)
        case App("subset" | "subclass" | "shatters_set" | "inside" | "crosses") if not task.lemmas and (
            defined := definition(goal)
        ):
            every = _proved(task.toward(defined[0].claim.children[1]))
            every = every or _by_size(task, defined[0].claim.children[1])
            return every and across(defined[0], every, goal)
        case App("=>", (condition, conclusion)):
            inner = _proved(task.toward(conclusion, condition))
            return inner and supposing(condition, inner)
        case Bind("forall"):
            variables, body = opened(goal, variables_of(*task.hypotheses))
            within = range_of(goal, variables)
            inner = _proved(task.toward(body, within))
            return inner and for_all(goal, variables, cut(inner, *parts_of(kernel.assume(within))))
        case Bind("exists", _, _, ()) if found := _at_a_witness(goal, task):
            return found
    if needed := list(_needs(task)):
        return _using(task, needed)
    return _of_one_part(task)


def _by_size(task: Task, every: Term) -> Theorem | None:
    """A finite set lies in a part of it that is as large."""
    if operator_of(task.goal) != "subset" or not any(map(counts, task.hypotheses)):
        return None
    whole, part = task.goal.children
    rest, laws = app("difference", whole, part), axiom("size_of_difference", U=whole, V=part)
    is_empty = app("<=", app("size", rest), ZERO)
    if Samples(task.hypotheses).refute(is_empty) or not (found := _using(task._replace(goal=is_empty), laws)):
        return None
    return _using(Task(every, (), work=_SIDE_WORK), [found])


def _at_a_witness(goal: Bind, task: Task) -> Theorem | None:
    brief = task._replace(work=task.work // 4)
    for values in islice(witnesses_for(goal, task.hypotheses), _MAX_WITNESSES):
        body = attempt(brief.work, partial(_proved, brief.toward(instance(goal, *values))))
        for found in if_allowed(partial(there_is, goal, values, body)) if body else ():
            if body and found.hypotheses <= body.hypotheses:
                return found
    (member,), within = goal.variables[:1], goal.body.children[-1] if goal.body.children else goal.body
    if goal.body != app("in", member, within) or member in within.free:
        return None
    has_one = attempt(brief.work, partial(_proved, brief.toward(app(">=", app("size", within), ONE))))
    empty = (*axiom("size_monotone", U=within, V=App("set")), *axiom("size_of_empty"))
    rest = has_one and _searched(Task(goal, (has_one.claim, *(each.claim for each in empty)), is_a_side=True))
    return has_one and rest and cut(rest, has_one, *empty)


def _using(task: Task, theorems: Sequence[Theorem]) -> Theorem | None:
    parts = [part for each in theorems for part in parts_of(each) if part.claim not in task.hypotheses]
    found = _proved(task.toward(task.goal, *(each.claim for each in parts)))
    return found and cut(found, *parts)


def plain_ones(hypotheses: Hypotheses) -> Hypotheses:
    return tuple(
        each for each in hypotheses if compares_numbers(each.children[0] if operator_of(each) == "not" else each)
    )


def _needs(task: Task) -> Iterator[Theorem]:
    """That the goal's denominators are positive. Normal forms wait for that."""
    k = knowing(plain_ones(task.hypotheses))
    quotients = (
        each for each in subterms(task.goal) if operator_of(each) == "/" and each.children[1].free <= task.goal.free
    )
    for divisor in dict.fromkeys(each.children[1] for each in quotients if compares_numbers(task.goal)):
        if divisor.free and not k.truth(need := app("!=", divisor, ZERO)) and need not in task.hypotheses:
            own = tuple(each for each in task.hypotheses if each.free <= divisor.free)
            tasks = (
                Task(wanted, each, work=_SIDE_WORK)
                for each in (own, _near(need, task.hypotheses))
                for wanted in (app(">", divisor, ZERO), need)
            )
            found = next(filter(None, map(_searched, dict.fromkeys(tasks))), None)
            yield from [found] if found and found.claim not in task.hypotheses else ()


def _near(goal: Term, hypotheses: Hypotheses) -> Hypotheses:
    return tuple(each for each in hypotheses if each.free <= goal.free or not each.free.isdisjoint(goal.free))


def _of_one_part(task: Task) -> Theorem | None:
    goal, plain = task.goal, tuple(each for each in plain_ones(task.hypotheses) if not termwise.has_sum(each))
    if compares_numbers(goal) and (found := derive_at(Problem(goal, plain, effort=Effort.PLAIN))):
        return found
    if laws := [
        each
        for each in (*applying.instances(task, prove), *chance.laws(task, prove))
        if not set(conjuncts(each.claim)) <= set(task.hypotheses)
    ]:
        found = _searched(task.toward(goal, *(each.claim for each in laws)))
        return found and cut(found, *(part for each in laws for part in parts_of(each)))
    half = task._replace(work=task.work // 2)
    if found := attempt(task.work, lambda: by_label(half, _proved)):
        return found
    if found := attempt(half.work, lambda: with_sums_named(half, _proved)):
        return found
    if found := attempt(task.work, lambda: series.compared(half, _proved)):
        return found
    if not (compares_numbers(goal) and (termwise.has_sum(goal) or aligning.pairs(goal))):
        return _searched(task)
    if found := attempt(half.work, lambda: _by_swapping(task, plain)):
        return found
    ways = (_term_by_term, _searched) if _is_linear_in_sums(goal) else (_searched, _term_by_term)
    is_direct = _has_a_trigger(task) or any(
        operator_of(each) == "forall" and is_alike(each, goal) for each in task.hypotheses
    )
    ordered = dict.fromkeys((*[_searched] * (is_direct and not aligning.pairs(goal)), _member_by_member, *ways))
    return next(filter(None, (attempt(task.work, partial(way, task)) for way in ordered)), None)


def _by_swapping(task: Task, plain: Hypotheses) -> Theorem | None:
    """An equation between two double sums."""
    row = row_of(task.goal) if operator_of(task.goal) == "=" else None
    sums = (each.term for each in (row.poly.atoms if row else ()) if operator_of(each.term) == "sum")
    laws = [law for each in sums if isinstance(each, Bind) for law in swapped(each)]
    for law in laws[:2] if len(laws) > 1 else ():
        if found := derive(Problem(task.goal, (*plain, law.claim), effort=Effort.NONLINEAR)):
            return cut(found, law)
    return None


def _has_a_trigger(task: Task) -> bool:
    """Whether a lemma speaks of one of the goal's sums."""
    own = [each for each in terms_in(canonical(task.goal)) if isinstance(each, Bind)]
    for statement, triggers in (each for name in task.lemmas for each in _lemma(name)):
        variables = frozenset(getattr(canonical(statement), "variables", ()))
        if any(
            matched(pattern, each, variables) for pattern, _ in triggers if isinstance(pattern, Bind) for each in own
        ):
            return True
    return False


def _is_linear_in_sums(goal: Term) -> bool:
    row = row_of(goal)
    others = [each.term for each in row.poly.atoms if operator_of(each.term) != "sum"] if row else [goal]
    return operator_of(goal) not in ("<", ">") and not any(map(termwise.has_sum, others))


def _member_by_member(task: Task) -> Theorem | None:
    found = []
    for small, large in aligning.pairs(task.goal):
        if (each := aligning.compared(small, large, task, _proved)) is None:
            return None
        found.append(each)
    if not found:
        return None
    rest = task._replace(hypotheses=tuple(each for each in task.hypotheses if not termwise.has_sum(each)), lemmas=())
    rest = rest.toward(task.goal, *(each.claim for each in found))
    whole = derive(Problem(task.goal, plain_ones(rest.hypotheses), effort=Effort.NONLINEAR)) or _searched(rest)
    return whole and cut(whole, *found)


def _term_by_term(task: Task) -> Theorem | None:
    if not (compares_numbers(task.goal) and termwise.has_sum(task.goal)):
        return None
    plain = plain_ones(task.hypotheses)
    k, samples = knowing(tuple(each for each in plain if not termwise.has_sum(each))), Samples(task.hypotheses)
    for way in islice(termwise.alignments(k, task.goal, ()), _MAX_ALIGNMENTS):
        every = way.within.binder("forall", way.at_each_index)
        inner = task._replace(work=task.work // 2)
        if samples.refute(every):
            continue
        if general := attempt(inner.work, partial(aligning.for_each_place, every, inner, _proved)):
            each = at(general, [way.within.counter])
            compared = way.within.by_terms(k, way.law, each, way.smaller, way.larger)
            found = derive(Problem(task.goal, (*plain, compared.claim), effort=Effort.NONLINEAR))
            if found := found or _searched(task.toward(task.goal, compared.claim)):
                return cut(found, compared)
    return None


@cache
def _lemma(name: str) -> tuple[tuple[Term, Triggers], ...]:
    found = []
    for each in (each for each in stated(name) if not applying.is_about_chance(each)):
        general = canonical(each.assumed)
        triggers: Triggers = ()
        if isinstance(general, Bind) and each.variables:
            names = dict(zip(each.variables, general.variables, strict=True))
            conclusion = Bind("forall", general.variables, canonical(substitute(each.conclusion, names)))
            own = (
                one for one in each.triggers if all(name in names or name.name.startswith("any") for name in one.free)
            )
            written = tuple((canonical(substitute(pattern, names)), 0) for pattern in own)
            triggers = (*written, *((pattern, 0) for pattern, _ in triggers_of(conclusion)))
        found.append((each.assumed, triggers))
    return tuple(found)


@remembered
def _searched(task: Task) -> Theorem | None:
    goal = task.goal
    lemmas = [each for name in task.lemmas for each in _lemma(name)]

    def search() -> Theorem | None:
        facts = [fact_of(kernel.assume(negation(goal)), 0)] if goal != FALSE else []
        near = {*likeliest(goal, task.hypotheses), *task.hypotheses[-1:]} if goal.free else set(task.hypotheses)
        facts += [fact_of(kernel.assume(each), 0 if each in near else 1 + counts(each)) for each in task.hypotheses]
        facts += [fact_of(kernel.assume(statement), 0) for statement, _ in lemmas]
        facts += [fact_of(_either_way(each), 0) for each in (*task.hints, *hints_for(goal))]
        triggers = {canonical(statement): own for statement, own in lemmas}
        sides = (
            None
            if task.is_a_side
            else Sides(
                task.hypotheses,
                partial(_side_condition, task.lemmas),
                negation(goal) if operator_of(goal) == "exists" else None,
            )
        )
        return Search(
            facts, tuple(each for each in plain_ones(task.hypotheses) if not termwise.has_sum(each)), triggers, sides
        ).refutation()

    absurd = attempt(task.work, search)
    return absurd and by_contradiction(goal, absurd)


def _side_condition(lemmas: tuple[str, ...], goal: Term, hypotheses: Hypotheses) -> Theorem | None:
    return prove(
        Task(goal, _near(goal, hypotheses), lemmas if isinstance(goal, Bind) else (), work=_SIDE_WORK, is_a_side=True)
    )


def _either_way(statement: Term) -> Theorem:
    return kernel.arith(app("or", statement, app("not", statement)), Clash(statement))
