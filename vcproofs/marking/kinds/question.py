"""What every kind of exercise has in common: its givens, and the way from a text to a judgement."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from vcproofs.algebra.routine import Hypotheses
from vcproofs.decide.deciding import is_contradictory
from vcproofs.decide.folding import is_computed
from vcproofs.logic.context import Context
from vcproofs.logic.findings import Finding
from vcproofs.logic.outcomes import Evidence, Refuted, Support, Undecided
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Term, Var, operator_of
from vcproofs.marking.exercises import as_number
from vcproofs.marking.results import ProofLine
from vcproofs.notation.errors import ReadError, caret
from vcproofs.notation.givens import check_chance, read_givens
from vcproofs.notation.limits import check_extent, check_size
from vcproofs.notation.printing import mathml, plain
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope, base_of_logarithms

_Answer = TypeVar("_Answer")
BY_KEY = Support(Evidence.KEY)


class SpecError(Exception):
    """The author's text under `key` cannot be used."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(key, message)
        self.key = key
        self.message = message


@dataclass(frozen=True)
class Judgement:
    verdict: str
    findings: tuple[Finding, ...] = ()
    support: Support | None = None


class Reading:
    """How the answer was read. It is filled in as reading goes, so that it survives whatever stops the marking."""

    def __init__(self) -> None:
        self.typed = ""
        self.text: str | None = None
        self.mathml: str | None = None
        self.lines: tuple[ProofLine, ...] = ()

    def show(self, term: Term) -> None:
        self.text, self.mathml = plain(term), mathml(term)


def incorrect(finding: Finding, support: Support | None = None) -> Judgement:
    return Judgement("incorrect", (finding,), support or (finding.refuted.support if finding.refuted else Support()))


def undefined(refuted: Refuted) -> Judgement:
    return incorrect(Finding("undefined", refuted=refuted))


class Question(ABC, Generic[_Answer]):
    reads_signs = False  # whether a line of dashes may be part of an answer
    default_partial_share = 0.5

    def __init__(self, keys: Mapping[str, Any], declared: tuple[Var, ...] = ()) -> None:
        self.keys = keys
        self.marks = as_number(keys.get("marks", 1))
        self.partial_share = float(keys.get("partial", self.default_partial_share))
        self.log_base = base_of_logarithms(keys.get("log_base"))
        self.context = Context(declared)
        self.terms: list[Term] = []  # all that the author wrote, apart from the givens
        self.typed: dict[str, Term] = {}  # the same by key, with its `let` names
        dealt = "\n".join(f"let {name} = {value}" for name, value in keys["variant"])
        for key, text in (("vary", dealt), ("given", keys.get("given", ""))):
            with self.reading_key(key, text):
                self.context = read_givens(text, self.context, self.log_base)

    @contextmanager
    def reading_key(self, key: str, text: str) -> Iterator[None]:
        try:
            yield
        except ReadError as error:
            place = "\n    " + caret(text, error.span).replace("\n", "\n    ") if error.span else ""
            raise SpecError(key, error.message + place) from error

    def term(self, key: str, sort: Sort | None = None, text: str | None = None) -> Term:
        """The author's term under this key, with `let` names expanded. Its new letters become the exercise's names."""
        text = str(self.keys[key]) if text is None else text
        scope = Scope(self.context, open=True, log_base=self.log_base)
        with self.reading_key(key, text):
            self.typed[key] = read(text, scope, sort)
            term = check_chance(check_extent(self.context.expand(self.typed[key])))
        self.context = self.context.declaring(*scope.introduced)
        self.terms.append(term)
        return term

    def scope(self) -> Scope:
        """The names that an answer may use."""
        scope = Scope(self.context, log_base=self.log_base, decimal=self.keys.get("decimal"))
        for variable in self.withheld:
            del scope.names[variable.name]
        scope.spellings = tuple(each for each in scope.spellings if each[1] in scope.names)
        return scope

    @property
    def withheld(self) -> set[Var]:
        """The author's abbreviations that an answer may not use, and that no message shows."""
        untold = self.keys.get("untold", ())
        return {name for name, _ in self.context.definitions if name.name.replace("_", "") in untold}

    @property
    def hypotheses(self) -> Hypotheses:
        return self.context.hypotheses

    def own_work(self, term: Term, allowed: Collection[Term] = ()) -> Term:
        """The answer with its `let` names expanded, unless it has the checker do the work."""
        expanded = check_chance(check_size(self.context.expand(term)))
        pending = [expanded]
        for part in pending:
            if part in allowed:
                continue
            if is_computed(part) or operator_of(part) in ("forall", "exists", "algebraic"):
                message = f"`{operator_of(part)}` has the checker do the work. Give the result itself."
                raise ReadError("wrong-form", message, part.span if expanded is term else term.span)
            pending += part.children
        return expanded

    def undecided(self, outcome: Undecided) -> Judgement:
        if not outcome.tested:
            return Judgement("undecided", (Finding("not-decided", details={"why": outcome.why}),))
        if self.keys.get("accept_tested"):
            return Judgement("correct", support=Support(Evidence.TESTED))
        return Judgement("undecided", (Finding("only-tested"),), Support(Evidence.TESTED))

    def look(self, text: str, reading: Reading) -> Judgement:
        self.read(text, reading)
        return Judgement("undecided")

    def judge(self, text: str, reading: Reading) -> Judgement:
        answer = self.read(text, reading)
        if is_contradictory(self.hypotheses):
            return Judgement(
                "undecided", (Finding("bad-exercise", details={"why": "its givens contradict each other"}),)
            )
        return self.mark(answer, reading)

    @abstractmethod
    def read(self, text: str, reading: Reading) -> _Answer:
        """The answer as terms. Raises `ReadError`."""

    @abstractmethod
    def mark(self, answer: _Answer, reading: Reading) -> Judgement: ...

    def faults(self) -> Iterator[tuple[str, str]]:
        """What is wrong with the exercise itself, as a code and a sentence."""
        return iter(())

    def expected(self) -> str | None:
        """The right answer, where there is just one, for the author."""
        return None
