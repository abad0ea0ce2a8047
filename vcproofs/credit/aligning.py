"""A link whose sides have the same outline shows which subterms it rewrites."""

from vcproofs.algebra.shapes import shape
from vcproofs.logic.sorts import COMPARISONS, MIRRORED, NUMERIC
from vcproofs.logic.terms import ZERO, App, Num, Term, Var, multiply, operator_of


def alignments(statement: Term) -> list[list[Term]]:
    """Each is a list of comparisons, one for each pair of subterms that differ, from which the link would follow."""
    op, sides = operator_of(statement), statement.children
    if op not in COMPARISONS or op == "!=" or sides[0].sort not in NUMERIC:
        return []
    weak = {"<": "<=", ">": ">="}.get(op, op)
    if ZERO in sides and "+" in map(operator_of, sides):
        summands = (*sides[0].children, *sides[1].children)
        return [[App(weak, (each, ZERO) if sides[1] == ZERO else (ZERO, each)) for each in summands]]
    found = [_differing(sides[0], sides[1], weak, is_decreasing) for is_decreasing in (False, True)]
    distinct = found[:1] if found[0] == found[1] else found
    return [parts for parts in distinct if parts and [each.children for each in parts] != [sides]]


def _differing(left: Term, right: Term, op: str, is_decreasing: bool) -> list[Term]:
    """The outermost function that is not a sum may be taken to be decreasing."""
    if shape(left) == shape(right):
        return []
    left, right = _as_repeated(left, right), _as_repeated(right, left)
    if isinstance(left, App) and isinstance(right, App) and (left.op, len(left.args)) == (right.op, len(right.args)):
        pairs = [pair for pair in zip(left.args, right.args, strict=True) if shape(pair[0]) != shape(pair[1])]
        are_numbers = all(each.sort in NUMERIC and not _is_a_function(each) for pair in pairs for each in pair)
        if are_numbers and (len(pairs) == 1 or left.op in ("+", "*")):
            is_linear = left.op in ("+", "neg")
            inner = MIRRORED[op] if left.op == "neg" or (is_decreasing and not is_linear) else op
            return [each for a, b in pairs for each in _differing(a, b, inner, is_decreasing and is_linear)]
    return [App(op, (left, right))]


def _as_repeated(term: Term, other: Term) -> Term:
    """Beside a sum of two, 2 x is x + x."""
    match term, other:
        case App("*", (Num(times), *factors)), App("+", summands) if times == len(summands):
            return App("+", (multiply(*factors),) * len(summands))
    return term


def _is_a_function(term: Term) -> bool:
    return isinstance(term, Var) and bool(term.takes)
