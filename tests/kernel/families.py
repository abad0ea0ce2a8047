"""Hypothesis classes whose counts are found by trying each labeling, with no code from vcproofs."""

from functools import cache, cached_property
from itertools import combinations, count, groupby, pairwise, product
from math import pi, sin
from random import Random

from tests.kernel.model import INFINITY, inside

# A class that shatters so many points is taken to shatter any number.
_ENDLESS = 8


class Family:
    """`sets(n)` are the sets of n points to try, among which is a best one. Labels are truth values."""

    def __init__(self, sets, realizes, size=INFINITY):
        self.sets, self.realizes, self.size = sets, realizes, size
        self.growth = cache(self._growth)

    def count(self, points):
        return sum(self.realizes(points, labels) for labels in product((False, True), repeat=len(points)))

    def _growth(self, n):
        return max(map(self.count, self.sets(n)), default=None) or self.growth(n - 1)

    def _shatters_some(self, n):
        labelings = list(product((False, True), repeat=n))
        return any(all(self.realizes(points, each) for each in labelings) for points in self.sets(n))

    @cached_property
    def breakpoint(self):
        return next((n for n in range(_ENDLESS + 1) if not self._shatters_some(n)), INFINITY)

    @property
    def dimension(self):
        return self.breakpoint - 1


def table(domain, hypotheses):
    """Each hypothesis is the set that it labels +."""
    hypotheses = set(map(frozenset, hypotheses))

    @cache
    def traces(points):
        return {tuple(point in each for point in points) for each in hypotheses}

    return Family(lambda n: combinations(domain, n), lambda at, labels: labels in traces(tuple(at)), len(hypotheses))


def _in_a_row(n):
    return [range(n)]


def _runs(labels):
    return sum(label for label, _ in groupby(labels))


def _changes(labels):
    return sum(a != b for a, b in pairwise(labels))


def _in_space(dimension):
    def sets(n):
        random = Random(n)
        axes = [tuple(sign * (k == axis) for k in range(dimension)) for axis in range(dimension) for sign in (1, -1)]
        yield [tuple(t**power for power in range(1, dimension + 1)) for t in range(1, n + 1)]
        yield [tuple(random.randint(-50, 50) for _ in range(dimension)) for _ in range(n)]
        yield from [axes[:n]] if n <= len(axes) else []

    return sets


def _all_positive(rows):
    """Whether some vector has a positive product with each row, by Fourier and Motzkin's elimination."""
    made = {frozenset([place]): row for place, row in enumerate(rows)}
    for eliminated in range(1, len(rows[0]) + 1 if rows else 0):
        plus, minus = ([(key, row) for key, row in made.items() if sign * row[0] > 0] for sign in (1, -1))
        made = {key: row[1:] for key, row in made.items() if row[0] == 0}
        for (one, a), (other, b) in product(plus, minus):
            # Chernikov's rule: a row that is made from more of the first rows is redundant.
            if len(one | other) <= eliminated + 1:
                made[one | other] = [a[0] * y - b[0] * x for x, y in zip(a[1:], b[1:], strict=True)]
    return not made


def _separable(features, labels, *more):
    rows = [[x if label else -x for x in row] for row, label in zip(features, labels, strict=True)]
    return _all_positive([*rows, *more])


def _halfspaces(d):
    return Family(_in_space(d), lambda points, labels: _separable([(1, *each) for each in points], labels))


def _balls(d):
    """A ball is where a + w.x - c |x|^2 is positive, for some c > 0."""

    def realizes(points, labels):
        return _separable([(-sum(x * x for x in each), 1, *each) for each in points], labels, [1, *[0] * (d + 1)])

    return Family(_in_space(d), realizes)


def _split(points, labels):
    return ([point for point, label in zip(points, labels, strict=True) if label == each] for each in (True, False))


def _in_a_box(points, labels):
    plus, minus = _split(points, labels)
    sides = [(min(axis), max(axis)) for axis in zip(*plus, strict=True)]
    return not plus or not any(all(a <= x <= b for x, (a, b) in zip(each, sides, strict=True)) for each in minus)


def _in_a_hull(points, labels):
    plus, minus = _split(points, labels)
    return not any(inside(each, *plus) for each in minus)


def _by_a_sine(points, labels):
    """At the points 1, 2, 4, ..., the signs of the sine are the binary digits of w / (2 pi)."""
    w = 2 * pi * sum(digit / 2**place for digit, place in zip([*(not each for each in labels), 1], count(1)))
    return tuple(sin(w * x) > 0 for x in points) == labels


def _on_a_cube(n, choices, holds):
    cube = list(product((0, 1), repeat=n))
    return table(cube, ([x for x in cube if holds(each, x)] for each in product(choices, repeat=n)))


def _signed(family):
    def realizes(points, labels):
        return family.realizes(points, labels) or family.realizes(points, tuple(not each for each in labels))

    return Family(family.sets, realizes)


_NAMED = {
    "thresholds": lambda: Family(_in_a_row, lambda _, labels: list(labels) == sorted(labels)),
    "intervals": lambda k: Family(_in_a_row, lambda _, labels: _runs(labels) <= k),
    "polynomials": lambda k: Family(_in_a_row, lambda _, labels: _changes(labels) <= k),
    "halfspaces": _halfspaces,
    "halfplanes": lambda: _halfspaces(2),
    "balls": _balls,
    "discs": lambda: _balls(2),
    "boxes": lambda d: Family(_in_space(d), _in_a_box),
    "rectangles": lambda: Family(_in_space(2), _in_a_box),
    "convex": lambda: Family(_in_space(2), _in_a_hull),
    # Of points round a circle, each side of a triangle cuts off one arc.
    "triangles": lambda: Family(_in_a_row, lambda _, labels: _changes(labels + labels[:1]) <= 6),
    "sine": lambda: Family(lambda n: [[2**place for place in range(n)]], _by_a_sine),
    "parities": lambda n: _on_a_cube(n, (0, 1), lambda chosen, x: sum(map(min, chosen, x)) % 2),
    # Each coordinate is free, or has to be 0, or 1, or both.
    "conjunctions": lambda n: _on_a_cube(
        n, ((0, 1), (0,), (1,), ()), lambda allowed, x: all(map(tuple.__contains__, allowed, x))
    ),
    "signed": _signed,
}
NAMED = {name: cache(make) for name, make in _NAMED.items()}
