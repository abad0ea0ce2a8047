"""Text laid out for a terminal, where some scripts take two columns for a character."""

import re
import shutil
import textwrap
from unicodedata import east_asian_width

INDENT = "    "
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A student's text must not drive the terminal, or hold what XML forbids."""
    return _UNPRINTABLE.sub("?", text)


def columns(text: str) -> int:
    return len(text) + sum(east_asian_width(each) in ("W", "F") for each in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def paragraph(text: str, indent: str = INDENT) -> str:
    width = min(shutil.get_terminal_size((100, 24)).columns, 110)
    return "\n".join(_wrapped(line, width, indent) for line in printable(text).split("\n"))


def _wrapped(line: str, width: int, indent: str) -> str:
    if columns(line) > len(line):
        from wcwidth import wrap  # Slow to import.

        # Such a script has no spaces to break at, and takes two columns for a character.
        return "\n".join(wrap(line, width, initial_indent=indent, subsequent_indent=indent + "  "))
    return textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False)
