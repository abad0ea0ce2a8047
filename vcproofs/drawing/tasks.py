"""From the text of a request to the bytes of a picture. This runs in a worker."""

from collections.abc import Callable, Mapping, Sequence

from matplotlib.figure import Figure

from vcproofs.decide.meaning import FullMeaning
from vcproofs.drawing import curves, panels
from vcproofs.drawing.pictures import Refusal
from vcproofs.drawing.scenes import Stage
from vcproofs.drawing.style import BadRequest, rendered
from vcproofs.hypotheses.classes.spellings import BadWitness
from vcproofs.hypotheses.labelings import every_labeling
from vcproofs.logic.budget import ANSWER_BUDGET, OutOfBudget, TooLarge, allowance
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import Term, variables_of
from vcproofs.notation.cleaning import clean
from vcproofs.notation.errors import ReadError
from vcproofs.notation.givens import read_givens
from vcproofs.notation.labelings import read_labeling
from vcproofs.notation.printing import plain
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope

MAX_GRID_POINTS = 6
_WORK = 3 * ANSWER_BUDGET


class Reader:
    def __init__(self, given: str) -> None:
        self.context = read_givens(given)

    def term(self, text: str, sort: Sort | None = None) -> Term:
        return self.context.expand(read(text, Scope(self.context, open=True), sort))

    def closed(self, text: str, sort: Sort | None = None) -> Term:
        term = self.term(text, sort)
        if term.free:
            raise BadRequest(f"`{variables_of(term)[0].name}` has no value. Give it one with `let`.")
        return term

    def stage(self, family: str, points: str) -> Stage:
        return Stage(*FullMeaning().class_and_points(self.closed(family, Sort.CLASS), self.closed(points, Sort.SET)))


def labeling(
    reader: Reader,
    family: str,
    points: str,
    labels: str | None,
    hypothesis: Mapping[str, str],
    wrong: Sequence[int] = (),
) -> Figure:
    stage = reader.stage(family, points)
    signs = read_labeling(clean(labels), open_labels=True).signs if labels else None
    if signs and len(signs) != len(stage.points):
        raise BadRequest(f"The labeling {signs} has {len(signs)} signs, for {len(stage.points)} points.")
    parameters = {name: reader.closed(value) for name, value in hypothesis.items()}
    scene = stage.mislabelled(signs, parameters, wrong) if signs and wrong else stage.scene(signs, parameters)
    return panels.one_panel(stage, scene)


def grid(reader: Reader, family: str, points: str) -> Figure:
    stage = reader.stage(family, points)
    if len(stage.points) > MAX_GRID_POINTS:
        raise BadRequest(f"A grid is drawn for at most {MAX_GRID_POINTS} points.")
    return panels.all_panels(stage, [stage.scene(labels, {}) for labels in every_labeling(len(stage.points))])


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
    try:
        with allowance(_WORK):
            return rendered(lambda: _KINDS[kind](Reader(given), *arguments), file_format)
    except ReadError as error:
        return Refusal(error.message, is_bad_input=True)
    except (BadRequest, BadWitness) as error:
        return Refusal(str(error), is_bad_input=True)
    except Undefined as error:
        return Refusal(error.detail or f"{plain(error.culprit)} has no value here.", is_bad_input=True)
    except (Unevaluable, TooLarge, OutOfBudget) as error:
        return Refusal(f"This could not be worked out: {error}.", is_bad_input=False)
