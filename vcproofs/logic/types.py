"""Simple types: truth values, numbers, labelings and classes, and sets of, tuples of and functions between them."""

from typing import NamedTuple

from vcproofs.logic.sorts import BINDER_SORTS, EQUATIONS, NUMERIC, SIGNATURES, Sort
from vcproofs.logic.terms import App, Bind, Labels, Num, Term, Var


class Type(NamedTuple):
    """`parts` are the types of a set's members, a tuple's entries, or a function's arguments and value."""

    name: str
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parts))})" if self.parts else self.name


class IllTyped(Exception):
    pass


TRUTH, NUMBER, LABELING, CLASS = map(Type, ("truth", "number", "labeling", "class"))
# A point of some class's domain, which may be a line, a plane or anything else.
ELEMENT = Type("element")

_OF_SORT = {
    Sort.REAL: NUMBER,
    Sort.INTEGER: NUMBER,
    Sort.TRUTH: TRUTH,
    Sort.POINT: Type("tuple", (NUMBER, NUMBER)),
    Sort.SET: Type("set", (ELEMENT,)),
    Sort.LABELING: LABELING,
    Sort.CLASS: CLASS,
}
# A region may be infinite, and a vector has any length, so neither is a value for a variable.
_REGION, _FORMULA, _VECTOR = map(Type, ("region", "formula", "tuple"))
_NOT_VALUES = ("function", "truth", "region", "formula")
_RANGED = ("sum", "prod", "each", "vector")
_BODIES = {"sum": NUMBER, "prod": NUMBER, "limit": NUMBER, "converges": NUMBER, "vector": NUMBER, "family": _FORMULA}


def type_of(term: Term) -> Type:
    """Raises `IllTyped` unless every operator in the term has arguments of the types that it takes."""
    if term.type is None:
        term.type = _inferred(term)
    return term.type  # type: ignore[no-any-return]


def _inferred(term: Term) -> Type:
    if type(term) is App:
        return _of_application(term)
    if type(term) is Var and type(term.sort) is Sort:
        value = _OF_SORT[term.sort]
        return Type("function", (*(_OF_SORT[each] for each in term.takes), value)) if term.takes else value
    if type(term) is Num and term.value >= 0:
        return NUMBER
    if type(term) is Labels:
        return LABELING
    if type(term) is Bind:
        return _of_binder(term)
    raise IllTyped("this is not a term")


def _expect(term: Term, wanted: Type, where: str) -> None:
    if (found := type_of(term)).name != wanted.name:
        raise IllTyped(f"`{where}` takes a {wanted.name}, and is given a {found}")


def _of_application(term: App) -> Type:
    op, args = term.op, term.args
    takes, result, repeats = SIGNATURES[op]
    if len(args) != len(takes) and not (op == "set" or (repeats and len(args) > len(takes))):
        raise IllTyped(f"`{op}` is given {len(args)} arguments")
    if op == "apply":
        function = type_of(args[0])
        if not isinstance(args[0], Var) or function.name != "function" or len(function.parts) != len(args):
            raise IllTyped("what is applied is not a function of that many arguments")
        for arg, wanted in zip(args[1:], function.parts, strict=False):
            _expect(arg, wanted, args[0].name)
        return function.parts[-1]
    if op == "where":
        _expect(args[0], _REGION, op)
        _expect(args[1], TRUTH, op)
        return _FORMULA
    for place, arg in enumerate(args):
        sort = takes[min(place, len(takes) - 1)]
        if sort is not None:
            _expect(arg, _OF_SORT[sort], op)
        elif type_of(arg).name in _NOT_VALUES or (op == "size" and type_of(arg) == NUMBER):
            raise IllTyped(f"`{op}` is given a {type_of(arg)}")
        elif op in EQUATIONS or op == "set":
            _expect(arg, type_of(args[0]), op)
    if op == "tuple":
        return Type("tuple", tuple(map(type_of, args)))
    return _set_of(type_of(args[0])) if op == "set" and args else _OF_SORT[result]


def _set_of(member: Type) -> Type:
    """Members are told apart by their values, and two spellings of one class cannot be."""
    if member.name in _NOT_VALUES or member == CLASS:
        raise IllTyped(f"there is no set of {member} values")
    return Type("set", (member,))


def _of_binder(term: Bind) -> Type:
    op, body = term.op, type_of(term.body)
    names = {variable.name for variable in term.variables if type(variable) is Var}
    if not names or len(names) != len(term.variables):
        raise IllTyped(f"`{op}` needs distinct variables")
    has_range = op in _RANGED or (op in ("forall", "exists") and bool(term.limits))
    if len(term.limits) != 2 * has_range:
        raise IllTyped(f"`{op}` is given {len(term.limits)} limits")
    if (has_range or op in ("least", "limit", "converges")) and term.variables != (Var(min(names), Sort.INTEGER),):
        raise IllTyped(f"`{op}` binds one integer")
    for limit in term.limits:
        _expect(limit, NUMBER, op)
    if op in ("lambda", "each"):
        if body.name == "function" or any(v.sort not in NUMERIC or v.takes or v.random for v in term.variables):
            raise IllTyped(f"`{op}` binds numbers, and has a value")
        return _set_of(body) if op == "each" else Type("function", (*(NUMBER for _ in names), body))
    _expect(term.body, _BODIES.get(op, TRUTH), op)
    return _REGION if op == "region" else _VECTOR if op == "vector" else _OF_SORT[BINDER_SORTS[op] or Sort.REAL]
