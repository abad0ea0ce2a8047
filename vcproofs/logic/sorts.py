"""The sorts of terms, and what each operator takes and gives."""

from enum import StrEnum
from typing import NamedTuple


class Sort(StrEnum):
    REAL = "real"
    INTEGER = "integer"
    TRUTH = "statement"
    POINT = "point"  # also any other pair or tuple of numbers
    SET = "points"  # also a set of numbers, labelings or sets; it keeps the order in which it was written
    LABELING = "labeling"
    CLASS = "class"


NUMERIC = frozenset((Sort.REAL, Sort.INTEGER))


class Signature(NamedTuple):
    """`REAL` among the arguments admits any number, and None any sort. With `repeats`, the last may recur."""

    takes: tuple[Sort | None, ...]
    result: Sort
    repeats: bool = False


_R, _I, _T, _P, _S, _L, _H = Sort

EQUATIONS = frozenset(("=", "!="))
COMPARISONS = EQUATIONS | {"<", "<=", ">", ">="}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
NEGATED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
# The signs of left - right at which each comparison holds.
SIGNS = {"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
CONNECTIVES = frozenset(("and", "or", "not", "=>", "<=>"))

ARITHMETIC = {
    **dict.fromkeys(("+", "*", "min", "max"), Signature((_R,), _R, repeats=True)),
    **dict.fromkeys(("/", "^", "log"), Signature((_R, _R), _R)),
    **dict.fromkeys(("neg", "sqrt", "exp", "ln", "abs", "sin", "cos"), Signature((_R,), _R)),
    **dict.fromkeys(("!", "floor", "ceil", "sign"), Signature((_R,), _I)),
    **dict.fromkeys(("e", "pi", "infinity"), Signature((), _R)),
    "C": Signature((_R, _R), _I),
    "if": Signature((_T, _R, _R), _R),
    # algebraic(k, c0, ..., cn) is the k-th least real root of c0 + c1 x + ... + cn x^n.
    "algebraic": Signature((_R, _R, _R), _R, repeats=True),
}
KEEPS_INTEGERS = frozenset(("+", "*", "neg", "min", "max", "abs", "if"))

_LOGIC = {
    **dict.fromkeys(EQUATIONS, Signature((None, None), _T)),
    **dict.fromkeys(COMPARISONS - EQUATIONS, Signature((_R, _R), _T)),
    **dict.fromkeys(("and", "or"), Signature((_T,), _T, repeats=True)),
    **dict.fromkeys(("=>", "<=>"), Signature((_T, _T), _T)),
    **dict.fromkeys(("true", "false"), Signature((), _T)),
    "not": Signature((_T,), _T),
    "~=": Signature((_R, _R, _R), _T),  # a value, a numeral, and the unit of the numeral's last digit
    "in": Signature((None, _S), _T),
    "is_integer": Signature((_R,), _T),
    "apply": Signature((None,), _R, repeats=True),  # a function's name, then its arguments
}

_POINTS = {
    "tuple": Signature((_R,), _P, repeats=True),
    "set": Signature((None,), _S, repeats=True),
    "coordinate": Signature((_P, _R), _R),  # counted from 1
}

GEOMETRY = {
    "inside": Signature((_P, _P), _T, repeats=True),
    "crosses": Signature((_P, _P, _P, _P), _T),
    "collinear": Signature((_P, _P, _P), _T),
}

CLASSES = {
    **dict.fromkeys(
        ("thresholds", "halfplanes", "rectangles", "squares", "discs", "triangles", "convex", "sine"), Signature((), _H)
    ),
    # Plain `intervals` is read as intervals(1).
    **dict.fromkeys(
        ("intervals", "halfspaces", "boxes", "balls", "polynomials", "stumps", "conjunctions", "parities"),
        Signature((_R,), _H),
    ),
    "signed": Signature((_H,), _H),
    **dict.fromkeys(("union", "intersection"), Signature((_H, _H), _H)),
    "finite": Signature((_S,), _H),  # a set of labelings
    "where": Signature((_S, _T), _H),  # only as the body of a class formula
}

ABOUT_CLASSES = {
    "realizes": Signature((_H, _S, _L), _T),
    "shatters": Signature((_H, _S), _T),
    "subclass": Signature((_H, _H), _T),
    **dict.fromkeys(("dichotomies", "shattered"), Signature((_H, _S), _S)),
    # The two classes of Sauer's argument, as labelings of the other points: all of them, and those that extend twice.
    **dict.fromkeys(("without", "doubled"), Signature((_H, _S, None), _S)),
    "count": Signature((_H, _S), _I),
    "growth": Signature((_H, _R), _I),
    **dict.fromkeys(("vcdim", "breakpoint"), Signature((_H,), _I)),
    "rademacher": Signature((_H, _S), _R),
    "size": Signature((None,), _I),
}

PROBABILITY = {
    "Pr": Signature((_T,), _R),
    # mean_of(X, n, mu): X is the mean of n independent draws from [0, 1], and its expectation is mu.
    "mean_of": Signature((_R, _R, _R), _T),
}

# The throw of a fair die. It is never typed: it is what the events of a counterexample are made of.
_DIE = {"die": Signature((), _I)}
# Nor is gives(H, S, y, a, b, ...), which says that the hypothesis of H with parameters a, b, ... labels S by y.
_OF_GOALS = {"gives": Signature((_H, _S, _L, None), _T, repeats=True)}

SIGNATURES = ARITHMETIC | _LOGIC | _POINTS | GEOMETRY | CLASSES | ABOUT_CLASSES | PROBABILITY | _DIE | _OF_GOALS

# None stands for the sort of the body.
BINDER_SORTS = {
    "sum": None,
    "prod": None,
    "lambda": None,
    "limit": _R,
    "converges": _T,  # that the limit exists, or is plus infinity; it is never typed
    "least": _I,
    "forall": _T,
    "exists": _T,
    "each": _S,  # the set of the body's values as the index runs between the limits
    "vector": _P,  # the same as the coordinates of one point
    "region": _S,
    "family": _H,
}
