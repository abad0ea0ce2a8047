"""Showing by linear arithmetic that no points which meet a condition can have all of some labelings."""

from collections.abc import Sequence

from vcproofs.hypotheses.cases.abstraction import Abstraction, coordinate_facts, orientations
from vcproofs.hypotheses.cases.dependencies import facts_about
from vcproofs.hypotheses.cases.orientation import Orientation
from vcproofs.hypotheses.cases.unknowns import UnknownPoints
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.logic.terms import Term
from vcproofs.solvers.smt import Session, Unsatisfiable

_WORK = 80_000


class Contradiction:
    def __init__(self, family: HypothesisClass, unknown: UnknownPoints, labelings: Sequence[str]) -> None:
        self.family, self.unknown, self.labelings = family, unknown, labelings

    def realised(self) -> list[Term]:
        return [self.family.allows(self.unknown.points, labels, labels) for labels in self.labelings]

    def by_meetings(self, condition: Term) -> bool:
        """Using only the geometric predicates that the condition itself asserts."""
        return self.follows(condition, None)

    def by_orientations(self, condition: Term) -> bool:
        """Using every dependency among the points, which must be distinct."""
        return all(self.follows(condition, orientation) for orientation in orientations(self.unknown))

    def follows(self, condition: Term, orientation: Orientation | None) -> bool:
        abstraction = Abstraction(self.unknown, orientation)
        linear = [abstraction.statement(statement) for statement in (condition, *self.realised())]
        for labels in self.labelings:
            for formula in self.family.copies(labels):
                linear += facts_about(formula, abstraction)
        if orientation:
            linear += orientation.axioms()
            linear += coordinate_facts(abstraction)
        session = Session()
        session.add(*linear, *abstraction.definitions(*linear))
        return isinstance(session.check(_WORK), Unsatisfiable)
