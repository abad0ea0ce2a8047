"""Budgets count work and not time, so a verdict is the same on any machine, under any load, in any order.

One unit is about ten microseconds of work on a laptop.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from math import inf
from typing import ParamSpec, TypeVar

ANSWER_BUDGET = 800_000

_P = ParamSpec("_P")
_T = TypeVar("_T")


class TooLarge(Exception):
    """One computation would pass a fixed size limit. Another route to the answer may still work."""


class OutOfBudget(Exception):
    """The work allowed by `account` is spent."""

    def __init__(self, account: "Account") -> None:
        super().__init__("the budget is spent")
        self.account = account


class Account:
    def __init__(self, limit: float, parent: "Account | None") -> None:
        self.limit = limit
        self.parent = parent
        self.spent = 0


_current: ContextVar[Account | None] = ContextVar("budget", default=None)


def spend(units: int) -> None:
    """Charge for work, best before doing it. Outside any allowance, work is free."""
    account = _current.get()
    if account is None:
        return
    tightest, room = account, account.limit - account.spent
    outer = account.parent
    while outer:
        if outer.limit - outer.spent <= room:
            tightest, room = outer, outer.limit - outer.spent
        outer = outer.parent
    # An overdraft is cut to what was left, so that one large charge and many small ones leave the same balance.
    charged = int(min(units, room))
    while account:
        account.spent += charged
        account = account.parent
    if units > room:
        raise OutOfBudget(tightest)


@contextmanager
def allowance(units: float) -> Iterator[Account]:
    """Let the block spend this much, within any outer allowance. Past it, `OutOfBudget` leaves the block."""
    account = Account(units, _current.get())
    token = _current.set(account)
    try:
        yield account
    finally:
        _current.reset(token)


@contextmanager
def unmetered() -> Iterator[None]:
    """For work of a small fixed size whose result is cached outside `remembered`."""
    token = _current.set(None)
    try:
        yield
    finally:
        _current.reset(token)


def attempt(units: int, work: Callable[[], _T]) -> _T | None:
    """The result of `work`, or None if it needs more than this allowance or meets a size limit."""
    # This runs for every sampled value, where `allowance` would cost as much as the work.
    token = _current.set(account := Account(units, _current.get()))
    try:
        return work()
    except TooLarge:
        return None
    except OutOfBudget as error:
        if error.account is not account:
            raise
        return None
    finally:
        _current.reset(token)


def remembered(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Cache a pure function of hashable positional arguments.

    A hit is charged what the first call cost. Otherwise an answer's verdict could depend on those checked before it.
    """

    @lru_cache(maxsize=2048)
    def slot(_: Hashable) -> list[tuple[_T, int]]:
        return []

    @wraps(function)
    def cached(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        known = slot((args, *kwargs.items()))
        if known:
            result, cost = known[0]
            spend(cost)
            return result
        token = _current.set(account := Account(inf, _current.get()))
        try:
            result = function(*args, **kwargs)
        finally:
            _current.reset(token)
        known.append((result, account.spent))
        return result

    return cached
