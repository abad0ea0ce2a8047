"""A hypothesis class as a pool of pieces, and what it does on given points."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from vcproofs.hypotheses.classes.pieces import (
    Count,
    Dichotomies,
    Impossible,
    Parameters,
    Piece,
    Realized,
    Verdict,
    without_certificates,
)
from vcproofs.hypotheses.classes.spellings import BadWitness, Spelling
from vcproofs.hypotheses.geometry.predicates import GEOMETRY_MEANING
from vcproofs.hypotheses.labelings import restricted
from vcproofs.hypotheses.points import Coordinate, Domain, Points, coordinate_of, is_true, points_of, set_term
from vcproofs.hypotheses.shapes.formula import Formula
from vcproofs.hypotheses.shapes.statements import either
from vcproofs.hypotheses.tidying import tidied, tidied_points
from vcproofs.logic.budget import TooLarge, spend
from vcproofs.logic.meaning import Meaning, Undefined, Unevaluable
from vcproofs.logic.outcomes import COMPUTED, Certificate, Support, Undecided
from vcproofs.logic.sorts import NUMERIC
from vcproofs.logic.terms import Term
from vcproofs.logic.values import term_of
from vcproofs.translation import deferred


@dataclass(frozen=True)
class HypothesisClass:
    """`settings` has, for each piece, the values of the parameters that pick it out, such as a sign."""

    domain: Domain
    pieces: tuple[Piece, ...]
    settings: tuple[Parameters, ...]
    spelling: Spelling

    @property
    def formulas(self) -> list[Formula] | None:
        """The exact formula of every piece, if each has one."""
        found = [formula for piece in self.pieces if (formula := piece.exact_formula)]
        return found if len(found) == len(self.pieces) else None

    @property
    def outlines(self) -> list[Formula] | None:
        found = [formula for piece in self.pieces if (formula := piece.outline)]
        return found if len(found) == len(self.pieces) else None

    @property
    def counts_quickly(self) -> bool:
        return all(piece.counts_quickly for piece in self.pieces)

    def allows(self, points: Sequence[Sequence[Term]], labels: str, tag: str) -> Term:
        return either(*(piece.allows(points, labels, f"{tag}.{place}") for place, piece in enumerate(self.pieces)))

    def copies(self, tag: str) -> list[Formula]:
        """The formulas, with their parameters named apart, of which `allows` speaks under this tag."""
        return [piece.outline.copy(f"{tag}.{place}") for place, piece in enumerate(self.pieces) if piece.outline]

    def labels_by(self, parameters: Mapping[str, Term], points: Points, meaning: Meaning = GEOMETRY_MEANING) -> str:
        region = self.spelling.region(parameters, meaning)
        spend(1 + len(points) * region.size // 6)
        places = (dict(zip(self.domain.coordinates, point, strict=True)) for point in points)
        return "".join("+" if is_true(region, place, meaning) else "-" for place in places)

    def decide(self, points: Points, labels: str) -> Verdict:
        """Whether the labeling can be had. Points may repeat, and `*` leaves one out."""
        pairs = dict.fromkeys(pair for pair in zip(points, labels, strict=True) if pair[1] != "*")
        wanted = dict(iter(pairs))
        if len(wanted) < len(pairs):
            return Impossible()
        refusals, doubt = [], None
        for piece, settings in zip(self.pieces, self.settings, strict=True):
            try:
                verdict = piece.realize(tuple(wanted), "".join(wanted.values()))
            except (Unevaluable, TooLarge) as error:
                verdict = Undecided(str(error))
            if isinstance(verdict, Realized):
                order = self.spelling.names.index
                return Realized(tuple(sorted(verdict.parameters + settings, key=lambda each: order(each[0]))))
            if isinstance(verdict, Undecided):
                doubt = verdict
            else:
                refusals.append(verdict.support)
        return doubt or Impossible(reduce(or_, refusals, COMPUTED))

    def realize(self, points: Points, labels: str) -> Verdict:
        """The same verdict, fit to show: with round parameters, rechecked as a student's would be, and certified."""
        verdict = self.decide(points, labels)
        if isinstance(verdict, Impossible):
            found = tuple(replace(each, about=labels) for each in verdict.support.certificates)
            certificates = found or (Certificate("impossible", labels, (("S", set_term(points)),)),)
            return Impossible(replace(verdict.support, certificates=certificates))
        if isinstance(verdict, Undecided):
            return verdict
        parameters = self._rounded(dict(verdict.parameters), points, labels)
        if not self._gives(parameters, points, labels):
            return Undecided(
                deferred("the hypothesis found for the labeling {labels} could not be confirmed", labels=labels)
            )
        named = tuple(parameters.items())
        return Realized(named, Support(certificates=(Certificate("hypothesis", labels, named),)))

    def _rounded(self, parameters: dict[str, Term], points: Points, labels: str) -> dict[str, Term]:
        """Numbers are rounded, and so are the coordinates of vertices that are not among the points."""

        def written(values: Mapping[str, Coordinate]) -> dict[str, Term]:
            return parameters | {name: term_of(value) for name, value in values.items()}

        numbers = {name: coordinate_of(value, {}) for name, value in parameters.items() if value.sort in NUMERIC}
        rounded = written(tidied(numbers, lambda values: self._gives(written(values), points, labels)))
        vertices = (
            points_of(rounded["vertices"], self.domain, GEOMETRY_MEANING)
            if "vertices" in rounded.keys() - numbers
            else ()
        )
        if not set(vertices).issubset(points):
            tidy = tidied_points(
                vertices, lambda each: self._gives({**rounded, "vertices": set_term(each)}, points, labels)
            )
            rounded["vertices"] = set_term(tidy)
        return rounded

    def _gives(self, parameters: Mapping[str, Term], points: Points, labels: str) -> bool:
        asked = tuple(point for point, label in zip(points, labels, strict=True) if label != "*")
        with suppress(BadWitness, Undefined, Unevaluable):
            return self.labels_by(parameters, asked) == labels.replace("*", "")
        return False

    def dichotomies(self, points: Points) -> Dichotomies:
        places = {point: place for place, point in enumerate(dict.fromkeys(points))}
        families = [piece.dichotomies(tuple(places)) for piece in self.pieces]
        masks = frozenset[int]().union(*(family.masks for family in families))
        if len(places) < len(points):
            masks = restricted(masks, [places[point] for point in points])
        return Dichotomies(masks, without_certificates(family.support for family in families))

    def count(self, points: Points) -> Count:
        if len(self.pieces) == 1:
            return self.pieces[0].count(tuple(dict.fromkeys(points)))
        masks, support = self.dichotomies(points)
        return Count(len(masks), support)
