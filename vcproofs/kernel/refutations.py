"""Checking that some statements cannot all hold, by a tree of case splits whose leaves are plain contradictions."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

from flint import fmpq

from vcproofs.caching import memoised
from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.polynomials import Form, Poly, difference, form, rounded
from vcproofs.logic.sorts import COMPARISONS, NEGATED, NUMERIC
from vcproofs.logic.substitution import nameless
from vcproofs.logic.terms import FALSE, TRUE, App, Bind, Rational, Term, operator_of
from vcproofs.logic.types import NUMBER, TRUTH, type_of


class Factor(NamedTuple):
    """A comparison that holds in the branch, as a form whose sign it gives. `is_rounded` makes it an integer cut."""

    comparison: Term
    power: Rational = 1
    is_rounded: bool = False


class Summand(NamedTuple):
    """A product whose sign is known. `weight` may be any term beside an equation. Elsewhere it is squared."""

    coefficient: Rational
    factors: tuple[Factor, ...] = ()
    weight: Term | None = None


class Farkas(NamedTuple):
    """Summands that add up to zero, though none is negative and one is positive."""

    summands: tuple[Summand, ...]


class Identity(NamedTuple):
    """A `!=` whose sides differ by a sum of multiples of equations."""

    inequation: Term
    summands: tuple[Summand, ...] = ()


class Clash(NamedTuple):
    """A statement that the branch makes both true and false, by its connectives alone."""

    statement: Term


class Split(NamedTuple):
    statement: Term
    if_true: "Refutation"
    if_false: "Refutation"


Refutation: TypeAlias = Farkas | Identity | Clash | Split
Literal: TypeAlias = tuple[Hashable, bool]
_ONE = Poly.of(1)


@memoised(32768)
def literal_of(statement: Term, truth: bool = True) -> Literal:
    """One key for `a <= b`, `b >= a` and `not a > b`, and for statements that differ only in their bound names."""
    match operator_of(statement), statement.children:
        case "not", (inner,):
            return literal_of(inner, not truth)
        case "!=", sides:
            return App("=", sides), not truth
        case "<=" | ">" as op, (left, right):
            return (left, right), truth == (op == "<=")
        case ">=" | "<" as op, (left, right):
            return (right, left), truth == (op == ">=")
    return nameless(statement) if isinstance(statement, Bind) else statement, truth


@memoised(32768)
def compared(statement: Term) -> tuple[Form, str]:
    """A comparison of numbers as `form op 0`, where op is one of `>=`, `>`, `=` and `!=`."""
    truth = True
    while isinstance(statement, App) and statement.op == "not":
        statement, truth = statement.args[0], not truth
    if not (isinstance(statement, App) and statement.op in COMPARISONS and _are_numbers(*statement.args)):
        raise Refusal("not-a-comparison", "a factor has to compare two numbers")
    op, (left, right) = statement.op if truth else NEGATED[statement.op], statement.args
    return (difference(right, left), op.replace("<", ">")) if "<" in op else (difference(left, right), op)


def _are_numbers(left: Term, right: Term) -> bool:
    return left.sort in NUMERIC and right.sort in NUMERIC


def check_refutation(statements: Iterable[tuple[Term, bool]], refutation: Refutation) -> None:
    """Raises `Refusal` unless the refutation shows that the statements cannot all have these truth values."""
    root = {(TRUE, True), (FALSE, False)}
    pending: list[tuple[set[Literal], Iterable[tuple[Term, bool]], Refutation]] = [(set(root), statements, refutation)]
    while pending:
        branch, added, node = pending.pop()
        for statement, truth in added:
            _enter(branch, statement, truth)
        if type(node) is Split:
            _check_type(node.statement)
            pending.append((set(branch), [(node.statement, True)], node.if_true))
            pending.append((branch, [(node.statement, False)], node.if_false))
        elif type(node) is Clash:
            _check_type(node.statement)
            if not (_has(branch, node.statement, True) and _has(branch, node.statement, False)):
                raise Refusal("no-clash", "the statement is not both true and false in its branch")
        elif type(node) is Identity:
            _check_identity(branch, node)
        elif type(node) is Farkas:
            _check_farkas(branch, node)
        else:
            raise Refusal("malformed", "this is not a refutation")


def _check_type(statement: Term) -> None:
    if type_of(statement) != TRUTH:
        raise Refusal("type", "a statement is needed")


def _enter(branch: set[Literal], statement: Term, truth: bool) -> None:
    branch.add(literal_of(statement, truth))
    match operator_of(statement), statement.children:
        case "not", (inner,):
            _enter(branch, inner, not truth)
        case "and" | "or" as op, parts if truth == (op == "and"):
            for part in parts:
                _enter(branch, part, truth)
        case "=>", (condition, conclusion) if not truth:
            _enter(branch, condition, True)
            _enter(branch, conclusion, False)


def _has(branch: set[Literal], statement: Term, truth: bool) -> bool:
    """Whether the branch gives the statement this truth value."""
    if literal_of(statement, truth) in branch:
        return True
    match operator_of(statement), statement.children:
        case "not", (inner,):
            return _has(branch, inner, not truth)
        case "and" | "or" as op, parts:
            return (all if truth == (op == "and") else any)(_has(branch, part, truth) for part in parts)
        case "=>", (condition, conclusion):
            return _has(branch, App("or", (App("not", (condition,)), conclusion)), truth)
        case "<=>", (left, right):
            return any(_has(branch, left, each) and _has(branch, right, each == truth) for each in (True, False))
        case "=" | "!=" as op, (left, right) if _are_numbers(left, right) and truth == (op == "="):
            return ((left, right), True) in branch and ((right, left), True) in branch
    return False


def _form_in(branch: set[Literal], found: Form) -> Poly:
    if not all(literal_of(need) in branch for need in found.needs):
        raise Refusal("unguarded", "a denominator may be zero, a radicand negative or a dimension infinite")
    return found.poly


def _comparison_in(branch: set[Literal], comparison: Term) -> tuple[Poly, str]:
    _check_type(comparison)
    if literal_of(comparison) not in branch:
        raise Refusal("not-in-branch", "a factor does not hold in its branch")
    found, op = compared(comparison)
    return _form_in(branch, found), op


def _product(branch: set[Literal], summand: Summand) -> tuple[Poly, str]:
    """The summand's form, and whether it is `= 0`, `>= 0` or `> 0`."""
    product, signs = _ONE, set()
    for comparison, power, is_rounded in summand.factors:
        poly, op = _comparison_in(branch, comparison)
        if is_rounded:
            if op not in (">", ">=") or (tighter := rounded(poly, op == ">")) is None:
                raise Refusal("not-an-integer", "only an inequality between integers can be rounded")
            poly, op = tighter, ">="
        if not {">": True, "!=": power % 2 == 0}.get(op, power > 0):
            raise Refusal("power", "this power of a factor has no known sign")
        product *= poly if power == 1 else poly.power(power)
        signs.add(">" if op == "!=" else op)
    if summand.weight is not None:
        if type_of(summand.weight) != NUMBER:
            raise Refusal("type", "a weight is a number")
        weight = _form_in(branch, form(summand.weight))
        product *= weight if "=" in signs else weight * weight
        signs.add(">=")
    if "=" not in signs and summand.coefficient <= 0:
        raise Refusal("negative-multiplier", "an inequality may be multiplied only by a positive number")
    sign = "=" if "=" in signs else ">=" if ">=" in signs else ">"
    return product.scaled(fmpq(summand.coefficient.numerator, summand.coefficient.denominator)), sign


def _check_farkas(branch: set[Literal], leaf: Farkas) -> None:
    products = [_product(branch, summand) for summand in leaf.summands]
    if all(sign != ">" for _, sign in products):
        raise Refusal("not-strict", "no summand is positive")
    if not Poly.total(poly for poly, _ in products).is_zero:
        raise Refusal("no-identity", "the summands do not add up to zero")


def _check_identity(branch: set[Literal], leaf: Identity) -> None:
    poly, op = _comparison_in(branch, leaf.inequation)
    products = [_product(branch, summand) for summand in leaf.summands]
    if op != "!=" or any(sign != "=" for _, sign in products):
        raise Refusal("not-an-equation", "an identity takes one `!=` and multiples of equations")
    if not (poly - Poly.total(each for each, _ in products)).is_zero:
        raise Refusal("no-identity", "the sides do not differ by the summands")
