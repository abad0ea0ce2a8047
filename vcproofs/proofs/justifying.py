"""One step by itself: justified by routine and what it may cite, or faulted by a counterexample, or neither."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.matching import rule_of
from vcproofs.algebra.routine import (
    Effort,
    Hypotheses,
    applicable_instances,
    bearing_on,
    prove_with,
    unproved_condition,
    with_definedness,
)
from vcproofs.algebra.shapes import follows_by_shape
from vcproofs.decide.deciding import glance, refute
from vcproofs.decide.folding import is_computed
from vcproofs.decide.slips import slip_in
from vcproofs.lemmas.rules import relevant
from vcproofs.logic.budget import attempt
from vcproofs.logic.definedness import may_not_exist
from vcproofs.logic.findings import Finding
from vcproofs.logic.outcomes import Refuted, by_lemma
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Term, operator_of, subterms
from vcproofs.notation.proof.steps import Link
from vcproofs.proofs.advice import at_the_failing_index, unmet_condition, why_not_followed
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
from vcproofs.proofs.state import Place, Record, Standing

_STEP_WORK = 300_000
_LIKELY_SOURCES = 4


class Justification(NamedTuple):
    source: Source
    standing: Standing


def justification(statement: Term, place: Place, sources: Sequence[Source], effort: Effort) -> Justification | None:
    """The first source that shows the statement, with the earlier lines if it needs them."""
    backings = [((), Standing.SOUND)] + [
        (place.usable(each), each) for each in place.standings() if each < Standing.FAULTY
    ]
    for lines, standing in dict.fromkeys(backings):
        for source in sources:
            if prove_with(statement, (*place.freely_usable, *source.hypotheses, *lines), source.rules, effort):
                return Justification(source, standing)
    return None


def credit(source: Source, record: Record) -> None:
    record.used_induction |= INDUCTION in source.names
    if source.lemmas:
        record.support |= by_lemma(*source.lemmas)


def counterexample(statement: Term, place: Place, thoroughly: bool = True) -> Refuted | None:
    """The induction hypothesis is left out: it holds if the claim does, and if not, no proof is right anyway."""
    return refute(statement, bearing_on(statement, place.everything_given), thoroughly)


def falsehood(link: Link, place: Place, refuted: Refuted) -> Finding:
    if refuted.reason:
        return Finding("undefined-step", link.line, refuted=refuted, statement=link.statement)
    statement, refuted = at_the_failing_index(link.statement, place, refuted)
    details: dict[str, Term | str] = {"slip": slip_in(statement, place.assumptions, refuted) or ""}
    return Finding("false-step", link.line, details | unmet_condition(link, place, refuted), refuted, statement)


def check_definedness(statement: Term, line: int, place: Place, record: Record) -> Standing:
    """A later step takes it that this one is defined, so it is no better than the lines that show that."""
    *better, worst = (each for each in place.standings() if each < Standing.FAULTY)
    if better and _definedness(statement, line, place, Standing.SOUND, trial := record.copy()) is Standing.SOUND:
        record.adopt(trial)
        return Standing.SOUND
    return max(worst, _definedness(statement, line, place, worst, record))


def _definedness(statement: Term, line: int, place: Place, worst: Standing, record: Record) -> Standing:
    known = (*place.everything_given, *place.usable(worst))
    if term := may_not_exist(statement, known):
        return record.gap(Finding("maybe-undefined", line, {"condition": f"that the `{operator_of(term)}` exists"}))
    condition = unproved_condition(statement, known)
    if condition is None:
        return Standing.SOUND
    if refuted := counterexample(condition.statement, place):
        cause = Refuted(refuted.values, reason=condition.reason, culprit=condition.culprit)
        return record.fault(Finding("undefined-step", line, refuted=cause, statement=statement))
    for source in candidates(condition.statement, place, record):
        if unproved_condition(statement, (*known, *source.hypotheses), source.rules) is None:
            credit(source._replace(names=()), record)
            return Standing.SOUND
    return record.gap(Finding("maybe-undefined", line, {"condition": condition.statement}))


def citation_fault(link: Link, citations: Citations, place: Place, record: Record) -> Finding | None:
    for name in citations.exact:
        if is_lemma(name, place, record) and name not in record.lemmas:
            return Finding("lemma-not-allowed", link.line, {"name": name})
        if name in record.all_names and name not in place.names and name not in dict(place.facts):
            return Finding("circular", link.line, {"name": name})
    return None


def check_step(link: Link, place: Place, record: Record) -> Standing:
    """A defined step that is not the claim."""
    citations = read_citations(link.cites, place, record)
    cited = source_of((*citations.exact, *citations.hinted), place, record)
    is_held_to = any(name not in record.all_names for name in citations.exact)
    # Once the proof has a fault, its verdict hardly depends on the steps that are hard to follow.
    work = _STEP_WORK // 3 if record.faults else _STEP_WORK
    outcome = attempt(work, lambda: _judged(link, cited, is_held_to, place, record))
    if isinstance(outcome, Justification):
        credit(outcome.source, record)
        record.mark(link.line, Standing.SOUND)
        return outcome.standing
    forbidden = [name for name in citations.hinted if is_lemma(name, place, record) and name not in record.lemmas]
    if outcome is None and forbidden:
        outcome = Finding("lemma-not-allowed", link.line, {"name": forbidden[0]})
    if outcome is None and is_held_to:
        outcome = attempt(_STEP_WORK // 4, lambda: _misapplied(link, cited, place))
    if outcome is None and _asserts_a_computed_fact(link.statement):
        outcome = Finding("computed-fact", link.line)
    return record.fault(outcome) if outcome else record.gap(why_not_followed(link, place, record))


def _judged(
    link: Link, cited: Source, is_held_to: bool, place: Place, record: Record
) -> Justification | Finding | None:
    statement = link.statement
    # Sampling numbers is cheaper than a failed proof. Sampling functions and classes is dearer than an easy one.
    if refuted := glance(statement, bearing_on(statement, place.everything_given)):
        return falsehood(link, place, refuted)
    if place.induction and _rests_on_induction(statement, place):
        return Justification(source_of([INDUCTION], place, record), Standing.SOUND)
    named = [cited] if cited.rules or cited.hypotheses else []
    # Earlier lines make the dearer methods much dearer, and only the quantified ones are likely to help those.
    general = replace(place, lines=tuple(line for line in place.lines if rule_of(line.statement)))
    # Citing the induction hypothesis at a routine step is no use of it.
    first = named if named and INDUCTION not in cited.names else [ROUTINE]
    found = justification(statement, general, first, Effort.TERMWISE) if _is_between_sums(statement) else None
    found = found or justification(statement, place, first, Effort.LINEAR)
    guessed = [] if is_held_to or found else candidates(statement, place, record)
    likely, unlikely = [*named, *guessed[:_LIKELY_SOURCES]], guessed[_LIKELY_SOURCES:]
    found = found or justification(statement, place, [ROUTINE, *likely], Effort.LINEAR)
    if not (found and found.standing is Standing.SOUND) and (refuted := counterexample(statement, place, False)):
        return falsehood(link, place, refuted)
    if found:
        return found
    for sources in (named or [ROUTINE], guessed[:2]):
        if found := justification(statement, general, sources, Effort.TERMWISE):
            return found
    # What a lemma needs of its terms may be what the exercise's facts say of them.
    facts = [name for name, fact in place.facts if rule_of(fact) and name not in cited.names]
    backed = [source_of((*cited.names, *facts), place, record)] if cited.rules and facts else []
    later = [
        (backed, Effort.LINEAR),
        (unlikely, Effort.LINEAR),
        *(([ROUTINE, *likely], effort) for effort in (Effort.NONLINEAR, Effort.TERMWISE)),
    ]
    later += [(unlikely, Effort.TERMWISE), ([ROUTINE, *likely], Effort.CASES), (unlikely, Effort.NONLINEAR)]
    if refuted := counterexample(statement, place):
        return falsehood(link, place, refuted)
    return next(filter(None, (justification(statement, place, sources, effort) for sources, effort in later)), None)


def _is_between_sums(statement: Term) -> bool:
    """Whether the step changes summands and keeps their ranges, so that it is best compared term by term."""
    sides = [[each for each in subterms(side) if operator_of(each) == "sum"] for side in statement.children]
    ranges = [[each.children[1:] for each in side] for side in sides]
    return len(sides) == 2 and ranges[0] == ranges[1] and sides[0] != sides[1]


def _rests_on_induction(statement: Term, place: Place) -> bool:
    """The hypothesis counts as used where a step is plainly an instance of it, even if routine could do without."""
    instances = tuple(
        applicable_instances(knowing(with_definedness(place.assumptions)), (), statement, place.induction)
    )
    with_it = (*place.assumptions, *place.induction, *instances)
    return follows_by_shape(statement, with_it) and not follows_by_shape(statement, place.assumptions)


def _misapplied(link: Link, cited: Source, place: Place) -> Finding | None:
    """A finding only where what is cited demonstrably cannot give the step."""
    statement, details = link.statement, {"name": ", ".join(cited.names)}
    k = knowing(with_definedness(place.assumptions))
    instances = applicable_instances(k, cited.rules, statement, (*place.assumptions, *cited.hypotheses))
    for guard in _failing_guards(instances, statement, place):
        if refuted := counterexample(guard, place):
            return Finding("side-condition", link.line, {**details, "condition": guard}, refuted)
    if (
        not relevant(cited.lemmas, statement, (*place.freely_usable, *place.usable(Standing.FAULTY)))
        and not cited.hypotheses
    ):
        return Finding("does-not-apply", link.line, details)
    if not cited.rules and INDUCTION not in cited.names:
        known = (*place.assumptions, *cited.hypotheses, *place.usable(Standing.FAULTY))
        return Finding("does-not-apply", link.line, details) if refute(statement, known) else None
    return None


def _failing_guards(instances: list[Term], statement: Term, place: Place) -> Iterator[Term]:
    """The conditions of those instances that would give the step if their conditions held."""
    for each in instances[:4]:
        guards: Hypotheses = ()
        while operator_of(each) == "=>":
            guards, each = (*guards, each.children[0]), each.children[1]
        if guards and follows_by_shape(statement, (*place.assumptions, each)):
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
