"""The rule for a chain: each link is a step, and a link that is the claim must follow from the lines before it."""

from dataclasses import replace

from vcproofs.algebra.routine import Effort, prove, unproved_condition
from vcproofs.algebra.shapes import follows_by_shape, restates
from vcproofs.logic.findings import Finding
from vcproofs.logic.sorts import COMPARISONS
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import FALSE, Term, all_of, operator_of
from vcproofs.notation.proof.steps import LHS, RHS, Chain, Link
from vcproofs.proofs.advice import at_the_failing_index, how_to_reach, not_followed
from vcproofs.proofs.citations import ROUTINE, candidates, read_citations, source_of
from vcproofs.proofs.concluding import conclude, is_restatement, may_lead_to, rests_on
from vcproofs.proofs.justifying import (
    check_definedness,
    check_step,
    citation_fault,
    counterexample,
    credit,
    falsehood,
    justification,
)
from vcproofs.proofs.state import Established, Place, Record, Standing


def with_sides(statement: Term, place: Place) -> Term:
    """The statement with LHS and RHS written out."""
    if operator_of(place.goal) not in COMPARISONS or not place.goal.free.isdisjoint((LHS, RHS)):
        return statement
    return substitute(statement, dict(zip((LHS, RHS), place.goal.children, strict=True)))


def check_chain(chain: Chain, place: Place, record: Record) -> Place:
    links = [replace(link, statement=with_sides(link.statement, place)) for link in chain.links]
    for end, link in zip(chain.ends, (links[0], links[-1]), strict=False):
        place = _if_true(with_sides(end, place), link, place, record)
    standings = []
    for link in links:
        standings.append((_check_gleaned if link.gleaned else _check_link)(link, place, record))
        place = place.adding([Established(link.statement, standings[-1])])
    if chain.name:
        whole = Established(all_of(link.statement for link in links), max(standings))
        place = replace(place.adding([whole]), names=place.names | {chain.name})
    return place


def _if_true(end: Term, link: Link, place: Place, record: Record) -> Place:
    """A chain of statements often starts from, or works back to, something that is simply so."""
    if (
        is_restatement(end, place)
        or counterexample(end, place, False)
        or unproved_condition(end, place.everything_given)
    ):
        return place
    for effort in (Effort.LINEAR, Effort.NONLINEAR):
        if found := justification(end, place, [ROUTINE, *candidates(end, place, record)], effort):
            credit(found.source, record)
            return place.adding([Established(end, found.standing)])
    return place


def _check_gleaned(link: Link, place: Place, record: Record) -> Standing:
    """A false formula inside a sentence costs no marks by itself, since the words may not assert it as it stands."""
    refuted = counterexample(link.statement, place, thoroughly=False)
    if not refuted:
        standing = _check_link(link, place, trial := record.copy())
        faults = trial.faults[len(record.faults) :]
        refuted = next((each.refuted for each in faults if each.code in ("false-step", "undefined-step")), None)
        if not refuted:
            record.adopt(trial)
            return standing
    statement, refuted = at_the_failing_index(link.statement, place, refuted)
    index = next((each for each in refuted.values if each not in link.statement.free and each in statement.free), None)
    details: dict[str, Term | str] = {"step": statement, "advice": "range" if index else "words"}
    return record.gap(Finding("false-as-read", link.line, details | {"index": index or ""}, refuted))


def _check_link(link: Link, place: Place, record: Record) -> Standing:
    citations = read_citations(link.cites, place, record)
    if fault := citation_fault(link, citations, place, record):
        return record.fault(fault)
    defined = check_definedness(link.statement, link.line, place, record)
    if defined is Standing.FAULTY:
        return defined
    if is_restatement(link.statement, place) and not _is_what_the_case_is_for(link, place, record):
        return max(defined, _check_conclusion(link, link.statement, place, record))
    standing = check_step(link, place, record)
    if standing is not Standing.FAULTY:
        standing = max(standing, _check_arrow(link, place, record), _check_not_vacuous(link, place, record))
    return max(defined, standing)


def _check_conclusion(link: Link, statement: Term, place: Place, record: Record) -> Standing:
    citations = read_citations(link.cites, place, record)
    cited = source_of((*citations.exact, *citations.hinted), place, record)
    for source in [ROUTINE, cited] if cited.names else [ROUTINE, *candidates(statement, place, record)]:
        standing = conclude(statement, place, record, source, stated=True)
        if standing is not None:
            record.mark(link.line, Standing.SOUND)
            return standing
    if statement == FALSE and (not place.lines or counterexample(FALSE, place)):
        return record.fault(Finding("no-contradiction", link.line))
    if statement == FALSE:
        return record.gap(Finding("contradiction-not-shown", link.line))
    if refuted := counterexample(link.statement, place):
        return record.fault(falsehood(link, place, refuted))
    if may_lead_to(statement, place, record):
        return record.gap(not_followed(statement, link.line))
    advice = "dimension" if how_to_reach(statement) == "dimension" else ""
    return record.fault(Finding("restates-claim", link.line, {"advice": advice}))


def _check_arrow(link: Link, place: Place, record: Record) -> Standing:
    """An arrow that arrives at the claim must start from something that bears on it."""
    op, sides = operator_of(link.statement), link.statement.children
    for premise, conclusion in {"=>": [sides], "<=>": [sides, sides[::-1]]}.get(str(op), ()):
        if any(restates(conclusion, claim) for claim in place.claims) and not is_restatement(premise, place):
            _check_conclusion(link, conclusion, place.adding([Established(premise, Standing.SOUND)]), record)
            return Standing.FAULTY if record.marks.get(link.line) is Standing.FAULTY else Standing.SOUND
    return Standing.SOUND


def _is_what_the_case_is_for(link: Link, place: Place, record: Record) -> bool:
    """Inside a case the claim may be stated outright, unless the same step would do without the case."""
    if place.before_case is None or link.statement == FALSE:
        return False
    outside = replace(place, local=place.before_case, lines=(), induction=())
    sources = [ROUTINE, *candidates(link.statement, outside, record)]
    if any(justification(link.statement, outside, sources, effort) for effort in Effort):
        return False
    inside = replace(place, lines=(), induction=())
    return any(justification(link.statement, inside, sources, effort) for effort in Effort)


def _check_not_vacuous(link: Link, place: Place, record: Record) -> Standing:
    """Anything follows from assumptions that contradict each other, so there a step must also be a real move."""
    statement = link.statement
    if (
        not place.local
        or counterexample(FALSE, place, False)
        or not prove(FALSE, place.assumptions, up_to=Effort.NONLINEAR)
    ):
        return Standing.SOUND
    earlier = (*place.local, *place.usable(Standing.FAULTY))
    if follows_by_shape(FALSE, place.assumptions) or follows_by_shape(statement, (*place.givens, *earlier)):
        return Standing.SOUND
    consistent = (each for each in (place.givens, place.local) if not prove(FALSE, each, up_to=Effort.NONLINEAR))
    if any(prove(statement, each, up_to=Effort.NONLINEAR) for each in consistent) or rests_on(
        statement, earlier, place.givens
    ):
        return Standing.SOUND
    return record.gap(not_followed(statement, link.line))
