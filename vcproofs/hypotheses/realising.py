"""Realising labelings of given points, and reading the hypotheses that students write down.

Classes and sets of points are closed terms. Ill-formed use raises `Undefined`, and what is beyond us `Unevaluable`.
"""

from collections.abc import Mapping

from vcproofs.hypotheses.capacity.dimension import inhabited
from vcproofs.hypotheses.classes.pieces import Impossible, Realized
from vcproofs.hypotheses.classes.resolving import settled
from vcproofs.hypotheses.classes.shattering import find_missing
from vcproofs.hypotheses.classes.spellings import BadWitness
from vcproofs.hypotheses.meaning import ClassMeaning, check_labeling
from vcproofs.logic.definedness import has_a_hypothesis
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.outcomes import Support, Undecided
from vcproofs.logic.terms import Labels, Term

__all__ = [
    "Impossible",
    "Realized",
    "check_inhabited",
    "dimension_of_points",
    "labels_by",
    "missing_labeling",
    "parameter_names",
    "parameters_in_full",
    "realize",
]


def realize(family: Term, points: Term, labels: str) -> Realized | Impossible | Undecided:
    """A `*` among the labels leaves its point out."""
    resolved, read = ClassMeaning().class_and_points(family, points)
    check_labeling(Labels(labels), labels, len(read))
    return resolved.realize(read, labels)


def missing_labeling(family: Term, points: Term) -> tuple[str | None, Support]:
    """A labeling that cannot be had, or None if the points are shattered."""
    return find_missing(*ClassMeaning().class_and_points(family, points))


def dimension_of_points(family: Term) -> int:
    return ClassMeaning().resolved(family).domain.dimension


def check_inhabited(family: Term) -> None:
    """Raises `Undefined` for a closed class with no hypotheses, to which every labeling is impossible."""
    if not has_a_hypothesis(family):
        inhabited(settled(family, ClassMeaning()))


def parameter_names(family: Term) -> tuple[str, ...]:
    names = ClassMeaning().resolved(family).spelling.names
    if not names:
        raise Unevaluable("the class has no parameters to write down")
    return names


def parameters_in_full(family: Term, parameters: Mapping[str, Term], meaning: ClassMeaning) -> list[Term]:
    return meaning.resolved(family).spelling.in_full(parameters, meaning)


def labels_by(family: Term, parameters: Mapping[str, Term], points: Term, meaning: ClassMeaning | None = None) -> str:
    """How the hypothesis with these closed parameters labels the points. A stronger `meaning` settles more ties."""
    meaning = meaning or ClassMeaning()
    resolved, read = meaning.class_and_points(family, points)
    try:
        return resolved.labels_by(parameters, read, meaning)
    except BadWitness as error:
        raise Undefined("mismatch", family, str(error)) from error
