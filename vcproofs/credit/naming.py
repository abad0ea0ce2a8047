"""Saying what a step skips."""

from vcproofs.credit.costs import WEIGHTS
from vcproofs.credit.moves import Move, Moves

# By the group of an axiom, and the first word of its name.
_PHRASES = {
    "order": {
        "exp": "takes exponentials",
        "ln": "takes logarithms",
        "power": "takes powers or roots",
        "sum": "compares sums term by term",
        "prod": "compares products term by term",
        "factorial": "compares factorials",
        "chance": "compares events",
    },
    "identity": {
        "exp": "uses the laws of exponentials",
        "ln": "uses the laws of logarithms",
        "power": "uses the laws of powers",
        "whole": "uses the laws of powers",
        "sum": "rearranges sums",
        "prod": "rearranges products",
        "factorial": "unfolds factorials",
        "binomial": "unfolds binomials",
        "abs": "opens absolute values",
    },
}
_MAX_NAMED = 4


def in_words(moves: Moves) -> str:
    """The dearest first, as in "takes logarithms, uses a given and opens brackets". Empty if none is worth naming."""
    givens = sum(each.kind == "given" for each in moves)
    ranked = sorted((-WEIGHTS[each.kind], _phrase(each, givens)) for each in moves)
    *others, last = list(dict.fromkeys(phrase for _, phrase in ranked if phrase))[:_MAX_NAMED] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _phrase(move: Move, givens: int) -> str:
    return _PHRASES.get(move.kind, {}).get(move.name.split("_")[0]) or {
        "lemma": f"applies `{move.name}`",
        "given": "uses a given" if givens == 1 else f"uses the givens {givens} times",
        "bracket": "opens brackets",
        "dropping": "drops a term by its sign",
        "split": "splits into cases",
        "product": "multiplies through",
        "counting": "compares sizes",
        "definition": f"unfolds `{move.name.removesuffix('_set')}`" if move.name != "None" else "unfolds the class",
    }.get(move.kind, "")
