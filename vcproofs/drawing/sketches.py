"""The shapes, names and words of a scene. `panels` draws them for a file, and `svg` for a page."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from textwrap import wrap
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from vcproofs.drawing.scenes import Scene, Stage
from vcproofs.drawing.style import BLUE, MARKS, REFUSED, REGION, WHITE
from vcproofs.hypotheses.classes.guessing import as_array
from vcproofs.hypotheses.shapes.floats import Array, margin, to_float
from vcproofs.hypotheses.shapes.statements import negation, spelled_out
from vcproofs.logic.meaning import Unevaluable
from vcproofs.logic.terms import Term, operator_of
from vcproofs.notation.printing import plain
from vcproofs.translation import N_, _

_Range = tuple[float, float]
_MAX_NUMBERED = 16
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_STEPS_ON_THE_LINE = 4000
# With more edges than this across a panel, their lines would merge into one block of colour.
_MOST_EDGES = 40
_HALF_A_BAND = 0.34
_VERDICTS = {"impossible": N_("impossible"), "undecided": N_("undecided")}
# As a `fill`, and as what a legend explains.
HATCHED = "hatched"


class Shape(NamedTuple):
    """Each outline ends where it starts, unless it is one segment. A hole runs the other way round."""

    outlines: Sequence[Array]
    fill: str = "none"
    edge: str = "none"
    is_dashed: bool = False


class Sketch:
    def __init__(self, stage: Stage, scene: Scene, is_small: bool = False) -> None:
        self.scene, self.is_small, self._domain = scene, is_small, stage.family.domain
        self.on_line = self._domain.dimension == 1
        places = as_array(stage.points, self._domain.dimension)
        self.places = np.column_stack([places, np.zeros(len(places))]) if self.on_line else places
        self.is_numbered = not is_small and len(places) <= _MAX_NUMBERED
        low, high = self.places.min(axis=0), self.places.max(axis=0)
        # Far from zero, a narrower view would have the same float at both ends.
        reach = max((1.1 if self.on_line else 0.9) * ((high - low).max() or 2), 1e-12 * np.abs(high).max(), 1e-150)
        across, up = ((centre - reach, centre + reach) for centre in (low + high) / 2)
        self.view: tuple[_Range, _Range] = across, (-1.0, 1.0) if self.on_line else up
        self.background = WHITE
        self.shapes: list[Shape] = []
        if scene.region is not None and self._domain.members is None:
            with suppress(Unevaluable):
                self._shade(scene.region)
        if scene.verdict in ("impossible", "wrong"):
            self._show_conflict()

    @property
    def signs(self) -> str:
        return self.scene.labels.replace("-", "−")

    def title(self) -> list[str]:
        verdict = self.scene.verdict
        values = ", ".join(f"{name} = {plain(value)}" for name, value in self.scene.parameters.items())
        wrong = _("not given by {values}").format(values=values)
        said = {"realised": values, "wrong": wrong}.get(verdict, _(_VERDICTS.get(verdict, "")))
        return wrap(f"{self.signs}:  {said}" if self.is_numbered else said, 46, max_lines=2, placeholder=" ...")

    def names(self) -> dict[tuple[float, float], str]:
        """Points at one place share a caption."""
        numbers: dict[tuple[float, float], list[str]] = {}
        for number, (x, y) in enumerate(self.places if self.is_numbered else (), 1):
            numbers.setdefault((x, y), []).append(f"x{number}".translate(_SUBSCRIPTS))
        return {place: ", ".join(together) for place, together in numbers.items()}

    def _shade(self, region: Term) -> None:
        inner = negation(region) if operator_of(region) == "not" else region
        if operator_of(inner) == "inside" and not any(vertex.free for vertex in inner.children[1:]):
            corners = np.array([[to_float(value) for value in vertex.children] for vertex in inner.children[1:]])
            self.background, fill = (WHITE, REGION) if inner == region else (REGION, WHITE)
            self.shapes.append(Shape([_hull(corners)], fill, BLUE))
        else:
            self.shapes.append(self._on_the_line(region) if self.on_line else self._in_the_plane(region))

    def _on_the_line(self, region: Term) -> Shape:
        band = -_HALF_A_BAND, _HALF_A_BAND
        steps = np.union1d(_uneven(*self.view[0], _STEPS_ON_THE_LINE), self.places[:, 0])
        inside = np.concatenate([[False], self._margins(region, steps) > 0, [False]])
        edges = np.flatnonzero(np.diff(inside))
        if len(edges) > _MOST_EDGES * (1 if self.is_small else 2):
            return Shape([_box(self.view[0], band)], HATCHED)
        bands = [_box((steps[first], steps[after - 1]), band) for first, after in edges.reshape(-1, 2)]
        return Shape(bands, REGION, BLUE)

    def _in_the_plane(self, region: Term) -> Shape:
        sides = [_uneven(*side, 120 if self.is_small else 200) for side in self.view]
        found = np.clip(np.nan_to_num(self._margins(region, *np.meshgrid(*sides)), nan=-1), -1e100, 1e100)
        if max(np.diff(found > 0, axis=axis).sum(axis=axis).mean() for axis in (0, 1)) > _MOST_EDGES:
            return Shape([_box(*self.view)], HATCHED)
        # Two more steps on each side, the last of them outside the region, close every outline out of sight.
        x, y = (np.pad(side, 2, "reflect", reflect_type="odd") for side in sides)
        enclosed = np.pad(np.pad(found, 1, "edge"), 1, constant_values=-1)
        outlines = contour_generator(x, y, enclosed, line_type="Separate").lines(0)
        return Shape(list(map(np.asarray, outlines)), REGION, BLUE)

    def _margins(self, region: Term, *coordinates: Array) -> Array:
        values = dict(zip(self._domain.coordinates, coordinates, strict=True))
        return np.broadcast_to(margin(spelled_out(region), values), coordinates[0].shape)

    def _show_conflict(self) -> None:
        self.background, scene = REFUSED, self.scene
        for label in "+-" if scene.hulls_meet and not self.on_line else "":
            side = self.places[[place for place in scene.culprits if scene.labels[place] == label]]
            if len(side) > 1:
                self.shapes.append(Shape([_hull(side)], edge=MARKS[label].colour, is_dashed=label == "-"))


def legend(sketches: Sequence[Sketch]) -> Iterator[tuple[str, str]]:
    """What to explain, and in which words. It is a label, a shape's fill, or else `ring`."""
    scenes = [each.scene for each in sketches]
    for label, mark in MARKS.items():
        if any(label in scene.labels for scene in scenes):
            yield label, _(mark.name)
    if any(scene.region for scene in scenes):
        yield REGION, _("hypothesis")
    if any(shape.fill == HATCHED for each in sketches for shape in each.shapes):
        yield HATCHED, _("too fine to draw")
    if any(scene.culprits for scene in scenes):
        yield "ring", _("mislabelled") if scenes[0].verdict == "wrong" else _("in conflict")


def _box(across: _Range, up: _Range) -> Array:
    (left, right), (bottom, top) = across, up
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def _uneven(low: float, high: float, count: int) -> Array:
    """Even steps would see a fast wave as a slow one."""
    nudges = np.pad(np.random.default_rng(0).uniform(-0.45, 0.45, count - 2), 1)
    return low + (high - low) * (np.arange(count) + nudges) / (count - 1)


def _hull(places: Array) -> Array:
    """The outline of the convex hull, by the monotone chain."""

    def chain(points: list[complex]) -> list[complex]:
        kept: list[complex] = []
        for point in points:
            while len(kept) > 1 and ((kept[-1] - kept[-2]).conjugate() * (point - kept[-2])).imag <= 0:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    ordered = [complex(*place) for place in sorted(map(tuple, places))]
    corners = chain(ordered) + chain(ordered[::-1]) or ordered
    return np.array([(each.real, each.imag) for each in corners + (corners[:1] if len(corners) > 2 else [])])
