"""The library's theorems about the named classes agree with counts that are made here."""

from itertools import product

import pytest

from tests.kernel.families import NAMED
from tests.kernel.model import Model
from vcproofs.lemmas.catalogue import theorems
from vcproofs.lemmas.statements import stated
from vcproofs.logic.terms import Bind, app

MODEL = Model(operators=NAMED)
STATEMENTS = [
    pytest.param(each, id=f"{name}-{place}") for name in theorems() for place, each in enumerate(stated(name))
]


def instances(statement):
    """As the kernel assumes it, at small values. A class's size goes up to 3, and a number of points to 5."""
    assumed = statement.assumed
    variables, body = (assumed.variables, assumed.body) if isinstance(assumed, Bind) else ((), assumed)
    equation = body
    while equation.op == "=>":
        equation = equation.children[1]
    family = equation.children[0].children[0]
    ranges = [range(-1, 4 if each in family.free else 6) for each in variables]
    return body, equation, [dict(zip(variables, each, strict=True)) for each in product(*ranges)]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_theorem_agrees_with_small_instances(statement):
    body, equation, points = instances(statement)
    assert [each for each in points if not MODEL.value(body, each)] == []
    denial = with_conclusion(body, app("not", equation))
    assert not all(MODEL.value(denial, each) for each in points), "no instance meets its conditions"


def with_conclusion(statement, conclusion):
    if statement.op != "=>":
        return conclusion
    return app("=>", statement.children[0], with_conclusion(statement.children[1], conclusion))
