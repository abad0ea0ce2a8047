"""The rules for blocks: `have`, `assume` and cases."""

from collections.abc import Iterator
from dataclasses import replace

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.routine import Effort
from vcproofs.algebra.shapes import follows_by_shape, shape
from vcproofs.derive.rules import Lazy, by_cases, negation, supposing
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.findings import Finding
from vcproofs.logic.terms import (
    TRUE,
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
from vcproofs.proofs import dimension, searching, witnessing
from vcproofs.proofs.chains import check_chain
from vcproofs.proofs.citations import ROUTINE, candidates
from vcproofs.proofs.concluding import conclude
from vcproofs.proofs.deriving import shown_step
from vcproofs.proofs.goals import aiming_at, as_meant, from_one_side
from vcproofs.proofs.induction import check_induction, check_strong_induction, is_the_hypothesis
from vcproofs.proofs.justifying import accepted, check_definedness, counterexample
from vcproofs.proofs.listing import check_labelings
from vcproofs.proofs.mapping import check_maps
from vcproofs.proofs.picking import check_pick
from vcproofs.proofs.quoting import check_rule
from vcproofs.proofs.set_induction import check_set_induction
from vcproofs.proofs.state import Assertion, Line, LineStatus, ProofState, Record, from_lines, together, unproved
from vcproofs.proofs.symmetry import by_symmetry


def check_steps(body: steps.Steps, state: ProofState, record: Record) -> ProofState:
    for step in as_derivation(body, state):
        match step:
            case steps.Chain():
                state = check_chain(step, state, record)
            case steps.Have():
                state = _have(step, state, record)
            case steps.Assume():
                state = _assume(step, state, record)
            case steps.Pick():
                state = check_pick(step, state, record, closed)
            case steps.Cases():
                state = _cases(step, state, record, body)
            case steps.Induction():
                state = check_induction(step, state, record, closed)
            case steps.StrongInduction():
                state = check_strong_induction(step, state, record, closed)
            case steps.Shatter() | steps.Take() | steps.Label():
                state = state.adding(dimension.check(step, state, record))
            case steps.SetInduction():
                state = check_set_induction(step, state, record, closed)
            case steps.Maps():
                state = check_maps(step, check_steps(step.body, state, record), record)
            case steps.ShatterEach():
                state = state.adding([witnessing.check_shatter(step, state, record, check_steps)])
            case steps.TakeEach():
                state = state.adding([witnessing.check_take(step, state, record, closed)])
            case steps.LabelIf():
                state = state.adding([witnessing.check_label(step, state, record, check_steps)])
            case steps.Embed():
                state = state.adding([witnessing.check_embed(step, state, record, check_steps)])
            case steps.Remark(line, casts_doubt=True):
                record.gap(Finding("words-cast-doubt", line))
            case steps.Remark(line, unread=steps.Unread(rule=Bind() as rule)):
                check_rule(rule, line, record)
            case steps.Labelings():
                state = state.adding([check_labelings(step, state, record)])
    return state


def as_derivation(body: steps.Steps, state: ProofState) -> steps.Steps:
    """For an equivalence, bare lines that start from one of its sides are a chain of equivalences."""
    reasons = [step for step in body if isinstance(step, steps.Chain) and step.is_reason]
    chains = [step for step in body if isinstance(step, steps.Chain) and not step.is_reason]
    is_bare = all(isinstance(step, steps.Chain | steps.Remark) for step in body) and len(chains) > 1
    if operator_of(state.goal) != "<=>" or not is_bare or any(chain.ends or chain.name for chain in chains):
        return body
    lines = [all_of(link.statement for link in chain.links) for chain in chains]
    if shape(lines[0]) not in map(shape, state.goal.children):
        return body
    pairs = zip(lines, lines[1:], chains[1:], strict=False)
    links = (replace(chain.links[0], statement=app("<=>", a, b)) for a, b, chain in pairs)
    return (*reasons, steps.Chain(tuple(links)))


def _exported(inner: ProofState, outer: ProofState, condition: Term, variables: tuple[Var, ...] = ()) -> Iterator[Line]:
    lines = list({each.statement: each for each in reversed(inner.lines[len(outer.lines) :])}.values())
    for line in together(lines[::-1]) if outer.is_general else lines:
        yield _conditional(line, condition, variables)


def _conditional(line: Line, condition: Term, variables: tuple[Var, ...]) -> Line:
    conditional = implies(condition, line.statement)
    bound = tuple(each for each in variables if each in conditional.free)

    def theorem() -> Theorem:
        found = line.proof() if condition == TRUE else supposing(condition, line.proof())
        return kernel.generalize(bound, found) if bound else found

    return from_lines(Bind("forall", bound, conditional) if bound else conditional, Lazy(theorem), [line])


def is_concluded(body: steps.Steps) -> bool:
    return any(isinstance(step, steps.Remark) and step.concludes for step in body)


def closed(
    body: steps.Steps, state: ProofState, record: Record, is_a_boundary: bool = False
) -> tuple[ProofState, Line | None]:
    """The state after a block, and the line that shows its goal. At a boundary, the closing step may cite."""
    faults = len(record.faults)
    after = check_steps(body, state, record)
    if after.is_general:
        is_unlikely = len(record.faults) > faults or any(each is record.last_typed for each in steps.walk(body))
        # A `pick` runs to the end of its block, and has tried for the goal already.
        line = searching.closing(after, record, bool(body) and isinstance(body[-1], steps.Pick), is_unlikely)
    else:
        line = _closing(body, after, record, is_a_boundary)
    record.ends.append(after.adding(filter(None, [line])))
    return after, line


def _closing(body: steps.Steps, after: ProofState, record: Record, is_a_boundary: bool) -> Line | None:
    line = conclude(after.goal, after)
    if line is None and body and (is_a_boundary or is_concluded(body)):
        sources = [ROUTINE, *(candidates(after.goal, after, record) if is_a_boundary else ())]
        found = next(filter(None, (shown_step(after.goal, after, sources, effort) for effort in Effort)), None)
        line = found.line if found and found.skipped is None else None
    return line


def _have(step: steps.Have, state: ProofState, record: Record) -> ProofState:
    statement = as_meant(step.statement, state)
    defined = check_definedness(statement, step.line, state, record)
    inner, generalised = aiming_at(statement, replace(state, closes=True))
    shown = closed(step.body, inner, record)[1]
    before = record.findings_so_far
    if shown is None:
        line = unproved(statement, record.fault(Finding("block-does-not-add-up", step.line, {"goal": statement})))
    else:
        line = from_lines(statement, Lazy(lambda: generalised(shown.proof())), [shown])
    record.assertions.append(Assertion(step, step.line, step.statement, statement, state, record.found_since(before)))
    record.mark(step.line, LineStatus.SOUND)
    names = state.names | {step.name} if step.name else state.names
    return replace(state.adding([line.at_best(defined)._replace(name=step.name)]), names=names)


def _assume(step: steps.Assume, state: ProofState, record: Record) -> ProofState:
    condition = _denial(state) if step.condition == steps.NOT_THE_CLAIM else as_meant(step.condition, state)
    defined = check_definedness(condition, step.line, state, record)
    record.mark(step.line, LineStatus.SOUND)
    if (
        not step.variables
        and not state.is_general
        and (
            follows_by_shape(condition, (*state.assumptions, *state.induction))
            or (state.induction and is_the_hypothesis(condition, state))
        )
    ):
        return check_steps(step.body, state, record)
    inner = from_one_side(condition, state.supposing(condition))
    if step.variables:
        after, line = check_steps(step.body, replace(inner, closes=False), record), None
    else:
        after, line = closed(step.body, inner, record)
    # What is shown of a name holds of all values only if nothing else was known of it, whatever the reader took it for.
    known = all_of([*state.everything_given, *state.usable(LineStatus.FAULTY), *state.induction]).free
    variables = tuple(each for each in step.variables if each not in known)
    lines = _exported(after.adding(filter(None, [line])), state, condition, variables)
    is_symmetric = step.is_by_symmetry and inner.goal == state.goal
    whole = by_symmetry(condition, line, state) if line and is_symmetric else None
    if step.is_by_symmetry and line and line.status is LineStatus.SOUND and whole is None:
        # The closing step must not supply the other cases, which the writer has claimed to be the same.
        defined = max(defined, record.gap(Finding("no-symmetry", step.line, {"condition": condition})))
    return state.adding(each.at_best(defined) for each in (*lines, *filter(None, [whole])))


def _denial(state: ProofState) -> Term:
    return negation(state.goal) if state.is_general else negated(state.goal)


def _cases(step: steps.Cases, state: ProofState, record: Record, block: steps.Steps) -> ProofState:
    lines: list[Line] = []
    shown: list[tuple[Term, Line]] = []
    conditions = [as_meant(case.condition, state) for case in step.cases]
    for case, condition in zip(step.cases, conditions, strict=True):
        defined = check_definedness(condition, case.line, state, record)
        record.mark(case.line, LineStatus.SOUND)
        inner = from_one_side(condition, state.supposing(condition))
        after, line = closed(case.body, inner, record, _pins_a_variable(condition))
        lines += [each.at_best(defined) for each in _exported(after.adding(filter(None, [line])), state, condition)]
        shown += [(condition, line.at_best(defined))] if line and inner.goal == state.goal else []
        record.open_cases += [case.line] if line is None and state.closes and not case.in_passing else []
    # Cases in passing promise nothing, so a gap in them is no fault, unless they are the whole argument.
    is_the_argument = len(shown) == len(conditions) > 1 and _carries_the_goal(step, block, state)
    stands_alone = is_the_argument and len(block) == 1 and not state.lines
    in_passing = all(case.in_passing for case in step.cases) and not stands_alone
    if in_passing and len(shown) < len(conditions):
        return state.adding(lines)
    first, written, before = step.cases[0].line, any_of(each.condition for each in step.cases), record.findings_so_far
    covered = _coverage(conditions, first, state, record.copy() if in_passing else record)
    record.assertions.append(Assertion(step, first, written, covered.statement, state, record.found_since(before)))
    if in_passing and covered.status is not LineStatus.SOUND:
        if is_the_argument and conclude(state.goal, state) is None:
            # Another line may be meant for the missing case. That is for a person to say, and not for the closing step.
            record.gap(Finding("cases-not-shown-to-cover", first))
        return state.adding(lines)
    if len(shown) < len(conditions):
        return state.adding([*lines, covered])

    def theorem() -> Theorem:
        return by_cases(state.goal, covered.statement, covered.proof(), ((c, each.proof()) for c, each in shown))

    return state.adding([*lines, covered, from_lines(state.goal, Lazy(theorem), [covered, *dict(shown).values()])])


def _carries_the_goal(step: steps.Cases, block: steps.Steps, state: ProofState) -> bool:
    """Whether nothing follows these cases, and no other case has come before."""
    is_last = step is [each for each in block if not isinstance(each, steps.Remark)][-1]
    has_others = any(operator_of(each.statement) == "=>" for each in state.lines)
    return is_last and state.closes and not (state.is_general or has_others)


def _pins_a_variable(condition: Term) -> bool:
    """A case such as d = 0 is a boundary, like a base."""
    equations = [each for each in conjuncts(condition) if operator_of(each) == "="]
    return any(
        isinstance(a, Var) and a not in b.free for each in equations for a, b in (each.children, each.children[::-1])
    )


def _coverage(conditions: list[Term], line: int, state: ProofState, record: Record) -> Line:
    covered = any_of(conditions)
    if state.is_general:
        return searching.obligation(covered, line, state, record, "cases-leave-a-gap")
    if not follows_by_shape(covered, state.assumptions) and (refuted := counterexample(covered, state)):
        return unproved(covered, record.fault(Finding("cases-leave-a-gap", line, refuted=refuted)))
    found = next(filter(None, (shown_step(covered, state, [ROUTINE], effort) for effort in Effort)), None)
    if found is None:
        return unproved(covered, record.gap(Finding("cases-not-shown-to-cover", line)))
    return accepted(found, line, state, record)
