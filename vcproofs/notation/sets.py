"""Sets: their operators, comprehensions, and the binders that run over them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from vcproofs.kernel.fitting import depends_on_outcome
from vcproofs.logic import enumerating
from vcproofs.logic.set_sorts import FAMILY, POINTS, inhabited, is_set, member, set_of, view
from vcproofs.logic.sorts import NUMERIC, PLAIN_SORTS, Sort
from vcproofs.logic.terms import (
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    Var,
    all_of,
    app,
    between,
    implies,
    operator_of,
)
from vcproofs.notation import vectors
from vcproofs.notation.building import about_sets, as_set, as_sort
from vcproofs.notation.descent import Descent
from vcproofs.notation.names import new_name
from vcproofs.notation.ranges import read_range
from vcproofs.notation.vocabulary import GROWTH_LETTERS, SET_FUNCTIONS, SORT_WORDS
from vcproofs.translation import _

SORTS = {
    **SORT_WORDS,
    "points": POINTS,
    "set": set_of(Sort.ELEMENT),
    "family": FAMILY,
    "element": Sort.ELEMENT,
    "vector": Sort.VECTOR,
    "vectors": set_of(Sort.VECTOR, is_finite=True),
}
_NAME = r"[^\W\d](?:\w|_\{\w+\})*'*"
_OF_A_UNION = re.compile(r" ?_ ?(?=\{(?:[^{}]|\{\w+\})*[∪∩](?:[^{}]|\{\w+\})*\} ?\()")
_GENERATOR = re.compile(
    rf"\s*(?:(?:{'|'.join(SORTS)}) +)?(?P<name>{_NAME})(?: *, *{_NAME})* *(?:[∈⊆⊂]|(?<= )(?:in|subset)\b)"
)
_SORTED = re.compile(rf"\s*(?:(?:points|set|family|element|vector) +{_NAME}|(?:integer|real) +{_NAME}\(integer\))")
_MORE_NAMES = re.compile(rf"(?:{_GENERATOR.pattern}|\s*(?:integer|real) +{_NAME}\(integer\))[^:=<>]*:")
_RANGE = re.compile(r"(?:[^,:;(){}]|\([^()]*\))*?\.\.| *range *\(")
_SPACES = {"R": "reals", "reals": "reals", "Z": "integers", "integers": "integers"}
_DOMAIN = re.compile(r"\s*(?:(?:integer|real)s? +)?(?:\([\w\s,{}]*\)|[\w{}]+)\s*[:|]")


class Generator(NamedTuple):
    """`A in F`, `A subset S`, or with no set `points S`."""

    variable: Var
    within: Term | None
    length: Term | None = None

    @property
    def condition(self) -> Term:
        if self.within is None or operator_of(self.within) in ("reals", "integers"):
            return TRUE
        if operator_of(self.within) == "range":
            return between(self.within.children[0], self.variable, self.within.children[1])
        is_subset = operator_of(self.within) == "subsets"
        return (
            app("subset", self.variable, self.within.children[0])
            if is_subset
            else app("in", self.variable, self.within)
        )

    def quantifying(self, op: str, body: Term) -> Bind:
        if self.within and operator_of(self.within) == "range":
            return Bind(op, (self.variable,), body, self.within.children)
        return Bind(
            op, (self.variable,), implies(self.condition, body) if op == "forall" else all_of([self.condition, body])
        )


def is_a_set(term: Term) -> bool:
    return term.sort is Sort.SET or term.sort is Sort.CLASS or is_set(term.sort)


def is_a_member(p: Descent, term: Term) -> bool:
    """Whether braces round it make a set. Round a number or a name of the plainer sorts, they only group."""
    if operator_of(term) == "range":
        return False
    return term.sort not in PLAIN_SORTS or (p.scope.reads_sets and term.sort is Sort.SET)


def unions(p: Descent, left: Term, start: int) -> Term:
    while p.at("union") or (p.at("-") and (is_a_set(left) or p.token_at(p.token.end).text == "{")):
        op = "union" if p.advance().text == "union" else "difference"
        left = about_sets(op, [left, p.product()], p.span(start))
    return left


def intersections(p: Descent, left: Term, start: int) -> Term:
    while p.at("intersect", "times", "*"):
        op = "intersection" if p.advance().text == "intersect" else "times"
        left = about_sets(op, [left, p.power()], p.span(start))
    return left


def restricted(p: Descent, family: Term, start: int) -> Term:
    """`H|_S`, and for one hypothesis `h|_S`."""
    p.move(p.position + 2)
    if p.at("{"):
        with p.inside():
            points = p.expression()
    else:
        points = p.script()
    return about_sets("trace" if is_set(member(view(family))) else "intersection", [family, points], p.span(start))


def range_from(p: Descent, low: Term, start: int) -> Term:
    p.expect("..")
    return about_sets("range", [low, p.expression()], p.span(start))


def named_space(p: Descent) -> Term | None:
    """`R`, `Z` or `R^d`, unless the exercise has its own use for the letter."""
    start = p.token.start
    if not p.at(*_SPACES) or p.scope.find(p.token.text):
        return None
    op = _SPACES[p.advance().text]
    return p.make("space", [p.script()], start) if op == "reals" and p.accept("^") else App(op)


def operand(p: Descent) -> Term:
    start = p.token.start
    if p.at("range"):
        return App("range", read_range(p), p.span(start))
    found = named_space(p) or p.expression()
    return range_from(p, found, start) if p.at("..") else found


def generators(p: Descent) -> list[Generator]:
    """Names that share a sort or a set."""
    start = p.token.start
    sort = SORTS[p.advance().text] if p.at(*SORTS) and p.token_at(p.token.end).kind == "word" else None
    names = [new_name(p)]
    if sort and p.text.startswith("(integer)", p.position):
        p.move(p.position + len("(integer)"))
        while more := re.compile(rf", *({_NAME})\(integer\)").match(p.text, p.position):
            names.append(more[1])
            p.move(more.end())
        return [Generator(Var(name, sort, (Sort.INTEGER,)), None) for name in names]
    while p.at(",") and re.compile(rf", *{_NAME} *(?:[,:∈⊆⊂]|$|(?<= )(?:in|subset|with|such)\b)").match(
        p.text, p.token.start
    ):
        p.advance()
        names.append(new_name(p))
    if len(set(names)) < len(names):
        raise p.error(_("A name is given twice here."), start)
    if not p.at("in", "subset"):
        return [Generator(Var(name, sort or Sort.REAL), None) for name in names]
    op, first = p.advance().text, p.token.start
    within = as_set(operand(p))
    within = about_sets("subsets", [within], p.span(first))
    within = within if op == "subset" else within.args[0]
    own = inhabited(member(view(within)))
    own = set_of(member(own), is_finite=True) if sort is POINTS and is_set(own) else own
    return [Generator(Var(name, own), within, vectors.length_of(within, p.scope)) for name in names]


@contextmanager
def running(p: Descent, found: Sequence[Generator]) -> Iterator[None]:
    lengths, reads_sets = p.scope.lengths, p.scope.reads_sets
    p.scope.lengths = lengths | {each.variable: each.length for each in found if each.length}
    p.scope.reads_sets = True
    try:
        with p.scope.binding(*(each.variable for each in found)):
            yield
    finally:
        p.scope.lengths, p.scope.reads_sets = lengths, reads_sets


def _generator_at(p: Descent, position: int) -> re.Match[str] | None:
    """One that runs over a set. Those over a range of integers have an older reading."""
    match = _GENERATOR.match(p.text, position)
    is_a_subset = match and match[0].endswith(("subset", "⊆", "⊂"))
    return match if match and (is_a_subset or not _RANGE.match(p.text, match.end())) else None


def quantified(p: Descent, op: str, start: int) -> Term | None:
    if not (_generator_at(p, p.position) or _SORTED.match(p.text, p.position)):
        return None
    return _quantified(p, op, start)


def _quantified(p: Descent, op: str, start: int) -> Term:
    found = generators(p)
    goes_on = p.at(",") and _MORE_NAMES.match(p.text, p.token.end) and not p.scope.find(p.token_at(p.token.end).text)
    if not p.accept(":", ",", "."):
        raise p.unexpected(_("`:`, as in `{op} A in F: ...`,").format(op=op))
    with running(p, found), p.nested():
        is_new = goes_on and all(p.token.text != each.variable.name for each in found)
        body = _quantified(p, op, start) if is_new else as_sort(p.term(), Sort.TRUTH)
    for each in reversed(found):
        binder = each.quantifying(op, body)
        body = Bind(op, binder.variables, binder.body, binder.limits, p.span(start))
    return body


def as_image(binder: Bind) -> Bind:
    return (
        Bind("image", binder.variables, binder.body, (App("range", binder.limits),)) if binder.op == "each" else binder
    )


def comprehension(p: Descent) -> Term | None:
    """`{ A in F : P }`, perhaps with the parameters of a class, or `{ f(A) : A in F, P }`."""
    start = p.token.start
    bracket = p.brackets[start]
    bars = bracket.marks[":"] or (bracket.marks["|"] if len(bracket.marks["|"]) % 2 else [])
    if not p.at("{") or not bars:
        return None
    bar = bars[0]
    is_a_class = p.token_at(min(bracket.end + 1, len(p.text))).text == "for"
    if (head := _GENERATOR.match(p.text, start + 1)) and head.end() <= bar:
        return _class(p, start) if is_a_class else _filter(p)
    is_plain = is_class_formula(p) and (is_a_class or not p.scope.reads_sets)
    return None if is_plain or not _GENERATOR.match(p.text, bar + 1) else _image(p, bar)


def _filter(p: Descent) -> Bind:
    with p.nested(), p.inside() as opener:
        (each, *others) = generators(p)
        if others or not p.accept(":", "|"):
            raise p.unexpected(_("`:`, as in `{ A in F : ... }`,"))
        with running(p, [each]):
            conditions = [as_sort(p.term(), Sort.TRUTH)]
            while p.accept(","):
                conditions.append(as_sort(p.term(), Sort.TRUTH))
    return Bind("filter", (each.variable,), all_of(conditions), (each.within or TRUE,), p.span(opener.start))


def _class(p: Descent, start: int) -> Term:
    """A vector is a sequence of numbers here, as it is in the named classes."""
    p.move(p.brackets[start].end + 1)
    p.expect("for")
    found: list[Generator] = []
    while not found or (
        p.at(",")
        and re.compile(rf", *(?:\w+ +)?{_NAME} *(?:[,;)∈⊆⊂]|$|(?<= )(?:in|subset|where)\b)").match(
            p.text, p.token.start
        )
        and p.accept(",")
    ):
        found += generators(p)
    found = [
        Generator(Var(each.variable.name, Sort.REAL, (Sort.INTEGER,)), None, each.length)
        if operator_of(each.within or TRUE) == "space"
        else each
        for each in found
    ]
    with running(p, found):
        constraints = [
            *(each.condition for each in found),
            as_sort(p.term(), Sort.TRUTH) if p.accept("where") else TRUE,
        ]
        end = p.position
        p.move(start)
        hypothesis = _filter(p)
    p.move(end)
    parameters = tuple(each.variable for each in found)
    if hypothesis.limits[0].free & set(parameters) or hypothesis.variables[0].name in (
        each.name for each in parameters
    ):
        raise p.error(_("The domain of a class does not depend on its parameters."), start, code="wrong-form")
    return Bind("family", parameters, app("where", hypothesis, all_of(constraints)), (), p.span(start))


def _image(p: Descent, bar: int) -> Term:
    """In its conditions, `v in X` binds v unless v is in scope."""
    with p.nested(), p.inside() as opener:
        first = p.position
        p.move(bar + 1)
        image = _after_the_bar(p, first, bar, is_first=True)
    return (
        Bind(image.op, image.variables, image.body, image.limits, p.span(opener.start))
        if isinstance(image, Bind)
        else image
    )


def _binds(p: Descent, position: int) -> bool:
    match = _GENERATOR.match(p.text, position)
    return match is not None and not p.scope.find(match["name"])


def _after_the_bar(p: Descent, first: int, bar: int, is_first: bool = False) -> Term:
    start = p.token.start
    if is_first and not _binds(p, p.position):
        raise p.error(_("Give this a name that is not in use, as in `{ f(A) : A in F }`."), start, p.token.end)
    found = generators(p)
    with running(p, found):
        conditions: list[Term] = []
        while p.at(",", "and") and not _binds(p, p.token.end):
            p.advance()
            conditions.append(as_sort(p.term(), Sort.TRUTH))
        is_nested = p.accept(",", "and")
        if is_nested:
            body = _after_the_bar(p, first, bar)
        else:
            end = p.position
            p.move(first)
            body = p.term()
            if p.token.start != bar or body.sort is Sort.TRUTH:
                raise p.unexpected("`:`")
            p.move(end)
    for each in reversed(found):
        within = each.within or TRUE
        within = Bind("filter", (each.variable,), all_of(conditions), (within,)) if conditions else within
        image = within if body == each.variable and not is_nested else Bind("image", (each.variable,), body, (within,))
        body, conditions, is_nested = app("union_of", image) if is_nested else image, [], True
    return body


def over_a_set(p: Descent, op: str, start: int) -> Term | None:
    """`sum(t, a in A)` and `\\max_{a in A} t`, with the cursor after the binder's name."""
    is_scripted = p.at("_") and p.token_at(p.token.end).text == "{"
    bracket = p.brackets.get(p.token_at(p.token.end).start if is_scripted else p.token.start)
    if bracket is None or not (is_scripted or bracket.marks[","]):
        return None
    position = p.token_at(p.token.end).end if is_scripted else bracket.marks[","][0] + 1
    if not (_generator_at(p, position) if op in ("sum", "prod") else _GENERATOR.match(p.text, position)):
        return None
    if is_scripted:
        p.advance()
    with p.nested():
        with p.inside():
            first = p.position
            p.move(position)
            (each, *others) = generators(p)
            if others:
                raise p.error(_("Give each variable a sum of its own."), start)
            if not is_scripted:
                end = p.position
                p.move(first)
                with running(p, [each]):
                    body = p.term()
                p.expect(",")
                p.move(end)
        if is_scripted:
            with running(p, [each]):
                body = p.product()
    variable, within = each.variable, each.within or TRUE
    if op in ("sum", "avg") and vectors.is_a_vector(body):
        with running(p, [each]):
            return vectors.entrywise(p, [body], lambda entry: _combined(op, variable, within, entry), start)
    found = _combined(op, variable, within, as_sort(body, Sort.REAL))
    if isinstance(found, Bind):
        return Bind(found.op, found.variables, found.body, found.limits, p.span(start))
    return App(found.op, found.args, p.span(start)) if isinstance(found, App) else found


def _combined(op: str, variable: Var, within: Term, body: Term) -> Term:
    if op == "max":
        return vectors.greatest(variable, within, body)
    if op == "min":
        return app("neg", vectors.greatest(variable, within, app("neg", body)))
    return vectors.mean(variable, within, body) if op == "avg" else enumerating.over_a_set(op, variable, within, body)


def growth_of_a_term(p: Descent) -> Term | None:
    """`m_{G ∪ H}(n)`."""
    token = p.token
    if token.text not in (*GROWTH_LETTERS, "prod") or not (script := _OF_A_UNION.match(p.text, token.end)):
        return None
    p.move(script.end())
    with p.nested():
        return p.make("growth", [p.script(), *p.arguments()], token.start)


def call(p: Descent) -> Term | None:
    """A function of `SET_FUNCTIONS`, or `E[...]`."""
    token = p.token
    word, start = token.text, token.start
    opens = p.text.startswith(("(", "[") if word == "E" else ("(", "_{") if word == "avg" else "(", token.end)
    if not opens or p.scope.find(word):
        return None
    if word == "E":
        return _expectation(p)
    if word not in SET_FUNCTIONS or (not (p.scope.open or p.scope.reads_sets) and p.scope.splits(word, set(), "")):
        return None
    p.advance()
    if word == "avg":
        if found := over_a_set(p, word, start):
            return found
        raise p.error(_("This needs its variable and its set, as in avg(term, a in A)."), start)
    with p.nested():
        args = p.arguments()
    if word in ("subsets", "trace", "hull", "signs", "domain"):
        return about_sets(word, args, p.span(start))
    if len(args) not in {"dot": (2,), "nth": (2,), "unit": (1, 2)}.get(word, (1,)):
        raise p.error(
            _("`{word}` is given {given} arguments.").format(word=word, given=len(args)), start, code="wrong-form"
        )
    return _called(p, word, args, start)


def _called(p: Descent, word: str, args: list[Term], start: int) -> Term:
    first = args[0]
    if word == "nth":
        (whole,) = about_sets("subsets", [first], p.span(start)).args
        listed = enumerating.nth(Var("a", inhabited(member(view(whole)))), whole, as_sort(args[1], Sort.REAL))
        return vectors.indexed(p, listed, start)
    if word == "unit":
        return vectors.unit(p, args, start)
    if word in ("dot", "norm"):
        return vectors.norm(p, first, start) if word == "norm" else vectors.dot(p, first, args[1], start)
    if word == "cosh":
        rising, falling = (p.make("exp", [each], start) for each in (first, p.make("neg", args, start)))
        return p.make("/", [app("+", rising, falling), Num(2)], start)
    if word == "bounded":
        return p.make(word, args, start)
    if not (isinstance(first, Bind) and first.op == "each" and first.body.sort in (Sort.TRUTH, *NUMERIC)):
        raise p.error(_("Write it as `independent(X(i) for i in 1..m)`."), start, code="wrong-form")
    value = app("if", first.body, ONE, ZERO) if first.body.sort is Sort.TRUTH else first.body
    return App("independent", (Bind("each", first.variables, value, first.limits),), p.span(start))


def _expectation(p: Descent) -> Term | None:
    """With nothing random in its brackets, E is a number that multiplies them."""
    start, position = p.token.start, p.position
    if not any(each.random for each in p.scope.names.values()):
        return None
    p.advance()
    with p.nested():
        args = p.arguments()
    if p.scope.open and not any(map(depends_on_outcome, args)):
        p.move(position)
        return None
    return p.make("expectation", args, start, "E")


def is_class_formula(p: Descent) -> bool:
    marks = p.brackets[p.token.start].marks
    return bool(p.at("{") and (marks[":"] or len(marks["|"]) % 2) and _DOMAIN.match(p.text, p.token.start + 1))
