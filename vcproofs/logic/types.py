"""Simple types: truth values, numbers, labelings and classes, and sets of, tuples of and functions between them."""

from typing import NamedTuple

from vcproofs.logic.set_sorts import OPERATORS, fits, is_set, misfit, view
from vcproofs.logic.sorts import BINDER_SORTS, EQUATIONS, SIGNATURES, Sort
from vcproofs.logic.terms import App, Bind, Labels, Num, Term, Var, has_its_signature


class Type(NamedTuple):
    """`parts` are the types of a set's members, a tuple's entries, or a function's arguments and value."""

    name: str
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parts))})" if self.parts else self.name


class IllTyped(Exception):
    pass


TRUTH, NUMBER, LABELING, CLASS, OBJECT = map(Type, ("truth", "number", "labeling", "class", "object"))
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
# How many limits each has. The first is the set that it runs over.
_OVER_A_SET = {"filter": 1, "image": 1, "greatest": 1, "nth": 2, "some": 0}


def _of_sort(sort: Sort) -> Type:
    """Any set, pair, vector or element has the one type `object`. Their sorts tell them apart."""
    if sort is Sort.NOTHING:
        raise IllTyped("nothing has that sort")
    return _OF_SORT.get(sort, OBJECT)


def type_of(term: Term) -> Type:
    """Raises `IllTyped` unless every operator in the term has arguments of the types that it takes."""
    if term.type is None:
        term.type = _inferred(term)
    return term.type  # type: ignore[no-any-return]


def _inferred(term: Term) -> Type:
    if type(term) is App:
        return _of_application(term)
    if type(term) is Var and type(term.sort) is Sort:
        value = _of_sort(term.sort)
        if term.random and value == OBJECT:
            raise IllTyped("only a number or a statement depends on chance")
        return Type("function", (*map(_of_sort, term.takes), value)) if term.takes else value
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
    if op in OPERATORS and not has_its_signature(op, args):
        return _about_sets(term)
    if (op in EQUATIONS or op == "set") and _are_objects(args) and (op == "set" or len(args) == 2):
        if op == "set" and CLASS in map(type_of, args):
            raise IllTyped("there is no list of classes")
        return Type("set", (ELEMENT,)) if op == "set" else TRUTH
    takes, result, repeats = SIGNATURES[op]
    if len(args) != len(takes) and not (op == "set" or (repeats and len(args) > len(takes))):
        raise IllTyped(f"`{op}` is given {len(args)} arguments")
    if op == "apply":
        function = type_of(args[0])
        if not isinstance(args[0], Var) or function.name != "function" or len(function.parts) != len(args):
            raise IllTyped("what is applied is not a function of that many arguments")
        for arg, wanted, sort in zip(args[1:], function.parts, args[0].takes, strict=False):
            if wanted != OBJECT:
                _expect(arg, wanted, args[0].name)
            elif type_of(arg).name in _NOT_VALUES or not fits(view(arg), sort):
                raise IllTyped(f"`{args[0].name}` takes a {sort}, and is given a {view(arg)}")
        return function.parts[-1]
    if op == "where":
        _expect(args[0], OBJECT if getattr(args[0], "op", None) == "filter" else _REGION, op)
        _expect(args[1], TRUTH, op)
        return _FORMULA
    for arg, expected in zip(args, takes + takes[-1:] * len(args), strict=False):
        if expected is not None:
            # Most parts of a new term are old ones, whose types are known.
            if arg.type is not _OF_SORT[expected]:
                _expect(arg, _OF_SORT[expected], op)
        elif type_of(arg).name in _NOT_VALUES or (op == "size" and type_of(arg) == NUMBER):
            raise IllTyped(f"`{op}` is given a {type_of(arg)}")
        elif op in EQUATIONS or op == "set":
            _expect(arg, type_of(args[0]), op)
    if op == "tuple":
        return Type("tuple", tuple(map(type_of, args)))
    return _set_of(type_of(args[0])) if op == "set" and args else _OF_SORT[result]


def _are_objects(args: tuple[Term, ...]) -> bool:
    """Whether they are values that are compared as objects, and not by their plain types."""
    types = list(map(type_of, args))
    is_class_and_list = {each.name for each in types} == {"class", "set"}
    return (OBJECT in types or is_class_and_list) and all(each.name not in _NOT_VALUES for each in types)


def _about_sets(term: App) -> Type:
    op, args = term.op, term.args
    if any(type_of(each).name in _NOT_VALUES for each in args) or misfit(op, args):
        raise IllTyped(f"`{op}` is given ({', '.join(map(view, args))})")
    # These two depend on more than the set that their argument is.
    if (op == "shatters" and args[1].sort is not Sort.SET) or (op == "domain" and args[0].sort is not Sort.CLASS):
        raise IllTyped(f"`{op}` is given a set")
    return _of_sort(term.sort)


def _of_binder_over_a_set(term: Bind, body: Type) -> Type:
    op, (variable, *others), limits = term.op, term.variables, term.limits
    is_plain = not (others or variable.takes or variable.random) and type_of(variable) in (NUMBER, OBJECT)
    if not is_plain or len(limits) != _OVER_A_SET[op]:
        raise IllTyped(f"`{op}` binds one number or object, over {_OVER_A_SET[op]} limits")
    if limits and (type_of(limits[0]).name in _NOT_VALUES or not is_set(view(limits[0]))):
        raise IllTyped(f"`{op}` runs over a set")
    if op == "nth":
        _expect(limits[1], NUMBER, op)
    if op in ("image", "nth") and (body.name in _NOT_VALUES or (op == "nth" and term.body != variable)):
        raise IllTyped(f"`{op}` has a {body} as its body")
    if op not in ("image", "nth"):
        _expect(term.body, NUMBER if op == "greatest" else TRUTH, op)
    return _of_sort(term.sort)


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
    if op in _OVER_A_SET:
        return _of_binder_over_a_set(term, body)
    match term:
        # With one domain for all its hypotheses, the class is a set.
        case Bind("family", bound, App("where", (Bind("filter", _, _, (domain,)), _))) if domain.free & {*bound}:
            raise IllTyped("the domain of a class does not depend on its parameters")
    for variable in term.variables:
        type_of(variable)
    has_range = op in _RANGED or (op in ("forall", "exists") and bool(term.limits))
    if len(term.limits) != 2 * has_range:
        raise IllTyped(f"`{op}` is given {len(term.limits)} limits")
    if (has_range or op in ("least", "limit", "converges")) and term.variables != (Var(min(names), Sort.INTEGER),):
        raise IllTyped(f"`{op}` binds one integer")
    for limit in term.limits:
        _expect(limit, NUMBER, op)
    if op in ("lambda", "each"):
        taken = tuple(map(type_of, term.variables))
        if body.name == "function" or not {*taken} <= {NUMBER, OBJECT} or any(each.random for each in term.variables):
            raise IllTyped(f"`{op}` binds numbers or objects, and has a value")
        return _set_of(body) if op == "each" else Type("function", (*taken, body))
    _expect(term.body, _BODIES.get(op, TRUTH), op)
    return _REGION if op == "region" else _VECTOR if op == "vector" else _OF_SORT[BINDER_SORTS[op] or Sort.REAL]
