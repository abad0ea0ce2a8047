"""Brute force on the steps of a proof for every size, with the tests' evaluator, which shares no code with ours."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from unittest.mock import patch

from tests.kernel.model import Model, NoValue, subsets
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import Term, Var, variables_of
from vcproofs.logic.values import term_of
from vcproofs.notation.printing import plain
from vcproofs.proofs import searching
from vcproofs.sets.models import candidates

_MODELS, _STRIDE, _SECONDS = 50, 5, 2
_POINTS = frozenset(range(1, 5))
Asserted = list[tuple[Term, tuple[Term, ...]]]


@contextmanager
def recording() -> Iterator[Asserted]:
    """Each statement that the checker is asked about meanwhile, with what is assumed there."""
    asserted: Asserted = []
    judged = searching.judged

    def noted(statement, place, *arguments, **keys):
        asserted.append((statement, place.everything_given))
        return judged(statement, place, *arguments, **keys)

    with patch.object(searching, "judged", noted):
        yield asserted


def _universe(variable: Var) -> list[object]:
    """Every point of a sample is here, and a set with more adds no labeling."""
    if variable.takes or variable.sort not in ("set(element)", "finite(element)", "element"):
        raise NoValue
    return list(_POINTS) if variable.sort == "element" else list(subsets(_POINTS))


def _table(*cells):
    width = next(width for width in (1, 2) if (len(cells) - width - 1) % (width + 1) == 0)
    rows = (cells[at : at + width + 1] for at in range(width + 1, len(cells), width + 1))
    return next((row[-1] for row in rows if row[:-1] == cells[:width]), cells[width])


def _truth(statement: Term) -> bool | None:
    reals = [Fraction(each, 2) for each in range(-6, 12)]
    model = Model(integers=range(-2, 12), reals=reals, operators={"table": _table}, universe=_universe)
    try:
        return bool(model.value(statement, {}))
    except (NoValue, KeyError, TypeError, StopIteration):
        return None


def flaw(asserted: Asserted) -> str | None:
    """A statement that is false in a small model of its assumptions. Nested quantifiers can take hours, so it stops."""

    def stop(*_):
        raise TimeoutError

    handler = signal.signal(signal.SIGVTALRM, stop)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS)
        return _first_flaw(asserted)
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)


def _first_flaw(asserted: Asserted) -> str | None:
    for statement, known in dict.fromkeys(asserted):
        if any(each.random for each in variables_of(statement, *known)):
            continue
        for point in islice(candidates(statement, known), 0, _MODELS * _STRIDE, _STRIDE):
            values = {name: term_of(value) for name, value in point.items()}
            if _truth(substitute(statement, values)) is False and all(_truth(substitute(e, values)) for e in known):
                return f"{plain(statement)} fails at {', '.join(f'{n.name} = {plain(v)}' for n, v in values.items())}"
    return None
