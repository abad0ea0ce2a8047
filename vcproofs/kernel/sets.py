"""The definitions about sets, pairs, vectors and classes. They are those of set theory, with numbers as atoms.

Infinity is a member of no set, even where a list names it. A vector with one entry is that number, since the
definitions on listed points take either for a point of the line.
"""

from collections.abc import Callable

from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.fitting import admitting, depends_on_outcome
from vcproofs.logic.definedness import conditions, infinite_parts, keeps_infinity
from vcproofs.logic.enumerating import nth, over_a_set
from vcproofs.logic.named_classes import as_sets
from vcproofs.logic.set_sorts import POINTS, fits, inhabited, is_set, member, set_of, view
from vcproofs.logic.sorts import NUMERIC, PROBABILITY, Sort
from vcproofs.logic.substitution import fresh, instance, opened
from vcproofs.logic.terms import (
    INFINITY,
    ONE,
    TRUE,
    ZERO,
    App,
    Bind,
    Num,
    Term,
    Var,
    all_of,
    any_of,
    app,
    between,
    implies,
    operator_of,
    subterms,
)


def definition_about_sets(term: Term) -> Term | None:
    # A value that is put inside a probability would speak of other outcomes.
    if any(operator_of(each) in PROBABILITY for each in subterms(term)) and depends_on_outcome(term):
        return None
    if (meaning := _meaning(term)) is not None:
        return app("<=>", term, meaning)
    match term:
        case App("in", (hypothesis, family)) if family.sort is Sort.CLASS and is_set(view(hypothesis)):
            return _of_class(term, hypothesis, family)
        case App("first" | "second" as op, (App("pair", parts),)):
            return app("=", term, _value(parts[op == "second"]))
        case App("count", (family, points)):
            return implies(_is_finite(points), app("=", term, app("size", app("trace", family, points))))
        case App("growth", (family, size)):
            return _growth(term, family, _value(size))
        case App("vcdim", (family,)):
            return _dimension(term, family)
        case App("rademacher", (family, Var() as points)):
            return implies(app(">=", app("size", points), ONE), app("=", term, _correlation(family, points)))
        case App("domain", (family,)):
            return app("subset", family, app("subsets", term))
        case App("length", (App("tuple", entries),)):
            return app("=", term, Num(len(entries)))
        case App("length", (Bind("vector", _, _, (Num(1), last)),)) if last.sort is Sort.INTEGER:
            return implies(app(">=", _value(last), ZERO), app("=", term, last))
        case App("coordinate", (Bind("vector", _, body, (Num(1), last)) as vector, at)) if at.sort is Sort.INTEGER:
            _value(body)
            return implies(between(ONE, _value(at), _value(last)), app("=", term, instance(vector, at)))
        case Bind("some", variables, body):
            return implies(Bind("exists", variables, body), instance(term, term))
        case Bind("greatest", _, body, (within,)):
            _value(body)
            (each,), value = opened(term, ())
            bound = Bind("forall", (each,), app("=>", app("in", each, within), app("<=", value, term)))
            attained = Bind("exists", (each,), app("and", app("in", each, within), app("=", value, term)))
            guard = all_of([_is_finite(within), Bind("exists", (each,), app("in", each, within))])
            return implies(guard, app("and", bound, attained))
        case Bind("nth", (variable,), _, (within, _)) if fits(member(view(within)), variable.sort):
            return implies(_is_finite(within), _enumeration(variable, within))
    return None


def _meaning(statement: Term) -> Term | None:
    match statement:
        case App("in", (item, collection)):
            return _membership(_value(item), collection)
        case App("subset" | "subclass", (part, whole)):
            return _every(part, statement, lambda each: app("in", each, whole))
        case App("=", (one, other)) if is_set(view(one)) and is_set(view(other)):
            return app("and", app("subset", one, other), app("subset", other, one))
        case App("=", (one, other)) if one.sort.kind == other.sort.kind == "pair":
            return all_of(map(_equal, _parts(one), _parts(other)))
        case App("=", (one, other)) if view(one) is view(other) is Sort.VECTOR:
            entries = _over("forall", app("length", one), statement, lambda j: _equal(_at(one, j), _at(other, j)))
            return app("and", _equal(app("length", one), app("length", other)), entries)
        case App("shatters", (family, App("set", listed) as points)):
            return app("and", _equal(app("size", points), Num(len(listed))), app("shatters_set", family, points))
        case App("shatters", (family, points)) if isinstance(points, Var) or points.sort is not Sort.SET:
            return app("shatters_set", family, points)
        case App("shatters_set", (family, points)):
            return _every(app("subsets", points), statement, lambda part: app("in", part, app("trace", family, points)))
        case App("<", (App(op, args) as number, App("infinity"))) if op != "min" and keeps_infinity(number):
            return all_of(app("<", each, INFINITY) for each in args)
    return None


def _membership(item: Term, collection: Term) -> Term | None:
    statement = app("in", item, collection)
    match collection:
        case App("set", options):
            return any_of(_equal(item, _value(each)) for each in options)
        case App("union" | "intersection" as op, parts):
            return App("or" if op == "union" else "and", tuple(app("in", item, each) for each in parts))
        case App("difference", (whole, part)):
            return app("and", app("in", item, whole), app("not", app("in", item, part)))
        case App("union_of", (Bind("image", _, _, (within,)) as parts,)):
            (each,), part = opened(parts, item.free)
            return Bind("exists", (each,), app("and", app("in", each, within), app("in", item, part)))
        case App("union_of", (family,)):
            return _any(family, statement, lambda each: app("in", item, each))
        case App("trace", (family, points)):
            return _any(family, statement, lambda each: _equal(item, app("intersection", each, points)))
        case App("signed", (family,)):
            others = _any(family, statement, lambda each: _equal(item, app("difference", app("domain", family), each)))
            return app("or", app("in", item, family), others)
        case Bind("image" | "each" as op, _, body, limits):
            _value(body)
            (each,), value = opened(collection, item.free)
            within = limits[0] if op == "image" else App("range", limits)
            return Bind("exists", (each,), app("and", app("in", each, within), _equal(item, value)))
    sort = inhabited(member(view(collection)))
    # A set that is in the whole has the sort of its members, whatever sort its own term has.
    is_a_part = operator_of(collection) == "filter" and fits(member(view(collection.children[-1])), sort)
    if (is_a_part or operator_of(collection) in ("subsets", "shattered")) and is_set(view(item)):
        needs: list[Term] | None = []
    elif (needs := admitting(sort, item)) is None:
        # The item may yet equal a member, which has the narrower sort.
        return _any(collection, statement, lambda each: _equal(item, each))
    meaning = _of_its_sort(item, collection)
    return meaning and all_of([*(needs or ()), meaning])


def _of_its_sort(item: Term, collection: Term) -> Term | None:
    """That an item which has the sort of the members is one of them."""
    match collection:
        case App("subsets", (whole,)):
            return app("subset", item, whole)
        case App("shattered", (family, points)):
            return app("and", app("subset", item, points), app("shatters_set", family, item))
        case App("times", factors) if item.sort.kind == "pair":
            return all_of(app("in", part, factor) for part, factor in zip(_parts(item), factors, strict=True))
        case App("range", (low, high)):
            return between(_value(low), item, _value(high))
        case App("reals" | "integers"):
            return TRUE
        case App("space", (size,)):
            return _equal(app("length", item), _value(size))
        case App("signs", (size,)):
            signs = App("set", (ONE, app("neg", ONE)))
            entries = _over("forall", size, app("in", item, collection), lambda j: app("in", _at(item, j), signs))
            return app("and", app("in", item, app("space", size)), entries)
        case App("hull", (corners,)) if view(corners).kind == "finite":
            return _is_a_mean_of(item, corners)
        case Bind("filter", _, _, (within,)):
            return app("and", app("in", item, within), instance(collection, item))
    return None


def _of_class(statement: Term, hypothesis: Term, family: Term) -> Term | None:
    formula = as_sets(family)
    # The class engine reads a region too, and says nothing of how it labels a point where it has no value.
    is_a_region = isinstance(family, Bind) and operator_of(family.body.children[0]) == "region"
    if formula is None or (is_a_region and conditions(formula.body, existence=True)):
        return None
    parameters, body = opened(formula, hypothesis.free)
    given = all_of([body.children[1], _equal(hypothesis, body.children[0])])
    given = Bind("exists", parameters, given) if parameters else given
    meaning = app("=>", given, statement) if family == App("convex") else app("<=>", statement, given)
    sizes = family.children if isinstance(family, App) else ()
    return implies(all_of(each.statement for each in conditions(family) if sizes and _value(sizes[0])), meaning)


def _growth(growth: Term, family: Term, size: Term) -> Term:
    """A point that is in no hypothesis adds no labeling, so the greatest count is met among the class's own points."""
    anywhere, own = _points(POINTS, growth), _points(_own_points(family), growth)
    bound = app("=>", app("<=", app("size", anywhere), size), app("<=", app("count", family, anywhere), growth))
    attained = app("and", app("<=", app("size", own), size), _equal(app("count", family, own), growth))
    meaning = app("and", Bind("forall", (anywhere,), bound), Bind("exists", (own,), attained))
    return implies(all_of([*(admitting(Sort.INTEGER, size) or ()), app(">=", size, ZERO)]), meaning)


def _dimension(dimension: Term, family: Term) -> Term:
    anywhere, own = _points(POINTS, dimension), _points(_own_points(family), dimension)
    size = fresh(Var("#size", Sort.INTEGER), dimension.free)
    bound = app("=>", app("shatters_set", family, anywhere), app("<=", app("size", anywhere), dimension))
    attained = Bind("exists", (own,), app("and", app("shatters_set", family, own), _equal(app("size", own), size)))
    every_size = Bind("forall", (size,), app("=>", between(ZERO, size, dimension), attained))
    is_inhabited = _any(family, dimension, lambda _: TRUE)
    whole = app("=>", is_inhabited, app("and", app(">=", dimension, ZERO), every_size))
    return app("and", Bind("forall", (anywhere,), bound), whole)


def _correlation(family: Term, points: Term) -> Term:
    """The mean, over all signs for the points, of the greatest agreement with a labeling of them, for each point."""
    taken, size = family.free | points.free, app("size", points)
    signs, part, j, point = (
        fresh(Var(*each), taken)
        for each in (("#s", Sort.VECTOR), ("#part", POINTS), ("#j", Sort.INTEGER), ("#point", Sort.ELEMENT))
    )
    label = app("if", app("in", nth(point, points, j), part), ONE, app("neg", ONE))
    agreement = Bind("sum", (j,), app("*", _at(signs, j), label), (ONE, size))
    best = Bind("greatest", (part,), agreement, (app("trace", family, points),))
    every = app("signs", size)
    return app("/", app("/", over_a_set("sum", signs, every, best), app("size", every)), size)


def _own_points(family: Term) -> Sort:
    return set_of(inhabited(member(member(view(family)))), is_finite=True)


def _points(sort: Sort, beside: Term) -> Var:
    return fresh(Var("#points", sort), beside.free)


def _enumeration(variable: Var, within: Term) -> Term:
    """A finite set is listed without repeats, and a set of numbers in increasing order."""
    size, item = app("size", within), fresh(variable, within.free)
    i, k = (fresh(Var(name, Sort.INTEGER), {item, *within.free}) for name in ("#i", "#k"))
    earlier, later = nth(variable, within, i), nth(variable, within, k)
    ordered = app("and", app("<=", ONE, i), app("<", i, k), app("<=", k, size))
    apart = app("<" if variable.sort in NUMERIC else "!=", earlier, later)
    listed = Bind("exists", (k,), app("and", between(ONE, k, size), _equal(item, later)))
    return app(
        "and",
        Bind("forall", (k,), app("=>", between(ONE, k, size), app("in", later, within))),
        Bind("forall", (i, k), app("=>", ordered, apart)),
        Bind("forall", (item,), app("=>", app("in", item, within), listed)),
    )


def _is_a_mean_of(point: Term, corners: Term) -> Term:
    whole, size, length = app("in", point, corners), app("size", corners), app("length", point)
    weight = fresh(Var("#weight", Sort.REAL, (Sort.INTEGER,)), whole.free)

    def corner(k: Term) -> Term:
        return nth(Var("#corner", Sort.VECTOR), corners, k)

    def is_the_mean(j: Term) -> Term:
        terms = _over("sum", size, _equal(j, whole), lambda k: app("*", app("apply", weight, k), _at(corner(k), j)))
        return _equal(_at(point, j), terms)

    parts = (
        app("subset", corners, app("space", length)),
        _over("forall", size, whole, lambda k: app(">=", app("apply", weight, k), ZERO)),
        _equal(_over("sum", size, whole, lambda k: app("apply", weight, k)), ONE),
        _over("forall", length, whole, is_the_mean),
    )
    return Bind("exists", (weight,), all_of(parts))


def _value(term: Term) -> Term:
    """No set has infinity as a member."""
    if infinite_parts(term):
        raise Refusal("no-definition", "a number here may be infinite")
    return term


def _equal(one: Term, other: Term) -> Term:
    return app("=", one, other)


def _at(vector: Term, place: Term) -> Term:
    return app("coordinate", vector, place)


def _parts(pair: Term) -> list[Term]:
    if operator_of(pair) == "pair":
        return list(map(_value, pair.children))
    return [app("first", pair), app("second", pair)]


def _is_finite(collection: Term) -> Term:
    return all_of(app("<", each, INFINITY) for each in infinite_parts(app("size", collection)))


def _member(collection: Term, beside: Term) -> Var:
    return fresh(Var("#member", inhabited(member(view(collection)))), beside.free)


def _every(collection: Term, beside: Term, statement: Callable[[Var], Term]) -> Term:
    each = _member(collection, beside)
    return Bind("forall", (each,), app("=>", app("in", each, collection), statement(each)))


def _any(collection: Term, beside: Term, statement: Callable[[Var], Term]) -> Term:
    each = _member(collection, beside)
    return Bind("exists", (each,), all_of([app("in", each, collection), statement(each)]))


def _over(op: str, last: Term, beside: Term, body: Callable[[Var], Term]) -> Term:
    index = fresh(Var("#index", Sort.INTEGER), beside.free)
    return Bind(op, (index,), body(index), (ONE, _value(last)))
