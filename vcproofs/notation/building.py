"""Building terms from what was read, with each argument's sort checked and, where it is plain, converted."""

from collections.abc import Sequence
from typing import cast

from vcproofs.logic.set_sorts import FAMILY, OPERATORS, POINTS, depth, fits, is_set, member, misfit, view
from vcproofs.logic.sorts import EQUATIONS, NUMERIC, PLAIN_SORTS, SIGNATURES, Sort
from vcproofs.logic.terms import App, Labels, Span, Term, literal, operator_of
from vcproofs.notation.errors import ReadError

SORT_NAMES = {
    Sort.REAL: "a number",
    Sort.INTEGER: "a number",
    Sort.TRUTH: "a statement",
    Sort.POINT: "a point or a pair",
    Sort.SET: "a set",
    Sort.LABELING: "a labeling",
    Sort.CLASS: "a hypothesis class",
}


_KINDS = {
    "any": "a point, a number or a set",
    "number": "a number",
    "set": "a set",
    "family": "a class or a family of sets",
    "pair": "a pair",
    "vector": "a vector",
    "vectors": "a set of vectors",
}


class Braced(tuple[int, int]):
    """The span of a number that stands alone in braces."""


def braced(term: Term) -> Term:
    if term.sort not in NUMERIC or term.span is None:
        return term
    kind, parts = term.__reduce__()
    return cast(Term, kind(*parts[:-1], Braced(term.span)))


def sort_name(sort: Sort) -> str:
    if is_set(sort):
        return "a family of sets" if is_set(member(sort)) else "a set"
    return SORT_NAMES.get(sort) or {"vector": "a vector", "pair": "a pair"}.get(sort.kind, "a point")


def as_set(term: Term) -> Term:
    """Braces round one number only group it, until a set is wanted."""
    return App("set", (term,), term.span) if isinstance(term.span, Braced) else term


def about_sets(op: str, args: Sequence[Term], span: Span | None) -> App:
    """The kernel lets a set be a point too. Here that is taken for a slip."""
    kinds = OPERATORS[op][0].split()
    if len(args) != len(kinds):
        raise ReadError("wrong-form", f"`{op}` is given {len(args)} arguments, and takes {len(kinds)}.", span)
    args = [as_set(arg) if kind == "set" else arg for arg, kind in zip(args, kinds, strict=True)]
    if wrong := misfit(op, args):
        culprit = args[wrong[0]]
        message = f"Expected {_KINDS[wrong[1]]} here, but this is {sort_name(culprit.sort)}."
        raise ReadError("wrong-form", message, culprit.span or span)
    if op == "in":
        args[0] = _as_member(args[0], member(view(args[1])))
        _check_alike(view(args[0]), member(view(args[1])), "This is {}, and a member of that set is {}.", span)
    elif op in ("subset", "union", "intersection", "difference"):
        _check_alike(view(args[0]), view(args[1]), "One of these is {}, and the other {}.", span)
    elif kinds == ["family", "set"]:
        _check_alike(member(view(args[0])), view(args[1]), "A hypothesis is {}, and this is {}.", span)
    return App("shatters_set" if op == "shatters" and args[1].sort is not Sort.SET else op, tuple(args), span)


def _as_member(term: Term, sort: Sort) -> Term:
    if sort.kind == "pair" and operator_of(term) == "tuple" and len(term.children) == 2:
        return App("pair", term.children, term.span)
    return as_set(term) if is_set(sort) else term


def _check_alike(one: Sort, other: Sort, message: str, span: Span | None) -> None:
    if None not in (depths := {depth(one), depth(other)}) and len(depths) > 1:
        raise ReadError("wrong-form", message.format(sort_name(one), sort_name(other)), span)


def _equation(op: str, left: Term, right: Term, span: Span | None) -> App:
    left, right = _as_member(left, view(right)), _as_member(right, view(left))
    _check_alike(view(left), view(right), "One side is {}, and the other {}.", span)
    return App(op, (left, right), span)


def as_sort(term: Term, sort: Sort | None) -> Term:
    """The term where one of this sort is wanted: `(1, 2, 3)` may be a set on the line, and `(1, 0, 1)` a labeling."""
    if sort is None or term.sort is sort or (sort in NUMERIC and term.sort in NUMERIC):
        return term
    if term.sort not in PLAIN_SORTS or sort not in PLAIN_SORTS:
        term = _as_member(term, sort)
        if fits(view(term), {Sort.SET: POINTS, Sort.CLASS: FAMILY}.get(sort, sort)):
            return term
        message = f"Expected {sort_name(sort)} here, but this is {sort_name(term.sort)}."
        raise ReadError("wrong-form", message, term.span)
    listed = term.children if operator_of(term) in ("tuple", "set") else None
    if sort is Sort.SET and term.sort not in (Sort.TRUTH, Sort.CLASS):
        return App("set", listed or (term,), term.span)
    if sort is Sort.LABELING and listed:
        values = [literal(item) for item in listed]
        if set(values) <= {0, 1} or set(values) <= {-1, 1}:
            return Labels("".join("+" if value == 1 else "-" for value in values), term.span)
    if sort is Sort.CLASS and term.sort is Sort.SET:
        return build("finite", [term], term.span)
    if sort is Sort.POINT and term.sort in NUMERIC:
        return App("tuple", (term,), term.span)
    hint = " Inside a formula, write decimals with a point." if sort in NUMERIC and listed else ""
    message = f"Expected {SORT_NAMES[sort]} here, but this is {SORT_NAMES[term.sort]}.{hint}"
    raise ReadError("wrong-form", message, term.span)


def collection(items: Sequence[Term], span: Span | None) -> App:
    """A set whose items are all of one kind."""
    kinds = {sort_name(item.sort) for item in items}
    if len(kinds) > 1 or any(item.sort in (Sort.TRUTH, Sort.CLASS) for item in items):
        odd = min(items, key=lambda item: [each.sort for each in items[:50]].count(item.sort))
        message = f"A list holds points, numbers or labelings, all of one kind, but this is {sort_name(odd.sort)}."
        raise ReadError("wrong-form", message, odd.span)
    return App("set", tuple(items), span)


def build(op: str, args: Sequence[Term], span: Span | None, name: str = "") -> App:
    if op not in SIGNATURES or any(arg.sort not in PLAIN_SORTS for arg in args):
        if op in OPERATORS:
            return about_sets(op, args, span)
        if op in EQUATIONS and Sort.TRUTH not in (arg.sort for arg in args):
            return _equation(op, args[0], args[1], span)
    takes, _, repeats = SIGNATURES[op]
    if op == "finite" and not (len(args) == 1 and operator_of(args[0]) != "set" and args[0].sort is Sort.SET):
        rows = args[0].children if len(args) == 1 and args[0].sort is Sort.SET else args
        args = [App("set", tuple(as_sort(row, Sort.LABELING) for row in rows), span)]
    if len(args) < len(takes) or (len(args) > len(takes) and not repeats):
        count = f"{'at least ' if repeats else ''}{len(takes)} argument{'' if len(takes) == 1 else 's'}"
        hint = " Inside a formula, write decimals with a point." if takes == (Sort.REAL,) and args else ""
        raise ReadError("wrong-form", f"`{name or op}` takes {count}, not {len(args)}.{hint}", span)
    if op in EQUATIONS:
        takes = (_common_sort(*args),) * 2
    elif op == "size" and args[0].sort in (*NUMERIC, Sort.TRUTH, Sort.POINT):
        takes = (Sort.SET,)
    return App(op, tuple(as_sort(arg, takes[min(place, len(takes) - 1)]) for place, arg in enumerate(args)), span)


def _common_sort(left: Term, right: Term) -> Sort:
    sorts = (left.sort, right.sort)
    if Sort.TRUTH in sorts:
        culprit = left if left.sort is Sort.TRUTH else right
        raise ReadError("wrong-form", "`=` does not compare statements. Use `<=>`.", culprit.span)
    return next((sort for sort in (Sort.CLASS, Sort.LABELING, Sort.SET) if sort in sorts), left.sort)
