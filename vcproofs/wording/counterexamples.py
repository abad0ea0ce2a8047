"""A counterexample on a few points as a person would want it: sequences by their entries, and families as a table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import cast

from vcproofs.logic.budget import attempt, spend
from vcproofs.logic.enumerating import as_bounded
from vcproofs.logic.finite_sets import rows_of
from vcproofs.logic.sorts import NUMERIC
from vcproofs.logic.terms import App, Bind, Term, Var, literal, operator_of
from vcproofs.logic.values import Value, in_order, is_exact, term_of
from vcproofs.notation.printing import plain
from vcproofs.results.parts import Family, Table
from vcproofs.translation import _
from vcproofs.wording.showing import brief, sides_in_words, value_on_points

Values = Mapping[Var, Term]
Entries = dict[tuple[Term, ...], Term]

_WORK = 60_000
_MAX_ENTRIES = 12
_MAX_COLUMNS, _MAX_ROWS = 12, 32


def is_a_table(value: Term) -> bool:
    return isinstance(value, Bind) and value.op == "lambda" and operator_of(value.body) == "table"


def entries_that_matter(values: Values, statements: Iterable[Term]) -> dict[Var, Entries]:
    """For each function that is given by a table, its values at the arguments that these statements use."""
    tables = {name: cast(Bind, value) for name, value in values.items() if is_a_table(value)}
    if not tables:
        return {}
    used: defaultdict[Term, set[tuple[Term, ...]]] = defaultdict(set)

    def gather(term: Term, point: Values) -> None:
        if term.free.isdisjoint(tables):
            return
        spend(1)
        if isinstance(term, App) and term.op == "apply":
            arguments = [value_on_points(each, point) for each in term.args[1:]]
            if all(each is not None and is_exact(each) for each in arguments):
                used[term.args[0]].add(tuple(term_of(cast(Value, each)) for each in arguments))
        for each in term.limits if isinstance(term, Bind) else term.children:
            gather(each, point)
        if isinstance(term, Bind):
            for member in _run_over(term, point):
                gather(term.body, {**point, term.variables[0]: member})

    attempt(_WORK, lambda: gather(App("and", tuple(statements)), values))
    return {name: _entries(table, used[name]) for name, table in tables.items()}


def _run_over(binder: Bind, point: Values) -> list[Term]:
    within: Term | None = binder.limits[0] if binder.limits else None
    if len(binder.limits) == 2 and binder.op != "nth":
        within = App("range", binder.limits)
    elif binder.op in ("forall", "exists") and (bounded := as_bounded(binder)):
        within = bounded[1]
    members = value_on_points(within, point) if within else None
    return list(map(term_of, in_order(members))) if isinstance(members, frozenset) else []


def _entries(table: Bind, arguments: Collection[tuple[Term, ...]]) -> Entries:
    """With no arguments, its first rows."""
    rows, elsewhere = rows_of(table), table.body.children[len(table.variables)]
    ordered = sorted(arguments or islice(rows, _MAX_ENTRIES), key=lambda each: [literal(part) or 0 for part in each])
    return {each: rows.get(each, elsewhere) for each in ordered}


def by_entry(name: str, entries: Entries) -> dict[str, str]:
    return {f"{name}({', '.join(map(plain, at))})": plain(value) for at, value in entries.items()}


def as_a_sequence(name: str, entries: Entries) -> dict[str, str]:
    """`y = (1, -1, 1)`, or `y(0..2) = (1, -1, 1)` if it does not start at 1. With gaps, each entry by itself."""
    places = [literal(at[0]) for at in entries if len(at) == 1]
    first = places[0] if places else None
    if first is None or len(entries) < 2 or places != [first + each for each in range(len(entries))]:
        return dict(islice(by_entry(name, entries).items(), _MAX_ENTRIES))
    shown = name if first == 1 else f"{name}({first}..{places[-1]})"
    return {shown: f"({', '.join(map(plain, entries.values()))})"}


def table_of(values: Mapping[str, Term]) -> Table | None:
    """Of the families among these closed values. Its columns also have the points of the other sets."""
    sets = {name: value for name, value in values.items() if operator_of(value) == "set"}
    families = {name: value.children for name, value in sets.items() if value.children}
    families = {name: rows for name, rows in families.items() if all(map(_is_a_set_of_points, rows))}
    members = [row for rows in families.values() for row in rows]
    others = [value for name, value in sets.items() if name not in families and _is_a_set_of_points(value)]
    points = sorted({point for each in (*members, *others) for point in each.children}, key=_place)
    if not (families and 0 < len(points) <= _MAX_COLUMNS and len(members) <= _MAX_ROWS):
        return None
    listed = (Family(name, tuple(_signs(row, points) for row in rows)) for name, rows in families.items())
    return Table(tuple(map(plain, points)), tuple(listed))


def _is_a_set_of_points(value: Term) -> bool:
    return operator_of(value) == "set" and all(
        each.sort in NUMERIC or operator_of(each) == "tuple" for each in value.children
    )


def _place(point: Term) -> list[float]:
    return [float(literal(each) or 0) for each in (point.children if operator_of(point) == "tuple" else [point])]


def _signs(hypothesis: Term, points: Sequence[Term]) -> str:
    return "".join("+" if each in hypothesis.children else "-" for each in points)


def why_false(statement: Term, values: Values) -> str:
    """What the parts of a false statement about sets come to, or nothing."""
    op, parts = operator_of(statement), statement.children
    if op == "not" and operator_of(parts[0]) == "in":
        op, parts = "in", parts[0].children
    if op in ("shatters", "shatters_set"):
        missing = App("difference", (App("subsets", parts[1:]), App("trace", parts)))
        found, points = value_on_points(missing, values), value_on_points(parts[1], values)
        if isinstance(found, frozenset) and found and points is not None:
            return _("no hypothesis cuts {part} out of {points}").format(
                part=brief(in_order(found)[0]), points=brief(points)
            )
    if op not in ("in", "subset", "subclass"):
        return ""
    left, right = (value_on_points(each, values) for each in parts)
    if left is None:
        return ""
    if op != "in" and isinstance(left, frozenset) and isinstance(right, frozenset) and left - right:
        return _("the left side is {left}, and the right side is {right}, which lacks {member}").format(
            left=brief(left), right=brief(right), member=brief(in_order(left - right)[0])
        )
    return sides_in_words(left, right)
