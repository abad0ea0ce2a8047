"""Terms about sets, written as Python or drawn at random, and a universe in which their quantifiers can be tried."""

import ast
from fractions import Fraction
from functools import cache
from itertools import product

from tests.kernel.model import Model, Pair, subsets
from vcproofs.logic.sorts import BINDER_SORTS, SET_BINDERS, Sort
from vcproofs.logic.terms import App, Bind, Num, Var, app, number, variables_of

HALF = Fraction(1, 2)
POINTS = (0, HALF, 1, 2)
_DECLARED = {
    "real": "x y",
    "integer": "i k n",
    "element": "o e",
    "set(element)": "U V",
    "finite(element)": "A B",
    "points": "S",
    "finite(real)": "R",
    "set(set(element))": "F G",
    "finite(finite(element))": "K",
    "class": "H",
    "pair(element,element)": "p q",
    "vector": "v w",
    "finite(vector)": "W",
    "set(vector)": "Z",
}
NAMES = {name: Var(name, Sort(sort)) for sort, names in _DECLARED.items() for name in names.split()}
NAMES |= {"X": Var("X", random=True), "f": Var("f", Sort.REAL, (Sort.INTEGER,))}
_SIGNS = (
    {ast.Add: "+", ast.Mult: "*", ast.Div: "/", ast.BitOr: "union", ast.BitAnd: "intersection"}
    | {ast.Sub: "difference", ast.And: "and", ast.Or: "or", ast.Not: "not", ast.USub: "neg"}
    | {ast.Eq: "=", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in"}
)


def read(text, **more):
    """A binder is `op(body, variable, *limits)`, and `-` between two terms is the difference of sets."""
    names = NAMES | more

    def term(node):
        match node:
            case ast.Constant(value):
                return number(Fraction(value))
            case ast.Name(name):
                return names.get(name) or App(name)
            case ast.Set(parts) | ast.Tuple(parts):
                return app("set" if isinstance(node, ast.Set) else "tuple", *map(term, parts))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return app(_SIGNS[type(op)], term(left), term(right))
            case ast.UnaryOp(op, operand):
                return app(_SIGNS[type(op)], term(operand))
            case ast.BoolOp(op, parts):
                return app(_SIGNS[type(op)], *map(term, parts))
            case ast.Call(ast.Name(op), [body, variable, *limits]) if op in (*BINDER_SORTS, *SET_BINDERS, "function"):
                return Bind(op.replace("function", "lambda"), (term(variable),), term(body), tuple(map(term, limits)))
            case ast.Call(ast.Name(name), args) if name in names:
                return app("apply", names[name], *map(term, args))
            case ast.Call(ast.Name(op), args):
                return app({"implies": "=>", "if_": "if"}.get(op, op), *map(term, args))
        raise ValueError(ast.unparse(node))

    return term(ast.parse(text, mode="eval").body)


@cache
def values_of(sort):
    """Every value that is made from `POINTS`. Only small sets of sets, pairs or vectors are listed."""
    match sort.kind:
        case "points":
            return values_of(Sort("finite(element)"))
        case "pair":
            return [Pair(*each) for each in product(*map(values_of, sort.parts))]
        case "set" | "finite":
            return sorted(subsets(values_of(sort.parts[0])), key=lambda each: (len(each), sorted(map(repr, each))))
        case "vector":
            return [each for length in range(3) for each in product((-1, 0, 1), repeat=length)]
    return {"integer": [0, 1, 2], "nothing": []}.get(sort, POINTS)


def drawn(sort, dice):
    if sort.kind == "class":
        return drawn(Sort("set(set(element))"), dice) or frozenset([frozenset()])
    if sort.kind in ("set", "finite") and len(members := values_of(sort.parts[0])) > len(POINTS):
        return frozenset(dice.sample(members, dice.choice((0, 1, 2, 3, 5, 9, len(members) - 1))))
    return dice.choice(values_of(sort))


def points_for(term, dice, count):
    return [{each: drawn(each.sort, dice) for each in variables_of(term)} for _ in range(count)]


MODEL = Model(integers=range(-1, 6), reals=POINTS, universe=lambda variable: values_of(variable.sort))

# The ways to make a term of each kind. A capital word is a smaller term of that kind. The first ways need none.
_WAYS = {
    "Element": ("o; e; x; i; 1; 0.5", "first(Couple); second(Couple); Whole"),
    "Whole": ("i; k; 0; 2; 0.5 + 0.5", "min(Number, 2)"),
    "Couple": ("p; q", "pair(Element, Element)"),
    "Number": (
        "i; 1; 2",
        "size(Set); size(Family); size(times(Set, Set)); count(Family, Set); growth(Family, Whole); vcdim(Family);"
        "breakpoint(H); sum(if_(nth(x, x, R, k) in Set, k, 0), k, 1, size(R)); greatest(size(Set - {o}), o, Set)",
    ),
    "Set": (
        "U; V; A; B; S; R; set(); {o, e}; {x, 1, i}",
        "Set | Set; Set & Set; Set - Set; {o, Element}; union_of(Family); range(Whole, Whole); each(k, k, Whole, 1);"
        "filter(Statement, o, Set); filter(Statement, i, Set); filter(Statement, x, Set); image(Element, o, Set);"
        "image(Element, i, Set)",
    ),
    "Family": (
        "F; G; H; K; {U, A}; {set()}",
        "Family | Family; Family & Family; Family - Family; subsets(Set); trace(Family, Set); shattered(Family, Set);"
        "{U, Set}; filter(Statement, U, Family); image(Set, U, Family); image(Set, o, Set)",
    ),
    "Statement": (
        "o in U; i < k; x == o; subset(U, A); i in R",
        "Element in Set; Set in Family; Couple in times(Set, Set); Element in integers; subset(Set, Set);"
        "subset(Family, Family); Set == Set; Family == Family; Couple == Couple; Element != Element; Number <= Number;"
        "shatters_set(Family, Set); shatters(Family, {o, Element}); shatters(Family, S);"
        "shatters(Family, each(min(k, i), k, 0, 1)); not Statement; Statement or Statement;"
        "forall(implies(e in U and Statement, Statement), e); exists(e in Set and Statement, e);"
        "forall(implies(subset(B, A), Statement), B); exists(V in Family and Statement, V)",
    ),
}


def _written(kind, dice, depth):
    text = dice.choice(_WAYS[kind][depth > 0].split(";")).strip()
    for inner in _WAYS:
        text = text.replace(inner, f"<{inner}>")
    for inner in _WAYS:
        while f"<{inner}>" in text:
            text = text.replace(f"<{inner}>", f"({_written(inner, dice, dice.randrange(depth))})", 1)
    return text


def random_term(kind, dice, depth=3):
    """Its variables are often bound again inside it, and it may be ill-typed."""
    return read(_written(kind, dice, depth))


def with_other(claim, value, other):
    """The claim with a variable in the place of a term."""
    if claim == value:
        return other
    children = tuple(with_other(each, value, other) for each in claim.children)
    if isinstance(claim, Bind):
        return Bind(claim.op, claim.variables, children[0], children[1:])
    return claim if isinstance(claim, Var | Num) else App(claim.op, children)
