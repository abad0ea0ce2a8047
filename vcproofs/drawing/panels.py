"""Sketches as matplotlib's figures, one at a time or in a grid."""

from collections.abc import Sequence
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from vcproofs.drawing.sketches import HATCHED, Sketch, legend
from vcproofs.drawing.style import BLUE, GREY, INK, MARKS, REGION, WHITE

_SIDE, _MARGIN = 3.2, 0.65  # inches
_Below = Literal["lower center", "outside lower center"]
_TOO_FINE: dict[str, Any] = {"facecolor": "none", "edgecolor": GREY, "hatch": "///", "lw": 0}


def one_panel(sketch: Sketch) -> Figure:
    height = 0.8 if sketch.on_line else _SIDE
    figure = Figure(figsize=(_SIDE + 2 * _MARGIN, height + 2 * _MARGIN))
    across, up = figure.get_size_inches()
    axes = figure.add_axes((_MARGIN / across, _MARGIN / up, _SIDE / across, height / up))
    _show(axes, sketch)
    if sketch.scene.verdict:
        axes.set_title("\n".join(sketch.title()), y=1)
        _add_legend(figure, [sketch], "lower center")
    return figure


def all_panels(sketches: Sequence[Sketch]) -> Figure:
    on_line = sketches[0].on_line
    columns = min(len(sketches), 4 if len(sketches) <= 16 or on_line else 8)
    rows = len(sketches) // columns
    figure = Figure(figsize=(max(5.5, 1.9 * columns), (0.85 if on_line else 2.05) * rows + 0.8), layout="constrained")
    verdicts = [each.scene.verdict for each in sketches]
    panels = figure.subplots(rows, columns, squeeze=False).flat
    for axes, sketch, verdict in zip(panels, sketches, verdicts, strict=True):
        _show(axes, sketch)
        note = "" if verdict == "realised" else f"  {verdict}"
        axes.set_title(sketch.signs + note, fontweight="bold" if note else "normal", fontsize=9)
    open_ones = f", and {verdicts.count('undecided')} are undecided" if "undecided" in verdicts else ""
    figure.suptitle(f"{verdicts.count('realised')} of the {len(sketches)} labelings are possible{open_ones}")
    _add_legend(figure, sketches, "outside lower center")
    return figure


def _add_legend(figure: Figure, sketches: Sequence[Sketch], place: _Below) -> None:
    handles = [_handle(*entry) for entry in legend(sketches)]
    figure.legend(handles=handles, loc=place, ncols=len(handles), handletextpad=0.3, columnspacing=1, borderpad=0)


def _handle(explained: str, words: str) -> Line2D | Patch:
    if mark := MARKS.get(explained):
        return Line2D([], [], color=mark.colour, marker=mark.shape, ls="", label=words)
    if explained == REGION:
        return Patch(facecolor=REGION, edgecolor=BLUE, label=words)
    if explained == HATCHED:
        return Patch(**_TOO_FINE, label=words)
    return Line2D([], [], color=INK, marker="o", ms=11, mfc="none", ls="", label=words)


def _show(axes: Axes, sketch: Sketch) -> None:
    _frame(axes, sketch)
    for shape in sketch.shapes:
        path = Path.make_compound_path(*(Path(each, closed=len(each) > 2) for each in shape.outlines))
        plain = {"facecolor": shape.fill, "edgecolor": shape.edge, "lw": 1.2, "ls": "--" if shape.is_dashed else "-"}
        axes.add_artist(PathPatch(path, **(_TOO_FINE if shape.fill == HATCHED else plain)))
    x, y = sketch.places[list(sketch.scene.culprits)].T
    axes.scatter(x, y, s=150 if sketch.is_small else 260, facecolors="none", edgecolors=INK, zorder=3)
    size = 80 if sketch.is_numbered else 42
    for label, mark in MARKS.items():
        x, y = sketch.places[[each == label for each in sketch.scene.labels]].T
        axes.scatter(x, y, s=size, c=mark.colour, marker=mark.shape, edgecolors=WHITE, lw=0.6, zorder=4)
    for place, name in sketch.names().items():
        axes.annotate(name, place, (0, 12), textcoords="offset points", color=INK, ha="center")


def _frame(axes: Axes, sketch: Sketch) -> None:
    axes.set(xlim=sketch.view[0], ylim=sketch.view[1], facecolor=sketch.background)
    if sketch.on_line:
        axes.axhline(0, color=GREY, lw=0.8, zorder=2)
        axes.set_yticks([])
    else:
        axes.set_aspect("equal")
    if sketch.is_small:
        axes.set(xticks=[], yticks=[])
    else:
        axes.locator_params("x" if sketch.on_line else "both", nbins=5)
        axes.ticklabel_format(axis="x" if sketch.on_line else "both", scilimits=(-3, 4))
