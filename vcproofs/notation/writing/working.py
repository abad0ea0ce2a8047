"""The working of a calculation, in which people round as they go."""

import re
from contextlib import suppress
from fractions import Fraction

from vcproofs.logic.budget import attempt
from vcproofs.logic.evaluation import holds
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import NUMERIC
from vcproofs.logic.terms import Term, app, number, subtract
from vcproofs.notation.answers import chain_of, members
from vcproofs.notation.labels import value_of
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import Source

_LONG_DECIMAL = re.compile(r"(?<!\d)(?:\d*\.\d{3,}|0*[1-9]\d*\.\d\d|0*[1-9]\d+\.\d)")
_NUMERAL = re.compile(r"-?[\d.]+")
_DRIFT = number(Fraction(1, 100))  # of a rounded step from the writer's own result
_COMPARING_WORK = 50_000


def without_rounded_working(chain: Source, scope: Scope, exact: str, is_rounded: bool) -> Source:
    """Leaves out a formula with a long decimal in it, if it is near the numeral that ends the chain.

    The decimals in `exact` are the exercise's own. Unless the answer `is_rounded`, its first formula stays.
    """
    if not _LONG_DECIMAL.search(chain.text):
        return chain
    *working, last = members(chain)
    result = value_of(last.source, scope) if _NUMERAL.fullmatch(last.source.text) else None
    if result is None:
        return chain
    own = set(_LONG_DECIMAL.findall(exact))
    kept, may_leave_out = [], is_rounded
    for member in working:
        term = value_of(member.source, scope)
        has_rounded = set(_LONG_DECIMAL.findall(member.source.text)) - own
        is_a_formula = term is not None and not _NUMERAL.fullmatch(member.source.text)
        if not (may_leave_out and has_rounded and is_a_formula and term and _is_near(scope.expand(term), result)):
            kept.append(member)
            may_leave_out |= is_a_formula
    return chain if len(kept) == len(working) else chain_of([*kept, last])


def with_rounding_announced(chain: Source) -> Source:
    """Where a whole number is wanted, one that is said to equal a logarithm has been rounded."""
    found = members(chain)
    if len(found) < 2 or found[-1].rounded or not found[-1].source.text.isdigit():
        return chain
    formula = found[-2].source.text
    is_irrational = re.search(r"ln|log", formula) and not re.search(r"ceil|floor|[⌈⌊]", formula)
    return chain_of([*found[:-1], found[-1]._replace(rounded=True)]) if is_irrational else chain


def _is_near(term: Term, result: Term) -> bool:
    if term.free or term.sort not in NUMERIC:
        return False
    near = app("<=", app("abs", subtract(term, result)), app("*", _DRIFT, app("abs", result)))
    with suppress(Undefined, Unevaluable):
        return bool(attempt(_COMPARING_WORK, lambda: holds(near)))
    return False
