"""Checking the two steps of a proof that no set of some size is shattered.

The points are arbitrary distinct points of the class's domain, and a condition holds only where it is defined.
"""

from collections.abc import Sequence
from dataclasses import replace

from vcproofs.hypotheses.cases.cover import Cover
from vcproofs.hypotheses.cases.labels import LabelCheck
from vcproofs.hypotheses.cases.setting import Setting
from vcproofs.hypotheses.meaning import ClassMeaning, check_labeling
from vcproofs.hypotheses.shapes.statements import both
from vcproofs.logic.budget import TooLarge, remembered
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import Outcome, Refuted, Undecided
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import TRUE, Labels, Term, Var, operator_of


def check_cover(family: Term, points: Sequence[Var], taken: Term, cases: Sequence[Term]) -> Outcome:
    """Whether every set of this many points can be renamed so that `taken` and one of the cases hold.

    A refutation's values are a set that no renaming fits. With no cases, `taken` alone must hold.
    """
    names = numbered(points)
    conditions = tuple(substitute(both(taken, case), names) for case in cases or [TRUE])
    return _as_named(_covers(family, tuple(names.values()), conditions), names)


def numbered(points: Sequence[Var]) -> dict[Var, Var]:
    """A class writes one argument under many names, and with these it is checked once."""
    return {each: each.renamed(f"#point{place}") for place, each in enumerate(points)}


def _as_named(outcome: Outcome, names: dict[Var, Var]) -> Outcome:
    if not isinstance(outcome, Refuted):
        return outcome
    own = {number: name for name, number in names.items()}
    return replace(outcome, values={own.get(each, each): value for each, value in outcome.values.items()})


@remembered
def _covers(family: Term, points: tuple[Var, ...], conditions: tuple[Term, ...]) -> Outcome:
    try:
        setting = Setting(ClassMeaning().resolved(family).domain, points)
        return Cover(setting, list(map(setting.in_coordinates, conditions))).check()
    except (Unevaluable, TooLarge) as error:
        return Undecided(str(error))


def given_by(family: Term, points: Term, labels: str, tag: str) -> Term:
    """What the parameters, named apart by `tag`, satisfy if they give these points the labels."""
    resolved = ClassMeaning().resolved(family)
    listed = [each.children if operator_of(each) == "tuple" else (each,) for each in points.children]
    is_everywhere = resolved.domain.condition == TRUE and all(
        each.sort is Sort.REAL for each in resolved.domain.coordinates
    )
    is_plain = all(len(each) == resolved.domain.dimension and each[0].sort in NUMERIC for each in listed)
    if operator_of(points) != "set" or not (is_everywhere and is_plain):
        raise Unevaluable("only particular points can be checked for this class")
    return resolved.allows(listed, labels, tag)


def check_labels(family: Term, points: Sequence[Var], condition: Term, labelings: Sequence[str]) -> Outcome:
    """Whether, wherever the condition holds, at least one of the labelings is impossible.

    A refutation's values are points that meet the condition, and its certificates a hypothesis for each labeling.
    """
    for labels in labelings:
        check_labeling(Labels(labels), labels, len(points))
    names = numbered(points)
    return _as_named(
        _is_impossible(family, tuple(names.values()), substitute(condition, names), tuple(labelings)), names
    )


@remembered
def _is_impossible(family: Term, points: tuple[Var, ...], condition: Term, labelings: tuple[str, ...]) -> Outcome:
    try:
        resolved = ClassMeaning().resolved(family)
        setting = Setting(resolved.domain, points)
        return LabelCheck(resolved, setting, setting.in_coordinates(condition), labelings).check()
    except (Unevaluable, TooLarge) as error:
        return Undecided(str(error))
