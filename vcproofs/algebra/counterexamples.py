"""The search for a point at which the givens hold and a statement does not. The evaluator confirms what is found."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice, product

from vcproofs.algebra.abstraction import Abstraction
from vcproofs.algebra.boundaries import turning_values
from vcproofs.algebra.comparisons import negated
from vcproofs.algebra.knowledge import knowing
from vcproofs.algebra.poly import Poly, tidy
from vcproofs.algebra.routine import Hypotheses, applicable_instances, with_definedness
from vcproofs.algebra.sampling import (
    TIDY_DRAWS,
    Point,
    Sampler,
    Truths,
    closing_in,
    is_plain_number,
    quick_points,
    simple_values,
)
from vcproofs.logic.algebraic import Exact
from vcproofs.logic.budget import attempt
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import Meaning, Undefined, Unevaluable
from vcproofs.logic.outcomes import Refuted
from vcproofs.logic.sorts import Sort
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
    add,
    all_of,
    app,
    number,
    operator_of,
    subterms,
    variables_of,
)
from vcproofs.logic.values import Infinite, term_of
from vcproofs.solvers.smt import Engine, Satisfiable, solve

_DRAWS = 260
_SMALL = 12
_STARTS = 6
_SEARCH_WORK = 35_000
_CHECK_WORK = 10_000
_SOLVER_WORK = 4_000
_DIE = App("die")


def _table(*rows: str) -> Term:
    return app("finite", App("set", tuple(map(Labels, rows))))


def _line(*places: int) -> Term:
    return App("set", tuple(map(Num, places)))


# A table stands for a class on an infinite domain whose further points copy the last one.
_CLASSES = (
    App("thresholds"),
    _table("-", "+"),
    _table("-"),
    _table("--", "-+", "+-", "++"),
    _table("--", "-+", "++"),
    _table("---", "+--", "-+-", "--+"),
    _table("--", "++"),
    _table("--", "+-"),
    _table(*("-" + "".join(signs) for signs in product("-+", repeat=3))),
    _table("+++", "-++", "+-+", "++-"),
    _table(*map("".join, product("-+", repeat=3))),
    app("intervals", ONE),
    _table("+"),
    App("convex"),
)
_CHOICES: dict[Sort, Sequence[Term]] = {
    Sort.CLASS: _CLASSES,
    Sort.SET: (_line(1), _line(1, 2), _line(1, 2, 3), _line(2, 3, 4), _line(1, 2, 3, 4)),
    Sort.POINT: tuple(App("tuple", (Num(x), Num(y))) for x, y in product(range(3), repeat=2)),
    Sort.LABELING: tuple(Labels("".join(signs)) for size in (1, 2, 3) for signs in product("+-", repeat=size)),
    Sort.TRUTH: (FALSE, TRUE, app("<=", _DIE, Num(3)), app(">=", _DIE, Num(3)), app("=", _DIE, ONE)),
    Sort.REAL: (ZERO, ONE, number(Fraction(1, 2)), Num(2), number(-1)),
}


def _choices(variable: Var) -> Sequence[Term]:
    values = _CHOICES[Sort.REAL if variable.sort is Sort.INTEGER else variable.sort]
    if variable.random and variable.sort is Sort.REAL:
        values = (app("if", app("<=", _DIE, Num(3)), ONE, ZERO), number(Fraction(1, 2)), ZERO)
    if not variable.takes:
        return values
    arguments = _arguments(variable)
    if variable.sort is Sort.TRUTH:
        bodies = [*values, app("=", _DIE, arguments[0])]
    elif variable.random:
        bodies = list(values)
    else:
        spikes = [
            app("if", app("=", arguments[-1], number(at)), number(c), ONE) for at in (-1, 0, 1, 2) for c in (-1, 2)
        ]
        bodies = [*values, add(*arguments), app("neg", arguments[0]), *spikes]
    return [Bind("lambda", arguments, body) for body in bodies]


def _arguments(function: Var) -> tuple[Var, ...]:
    names = "ijk" if function.takes[0] is Sort.INTEGER else "xyz"
    return tuple(Var(names[place] if place < 3 else f"x{place}", sort) for place, sort in enumerate(function.takes))


class Search:
    def __init__(self, statement: Term, hypotheses: Hypotheses, meaning: Meaning) -> None:
        self.statement = statement
        self.hypotheses = hypotheses
        self.meaning = meaning
        self.truths = Truths(meaning, _CHECK_WORK)
        self.variables = tuple(variables_of(statement, *hypotheses))
        self.only_numbers = all(map(is_plain_number, self.variables))
        self.held_at = 0  # how many points of the domain the statement was true at

    @cached_property
    def _sampler(self) -> Sampler:
        choices = {variable: _choices(variable) for variable in self.variables if not is_plain_number(variable)}
        return Sampler(self.variables, self.hypotheses, [self.statement], choices, self.meaning)

    def _quick_points(self) -> Iterator[Point]:
        return quick_points(self.variables, self.hypotheses)

    def quickly(self, count: int | None = None) -> Refuted | None:
        """At the first `count` of a few points that do not depend on the statement."""
        if not self.only_numbers:
            return None
        return attempt(_SEARCH_WORK, lambda: self._first(islice(self._quick_points(), count)))

    def tidily(self) -> Refuted | None:
        """At small, round values, those beside the statement's own boundaries included."""
        return self.quickly() or attempt(_SEARCH_WORK // 2, lambda: self._first(self._sampler.points(TIDY_DRAWS)))

    def widely(self) -> Refuted | None:
        """Also at large and tiny values, and very close to boundaries."""
        return (
            attempt(_SEARCH_WORK // 2, lambda: self._first(self._across_boundaries()))
            or attempt(_SEARCH_WORK // 2, lambda: self._first(self._on_boundaries()))
            or attempt(_SEARCH_WORK, lambda: self._first(self._sampler.points(3 * TIDY_DRAWS)))
        )

    def _on_boundaries(self) -> Iterator[Point]:
        """A strict comparison differs from a weak one only where its sides are equal, and a divisor is rarely zero."""
        if not self.only_numbers:
            return
        edges = list(dict.fromkeys(turning_values(self.statement, self.hypotheses)))
        for start, (variable, edge) in product(islice(self._quick_points(), _STARTS), edges):
            exact = substitute(edge, {each: term_of(start[each]) for each in edge.free})
            try:
                value = evaluate(exact, exact=False)
            except (Undefined, Unevaluable):
                continue
            if isinstance(value, int | Fraction) and (variable.sort is Sort.REAL or value.denominator == 1):
                yield {**start, variable: tidy(value)}
            elif variable.sort is Sort.REAL and not isinstance(value, Infinite):
                yield {**start, variable: exact}

    def _across_boundaries(self) -> Iterator[Point]:
        """Two conditions that are not equivalent differ beside the place where one of them turns from true to false."""
        if operator_of(self.statement) not in ("=>", "<=>") or not self.only_numbers:
            return
        starts = list(self._quick_points())
        for start, variable, side in product(
            starts[:1] + starts[-2:], variables_of(self.statement), self.statement.children
        ):
            yield from closing_in(side, variable, start, self.meaning)

    def thoroughly(self) -> Refuted | None:
        return (
            self.widely()
            or attempt(_SEARCH_WORK, lambda: self._first(self._from_the_solver()))
            or attempt(_SEARCH_WORK, lambda: self._first(self._sampler.points(_DRAWS)))
        )

    def _first(self, points: Iterator[Point]) -> Refuted | None:
        for point in points:
            if self._failure(point) is not None:
                point = self._simplest(point)
                failure = self._failure(point)
                values = {variable: term_of(point[variable]) for variable in self.variables}
                if isinstance(failure, Undefined):
                    return Refuted(values, reason=failure.reason, culprit=failure.culprit, detail=failure.detail)
                return Refuted(values)
        return None

    def _failure(self, point: Point) -> bool | Undefined | None:
        """False, or why the statement is undefined, if this is a counterexample."""
        found = self.truths.at(self.statement, point)
        self.held_at += found is True
        if found is True or found is None:
            return None
        # Stand-ins for arbitrary classes and sets need not fit each other, and that is no fault of the statement.
        is_misfit = isinstance(found, Undefined) and found.reason in ("mismatch", "infinite")
        if is_misfit and not all(is_plain_number(each) or each.sort is Sort.POINT for each in self.variables):
            return None
        return found if all(self.truths.at(each, point) is True for each in self.hypotheses) else None

    def _simplest(self, point: Point) -> Point:
        numbers = [variable for variable in self.variables if is_plain_number(variable)]
        # Making one value simpler often lets another follow, so each gets a second turn.
        for variable in numbers * (2 if self.only_numbers and len(numbers) > 1 else 1):
            for value in simple_values(variable)[: 12 if self.only_numbers else 5]:
                if value == point[variable]:
                    break
                if self._failure({**point, variable: value}) is not None:
                    point = {**point, variable: value}
                    break
            while isinstance(large := point[variable], int) and large > _SMALL:
                smaller = ({**point, variable: each} for each in (large // 16, large // 2, large * 7 // 8))
                if not (found := next((each for each in smaller if self._failure(each) is not None), None)):
                    break
                point = found
        return point

    def _from_the_solver(self) -> Iterator[Point]:
        """Models of the abstraction. An unknown function is a table, with its value at one more point elsewhere."""
        functions = [each for each in self.variables if each.takes and each.sort is Sort.REAL and not each.random]
        if not all(is_plain_number(each) or each in functions for each in self.variables):
            return
        hypotheses = with_definedness(self.hypotheses)
        k = knowing(hypotheses)
        elsewhere = {each: app("apply", each, *(Var("#z", sort) for sort in each.takes)) for each in functions}
        wanted = all_of([self.statement, *(app("=", each, each) for each in elsewhere.values())])
        statements = [*hypotheses, *applicable_instances(k, (), wanted, hypotheses), negated(self.statement)]
        problem = Abstraction(k, statements, rich=False)
        for formulas, engine in [(problem.linear(), Engine.GENERAL), *problem.with_products()]:
            answer = solve(formulas, engine, _SOLVER_WORK)
            if isinstance(answer, Satisfiable):
                model = {Poly({monomial: 1}): answer.model.get(name, 0) for monomial, name in problem.variables.items()}
                numbers: Point = {}
                for variable in filter(is_plain_number, self.variables):
                    form = k.normal(variable)
                    numbers[variable] = model.get(form, 0) if form.constant is None else form.constant
                if all(isinstance(value, int) or each.sort is Sort.REAL for each, value in numbers.items()):
                    for default in (None, 1, 0) if functions else (None,):
                        defaults = {
                            f: model.get(k.normal(at), 0) if default is None else default for f, at in elsewhere.items()
                        }
                        yield {**numbers, **{f: _function(f, model, numbers, defaults[f]) for f in functions}}


def _function(function: Var, model: Mapping[Poly, Exact], numbers: Point, default: Exact) -> Term:
    arguments = _arguments(function)
    table: dict[tuple[Term, ...], Exact] = {}
    for form, value in model.items():
        atom = form.term
        if operator_of(atom) == "apply" and atom.children[0] == function:
            if any(operator_of(each) == "apply" for arg in atom.children[1:] for each in subterms(arg)):
                continue
            try:
                table.setdefault(tuple(term_of(evaluate(arg, numbers)) for arg in atom.children[1:]), value)
            except (Undefined, Unevaluable):
                continue
    body = term_of(default)
    for place, value in table.items():
        if value != default:
            body = app(
                "if", all_of(app("=", *pair) for pair in zip(arguments, place, strict=True)), term_of(value), body
            )
    return Bind("lambda", arguments, body)
