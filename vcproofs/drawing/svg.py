"""A sketch as an `<svg>` element. A class has one for each wrong set of points, and matplotlib is too slow for that."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import ceil, floor, log10
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from vcproofs.drawing.pictures import Refusal
from vcproofs.drawing.requests import Reader, unless_refused
from vcproofs.drawing.sketches import HATCHED, Shape, Sketch, legend
from vcproofs.drawing.style import BLUE, GREY, INK, MARKS, REGION, WHITE
from vcproofs.hypotheses.shapes.floats import Array
from vcproofs.results.parts import Picture
from vcproofs.text.columns import columns

_SIDE, _BAND, _MARGIN = 230, 58, 47  # points
_LETTER = 6  # about as wide as one is
_SWATCH = 20
_LONGEST_TICK = 6
# Round the origin, by the names that matplotlib has for them.
_OUTLINES = {
    "o": "M-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0",
    "X": "M0-2.3l2.3-2.3 2.3 2.3-2.3 2.3 2.3 2.3-2.3 2.3-2.3-2.3-2.3 2.3-2.3-2.3 2.3-2.3-2.3-2.3 2.3-2.3z",
    "d": "M0-6.3L3.8 0 0 6.3-3.8 0z",
}


def run(picture: Picture) -> str | Refusal:
    """This runs in a worker."""
    shown = picture.family, picture.points, picture.labeling, picture.parameters, picture.wrong
    return unless_refused(lambda: tostring(_Canvas(Reader("").sketch(*shown)).root, encoding="unicode"))


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    written = {name: each if isinstance(each, str) else f"{each:.5g}" for name, each in attributes.items()}
    element = SubElement(parent, tag, {name.replace("_", "-"): each for name, each in written.items()})
    element.text = text
    return element


class _Canvas:
    """Its origin is the top left corner of the frame."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.height = sketch, _BAND if sketch.on_line else _SIDE
        width, height = _SIDE + 2 * _MARGIN, self.height + 2 * _MARGIN
        size = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"{-_MARGIN} {-_MARGIN} {width} {height}"}
        font = {"font-family": "'DejaVu Sans', sans-serif", "font-size": "10", "text-anchor": "middle", "fill": INK}
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, **font})
        _add(self.root, "rect", x=-_MARGIN, y=-_MARGIN, width=width, height=height, fill=WHITE)
        self._add_shapes()
        self._add_axes()
        self._add_points()
        if sketch.scene.verdict:
            for above, line in enumerate(reversed(sketch.title())):
                _add(self.root, "text", line, x=_SIDE / 2, y=-7 - 12 * above)
            self._add_legend()

    def _placed(self, places: Array | Iterable[tuple[float, float]]) -> list[list[float]]:
        (left, right), (bottom, top) = self.sketch.view
        shares = (np.array(places).reshape(-1, 2) - (left, top)) / (right - left, bottom - top)
        placed: list[list[float]] = (shares * (_SIDE, self.height)).tolist()
        return placed

    def _add_shapes(self) -> None:
        if any(shape.fill == HATCHED for shape in self.sketch.shapes):
            hatching = _add(self.root, "pattern", id=HATCHED, width=6, height=6, patternUnits="userSpaceOnUse")
            _add(hatching, "path", d="M0 6L6 0", stroke=GREY)
        # An inner `<svg>` cuts off what is outside it.
        frame = _add(self.root, "svg", width=_SIDE, height=self.height)
        _add(frame, "rect", width=_SIDE, height=self.height, fill=self.sketch.background)
        for shape in self.sketch.shapes:
            outlines = (" ".join(f"{x:.1f},{y:.1f}" for x, y in self._placed(each)) for each in shape.outlines)
            _add(frame, "path", d="".join(f"M{each}" for each in outlines), **_paint(shape))

    def _add_axes(self) -> None:
        across, up = self.sketch.view
        strokes = [f"M0 0H{_SIDE}V{self.height}H0z"]
        for value, text in _ticks(*across):
            ((x, _),) = self._placed([(value, up[0])])
            strokes.append(f"M{x:.1f} {self.height}v3.5")
            _add(self.root, "text", text, x=x, y=self.height + 15)
        if self.sketch.on_line:
            strokes.append(f"M0 {self.height / 2}H{_SIDE}")
        for value, text in () if self.sketch.on_line else _ticks(*up):
            ((_, y),) = self._placed([(across[0], value)])
            strokes.append(f"M0 {y:.1f}h-3.5")
            if len(text) > _LONGEST_TICK:
                _add(self.root, "text", text, transform=f"translate(-8 {y:.1f}) rotate(-90)")
            else:
                _add(self.root, "text", text, x=-7, y=y + 3.5, text_anchor="end")
        _add(self.root, "path", d="".join(strokes), fill="none", stroke=GREY, stroke_width=0.8)

    def _add_points(self) -> None:
        scene, places, names = self.sketch.scene, self._placed(self.sketch.places), self.sketch.names()
        for culprit in scene.culprits:
            self._add_ring(places[culprit][0], places[culprit][1], radius=8)
        for label, (x, y) in sorted(zip(scene.labels, places, strict=True), key=lambda each: [*MARKS].index(each[0])):
            self._add_mark(label, x, y, scale=1 if self.sketch.is_numbered else 0.72)
        for name, (x, y) in zip(names.values(), self._placed(list(names)), strict=True):
            _add(self.root, "text", name, x=x, y=y - 12)

    def _add_ring(self, x: float, y: float, radius: float) -> None:
        _add(self.root, "circle", cx=x, cy=y, r=radius, fill="none", stroke=INK)

    def _add_mark(self, label: str, x: float, y: float, scale: float) -> None:
        mark, moved = MARKS[label], f"translate({x:.1f} {y:.1f}) scale({scale})"
        outline = _OUTLINES[mark.shape]
        _add(self.root, "path", d=outline, transform=moved, fill=mark.colour, stroke=WHITE, stroke_width=0.6)

    def _add_legend(self) -> None:
        entries = list(legend([self.sketch]))
        widths = [_SWATCH + _LETTER * (columns(words) + 2) for _, words in entries]
        x, y = (_SIDE - sum(widths)) / 2, self.height + _MARGIN - 12
        for (explained, words), width in zip(entries, widths, strict=True):
            if explained in MARKS:
                self._add_mark(explained, x + 9, y, scale=0.8)
            elif explained in (REGION, HATCHED):
                paint = _paint(Shape((), explained, BLUE if explained == REGION else "none"))
                _add(self.root, "rect", x=x, y=y - 4, width=16, height=8, **paint)
            else:
                self._add_ring(x + 9, y, radius=5.5)
            _add(self.root, "text", words, x=x + _SWATCH, y=y + 3.5, text_anchor="start")
            x += width


def _paint(shape: Shape) -> dict[str, str]:
    fill = f"url(#{HATCHED})" if shape.fill == HATCHED else shape.fill
    dashes = "5 2" if shape.is_dashed else "none"
    return {"fill": fill, "stroke": shape.edge, "stroke_width": "1.2", "stroke_dasharray": dashes}


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    """Round numbers between these, and fewer where they are long."""
    ticks = list(_round_numbers(low, high, 5.5))
    return ticks if all(len(text) <= _LONGEST_TICK + 1 for _, text in ticks) else list(_round_numbers(low, high, 2.5))


def _round_numbers(low: float, high: float, most: float) -> Iterator[tuple[float, str]]:
    least_step = (high - low) / most
    unit = Decimal(10) ** floor(log10(least_step))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if float(unit * factor) >= least_step)
    for count in range(ceil(low / float(step)), floor(high / float(step)) + 1):
        value = (count * step).normalize()
        yield float(value), min(f"{value:f}", f"{value:e}".replace("+", "") + "   ", key=len).strip().replace("-", "−")
