"""What to tell the writer of a step that failed. Nothing here earns a mark."""

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.routine import Effort, applicable_instances, bearing_on, prove, with_definedness
from vcproofs.algebra.sampling import truth_at
from vcproofs.algebra.shapes import follows_by_shape
from vcproofs.credit.moves import Moves
from vcproofs.credit.naming import in_words
from vcproofs.decide.deciding import refute
from vcproofs.decide.meaning import FullMeaning
from vcproofs.decide.strategies import beyond_one_step
from vcproofs.lemmas.catalogue import default_names
from vcproofs.lemmas.rules import relevant, rules_of
from vcproofs.logic.budget import attempt
from vcproofs.logic.findings import Finding
from vcproofs.logic.outcomes import Refuted
from vcproofs.logic.sorts import COMPARISONS
from vcproofs.logic.substitution import opened
from vcproofs.logic.terms import Bind, Term, between, conjuncts, operator_of, variables_of
from vcproofs.notation.printing import plain
from vcproofs.notation.proof.steps import Link
from vcproofs.proofs.citations import candidates, source_of
from vcproofs.proofs.goals import particular_class
from vcproofs.proofs.state import LineStatus, ProofState, Record
from vcproofs.translation import deferred

_ADVICE_WORK = 30_000
_HINT_WORK = 5_000  # A hint that is there to be found is found soon.
_SOURCES_AT_ONCE = 3


def how_to_reach(goal: Term) -> str:
    """The kind of argument that suits the goal."""
    if particular_class(goal):
        return "dimension"
    return "chain" if operator_of(goal) in COMPARISONS else "arrows" if operator_of(goal) == "<=>" else ""


def not_followed(step: Term, line: int) -> Finding:
    return Finding("needs-detail", line, {"advice": "not followed", "step": step})


def restated(claim: Term, line: int) -> Finding:
    return Finding("restates-claim", line, {"advice": "dimension" if how_to_reach(claim) == "dimension" else ""})


def too_large(step: Term, line: int, skipped: Moves) -> Finding:
    moves = in_words(skipped)
    return Finding(
        "needs-detail", line, {"advice": "too large" if moves else "all the work", "step": step, "moves": moves}
    )


def why_not_followed(link: Link, state: ProofState, record: Record) -> Finding:
    """Smaller steps are asked for only where the step is known to be true."""
    step, known = link.statement, (*state.freely_usable, *state.usable(LineStatus.UNCHECKED))

    def by_withheld_lemma() -> Finding | None:
        for name in relevant((each for each in default_names() if each not in record.lemmas), step, known)[:2]:
            if prove(step, known, rules_of(name), Effort.TERMWISE):
                return Finding("needs-detail", link.line, {"advice": "withheld lemma", "step": step, "name": name})
        return None

    def by_several_sources() -> Finding | None:
        names = [name for each in candidates(step, state, record)[:_SOURCES_AT_ONCE] for name in each.names]
        source = source_of(names, state, record)
        if len(names) > 1 and prove(step, (*known, *source.hypotheses), source.rules, Effort.LINEAR):
            return Finding(
                "needs-detail", link.line, {"advice": "several sources", "step": step, "names": ", ".join(names)}
            )
        return None

    def at_full_strength() -> Finding | None:
        is_true = any(each() for each in beyond_one_step(step, bearing_on(step, state.everything_given)))
        return Finding("needs-detail", link.line, {"advice": "smaller steps", "step": step}) if is_true else None

    found = (attempt(_HINT_WORK, way) for way in (by_several_sources, by_withheld_lemma, at_full_strength))
    return next(filter(None, found), not_followed(step, link.line))


def at_the_failing_index(statement: Term, state: ProofState, refuted: Refuted) -> tuple[Term, Refuted]:
    """A false statement about every i, as its instance with a counterexample that says which i."""
    inner, known = statement, state.everything_given
    while operator_of(inner) == "forall" or (operator_of(inner) == "=>" and inner is not statement):
        if isinstance(inner, Bind):
            limits = inner.limits
            variables, inner = opened(inner, variables_of(*known))
            known += (between(limits[0], variables[0], limits[1]),) if limits else ()
        else:
            known, inner = (*known, inner.children[0]), inner.children[1]
    found = attempt(_ADVICE_WORK, lambda: refute(inner, bearing_on(inner, known))) if inner is not statement else None
    return (inner, found) if found and not found.reason else (statement, refuted)


def unmet_condition(link: Link, state: ProofState, refuted: Refuted) -> dict[str, Term | str]:
    """A named fact that would give the false step, and its condition that fails at the counterexample."""
    k = knowing(with_definedness(state.assumptions))
    for name, fact in state.facts:
        for each in applicable_instances(k, (), link.statement, (fact,))[:4]:
            guards = []
            while operator_of(each) == "=>":
                guards += conjuncts(each.children[0])
                each = each.children[1]
            failing = [guard for guard in guards if truth_at(guard, dict(refuted.values), FullMeaning()) is False]
            if failing and follows_by_shape(link.statement, (*state.assumptions, each)):
                return {"name": name, "unmet": _as_stated(failing[0], guards, fact)}
    return {}


def _as_stated(guard: Term, guards: list[Term], fact: Term) -> Term | str:
    """The condition in the fact's own letters, and then in the step's."""
    while isinstance(fact, Bind):
        fact = fact.body
    stated = conjuncts(fact.children[0]) if operator_of(fact) == "=>" else []
    if len(stated) != len(guards) or stated[guards.index(guard)] == guard:
        return guard
    return deferred(
        "{stated}, which here is {instance}", stated=plain(stated[guards.index(guard)]), instance=plain(guard)
    )
