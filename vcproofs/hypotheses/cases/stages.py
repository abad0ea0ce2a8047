"""Trying one way after another to settle a statement, each with its share of the budget."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from vcproofs.logic.budget import attempt
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.outcomes import Outcome, Undecided

Stage = tuple[int, Callable[[], Outcome | None]]


def first_outcome(stages: Iterable[Stage], why_not: str) -> Outcome:
    for units, stage in stages:
        with suppress(Unevaluable):
            if outcome := attempt(units, stage):
                return outcome
    return Undecided(why_not)
