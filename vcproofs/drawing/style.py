"""What all pictures share. The colours stay apart for every kind of colour blindness, and shapes repeat them."""

from typing import NamedTuple

from vcproofs.translation import N_

BLUE, VERMILION, GREEN, PURPLE, INK, GREY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#222222", "#777777"
REGION, REFUSED, WHITE = "#d3e7f5", "#fdf0e7", "#ffffff"


class Mark(NamedTuple):
    colour: str
    shape: str
    name: str


MARKS = {"+": Mark(BLUE, "o", "+"), "-": Mark(VERMILION, "X", "−"), "*": Mark(GREY, "d", N_("no label"))}


class BadRequest(Exception):
    """The message says what cannot be drawn, and how to mend the request."""


def literally(text: str) -> str:
    """Text that matplotlib will not take for mathematics."""
    return text.replace("$", r"\$")
