"""Comparing sums term by term: the ways to line their ranges up, and what each way leaves to be shown."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.rules import key_terms
from vcproofs.logic.definedness import defined
from vcproofs.logic.sorts import MIRRORED, Sort
from vcproofs.logic.substitution import fresh, instance, substitute
from vcproofs.logic.terms import (
    ONE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    Var,
    add,
    all_of,
    app,
    between,
    implies,
    multiply,
    number,
    operator_of,
    subterms,
    subtract,
)

_MAX_SHIFT = 4
_MAX_RANGES = 3


class _Sum(NamedTuple):
    """The summand is in terms of the common index, and has the sum's coefficient in it."""

    summand: Term
    low: Term
    high: Term


def has_sum(term: Term) -> bool:
    return any(operator_of(each) == "sum" for each in subterms(term))


def obligations(k: Knowledge, goal: App) -> Iterator[list[Term]]:
    """Lists of statements. Each list implies the comparison, and is defined wherever that is."""
    if goal.op == "!=":
        return
    op, (left, right) = (goal.op, goal.args) if goal.op in ("=", ">", ">=") else (MIRRORED[goal.op], goal.args[::-1])
    index = fresh(Var("#j", Sort.INTEGER), k.mentioned | goal.free)
    sums: list[_Sum] = []
    rest: list[Term] = []
    _collect(subtract(left, right), ONE, index, sums, rest)
    seen: set[object] = set()
    for aligned in _alignments(k, sums, index) if sums else ():
        for first, last in ((0, 0), (1, 0), (0, 1), (1, 1)):
            peeled, extra = _peeled(k, aligned, index, first, last)
            if (key := tuple(peeled)) not in seen:
                seen.add(key)
                yield from _ways(k, op, peeled, add(*rest, *extra), index)


def between_inner_sums(k: Knowledge, goal: Term) -> Iterator[App]:
    """Comparisons worth trying between two sums that `obligations` cannot reach, such as under a root."""
    reached: list[_Sum] = []
    for side in goal.children:
        _collect(side, ONE, Var("#j", Sort.INTEGER), reached, [])
    sums = [each for each in key_terms([goal]) if operator_of(each) == "sum"]
    if len(sums) == 2 and len(reached) < 2 and all(k.truth(defined(each)) for each in sums):
        yield from (App(op, tuple(sums)) for op in ("<=", ">="))


def _collect(term: Term, coefficient: Term, index: Var, sums: list[_Sum], rest: list[Term]) -> None:
    match term:
        case Bind("sum", _, _, (low, high)):
            sums.append(_Sum(multiply(coefficient, instance(term, index)), low, high))
        case App("+", args):
            for arg in args:
                _collect(arg, coefficient, index, sums, rest)
        case App("neg", (inner,)):
            _collect(inner, app("neg", coefficient), index, sums, rest)
        case App("/", (top, bottom)) if has_sum(top):
            _collect(top, app("/", coefficient, bottom), index, sums, rest)
        case App("*", args) if sum(map(has_sum, args)) == 1:
            others = [arg for arg in args if not has_sum(arg)]
            _collect(next(filter(has_sum, args)), multiply(coefficient, *others), index, sums, rest)
        case _:
            rest.append(multiply(coefficient, term))


def _gap(k: Knowledge, a: Term, b: Term) -> int | None:
    gap = (k.normal(a) - k.normal(b)).constant
    return gap if isinstance(gap, int) and abs(gap) <= _MAX_SHIFT else None


def _shifted(each: _Sum, by: int, index: Var) -> _Sum:
    if not by:
        return each
    summand = substitute(each.summand, {index: add(index, number(-by))})
    return _Sum(summand, add(each.low, number(by)), add(each.high, number(by)))


def _alignments(k: Knowledge, sums: list[_Sum], index: Var) -> Iterator[list[_Sum]]:
    yield sums
    for end in (2, 1):
        yield [_shifted(each, _gap(k, sums[0][end], each[end]) or 0, index) for each in sums]
    if len(sums) == 2:
        summand, low, high = sums[1]
        yield [sums[0], _Sum(substitute(summand, {index: subtract(add(low, high), index)}), low, high)]
    if len(sums) == 3:
        for shifts in product((0, 1, -1), repeat=2):
            yield [sums[0], *(_shifted(each, by, index) for each, by in zip(sums[1:], shifts, strict=True))]


def _peeled(k: Knowledge, sums: list[_Sum], index: Var, first: int, last: int) -> tuple[list[_Sum], list[Term]]:
    """Take end terms off until limits that differ by a constant are equal, and then `first` and `last` more."""
    kept: list[_Sum] = []
    extra: list[Term] = []
    for summand, low, high in sums:
        below = first + max(_gap(k, other.low, low) or 0 for other in sums)
        above = last + max(_gap(k, high, other.high) or 0 for other in sums)
        start = add(low, Num(below))
        places = [(add(low, Num(step)), low) for step in range(below)]
        places += [(add(high, number(-step)), start) for step in range(above)]
        extra += [app("if", between(least, at, high), substitute(summand, {index: at}), ZERO) for at, least in places]
        kept.append(_Sum(summand, k.normal(start).term, k.normal(add(high, number(-above))).term))
    return kept, extra


def _ways(k: Knowledge, op: str, sums: list[_Sum], rest: Term, index: Var) -> Iterator[list[Term]]:
    ranges: dict[tuple[Term, Term], list[Term]] = {}
    for summand, low, high in sums:
        ranges.setdefault((low, high), []).append(summand)
    if len(ranges) > _MAX_RANGES:
        return
    weak = "=" if op == "=" else ">="
    apart = [app(op, rest, ZERO), *_pointwise(k, weak, ranges, index)]
    yield from [apart] if len(sums) > 1 else []
    if len(ranges) == 1 and (op == ">" or k.normal(rest).terms):
        # What is not a sum is shared equally among the terms.
        ((low, high), summands), *_ = ranges.items()
        share = app("/", rest, add(subtract(high, low), ONE))
        yield [app("<=", low, high), *_pointwise(k, op, {(low, high): [*summands, share]}, index)]
    yield from [apart] if len(sums) == 1 else []


def _pointwise(k: Knowledge, op: str, ranges: dict[tuple[Term, Term], list[Term]], index: Var) -> Iterator[Term]:
    """For each choice of the ranges that the index is in, the terms there compare as the sums should."""
    for chosen in product((True, False), repeat=len(ranges)):
        inside = [limits for limits, is_in in zip(ranges, chosen, strict=True) if is_in]
        outside = [(app("<", index, low), app(">", index, high)) for low, high in ranges if (low, high) not in inside]
        total = add(*(summand for limits in inside for summand in ranges[limits]))
        within = [between(low, index, high) for low, high in inside]
        for sides in product(*outside) if inside else ():
            if all(k.assuming(*within).truth(side) is not False for side in sides):
                yield implies(all_of([*within, *sides]), app(op, total, ZERO))
