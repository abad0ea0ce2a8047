"""Printing a term that the parser did not make, so that it cannot pass for another.

The kernel takes any text for a name, and tells two variables of one name apart by their sorts. A reader can do neither.
"""

import re

from vcproofs.logic.sorts import SIGNATURES
from vcproofs.logic.substitution import fresh
from vcproofs.logic.terms import (
    App,
    Bind,
    Num,
    Term,
    Var,
    app,
    literal,
    number,
    subterms,
    subtract,
    variables_of,
    with_children,
)
from vcproofs.notation.printing import plain
from vcproofs.notation.vocabulary import BINDERS, FUNCTIONS, KEYWORDS

_VALUE_WORDS = KEYWORDS | {op for op, signature in SIGNATURES.items() if not signature.takes} | {"intervals"}
_FUNCTION_WORDS = _VALUE_WORDS | {*SIGNATURES, *FUNCTIONS, *BINDERS, "converges"}


def literally(term: Term) -> str:
    return plain(_legible(term, _names_in(term)))


def with_declarations(statement: Term) -> str:
    """With the sort of each free variable, on which the statement's truth may depend."""
    legible = _legible(statement, _names_in(statement))
    return plain(Bind("forall", tuple(variables_of(legible)), legible) if legible.free else legible)


def _names_in(term: Term) -> dict[Var, Var]:
    """For each variable, one whose name is a single word that means nothing else."""
    parts = list(subterms(term))
    bound = (variable for each in parts if isinstance(each, Bind) for variable in each.variables)
    names: dict[Var, Var] = {}
    for variable in dict.fromkeys((*(each for each in parts if isinstance(each, Var)), *bound)):
        word = re.sub(r"[^\w']", "_", variable.name)
        word = word if word[:1].isalpha() else f"v{word}"
        is_taken = word in (_FUNCTION_WORDS if variable.takes else _VALUE_WORDS)
        names[variable] = fresh(variable.renamed(word + "'" * is_taken), names.values())
    return names


def _legible(term: Term, names: dict[Var, Var]) -> Term:
    children = [_legible(each, names) for each in term.children]
    match term:
        case Var():
            return names[term]
        case Bind(op, variables):
            return Bind(op, tuple(names[each] for each in variables), children[0], tuple(children[1:]))
        case Num():
            return _in_decimal(term)
        case App("~="):
            # The short form shows the unit only by the numeral's last digit.
            error = app("abs", subtract(children[0], _in_decimal(children[1])))
            return app("<=", error, _in_decimal(app("/", children[2], Num(2))))
    return with_children(term, children)


def _in_decimal(term: Term) -> Term:
    """A fraction as a numeral, just if its expansion ends."""
    value = literal(term)
    if value is None:
        return term
    ends = pow(10, value.denominator.bit_length(), value.denominator) == 0
    return Num(value) if ends and value >= 0 else number(value)
