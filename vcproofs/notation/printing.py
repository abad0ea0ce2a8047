"""Terms as plain text and MathML. The first reads back as the same term.

`_Printer` knows where brackets are needed, and a `Style` knows what each form looks like.
"""

from enum import IntEnum
from fractions import Fraction
from itertools import pairwise

from vcproofs.caching import memoised
from vcproofs.logic.enumerating import as_bounded, as_over_a_set
from vcproofs.logic.set_sorts import FAMILY, POINTS, set_of
from vcproofs.logic.sorts import COMPARISONS, Sort
from vcproofs.logic.terms import (
    INFINITY,
    ONE,
    TRUE,
    App,
    Bind,
    Labels,
    Num,
    Rational,
    Term,
    Var,
    literal,
    magnitude,
    operator_of,
    speaks_of_sets,
)
from vcproofs.notation.styles import MathML, Style


class _Level(IntEnum):
    BINDER = 0
    IFF = 1
    IMPLIES = 2
    OR = 3
    AND = 4
    NOT = 5
    RELATION = 6
    SUM = 7
    SIGNED = 8
    PRODUCT = 9
    POWER = 10
    FACTORIAL = 11
    ATOM = 12


_Printed = tuple[str, _Level]
_SET_OPERATORS = {"union": "union", "intersection": "intersect", "difference": "-", "times": "times"}
_SORT_WORDS = {POINTS: "points", FAMILY: "family", set_of(Sort.ELEMENT): "set"}


def printed(term: Term, style: Style) -> str:
    return _Printer(style).show(term)


def plain(term: Term) -> str:
    return printed(term, Style())


def mathml(term: Term) -> str:
    """One `<math>` element, safe to put in a page."""
    return f"<math>{printed(term, MathML())}</math>"


def generator(variable: Var, within: Term, style: Style) -> str:
    """`i in 1..n` or `A subset S`."""
    return _Printer(style).generator(variable, within)


def decimal(value: Rational, unit: Rational | None = None) -> str:
    """A non-negative number with a finite expansion, to the place of `unit` or else to its last non-zero digit."""
    return str(value) if isinstance(value, int) and not unit and value < 10**20 else _expansion(value, unit)


@memoised(256)
def _expansion(value: Rational, unit: Rational | None) -> str:
    value = Fraction(value)
    denominator = (Fraction(unit) if unit else value).denominator
    twos = (denominator & -denominator).bit_length() - 1
    places = max(twos, round((denominator >> twos).bit_length() / 2.321928094887362 - 0.25))
    digits = _digits(int(value * 10**places))
    if places > len(digits) + 8:
        return f"{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}e-{places - len(digits) + 1}"
    if not places:
        significant = digits.rstrip("0")
        return f"{significant}e{len(digits) - len(significant)}" if len(digits) - len(significant) > 20 else digits
    digits = digits.rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}"


def _digits(whole: int) -> str:
    """Python's own conversion refuses more than 4300 digits."""
    if whole.bit_length() < 12_000:
        return str(whole)
    half = whole.bit_length() * 3 // 20
    high, low = divmod(whole, 10**half)
    return _digits(high) + _digits(low).rjust(half, "0")


class _Printer:
    def __init__(self, style: Style) -> None:
        self.style = style

    def show(self, term: Term, least: _Level = _Level.BINDER) -> str:
        text, level = self._printed(term)
        return text if level >= least else self.style.fenced("(", text, ")")

    def _printed(self, term: Term) -> _Printed:
        if isinstance(term, App):
            found = self._arithmetic(term) or self._about_sets(term) or self._statement(term)
            return found or (self._call(term), _Level.ATOM)
        if isinstance(term, Num):
            return self.style.number(decimal(term.value)), _Level.ATOM
        if isinstance(term, Var):
            return self.style.name(term.name.lstrip("#") or term.name), _Level.ATOM
        if isinstance(term, Labels):
            return self.style.labels(term.signs), _Level.SUM
        if isinstance(term, Bind):
            return self._over_a_set(term) or self._binder(term)
        raise TypeError(term)

    def _infix(self, op: str, args: tuple[Term, ...], level: _Level) -> _Printed:
        parts = [self.show(arg, _Level(level + 1)) for arg in args]
        return self.style.row(self.style.operator(op).join(parts)), level

    def _statement(self, term: App) -> _Printed | None:
        style = self.style
        match term.op, term.args:
            case "and", args if _is_chain(args):
                parts = [self.show(args[0].children[0], _Level.SUM)]
                for link in args:
                    parts += [style.operator(str(operator_of(link))), self.show(link.children[1], _Level.SUM)]
                return style.row(*parts), _Level.RELATION
            case "and" | "or" | "=>" | "<=>" as op, args:
                levels = {"and": _Level.AND, "or": _Level.OR, "=>": _Level.IMPLIES, "<=>": _Level.IFF}
                return self._infix(op, args, levels[op])
            case "not", (inner,):
                return style.row(style.prefix("not"), self.show(inner, _Level.NOT)), _Level.NOT
            case "~=", (value, numeral, Num(unit)):
                size = literal(numeral)
                shown = self.show(numeral) if size is None else style.number(_rounded(magnitude(size), unit))
                shown = style.row(style.prefix("-"), shown) if size is not None and size < 0 else shown
                return style.row(self.show(value, _Level.SUM), style.operator("~="), shown), _Level.RELATION
            case op, args if op in COMPARISONS or op == "in":
                return self._infix(op, args, _Level.RELATION)
        return None

    def _about_sets(self, term: App) -> _Printed | None:
        style = self.style
        match term.op, term.args:
            case "subset", args:
                return self._infix("subset", args, _Level.RELATION)
            case "not", (App("in", args),) if speaks_of_sets(term):
                return self._infix("notin", args, _Level.RELATION)
            case op, args if op in _SET_OPERATORS and term.sort is not Sort.CLASS:
                parts = (self.show(each, _Level.POWER) for each in args)
                return style.row(style.operator(_SET_OPERATORS[op]).join(parts)), _Level.SUM
            case "range", ends:
                return style.fenced("(", self._range(ends), ")"), _Level.ATOM
            case "pair", parts:
                return style.fenced("(", style.listed([self.show(each) for each in parts]), ")"), _Level.ATOM
            case "space", (size,):
                raised = self.show(size, _Level.BINDER if style.stacked else _Level.ATOM)
                return style.power(style.name("R"), raised), _Level.POWER
            case "reals" | "integers" as op:
                return style.name("R" if op == "reals" else "Z"), _Level.ATOM
            case "expectation", (value,):
                return style.row(style.name("E"), style.fenced("[", self.show(value), "]")), _Level.ATOM
            case "shatters_set" | "union_of" as op, args:
                return style.call(op.split("_")[0], [self.show(each) for each in args]), _Level.ATOM
            case "coordinate", (vector, place) if vector.sort is Sort.VECTOR:
                return style.applied(self.show(vector, _Level.ATOM), [self.show(place)]), _Level.ATOM
        return None

    def _range(self, ends: tuple[Term, ...]) -> str:
        return self.style.row(self.style.prefix("..").join(self.show(each) for each in ends))

    def generator(self, variable: Var, within: Term) -> str:
        op, whole = ("subset", within.children[0]) if operator_of(within) == "subsets" else ("in", within)
        shown = self._range(whole.children) if operator_of(whole) == "range" else self.show(whole, _Level.SUM)
        return self.style.row(self.show(variable), self.style.operator(op), shown)

    def _comprehension(self, head: str, *conditions: str) -> _Printed:
        inner = self.style.row(head, self.style.operator(":"), self.style.listed(list(conditions)))
        return self.style.fenced("{ ", inner, " }"), _Level.ATOM

    def _over_a_set(self, term: Bind) -> _Printed | None:
        style = self.style
        match term:
            case Bind("filter", (each,), body, (within,)):
                return self._comprehension(self.generator(each, within), self.show(body))
            case Bind("image", (each,), body, (Bind("filter", (same,), test, (within,)),)) if same == each:
                return self._comprehension(self.show(body, _Level.SUM), self.generator(each, within), self.show(test))
            case Bind("image", (each,), body, (within,)):
                return self._comprehension(self.show(body, _Level.SUM), self.generator(each, within))
            case Bind("greatest", (each,), body, (within,)):
                return style.call("max", [self.show(body), self.generator(each, within)]), _Level.ATOM
            case Bind("nth", _, _, limits):
                return style.call("nth", [self.show(each) for each in limits]), _Level.ATOM
            case Bind("some", (each,), body):
                return style.call("some", [self.show(each), self.show(body)]), _Level.ATOM
            case Bind("sum" | "prod" as op) if over := as_over_a_set(term):
                return style.call(op, [self.show(over[2]), self.generator(over[0], over[1])]), _Level.ATOM
            case Bind("forall" | "exists" as op) if speaks_of_sets(term) and (over := as_bounded(term)):
                head = style.prefix(op), self.generator(over[0], over[1]), style.prefix(": ")
                return style.row(*head, self.show(over[2])), _Level.BINDER
        return None

    def _arithmetic(self, term: App) -> _Printed | None:
        style = self.style
        match term.op, term.args:
            case "+", (first, *rest):
                parts = [self.show(first, _Level.SIGNED)]
                for arg in rest:
                    negative = operator_of(arg) == "neg"
                    parts += [style.operator("-" if negative else "+")]
                    parts += [self.show(arg.children[0] if negative else arg, _Level.PRODUCT)]
                return style.row(*parts), _Level.SUM
            case "neg", (inner,):
                return style.row(style.prefix("-"), self.show(inner, _Level.PRODUCT)), _Level.SIGNED
            case "*", args:
                return self._product(args), _Level.PRODUCT
            case "/", (top, bottom):
                if style.stacked:
                    return style.fraction(self.show(top), self.show(bottom)), _Level.POWER
                return f"{self.show(top, _Level.PRODUCT)}/{self.show(bottom, _Level.POWER)}", _Level.PRODUCT
            case "^", (base, exponent):
                raised = self.show(exponent, _Level.BINDER if style.stacked else _Level.ATOM)
                return style.power(self.show(base, _Level.ATOM), raised), _Level.POWER
            case "!", (inner,):
                return style.row(self.show(inner, _Level.ATOM), style.prefix("!")), _Level.FACTORIAL
        return None

    def _product(self, factors: tuple[Term, ...]) -> str:
        parts = [self.show(factors[0], _Level.PRODUCT if operator_of(factors[0]) == "/" else _Level.POWER)]
        for factor in factors[1:]:
            leftmost = factor.children[0] if operator_of(factor) in ("^", "!") else factor
            needs_sign = isinstance(leftmost, Num) or operator_of(leftmost) == "/"
            parts += [self.style.times(needs_sign), self.show(factor, _Level.POWER)]
        return self.style.row(*parts)

    def _call(self, term: App) -> str:
        style = self.style
        match term.op, term.args:
            case "tuple", (only,):
                return self.show(only, _Level.ATOM)
            case "tuple" | "set", args:
                opener, closer = "()" if term.op == "tuple" else "{}"
                return style.fenced(opener, style.listed([self.show(arg) for arg in args]), closer)
            case "coordinate", (Var() as point, Num(1 | 2 | 3 as axis)):
                return style.row(self.show(point), style.prefix("."), style.name("xyz"[int(axis) - 1]))
            case "apply", (function, *args):
                return style.applied(self.show(function), [self.show(arg) for arg in args])
            case "intervals", (count,) if count == ONE:
                return style.call("intervals", [])
            case "finite", (App("set", rows),):
                return style.call("finite", [self.show(row) for row in rows])
        # A class formula's list of parameters would swallow the argument after it.
        last = len(term.args) - 1
        return style.call(term.op, [self.show(arg, _Level(place < last)) for place, arg in enumerate(term.args)])

    def _binder(self, term: Bind) -> _Printed:
        style = self.style
        if (
            term.op == "family"
            and operator_of(term.body) == "where"
            and operator_of(term.body.children[0]) in ("region", "filter")
        ):
            return self._class_formula(term), _Level.BINDER
        names, body = [self.show(variable) for variable in term.variables], self.show(term.body)
        limits = [self.show(limit) for limit in term.limits]
        ranged = [*names, style.operator("in"), style.prefix("..").join(limits)]
        if term.op in ("forall", "exists"):
            head = ranged if limits else [self._declared(term.variables, explicit=True)]
            return style.row(style.prefix(term.op), *head, style.prefix(": "), body), _Level.BINDER
        if term.op == "each":
            return style.fenced("(", style.row(body, style.operator("for"), *ranged), ")"), _Level.ATOM
        if term.op == "lambda":
            return style.row(style.fenced("(", style.listed(names), ")"), style.operator("->"), body), _Level.BINDER
        if term.op == "least":
            return style.call("least", [*names, body]), _Level.ATOM
        if term.op == "region":
            return style.fenced(
                "{ ", style.row(self._declared(term.variables), style.operator(":"), body), " }"
            ), _Level.ATOM
        if term.op == "family":
            return style.row(body, style.operator("for"), self._declared(term.variables)), _Level.BINDER
        if style.stacked and term.op in ("sum", "prod"):
            below = style.row(names[0], style.operator("="), limits[0])
            return style.big(term.op, below, limits[1], self.show(term.body, _Level.PRODUCT)), _Level.PRODUCT
        return style.call(term.op, [body, *names, *(limits or [self.show(INFINITY)])]), _Level.ATOM

    def _declared(self, variables: tuple[Var, ...], explicit: bool = False) -> str:
        style, words = self.style, [None if explicit else str(Sort.REAL), *map(_declaring_word, variables)]
        return style.listed(
            [
                style.row(
                    style.prefix(str(word)) if word != before else "",
                    style.applied(self.show(variable), [style.name(str(each)) for each in variable.takes]),
                )
                for variable, (before, word) in zip(variables, pairwise(words), strict=True)
            ]
        )

    def _class_formula(self, term: Bind) -> str:
        style = self.style
        region, constraint = term.body.children
        coordinates = region.variables if isinstance(region, Bind) else ()
        point = self._declared(coordinates)
        point = style.fenced("(", point, ")") if len(coordinates) > 1 else point
        parts = [style.fenced("{ ", style.row(point, style.operator(":"), self.show(region.children[0])), " }")]
        parts = [self.show(region)] if operator_of(region) == "filter" else parts
        if term.variables:
            parts += [style.operator("for"), self._declared(term.variables)]
        if constraint != TRUE:
            parts += [style.operator("where"), self.show(constraint)]
        return style.row(*parts)


def _declaring_word(variable: Var) -> str:
    """As in a given. A function is declared by the sort of its values, which is how a quantifier reads it."""
    word = "event" if variable.random and variable.sort is Sort.TRUTH else str(variable.sort)
    word = _SORT_WORDS.get(variable.sort, word)
    return f"random {word}".removesuffix(" real") if variable.random and variable.sort is not Sort.TRUTH else word


def _is_chain(links: tuple[Term, ...]) -> bool:
    comparisons = all(operator_of(link) in COMPARISONS for link in links)
    return comparisons and all(left.children[1] == right.children[0] for left, right in pairwise(links))


def _rounded(value: Rational, unit: Rational) -> str:
    """The numeral after `~=`, written so that its last digit that counts has this unit."""
    if unit < 1:
        return decimal(value, unit)
    digits = decimal(Fraction(value) / unit)
    if not digits.endswith("0") or not value:
        return decimal(value)
    return f"{digits[0]}.{digits[1:]}e{len(_digits(int(value))) - 1}"
