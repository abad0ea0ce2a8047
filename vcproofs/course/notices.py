"""What the instructor should know, though it stops nothing."""

from collections.abc import Iterable
from typing import NamedTuple


class Notice(NamedTuple):
    code: str
    message: str


def some_of(names: Iterable[str], most: int = 6) -> str:
    listed = list(names)
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")
