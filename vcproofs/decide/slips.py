"""Recognising the usual mistakes, by finding the small change that would make a false statement true."""

from collections.abc import Iterator

from vcproofs.algebra.routine import Hypotheses, is_plain
from vcproofs.algebra.sampling import fails_at, fails_at_first_sight
from vcproofs.logic.budget import attempt
from vcproofs.logic.outcomes import Refuted
from vcproofs.logic.sorts import MIRRORED
from vcproofs.logic.terms import ONE, App, Num, Term, app, operator_of, with_children

_WORK = 12_000
_POINTS = 4
_TWO = Num(2)
_INEQUALITIES = ("<", "<=", ">", ">=")


def slip_in(statement: Term, hypotheses: Hypotheses, refuted: Refuted) -> str | None:
    """The name of a slip, if mending that one thing gives a statement that is proved."""

    def search() -> str | None:
        for name, mended in _mendings(statement):
            fails = fails_at(mended, dict(refuted.values)) or fails_at_first_sight(mended, hypotheses, _POINTS)
            if not fails and all(is_plain(each, hypotheses) for each in _directions(mended)):
                return name
        return None

    return attempt(_WORK, search)


def _directions(statement: Term) -> list[Term]:
    sides = statement.children
    return [App("=>", sides), App("=>", sides[::-1])] if operator_of(statement) == "<=>" else [statement]


def _mendings(statement: Term) -> Iterator[tuple[str, Term]]:
    op, sides = operator_of(statement), statement.children
    if op in ("=>", "<=>") and operator_of(sides[1]) in _INEQUALITIES:
        flipped = App(MIRRORED[str(operator_of(sides[1]))], sides[1].children)
        yield "flipped", app("<=>", sides[0], flipped)
    if op in _INEQUALITIES:
        yield "reversed", App(MIRRORED[str(op)], sides)
    # Only an exact relation shows where a factor went: a weaker bound can be reached by many changes.
    exact = App("<=>" if op == "=>" else "=", sides) if op in ("=>", *_INEQUALITIES) else statement
    if operator_of(exact) in ("=", "<=>"):
        yield from (("factor-two", each) for each in _without_a_two(exact))
    if op == "=":
        yield from (("factor-two", app("=", app("*", _TWO, a), b)) for a, b in (sides, sides[::-1]))
        yield "sign", app("=", app("neg", sides[0]), sides[1])
    if op == "<=>":
        yield from (("one-way", App("=>", pair)) for pair in (sides, sides[::-1]))


def _without_a_two(term: Term) -> Iterator[Term]:
    for place, child in enumerate(term.children):
        changed = [ONE] if child == _TWO and operator_of(term) in ("*", "/") else _without_a_two(child)
        for each in changed:
            yield with_children(term, [*term.children[:place], each, *term.children[place + 1 :]])
