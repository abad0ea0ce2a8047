"""The closing step, which we supply: one that is routine and cheap, and starts from what the writer wrote."""

from vcproofs.algebra import routine
from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.shapes import follows_by_shape, shape
from vcproofs.derive.problems import Effort
from vcproofs.derive.prover import derive
from vcproofs.derive.rules import Lazy, equivalence, plainly
from vcproofs.logic.sorts import NUMERIC
from vcproofs.logic.terms import FALSE, App, Term, Var, conjuncts, operator_of, subterms
from vcproofs.proofs import searching
from vcproofs.proofs.citations import ROUTINE, Source
from vcproofs.proofs.deriving import Justified, derivation_of, problem_of, side_step, weighed
from vcproofs.proofs.state import Line, LineStatus, ProofState, from_lines


def halves(claim: Term) -> list[Term]:
    """The parts of a claim that can be shown apart."""
    if operator_of(claim) == "=" and claim.children[0].sort in NUMERIC:
        return [App(op, claim.children) for op in (">=", "<=")]
    if operator_of(claim) == "<=>":
        return [App("=>", claim.children), App("=>", claim.children[::-1])]
    return conjuncts(claim)


def from_the_lines(goal: Term, state: ProofState, is_stated: bool = False) -> Justified | None:
    """Where the lines give the goal as they stand, by logic and linear arithmetic."""
    for status in state.statuses() if state.lines else ():
        problem = problem_of(goal, state, ROUTINE, state.usable(status))
        if found := derive(problem._replace(expands=False, effort=Effort.LINEAR)):
            step = weighed(found, state, ROUTINE, status)
            is_reached = is_stated or _starts_from_the_writer(step.line) or _is_argued_for(goal, state)
            if step.skipped is None and (is_reached or _has_a_witness(goal, state)):
                return step
    return None


def _is_argued_for(goal: Term, state: ProofState) -> bool:
    """Whether a line is the goal in another spelling, or refutes its denial.

    That is a valid proof, though the search may go straight to so easy a goal. Under credit the line has to be used.
    """
    if state.claims:
        return False
    lines = state.usable(LineStatus.SOUND)
    refuted = (each.children[0] for each in lines if operator_of(each) == "=>" and each.children[1] == FALSE)
    denials = {shape(negated(goal)), shape(App("not", (goal,)))}
    return shape(goal) in map(shape, lines) or not denials.isdisjoint(map(shape, refuted))


def _starts_from_the_writer(line: Line) -> bool:
    draws_on = (each.written & each.derivation.hypotheses for each in line.steps)
    return line.status > LineStatus.SOUND or any(draws_on)


def _has_a_witness(goal: Term, state: ProofState) -> bool:
    """The lines may serve only to name what exists. Then the search finds nothing without them."""
    alone = problem_of(goal, state, ROUTINE, ())._replace(expands=False, effort=Effort.LINEAR)
    return operator_of(goal) == "exists" and derive(alone) is None


def conclude(goal: Term, state: ProofState) -> Line | None:
    """None if the proof stops short of the goal."""
    if state.is_general:
        return searching.conclude(goal, state)
    stated = min((each for each in state.lines if each.statement == goal), key=lambda each: each.status, default=None)
    if stated and stated.status is LineStatus.SOUND:
        return stated
    if stated and stated.status is LineStatus.FAULTY and not state.earns_in_parts:
        return stated  # The fault costs all the marks, so a way round it would change nothing.
    found = None if operator_of(goal) in ("and", "<=>") else from_the_lines(goal, state)
    if found and found.line.status is LineStatus.SOUND:
        return found.line
    lines = filter(None, (found and found.line, stated, _by_halves(goal, state) or _by_routine(goal, state)))
    return min(lines, key=lambda each: each.status, default=None)


def _by_halves(goal: Term, state: ProofState) -> Line | None:
    if operator_of(goal) not in ("and", "<=>"):
        return None
    parts = list(filter(None, (conclude(each, state) or _carried_along(each, state) for each in halves(goal))))
    if len(parts) < len(halves(goal)):
        return None
    if operator_of(goal) == "and":
        return from_lines(goal, Lazy(lambda: plainly(goal, *(each.proof() for each in parts))), parts)
    return from_lines(goal, Lazy(lambda: equivalence(parts[0].proof(), parts[1].proof())), parts)


def _carried_along(part: Term, state: ProofState) -> Line | None:
    """A part of an induction's claim that only repeats a given needs no step of its own."""
    is_given = bool(state.induction) and follows_by_shape(part, state.assumptions)
    return side_step(part, state) if is_given else None


def _by_routine(goal: Term, state: ProofState) -> Line | None:
    if operator_of(goal) in ("and", "<=>") or not state.lines:
        return None
    sources = [ROUTINE, Source(hypotheses=state.induction)] if state.induction else [ROUTINE]
    for status in state.statuses():
        for source in sources:
            problem = problem_of(goal, state, source, state.usable(status))
            is_shown = routine.prove(goal, problem.hypotheses, up_to=routine.Effort.NONLINEAR)
            found = derivation_of(problem) if is_shown else derive(problem._replace(effort=Effort.LINEAR))
            step = found and weighed(found, state, source, status)
            if step and step.skipped is None and (_starts_from_the_writer(step.line) or _is_argued_for(goal, state)):
                return step.line
    return None


def bear_on(goal: Term, state: ProofState) -> bool:
    """Whether some line says more than the givens do, of some term of the goal."""
    own = _terms_of(goal)
    lines = (each for each in state.usable(LineStatus.UNCHECKED) if own & _terms_of(each))
    return any(not follows_by_shape(each, state.everything_given) for each in lines)


def _terms_of(statement: Term) -> set[Term]:
    parts = (each for each in subterms(statement) if each.sort in NUMERIC and each.children)
    return {shape(each) for each in parts if not isinstance(each, Var)}
