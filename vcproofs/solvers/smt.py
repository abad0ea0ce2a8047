"""Satisfiability by Z3, under a budget of work. Only `Unsatisfiable` proves; a model is a candidate to recheck."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from vcproofs.logic.algebraic import Exact, real_roots
from vcproofs.logic.budget import remembered, spend
from vcproofs.logic.terms import Term, Var
from vcproofs.solvers.smtlib import OutsideFragment, Script

RLIMIT_PER_UNIT = 25
START_UP = 250
_EACH_CHECK = 30
_NUMERAL = re.compile(r"(\d+)(?:\.0)?")
_SIZE = r"(?:\d+(?:\.0)?|\(/\s+\d+\.0\s+\d+\.0\))"
_PLAIN_ENTRY = re.compile(rf"\(define-fun (\w+) \(\) \w+\s+(true|false|{_SIZE}|\(-\s+{_SIZE}\))\)")


class Engine(Enum):
    GENERAL = "the SMT core: complete for linear arithmetic over reals and integers, and a good try at products"
    REAL = "nlsat: complete for polynomials, with integers relaxed to reals"
    QUANTIFIED = "for formulas with quantifiers: decision procedures where the fragment has one, and else the core"


@dataclass(frozen=True)
class Satisfiable:
    model: Mapping[Var, Exact | bool]


@dataclass(frozen=True)
class Unsatisfiable:
    pass


@dataclass(frozen=True)
class Unknown:
    why: str


Answer = Satisfiable | Unsatisfiable | Unknown


def solve(formulas: Sequence[Term], engine: Engine = Engine.GENERAL, work: int = 20_000) -> Answer:
    """Whether the formulas can all hold, spending at most about `work` units of budget."""
    try:
        script = Script(formulas, integers=engine is not Engine.REAL)
    except OutsideFragment as error:
        return _outside(error)
    return _named(_run(script.text, engine, work), script)


class Session:
    """A growing list of formulas, checked again and again. Z3 keeps what it has learnt between checks."""

    def __init__(self, engine: Engine = Engine.GENERAL) -> None:
        self._script = Script((), integers=engine is not Engine.REAL)
        self._solver = _Solver(engine)
        self._failure: Unknown | None = None

    def add(self, *formulas: Term) -> None:
        if self._failure:
            return
        try:
            self._solver.read(self._script.continuation(formulas))
        except OutsideFragment as error:
            self._failure = _outside(error)

    def check(self, work: int = 20_000) -> Answer:
        spend(_EACH_CHECK + 3 * len(self._script.names))
        return self._failure or _named(self._solver.check(work), self._script)


_RawAnswer = dict[str, Exact | bool] | Unsatisfiable | Unknown


def _outside(error: OutsideFragment) -> Unknown:
    return Unknown(f"not polynomial arithmetic: {error}")


def _named(answer: _RawAnswer, script: Script) -> Answer:
    if isinstance(answer, dict):
        return Satisfiable({variable: answer.get(name, 0) for variable, name in script.names.items()})
    return answer


@remembered
def _run(text: str, engine: Engine, work: int) -> _RawAnswer:
    solver = _Solver(engine)
    solver.read(text)
    return solver.check(work)


class _Solver:
    def __init__(self, engine: Engine) -> None:
        import z3  # Slow to import, and most answers never need it.

        spend(START_UP)
        # In a shared context, what earlier queries left behind would change how much work this one takes.
        context = z3.Context()
        if engine is Engine.REAL:
            self._z3 = z3.Tactic("qfnra-nlsat", context).solver()
        else:
            self._z3 = z3.SimpleSolver(ctx=context) if engine is Engine.GENERAL else _for_quantifiers(context)
        self._used = 0
        self._work: int | None = None

    def read(self, text: str) -> None:
        spend(len(text) // 100)
        self._z3.from_string(text)

    def check(self, work: int) -> _RawAnswer:
        import z3

        if work != self._work:
            self._z3.set(rlimit=work * RLIMIT_PER_UNIT, ctrl_c=False)
            self._work = work
        result = self._z3.check()
        before, self._used = self._used, self._count()
        spend(min(work, (self._used - before) // RLIMIT_PER_UNIT))
        if result == z3.unsat:
            return Unsatisfiable()
        if result != z3.sat:
            return Unknown(str(self._z3.reason_unknown()))
        try:
            return _values(self._z3.model())
        except ValueError:
            return Unknown("a model with very long numerals")

    def _count(self) -> int:
        import z3

        try:
            return int(self._z3.statistics().get_key_value("rlimit count"))
        except z3.Z3Exception:
            return 0


def _for_quantifiers(context: Any) -> Any:
    """Z3's default solver changes tactic after some seconds, so load could change its answer. These do not."""
    import z3

    tactic = z3.Tactic("smt", context)
    for fragment, procedure in (("is-nra", "nlqsat"), ("is-lia", "qsat"), ("is-lra", "qsat")):
        tactic = z3.Cond(z3.Probe(fragment, context), z3.Tactic(procedure, context), tactic, context)
    return z3.Then("simplify", "qe-light", tactic, ctx=context).solver()


def _values(model: Any) -> dict[str, Exact | bool]:
    """Reading the model's text is many times quicker than Z3's Python objects, which only irrational values need."""
    entries = _PLAIN_ENTRY.findall(model.sexpr())
    if len(entries) < len(model):
        return {each.name(): _value(model[each]) for each in model.decls() if each.arity() == 0}
    return {name: plain_value(text) for name, text in entries}


def plain_value(text: str) -> Exact | bool:
    if text in ("true", "false"):
        return text == "true"
    top, bottom, *_ = (*map(int, _NUMERAL.findall(text)), 1)
    rational = Fraction(-top if "-" in text else top, bottom)
    return rational.numerator if rational.denominator == 1 else rational


def _value(value: Any) -> Exact | bool:
    import z3

    if z3.is_bool(value):
        return bool(z3.is_true(value))
    if z3.is_algebraic_value(value):
        return real_roots([Fraction(each.as_string()) for each in value.poly()])[int(value.index()) - 1]
    rational = Fraction(value.as_string())
    return rational.numerator if rational.denominator == 1 else rational
