"""Checking the two steps of a proof that no set of some size is shattered.

The points are arbitrary distinct points of the class's domain, and a condition holds only where it is defined.
"""

from collections.abc import Sequence

from vcproofs.hypotheses.cases.cover import Cover
from vcproofs.hypotheses.cases.labels import LabelCheck
from vcproofs.hypotheses.cases.setting import Setting
from vcproofs.hypotheses.meaning import ClassMeaning, check_labeling
from vcproofs.hypotheses.shapes.statements import both
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import Outcome, Undecided
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.terms import TRUE, Labels, Term, Var, operator_of


def check_cover(family: Term, points: Sequence[Var], taken: Term, cases: Sequence[Term]) -> Outcome:
    """Whether every set of this many points can be renamed so that `taken` and one of the cases hold.

    A refutation's values are a set that no renaming fits. With no cases, `taken` alone must hold.
    """
    try:
        setting = Setting(ClassMeaning().resolved(family).domain, points)
        conditions = [setting.in_coordinates(both(taken, case)) for case in cases or [TRUE]]
        return Cover(setting, conditions).check()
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
    try:
        resolved = ClassMeaning().resolved(family)
        setting = Setting(resolved.domain, points)
        return LabelCheck(resolved, setting, setting.in_coordinates(condition), labelings).check()
    except (Unevaluable, TooLarge) as error:
        return Undecided(str(error))
