"""Every way to change one thing in a proof's text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SWAPS = {
    "sign": {"+": ("-",), "-": ("+",)},
    "relation": {"<=": ("<", ">=", "="), ">=": (">", "<=", "="), "<": (">", "<="), ">": ("<", ">="), "=": ("<", ">")}
    | {"=>": ("<=>",), "<=>": ("=>",)},
    "set": {"union": ("intersect",), "intersect": ("union",), "in": ("notin",), "notin": ("in",)}
    | {"odd": ("even",), "even": ("odd",), "into": ("onto",), "forall": ("exists",), "max": ("min",)},
}
_TOKEN = re.compile(r"//.*| by .*|(?<![\w.])\d+(?:\.\d+)?|[A-Za-z]\w*|<=>|=>|->|<=|>=|[-+<>=]")
_INDEX = re.compile(r"[ijkmnhNMd]")
_POINT = re.compile(r"[px]\d")
_BLOCK = re.compile(r"^( *)(case|base) .*\n?(?:\1 +.*\n?)*", re.M)


class Mutant(NamedTuple):
    kind: str
    text: str


def _changes(token: str, points: list[str]) -> Iterator[tuple[str, str]]:
    for kind, swaps in _SWAPS.items():
        yield from ((kind, new) for new in swaps.get(token, ()))
    if token.isdigit():
        yield from (("bound", str(new)) for new in (int(token) + 1, int(token) - 1) if new >= 0)
    elif _INDEX.fullmatch(token):
        yield from (("index", f"({token}{shift})") for shift in ("+1", "-1"))
    elif token in points:
        yield "index", points[points.index(token) - 1]


def mutants(proof: str) -> Iterator[Mutant]:
    points = sorted(set(_POINT.findall(proof)))
    for token in _TOKEN.finditer(proof):
        for kind, new in _changes(token[0], points):
            yield Mutant(kind, proof[: token.start()] + new + proof[token.end() :])
    for block in _BLOCK.finditer(proof):
        yield Mutant(f"dropped {block[2]}", proof[: block.start()] + proof[block.end() :])
