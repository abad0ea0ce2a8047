"""Checking a whole proof against its claim."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.shapes import shape
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.realising import check_inhabited, parameter_names
from vcproofs.logic.budget import attempt
from vcproofs.logic.context import Context
from vcproofs.logic.findings import Finding
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Support
from vcproofs.logic.sorts import COMPARISONS, Sort
from vcproofs.logic.terms import FALSE, Term, Var, conjuncts, operator_of, subterms
from vcproofs.notation.proof import steps
from vcproofs.notation.proof.blocks import read_proof
from vcproofs.notation.proof.dimension import Geometry
from vcproofs.proofs.advice import how_to_reach, not_followed
from vcproofs.proofs.blocks import check_steps, is_concluded
from vcproofs.proofs.concluding import conclude, halves
from vcproofs.proofs.goals import aiming_at, named_apart, particular_class
from vcproofs.proofs.justifying import check_definedness
from vcproofs.proofs.state import Place, Record, Standing

_PROOF_WORK = 760_000
# What is missing in these cases may have been said in words.
_INCOMPLETE = (
    *("restates-claim", "does-not-add-up", "block-does-not-add-up", "part-missing", "one-direction", "computed-fact"),
    *("cases-leave-a-gap", "no-base", "no-step", "induction-gap", "induction-not-used", "no-contradiction"),
    *("no-label", "set-not-covered", "one-set-for-all", "mixed-directions"),
)


class Status(Enum):
    PROVED = "proved"
    PARTLY = "a stated part is proved"
    FAULTY = "faulty"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Checked:
    status: Status
    findings: tuple[Finding, ...]
    marks: dict[int, Standing]
    support: Support


def read_steps(text: str, claim: Term, context: Context, log_base: Term | None) -> steps.Steps:
    """Raises `ReadError` for a proof that cannot be read."""
    family = particular_class(claim)
    bound = named_apart(claim, context.names)[1]
    context = context.declaring(*bound)
    if family and all(each.sort is not Sort.CLASS and each.name != "H" for each in context.names):
        # A class that the exercise gives no name is H, which also lets d_VC stand alone.
        context = context.defining(Var("H", Sort.CLASS), family)
    return read_proof(text, claim, context, log_base, _geometry)


def check_proof(
    body: steps.Steps, claim: Term, context: Context, lemmas: tuple[str, ...], by_induction: bool
) -> Checked:
    claim, family = named_apart(claim, context.names)[0], particular_class(claim)
    for each in subterms(claim):
        if operator_of(each) in ("vcdim", "breakpoint") and not each.free:
            check_inhabited(each.children[0])
    record = Record(lemmas, frozenset(_names(body)), family)
    given = Place(claim, (), context.assumptions, context.facts)
    place = aiming_at(claim, given)
    status = attempt(_PROOF_WORK, lambda: _status(body, given, place, record, by_induction))
    if status is None:
        record.gaps.append(Finding("out-of-budget"))
        status = Status.FAULTY if record.faults and len(_stated_parts(place.goal)) == 1 else Status.UNDECIDED
    findings = sorted((*record.faults, *record.gaps), key=lambda finding: finding.line)
    return Checked(status, tuple(findings), record.marks, record.support)


def _status(body: steps.Steps, given: Place, start: Place, record: Record, by_induction: bool) -> Status:
    place = check_steps(body, start, record)
    last = max(record.marks, default=1)
    parts = _stated_parts(place.goal)
    whole = conclude(place.goal, place, record, stated=is_concluded(body))
    standings = (
        [conclude(part, place, record) for part in parts]
        if len(parts) > 1 and whole is not Standing.SOUND
        else [whole] * len(parts)
    )
    if whole is None and None in standings:
        shortfall = _shortfall(body, place, record, last) if not record.faults or len(parts) > 1 else []
        record.faults += shortfall
        for finding in shortfall:
            if finding.code in ("one-set-for-all", "mixed-directions", "block-does-not-add-up"):
                record.mark(finding.line, Standing.FAULTY)
    elif by_induction and not (record.used_induction or record.faults or record.gaps):
        record.faults.append(Finding("induction-not-used", last))
    in_words = [step.line for step in steps.walk(body) if isinstance(step, steps.Remark) and step.may_argue]
    is_read_in_full = not in_words and all(finding.code == "needs-detail" for finding in record.gaps)
    # A false formula in a sentence may have been an assumption, under which the lines below it hold.
    misread = min((finding.line for finding in record.gaps if finding.code == "false-as-read"), default=last)
    may_be_unfair = all(finding.code in _INCOMPLETE or finding.line > misread for finding in record.faults)
    if record.faults and not is_read_in_full and may_be_unfair:
        record.gaps += [Finding("words-passed-over", in_words[0])] if in_words else []
        record.marks = {line: min(standing, Standing.UNCHECKED) for line, standing in record.marks.items()}
        return Status.UNDECIDED
    only_falls_short = {each.code for each in record.faults} == {"does-not-add-up"}
    if only_falls_short and (line := _end_of_indirect_argument(body, place.goal)):
        record.faults.clear()
        record.gaps.append(not_followed(place.goal, line))
    if not record.faults:
        # The lines may take it that the claim is defined, so they cannot be what shows it.
        aside = replace(record, faults=[], gaps=[], marks={})
        if check_definedness(given.goal, last, given, aside) is not Standing.SOUND:
            record.gaps.append(Finding("bad-exercise", last, {"why": "its claim was not shown to be defined"}))
        record.support = aside.support
        return Status.UNDECIDED if record.gaps else Status.PROVED
    if len(parts) == 1 or (by_induction and not record.used_induction):
        return Status.FAULTY
    if Standing.UNCHECKED in standings or (None in standings and in_words):
        return Status.UNDECIDED
    return Status.PARTLY if Standing.SOUND in standings else Status.FAULTY


def _end_of_indirect_argument(body: steps.Steps, goal: Term) -> int | None:
    """The last line of a block that argues from the claim's denial, or about a value that the claim says exists.

    What such a block shows may be the claim in other words, so that failing to see it is no fault of the proof.
    """
    for block in (step for step in body if isinstance(step, steps.Assume)):
        links = [link for step in steps.walk(block.body) if isinstance(step, steps.Chain) for link in step.links]
        denies = block.condition == steps.NOT_THE_CLAIM or shape(block.condition) == shape(negated(goal))
        chooses = bool(block.variables) and operator_of(goal) == "exists"
        if any(link.statement != FALSE for link in links) and (denies or chooses or links[-1].statement == FALSE):
            return links[-1].line
    return None


def _stated_parts(claim: Term) -> list[Term]:
    """The parts that earn partial credit: those joined by `and`, and the two halves of a dimension."""
    is_dimension = operator_of(claim) == "=" and any(
        operator_of(side) in ("vcdim", "breakpoint") for side in claim.children
    )
    return halves(claim) if is_dimension and particular_class(claim) else conjuncts(claim)


def _shortfall(body: steps.Steps, place: Place, record: Record, last: int) -> list[Finding]:
    """Why the lines do not add up, as exactly as we can say."""
    goal = place.goal
    if record.one_set_only:
        return [Finding("one-set-for-all", record.one_set_only)]
    missing = [part for part in halves(goal) if conclude(part, place, record) is None]
    if len(missing) < len(halves(goal)):
        return [
            Finding(
                "one-direction" if operator_of(goal) == "<=>" else "part-missing",
                last,
                {"goal": part, "advice": how_to_reach(part)},
            )
            for part in missing
        ]
    if record.open_cases:
        return [Finding("block-does-not-add-up", line, {"goal": goal}) for line in record.open_cases]
    for chain in (step for step in body if isinstance(step, steps.Chain)):
        directions = [
            str(operator_of(link.statement))[0] for link in chain.links if operator_of(link.statement) in COMPARISONS
        ]
        if {"<", ">"} <= set(directions):
            return [Finding("mixed-directions", chain.links[max(directions.index("<"), directions.index(">"))].line)]
    return [Finding("does-not-add-up", last, {"goal": goal, "advice": how_to_reach(goal)})]


def _geometry(statement: Term) -> Geometry | None:
    if (family := particular_class(statement)) is None:
        return None
    coordinates = ClassMeaning().resolved(family).domain.coordinates
    parameters: tuple[str, ...] = ()
    with suppress(Unevaluable, Undefined):
        parameters = parameter_names(family)
    return Geometry(Sort.POINT if len(coordinates) > 1 else coordinates[0].sort, len(coordinates), parameters)


def _names(body: steps.Steps) -> Iterator[str]:
    for step in steps.walk(body):
        if isinstance(step, steps.Chain | steps.Have) and step.name:
            yield step.name
