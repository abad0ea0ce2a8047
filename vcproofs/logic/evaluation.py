"""The evaluator, which confirms every counterexample and certificate. It never rounds: it is right, or it raises."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import floor
from typing import Final, cast

from flint import arb, ctx

from vcproofs.caching import memoised
from vcproofs.logic import arithmetic
from vcproofs.logic.algebraic import Algebraic, cosine, real_roots, to_ball
from vcproofs.logic.arithmetic import TOTAL, Number, sign_of
from vcproofs.logic.budget import TooLarge, spend
from vcproofs.logic.definedness import keeps_infinity
from vcproofs.logic.meaning import NO_MEANING, Meaning, Undefined, Unevaluable
from vcproofs.logic.sorts import ARITHMETIC, COMPARISONS, NUMERIC, SIGNS, Sort
from vcproofs.logic.substitution import instance, rewrite, substitute
from vcproofs.logic.terms import ONE, ZERO, App, Bind, Labels, Num, Rational, Term, Var, app, number, subterms, subtract
from vcproofs.logic.values import Infinite, Items, Value, is_exact, term_of
from vcproofs.translation import deferred

MAX_RANGE = 100_000
_PRECISIONS = (64, 256, 2048, 16384)
_PI = App("pi")
_IRRATIONAL = (arb, Algebraic)
_INFINITY: Final = Infinite.INFINITY

_applied = memoised(1024)(instance)

Environment = Mapping[Var, Value]


class _Imprecise(Exception):
    """The balls are too wide at this precision."""


def evaluate(term: Term, values: Environment | None = None, meaning: Meaning = NO_MEANING, exact: bool = True) -> Value:
    """The term's value. Without `exact`, irrational roots may come back as balls, which is quicker."""
    return evaluated_by(Evaluator, term, values, meaning, exact)


def evaluated_by(
    evaluator: type["Evaluator"], term: Term, values: Environment | None, meaning: Meaning, exact: bool
) -> Value:
    for precision in _PRECISIONS:
        first = precision == _PRECISIONS[0]
        if not first:
            spend(precision // 16)
        # `ctx.workprec` would take as long as a short evaluation does.
        ctx.prec = max(precision, outer := ctx.prec)
        try:
            return evaluator(meaning, exact or not first, ties=not first).value(term, values or {})
        except _Imprecise:
            continue
        finally:
            ctx.prec = outer
    raise Unevaluable("two numbers are too close to tell apart")


def holds(statement: Term, values: Environment | None = None, meaning: Meaning = NO_MEANING) -> bool:
    return evaluate(statement, values, meaning, exact=False) is True


def clearly_fails(statement: Term, values: Environment) -> bool:
    """At the first precision, so that a true equation between irrationals is soon given up."""
    with ctx.workprec(_PRECISIONS[0]), suppress(_Imprecise, Unevaluable):
        return Evaluator(NO_MEANING, exact=False, ties=False).value(statement, values) is False
    return False


class Evaluator:
    def __init__(self, meaning: Meaning, exact: bool, ties: bool) -> None:
        self.meaning = meaning
        self.exact = exact
        self.ties = ties

    def value(self, term: Term, env: Environment) -> Value:
        if type(term) is Num:
            return term.value
        if isinstance(term, App):
            if term.op in ARITHMETIC:
                result = self.arithmetic(term, env)
                if type(result) in _IRRATIONAL:
                    self.meaning.note_enclosure()
                return result
            if term.sort is Sort.CLASS:
                return self.closed(term, env)
            if term.op in COMPARISONS:
                return self.compare(term.op, term.args[0], term.args[1], env)
            if term.op == "apply":
                return self.applied(cast(Var, term.args[0]), term.args[1:], env)
            return self.other(term, env)
        if isinstance(term, Var):
            if (value := env.get(term)) is None:
                raise Unevaluable(deferred("{name} has no fixed value", name=term.name))
            # An irrational value is given as a closed term, so that it can be had at any precision.
            return self.value(value, {}) if isinstance(value, Term) and not term.takes else value
        if isinstance(term, Labels):
            return term.signs
        return self.closed(term, env) if term.sort is Sort.CLASS else self.binder(cast(Bind, term), env)

    def applied(self, function: Var, args: tuple[Term, ...], env: Environment) -> Value:
        for sort, arg in zip(function.takes, args, strict=True):
            if sort is Sort.INTEGER:
                self.integer(arg, env, "argument")
        return self.value(_applied(cast(Bind, self.value(function, env)), *args), env)

    def closed(self, term: Term, env: Environment) -> Term:
        if missing := [variable.name for variable in term.free if variable not in env]:
            raise Unevaluable(deferred("{name} has no fixed value", name=min(missing)))
        return substitute(term, {variable: term_of(env[variable]) for variable in term.free})

    def number(self, term: Term, env: Environment) -> Number:
        value = self.value(term, env)
        if isinstance(value, Infinite):
            raise Undefined("infinite", term)
        return value

    def sign(self, value: Number, term: Term, env: Environment) -> int:
        """The sign of `value`, which is the value of `term`."""
        sign = sign_of(value)
        if sign is not None:
            return sign
        if self.ties and self.meaning.is_zero(self.closed(term, env)):
            return 0
        raise _Imprecise

    def floor(self, value: Number, term: Term, env: Environment) -> int:
        if isinstance(value, int | Fraction):
            return floor(value)
        ball = to_ball(value)
        if not ball.rad() < 0.25:
            raise _Imprecise
        nearest = round(arithmetic.midpoint(ball)) if abs(ball) > 0.25 else 0
        below = self.sign(arithmetic.minus(value, nearest), subtract(term, number(nearest)), env) < 0
        return nearest - below

    def as_integer(self, value: Number, term: Term, env: Environment) -> int | None:
        if isinstance(value, int | Fraction):
            return value.numerator if value.denominator == 1 else None
        whole = self.floor(value, term, env)
        return None if self.sign(arithmetic.minus(value, whole), subtract(term, number(whole)), env) else whole

    def integer(self, term: Term, env: Environment, reason: str, least: int | None = None) -> int:
        whole = self.as_integer(self.number(term, env), term, env)
        if whole is None or (least is not None and whole < least):
            raise Undefined(reason, term)
        return whole

    def arithmetic(self, term: App, env: Environment) -> Value:
        op, args = term.op, term.args
        if op == "if":
            return self.number(args[1] if self.value(args[0], env) else args[2], env)
        if op == "!":
            return arithmetic.factorial_of(self.integer(args[0], env, "factorial", 0))
        if op == "C":
            return arithmetic.binomial(
                self.integer(args[0], env, "binomial", 0), self.integer(args[1], env, "binomial")
            )
        values = [self.value(arg, env) for arg in args]
        if op == "min":
            values = [value for value in values if value is not _INFINITY]
            return TOTAL[op](*values) if values else _INFINITY
        for value in values:
            if value is _INFINITY:
                if keeps_infinity(term):
                    return value
                raise Undefined("infinite", next(arg for arg, each in zip(args, values, strict=True) if each is value))
        if op in ("sin", "cos") and self.exact and (half_turns := self.multiple_of_pi(args[0], env)) is not None:
            with suppress(TooLarge):
                return cosine(half_turns if op == "cos" else Fraction(1, 2) - half_turns)
        if op in TOTAL:
            return TOTAL[op](*values)
        if op == "infinity":
            return _INFINITY
        return self.partial(term, values, env)

    def multiple_of_pi(self, term: Term, env: Environment) -> Rational | None:
        """The rational q, if the term is plainly q pi. Points on a circle are often written that way."""
        if not _linear_in_pi(term):
            return None
        value = self.value(rewrite(term, lambda each: ONE if each == _PI else each), env)
        return value if isinstance(value, int | Fraction) else None

    def partial(self, term: App, values: list[Number], env: Environment) -> Number:
        """The operators that must look at a sign or a floor."""
        op, first, value = term.op, term.args[0], values[0]
        if op == "/":
            if not self.sign(values[1], term.args[1], env):
                raise Undefined("division", term.args[1])
            return arithmetic.divided(value, values[1])
        if op == "^":
            return self.power(term, value, values[1], env)
        if op == "floor":
            return self.floor(value, first, env)
        if op == "ceil":
            return -self.floor(-value, app("neg", first), env)
        if op == "algebraic":
            rank, *coefficients = (self.integer(arg, env, "mismatch") for arg in term.args)
            roots = real_roots(coefficients) if any(coefficients) else []
            if not 1 <= rank <= len(roots):
                raise Undefined("mismatch", term, "the polynomial has no such root")
            return roots[rank - 1]
        sign = self.sign(value, first, env)
        if op == "sign":
            return sign
        if op == "sqrt":
            if sign < 0:
                raise Undefined("root", first)
            return arithmetic.positive_power(value, Fraction(1, 2), self.exact) if sign else 0
        if sign <= 0:
            raise Undefined("logarithm", first)
        if op == "log" and (self.compare("<=", term.args[1], ZERO, env) or self.compare("=", term.args[1], ONE, env)):
            raise Undefined("base", term.args[1])
        return arithmetic.logarithm(*values)

    def power(self, term: App, base: Number, exponent: Number, env: Environment) -> Number:
        base_term, exponent_term = term.args
        sign = self.sign(base, base_term, env)
        if sign == 0:
            direction = self.sign(exponent, exponent_term, env)
            if direction < 0:
                raise Undefined("division", base_term)
            return 1 - direction
        if sign > 0 and not (isinstance(exponent, int | Fraction) and exponent.denominator == 1):
            return arithmetic.positive_power(base, exponent, self.exact)
        whole = self.as_integer(exponent, exponent_term, env)
        if whole is None:
            raise Undefined("power", base_term)
        return arithmetic.integer_power(base, whole)

    def compare(self, op: str, left: Term, right: Term, env: Environment) -> bool:
        if left.sort not in NUMERIC or right.sort not in NUMERIC:
            return self.same(left, right, env) == (op == "=")
        a, b = self.value(left, env), self.value(right, env)
        if a is _INFINITY or b is _INFINITY:
            sign = (a is _INFINITY) - (b is _INFINITY)
        elif isinstance(a, arb) or isinstance(b, arb):
            self.meaning.note_enclosure()
            gap = to_ball(a) - to_ball(b)
            sign = 0 if left == right else sign_of(gap) or self.sign(gap, subtract(left, right), env)
        else:
            sign = 0 if a == b else -1 if cast(Number, a) < cast(Number, b) else 1
        return sign in SIGNS[op]

    def same(self, left: Term, right: Term, env: Environment) -> bool:
        if isinstance(left, App) and isinstance(right, App) and left.op == right.op == "tuple":
            pairs = zip(left.args, right.args, strict=False)
            return all([self.compare("=", a, b, env) for a, b in pairs]) and len(left.args) == len(right.args)  # noqa: C419
        if Sort.CLASS in (left.sort, right.sort):
            if left.sort is not right.sort:
                raise Unevaluable("a class is compared with a list")
            return self.value(app("and", app("subclass", left, right), app("subclass", right, left)), env) is True
        return self.identity(self.value(left, env)) == self.identity(self.value(right, env))

    def identity(self, value: Value) -> object:
        """Something hashable that is equal just for equal values."""
        if isinstance(value, Items):
            return frozenset(map(self.identity, value.items))
        if not is_exact(value):
            raise _Imprecise
        return value

    def other(self, term: App, env: Environment) -> Value:
        match term.op, term.args:
            case "true" | "false", _:
                return term.op == "true"
            case "and", args:
                return all(self.value(arg, env) for arg in args)
            case "or", args:
                # Every alternative is evaluated, since `or` guards nothing.
                return True in [self.value(arg, env) for arg in args]
            case "not", (inner,):
                return not self.value(inner, env)
            case "=>", (condition, conclusion):
                return not self.value(condition, env) or self.value(conclusion, env)
            case "<=>", (left, right):
                return self.value(left, env) == self.value(right, env)
            case "~=", (value, numeral, unit):
                return self.compare("<=", app("*", Num(2), app("abs", subtract(value, numeral))), unit, env)
            case "is_integer", (inner,):
                return self.as_integer(self.number(inner, env), inner, env) is not None
            case "in", (member, App("set", options)):
                return True in [self.compare("=", member, option, env) for option in options]
            case "in", (member, collection):
                items = cast(Items, self.value(collection, env)).items
                return self.identity(self.value(member, env)) in map(self.identity, items)
            case "tuple", args:
                return tuple(self.number(arg, env) for arg in args)
            case "set", args:
                return Items(tuple(self.value(arg, env) for arg in args))
            case "size", (collection,) if collection.sort is not Sort.CLASS:
                sized = self.value(collection, env)
                return len(set(map(self.identity, sized.items)) if isinstance(sized, Items) else cast(str, sized))
            case "coordinate", (point, place):
                coordinates = cast(tuple[Number, ...], self.value(point, env))
                if (axis := self.integer(place, env, "mismatch", 1)) > len(coordinates):
                    raise Undefined(
                        "mismatch", term, deferred("the point has {count} coordinates", count=len(coordinates))
                    )
                return coordinates[axis - 1]
        return self.meaning.value(self.closed(term, env))

    def binder(self, term: Bind, env: Environment) -> Value:
        if len(term.limits) != 2 or term.op == "nth":
            return self.meaning.value(self.closed(term, env))
        if term.op in ("sum", "prod", "vector"):
            numbers = (self.number(term.body, inner) for inner in self.indexed(term, env))
            if term.op == "vector":
                return tuple(numbers)
            return TOTAL["+"](0, *numbers) if term.op == "sum" else TOTAL["*"](1, *numbers)
        if term.op == "exists":
            return any(self.is_witness(term.body, inner) for inner in self.indexed(term, env))
        values = tuple(self.value(term.body, inner) for inner in self.indexed(term, env))
        return all(values) if term.op == "forall" else Items(values)

    def is_witness(self, statement: Term, env: Environment) -> bool:
        try:
            return self.value(statement, env) is True
        except Undefined as error:
            if error.reason == "mismatch" or not self.meaning.skips_undefined_witnesses:
                raise
            return False

    def indexed(self, term: Bind, env: Environment) -> Iterator[Environment]:
        low, high = (self.integer(limit, env, "limits") for limit in term.limits)
        if high - low >= MAX_RANGE:
            raise TooLarge(f"a range of more than {MAX_RANGE} terms")
        spend(2 * max(high - low + 1, 0))
        return ({**env, term.variables[0]: index} for index in range(low, high + 1))


def _linear_in_pi(term: Term) -> bool:
    match term:
        case App("+" | "neg", args):
            return all(map(_linear_in_pi, args))
        case App("*", args):
            with_pi = [arg for arg in args if _PI in subterms(arg)]
            return len(with_pi) == 1 and _linear_in_pi(with_pi[0])
        case App("/", (top, bottom)):
            return _linear_in_pi(top) and _PI not in subterms(bottom)
    return term == _PI
