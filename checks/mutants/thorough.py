"""Every small change to a function, whichever way it seems to lean. In the kernel, most of a term is a condition."""

import ast
from collections.abc import Iterator, Mapping
from copy import copy
from inspect import isfunction, unwrap

from checks.mutants.changes import Change


def _both_ways(*pairs: tuple[object, object]) -> dict:
    return {**dict(pairs), **{second: first for first, second in pairs}}


_BOUNDARIES = _both_ways((ast.Lt, ast.LtE), (ast.Gt, ast.GtE))
_NAMES = _both_ways(
    *(("all", "any"), ("all_of", "any_of"), ("min", "max"), ("floor", "ceil"), ("gcd", "lcm")),
    *(("ZERO", "ONE"), ("TRUE", "FALSE"), ("INTEGER", "REAL")),
)
_SYMBOLS = _both_ways(("<", "<="), (">", ">="), ("and", "or"), ("forall", "exists"), ("<=>", "=>")) | {
    "=": "!=",
    "!=": "=",
}
_CONNECTIVES = ("and", "or", "=>", "not", "neg", "abs")


def thorough_changes(function: ast.FunctionDef, names: Mapping[str, object]) -> Iterator[Change]:
    """`names` are those of the function's module."""
    for statement in function.body[ast.get_docstring(function) is not None :]:
        for node, parent in _with_parents(statement, function):
            yield from _of_condition(node, parent)
            yield from _of_comparison(node, names)
            yield from _of_atom(node, parent)
            yield from _of_call(node, names)
            yield from _of_parts(node, parent)
            yield from _of_statement(node)


def changes_of_a_value(value: ast.expr) -> Iterator[Change]:
    """A limit is moved both ways, since stored derivations depend on just where it is."""
    for node, parent in _with_parents(value, value):
        yield from _of_atom(node, parent)
        yield from _of_parts(node, parent)
        match node:
            case ast.Constant(number) if type(number) is int:
                yield Change("one less than", node, ast.Constant(number - 1))
            case ast.Dict(keys, values):
                for other_keys, other_values in zip(_without_each(keys), _without_each(values), strict=True):
                    yield Change("part dropped", node, ast.Dict(other_keys, other_values))


def _with_parents(node: ast.AST, parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Apart from annotations, patterns and the wording of a refusal."""
    if isinstance(node, ast.Raise | ast.pattern | ast.arguments):
        return
    yield node, parent
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _with_parents(child, node)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _without_each(parts: list) -> Iterator[list]:
    return ([*parts[:place], *parts[place + 1 :]] for place in range(len(parts)))


def _of_condition(node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    """A part of an `and` is only made true, and of an `or` false, since the other way is a change to the whole."""
    match parent:
        case ast.BoolOp(op) if isinstance(node, ast.expr):
            truths = [isinstance(op, ast.And)]
        case ast.If(test) | ast.IfExp(test) | ast.While(test) | ast.match_case(guard=test) if node is test:
            truths = [True, False]
        case ast.comprehension(ifs=tests) if node in tests:
            truths = [True, False]
        case _:
            truths = [True, False] if isinstance(node, ast.Compare) else []
    for truth in truths:
        new = ast.Constant(truth)
        if any(isinstance(each, ast.NamedExpr) for each in ast.walk(node)):
            new = ast.Subscript(ast.Tuple([node, new], ast.Load()), ast.Constant(1), ast.Load())
        yield Change("always" if truth else "never", node, new, truth)


def _of_comparison(node: ast.AST, names: Mapping[str, object]) -> Iterator[Change]:
    if not isinstance(node, ast.Compare):
        return
    for place, op in enumerate(node.ops):
        if type(op) in _BOUNDARIES:
            ops = [*node.ops[:place], _BOUNDARIES[type(op)](), *node.ops[place + 1 :]]
            yield Change("boundary", node, _with(node, ops=ops), isinstance(op, ast.Lt | ast.Gt))
    match node:
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [ast.Name(name)]) if type(names.get(name)) is tuple:
            for place, member in enumerate(names[name]):
                rest = ast.parse(f"{name}[:{place}] + {name}[{place + 1}:]", mode="eval").body
                yield Change(f"without {member}", node, ast.Compare(left, [op], [rest]), isinstance(op, ast.NotIn))


def _of_atom(node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Name(name, ast.Load()) if name in _NAMES:
            yield Change(f"{_NAMES[name]} for", node, _with(node, id=_NAMES[name]))
        case ast.Attribute(_, name, ast.Load()) if name in _NAMES:
            yield Change(f"{_NAMES[name]} for", node, _with(node, attr=_NAMES[name]))
        case ast.Attribute(_, "free"):
            yield Change("nothing for", node, ast.parse("frozenset()", mode="eval").body, False)
        case ast.Constant(bool(truth)):
            yield Change("flipped", node, ast.Constant(not truth))
        case ast.Constant(int(number)) if not isinstance(parent, ast.Subscript):
            yield Change("one more than", node, ast.Constant(number + 1))
        case ast.Constant(str(symbol)) if symbol in _SYMBOLS and not isinstance(parent, ast.JoinedStr):
            yield Change(f"{_SYMBOLS[symbol]} for", node, ast.Constant(_SYMBOLS[symbol]))


def _of_call(node: ast.AST, names: Mapping[str, object]) -> Iterator[Change]:
    match node:
        case ast.Call(ast.Name("app"), [ast.Constant(symbol), *args]) if symbol in _CONNECTIVES:
            for rest in _without_each(args) if len(args) > 1 else [args]:
                kept = rest[0] if len(rest) == 1 else _with(node, args=[node.args[0], *rest])
                yield Change("part dropped", node, kept)
        # A function that gives what it takes is often a check or a renaming, which may be left out.
        case ast.Call(ast.Name(name), args) if isfunction(function := unwrap(names.get(name))):
            *taken, given = function.__annotations__.values() or [None]
            for arg, annotation in zip(args, taken, strict=False):
                if annotation == given and not isinstance(arg, ast.Starred):
                    yield Change("call skipped", node, arg)


def _of_parts(node: ast.AST, parent: ast.AST) -> Iterator[Change]:
    match node:
        case ast.BinOp(left, op, right):
            yield Change("right side dropped", node, left)
            if isinstance(op, ast.Add | ast.Mult | ast.BitOr):
                yield Change("left side dropped", node, right)
        case ast.UnaryOp(ast.USub(), operand):
            yield Change("sign dropped", node, operand)
        case ast.List(parts, ast.Load()) | ast.Tuple(parts, ast.Load()) | ast.Set(parts):
            is_a_record = isinstance(node, ast.Tuple) and isinstance(parent, ast.Return | ast.Subscript | ast.Dict)
            for rest in () if is_a_record else _without_each(parts):
                yield Change("part dropped", node, _with(node, elts=rest))
        case ast.JoinedStr(parts):
            for part, rest in zip(parts, _without_each(parts), strict=True):
                if isinstance(part, ast.FormattedValue):
                    yield Change("part dropped", node, _with(node, values=rest))


def _of_statement(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Expr(ast.Call() as value) | ast.AugAssign(value=value):
            yield Change("skipped", node, ast.Pass(), watched=value)
        case ast.Match(subject, cases):
            for pattern in (each for case in cases for each in _demanding(case.pattern)):
                yield Change("anything for", pattern, ast.MatchAs(), watched=subject)


def _demanding(pattern: ast.pattern) -> Iterator[ast.pattern]:
    """The outermost parts that ask for something and bind no name."""
    for part in (each for each in ast.iter_child_nodes(pattern) if isinstance(each, ast.pattern)):
        if any(getattr(each, "name", None) for each in ast.walk(part)):
            yield from _demanding(part)
        elif not isinstance(part, ast.MatchAs | ast.MatchStar) and not isinstance(pattern, ast.MatchOr):
            yield part
