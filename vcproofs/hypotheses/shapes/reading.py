"""From an author's class formula to a `Formula`.

Where the formula is undefined for reasons of the point alone, the point is outside the domain. Where it is undefined
for reasons of the parameters alone, they give no hypothesis.
"""

from functools import reduce
from typing import cast

from vcproofs.hypotheses.points import Domain
from vcproofs.hypotheses.shapes.encoding import is_impossible
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.normal_form import is_mixed
from vcproofs.hypotheses.shapes.statements import both, negation, spelled_out
from vcproofs.logic.definedness import conditions, defined
from vcproofs.logic.meaning import Undefined, Unevaluable
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import FALSE, Bind, Term, Var
from vcproofs.notation.printing import plain
from vcproofs.translation import deferred


def formula_of(family: Bind) -> Formula:
    region, written_constraint = cast(Bind, family.body.children[0]), family.body.children[1]
    parameters, condition = family.variables, spelled_out(region.body)
    constraint = spelled_out(both(defined(written_constraint), written_constraint))
    on_points: list[Term] = []
    on_parameters: list[Term] = []
    for need in conditions(condition):
        statement = spelled_out(need.statement)
        if statement == FALSE:
            raise Undefined(need.reason, need.culprit)
        if is_impossible(constraint, negation(statement)):
            continue
        if is_mixed(statement, parameters):
            raise Unevaluable(
                deferred(
                    "some hypotheses of the class are undefined at some points, by {culprit}",
                    culprit=plain(need.culprit),
                )
            )
        (on_parameters if statement.free.issubset(parameters) else on_points).append(statement)
    axes = {each: each.renamed(f"#{place}") for place, each in enumerate(region.variables, 1)}
    within = both(*on_points)
    domain = Domain(tuple(axes.values()), substitute(within, axes), _description(region.variables, on_points))
    return Formula(domain, parameters, substitute(condition, axes), both(constraint, *on_parameters))


def _description(coordinates: tuple[Var, ...], needs: list[Term]) -> str:
    whole = [deferred("{name} is an integer", name=each.name) for each in coordinates if each.sort is Sort.INTEGER]
    return deferred("the points where {conditions}", conditions=reduce(_both, [*whole, *map(plain, needs)] or [""]))


def _both(first: str, second: str) -> str:
    return deferred("{first} and {second}", first=first, second=second)
