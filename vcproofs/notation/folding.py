"""Reading expands every `let`, `dot` and `avg`. This folds them back, into terms that are fit only for printing."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from vcproofs.logic.enumerating import as_over_a_set
from vcproofs.logic.set_sorts import is_set, view
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import fresh, instance
from vcproofs.logic.terms import INFINITY, ONE, ZERO, App, Bind, Num, Term, Var, all_of, app, operator_of, with_children
from vcproofs.notation.patterns import Matcher

Definitions = tuple[tuple[Var, Term], ...]

_INTERNAL = re.compile(r"#(?P<own>[^\W\d]\w?'*)|#.*")
_SMALLEST_GUESSED = 3
# Beside the binders. No other term need be tried against the patterns below.
_TOPS_OF_EXPANSIONS = ("sqrt", "/", "neg", "+", "and")


@dataclass(frozen=True)
class Folder:
    """A term that comes straight from the reader shows by its spans which of its parts were expanded.

    The checker caches terms without regard to spans, so in one of those the folder `guesses` by the form alone.
    """

    definitions: Definitions = ()
    guesses: bool = False

    def __call__(self, term: Term) -> Term:
        if not term.children and not isinstance(term, Num):
            return term
        term = _with_public_names(term)
        folded = self._abbreviated(term)
        if not folded and (isinstance(term, Bind) or operator_of(term) in _TOPS_OF_EXPANSIONS):
            folded = self._of_vectors(term) or self._called(term)
        return folded or with_children(term, [self(each) for each in term.children])

    def _is_made(self, term: Term) -> bool:
        """Whether the reader built it, as a part of something that was written more briefly."""
        return self.guesses or term.span is None

    def _abbreviated(self, term: Term) -> Term | None:
        for name, value in reversed(self.definitions):
            holes, pattern = (value.variables, value.body) if isinstance(value, Bind) and name.takes else ((), value)
            if self.guesses or pattern.span is None:
                is_likely = pattern.size >= _SMALLEST_GUESSED
            else:
                is_likely = pattern.span == term.span
            if not is_likely or isinstance(pattern, Var) or operator_of(pattern) != operator_of(term):
                continue
            if (found := Matcher.values(pattern, term, frozenset(holes))) is not None:
                if not holes:
                    return name
                if len(found) == len(holes):
                    return app("apply", name, *(self(found[each]) for each in holes))
        return None

    def _of_vectors(self, term: Term) -> Term | None:
        match term:
            case App("sqrt", (Bind("sum", (j,), App("^", (entry, Num(2))) as square, (Num(1), _)),)):
                return self._about(j, square, "norm", entry)
            case Bind("sum", (j,), App("*", (one, other)) as product, (Num(1), _)):
                return self._about(j, product, "dot", one, other)
            case Bind("forall", (j,), App("=", (one, other)) as equation, (Num(1), _)) if self._is_made(equation):
                sides = [self._vector(self(each), j) if each != ZERO else each for each in (one, other)]
                is_whole = one != ZERO and None not in sides and (not self.guesses or _has_entries(equation, j))
                return App("=", tuple(filter(None, sides))) if is_whole else None
            case Bind("vector", (j,), entry, (Num(1), _)):
                return self._vector(self(entry), j)
        return None

    def _about(self, index: Var, made: Term, function: str, *entries: Term) -> Term | None:
        if not self._is_made(made) or (self.guesses and not _has_entries(made, index)):
            return None
        vectors = [self._vector(self(each), index) for each in entries]
        return None if None in vectors else _call(function, *filter(None, vectors))

    def _vector(self, entry: Term, index: Var) -> Term | None:
        """The vector that has this folded entry at each index."""
        varying = [each for each in entry.children if index in each.free]
        match entry:
            case App("coordinate" | "apply", (vector, place)) if place == index and index not in vector.free:
                return vector
            case App("if", (App("=", (place, which)), Num(1), Num(0))) if place == index and index not in which.free:
                return _call("unit", which)
            case App("+" | "neg", parts) if len(varying) == len(parts):
                pass
            case App("*" | "/", parts) if len(varying) == 1 and (entry.op == "*" or varying[0] is parts[0]):
                pass
            case Bind("sum", _, body) | App("apply", (Var("sum" | "avg"), body, _)) if varying == [body]:
                pass
            case _:
                return None
        children = [self._vector(each, index) if index in each.free else each for each in entry.children]
        return None if None in children else with_children(entry, list(filter(None, children)))

    def _called(self, term: Term) -> Term | None:
        match term:
            case App("/", (App("+", (App("exp", (x,)), App("exp", (App("neg", (same,)),)))) as total, Num(2))):
                return _call("cosh", self(x)) if x == same and self._is_made(total) else None
            case App("/", (Bind("sum") as total, App("size", (whole,)) as size)) if self._is_made(size):
                over = _over(total)
                return self._running("avg", *over) if over and over[1] == whole else None
            case App("/", (App("/", (Bind("sum") as total, App("size"))) as mean, length)) if self._is_made(mean):
                over = _over(total)
                vectors = _correlated(over[0], over[2]) if over and over[1] == app("signs", length) else None
                return vectors and _call("rademacher", self(vectors))
            case App("neg", (Bind("greatest", (each,), App("neg", (body,)) as negative, (whole,)),)):
                return self._running("min", each, whole, body) if self._is_made(negative) else None
            case Bind("sum" | "prod" as op) if over := as_over_a_set(term):
                return self._running(op, *over)
        return self._restored(term)

    def _restored(self, term: Term) -> Term | None:
        match term:
            case App("+", (x, App("neg", (App("*", (n, App("floor", (App("/", parts),)))),)))):
                return _call("mod", self(x), self(n)) if parts == (x, n) and self._is_made(term) else None
            case Bind("limit", (n,), Bind("sum" | "prod" as op, (i,), body, (low, high))) if high == n:
                is_a_series = self._is_made(high) and n not in body.free | low.free
                return Bind(op, (i,), self(body), (self(low), INFINITY)) if is_a_series else None
            case Bind("lambda", variables, body):
                inner = self(body)
                is_named = operator_of(inner) == "apply" and inner.children[1:] == variables
                return inner.children[0] if is_named else with_children(term, [inner])
            case App("and", (App("<=", (_, x)) as low, App("<=", (same, _)) as high, *rest)) if x == same and rest:
                if self._is_made(low) and self._is_made(high):
                    after = self(all_of(rest))
                    later = after.children if len(rest) > 1 and operator_of(after) == "and" else (after,)
                    return app("and", app("and", self(low), self(high)), *later)
        return None

    def _running(self, function: str, variable: Var, within: Term, body: Term) -> Term:
        return _call(function, self(body), app("in", variable, self(within)))

    def guessing(self, names: Collection[Var]) -> "Folder":
        """A short definition is met by chance, so it is folded only if it is one of these."""
        kept = tuple((name, value) for name, value in self.definitions if name in names or _is_telling(name, value))
        return replace(self, definitions=kept, guesses=True)


def _is_telling(name: Var, value: Term) -> bool:
    return not name.takes and value.size > _SMALLEST_GUESSED + 1


def _call(function: str, *args: Term) -> Term:
    return app("apply", Var(function), *args)


def _has_entries(term: Term, index: Var) -> bool:
    """Whether it takes a vector apart, and not only a sequence."""
    is_entry = operator_of(term) == "coordinate" and term.children[1] == index
    return is_entry or any(_has_entries(each, index) for each in term.children if index in each.free)


def _over(total: Bind) -> tuple[Var, Term, Term] | None:
    """The variable, the set and the body of a sum."""
    (place,), (low, high) = total.variables, total.limits
    if low == ONE and operator_of(high) == "size" and place not in total.body.free:
        return public_names([place], total.free).get(place, place), high.children[0], total.body
    return as_over_a_set(total) or (place, App("range", total.limits), total.body)


def _correlated(signs: Var, term: Term) -> Term | None:
    """The set A, if the term is `max(dot(signs, a), a in A)`."""
    product = term.body if isinstance(term, Bind) and term.op == "greatest" else term
    match product:
        case Bind("sum", (j,), App("*", (App("coordinate", (one, at)), App("coordinate", (other, again))))):
            if (one, at, again) != (signs, j, j) or signs in other.free:
                return None
            if isinstance(term, Bind) and term.op == "greatest":
                return term.limits[0] if term.variables == (other,) else None
            return app("set", other)
    return None


def public_names(variables: Iterable[Var], taken: Collection[Var]) -> dict[Var, Var]:
    """A name that a person might have chosen, for each of these that only the checker can write."""
    renamed: dict[Var, Var] = {}
    for variable in variables:
        if internal := _INTERNAL.fullmatch(variable.name):
            letters = "jikl" if variable.sort is Sort.INTEGER else "UVWZ" if is_set(view(variable)) else "uvzt"
            used = {each.name for each in (*taken, *renamed.values())}
            name = next((each for each in (internal["own"], *letters) if each and each not in used), letters[0])
            renamed[variable] = fresh(variable.renamed(name), (*taken, *renamed.values()))
    return renamed


def _with_public_names(term: Term) -> Term:
    if not isinstance(term, Bind) or not (renamed := public_names(term.variables, (*term.free, *term.variables))):
        return term
    if term.op in ("sum", "prod") and as_over_a_set(term):
        return term
    variables = tuple(renamed.get(each, each) for each in term.variables)
    return Bind(term.op, variables, instance(term, *variables), term.limits, term.span)
