"""The headers of an induction, which must all be about one variable."""

import re
from dataclasses import dataclass

from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Var
from vcproofs.notation.errors import ReadError
from vcproofs.notation.limits import too_large
from vcproofs.notation.proof import steps
from vcproofs.notation.proof.grouping import Announcement, Item
from vcproofs.notation.proof.headers import is_strong
from vcproofs.notation.proof.layout import Rest
from vcproofs.notation.proof.lines import Line
from vcproofs.notation.proof.reader import Reader
from vcproofs.notation.source import Source
from vcproofs.notation.vocabulary import canonical

_MAX_DIGITS = 100


@dataclass
class InductionHeaders:
    reader: Reader
    counter: Var | None = None  # the variable of the induction that is being read

    def announcement(self, match: re.Match[str], line: Line, number: int) -> Announcement:
        self.counter = self._counter(match["name"], line.source.slice(*match.span("name")))
        return Announcement(self.counter, number, is_strong(match))

    def _counter(self, name: str, source: Source) -> Var:
        variable = self.reader.scope().find(canonical(name))
        if variable is None or variable.sort is not Sort.INTEGER or variable in dict(self.reader.context.definitions):
            raise ReadError(
                "wrong-form",
                f"Induction needs an integer variable of the claim, and `{name}` is not one.",
                source.span(),
            )
        return variable

    def _body(self, kind: str, text: Source, rest: Rest) -> steps.Steps:
        """It may hold an induction on another variable."""
        counter = self.counter
        body = rest.body(kind, text)
        self.counter = counter or self.counter
        return body

    def bases(self, match: re.Match[str], line: Line, text: Source, rest: Rest, number: int) -> list[Item]:
        if not match["values"]:
            raise ReadError(
                "wrong-form", "Say which value the base is, as in `base N = 0:`.", line.source.span(0, match.end())
            )
        source = line.source.slice(*match.span("values"))
        named = self._counter(re.split("[ =]", source.text)[0], source)
        if self.counter not in (None, named):
            raise ReadError("wrong-form", "The base is not about the variable of the induction.", source.span())
        self.counter = named
        values = re.findall(r"(?<!\w)-?\d+", source.text)
        if max(map(len, values)) > _MAX_DIGITS:
            raise too_large("the digits of a base", _MAX_DIGITS)
        body = self._body("base", text, rest)
        return [steps.Base(int(value), body, number) for value in values]

    def step(self, match: re.Match[str], line: Line, text: Source, rest: Rest, number: int) -> steps.InductionStep:
        if not match["target"]:
            return steps.InductionStep((), 1, self._body("step", text, rest), number)
        source = line.source.slice(match.start("sources"), match.end("target"))
        shifts = [
            re.split(r" *(?=[-+])", each.replace(" ", "")) for each in (*match["sources"].split(","), match["target"])
        ]
        names = {shift[0] for shift in shifts}
        offsets = [int(shift[1]) if len(shift) > 1 else 0 for shift in shifts]
        outer = self.reader.context
        if self.counter and len(names) == 1 and not self.reader.scope().find(min(names)):
            self.reader.context = outer.defining(Var(min(names), Sort.INTEGER), self.counter)
        elif len(names) > 1 or self.counter not in (None, named := self._counter(min(names), source)):
            raise ReadError(
                "wrong-form", "Write the step in the variable of the induction, as in `step N -> N+1:`.", source.span()
            )
        else:
            self.counter = named
        body = self._body("step", text, rest)
        self.reader.context = outer
        return steps.InductionStep(tuple(offsets[:-1]), offsets[-1], body, number)
