"""Immutable terms. Numbers, statements, points and classes are all built from five kinds of node."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from operator import attrgetter, is_
from typing import Any, Final

from vcproofs.caching import memoised
from vcproofs.logic.set_sorts import OPERATORS, binder_sort, result_sort
from vcproofs.logic.sorts import (
    BINDER_SORTS,
    COMPARISONS,
    KEEPS_INTEGERS,
    NUMERIC,
    PLAIN_SORTS,
    SET_BINDERS,
    SIGNATURES,
    Sort,
)

Span = tuple[int, int]
Rational = int | Fraction

_HASH_OF = attrgetter("_hash")
_NO_VARIABLES = frozenset["Var"]()


class Term:
    """Terms are equal when they have the same structure; `span`, their place in the source text, is ignored."""

    __slots__ = ("_free", "_hash", "_key", "_operator", "_parts", "_size", "children", "sort", "span", "type")

    def __init__(
        self,
        parts: tuple[Any, ...],
        sort: Sort,
        span: Span | None,
        children: tuple["Term", ...] = (),
        operator: str | None = None,
    ) -> None:
        self.children: Final = children
        self._operator: Final = operator
        self._parts: Final = parts
        self._key = parts
        self._hash: Final = hash((parts[0], *map(_HASH_OF, children)) if children else parts)
        self._free: frozenset[Var] | None = None
        self._size = 0
        self.sort: Final = sort
        self.span: Final = span
        self.type: Any = None  # `types.type_of` keeps its answer here

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if type(other) is not type(self) or self._hash != other._hash:
            return False
        if self._key is not other._key and self._key != other._key:
            return False
        self._key = other._key  # so that these two are not walked again
        return True

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._parts!r}"

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes of strings differ between processes, so a term is rebuilt and not copied.
        return type(self), (*self._parts, self.span)

    @property
    def free(self) -> frozenset["Var"]:
        """The variables that occur free."""
        if self._free is None:
            self._free = self._find_free()
        return self._free

    @property
    def size(self) -> int:
        """The number of nodes when it is written out, though a shared part is visited only once."""
        if not self._size:
            size = 1
            for child in self.children:
                size += child._size or child.size
            self._size = size
        return self._size

    def _find_free(self) -> frozenset["Var"]:
        found = _NO_VARIABLES
        for child in self.children:
            # Most terms have the variables of one of their parts, and then share its set.
            if not (own := child._free or child.free) <= found:
                found = found | own if found else own
        return found


class Num(Term):
    """A numeral: never negative, with a finite decimal expansion. `number` builds any rational."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    def __init__(self, value: Rational, span: Span | None = None) -> None:
        whole = value.denominator == 1
        self.value: Final[Rational] = value.numerator if whole else value
        super().__init__((self.value,), Sort.INTEGER if whole else Sort.REAL, span)

    def __repr__(self) -> str:
        top, bottom = self.value.numerator, self.value.denominator
        # Python refuses to write a very long integer in decimal.
        return f"Num({self.value})" if (top | bottom).bit_length() < 4000 else f"Num({top:#x}/{bottom:#x})"


class Var(Term):
    """A name. With `takes` it is a function; a `random` one is an event or a random variable."""

    __slots__ = ("name", "random", "takes")
    __match_args__ = ("name",)

    def __init__(
        self,
        name: str,
        sort: Sort = Sort.REAL,
        takes: tuple[Sort, ...] = (),
        random: bool = False,
        span: Span | None = None,
    ) -> None:
        self.name: Final = name
        self.takes: Final = takes
        self.random: Final = random
        super().__init__((name, sort, takes, random), sort, span)

    def _find_free(self) -> frozenset["Var"]:
        return frozenset((self,))

    def renamed(self, name: str) -> "Var":
        return Var(name, self.sort, self.takes, self.random)


class Labels(Term):
    """A labeling such as `+-+`. In a proof, `*` leaves a label open."""

    __slots__ = ("signs",)
    __match_args__ = ("signs",)

    def __init__(self, signs: str, span: Span | None = None) -> None:
        self.signs: Final = signs
        super().__init__((signs,), Sort.LABELING, span)


class App(Term):
    """An operator of `SIGNATURES` or of `set_sorts.OPERATORS`, applied to arguments."""

    __slots__ = ("args", "op")
    __match_args__ = ("op", "args")

    def __init__(self, op: str, args: tuple[Term, ...] = (), span: Span | None = None) -> None:
        self.op: Final = op
        self.args: Final = args
        # Terms are built more often than anything else, and `super()` would add a tenth to that.
        Term.__init__(self, (op, args), _FIXED_SORTS.get(op) or _result_sort(op, args), span, args, op)


class Bind(Term):
    """A binder of `BINDER_SORTS`. The variables are bound in `body`, but not in `limits`.

    A class formula is `Bind("family", parameters, App("where", (Bind("region", coordinates, formula), constraint)))`.
    """

    __slots__ = ("body", "limits", "op", "variables")
    __match_args__ = ("op", "variables", "body", "limits")

    def __init__(
        self, op: str, variables: tuple[Var, ...], body: Term, limits: tuple[Term, ...] = (), span: Span | None = None
    ) -> None:
        self.op: Final = op
        self.variables: Final = variables
        self.body: Final = body
        self.limits: Final = limits
        sort = binder_sort(op, variables[0].sort, body, limits) if op in SET_BINDERS else BINDER_SORTS[op] or body.sort
        super().__init__((op, variables, body, limits), sort, span, (body, *limits), op)

    def _find_free(self) -> frozenset[Var]:
        return self.body.free.difference(self.variables).union(*(limit.free for limit in self.limits))


_FIXED_SORTS = {
    op: each.result for op, each in SIGNATURES.items() if op not in (*KEEPS_INTEGERS, "^", "apply", *OPERATORS)
}


def _result_sort(op: str, args: tuple[Term, ...]) -> Sort:
    if op in KEEPS_INTEGERS:
        operands = args[1:] if op == "if" else args
        for operand in operands:
            if operand.sort is not Sort.INTEGER:
                return Sort.REAL
        return Sort.INTEGER
    if op == "^":
        return args[0].sort if isinstance(args[1], Num) and args[1].sort is Sort.INTEGER else Sort.REAL
    if op == "apply":
        return args[0].sort
    return result_sort(op, args) if op in OPERATORS and not has_its_signature(op, args) else SIGNATURES[op].result


def has_its_signature(op: str, args: tuple[Term, ...]) -> bool:
    """Some operators of `SIGNATURES` also apply to any set or vector, and `set_sorts` then gives their sorts."""
    if op not in SIGNATURES:
        return False
    pairs = zip(SIGNATURES[op].takes, args, strict=False)
    return all(arg.sort in PLAIN_SORTS and sort in (None, Sort.REAL, arg.sort) for sort, arg in pairs)


_ABOUT_MEANS = ("expectation", "bounded", "independent")
# Shared, so that they are compared by identity, and their types are found once.
_SMALL_NUMERALS = {value: Num(value) for value in range(256)}
ZERO, ONE = _SMALL_NUMERALS[0], _SMALL_NUMERALS[1]
TRUE, FALSE = App("true"), App("false")
E, INFINITY = App("e"), App("infinity")


def number(value: Rational) -> Term:
    """The term for a rational, as the parser would read it."""
    top, bottom = value.as_integer_ratio()
    size: Term = _SMALL_NUMERALS.get(abs(top)) or Num(abs(top))
    if bottom != 1:
        size = App("/", (size, number(bottom)))
    return App("neg", (size,)) if top < 0 else size


def magnitude(value: Rational) -> Rational:
    """`abs`, with a result type that mypy can follow."""
    return -value if value < 0 else value


def literal(term: Term) -> Rational | None:
    """The value of a numeral or a fraction of numerals, with any sign."""
    if isinstance(term, Num):
        return term.value
    match operator_of(term), term.children:
        case "neg", (inner,):
            size = literal(inner)
            return None if size is None else -size
        case "/", (top, Num(bottom)) if bottom:
            size = literal(top)
            return None if size is None else Fraction(size) / bottom
    return None


def app(op: str, *args: Term) -> App:
    return App(op, args)


def _joined(op: str, parts: Iterable[Term], unit: Term) -> Term:
    kept = tuple([part for part in parts if part._hash != unit._hash or part != unit])
    return App(op, kept) if len(kept) > 1 else kept[0] if kept else unit


def add(*terms: Term) -> Term:
    return _joined("+", terms, ZERO)


def multiply(*factors: Term) -> Term:
    return _joined("*", factors, ONE)


def subtract(left: Term, right: Term) -> Term:
    return left if right == ZERO else App("+", (left, App("neg", (right,))))


def all_of(statements: Iterable[Term]) -> Term:
    return _joined("and", statements, TRUE)


def any_of(statements: Iterable[Term]) -> Term:
    return _joined("or", statements, FALSE)


def implies(condition: Term, conclusion: Term) -> Term:
    return conclusion if condition == TRUE else App("=>", (condition, conclusion))


def between(low: Term, middle: Term, high: Term) -> Term:
    return app("and", app("<=", low, middle), app("<=", middle, high))


def conjuncts(statement: Term) -> list[Term]:
    if operator_of(statement) == "and":
        return [part for arg in statement.children for part in conjuncts(arg)]
    return [] if statement == TRUE else [statement]


def conclusion_of(statement: Term) -> Term:
    """What it says once the conditions of its implications are met."""
    while operator_of(statement) == "=>":
        statement = statement.children[1]
    return statement


# That of an `App` or a `Bind`.
operator_of: Callable[[Term], str | None] = attrgetter("_operator")


def compares_numbers(statement: Term) -> bool:
    return operator_of(statement) in COMPARISONS and all(each.sort in NUMERIC for each in statement.children)


def subterms(term: Term) -> Iterator[Term]:
    """Every subterm, outermost first, those under binders included."""
    pending = [term]
    while pending:
        current = pending.pop()
        yield current
        if current.children:
            pending += current.children[::-1]


def variables_of(*terms: Term) -> list[Var]:
    """The free variables by name, since the order of a set differs from run to run."""
    return sorted(_NO_VARIABLES.union(*[term.free for term in terms]), key=attrgetter("name"))


def with_children(term: Term, children: Sequence[Term]) -> Term:
    if all(map(is_, children, term.children)):
        return term
    if isinstance(term, App):
        # Of a list, `shatters` also says that it has no repeats. It must not come to say that of what replaces a set.
        is_of_a_set = term.op == "shatters" and children[1].sort is not Sort.SET
        return App("shatters_set" if is_of_a_set else term.op, tuple(children), term.span)
    if isinstance(term, Bind):
        return Bind(term.op, term.variables, children[0], tuple(children[1:]), term.span)
    return term


@memoised(8192)
def speaks_of_sets(term: Term) -> bool:
    """Whether it goes beyond numbers and lists: to arbitrary sets or vectors, or to expectations."""
    if term.sort not in PLAIN_SORTS:
        return True
    if isinstance(term, App):
        if (term.op in OPERATORS and not has_its_signature(term.op, term.args)) or term.op in _ABOUT_MEANS:
            return True
    elif isinstance(term, Var):
        return not all(each in PLAIN_SORTS for each in term.takes) or bool(term.takes and term.sort is Sort.CLASS)
    elif isinstance(term, Bind) and (term.op in (*SET_BINDERS, "greatest") or any(map(speaks_of_sets, term.variables))):
        return True
    return any(map(speaks_of_sets, term.children))
