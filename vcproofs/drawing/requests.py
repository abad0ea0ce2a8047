"""Reading the text of a request for a picture, and saying why one cannot be met."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from vcproofs.decide.meaning import FullMeaning
from vcproofs.drawing.pictures import Refusal
from vcproofs.drawing.scenes import Stage
from vcproofs.drawing.sketches import Sketch
from vcproofs.drawing.style import BadRequest
from vcproofs.hypotheses.classes.spellings import BadWitness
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

_T = TypeVar("_T")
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

    def sketch(
        self, family: str, points: str, labels: str | None, hypothesis: Mapping[str, str], wrong: Sequence[int] = ()
    ) -> Sketch:
        stage = self.stage(family, points)
        signs = read_labeling(clean(labels), open_labels=True).signs if labels else None
        if signs and len(signs) != len(stage.points):
            raise BadRequest(f"The labeling {signs} has {len(signs)} signs, for {len(stage.points)} points.")
        parameters = {name: self.closed(value) for name, value in hypothesis.items()}
        scene = stage.mislabelled(signs, parameters, wrong) if signs and wrong else stage.scene(signs, parameters)
        return Sketch(stage, scene)


def unless_refused(work: Callable[[], _T]) -> _T | Refusal:
    try:
        with allowance(_WORK):
            return work()
    except ReadError as error:
        return Refusal(error.message, is_bad_input=True)
    except (BadRequest, BadWitness) as error:
        return Refusal(str(error), is_bad_input=True)
    except Undefined as error:
        return Refusal(error.detail or f"{plain(error.culprit)} has no value here.", is_bad_input=True)
    except (Unevaluable, TooLarge, OutOfBudget) as error:
        return Refusal(f"This could not be worked out: {error}.", is_bad_input=False)
