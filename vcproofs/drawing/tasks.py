"""From the text of a request to the bytes of a picture. This runs in a worker."""

from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from vcproofs.drawing import curves, panels
from vcproofs.drawing.pictures import Refusal
from vcproofs.drawing.requests import Reader, unless_refused
from vcproofs.drawing.sketches import Sketch
from vcproofs.drawing.style import GREY, BadRequest
from vcproofs.hypotheses.labelings import every_labeling
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import variables_of
from vcproofs.notation.printing import plain
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope

MAX_GRID_POINTS = 6
_SETTINGS: dict[Any, Any] = {
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
    "savefig.dpi": 150,
    # Text stays text, which is quicker to draw, and smaller.
    "svg.fonttype": "none",
    # With a fixed salt and no dates, the same request gives the same bytes.
    "svg.hashsalt": "vcproofs",
}
_NO_DATES: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def labeling(reader: Reader, family: str, points: str, labels: str | None, hypothesis: Mapping[str, str]) -> Figure:
    return panels.one_panel(reader.sketch(family, points, labels, hypothesis))


def grid(reader: Reader, family: str, points: str) -> Figure:
    stage = reader.stage(family, points)
    if len(stage.points) > MAX_GRID_POINTS:
        raise BadRequest(f"A grid is drawn for at most {MAX_GRID_POINTS} points.")
    scenes = (stage.scene(labels, {}) for labels in every_labeling(len(stage.points)))
    return panels.all_panels([Sketch(stage, scene, is_small=True) for scene in scenes])


def growth(reader: Reader, family: str, up_to: int) -> Figure:
    return curves.growth_figure(
        reader.closed(family, Sort.CLASS), plain(read(family, Scope(reader.context, open=True))), up_to
    )


def bound(reader: Reader, expressions: Sequence[str], start: int, end: int) -> Figure:
    terms = {text: reader.term(text, Sort.REAL) for text in expressions}
    variables = variables_of(*terms.values())
    if len(variables) != 1:
        names = ", ".join(each.name for each in variables) or "none"
        raise BadRequest(f"A bound is drawn against one variable, and here there are: {names}. Fix others with `let`.")
    return curves.bound_figure(terms, variables[0], start, end)


_KINDS: Mapping[str, Callable[..., Figure]] = {"labeling": labeling, "grid": grid, "growth": growth, "bound": bound}


def run(kind: str, file_format: str, given: str, arguments: tuple[object, ...]) -> bytes | Refusal:
    def rendered() -> bytes:
        output = BytesIO()
        with rc_context(_SETTINGS):
            figure = _KINDS[kind](Reader(given), *arguments)
            figure.savefig(output, format=file_format, metadata=_NO_DATES[file_format])
        return output.getvalue()

    return unless_refused(rendered)
