"""Cells of a spreadsheet: numbers as any country writes them, and text that will be shown and not run."""

import re
from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

_FORMULA = re.compile(r"\s*[=+@＝＋－＠-]|[\t\r]")
_HARMLESS = re.compile(r"[+-]?[\d.,]*")
_NUMBERS = {
    mark: re.compile(
        rf"(?P<whole>\d{{1,9}}|[1-9]\d?\d?(?:[ '’{other}]\d{{3}}){{1,2}})"
        rf"(?:[{mark}](?P<part>\d+))?(?P<power>[eE][+-]?\d\d?)?"
    )
    for mark, other in (".,", ",.")
}


def inert(text: str) -> str:
    """A leading apostrophe keeps what looks like a formula as text."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def numeral(number: float | None) -> str:
    return "" if number is None else f"{number:f}".rstrip("0").rstrip(".")


def _readings(text: str) -> dict[str, float]:
    """The cell's value with each decimal mark that it could have."""
    matches = {mark: pattern.fullmatch(normalize("NFKC", text)) for mark, pattern in _NUMBERS.items()}
    return {
        mark: float(f"{''.join(filter(str.isdigit, match['whole']))}.{match['part'] or 0}{match['power'] or ''}")
        for mark, match in matches.items()
        if match
    }


def number_in(text: str, decimal_mark: str | None) -> float | None:
    """None if it is no number, or is one such as 2,000 that takes a `decimal_mark` to read."""
    readings = _readings(text)
    values = set(readings.values())
    return values.pop() if len(values) == 1 else readings.get(decimal_mark or "")


def decimal_mark_of(cells: Iterable[str]) -> str | None:
    """The commoner among the numbers that show theirs."""
    marks = Counter(mark for readings in map(_readings, cells) if len(readings) == 1 for mark in readings)
    return marks.most_common(1)[0][0] if marks else None
