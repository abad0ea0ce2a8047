"""For each kind of exercise, what has to be a theorem for an answer to earn its marks.

An answer is a tuple of terms here: the reading of what was typed.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from vcproofs.logic.definedness import conditions, defined, has_a_hypothesis
from vcproofs.logic.goals import asserted, premises_of
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Labels,
    Num,
    Term,
    Var,
    all_of,
    app,
    conjuncts,
    implies,
    literal,
    number,
    operator_of,
    subtract,
    variables_of,
    with_children,
)
from vcproofs.statements.precision import Precision
from vcproofs.statements.settings import Setting

Answer = tuple[Term, ...]


class Goal(NamedTuple):
    """The statement is defined and true wherever the givens are."""

    givens: tuple[Term, ...]
    statement: Term

    @property
    def premises(self) -> tuple[Term, ...]:
        return premises_of(self.givens)

    @property
    def claim(self) -> Term:
        return asserted(self.statement)

    @property
    def closed(self) -> Term:
        """The same as one statement with no free variable."""
        whole = implies(all_of(self.premises), self.claim)
        return Bind("forall", tuple(variables_of(whole)), whole) if whole.free else whole


class Demand(NamedTuple):
    """That some goals, which share their givens, hold, and that others do not."""

    held: tuple[Goal, ...]
    denied: tuple[Goal, ...] = ()

    @property
    def premises(self) -> tuple[Term, ...]:
        return self.held[0].premises if self.held else ()

    @property
    def claim(self) -> Term:
        """What the kernel is asked for, from no hypotheses but the premises and the library."""
        return all_of([*(each.claim for each in self.held), *(app("not", each.closed) for each in self.denied)])


def demands(setting: Setting, verdict: str, answer: Answer) -> list[Demand]:
    """Any one of these earns the verdict. There is none for an answer of the wrong shape."""
    return list(_KINDS[setting.keys["kind"]](setting, verdict, answer)) if verdict in ("correct", "partial") else []


def givens_with(setting: Setting, term: Term) -> tuple[Term, ...]:
    """An answer has to be right wherever the author's term is defined."""
    return (*setting.context.hypotheses, *conjuncts(defined(term)))


def is_the_value(setting: Setting, term: Term, value: Term) -> Term:
    precision, numeral = Precision.of(setting.keys), literal(term)
    if precision and numeral is not None and operator_of(term) != "/" and not value.free and value.sort in NUMERIC:
        return precision.agrees(value, numeral)
    return app("=", term, value)


def value_goals(setting: Setting, answer: Answer) -> list[Goal]:
    """One for each entry of each spelling. A statement among them says how a spelling was rounded."""
    value = setting.term("equals")
    statements: list[Term] = []
    for term in answer:
        if term.sort is Sort.TRUTH:
            statements.append(term)
        elif operator_of(term) == operator_of(value) == "tuple" and len(term.children) == len(value.children):
            statements += [is_the_value(setting, *pair) for pair in zip(term.children, value.children, strict=True)]
        else:
            statements.append(is_the_value(setting, term, value))
    return [Goal(givens_with(setting, value), each) for each in statements]


def _value(setting: Setting, verdict: str, answer: Answer) -> Iterator[Demand]:
    if verdict == "correct" and any(each.sort is not Sort.TRUTH for each in answer):
        yield Demand(tuple(value_goals(setting, answer)))


def solution_goals(setting: Setting, solution: Term) -> Iterator[tuple[Goal, ...]]:
    """Exactly, and then to the digits asked for."""
    relation, unknown = setting.term("relation", Sort.TRUTH), setting.term("for")
    givens, precision = givens_with(setting, relation), Precision.of(setting.keys)
    yield Goal(givens, app("=>", solution, relation)), Goal(givens, app("=>", relation, solution))
    if precision is None or relation.free != {unknown} or not isinstance(unknown, Var):
        return
    strongest, weakest = (precision.moved(solution, outwards) for outwards in (False, True))
    if strongest != FALSE:
        yield Goal(givens, app("=>", strongest, relation)), Goal(givens, app("=>", relation, weakest))
    elif operator_of(relation) == "=" and (value := literal(solution.children[1])) is not None:
        # The sides of the equation change places between the ends, and are equal nowhere else.
        ends = (substitute(subtract(*relation.children), {unknown: number(end)}) for end in precision.window(value))
        yield Goal(givens, app("=>", relation, weakest)), Goal(givens, app("<=", app("*", *ends), ZERO))


def sufficiency_goals(setting: Setting, solution: Term) -> tuple[Goal, Goal]:
    """That the solution is enough, and the goal that it never holds, which has to fail."""
    sufficient = next(solution_goals(setting, solution))[0]
    return sufficient, sufficient._replace(statement=app("not", solution))


def _solve(setting: Setting, verdict: str, answer: Answer) -> Iterator[Demand]:
    if len(answer) == 1 and verdict == "correct":
        yield from map(Demand, solution_goals(setting, answer[0]))
    elif len(answer) == 1:
        sufficient, never = sufficiency_goals(setting, answer[0])
        yield Demand((sufficient,), (never,))


def example_goals(setting: Setting, answer: Answer) -> list[tuple[Term, Goal]]:
    """Each requirement, and its goal. A given that speaks of what is sought is part of the task."""
    values, required = dict(zip(setting.sought, answer, strict=True)), setting.term("such_that", Sort.TRUTH)
    givens = tuple(each for each in setting.context.hypotheses if each.free.isdisjoint(values))
    wholes = (app("is_integer", each) for each in values if each.sort is Sort.INTEGER)
    tasks = (each for each in setting.context.hypotheses if each not in givens)
    requirements = (*_existence(values), *wholes, *tasks, *conjuncts(required))
    return [(each, Goal(givens, substitute(each, values))) for each in requirements]


def _existence(values: Mapping[Var, Term]) -> Iterator[Term]:
    """That each value is one. The requirements need not look at all of it."""
    for variable, value in values.items():
        if variable.sort in NUMERIC:
            yield app("=", variable, variable)
        elif variable.sort is Sort.CLASS and not has_a_hypothesis(value):
            yield app("=", app("growth", variable, ZERO), ONE)
        elif variable.sort in (Sort.POINT, Sort.SET):
            yield from (each.statement for each in conditions(value))


def _example(setting: Setting, verdict: str, answer: Answer) -> Iterator[Demand]:
    if verdict == "correct" and len(answer) == len(setting.sought):
        yield Demand(tuple(goal for _, goal in example_goals(setting, answer)))


def shatter_goals(setting: Setting, answer: Answer) -> list[Goal] | None:
    """The answer is the points, and then a `gives` for each witness."""
    keys, family, (points, *witnesses) = setting.keys, setting.term("class", Sort.CLASS), answer
    fixed = setting.term("points", Sort.SET) if "points" in keys else None
    size = app("size", fixed) if fixed else setting.term("size", Sort.REAL)
    if any(operator_of(each) != "gives" or each.children[:2] != (family, points) for each in witnesses):
        return None
    is_listed = operator_of(points) == "set" and not (size.free or family.free)
    if is_listed and (fixed or keys.get("witnesses")):
        labelings = (Labels("".join(signs)) for signs in product("-+", repeat=len(points.children)))
        if not all(map({each.children[2] for each in witnesses}.__contains__, labelings)):
            return None
    # The points of a shattered list are distinct.
    right_points = app("=", Num(len(points.children)) if is_listed else app("size", points), size)
    right_points = right_points if fixed is None else TRUE if fixed == points else app("=", points, fixed)
    return [
        Goal(setting.context.hypotheses, each) for each in (right_points, app("shatters", family, points), *witnesses)
    ]


def _shatter(setting: Setting, verdict: str, answer: Answer) -> Iterator[Demand]:
    if verdict == "correct" and answer and (goals := shatter_goals(setting, answer)):
        yield Demand(tuple(goals))


def statement_goals(setting: Setting) -> list[Goal]:
    """Of a `true-false` or a `choice`. Where the statements are prose, each is just a name."""
    keys = setting.keys
    if "key" in keys:
        names = (
            [f"option {place}" for place, _ in enumerate(keys["options"], 1)] if "options" in keys else ["statement"]
        )
        return [Goal((), Var(name, Sort.TRUTH)) for name in names]
    statements = setting.options() if "options" in keys else [setting.term("statement", Sort.TRUTH)]
    return [Goal(setting.context.hypotheses, each) for each in statements]


def _truth_values(setting: Setting, verdict: str, answer: Answer) -> Iterator[Demand]:
    goals = statement_goals(setting)
    if verdict != "correct" or len(answer) != len(goals) or not set(answer) <= {TRUE, FALSE}:
        return
    held, denied = ([goal for goal, said in zip(goals, answer, strict=True) if said == each] for each in (TRUE, FALSE))
    if "key" in setting.keys:
        yield Demand((*held, *(Goal((), app("not", each.statement)) for each in denied)))
    else:
        yield Demand(tuple(held), tuple(denied))


def stated_parts(claim: Term) -> list[Term]:
    """What earns partial credit: the parts joined by `and`, and the two halves of a particular class's dimension."""
    if operator_of(claim) in ("=>", "forall"):
        place = int(operator_of(claim) == "=>")
        before, after = claim.children[:place], claim.children[place + 1 :]
        return [with_children(claim, [*before, part, *after]) for part in stated_parts(claim.children[place])]
    sides = claim.children if operator_of(claim) == "=" else ()
    if any(operator_of(side) in ("vcdim", "breakpoint") and not side.free for side in sides):
        return [App(op, sides) for op in (">=", "<=")]
    return conjuncts(claim) or [claim]


def _proof(setting: Setting, verdict: str, answer: Answer) -> Iterator[Demand]:
    claim = setting.term("claim", Sort.TRUTH)
    for each in [claim] if verdict == "correct" else stated_parts(claim):
        yield Demand((Goal(setting.context.hypotheses, each),))


_KINDS: dict[str, Callable[[Setting, str, Answer], Iterator[Demand]]] = {
    "value": _value,
    "solve": _solve,
    "example": _example,
    "shatter": _shatter,
    "true-false": _truth_values,
    "choice": _truth_values,
    "proof": _proof,
    "prose": lambda *_: iter(()),
}
