"""The board for an answer to an exercise, and the picture for a result."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from vcproofs.decide.meaning import FullMeaning
from vcproofs.drawing.witnesses import Witnesses
from vcproofs.hypotheses.classes.pools import HypothesisClass
from vcproofs.hypotheses.points import Points, points_of
from vcproofs.logic.budget import ANSWER_BUDGET, attempt
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.terms import App, Term, literal, subterms
from vcproofs.marking.kinds import question_of
from vcproofs.marking.kinds.example import Example
from vcproofs.marking.kinds.question import Question, Reading
from vcproofs.marking.kinds.shatter import Shatter, parameters_for
from vcproofs.marking.results import Picture
from vcproofs.marking.sheets import is_comment
from vcproofs.notation.answers import bare
from vcproofs.notation.errors import ReadError
from vcproofs.notation.points import split_witnesses, written_out
from vcproofs.notation.reading import read
from vcproofs.practice.board.cells import board, drawn_cell, labelings, solved_board, solved_cell, witnessed_cell
from vcproofs.practice.board.data import Board, Cell, Kept, Setup


class _Game(NamedTuple):
    family: HypothesisClass
    setup: Setup


def setup_for(family: HypothesisClass) -> Setup | None:
    """A board for any number of points, if the class labels points of the line or the plane."""
    domain = family.domain
    is_whole = all(each.sort is Sort.INTEGER for each in domain.coordinates)
    return Setup(domain.dimension, is_whole=is_whole) if domain.dimension <= 2 else None


def setup_of(question: Question[Any]) -> Setup | None:
    game = _game(question)
    return game.setup if game else None


def guarded(work: Callable[[], Board]) -> Board:
    """The board, or a note on why there is none."""
    try:
        return attempt(ANSWER_BUDGET, work) or Board(None, note="These points take too much work to show.")
    except ReadError as error:
        return Board(None, note=error.message)
    except Undefined as error:
        return Board(None, note=error.detail or "One of these points has no value.")
    except Unevaluable as error:
        return Board(None, note=f"These points cannot be shown: {error}.")


def particular(points: Term, family: HypothesisClass) -> Points:
    if points.free:
        raise ReadError("wrong-form", "Give particular points.")
    return points_of(written_out(points), family.domain, FullMeaning())


def board_of(spec: str, answer: str, kept: Kept, with_labelings: bool) -> Board | None:
    question = question_of(spec)
    game = _game(question)
    text = "\n".join(line for line in answer.splitlines() if not is_comment(line))
    return guarded(lambda: _board(question, game, text, kept, with_labelings)) if game else None


def picture(shown: Picture) -> Board:
    """The points of a result, with the labeling that failed or the hypothesis that was found."""

    def work() -> Board:
        term = read(shown.family)
        if term.free or not setup_for(family := FullMeaning().resolved(term)):
            return Board(None)
        points = particular(read(shown.points, sort=Sort.SET), family)
        if shown.labeling is None:
            return board(points)
        if not shown.parameters:
            return board(points, [solved_cell(Witnesses(family, points), shown.labeling)])
        parameters = {name: read(text) for name, text in shown.parameters.items()}
        return board(points, [drawn_cell(family, shown.labeling, "realised", parameters)])

    return guarded(work)


def _game(question: Question[Any]) -> _Game | None:
    term = question.family if isinstance(question, Shatter) and not question.indices else _only_class(question)
    if term is None:
        return None
    try:
        family = FullMeaning().resolved(term)
    except (Undefined, Unevaluable):
        return None
    setup = setup_for(family)
    if setup and isinstance(question, Shatter):
        size = literal(question.size)
        names = family.spelling.names if question.needs_witnesses else ()
        setup = Setup(setup.dimension, int(size) if size else None, bool(question.points), setup.is_whole, names)
    return _Game(family, setup) if setup else None


def _only_class(question: Question[Any]) -> Term | None:
    """The class of an `example` that asks for just a set of points, and speaks of one class on them."""
    if not isinstance(question, Example) or [each.sort for each in question.sought] != [Sort.SET]:
        return None
    about = (each for requirement in question.requirements for each in subterms(requirement) if isinstance(each, App))
    classes = {each.args[0] for each in about if each.args and each.args[0].sort is Sort.CLASS and each.free}
    return classes.pop() if len(classes) == 1 and not any(each.free for each in classes) else None


def _board(question: Question[Any], game: _Game, text: str, kept: Kept, with_labelings: bool) -> Board:
    if isinstance(question, Shatter):
        source, lines = split_witnesses(bare(text)) if text.strip() else (None, [])
        head = source.text if source and not question.points else ""
        typed = question.read(head, Reading()).points if head else question.points
    else:
        typed = next(iter(question.read(text, Reading()).values())) if text.strip() else None
    points = particular(typed, game.family) if typed else ()
    if not with_labelings:
        return board(points)
    if not (isinstance(question, Shatter) and question.needs_witnesses):
        return solved_board(game.family, points, kept)
    # Here finding the hypotheses is the exercise, so only the learner's own are drawn.
    offered = dict(_offered(question, head, [line.text for line in lines], len(points)))
    cells = (
        witnessed_cell(game.family, points, labels, offered[labels]) if labels in offered else Cell(labels, "open")
        for labels in labelings(len(points))
    )
    return board(points, cells)


def _offered(question: Shatter, head: str, lines: list[str], count: int) -> Iterator[tuple[str, dict[str, Term]]]:
    """Each line is read by itself, so that the one being typed does not hide the others."""
    for line in lines:
        with suppress(ReadError, Undefined):
            for witness in question.read(f"{head}\n{line}", Reading()).witnesses:
                for labels in [witness.labeling] if witness.labeling else labelings(count):
                    parameters = parameters_for(witness, labels, {})
                    if not any(value.free for value in parameters.values()):
                        yield labels, parameters
