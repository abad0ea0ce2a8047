"""Building terms from what was read, with each argument's sort checked and, where it is plain, converted."""

from collections.abc import Sequence
from typing import cast

from vcproofs.logic.set_sorts import FAMILY, OPERATORS, POINTS, depth, fits, is_set, member, misfit, view
from vcproofs.logic.sorts import EQUATIONS, NUMERIC, PLAIN_SORTS, SIGNATURES, Sort
from vcproofs.logic.terms import App, Labels, Span, Term, literal, operator_of
from vcproofs.notation.errors import ReadError
from vcproofs.translation import N_, _, ngettext

SORT_NAMES = {
    Sort.REAL: N_("a number"),
    Sort.INTEGER: N_("a number"),
    Sort.TRUTH: N_("a statement"),
    Sort.POINT: N_("a point or a pair"),
    Sort.SET: N_("a set"),
    Sort.LABELING: N_("a labeling"),
    Sort.CLASS: N_("a hypothesis class"),
}


_KINDS = {
    "any": N_("a point, a number or a set"),
    "number": N_("a number"),
    "set": N_("a set"),
    "family": N_("a class or a family of sets"),
    "pair": N_("a pair"),
    "vector": N_("a vector"),
    "vectors": N_("a set of vectors"),
}

# Given numbers, as they mostly are, these have nothing to convert.
_ON_NUMBERS = frozenset(op for op, each in SIGNATURES.items() if set(each.takes) == {Sort.REAL})


class Braced(tuple[int, int]):
    """The span of a number that stands alone in braces."""


def braced(term: Term) -> Term:
    if term.sort not in NUMERIC or term.span is None:
        return term
    kind, parts = term.__reduce__()
    return cast(Term, kind(*parts[:-1], Braced(term.span)))


def sort_name(sort: Sort) -> str:
    return _(_english_name(sort))


def _english_name(sort: Sort) -> str:
    if is_set(sort):
        return N_("a family of sets") if is_set(member(sort)) else N_("a set")
    return SORT_NAMES.get(sort) or {"vector": N_("a vector"), "pair": N_("a pair")}.get(sort.kind, N_("a point"))


def _expected(wanted: str, found: str) -> str:
    return _("Expected {wanted} here, but this is {found}.").format(wanted=wanted, found=found)


def as_set(term: Term) -> Term:
    """Braces round one number only group it, until a set is wanted."""
    return App("set", (term,), term.span) if isinstance(term.span, Braced) else term


def about_sets(op: str, args: Sequence[Term], span: Span | None) -> App:
    """The kernel lets a set be a point too. Here that is taken for a slip."""
    kinds = OPERATORS[op][0].split()
    if len(args) != len(kinds):
        raise ReadError(
            "wrong-form",
            _("`{op}` is given {given} arguments, and takes {count}.").format(op=op, given=len(args), count=len(kinds)),
            span,
        )
    args = [as_set(arg) if kind == "set" else arg for arg, kind in zip(args, kinds, strict=True)]
    if wrong := misfit(op, args):
        culprit = args[wrong[0]]
        raise ReadError("wrong-form", _expected(_(_KINDS[wrong[1]]), sort_name(culprit.sort)), culprit.span or span)
    if op == "in":
        args[0] = _as_member(args[0], member(view(args[1])))
        _check_alike(
            view(args[0]), member(view(args[1])), _("This is {one}, and a member of that set is {other}."), span
        )
    elif op in ("subset", "union", "intersection", "difference"):
        _check_alike(view(args[0]), view(args[1]), _("One of these is {one}, and the other {other}."), span)
    elif kinds == ["family", "set"]:
        _check_alike(member(view(args[0])), view(args[1]), _("A hypothesis is {one}, and this is {other}."), span)
    return App("shatters_set" if op == "shatters" and args[1].sort is not Sort.SET else op, tuple(args), span)


def _as_member(term: Term, sort: Sort) -> Term:
    if sort.kind == "pair" and operator_of(term) == "tuple" and len(term.children) == 2:
        return App("pair", term.children, term.span)
    return as_set(term) if is_set(sort) else term


def _check_alike(one: Sort, other: Sort, message: str, span: Span | None) -> None:
    if None not in (depths := {depth(one), depth(other)}) and len(depths) > 1:
        raise ReadError("wrong-form", message.format(one=sort_name(one), other=sort_name(other)), span)


def _equation(op: str, left: Term, right: Term, span: Span | None) -> App:
    left, right = _as_member(left, view(right)), _as_member(right, view(left))
    _check_alike(view(left), view(right), _("One side is {one}, and the other {other}."), span)
    return App(op, (left, right), span)


def as_sort(term: Term, sort: Sort | None) -> Term:
    """The term where one of this sort is wanted: `(1, 2, 3)` may be a set on the line, and `(1, 0, 1)` a labeling."""
    if sort is None or term.sort is sort or (sort in NUMERIC and term.sort in NUMERIC):
        return term
    if term.sort not in PLAIN_SORTS or sort not in PLAIN_SORTS:
        term = _as_member(term, sort)
        if fits(view(term), {Sort.SET: POINTS, Sort.CLASS: FAMILY}.get(sort, sort)):
            return term
        raise ReadError("wrong-form", _expected(sort_name(sort), sort_name(term.sort)), term.span)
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
    hint = " " + _("Inside a formula, write decimals with a point.") if sort in NUMERIC and listed else ""
    message = _expected(_(SORT_NAMES[sort]), _(SORT_NAMES[term.sort])) + hint
    raise ReadError("wrong-form", message, term.span)


def collection(items: Sequence[Term], span: Span | None) -> App:
    """A set whose items are all of one kind."""
    kinds = {_english_name(item.sort) for item in items}
    if len(kinds) > 1 or any(item.sort in (Sort.TRUTH, Sort.CLASS) for item in items):
        odd = min(items, key=lambda item: [each.sort for each in items[:50]].count(item.sort))
        message = _("A list holds points, numbers or labelings, all of one kind, but this is {found}.").format(
            found=sort_name(odd.sort)
        )
        raise ReadError("wrong-form", message, odd.span)
    return App("set", tuple(items), span)


def build(op: str, args: Sequence[Term], span: Span | None, name: str = "") -> App:
    sorts = {arg.sort for arg in args}
    if op in _ON_NUMBERS and NUMERIC.issuperset(sorts) and len(args) == len(SIGNATURES[op].takes):
        return App(op, tuple(args), span)
    if op not in SIGNATURES or not sorts.issubset(PLAIN_SORTS):
        if op in OPERATORS:
            return about_sets(op, args, span)
        if op in EQUATIONS and Sort.TRUTH not in sorts:
            return _equation(op, args[0], args[1], span)
    takes, _gives, repeats = SIGNATURES[op]
    if op == "finite" and not (len(args) == 1 and operator_of(args[0]) != "set" and args[0].sort is Sort.SET):
        rows = args[0].children if len(args) == 1 and args[0].sort is Sort.SET else args
        args = [App("set", tuple(as_sort(row, Sort.LABELING) for row in rows), span)]
    if len(args) < len(takes) or (len(args) > len(takes) and not repeats):
        count = len(takes)
        message = (
            ngettext(
                "`{name}` takes at least {count} argument, not {given}.",
                "`{name}` takes at least {count} arguments, not {given}.",
                count,
            )
            if repeats
            else ngettext(
                "`{name}` takes {count} argument, not {given}.", "`{name}` takes {count} arguments, not {given}.", count
            )
        )
        hint = " " + _("Inside a formula, write decimals with a point.") if takes == (Sort.REAL,) and args else ""
        raise ReadError("wrong-form", message.format(name=name or op, count=count, given=len(args)) + hint, span)
    if op in EQUATIONS:
        takes = (_common_sort(*args),) * 2
    elif op == "size" and args[0].sort in (*NUMERIC, Sort.TRUTH, Sort.POINT):
        takes = (Sort.SET,)
    return App(op, tuple(map(as_sort, args, takes + takes[-1:] * len(args))), span)


def _common_sort(left: Term, right: Term) -> Sort:
    sorts = (left.sort, right.sort)
    if Sort.TRUTH in sorts:
        culprit = left if left.sort is Sort.TRUTH else right
        raise ReadError("wrong-form", _("`=` does not compare statements. Use `<=>`."), culprit.span)
    return next((sort for sort in (Sort.CLASS, Sort.LABELING, Sort.SET) if sort in sorts), left.sort)
