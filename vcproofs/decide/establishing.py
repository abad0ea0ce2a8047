"""Deciding a statement so that `Proved` comes with a theorem.

The kernel's own search goes first. What only the other searchers can show enters as an oracle, and as little as may be:
the value of one limit or dimension, and the whole statement only where that is not enough.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from vcproofs.algebra.poly import unmarked
from vcproofs.algebra.rules import rule_of
from vcproofs.algebra.sampling import fails_at_first_sight
from vcproofs.caching import memoised, once
from vcproofs.decide.deciding import decide, glance, refute
from vcproofs.decide.folding import fold, is_computed
from vcproofs.decide.general import is_general, theorem_for
from vcproofs.decide.witnessing import witnessed
from vcproofs.derive.canonical import derive_in_field_form, in_field_form
from vcproofs.derive.problems import Effort, General, Hypotheses, Problem, knowing
from vcproofs.derive.prover import derive, derive_at
from vcproofs.derive.rules import TRUTH, across, at, cut, function, law, negation, plainly, there_is
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.refutations import Clash
from vcproofs.kernel.theorems import Theorem
from vcproofs.lemmas.catalogue import library
from vcproofs.lemmas.statements import stated
from vcproofs.lemmas.values import equations_for
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.definedness import infinite_parts
from vcproofs.logic.goals import asserted, premises_of
from vcproofs.logic.outcomes import SOLVER, Proved, Refuted, Undecided
from vcproofs.logic.sorts import ABOUT_CLASSES, GEOMETRY, NUMERIC, PROBABILITY, Sort
from vcproofs.logic.substitution import instance
from vcproofs.logic.terms import (
    FALSE,
    ONE,
    TRUE,
    App,
    Bind,
    Num,
    Term,
    Var,
    all_of,
    app,
    conjuncts,
    implies,
    operator_of,
    subterms,
    with_children,
)
from vcproofs.statements.goals import Demand

_COMPUTING_WORK = 300_000
_DERIVING_WORK = 70_000
_MAX_TRIED_IN_TURN = 50


@dataclass(frozen=True, kw_only=True)
class Established(Proved):
    """The theorem claims that the statement is defined and true, from its givens and the library."""

    theorem: Theorem


@once
def generals_of(name: str) -> tuple[General, ...]:
    rules = ((each.assumed, rule_of(each.general, each.triggers)) for each in stated(name))
    return tuple(General(statement, rule) for statement, rule in rules if rule)


@remembered
def establish(statement: Term, givens: Hypotheses = ()) -> Established | Refuted | Undecided:
    """Whether the statement is defined and true wherever the givens hold."""
    if is_general(statement, givens):
        if refuted := refute(statement, givens):
            return refuted
        return Established(SOLVER, theorem=found) if (found := theorem_for(statement, givens)) else Undecided("")
    computed = [part for each in (statement, *givens) for part in _computed_parts(each)]
    # A closed term about a class may have no value for a reason that only computing it shows.
    is_arithmetic = all(each.free for each in computed)
    is_doubtful = is_arithmetic and statement.free and fails_at_first_sight(statement, givens)
    refuted = glance(statement, givens) if is_doubtful else None
    if refuted and not computed:
        return refuted
    claim, premises = asserted(statement), premises_of(givens)
    if is_arithmetic and statement.free and not refuted:
        # What is supposed is dear to learn from, so it pays to meet it again in the same spelling.
        is_conditional = operator_of(statement) == "=>"
        search = derive_in_field_form if is_conditional else derive_at
        if theorem := search(Problem(claim, premises, effort=Effort.PLAIN)):
            return Established(SOLVER, theorem=theorem)
        is_likely = _passes_a_glance(in_field_form(statement, premises) if is_conditional else statement, givens)
        if is_likely and (theorem := search(Problem(claim, premises, effort=Effort.LINEAR))):
            return Established(SOLVER, theorem=theorem)
    # Enclosures never show two irrationals equal, and are slow to give up.
    if is_arithmetic and not statement.free and operator_of(statement) == "=" and (proof := knowing(()).truth(claim)):
        return Established(SOLVER, theorem=proof())
    outcome = decide(statement, givens)
    if isinstance(outcome, Proved):
        return Established(outcome.support, theorem=certified(claim, premises, outcome.support.lemmas))
    if isinstance(outcome, Undecided) and is_arithmetic and not outcome.tested:
        theorem = attempt(_DERIVING_WORK, lambda: derive(Problem(claim, premises, effort=Effort.NONLINEAR)))
        return Established(SOLVER, theorem=theorem) if theorem else outcome
    return outcome


@remembered
def _passes_a_glance(statement: Term, givens: Hypotheses) -> bool:
    return not glance(statement, givens)


@memoised(1024)
def _computed_parts(statement: Term) -> tuple[Term, ...]:
    return tuple(filter(is_computed, subterms(statement)))


def met(demand: Demand) -> Theorem | None:
    """A theorem for the demand, if each of its goals is decided as it asks."""
    parts = []
    for goal in demand.held:
        if not isinstance(outcome := establish(goal.statement, goal.givens), Established):
            return None
        parts.append(outcome.theorem)
    for goal in demand.denied:
        if not isinstance(outcome := establish(goal.statement, goal.givens), Refuted):
            return None
        parts.append(_refuted_at(goal.closed, outcome))
    return plainly(demand.claim, *parts)


def on_the_word_of(oracle: str, demand: Demand) -> Theorem:
    return on_trust(demand.claim, demand.premises, oracle)


def _refuted_at(general: Term, refuted: Refuted) -> Theorem:
    """That a closed statement fails, which the searchers have shown."""
    found = _by_instance(app("not", general), refuted.values, refuted.support.lemmas)
    return found or certified(app("not", general), (), refuted.support.lemmas)


@remembered
def certified(claim: Term, premises: Hypotheses, lemmas: frozenset[str] = frozenset()) -> Theorem:
    """A theorem for a claim that the searchers have shown to follow from the premises, with these lemmas."""
    parts: list[Theorem] = []
    for part in conjuncts(claim):
        known = (*premises, *(each.claim for each in parts if not knowing(premises).truth(each.claim)))
        parts.append(cut(_found(part, known, lemmas) or on_trust(part, known), *parts))
    return plainly(claim, *parts) if parts else TRUTH


def _found(claim: Term, premises: Hypotheses, lemmas: frozenset[str]) -> Theorem | None:
    if found := _computed(claim) or witnessed(claim):
        return found
    if claim.free and (proof := knowing(premises).truth(claim)):
        return proof()
    if not claim.free and (found := _by_instance(claim, None, lemmas)):
        return found
    equations = list(_values_in(claim, premises))
    if equations and equations[0].claim.children[0] != claim:
        holes = {each.claim.children[0]: Var(f"#hole{place}", _hole_sort(each)) for place, each in enumerate(equations)}
        same = kernel.replace(_replaced(claim, holes), tuple(holes.values()), *equations)
        rest = _computed(same.claim.children[1]) or _derived(same.claim.children[1], premises, lemmas)
        return across(same, rest or on_trust(same.claim.children[1], premises), claim)
    return None if equations else _derived(claim, premises, lemmas)


def _hole_sort(equation: Theorem) -> Sort:
    return Sort.TRUTH if operator_of(equation.claim) == "<=>" else Sort.REAL


def _computed(claim: Term) -> Theorem | None:
    if claim.free or any(is_computed(each) for each in subterms(claim)):
        return None
    # An equation between irrationals is beyond any enclosure, and is slow to be given up.
    if operator_of(claim) == "=" and (proof := knowing(()).truth(claim)):
        return proof()
    try:
        return attempt(_COMPUTING_WORK, lambda: kernel.compute(claim))
    except Refusal as refusal:
        if refusal.reason == "false":
            raise
        return None


def _derived(claim: Term, premises: Hypotheses, lemmas: frozenset[str]) -> Theorem | None:
    generals = tuple(each for name in sorted(lemmas & library().keys()) for each in generals_of(name))
    return attempt(_DERIVING_WORK, lambda: derive(Problem(claim, premises, generals)))


def on_trust(claim: Term, premises: Hypotheses, name: str | None = None) -> Theorem:
    """On the word of the searcher that showed it."""
    word = kernel.oracle(
        name or oracle_for(claim), implies(all_of(premises), claim) if claim.free or claim == FALSE else claim
    )
    return word if word.claim == claim else kernel.modus_ponens(word, *map(kernel.assume, premises))


def oracle_for(claim: Term) -> str:
    ops = {operator_of(each) for each in subterms(claim)}
    about = (each for each in subterms(claim) if operator_of(each) in (*ABOUT_CLASSES, *GEOMETRY, "gives"))
    if any(all(variable.sort is not Sort.CLASS for variable in each.free) for each in about):
        return "classes"
    if "die" in ops or (not claim.free and not ops.isdisjoint(PROBABILITY)):
        return "chance"
    return "limits" if ops & {"limit", "converges"} else "least" if "least" in ops else "algebra"


def _by_instance(claim: Term, values: Mapping[Var, Term] | None, lemmas: frozenset[str]) -> Theorem | None:
    """An `exists`, or the denial of a `forall`, from the values that the search for a counterexample finds."""
    is_denial = operator_of(claim) == "not"
    binder = claim.children[0] if is_denial else claim
    if not isinstance(binder, Bind) or binder.op != ("forall" if is_denial else "exists") or binder.limits:
        return None
    if values is None:
        found = _least_witness(binder) or refute(binder.body if is_denial else negation(binder.body), ())
        values = found.values if found else {}
    if not values.keys() >= set(binder.variables):
        return None
    chosen = [values[each] for each in binder.variables]
    if any(
        each.sort is Sort.POINT and len(value.children) != 2
        for each, value in zip(binder.variables, chosen, strict=True)
    ):
        return None
    body = instance(binder, *chosen)
    shown = _at_an_instance(negation(body) if is_denial else body, lemmas)
    if shown is None:
        return None
    if not is_denial:
        theorem = there_is(binder, chosen, shown)
    else:
        absurd = kernel.discharge(binder, kernel.arith(FALSE, Clash(body), at(kernel.assume(binder), chosen), shown))
        theorem = kernel.arith(claim, Clash(absurd.claim), absurd)
    return None if theorem.hypotheses - shown.hypotheses else theorem


def _at_an_instance(claim: Term, lemmas: frozenset[str]) -> Theorem | None:
    """The values were found for the statement with partial functions, so the instance is decided afresh."""
    if not any(is_computed(each) or operator_of(each) in ("forall", "exists", "mean_of") for each in subterms(claim)):
        try:
            return attempt(_COMPUTING_WORK, lambda: kernel.compute(claim)) or _derived(claim, (), lemmas)
        except Refusal:
            return _derived(claim, (), lemmas)
    return certified(claim, (), lemmas) if isinstance(decide(claim), Proved) else None


def _least_witness(binder: Bind) -> Refuted | None:
    """That a `least` exists is stated as `exists n: n >= 1 and P(n)`."""
    match binder:
        case Bind("exists", (index,), App("and", (App(">=", (first, Num(1))), body))) if first == index:
            value = fold(Bind("least", (index,), body)).term
            return Refuted({index: value}) if isinstance(value, Num) else None
    return None


def _replaced(term: Term, holes: Mapping[Term, Var]) -> Term:
    if term in holes:
        return holes[term]
    is_shadowed = isinstance(term, Bind) and any(each.free & set(term.variables) for each in holes)
    return term if is_shadowed else with_children(term, [_replaced(each, holes) for each in term.children])


def _values_in(claim: Term, premises: Hypotheses) -> Iterator[Theorem]:
    """An equation for each outermost term that arithmetic does not give a value, and the searchers do."""
    pending, seen = [claim], set()
    for term in pending:
        if term in seen or operator_of(term) in PROBABILITY:
            continue
        seen.add(term)
        if (
            is_computed(term)
            and term.free <= claim.free
            and term.sort in (*NUMERIC, Sort.TRUTH)
            and (found := _value_of(term, premises))
        ):
            yield found
        elif not (isinstance(term, Bind) and term.free & set(term.variables)):
            pending += term.children


def _value_of(term: Term, premises: Hypotheses) -> Theorem | None:
    if cited := _by_a_theorem(term, premises):
        return cited
    folded = fold(term, premises if term.free else ())
    value = unmarked(folded.term)
    if folded.ill_formed or value == term or any(map(is_computed, subterms(value))):
        return None
    if term.sort is Sort.TRUTH:
        said = term if value == TRUE else app("not", term)
        return plainly(app("<=>", term, value), witnessed(said) or on_trust(said, premises))
    least = _least_is(term, value) if isinstance(term, Bind) and term.op == "least" else None
    return least or on_trust(app("=", term, value), premises)


def _least_is(term: Bind, value: Term) -> Theorem | None:
    theorem = law("least_is", P=function(term.variables[0], term.body), n=value)
    *at_the_value, earlier = theorem.claim.children[0].children
    found = list(filter(None, map(_computed, at_the_value)))
    none_before = _computed(earlier) if isinstance(value, Num) and value.value < _MAX_TRIED_IN_TURN else None
    none_before = none_before or attempt(
        _DERIVING_WORK // 2, lambda: derive(Problem(earlier, (), effort=Effort.NONLINEAR))
    )
    if none_before is None or len(found) < len(at_the_value):
        return None
    return plainly(app("=", term, value), kernel.modus_ponens(theorem, *found, none_before))


def _by_a_theorem(term: Term, premises: Hypotheses) -> Theorem | None:
    """From the library's theorems about the named classes."""
    for equation in equations_for(term) if operator_of(term) in ABOUT_CLASSES else ():
        statement, sizes = equation.statement, equation.binding
        if any(size.sort is not Sort.INTEGER or infinite_parts(size) for size in sizes.values()):
            continue
        theorem = kernel.assume(statement.assumed)
        if statement.variables:
            theorem = at(theorem, [sizes.get(name, ONE) for name in statement.variables])
        theorem = knowing(premises).detached(theorem)
        if operator_of(theorem.claim) == "=" and theorem.hypotheses <= {statement.assumed, *premises}:
            return theorem
    return None
