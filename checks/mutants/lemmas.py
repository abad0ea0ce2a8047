"""Mutants of the lemma library: one hypothesis of one lemma is dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from vcproofs.lemmas.catalogue import Lemma, library
from vcproofs.notation.givens import read_givens

_DECLARATION = re.compile(r"(integer|real|class|family|points?|function|event|random|element|corners|vectors?) ")
_QUANTIFIED = ("forall ", "exists ")


@dataclass(frozen=True)
class LemmaMutant:
    weakened: Lemma
    text: str

    @property
    def place(self) -> str:
        return f"lemmas.library.{self.weakened.name}"

    @property
    def source(self) -> str:
        return repr(self.weakened)

    def is_tested_by(self, test: str) -> bool:
        return f"[{self.weakened.name}-" in test or f"_{self.weakened.name}_" in test

    def apply(self) -> None:
        library()[self.weakened.name] = self.weakened


def lemma_mutants() -> Iterator[LemmaMutant]:
    for lemma in library().values():
        for dropped, rest in _without_one(lemma.given.split("; ")):
            # A real may be declared only by its hypothesis, and a lemma that cannot be read fails for the wrong reason.
            lost = _names_in(lemma.given) - _names_in("; ".join(rest))
            given = "; ".join([*rest, *(f"real {name}" for name in sorted(lost))])
            yield LemmaMutant(replace(lemma, given=given), f"hypothesis: {dropped}")
        for place, statement in enumerate(lemma.statements):
            premise, *implied = _split(statement, "=>")
            conclusion = " ".join(implied[1:])
            for dropped, rest in _without_one(_split(premise, "and")[::2]) if implied else ():
                weaker = f"{' and '.join(rest)} => {conclusion}" if rest else conclusion
                statements = (*lemma.statements[:place], weaker, *lemma.statements[place + 1 :])
                yield LemmaMutant(
                    replace(lemma, statements=statements), f"hypothesis of statement {place + 1}: {dropped}"
                )


def _names_in(given: str) -> set[str]:
    return {each.name for each in read_givens(given).names}


def _without_one(hypotheses: list[str]) -> Iterator[tuple[str, list[str]]]:
    """A chain such as `0 <= m <= n` is two hypotheses."""
    parts = [part for each in hypotheses for part in _links(each)]
    for place, part in enumerate(parts):
        if not _DECLARATION.match(part):
            yield part, parts[:place] + parts[place + 1 :]


def _split(text: str, separators: str) -> list[str]:
    """The parts outside all brackets and quantifiers, with the separators between them."""
    first, *rest = re.split(f" ({separators}) ", text)
    pieces = [first]
    for separator, part in zip(rest[::2], rest[1::2], strict=True):
        if pieces[-1].count("(") > pieces[-1].count(")") or pieces[-1].startswith(_QUANTIFIED):
            pieces[-1] += f" {separator} {part}"
        else:
            pieces += [separator, part]
    return pieces


def _links(hypothesis: str) -> list[str]:
    pieces = _split(hypothesis, "<=|>=|<|>|=")
    return [" ".join(pieces[start : start + 3]) for start in range(0, len(pieces) - 1, 2)] or [hypothesis]
