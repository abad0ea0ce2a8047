"""Theorems about given points and a particular class. The class engine finds hypotheses for the kernel to compute."""

from collections.abc import Sequence
from contextlib import suppress

from vcproofs.derive import shattering
from vcproofs.derive.rules import by_contradiction, negation, without_negations
from vcproofs.hypotheses.classes.pieces import Realized
from vcproofs.hypotheses.meaning import ClassMeaning
from vcproofs.hypotheses.realising import missing_labeling
from vcproofs.kernel.definitions import MAX_SHATTERED, formula_of
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.budget import attempt, remembered
from vcproofs.logic.sorts import NUMERIC
from vcproofs.logic.terms import Labels, Term, operator_of

_WORK = 250_000


def has_a_formula(family: Term, points: Term) -> bool:
    """Whether the kernel's definitions reach this class on these points."""
    with suppress(Refusal):
        dimension = len(getattr(formula_of(family).body.children[0], "variables", ()))
        listed = points.children if operator_of(points) == "set" else ()
        sizes = {
            1
            if each.sort in NUMERIC
            else operator_of(each) == "tuple" and len(each.children) > 1 and len(each.children)
            for each in listed
        }
        return sizes == {dimension} and len(set(listed)) == len(listed) <= MAX_SHATTERED
    return False


@remembered
def witnessed(statement: Term) -> Theorem | None:
    """For a true `shatters`, `realizes` or `gives`, or the denial of one of the first two, with no variable in it."""
    bare, truth = without_negations(statement)
    if operator_of(bare) not in ("shatters", "realizes", "gives") or statement.free:
        return None
    family, points, *rest = bare.children
    if not has_a_formula(family, points) or (rest and not (isinstance(rest[0], Labels) and "*" not in rest[0].signs)):
        return None
    if operator_of(bare) == "gives" and len(rest) - 1 != len(formula_of(family).variables):
        return None
    found = attempt(_WORK, lambda: _shown(bare) if truth else _refuted(bare))
    return found if found and found.claim == statement else None


def shattered_by(shatters: Term, witnesses: Sequence[Term]) -> Theorem | None:
    """With the hypotheses that these `gives` name, if there is one for each labeling."""
    family, points = shatters.children
    given = {getattr(each.children[2], "signs", ""): each.children[3:] for each in witnesses}
    is_complete = has_a_formula(family, points) and len(given) == 2 ** len(points.children)
    return attempt(_WORK, lambda: shattering.shattered(family, points, given.get)) if is_complete else None


def _shown(statement: Term) -> Theorem | None:
    family, points, *rest = statement.children
    resolved, read = ClassMeaning().class_and_points(family, points)

    def parameters(labels: str) -> Sequence[Term] | None:
        verdict = resolved.decide(read, labels)
        return [value for _, value in verdict.parameters] if isinstance(verdict, Realized) else None

    if not rest:
        return shattering.shattered(family, points, parameters)
    if operator_of(statement) == "gives":
        return shattering.given_by(statement)
    values = parameters(getattr(rest[0], "signs", ""))
    return None if values is None else shattering.realised(statement, values)


def _refuted(statement: Term) -> Theorem | None:
    family, points, *rest = statement.children
    if rest:
        absurd = shattering.not_all_hold([statement], ())
        return absurd and by_contradiction(negation(statement), absurd)
    missing = missing_labeling(family, points)[0]
    return None if missing is None else shattering.not_shattered(family, points, [missing], ())
