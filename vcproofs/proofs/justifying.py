"""One step by itself: justified by routine and what it may cite, or faulted by a counterexample, or neither."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.routine import (
    Effort,
    Hypotheses,
    applicable_instances,
    bearing_on,
    unproved_condition,
    with_definedness,
)
from vcproofs.algebra.rules import rule_of
from vcproofs.algebra.shapes import follows_by_shape, restates, shape
from vcproofs.credit.aligning import alignments
from vcproofs.credit.weighing import is_the_claim
from vcproofs.decide.deciding import glance, refute
from vcproofs.decide.folding import is_computed
from vcproofs.decide.slips import slip_in
from vcproofs.derive import problems as derived
from vcproofs.derive.plain import computed
from vcproofs.derive.prover import derive
from vcproofs.derive.rules import negation
from vcproofs.lemmas.rules import relevant
from vcproofs.logic.budget import attempt
from vcproofs.logic.definedness import may_not_exist
from vcproofs.logic.findings import Finding
from vcproofs.logic.goals import requirements
from vcproofs.logic.outcomes import Refuted
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import FALSE, ZERO, Bind, Term, all_of, implies, operator_of, subterms
from vcproofs.notation.proof.steps import Link
from vcproofs.proofs import searching
from vcproofs.proofs.advice import at_the_failing_index, restated, too_large, unmet_condition, why_not_followed
from vcproofs.proofs.citations import (
    INDUCTION,
    ROUTINE,
    Citations,
    Source,
    candidates,
    is_lemma,
    read_citations,
    source_of,
)
from vcproofs.proofs.concluding import bear_on, from_the_lines
from vcproofs.proofs.deriving import Justified, derivation_of, plain_step, problem_of, shown_step, weighed
from vcproofs.proofs.state import Line, LineStatus, ProofState, Record, unproved
from vcproofs.translation import deferred

_STEP_WORK = 600_000
_LIKELY_SOURCES = 4


def counterexample(statement: Term, state: ProofState, thoroughly: bool = True) -> Refuted | None:
    """The induction hypothesis is left out: it holds if the claim does, and if not, no proof is right anyway."""
    if state.is_general:
        found = searching.counterexample(statement, state)
        return found and found[1]
    return refute(statement, bearing_on(statement, state.everything_given), thoroughly)


def falsehood(link: Link, state: ProofState, refuted: Refuted) -> Finding:
    if link.statement == FALSE:
        return Finding("no-contradiction", link.line)
    if refuted.reason:
        return Finding("undefined-step", link.line, refuted=refuted, statement=link.statement)
    statement, refuted = at_the_failing_index(link.statement, state, refuted)
    details: dict[str, Term | str] = {"slip": slip_in(statement, state.assumptions, refuted) or ""}
    return Finding("false-step", link.line, details | unmet_condition(link, state, refuted), refuted, statement)


def check_definedness(statement: Term, line: int, state: ProofState, record: Record) -> LineStatus:
    """A step that has no meaning is a fault, though with total functions it may be a theorem."""
    if state.is_general:
        return searching.check_definedness(statement, line, state, record)
    k = derived.knowing(derived.bearing_on(statement, state.assumptions))
    needed = [each for each in requirements(statement) if not k.truth(each)]
    if not needed:
        return LineStatus.SOUND
    *better, worst = (each for each in state.statuses() if each < LineStatus.FAULTY)
    if better and _definedness(statement, line, state, LineStatus.SOUND, trial := record.copy()) is LineStatus.SOUND:
        record.adopt(trial)
        status = LineStatus.SOUND
    else:
        status = max(worst, _definedness(statement, line, state, worst, record))
    return status or max(_as_a_step(each, line, state, record) for each in needed)


def _as_a_step(requirement: Term, line: int, state: ProofState, record: Record) -> LineStatus:
    """Later steps may rely on it, so it must not be where the work is hidden."""
    if not state.claims or any(requirement in requirements(each.goal) for each in state.claims):
        return LineStatus.SOUND
    sources = [ROUTINE, *candidates(requirement, state, record)]
    found = next(filter(None, (shown_step(requirement, state, sources, effort) for effort in Effort)), None)
    return (
        record.gap(too_large(requirement, line, found.skipped))
        if found and found.skipped is not None
        else LineStatus.SOUND
    )


def _definedness(statement: Term, line: int, state: ProofState, worst: LineStatus, record: Record) -> LineStatus:
    known = (*state.everything_given, *state.usable(worst))
    if term := may_not_exist(statement, known):
        return record.gap(
            Finding(
                "maybe-undefined", line, {"condition": deferred("that the `{name}` exists", name=operator_of(term))}
            )
        )
    condition = unproved_condition(statement, known)
    if condition is None:
        return LineStatus.SOUND
    if refuted := counterexample(condition.statement, state):
        cause = Refuted(refuted.values, reason=condition.reason, culprit=condition.culprit)
        return record.fault(Finding("undefined-step", line, refuted=cause, statement=statement))
    for source in candidates(condition.statement, state, record):
        if unproved_condition(statement, (*known, *source.hypotheses), source.rules) is None:
            return LineStatus.SOUND
    return record.gap(Finding("maybe-undefined", line, {"condition": condition.statement}))


def citation_fault(link: Link, citations: Citations, state: ProofState, record: Record) -> Finding | None:
    for name in citations.exact:
        if is_lemma(name, state, record) and name not in record.lemmas:
            return Finding("lemma-not-allowed", link.line, {"name": name})
        if name in record.all_names and name not in state.names and name not in dict(state.facts):
            return Finding("circular", link.line, {"name": name})
    return None


def check_step(link: Link, state: ProofState, record: Record) -> Line:
    """A step that is defined."""
    if state.is_general:
        return searching.check_step(link, state, record)
    citations = read_citations(link.cites, state, record)
    cited = source_of((*citations.exact, *citations.hinted), state, record)
    is_held_to = any(name not in record.all_names for name in citations.exact)
    # Once the proof has a fault, its verdict hardly depends on the steps that are hard to follow.
    work = _STEP_WORK // 3 if record.faults else _STEP_WORK
    outcome = attempt(work, lambda: _judged(link, cited, is_held_to, state, record))
    if isinstance(outcome, Justified) and outcome.skipped is not None and not is_a_claim(link.statement, state):
        outcome = attempt(_STEP_WORK // 4, lambda: _by_a_lemma(link.statement, cited, state, record)) or outcome
    if isinstance(outcome, Justified):
        return accepted(outcome, link.line, state, record)
    forbidden = [name for name in citations.hinted if is_lemma(name, state, record) and name not in record.lemmas]
    if outcome is None and forbidden:
        outcome = Finding("lemma-not-allowed", link.line, {"name": forbidden[0]})
    if outcome is None and _is_bare_claim(link.statement, state, record):
        return unproved(link.statement, _unsupported(link, state, record))
    if outcome is None and is_held_to:
        outcome = attempt(_STEP_WORK // 4, lambda: _misapplied(link, cited, state))
    if outcome is None and _asserts_a_computed_fact(link.statement):
        outcome = Finding("computed-fact", link.line)
    status = record.fault(outcome) if outcome else record.gap(why_not_followed(link, state, record))
    return unproved(link.statement, status)


def _by_a_lemma(statement: Term, cited: Source, state: ProofState, record: Record) -> Justified | None:
    """A step that is much work by routine may be a plain use of a lemma."""
    for source in [cited] if cited.generals else candidates(statement, state, record)[:_LIKELY_SOURCES]:
        problem = problem_of(statement, state, source, ())._replace(expands=False, effort=derived.Effort.LINEAR)
        if source.generals and (found := derive(problem)) and (step := weighed(found, state, source)).skipped is None:
            return step
    return None


def accepted(step: Justified, line: int, state: ProofState, record: Record) -> Line:
    """The line of a true step, with the finding if it does too much at once."""
    statement = step.line.statement
    if step.skipped is None:
        record.mark(line, LineStatus.SOUND)
        return step.line
    if _is_bare_claim(statement, state, record):
        return unproved(statement, record.fault(restated(statement, line)))
    return unproved(statement, record.gap(too_large(statement, line, step.skipped)))


def is_a_claim(statement: Term, state: ProofState, is_alike: Callable[[Term, Term], bool] = is_the_claim) -> bool:
    """To a reader, a contradiction is the claim of the block that supposes its opposite."""
    goals = (each.goal for each in state.claims)
    forms = (statement, implies(all_of(state.local), statement))
    is_absurd = statement == FALSE or bool(state.local and not statement.free and computed(negation(statement)))
    return is_absurd or any(is_alike(with_free_names(each, goal), goal) for goal in goals for each in forms)


def _is_bare_claim(statement: Term, state: ProofState, record: Record) -> bool:
    """Among other steps, one that multiplies out or lines up terms may be honest, though it equals the claim."""
    if record.is_one_step:
        return is_a_claim(statement, state)
    is_lined_up = ZERO not in statement.children and any(len(parts) > 1 for parts in alignments(statement))
    return is_a_claim(statement, state, _has_the_sides_of if is_lined_up else restates)


def _has_the_sides_of(statement: Term, claim: Term) -> bool:
    return set(map(shape, statement.children)) == set(map(shape, claim.children))


def with_free_names(statement: Term, goal: Term) -> Term:
    """A statement about all values, at those that the goal names."""
    while isinstance(statement, Bind) and statement.op == "forall" and not statement.limits:
        namesakes = {each.name: each for each in goal.free}
        free = iter(each for each in sorted(goal.free, key=repr) if each not in statement.free)
        values = {each: namesakes.get(each.name) or next(free, each) for each in statement.variables}
        statement = substitute(statement.body, {old: new for old, new in values.items() if old.sort is new.sort})
    return statement


def _unsupported(link: Link, state: ProofState, record: Record) -> LineStatus:
    """The claim, where we can neither derive it nor refute it."""
    if link.statement == FALSE:
        return (
            record.gap(Finding("contradiction-not-shown", link.line))
            if state.lines
            else record.fault(Finding("no-contradiction", link.line))
        )
    if bear_on(link.statement, state) and _asserts_a_computed_fact(link.statement):
        return record.fault(Finding("computed-fact", link.line))
    if bear_on(link.statement, state):
        return record.gap(why_not_followed(link, state, record))
    return record.fault(restated(link.statement, link.line))


def _judged(
    link: Link, cited: Source, is_held_to: bool, state: ProofState, record: Record
) -> Justified | Finding | None:
    statement = link.statement
    is_a_conclusion = is_a_claim(statement, state) or statement == state.goal or operator_of(statement) == "exists"
    if found := from_the_lines(statement, state, is_stated=True) if is_a_conclusion else None:
        return found
    # Sampling numbers is cheaper than a failed proof. Sampling functions and classes is dearer than an easy one.
    if refuted := glance(statement, bearing_on(statement, state.everything_given)):
        return falsehood(link, state, refuted)
    if state.induction and (found := _by_the_hypothesis(statement, state, record)):
        return found
    if found := plain_step(statement, state):
        return found
    named = [cited] if cited.rules or cited.hypotheses else []
    # Earlier lines make the dearer methods much dearer, and only the quantified ones are likely to help those.
    general = replace(state, lines=tuple(line for line in state.lines if rule_of(line.statement)))
    # Citing the induction hypothesis at a routine step is no use of it.
    first = named if named and INDUCTION not in cited.names else [ROUTINE]
    found = shown_step(statement, general, first, Effort.TERMWISE, state) if _is_between_sums(statement) else None
    found = found or shown_step(statement, state, first, Effort.LINEAR)
    guessed = [] if is_held_to or found else candidates(statement, state, record)
    likely, unlikely = [*named, *guessed[:_LIKELY_SOURCES]], guessed[_LIKELY_SOURCES:]
    found = found or shown_step(statement, state, [ROUTINE, *likely], Effort.LINEAR)
    if not (found and found.line.status is LineStatus.SOUND) and (refuted := counterexample(statement, state, False)):
        return falsehood(link, state, refuted)
    if found:
        return found
    for sources in (named or [ROUTINE], guessed[:2]):
        if found := shown_step(statement, general, sources, Effort.TERMWISE, state):
            return found
    # What a lemma needs of its terms may be what the exercise's facts say of them.
    facts = [name for name, fact in state.facts if rule_of(fact) and name not in cited.names]
    backed = [source_of((*cited.names, *facts), state, record)] if cited.rules and facts else []
    # Each part of an aligned link may use a fact of its own.
    is_in_parts = len(facts) > 1 and not is_held_to and any(len(parts) > 1 for parts in alignments(statement))
    backed += [source_of(facts, state, record)] if is_in_parts else []
    later = [
        (backed, Effort.LINEAR),
        (unlikely, Effort.LINEAR),
        *(([ROUTINE, *likely], effort) for effort in (Effort.NONLINEAR, Effort.TERMWISE)),
    ]
    later += [(unlikely, Effort.TERMWISE), ([ROUTINE, *likely], Effort.CASES), (unlikely, Effort.NONLINEAR)]
    if refuted := counterexample(statement, state):
        return falsehood(link, state, refuted)
    return next(filter(None, (shown_step(statement, state, sources, effort) for sources, effort in later)), None)


def _is_between_sums(statement: Term) -> bool:
    """Whether the step changes summands and keeps their ranges, so that it is best compared term by term."""
    sides = [[each for each in subterms(side) if operator_of(each) == "sum"] for side in statement.children]
    ranges = [[each.children[1:] for each in side] for side in sides]
    return len(sides) == 2 and ranges[0] == ranges[1] and sides[0] != sides[1]


def _by_the_hypothesis(statement: Term, state: ProofState, record: Record) -> Justified | None:
    """The hypothesis counts as used where a step is plainly an instance of it, even if routine could do without."""
    instances = applicable_instances(knowing(with_definedness(state.assumptions)), (), statement, state.induction)
    with_it = (*state.assumptions, *state.induction, *instances)
    if not follows_by_shape(statement, with_it) or follows_by_shape(statement, state.assumptions):
        return None
    source = source_of([INDUCTION], state, record)
    problem = problem_of(statement, state, source, ())
    found = derive(problem._replace(expands=False, effort=derived.Effort.LINEAR)) or derivation_of(problem)
    return weighed(found, state, source)


def _misapplied(link: Link, cited: Source, state: ProofState) -> Finding | None:
    """A finding only where what is cited demonstrably cannot give the step."""
    statement, details = link.statement, {"name": ", ".join(cited.names)}
    k = knowing(with_definedness(state.assumptions))
    instances = applicable_instances(k, cited.rules, statement, (*state.assumptions, *cited.hypotheses))
    for guard in _failing_guards(instances, statement, state):
        if refuted := counterexample(guard, state):
            return Finding("side-condition", link.line, {**details, "condition": guard}, refuted)
    if (
        not relevant(cited.lemmas, statement, (*state.freely_usable, *state.usable(LineStatus.FAULTY)))
        and not cited.hypotheses
    ):
        return Finding("does-not-apply", link.line, details)
    if not cited.rules and INDUCTION not in cited.names:
        known = (*state.assumptions, *cited.hypotheses, *state.usable(LineStatus.FAULTY))
        return Finding("does-not-apply", link.line, details) if refute(statement, known) else None
    return None


def _failing_guards(instances: list[Term], statement: Term, state: ProofState) -> Iterator[Term]:
    """The conditions of those instances that would give the step if their conditions held."""
    for each in instances[:4]:
        guards: Hypotheses = ()
        while operator_of(each) == "=>":
            guards, each = (*guards, each.children[0]), each.children[1]
        if guards and follows_by_shape(statement, (*state.assumptions, each)):
            yield from guards


def _asserts_a_computed_fact(statement: Term) -> bool:
    """Whether a side of the step is a fact about a particular class, which a proof has to establish."""
    parts = (statement, *statement.children)
    return any(
        is_computed(part)
        and any(each.sort is Sort.CLASS for each in subterms(part))
        and all(each.sort is not Sort.CLASS for each in part.free)
        for part in parts
    )
