"""The rules for blocks: `have`, `assume`, cases and induction."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import replace

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.induction import hypothesis_at
from vcproofs.algebra.routine import Effort, prove
from vcproofs.algebra.sampling import truth_at
from vcproofs.algebra.shapes import follows_by_shape, restates, shape
from vcproofs.logic.findings import Finding
from vcproofs.logic.meaning import NO_MEANING
from vcproofs.logic.substitution import opened, substitute
from vcproofs.logic.terms import (
    Bind,
    Term,
    Var,
    add,
    all_of,
    any_of,
    app,
    between,
    conjuncts,
    implies,
    number,
    operator_of,
    variables_of,
    with_children,
)
from vcproofs.notation.proof import steps
from vcproofs.proofs import dimension
from vcproofs.proofs.chains import check_chain, with_sides
from vcproofs.proofs.citations import ROUTINE, candidates
from vcproofs.proofs.concluding import conclude, is_restatement
from vcproofs.proofs.justifying import check_definedness, counterexample, credit, justification
from vcproofs.proofs.state import Established, Place, Record, Standing


def named_apart(claim: Term, taken: Collection[Var]) -> tuple[Term, tuple[Var, ...]]:
    """The claim with its leading bound variables named apart from these, so that a proof can use them freely."""
    if operator_of(claim) == "=>":
        conclusion, bound = named_apart(claim.children[1], (*taken, *claim.free))
        return with_children(claim, [claim.children[0], conclusion]), bound
    if not (isinstance(claim, Bind) and claim.op == "forall"):
        return claim, ()
    variables, body = opened(claim, taken)
    body, bound = named_apart(body, (*taken, *variables))
    return Bind("forall", variables, body, claim.limits), variables + bound


def aiming_at(goal: Term, place: Place) -> Place:
    """The place in which to prove this goal: its quantifiers are opened, and its premises assumed."""
    goal = named_apart(goal, variables_of(*place.everything_given, *place.usable(Standing.FAULTY), *place.induction))[0]
    claims, local = [goal], place.local
    while True:
        if isinstance(goal, Bind) and goal.op == "forall":
            local += (between(goal.limits[0], goal.variables[0], goal.limits[1]),) if goal.limits else ()
            goal = goal.body
        elif operator_of(goal) == "=>":
            local, goal = (*local, goal.children[0]), goal.children[1]
        else:
            premises = local[len(place.local) :]
            return replace(place, goal=goal, claims=tuple(claims), givens=place.givens + premises, before_case=None)
        claims.append(goal)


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
                place = _induction(step, place, record)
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
    inner = _from_one_side(condition, replace(place, local=(*place.local, condition), before_case=None))
    if place.induction and not step.variables and _is_the_hypothesis(condition, place):
        return check_steps(step.body, place, record)
    after, standing = (
        _closed(step.body, inner, record) if not step.variables else (check_steps(step.body, inner, record), None)
    )
    after = after.adding([Established(inner.goal, standing)] if standing is not None else [])
    lines = _exported(after, place, condition, step.variables)
    return place.adding(Established(statement, max(standing, defined)) for statement, standing in lines)


def _from_one_side(condition: Term, place: Place) -> Place:
    """A block that assumes one side of an equivalence aims at the other."""
    sides = place.goal.children if operator_of(place.goal) == "<=>" else ()
    for side, other in zip(sides, sides[::-1], strict=True):
        if shape(side) == shape(condition):
            return replace(place, goal=other, claims=(*place.claims, other), before_case=None)
    return place


def _is_the_hypothesis(condition: Term, place: Place) -> bool:
    """Writing the induction hypothesis out assumes nothing more."""
    for hypothesis in place.induction:
        while operator_of(hypothesis) in ("forall", "=>"):
            hypothesis = hypothesis.children[0 if isinstance(hypothesis, Bind) else 1]
        if restates(condition, hypothesis):
            return True
    return False


def _cases(step: steps.Cases, place: Place, record: Record) -> Place:
    lines: list[Established] = []
    open_cases: list[steps.Case] = []
    conditions = [with_sides(case.condition, place) for case in step.cases]
    for case, condition in zip(step.cases, conditions, strict=True):
        defined = check_definedness(condition, case.line, place, record)
        record.mark(case.line, Standing.SOUND)
        claims = () if _pins_a_variable(condition, place) else place.claims
        inner = replace(place, local=(*place.local, condition), before_case=place.local, claims=claims)
        inner = _from_one_side(condition, inner)
        after, standing = _closed(case.body, inner, record)
        after = after.adding([Established(inner.goal, standing)] if standing is not None else [])
        lines += [Established(each, max(worst, defined)) for each, worst in _exported(after, place, condition)]
        open_cases += [case] if standing is None and not case.in_passing else []
    record.open_cases += [case.line for case in open_cases]
    if all(case.in_passing for case in step.cases):
        return place.adding(lines)
    return place.adding(
        [*lines, Established(any_of(conditions), _coverage(conditions, step.cases[0].line, place, record))]
    )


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


def _induction(step: steps.Induction, place: Place, record: Record) -> Place:
    """Every value from the least base on is a base, or is reached by the step from smaller ones."""
    record.mark(step.line, Standing.SOUND)
    if not step.bases or len(step.steps) != 1:
        code = "no-base" if not step.bases else "no-step"
        for base in step.bases:
            _base(base, step.variable, place, record)
        return place.adding([Established(place.goal, record.fault(Finding(code, step.line)))])
    variable, values = step.variable, sorted({base.value for base in step.bases})
    frame = _reaching_down_to(values[0], variable, place)
    standings = [check_definedness(place.goal, step.line, frame, record)]
    standings += [_base(base, variable, frame, record) for base in step.bases]
    (written,) = step.steps
    forms = [(written.sources, written.target)] if written.sources else [((0,), 1), ((-1,), 0)]
    trials = []
    for sources, target in forms:
        trial = deepcopy(record) if len(forms) > 1 else record
        trials.append((_step(replace(written, sources=sources, target=target), variable, values, frame, trial), trial))
        if trials[-1][0] is Standing.SOUND:
            break
    standing, best = min(trials, key=lambda each: each[0])
    vars(record).update(vars(best))
    reach = written.target - min(written.sources, default=written.target - 1)
    reached = any_of(
        [app(">=", variable, number(values[0] + reach)), *(app("=", variable, number(each)) for each in values)]
    )
    if not prove(reached, frame.assumptions):
        refuted = counterexample(reached, frame)
        finding = Finding(
            "induction-gap" if refuted else "cases-not-shown-to-cover", step.line, {"name": variable}, refuted
        )
        standings.append(record.fault(finding) if refuted else record.gap(finding))
    return place.adding([Established(place.goal, max(standing, *standings))])


def _reaching_down_to(value: int, variable: Var, place: Place) -> Place:
    """A base may lie below the least value that the givens allow. The induction then proves a little more."""

    def kept(assumptions: tuple[Term, ...]) -> tuple[Term, ...]:
        parts = (part for each in assumptions for part in conjuncts(each))
        return tuple(
            each for each in parts if each.free != {variable} or truth_at(each, {variable: value}, NO_MEANING) is True
        )

    from_the_base = app(">=", variable, number(value))
    is_allowed = len(kept(place.assumptions)) == len(conjuncts(all_of(place.assumptions)))
    if is_allowed or not prove(from_the_base, place.assumptions):
        return place
    givens = (*kept(place.givens), from_the_base)
    return replace(place, givens=givens, local=kept(place.local), lines=(), names=place.names, induction=())


def _base(base: steps.Base, variable: Var, place: Place, record: Record) -> Standing:
    record.mark(base.line, Standing.SOUND)
    inner = replace(place, local=(*place.local, app("=", variable, number(base.value))), claims=(), before_case=None)
    standing = _closed(base.body, inner, record)[1]
    if standing is not None and base.body:
        return standing
    goal = substitute(place.goal, {variable: number(base.value)})
    if base.body and not counterexample(place.goal, inner):
        return record.gap(Finding("needs-detail", base.line, {"step": goal}))
    return record.fault(Finding("block-does-not-add-up", base.line, {"goal": goal}))


def _step(step: steps.InductionStep, variable: Var, bases: list[int], place: Place, record: Record) -> Standing:
    if max(step.sources) >= step.target:
        return record.fault(Finding("step-does-not-advance", step.line))
    record.mark(step.line, Standing.SOUND)

    def at(offset: int) -> Term:
        return add(variable, number(offset))

    def moved(statements: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(substitute(each, {variable: at(step.target)}) for each in statements)

    # The step need not reach a value that is a base, and starts from values that are no less than the least base.
    first = bases[0] + step.target - min(step.sources)
    while first in bases:
        first += 1
    (goal,) = moved((place.goal,))
    inner = Place(
        goal,
        claims=moved(place.claims) or (goal,),
        givens=(*moved(place.givens), app(">=", variable, number(first - step.target))),
        facts=tuple((name, moved((fact,))[0]) for name, fact in place.facts),
        local=moved(place.local),
        lines=tuple(Established(moved((statement,))[0], standing) for statement, standing in place.lines),
        names=place.names,
        induction=(
            *(
                hypothesis_at(at(offset), variable, place.goal, (*place.everything_given, *place.induction))
                for offset in step.sources
            ),
            *moved(place.induction),
        ),
    )
    standing = _closed(step.body, inner, record)[1]
    return record.fault(Finding("block-does-not-add-up", step.line, {"goal": goal})) if standing is None else standing
