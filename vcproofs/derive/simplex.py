"""Whether linear bounds can all hold, by the general simplex method of Dutertre and de Moura, with Bland's rule.

A value is a pair (a, b), which stands for a + b times an infinitesimal, so that strict bounds are weak ones.
"""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from flint import fmpq

from vcproofs.kernel.polynomials import Coefficient, Monomial, Poly
from vcproofs.logic.budget import spend

_Reason = TypeVar("_Reason")
Value = tuple[Coefficient, Coefficient]
_ZERO, _ONE = fmpq(0), fmpq(1)
ORIGIN = (_ZERO, _ZERO)


class Bound(NamedTuple):
    """The reason's form, times `scale`, is the distance of the variable from the bound."""

    value: Value
    reason: Any
    scale: Coefficient


class Bounds:
    """What holds in one branch of a search."""

    def __init__(self, lower: dict[int, Bound], upper: dict[int, Bound]) -> None:
        self.lower = lower
        self.upper = upper

    def copy(self) -> "Bounds":
        return Bounds(dict(self.lower), dict(self.upper))


class Simplex(Generic[_Reason]):
    """Each product of atoms is a variable, and so is each sum of them. The branches of a search share one of these."""

    def __init__(self) -> None:
        self.variables: dict[Monomial | str, int] = {}
        self.rows: dict[int, dict[int, Coefficient]] = {}
        self.values: list[Value] = []

    def _variable(self, key: Monomial | str) -> int:
        if key not in self.variables:
            self.variables[key] = len(self.values)
            self.values.append(ORIGIN)
        return self.variables[key]

    def _standing_for(self, poly: Poly) -> tuple[int, Coefficient]:
        """The variable of which the form, less its constant, is a multiple, and the multiplier."""
        terms = [each for each in poly.ordered if each[0]]
        leading = terms[0][1]
        if len(terms) == 1:
            return self._variable(terms[0][0]), leading
        key = Poly({monomial: each / leading for monomial, each in terms}).text
        if key not in self.variables:
            row: dict[int, Coefficient] = {}
            for monomial, coefficient in terms:
                own = self._variable(monomial)
                for other, each in self.rows.get(own, {own: _ONE}).items():
                    row[other] = row.get(other, _ZERO) + each * coefficient / leading
            slack = self._variable(key)
            self.rows[slack] = row = {other: each for other, each in row.items() if each}
            self.values[slack] = _combined((self.values[other], each) for other, each in row.items())
        return self.variables[key], leading

    def require(self, bounds: Bounds, poly: Poly, op: str, reason: _Reason) -> None:
        """Add `poly op 0`, for a form that is not constant."""
        variable, leading = self._standing_for(poly)
        edge = -poly.terms.get((), _ZERO) / leading
        if op == "=" or leading > 0:
            value = (edge, _ONE if op == ">" else _ZERO)
            if variable not in bounds.lower or value > bounds.lower[variable].value:
                bounds.lower[variable] = Bound(value, reason, 1 / leading)
        if op == "=" or leading < 0:
            value = (edge, -_ONE if op == ">" else _ZERO)
            if variable not in bounds.upper or value < bounds.upper[variable].value:
                bounds.upper[variable] = Bound(value, reason, -1 / leading)

    def value_of(self, poly: Poly) -> Value | None:
        """In the last solution, if that has all the form's products."""
        if any(monomial and monomial not in self.variables for monomial in poly.terms):
            return None
        pairs = poly.terms.items()
        return _combined((self.values[self.variables[m]] if m else (_ONE, _ZERO), each) for m, each in pairs)

    def conflict(self, bounds: Bounds) -> list[tuple[Coefficient, _Reason]] | None:
        """Multiples of reasons whose forms add up to a constant of the wrong sign, or None if the bounds can hold."""
        lower, upper, values = bounds.lower, bounds.upper, self.values
        spend(1 + len(lower) // 8)
        for variable, low in lower.items():
            if variable in upper and upper[variable].value < low.value:
                return [(each.scale, each.reason) for each in (low, upper[variable])]
            if variable not in self.rows and values[variable] < low.value:
                self._move(variable, low.value)
        for variable, high in upper.items():
            if variable not in self.rows and values[variable] > high.value:
                self._move(variable, high.value)
        while (basic := self._first_broken(bounds)) is not None:
            rises = basic in lower and values[basic] < lower[basic].value
            target, blocking = (lower if rises else upper)[basic], []
            for other, coefficient in sorted(self.rows[basic].items()):
                limit = (upper if (coefficient > 0) == rises else lower).get(other)
                if limit is None or values[other] != limit.value:
                    shortfall = [(target.value, 1 / coefficient), (values[basic], -1 / coefficient)]
                    self._move(other, _combined([(values[other], _ONE), *shortfall]))
                    self._pivot(basic, other)
                    break
                blocking.append((abs(coefficient) * limit.scale, limit.reason))
            else:
                return [(target.scale, target.reason), *blocking]
        return None

    def _first_broken(self, bounds: Bounds) -> int | None:
        below = (each for each in self.rows if each in bounds.lower and self.values[each] < bounds.lower[each].value)
        above = (each for each in self.rows if each in bounds.upper and self.values[each] > bounds.upper[each].value)
        return min((*below, *above), default=None)

    def _move(self, variable: int, value: Value) -> None:
        values = self.values
        real, small = value[0] - values[variable][0], value[1] - values[variable][1]
        values[variable] = value
        for basic, row in self.rows.items():
            if variable in row:
                values[basic] = (values[basic][0] + real * row[variable], values[basic][1] + small * row[variable])

    def _pivot(self, basic: int, entering: int) -> None:
        row = self.rows.pop(basic)
        pivot = row.pop(entering)
        solved = {other: -each / pivot for other, each in row.items()} | {basic: 1 / pivot}
        spend(2 + len(solved) * len(self.rows) // 40)
        for other_row in self.rows.values():
            if (factor := other_row.pop(entering, None)) is not None:
                for other, each in solved.items():
                    if updated := other_row.get(other, _ZERO) + factor * each:
                        other_row[other] = updated
                    else:
                        del other_row[other]
        self.rows[entering] = solved


def _combined(parts: Iterable[tuple[Value, Coefficient]]) -> Value:
    real = small = _ZERO
    for value, coefficient in parts:
        real, small = real + value[0] * coefficient, small + value[1] * coefficient
    return real, small
