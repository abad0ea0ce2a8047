"""Instances of the laws of the functions in a problem, which the solver sees only as variables.

Each law is a true statement wherever it is defined. `abstraction` adds the guards that make it true everywhere.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from vcproofs.algebra.knowledge import Knowledge
from vcproofs.algebra.poly import Bracket, Held, Poly
from vcproofs.logic.sorts import NUMERIC, PROBABILITY, Sort
from vcproofs.logic.substitution import instance
from vcproofs.logic.terms import (
    ONE,
    ZERO,
    App,
    Bind,
    E,
    Num,
    Term,
    Var,
    add,
    all_of,
    any_of,
    app,
    between,
    implies,
    literal,
    number,
    operator_of,
    subtract,
    with_children,
)

_MAX_ALIKE = 8
_MAX_PEELED = 4
_HALF = number(Fraction(1, 2))


class Use(NamedTuple):
    """One use of a function: as the text has it, or as an atom of a normal form."""

    op: str
    value: Term
    args: tuple[Term, ...]


def held(atom: Term) -> Term:
    return Held(Poly.atom(atom))


def use_of(term: Term, value: Term) -> Use | None:
    match term:
        case App("^", (base, exponent)) if base == E:
            return Use("exp", value, (exponent,))
        case App("sqrt", (radicand,)):
            return Use("^", value, (radicand, _HALF))
        case App("^", (_, Num(int(power)))) if power <= 3:
            return None
        case App("log", (argument, _)):
            return Use("ln", app("ln", argument), (argument,))
        case App("ln" | "exp" | "^" | "abs" as op, args):
            return Use(op, value, args)
    return None


def written_uses(statements: Iterable[Term]) -> Iterator[Use]:
    """The uses outside binders and events, before normal forms take them apart."""
    for term in statements:
        if isinstance(term, App) and term.op not in PROBABILITY:
            if use := use_of(term, term):
                yield use
            yield from written_uses(term.args)


class Laws:
    """Collects uses and atoms, and gives the laws that each new one brings, alone and with those before it."""

    def __init__(self, k: Knowledge, stated: Iterable[Term]) -> None:
        self.k = k
        self.stated = frozenset(stated)  # the atoms of the problem itself
        self.uses: dict[tuple[str, tuple[Poly, ...]], Use] = {}
        self.atoms: list[Term] = []
        self.partial_sums: dict[Term, tuple[Var, list[Term]]] = {}

    def of_use(self, use: Use) -> Iterator[Term]:
        key = (use.op, tuple(map(self.k.normal, use.args)))
        if key in self.uses:
            if self.k.normal(self.uses[key].value) != self.k.normal(use.value):
                yield app("=", self.uses[key].value, use.value)
            return
        alike = [(args, other) for (op, args), other in self.uses.items() if op == use.op][:_MAX_ALIKE]
        self.uses[key] = use
        yield from _alone(use)
        for args, other in alike:
            constant = all(each.constant is not None for each in (*args, *key[1]))
            if use.op in ("ln", "exp") and not constant:
                yield _same_order(use.args[0], other.args[0], use.value, other.value)
            elif use.op == "^" and not constant:
                yield from _of_powers(use, other, args[0] == key[1][0], args[1] == key[1][1])

    def of_atom(self, atom: Term) -> Iterator[Term]:
        value = held(atom)
        if use := use_of(atom, value):
            yield from self.of_use(use)
            return
        yield from _definition(atom, value)
        if isinstance(atom, Bind) and atom.op in ("sum", "prod"):
            yield from self._of_range(atom, value)
        if isinstance(atom, App) and not isinstance(atom, Bracket):
            for other in [each for each in self.atoms if _same_function(atom, each)][: 2 * _MAX_ALIKE]:
                yield from self._of_pair(atom, other)
            self.atoms.append(atom)

    def _of_pair(self, atom: App, other: Term) -> Iterator[Term]:
        pairs = [(a, b) for a, b in zip(atom.args, other.children, strict=True) if a != b]
        gaps = [(self.k.normal(a) - self.k.normal(b)).constant for a, b in pairs]
        if not any(gaps):
            yield implies(all_of(app("=", a, b) for a, b in pairs), app("=", held(atom), held(other)))
        if atom.op == "!":
            for small, large in ((atom, other), (other, atom)):
                n, m = small.children[0], large.children[0]
                yield implies(between(ZERO, n, m), app("<=", held(small), held(large)))
                if gaps[0] == (-1 if small is atom else 1):
                    yield app("=", held(large), app("*", m, held(small)))
                yield implies(between(ONE, n, subtract(m, ONE)), app("<", held(small), held(large)))

    def _of_range(self, atom: Bind, value: Term) -> Iterator[Term]:
        low, high = atom.limits
        is_sum = atom.op == "sum"
        yield implies(app("<", high, low), app("=", value, ZERO if is_sum else ONE))
        yield implies(app("=", high, low), app("=", value, instance(atom, low)))
        summand = Bind("lambda", atom.variables, atom.body)
        if not is_sum:
            shorter = Bind("prod", atom.variables, atom.body, (low, self.k.normal(subtract(high, ONE)).term))
            if self.k.normal(high).offset >= 0:
                yield implies(app("<=", low, high), app("=", value, app("*", shorter, instance(atom, high))))
            return
        # F(k) - F(k-1) is the summand at k, so that every sum of it is a difference of two values of F.
        name = Var(f"#F{len(self.partial_sums)}", takes=(Sort.INTEGER,))
        partial, ends = self.partial_sums.setdefault(summand, (name, []))
        before = subtract(low, ONE)
        difference = subtract(app("apply", partial, high), app("apply", partial, before))
        yield implies(app("<=", before, high), app("=", value, difference))
        for end in (before, high):
            if all(self.k.normal(end) != self.k.normal(other) for other in ends):
                for other in ends[:_MAX_ALIKE]:
                    yield from self._between_ends(summand, partial, end, other)
                    yield from self._between_ends(summand, partial, other, end)
                ends.append(end)

    def _between_ends(self, summand: Bind, partial: Var, first: Term, last: Term) -> Iterator[Term]:
        increase = subtract(app("apply", partial, last), app("apply", partial, first))
        stretch = Bind("sum", summand.variables, summand.body, (add(first, ONE), last))
        gap = (self.k.normal(last) - self.k.normal(first)).constant
        if gap is not None and 0 < gap <= _MAX_PEELED:
            yield app("=", increase, add(*(instance(summand, add(first, Num(step + 1))) for step in range(int(gap)))))
        elif gap is None or gap > 0:
            if not self.k.normal(stretch).terms:
                yield implies(all_of([app("<=", first, last), _mention(stretch)]), app("=", increase, ZERO))
            elif self.k.truth(Bind("forall", summand.variables, app(">=", summand.body, ZERO), stretch.limits)):
                yield implies(app("<=", first, last), app(">=", increase, ZERO))
                for term in (instance(summand, add(first, ONE)), instance(summand, last)):
                    if self.stated.issuperset(self.k.normal(term).atoms):
                        yield implies(app("<", first, last), app(">=", increase, term))
                if self.k.truth(Bind("forall", summand.variables, app(">", summand.body, ZERO), stretch.limits)):
                    yield implies(all_of([app("<", first, last), _mention(stretch)]), app(">", increase, ZERO))


def _mention(term: Term) -> Term:
    """True wherever the term is defined; it brings the term's conditions into a law's guard."""
    return app("=", term, term)


def _same_function(atom: App, other: Term) -> bool:
    if operator_of(other) != atom.op or len(other.children) != len(atom.args) or atom.op in ("if", "min", "max"):
        return False
    if atom.op in PROBABILITY:
        return False  # Its argument is no number: two that are equal at one outcome may differ at another.
    pairs = list(zip(atom.args, other.children, strict=True))
    if atom.op == "apply" and pairs[0][0] != pairs[0][1]:
        return False
    return all(a == b or (a.sort in NUMERIC and b.sort in NUMERIC) for a, b in pairs)


def _same_order(a: Term, b: Term, image_a: Term, image_b: Term) -> Term:
    return all_of(implies(app(op, a, b), app(op, image_a, image_b)) for op in ("<", "=", ">"))


def _alone(use: Use) -> Iterator[Term]:
    value, first = use.value, use.args[0]
    if use.op == "abs":
        yield implies(app(">=", first, ZERO), app("=", value, first))
        yield implies(app("<", first, ZERO), app("=", value, app("neg", first)))
    elif not value.free:
        return
    elif use.op in ("ln", "exp"):
        fixed, image = (ONE, ZERO) if use.op == "ln" else (ZERO, ONE)
        yield _same_order(first, fixed, value, image)
    else:
        yield from _of_power(value, first, use.args[1])


def _of_power(value: Term, base: Term, exponent: Term) -> Iterator[Term]:
    if literal(base) == -1:
        yield any_of(app("=", value, sign) for sign in (ONE, base))
        yield app("<=>", app("=", value, ONE), app("is_integer", app("/", exponent, Num(2))))
        return
    yield implies(app(">", base, ZERO), app(">", value, ZERO))
    yield implies(all_of([app("=", base, ZERO), app(">", exponent, ZERO)]), app("=", value, ZERO))
    yield implies(any_of([app("=", base, ONE), app("=", exponent, ZERO)]), app("=", value, ONE))
    if literal(exponent) is None:
        if base.sort is exponent.sort is Sort.INTEGER and not isinstance(value, Held):
            yield implies(app(">=", exponent, ZERO), app("is_integer", value))
        yield implies(app("=", exponent, ONE), app("=", value, base))
    for at, image in ((ZERO, ONE), (ONE, base)):
        yield implies(app(">", base, ONE), _same_order(exponent, at, value, image))
        yield implies(all_of([app("<", ZERO, base), app("<", base, ONE)]), _same_order(exponent, at, image, value))


def _of_powers(one: Use, other: Use, same_base: bool, same_exponent: bool) -> Iterator[Term]:
    (a, m), (b, n) = one.args, other.args
    not_negative = [app(">=", a, ZERO), app(">=", b, ZERO)]
    if same_exponent:
        yield implies(app("=", a, b), app("=", one.value, other.value))
        yield implies(all_of([app(">", m, ZERO), *not_negative]), _same_order(a, b, one.value, other.value))
        yield implies(all_of([app("<", m, ZERO), *not_negative]), _same_order(a, b, other.value, one.value))
    elif same_base:
        yield implies(app("=", m, n), app("=", one.value, other.value))
        yield implies(app(">", a, ONE), _same_order(m, n, one.value, other.value))
        yield implies(all_of([app("<", ZERO, a), app("<", a, ONE)]), _same_order(m, n, other.value, one.value))


def _definition(atom: Term, value: Term) -> Iterator[Term]:
    match atom:
        case Bracket():
            yield app("=", value, Held(atom.poly))
        case App("min" | "max" as op, args):
            yield all_of(app("<=" if op == "min" else ">=", value, arg) for arg in args)
            yield any_of(app("=", value, arg) for arg in args)
        case App("if", (test, then, otherwise)):
            yield implies(test, app("=", value, then))
            yield implies(app("not", test), app("=", value, otherwise))
        case App("floor", (inner,)):
            yield all_of([app("<=", value, inner), app("<", inner, add(value, ONE))])
        case App("sign", (inner,)):
            yield _same_order(inner, ZERO, value, ZERO)
        case App("C", (n, k)):
            yield implies(any_of([app("<", k, ZERO), app(">", k, n)]), app("=", value, ZERO))
            yield implies(between(ZERO, k, n), app(">=", value, ONE))
            yield implies(any_of([app("=", k, ZERO), app("=", k, n)]), app("=", value, ONE))
            yield implies(any_of([app("=", k, ONE), app("=", k, subtract(n, ONE))]), app("=", value, n))
        case App("sin", (angle,)):
            yield app("=", add(app("*", value, value), app("^", app("cos", angle), Num(2))), ONE)
        case App("!", (n,)):
            yield implies(app("<=", n, ONE), app("=", value, ONE))
            yield app(">=", value, n)


def unfolded_binomials(statements: Iterable[Term]) -> Iterator[Term]:
    """The definition of each binomial by factorials, for a problem that has both."""
    terms = list(dict.fromkeys(_outside_binders(statements)))
    if any(operator_of(term) == "!" for term in terms):
        for term in terms:
            if operator_of(term) == "C":
                n, k = term.children
                yield implies(between(ZERO, k, n), app("=", term, _as_factorials(n, k)))


def by_factorials(k: Knowledge, goal: Term) -> Term:
    """The goal with its binomials as factorials, if one has a varying factor, as in (n - k) C(n, k).

    Bare binomials are left alone, or Pascal's rule would be routine.
    """
    products = [term.children for term in _outside_binders([goal]) if operator_of(term) in ("*", "/")]
    if not any("C" in map(operator_of, parts) and sum(bool(each.free) for each in parts) > 1 for parts in products):
        return goal

    def unfolded(term: Term) -> Term:
        if not isinstance(term, App):
            return term
        if term.op == "C" and k.truth(between(ZERO, term.args[1], term.args[0])):
            return _as_factorials(*term.args)
        return with_children(term, list(map(unfolded, term.args)))

    return unfolded(goal)


def _as_factorials(n: Term, k: Term) -> Term:
    return app("/", app("!", n), app("*", app("!", k), app("!", subtract(n, k))))


def _outside_binders(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        yield term
        if isinstance(term, App):
            yield from _outside_binders(term.args)
