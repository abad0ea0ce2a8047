"""Where a relation in one unknown turns from false to true, for a solution that is given as a rounded numeral."""

from typing import NamedTuple

from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.routine import Hypotheses
from vcproofs.decide.deciding import decide, refute
from vcproofs.logic.definedness import defined
from vcproofs.logic.outcomes import Outcome, Proved, Refuted, Undecided
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import (
    ZERO,
    Rational,
    Term,
    Var,
    all_of,
    app,
    between,
    number,
    operator_of,
    subterms,
    subtract,
)

_JUMPING = ("floor", "ceil", "sign", "if")


class Boundary(NamedTuple):
    """The number c for which the relation says `unknown op c`. The unknown is taken to be real."""

    relation: Term
    unknown: Var
    hypotheses: Hypotheses
    op: str

    def lies_between(self, low: Rational, high: Rational) -> Outcome:
        """`Refuted` also where this test does not apply."""
        real = Var(self.unknown.name)
        relation = substitute(self.relation, {self.unknown: real})
        hypotheses = tuple(substitute(each, {self.unknown: real}) for each in self.hypotheses)
        left, right = app("<", real, number(low)), app(">", real, number(high))
        if self.op != "=":
            fails, succeeds = (left, right) if self.op in (">", ">=") else (right, left)
            if not all(refute(negated(side), hypotheses) for side in (left, right)):
                return Refuted()
            return decide(all_of([app("=>", fails, negated(relation)), app("=>", succeeds, relation)]), hypotheses)
        if not isinstance(decide(app("=>", between(number(low), real, number(high)), defined(relation))), Proved):
            return Undecided()
        if operator_of(relation) != "=" or any(operator_of(each) in _JUMPING for each in subterms(relation)):
            return Refuted()
        # An equation holds somewhere between two points at which its sides are in opposite orders.
        ends = (substitute(subtract(*relation.children), {real: number(end)}) for end in (low, high))
        nowhere_else = app("=>", app("or", left, right), negated(relation))
        return decide(all_of([nowhere_else, app("<=", app("*", *ends), ZERO)]), hypotheses)
