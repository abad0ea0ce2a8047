"""Terms of polynomial arithmetic, written in SMT-LIB.

Z3 sees only `+ - *`, comparisons and exact rationals. Its own division is total and its powers differ between
versions, so neither is ever written. An integer variable is converted to a real where it is used, except in a linear
inequality between integers.
"""

from collections.abc import Sequence
from fractions import Fraction

from vcproofs.logic.algebraic import Algebraic
from vcproofs.logic.arithmetic import midpoint
from vcproofs.logic.budget import TooLarge
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.terms import App, Bind, Num, Rational, Term, Var, between, literal, variables_of

MAX_POWER = 24
_SAME = {"+", "*", "and", "or", "not", "=>", "<", "<=", ">", ">="}
_RENAMED = {"neg": "-", "<=>": "=", "if": "ite"}


class OutsideFragment(Exception):
    """The term is not polynomial arithmetic."""


class Script:
    """`text` declares and asserts the formulas; `names` gives each free variable's name in it."""

    def __init__(self, formulas: Sequence[Term], integers: bool) -> None:
        self.integers = integers
        self.names: dict[Var, str] = {}
        self._lines: list[str] = []
        self._roots: dict[Algebraic, str] = {}
        self._bound = 0
        self.text = self.continuation(formulas)

    def continuation(self, formulas: Sequence[Term]) -> str:
        """The text that asserts these formulas too, for a solver that has read all the text so far."""
        self._lines = []
        for variable in variables_of(*formulas):
            if variable not in self.names:
                self.names[variable] = f"v{len(self.names)}"
                self._lines.append(f"(declare-const {self.names[variable]} {self._sort(variable)})")
        for formula in formulas:
            assertion = self._write(formula, self.names)
            self._lines.append(f"(assert {assertion})")
        return "\n".join(self._lines)

    def _sort(self, variable: Var) -> str:
        if variable.takes or variable.sort not in (*NUMERIC, Sort.TRUTH):
            raise OutsideFragment(variable.name)
        if variable.sort is Sort.TRUTH:
            return "Bool"
        return "Int" if self.integers and variable.sort is Sort.INTEGER else "Real"

    def _write(self, term: Term, names: dict[Var, str]) -> str:
        match term:
            case Num(value):
                return _rational(value)
            case Var():
                return f"(to_real {names[term]})" if self._sort(term) == "Int" else names[term]
            case Bind("forall" | "exists", _, _, _):
                return self._quantified(term, names)
            case App("true" | "false", _):
                return term.op
            case App("<" | "<=" | ">" | ">=" as op, sides) if self.integers and all(map(_is_whole_and_linear, sides)):
                # Between reals, Z3 can branch for ever without seeing that no integer lies between n and n + 1.
                return f"({op} {' '.join(_whole(side, names) for side in sides)})"
            case App(op, args) if op in _SAME or op in _RENAMED:
                return f"({_RENAMED.get(op, op)} {' '.join(self._write(arg, names) for arg in args)})"
            case App("=" | "!=", (left, right)) if left.sort in NUMERIC:
                equation = f"(= {self._write(left, names)} {self._write(right, names)})"
                return equation if term.op == "=" else f"(not {equation})"
            case App("in", (member, App("set", options))) if member.sort in NUMERIC:
                return f"(or false {' '.join(self._write(App('=', (member, each)), names) for each in options)})"
            case App() if term.sort in NUMERIC:
                return self._function(term, names) if term.free else self._constant(term)
        raise OutsideFragment(repr(term))

    def _function(self, term: App, names: dict[Var, str]) -> str:
        match term:
            case App("/", (top, bottom)) if not bottom.free:
                return f"(* {self._write(top, names)} {self._constant(App('/', (Num(1), bottom)))})"
            case App("^", (base, Num(int(power)))) if power <= MAX_POWER:
                return f"(let ((b {self._write(base, names)})) (* 1.0 1.0{' b' * power}))"
            case App("abs", (inner,)):
                return f"(let ((a {self._write(inner, names)})) (ite (>= a 0.0) a (- a)))"
            case App("sign", (inner,)):
                return f"(let ((a {self._write(inner, names)})) (ite (> a 0.0) 1.0 (ite (< a 0.0) (- 1.0) 0.0)))"
            case App("min" | "max", (first, *rest)):
                text, order = self._write(first, names), "<=" if term.op == "min" else ">="
                for arg in rest:
                    text = f"(let ((a {text}) (b {self._write(arg, names)})) (ite ({order} a b) a b))"
                return text
            case App("floor", (inner,)) if self.integers:
                return f"(to_real (to_int {self._write(inner, names)}))"
            case App("ceil", (inner,)) if self.integers:
                return f"(- (to_real (to_int (- {self._write(inner, names)}))))"
        raise OutsideFragment(term.op)

    def _quantified(self, term: Bind, names: dict[Var, str]) -> str:
        if not self.integers and any(variable.sort is Sort.INTEGER for variable in term.variables):
            # Relaxing a free integer to a real only adds models. Relaxing a quantified one can remove them.
            raise OutsideFragment("a quantified integer")
        inner = dict(names)
        for variable in term.variables:
            self._bound += 1
            inner[variable] = f"q{self._bound}"
        body = self._write(term.body, inner)
        if term.limits:
            index = term.variables[0].renamed("#index")
            in_range = between(term.limits[0], index, term.limits[1])
            guard = self._write(in_range, {**names, index: inner[term.variables[0]]})
            body = f"({'=>' if term.op == 'forall' else 'and'} {guard} {body})"
        declared = " ".join(f"({inner[variable]} {self._sort(variable)})" for variable in term.variables)
        return f"({term.op} ({declared}) {body})"

    def _constant(self, term: Term) -> str:
        try:
            value = literal(term)
            exact = evaluate(term) if value is None else value
        except (Undefined, Unevaluable, TooLarge) as error:
            raise OutsideFragment(str(error)) from error
        if isinstance(exact, int | Fraction):
            return _rational(exact)
        if not isinstance(exact, Algebraic):
            raise OutsideFragment("a transcendental constant")
        if exact not in self._roots:
            self._declare_root(exact)
        return self._roots[exact]

    def _declare_root(self, root: Algebraic) -> None:
        name = self._roots[root] = f"r{len(self._roots)}"
        polynomial = "0.0"
        for coefficient in reversed(root.coefficients):
            polynomial = f"(+ {_rational(coefficient)} (* {name} {polynomial}))"
        # Bounds that other roots also meet would only add models, and every model is rechecked.
        centre = midpoint(root)
        margin = abs(centre) / 2**40
        if not centre - margin < root < centre + margin:
            raise OutsideFragment("an algebraic constant that could not be enclosed")
        self._lines.append(f"(declare-const {name} Real) (assert (= {polynomial} 0.0))")
        self._lines.append(f"(assert (< {_rational(centre - margin)} {name} {_rational(centre + margin)}))")


def _is_whole_and_linear(term: Term) -> bool:
    if not isinstance(term, App):
        return term.sort is Sort.INTEGER and (isinstance(term, Var) or (isinstance(term, Num) and term.value < 2**64))
    is_linear = term.op in ("+", "neg") or (term.op == "*" and sum(bool(arg.free) for arg in term.args) <= 1)
    return is_linear and all(map(_is_whole_and_linear, term.args))


def _whole(term: Term, names: dict[Var, str]) -> str:
    if isinstance(term, App):
        return f"({_RENAMED.get(term.op, term.op)} {' '.join(_whole(arg, names) for arg in term.args)})"
    return names[term] if isinstance(term, Var) else str(literal(term))


def _rational(value: Rational) -> str:
    if max(abs(value.numerator), value.denominator).bit_length() > 12_000:
        raise OutsideFragment("a very long numeral")
    size = f"{abs(value.numerator)}.0"
    if value.denominator != 1:
        size = f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size
