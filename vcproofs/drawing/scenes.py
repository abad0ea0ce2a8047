"""What to show for a labeling: a hypothesis that gives it, or the few points that make it impossible."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from vcproofs.decide.meaning import FullMeaning
from vcproofs.drawing.style import BadRequest
from vcproofs.drawing.witnesses import Witnesses
from vcproofs.hypotheses.classes.pieces import Impossible, Realized
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.geometry.predicates import hulls_meet
from vcproofs.hypotheses.geometry.stand_ins import approximation
from vcproofs.hypotheses.points import Points
from vcproofs.logic.terms import Term


@dataclass(frozen=True)
class Scene:
    """`verdict` is realised, impossible, wrong or undecided, or empty if there are only points to show."""

    labels: str
    verdict: str = ""
    parameters: Mapping[str, Term] = field(default_factory=dict)
    region: Term | None = None
    culprits: tuple[int, ...] = ()
    hulls_meet: bool = False


class Stage:
    def __init__(self, family: HypothesisClass, points: Points) -> None:
        if family.domain.dimension > 2 or not points:
            raise BadRequest("A picture needs at least one point, on the line or in the plane.")
        self.family, self.points = family, points
        self._witnesses = Witnesses(family, points)

    def scene(self, labels: str | None, parameters: Mapping[str, Term]) -> Scene:
        """Given parameters are shown with the labels that they really give."""
        if parameters:
            given = self.family.labels_by(parameters, self.points, FullMeaning())
            if labels and any(wanted not in (label, "*") for wanted, label in zip(labels, given, strict=True)):
                raise BadRequest(f"This hypothesis gives the labeling {given}, not {labels}.")
            return self._with_hypothesis(labels or given, parameters)
        if labels is None:
            return Scene("*" * len(self.points))
        verdict = self.family.realize(self.points, labels)
        if isinstance(verdict, Realized):
            return self._with_hypothesis(labels, dict(self._witnesses.with_room(verdict, labels).parameters))
        if isinstance(verdict, Impossible):
            culprits = self._witnesses.culprits(labels)
            sides = ([self.points[place] for place in culprits if labels[place] == label] for label in "+-")
            places = (tuple(tuple(map(approximation, point)) for point in side) for side in sides)
            return Scene(labels, "impossible", culprits=culprits, hulls_meet=hulls_meet(*places))
        return Scene(labels, "undecided")

    def mislabelled(self, labels: str, parameters: Mapping[str, Term], wrong: Sequence[int]) -> Scene:
        """The labels that were wanted, with a hypothesis that fails at these places."""
        return replace(self._with_hypothesis(labels, parameters), verdict="wrong", culprits=tuple(wrong))

    def _with_hypothesis(self, labels: str, parameters: Mapping[str, Term]) -> Scene:
        return Scene(labels, "realised", parameters, self.family.spelling.region(parameters, FullMeaning()))
