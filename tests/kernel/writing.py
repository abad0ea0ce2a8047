"""Short ways to write terms and to expect a refusal."""

import pytest

from vcproofs.kernel.errors import Refusal
from vcproofs.kernel.theorems import assume
from vcproofs.logic.terms import Bind
from vcproofs.notation.givens import read_givens
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope

_CONTEXT = read_givens(
    "real x, y, z; integer i, k, m, n; function f(integer), g(real); class H; points S; point p, q, r, s;"
    "event A, B; random X"
)
_NAMES = {each.name: each for each in _CONTEXT.names}


def term(text):
    """A term is passed through."""
    return _NAMES.get(text) or read(text, Scope(_CONTEXT)) if isinstance(text, str) else text


def terms(*texts):
    return tuple(map(term, texts))


def given(text):
    return assume(term(text))


def bind(op, variable, body, *limits):
    return Bind(op, terms(variable), term(body), terms(*limits))


def refusal(rule, *arguments):
    """The reason for which the rule refuses."""
    with pytest.raises(Refusal) as caught:
        rule(*arguments)
    return caught.value.reason
