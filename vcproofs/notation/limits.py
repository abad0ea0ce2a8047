"""Limits on what is read, set well above real answers. docs/students.md publishes them."""

from math import log2

from vcproofs.logic.terms import App, Bind, Num, Term, literal, subterms
from vcproofs.notation.errors import ReadError
from vcproofs.translation import _, grouped

MAX_LENGTH = 20_000
MAX_NESTING = 40
MAX_DEPTH = 100
MAX_SYMBOLS = 50_000
MAX_DIGITS = 1_000
MAX_WORD = 40
MAX_EXPONENT = 1_000_000
MAX_FACTORIAL = 10_000
MAX_TERMS = 10_000
MAX_VALUE_DIGITS = 100_000
MAX_POINTS = 500
MAX_STEP_PARTS = 200
MAX_BLOCKS = 10

_MAX_BITS = MAX_VALUE_DIGITS * log2(10)


def too_large(what: str, limit: int, term: Term | None = None) -> ReadError:
    message = _("This is past the limit of {limit} on {what}.").format(limit=grouped(limit), what=what)
    return ReadError("too-large", message, term.span if term else None)


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise too_large(_("the number of characters"), MAX_LENGTH)


def check_extent(term: Term) -> Term:
    """Refuse a term that is too deep or too long to walk, as a few lines of `let` can make one."""
    level = [term]
    for _level in range(MAX_DEPTH):
        level = list({id(child): child for each in level for child in each.children}.values())
        if not level:
            break
    else:
        raise too_large(_("operations inside one another"), MAX_DEPTH, term)
    if term.size > MAX_SYMBOLS:
        raise too_large(_("the symbols of a formula with its `let` names written out"), MAX_SYMBOLS, term)
    return term


def check_size(term: Term) -> Term:
    """Refuse a term that is too large to walk, or whose numerals alone make it too large to compute."""
    _estimate(check_extent(term))
    for each in subterms(term) if term.size > MAX_POINTS else ():
        if isinstance(each, App) and each.op == "set" and len(each.args) > MAX_POINTS and not _of_labelings(each):
            raise too_large(_("the number of points"), MAX_POINTS, each)
    return term


def _of_labelings(collection: App) -> bool:
    return collection.args[0].sort == "labeling"


def _estimate(term: Term) -> tuple[float, float] | None:
    """Roughly the value and the bits of a rational constant; None for other terms. Floats do, as it only refuses."""
    if isinstance(term, Num):
        size = log2(max(term.value.numerator, term.value.denominator))
        return (float(term.value) if term.value < 1e300 else 1e300), size
    if not term.children:
        return None
    parts = [_estimate(child) for child in term.children]
    if isinstance(term, Bind):
        low, high = parts[1:] if len(parts) == 3 else (None, None)
        if low and high and high[0] - low[0] >= MAX_TERMS:
            raise too_large(_("the number of terms in a range"), MAX_TERMS, term)
        return None
    if not isinstance(term, App):
        return None
    if term.op == "^" and parts[1] and abs(parts[1][0]) > MAX_EXPONENT and literal(term.args[0]) not in (0, 1, -1):
        raise too_large(_("an exponent"), MAX_EXPONENT, term)
    known = [part for part in parts if part]
    if not known or len(known) < len(parts):
        return None
    if term.op == "!" and known[0][0] > MAX_FACTORIAL:
        raise too_large(_("the argument of a factorial"), MAX_FACTORIAL, term)
    estimate = _combined(term.op, [value for value, _ in known], [size for _, size in known])
    if estimate and estimate[1] > _MAX_BITS:
        raise too_large(_("the digits of an exact value"), MAX_VALUE_DIGITS, term)
    return estimate and (max(-1e300, min(1e300, estimate[0])), estimate[1])


def _combined(op: str, values: list[float], sizes: list[float]) -> tuple[float, float] | None:
    first, last = values[0], values[-1]
    if op == "neg":
        return -first, sizes[0]
    if op == "+":
        return sum(values), max(sizes)
    if op == "*":
        product = 1.0
        for value in values:
            product = max(-1e300, min(1e300, product * value))
        return product, sum(sizes)
    if op == "/" and last:
        return first / last, max(sizes)
    if op == "^" and first:
        sign = -1 if first < 0 and last % 2 else 1
        return sign * 2 ** min(1000, last * log2(abs(first))), sizes[0] * abs(last)
    if op == "!" and first >= 0:
        size = first * log2(max(1, first / 2.5))
        return 2 ** min(1000, size), size
    if op == "C" and 0 < last < first:
        size = min(last, first - last) * log2(first / min(last, first - last))
        return 2 ** min(1000, size), size
    return None
