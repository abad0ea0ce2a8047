"""Derivations as JSON, and their replay through the kernel.

A derivation has a table of `terms` and a list of `steps`. Each entry of either refers only to earlier ones, by place.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import fmpq

from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.polynomials import rational
from vcproofs.kernel.refutations import Clash, Factor, Farkas, Identity, Split, Summand
from vcproofs.kernel.theorems import RULES, Theorem
from vcproofs.logic.budget import OutOfBudget, TooLarge
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Bind, Labels, Num, Rational, Term, Var
from vcproofs.logic.types import IllTyped, type_of
from vcproofs.statements.earning import Earned, steps_of
from vcproofs.statements.goals import Answer

_NODES: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (Clash, Factor, Farkas, Identity, Split, Summand)
}
MAX_SYMBOLS = 2_000_000
_LONGEST_NAME = 1000
# What a file that is not of this format makes Python raise.
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Damaged(Exception):
    """The message names the place."""


def written(earned: Earned) -> dict[str, Any]:
    writer = _Writer()
    for step in steps_of(earned.theorem):
        writer.steps.append([step.rule, *map(writer.value, step.arguments)])
        writer.places[step] = len(writer.steps)
    return {"answer": list(map(writer.term, earned.answer)), "terms": writer.terms, "steps": writer.steps}


def _digits(value: Rational) -> str:
    """Python's own conversion refuses a very long integer."""
    return str(fmpq(value.numerator, value.denominator))


class _Writer:
    def __init__(self) -> None:
        self.terms: list[list[Any]] = []
        self.steps: list[list[Any]] = []
        self.places: dict[Term | Theorem, int] = {}

    def term(self, term: Term) -> int:
        if term not in self.places:
            self.terms.append(self._entry(term))
            self.places[term] = len(self.terms)
        return self.places[term]

    def _entry(self, term: Term) -> list[Any]:
        match term:
            case Num(value):
                return ["number", _digits(value)]
            case Var(name):
                return ["variable", name, str(term.sort), list(map(str, term.takes)), term.random]
            case Labels(signs):
                return ["labels", signs]
            case Bind(op, variables, body, limits):
                return ["bind", op, list(map(self.term, variables)), self.term(body), list(map(self.term, limits))]
            case App(op, args):
                return ["apply", op, *map(self.term, args)]
        raise TypeError(term)

    def value(self, value: Any) -> Any:
        if isinstance(value, Theorem | Term):
            return {"step": self.places[value]} if isinstance(value, Theorem) else {"term": self.term(value)}
        if isinstance(value, tuple):
            parts = list(map(self.value, value))
            return parts if type(value) is tuple else {type(value).__name__: parts}
        return {"number": _digits(value)} if type(value) in (int, Fraction) else value


def replayed(derivation: Any) -> tuple[Answer, list[Theorem]]:
    """The answer, and the theorem of each step. Raises `Damaged`."""
    reader, place = _Reader(), "its contents"
    try:
        for number, entry in enumerate(derivation["terms"], 1):
            place = f"term {number}"
            reader.terms[number] = reader.term(*entry)
            if reader.terms[number].size > MAX_SYMBOLS:
                raise Damaged(f"{place} is past the limit of {MAX_SYMBOLS:,} symbols")
        place = "its answer"
        answer = tuple(reader.terms[each] for each in derivation["answer"])
        for term in answer:
            type_of(term)
        place = "its steps"
        for number, entry in enumerate(derivation["steps"], 1):
            place = f"step {number}"
            rule, *arguments = entry
            if rule not in RULES:
                raise Damaged(f"{place} names no rule of the kernel")
            place = f"step {number} ({rule})"
            reader.steps[number] = RULES[rule](*map(reader.value, arguments))
    except (Refusal, IllTyped, TooLarge, OutOfBudget) as error:
        raise Damaged(f"{place} fails: {error}") from error
    except _MALFORMED as error:
        raise Damaged(f"{place} cannot be read") from error
    if not reader.steps:
        raise Damaged("it has no step")
    return answer, list(reader.steps.values())


class _Reader:
    def __init__(self) -> None:
        self.terms: dict[int, Term] = {}
        self.steps: dict[int, Theorem] = {}

    def term(self, kind: str, name: str, *parts: Any) -> Term:
        match kind, name, parts:
            case "number", str(), ():
                return Num(rational(fmpq(name)))
            case "variable", str(), (sort, takes, bool(random)) if len(name) <= _LONGEST_NAME:
                return Var(name, Sort(sort), tuple(map(Sort, takes)), random)
            case "labels", str(), () if set(name) <= set("+-*"):
                return Labels(name)
            case "bind", str(), (variables, body, limits):
                bound = tuple(map(self._variable, variables))
                return Bind(name, bound, self.terms[body], tuple(self.terms[each] for each in limits))
            case "apply", str(), _:
                return App(name, tuple(self.terms[each] for each in parts))
        raise ValueError(kind)

    def _variable(self, place: int) -> Var:
        if not isinstance(found := self.terms[place], Var):
            raise TypeError(found)
        return found

    def value(self, value: Any) -> Any:
        match value:
            case {"step": place}:
                return self.steps[place]
            case {"term": place}:
                return self.terms[place]
            case {"number": str(digits)}:
                return rational(fmpq(digits))
            case dict():
                ((name, parts),) = value.items()
                return _NODES[name](*map(self.value, parts))
            case list():
                return tuple(map(self.value, value))
            case str() | bool() | None:
                return value
        raise ValueError(value)
