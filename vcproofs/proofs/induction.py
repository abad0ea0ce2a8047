"""The rule for induction: its bases, its step, and that together they reach every value."""

from collections.abc import Callable
from dataclasses import replace

from vcproofs.algebra.induction import hypothesis_at
from vcproofs.algebra.routine import prove
from vcproofs.algebra.sampling import truth_at
from vcproofs.algebra.shapes import restates
from vcproofs.logic.findings import Finding
from vcproofs.logic.meaning import NO_MEANING
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import (
    Bind,
    Term,
    Var,
    add,
    all_of,
    any_of,
    app,
    conjuncts,
    number,
    operator_of,
)
from vcproofs.notation.proof import steps
from vcproofs.proofs.advice import not_followed
from vcproofs.proofs.concluding import conclude
from vcproofs.proofs.justifying import check_definedness, counterexample
from vcproofs.proofs.state import Established, Place, Record, Standing

# Checks a block, and says how well it shows its goal. It is passed in, since a block may hold another induction.
Closing = Callable[[steps.Steps, Place, Record], tuple[Place, Standing | None]]


def check_induction(step: steps.Induction, place: Place, record: Record, close: Closing) -> Place:
    """Every value from the least base on is a base, or is reached by the step from smaller ones."""
    record.mark(step.line, Standing.SOUND)
    if not step.bases or len(step.steps) != 1:
        code = "no-base" if not step.bases else "no-step"
        for base in step.bases:
            _base(base, step.variable, place, record, close)
        return place.adding([Established(place.goal, record.fault(Finding(code, step.line)))])
    variable, values = step.variable, sorted({base.value for base in step.bases})
    frame = _reaching_down_to(values[0], variable, place)
    standings = [check_definedness(place.goal, step.line, frame, record)]
    standings += [_base(base, variable, frame, record, close) for base in step.bases]
    (written,) = step.steps
    if (
        written.sources
        and min(written.sources) > written.target
        and prove(app("<=", variable, number(values[-1])), place.assumptions)
    ):
        return place.adding([Established(place.goal, record.gap(Finding("unusual-induction", written.line)))])
    forms = [(written.sources, written.target)] if written.sources else [((0,), 1), ((-1,), 0)]
    trials = []
    for sources, target in forms:
        form, trial = replace(written, sources=sources, target=target), record.copy()
        trials.append((_step(form, variable, values, frame, trial, close), trial))
        if trials[-1][0] is Standing.SOUND:
            break
    standing, best = min(trials, key=lambda each: each[0])
    record.adopt(best)
    reach = written.target - min(written.sources, default=written.target - 1)
    reached = any_of(
        [app(">=", variable, number(values[0] + reach)), *(app("=", variable, number(each)) for each in values)]
    )
    if not (prove(reached, frame.assumptions) or _is_shown_elsewhere(reached, frame, record)):
        refuted = counterexample(reached, frame)
        finding = Finding(
            "induction-gap" if refuted else "cases-not-shown-to-cover", step.line, {"name": variable}, refuted
        )
        standings.append(record.fault(finding) if refuted else record.gap(finding))
    return place.adding([Established(place.goal, max(standing, *standings))])


def _is_shown_elsewhere(reached: Term, place: Place, record: Record) -> bool:
    """Whether earlier lines settle the values that the induction does not reach."""
    missed = replace(place, local=(*place.local, app("not", reached)))
    return bool(place.lines) and conclude(place.goal, missed, record) is Standing.SOUND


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


def _base(base: steps.Base, variable: Var, place: Place, record: Record, close: Closing) -> Standing:
    record.mark(base.line, Standing.SOUND)
    inner = replace(place, local=(*place.local, app("=", variable, number(base.value))), claims=(), before_case=None)
    standing = close(base.body, inner, record)[1]
    if standing is not None and base.body:
        return standing
    goal = substitute(place.goal, {variable: number(base.value)})
    if base.body and not counterexample(place.goal, inner):
        return record.gap(not_followed(goal, base.line))
    return record.fault(Finding("block-does-not-add-up", base.line, {"goal": goal}))


def _step(
    step: steps.InductionStep, variable: Var, bases: list[int], place: Place, record: Record, close: Closing
) -> Standing:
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
    standing = close(step.body, inner, record)[1]
    if standing is not None:
        return standing
    if any(isinstance(each, steps.Assume) and operator_of(each.condition) == "forall" for each in step.body):
        return record.gap(Finding("unusual-induction", step.line))
    return record.fault(Finding("block-does-not-add-up", step.line, {"goal": goal}))


def is_the_hypothesis(condition: Term, place: Place) -> bool:
    """Writing the induction hypothesis out assumes nothing more."""
    for hypothesis in place.induction:
        while operator_of(hypothesis) in ("forall", "=>"):
            hypothesis = hypothesis.children[0 if isinstance(hypothesis, Bind) else 1]
        if restates(condition, hypothesis):
            return True
    return False
