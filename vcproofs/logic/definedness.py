"""The conditions under which a term has a value, collected before any library can lose them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vcproofs.caching import memoised
from vcproofs.logic.set_sorts import view
from vcproofs.logic.sorts import ARITHMETIC, CLASSES, COMPARISONS, GEOMETRY, Sort
from vcproofs.logic.substitution import fresh, substitute
from vcproofs.logic.terms import (
    FALSE,
    INFINITY,
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    E,
    Term,
    Var,
    all_of,
    any_of,
    app,
    conjuncts,
    implies,
    literal,
    operator_of,
    subterms,
)

MAY_BE_INFINITE = ("infinity", "limit", "vcdim", "breakpoint", "size")
_PASS_INFINITY = ("+", "*", "min", "max", "ln", "log", "sqrt", "floor", "ceil")
_PLANE = 2  # A point that is only a name is a point of the plane.


class Condition(NamedTuple):
    """`statement` must hold, or else `culprit` has no value for this `reason`."""

    statement: Term
    reason: str
    culprit: Term


@memoised(8192)
def conditions(term: Term, existence: bool = False) -> tuple[Condition, ...]:
    """Innermost first: each statement is itself defined wherever those before it hold.

    With `existence` they also say that each limit and each `least` exists.
    """
    match operator_of(term), term.children:
        case "and" | "=>", args:
            found = [
                condition._replace(statement=implies(all_of(args[:place]), condition.statement))
                for place, arg in enumerate(args)
                for condition in conditions(arg, existence)
            ]
        case "if", (test, then, otherwise):
            found = list(conditions(test, existence))
            for guard, branch in ((test, then), (app("not", test), otherwise)):
                needed = (*conditions(branch, existence), *_finite(branch))
                found += [each._replace(statement=implies(guard, each.statement)) for each in needed]
        case _ if isinstance(term, Bind):
            found = _of_binder(term, existence)
        case _:
            found = [condition for arg in term.children for condition in conditions(arg, existence)]
            found += [*_finite_arguments(term), *_of_operator(term)] if isinstance(term, App) else ()
    return tuple(dict.fromkeys(found))


def _of_binder(term: Bind, existence: bool) -> list[Condition]:
    match term:
        case Bind("family", parameters, body, _):
            # Where a formula has no value at some points or parameters, computing with the class finds that.
            constant = (
                each for each in conditions(body, existence) if each.culprit.free and each.culprit.free <= term.free
            )
            found = [each._replace(statement=_for_all(parameters, each.statement)) for each in constant]
        case Bind("limit", variables, body, _) if existence:
            found = [Condition(Bind("converges", variables, body), "mismatch", term)]
        case Bind("least", (index,), body, _) if existence:
            found = [Condition(Bind("exists", (index,), app("and", app(">=", index, ONE), body)), "mismatch", term)]
        case Bind("least" | "limit" | "converges" | "lambda" | "some", _, _, _):
            # These speak of many values of their body. They are computed, or else `may_not_exist`.
            found = []
        case Bind("nth", _, _, limits):
            found = [each for limit in limits for each in conditions(limit, existence)]
        case Bind(op, (variable,), body, (within,)):
            inner = (*conditions(body, existence), *(_finite(body) if op != "filter" else ()))
            found = list(conditions(within, existence))
            found += [each._replace(statement=for_each(variable, within, each.statement)) for each in inner]
            if op == "greatest":
                found += [
                    *_finite(app("size", within)),
                    Condition(app(">=", app("size", within), ONE), "empty", within),
                ]
        case Bind(_, variables, body, limits):
            found = [
                each for end in limits for each in (*conditions(end, existence), *_finite(end), *_whole(end, "limits"))
            ]
            # A witness is a value at which the body is defined and true, so `exists` asks nothing of the others.
            found += [
                condition._replace(statement=Bind("forall", variables, condition.statement, limits))
                for condition in (conditions(body, existence) if term.op != "exists" else ())
            ]
            if term.op in ("sum", "prod") and (endless := infinite_when(body)) != FALSE:
                found.append(Condition(Bind("forall", variables, app("not", endless), limits), "infinite", body))
    return found


def for_each(variable: Var, within: Term, statement: Term) -> Bind:
    apart = fresh(variable, within.free | (statement.free - {variable}))
    return Bind("forall", (apart,), app("=>", app("in", apart, within), substitute(statement, {variable: apart})))


def _for_all(variables: tuple[Var, ...], statement: Term) -> Term:
    return statement if statement.free.isdisjoint(variables) else Bind("forall", variables, statement)


@memoised(2048)
def defined(term: Term) -> Term:
    """The statement that the term has a value."""
    return all_of(dict.fromkeys(condition.statement for condition in conditions(term)))


def may_not_exist(term: Term, hypotheses: Sequence[Term]) -> Term | None:
    """A `least` or a limit in the term, which no condition can vouch for, unless a hypothesis compares it."""
    for each in subterms(term):
        if operator_of(each) in ("least", "limit"):
            parts = (part for hypothesis in hypotheses for part in conjuncts(hypothesis))
            is_given = any(operator_of(part) in COMPARISONS and each in part.children for part in parts)
            if not is_given or any(
                each.free & set(binder.variables) for binder in subterms(term) if isinstance(binder, Bind)
            ):
                return each
    return None


def infinite_when(term: Term) -> Term:
    """The statement that a number is plus infinity, as a dimension may be. For most terms it is plainly false."""
    if isinstance(term, Bind) and term.op == "limit":
        return app("=", term, INFINITY)
    return _infinite_when(term) if isinstance(term, App) else FALSE


@memoised(8192)
def _infinite_when(term: App) -> Term:
    if term.op == "infinity":
        return TRUE
    if may_be_infinite(term):
        return app("=", term, INFINITY)
    cases = [infinite_when(arg) for arg in term.args] if keeps_infinity(term) else []
    if term.op == "min":
        return FALSE if FALSE in cases else all_of(cases)
    return TRUE if TRUE in cases else any_of(cases)


def may_be_infinite(term: Term) -> bool:
    """Whether it is infinity, a limit, a dimension, or the size of a set that is not finite by its sort."""
    op = operator_of(term)
    return op in MAY_BE_INFINITE and (op != "size" or view(term.children[0]).kind == "set")


def infinite_parts(term: Term) -> list[Term]:
    """The term is finite if these are. Every other function gives a finite value, whatever it is applied to."""
    if may_be_infinite(term):
        return [term]
    passes = operator_of(term) in _PASS_INFINITY
    return [part for arg in term.children for part in infinite_parts(arg)] if passes else []


def finite(term: Term) -> Term:
    endless = infinite_when(term)
    return TRUE if endless == FALSE else app("not", endless)


def keeps_infinity(term: App) -> bool:
    """Whether the operator may be applied to infinity. It then gives infinity, but `min` passes over it."""
    if term.op == "*":
        return sum((literal(factor) or 0) <= 0 for factor in term.args) <= 1
    if term.op == "log":
        return (literal(term.args[1]) or 0) > 1
    return term.op in _PASS_INFINITY


def _finite(term: Term) -> Iterator[Condition]:
    if (statement := finite(term)) != TRUE:
        yield Condition(statement, "infinite", term)


def _finite_arguments(term: App) -> Iterator[Condition]:
    if term.op not in COMPARISONS and not keeps_infinity(term):
        for arg in term.args:
            yield from _finite(arg)


def _whole(term: Term, reason: str) -> Iterator[Condition]:
    if term.sort is not Sort.INTEGER:
        yield Condition(app("is_integer", term), reason, term)


def _at_least(term: Term, least: Term, op: str, reason: str) -> Iterator[Condition]:
    value, bound = literal(term), literal(least)
    if value is None or bound is None or value < bound or (value == bound and op == ">"):
        yield Condition(app(op, term, least), reason, term)


def _nonzero(term: Term) -> Iterator[Condition]:
    if not literal(term):
        yield Condition(app("!=", term, ZERO), "division", term)


def _of_operator(term: App) -> Iterator[Condition]:
    match term.op, term.args:
        case "/", (_, divisor):
            yield from _nonzero(divisor)
        case "sqrt", (radicand,):
            yield from _at_least(radicand, ZERO, ">=", "root")
        case "ln", (argument,):
            yield from _at_least(argument, ZERO, ">", "logarithm")
        case "log", (argument, base):
            yield from _at_least(argument, ZERO, ">", "logarithm")
            if (literal(base) or 0) <= 1:
                yield Condition(app("and", app(">", base, ZERO), app("!=", base, ONE)), "base", base)
        case "^", (base, exponent):
            yield from _of_power(base, exponent)
        case "!", (argument,):
            yield from _whole(argument, "factorial")
            yield from _at_least(argument, ZERO, ">=", "factorial")
        case "C", (top, bottom):
            yield from _whole(top, "binomial")
            yield from _whole(bottom, "binomial")
            yield from _at_least(top, ZERO, ">=", "binomial")
        case "apply", (Var() as function, *args):
            for sort, arg in zip(function.takes, args, strict=True):
                if sort is Sort.INTEGER:
                    yield from _whole(arg, "argument")
        case "vcdim" | "breakpoint", (family,):
            yield from _inhabited(family)
        case "rademacher", (family, points):
            yield from _inhabited(family)
            if points.free:
                yield Condition(app(">=", app("size", points), ONE), "empty", points)
        case "coordinate", (Var() as point, place) if point.sort is Sort.POINT and (literal(place) or 0) > _PLANE:
            yield Condition(FALSE, "plane", point)
        case op, points if op in GEOMETRY and (named := [each for each in points if isinstance(each, Var)]):
            if any(operator_of(each) == "tuple" and len(each.children) != _PLANE for each in points):
                yield Condition(FALSE, "plane", named[0])
        case "realizes", (_, points, labeling) if Var in (type(points), type(labeling)):
            yield Condition(app("=", app("size", points), app("size", labeling)), "labels", labeling)
        case "count", (_, points):
            yield from _finite(app("size", points))
        case "range", ends:
            yield from (each for end in ends for each in _whole(end, "limits"))
        case "expectation", (value,):
            yield Condition(app("bounded", value), "unbounded", value)
        case ("growth", (_, size)) | ("space" | "signs", (size,)):
            yield from _whole(size, "size")
            yield from _at_least(size, ZERO, ">=", "size")
        case op, (size,) if op in CLASSES and CLASSES[op].takes == ARITHMETIC["sqrt"].takes:
            yield from _whole(size, "size")
            yield from _at_least(size, least_size(op), ">=", "size")


def has_a_hypothesis(family: Term) -> bool:
    """Whether it is a class whose form shows that it is not empty."""
    match family:
        case Bind("family", _, App("where", (_, constraint)), _):
            return constraint == TRUE
        case App("finite", (rows,)):
            return operator_of(rows) == "set" and bool(rows.children)
        case App("signed" | "union", parts):
            return any(map(has_a_hypothesis, parts))
    return family.sort is Sort.CLASS and isinstance(family, Var | App) and operator_of(family) != "intersection"


def _inhabited(family: Term) -> Iterator[Condition]:
    """Whether a class is empty is found by computing with it, unless that hangs on a variable."""
    if isinstance(family, Bind) and family.op == "family":
        varies = bool(family.body.children[1].free - set(family.variables))
    else:
        varies = bool(family.free)
    varies |= family.sort is not Sort.CLASS or any(operator_of(each) == "filter" for each in subterms(family))
    if varies and not has_a_hypothesis(family):
        yield Condition(app(">=", app("size", family), ONE), "empty", family)


def least_size(family: str) -> Term:
    """The least argument of a named class such as `boxes(d)`."""
    return ZERO if family == "polynomials" else ONE


def _of_power(base: Term, exponent: Term) -> Iterator[Condition]:
    power = literal(exponent)
    if base == E or (literal(base) or 0) > 0:
        return
    if power is not None and power.denominator == 1:
        if power < 0:
            yield from _nonzero(base)
    elif power is not None:
        yield from _at_least(base, ZERO, ">=" if power > 0 else ">", "power")
    else:
        if exponent.sort is not Sort.INTEGER:
            yield Condition(app("or", app(">=", base, ZERO), app("is_integer", exponent)), "power", base)
        yield Condition(app("or", app("!=", base, ZERO), app(">=", exponent, ZERO)), "division", base)
