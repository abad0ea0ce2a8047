"""Asking Z3 about statements that go beyond polynomials.

Each quotient, root and other function becomes a variable with facts about it. Nothing true is ruled out, so
`Unsatisfiable` is a proof, while a model may be spurious and must be rechecked.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from flint import arb

from vcproofs.hypotheses.geometry.meetings import as_meetings, meeting_formula
from vcproofs.hypotheses.shapes.statements import both, map_leaves, negations_inside
from vcproofs.logic.arithmetic import midpoint
from vcproofs.logic.budget import spend
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import GEOMETRY, NUMERIC, Sort
from vcproofs.logic.terms import (
    ONE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    Var,
    app,
    between,
    implies,
    literal,
    number,
    operator_of,
    subterms,
    with_children,
)
from vcproofs.solvers.smt import Answer, Engine, Unknown, Unsatisfiable, solve

_PIECEWISE_LINEAR = frozenset(("+", "neg", "abs", "min", "max", "sign", "if", "floor", "ceil"))
_INCREASING = ("exp", "ln")
_MAX_RELATED = 12
# With more of them in products, Z3 can run far past its limit on work.
_MAX_ENCLOSURES = 3


class Encoder:
    """`linear` and `integral` describe all that has been encoded so far; `exact` says that models are not spurious."""

    def __init__(self) -> None:
        self.linear = True
        self.integral = False
        self.exact = True
        self.enclosures = 0
        self._encoded: dict[Term, Term] = {}
        self._opaque: dict[Term, Var] = {}
        self._facts: list[Term] = []
        self._meetings = 0

    @property
    def engine(self) -> Engine:
        return Engine.GENERAL if self.linear or self.integral else Engine.REAL

    def encode(self, *statements: Term) -> list[Term]:
        """The statements, and the facts about whatever is new in them."""
        known = len(self._encoded)
        encoded = [self._term(self._without_geometry(statement)) for statement in statements]
        spend((len(self._encoded) - known) // 2)
        facts, self._facts = self._facts, []
        return encoded + facts

    def _without_geometry(self, statement: Term) -> Term:
        if not any(operator_of(each) in GEOMETRY for each in subterms(statement)):
            return statement
        return map_leaves(negations_inside(as_meetings(statement)), self._meeting)

    def _meeting(self, leaf: Term) -> Term:
        self._meetings += 1
        return meeting_formula(leaf, str(self._meetings))

    def _term(self, term: Term) -> Term:
        if term not in self._encoded:
            self._encoded[term] = self._new(term)
        return self._encoded[term]

    def _new(self, term: Term) -> Term:
        if isinstance(term, Var):
            self.integral |= term.sort is Sort.INTEGER
        if isinstance(term, Bind) or not isinstance(term, App):
            return term
        if term.sort in NUMERIC and not term.free and (known := self._rational_or_algebraic(term)) is not None:
            return known
        args = [self._term(arg) for arg in term.args]
        unknown = sum(not _is_rational(arg) for arg in args)
        if term.op == "is_integer":
            return app("=", args[0], self._term(app("floor", term.args[0])))
        if term.op == "*":
            self.linear &= unknown <= 1
        elif term.op == "^" and isinstance(args[1], Num) and args[1].sort is Sort.INTEGER:
            self.linear = False
        elif term.op == "/" and literal(args[1]):
            return with_children(term, args)
        elif term.sort in NUMERIC and term.op not in _PIECEWISE_LINEAR:
            return self._variable_for(term, args)
        self.integral |= term.op in ("floor", "ceil")
        return with_children(term, args)

    def _rational_or_algebraic(self, term: Term) -> Term | None:
        with suppress(Undefined, Unevaluable):
            value = literal(term) or evaluate(term)
            if isinstance(value, int | Fraction):
                return number(value)
            if not isinstance(value, arb):
                self.linear = False
                return term
        return None

    def _variable_for(self, term: App, args: list[Term]) -> Var:
        value = Var(f"#opaque{len(self._opaque)}")
        others = dict(self._opaque)
        self._opaque[term] = value
        definition = _definition(term.op, args, value)
        if definition is None:
            self.exact = False
            self._facts += [*_range(term.op, args, value), *self._relations(term, value, others)]
        else:
            self._facts.append(self._term(definition))
        if not term.free:
            self.enclosures += 1
            self._facts += _enclosure(term, value)
        return value

    def _relations(self, term: App, value: Var, others: dict[Term, Var]) -> Iterator[Term]:
        alike = [other for other in others if operator_of(other) == term.op and (other.free or term.free)]
        for other in alike[-_MAX_RELATED:]:
            pairs = [(self._term(a), self._term(b)) for a, b in zip(term.args, other.children, strict=True)]
            yield implies(both(*(app("=", *pair) for pair in pairs)), app("=", value, others[other]))
            if term.op in _INCREASING:
                for op in ("<", ">"):
                    yield implies(app(op, *pairs[0]), app(op, value, others[other]))
        partner = App("cos" if term.op == "sin" else "sin", term.args) if term.op in ("sin", "cos") else None
        if partner in others and term.free:
            yield self._term(app("=", app("+", *(app("*", each, each) for each in (value, others[partner]))), ONE))


def satisfy(statements: Sequence[Term], work: int = 20_000) -> Answer:
    """Whether the statements can all hold, by the engine that suits them."""
    encoder = Encoder()
    encoded = encoder.encode(*statements)
    if not encoder.linear and encoder.enclosures > _MAX_ENCLOSURES:
        return Unknown("too many transcendental constants")
    if encoder.integral and not encoder.linear:
        # With integers relaxed to reals, only a refutation says anything.
        relaxed = solve(encoded, Engine.REAL, work // 4)
        if isinstance(relaxed, Unsatisfiable):
            return relaxed
    return solve(encoded, encoder.engine, work)


def is_impossible(*statements: Term, work: int = 5_000) -> bool:
    return isinstance(satisfy(statements, work), Unsatisfiable)


def is_linear(*statements: Term) -> bool:
    encoder = Encoder()
    encoder.encode(*statements)
    return encoder.linear and encoder.exact


def _is_rational(term: Term) -> bool:
    return literal(term) is not None


def _definition(op: str, args: list[Term], value: Var) -> Term | None:
    """What fixes the value wherever the term is defined. Elsewhere it is left free."""
    if op == "/":
        return implies(app("!=", args[1], ZERO), app("=", app("*", value, args[1]), args[0]))
    power = Fraction(1, 2) if op == "sqrt" else literal(args[1]) if op == "^" else None
    if power is None:
        return None
    base, top = args[0], app("^", args[0], Num(abs(power.numerator)))
    raised = app("^", value, Num(power.denominator))
    equation = app("=", raised, top) if power > 0 else app("=", app("*", raised, top), ONE)
    if power.denominator == 1:
        return implies(app("!=", base, ZERO), equation)
    return implies(app(">=" if power > 0 else ">", base, ZERO), both(app(">=", value, ZERO), equation))


def _range(op: str, args: list[Term], value: Var) -> Iterator[Term]:
    if op in ("sin", "cos"):
        yield between(number(-1), value, ONE)
    if op == "exp" or (op == "^" and (literal(args[0]) or 0) > 0):
        yield app(">", value, ZERO)
    if op in _INCREASING:
        argument, image = (ZERO, ONE) if op == "exp" else (ONE, ZERO)
        yield from (implies(app(each, args[0], argument), app(each, value, image)) for each in ("<", "=", ">"))


def _enclosure(term: Term, value: Var) -> list[Term]:
    try:
        ball = evaluate(term)
    except (Undefined, Unevaluable):
        return []
    if not isinstance(ball, arb) or not ball.is_finite():
        return []
    centre, radius = midpoint(ball), midpoint(ball.rad())
    return [between(number(centre - radius), value, number(centre + radius))]
