"""The rules for blocks: `have`, `assume` and cases."""

from collections.abc import Iterator
from dataclasses import replace

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.routine import Effort
from vcproofs.algebra.shapes import follows_by_shape, shape
from vcproofs.logic.findings import Finding
from vcproofs.logic.terms import (
    Bind,
    Term,
    Var,
    all_of,
    any_of,
    app,
    conjuncts,
    implies,
    operator_of,
)
from vcproofs.notation.proof import steps
from vcproofs.proofs import dimension
from vcproofs.proofs.chains import check_chain, with_sides
from vcproofs.proofs.citations import ROUTINE, candidates
from vcproofs.proofs.concluding import conclude, is_restatement
from vcproofs.proofs.goals import aiming_at, from_one_side
from vcproofs.proofs.induction import check_induction, is_the_hypothesis
from vcproofs.proofs.justifying import check_definedness, counterexample, credit, justification
from vcproofs.proofs.state import Established, Place, Record, Standing


def check_steps(body: steps.Steps, place: Place, record: Record) -> Place:
    for step in _as_derivation(body, place):
        match step:
            case steps.Chain():
                place = check_chain(step, place, record)
            case steps.Have():
                place = _have(step, place, record)
            case steps.Assume():
                place = _assume(step, place, record)
            case steps.Cases():
                place = _cases(step, place, record)
            case steps.Induction():
                place = check_induction(step, place, record, _closed)
            case steps.Shatter() | steps.Take() | steps.Label():
                place = place.adding(dimension.check(step, place, record))
    return place


def _as_derivation(body: steps.Steps, place: Place) -> steps.Steps:
    """For an equivalence, bare lines that start from one of its sides are a chain of equivalences."""
    reasons = [step for step in body if isinstance(step, steps.Chain) and step.is_reason]
    chains = [step for step in body if isinstance(step, steps.Chain) and not step.is_reason]
    is_bare = all(isinstance(step, steps.Chain | steps.Remark) for step in body) and len(chains) > 1
    if operator_of(place.goal) != "<=>" or not is_bare or any(chain.ends or chain.name for chain in chains):
        return body
    lines = [all_of(link.statement for link in chain.links) for chain in chains]
    if shape(lines[0]) not in map(shape, place.goal.children):
        return body
    pairs = zip(lines, lines[1:], chains[1:], strict=False)
    links = (replace(chain.links[0], statement=app("<=>", a, b)) for a, b, chain in pairs)
    return (*reasons, steps.Chain(tuple(links)))


def _exported(inner: Place, outer: Place, condition: Term, variables: tuple[Var, ...] = ()) -> Iterator[Established]:
    for statement, standing in inner.lines[len(outer.lines) :]:
        conditional = implies(condition, statement)
        bound = tuple(each for each in variables if each in conditional.free)
        yield Established(Bind("forall", bound, conditional) if bound else conditional, standing)


def is_concluded(body: steps.Steps) -> bool:
    return any(isinstance(step, steps.Remark) and step.concludes for step in body)


def _closed(body: steps.Steps, place: Place, record: Record) -> tuple[Place, Standing | None]:
    """The place after a block, and how well the block shows its goal. A base case may be routine."""
    after = check_steps(body, place, record)
    standing = conclude(place.goal, after, record, stated=is_concluded(body))
    if standing is None and body and not place.claims:
        for effort in Effort:
            if found := justification(place.goal, after, [ROUTINE, *candidates(place.goal, after, record)], effort):
                credit(found.source, record)
                return after, found.standing
    return after, standing


def _have(step: steps.Have, place: Place, record: Record) -> Place:
    statement = with_sides(step.statement, place)
    defined = check_definedness(statement, step.line, place, record)
    inner = aiming_at(statement, place)
    # A claim that is put inside a `have` must not become easier to restate.
    standing = _closed(step.body, replace(inner, claims=inner.claims + place.claims), record)[1]
    if standing is None:
        standing = record.fault(Finding("block-does-not-add-up", step.line, {"goal": statement}))
    record.mark(step.line, Standing.SOUND)
    names = place.names | {step.name} if step.name else place.names
    return replace(place.adding([Established(statement, max(defined, standing))]), names=names)


def _assume(step: steps.Assume, place: Place, record: Record) -> Place:
    condition = negated(place.goal) if step.condition == steps.NOT_THE_CLAIM else with_sides(step.condition, place)
    defined = check_definedness(condition, step.line, place, record)
    record.mark(step.line, Standing.SOUND)
    if not step.variables and follows_by_shape(condition, (*place.assumptions, *place.induction)):
        return check_steps(step.body, place, record)
    inner = from_one_side(condition, replace(place, local=(*place.local, condition), before_case=None))
    if place.induction and not step.variables and is_the_hypothesis(condition, place):
        return check_steps(step.body, place, record)
    after, standing = (
        _closed(step.body, inner, record) if not step.variables else (check_steps(step.body, inner, record), None)
    )
    after = after.adding([Established(inner.goal, standing)] if standing is not None else [])
    # What is shown of a name holds of all values only if nothing else was known of it, whatever the reader took it for.
    known = all_of([*place.everything_given, *place.usable(Standing.FAULTY), *place.induction]).free
    lines = _exported(after, place, condition, tuple(each for each in step.variables if each not in known))
    return place.adding(Established(statement, max(standing, defined)) for statement, standing in lines)


def _cases(step: steps.Cases, place: Place, record: Record) -> Place:
    lines: list[Established] = []
    open_cases: list[steps.Case] = []
    conditions = [with_sides(case.condition, place) for case in step.cases]
    definedness = []
    for case, condition in zip(step.cases, conditions, strict=True):
        definedness.append(defined := check_definedness(condition, case.line, place, record))
        record.mark(case.line, Standing.SOUND)
        claims = () if _pins_a_variable(condition, place) else place.claims
        inner = replace(place, local=(*place.local, condition), before_case=place.local, claims=claims)
        inner = from_one_side(condition, inner)
        after, standing = _closed(case.body, inner, record)
        after = after.adding([Established(inner.goal, standing)] if standing is not None else [])
        lines += [Established(each, max(worst, defined)) for each, worst in _exported(after, place, condition)]
        open_cases += [case] if standing is None and not case.in_passing else []
    record.open_cases += [case.line for case in open_cases]
    if all(case.in_passing for case in step.cases):
        return place.adding(lines)
    standing = max(*definedness, _coverage(conditions, step.cases[0].line, place, record))
    return place.adding([*lines, Established(any_of(conditions), standing)])


def _pins_a_variable(condition: Term, place: Place) -> bool:
    """A case such as d = 0 is a boundary, like a base, unless the givens allow nothing else."""
    equations = [each for each in conjuncts(condition) if operator_of(each) == "="]
    pins = any(
        isinstance(a, Var) and a not in b.free for each in equations for a, b in (each.children, each.children[::-1])
    )
    return pins and not is_restatement(condition, place) and counterexample(condition, place) is not None


def _coverage(conditions: list[Term], line: int, place: Place, record: Record) -> Standing:
    covered = any_of(conditions)
    if follows_by_shape(covered, place.assumptions):
        return Standing.SOUND
    if refuted := counterexample(covered, place):
        return record.fault(Finding("cases-leave-a-gap", line, refuted=refuted))
    if any(is_restatement(each, place) for each in (covered, *conditions)):
        return record.fault(Finding("restates-claim", line))
    for effort in Effort:
        if found := justification(covered, place, [ROUTINE], effort):
            return found.standing
    return record.gap(Finding("cases-not-shown-to-cover", line))
