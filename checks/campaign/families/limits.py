"""Limits in which the leading term depends on a parameter, with answers that hold only for most of its values."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from checks.campaign.asking import affirmed_or_denied
from checks.campaign.oracle.settings import OracleError, Setting
from checks.campaign.oracle.trees import Tree, operator, tree
from checks.campaign.oracle.values import Point, truth, value
from checks.campaign.spelling import givens, plain, typed
from checks.campaign.spoiling import spoiled
from checks.campaign.trials import Trial, false_at

# A scale that grows faster with a larger p, an N that is far out on it, and the limit of its logarithm over a unit.
_SCALES = (
    ("N^p", "exp(10^9)", "ln(N)", "p"),
    ("N^p", "exp(10^9)", "log2(N)", "p*ln(2)"),
    ("exp(p*N)", "10^9", "N", "p"),
    ("2^(p*N)", "10^9", "N", "p*ln(2)"),
    ("p^N", "10^9", "N", "ln(p)"),
    ("ln(N)^p", "exp(10^25)", None, None),
)
# Each with its limit, and what a careless hand takes that to be.
_SMOOTH = (
    ("(1 + a*t/N)^(b*N)", "exp(a*b*t)", "1"),
    ("sqrt(N^2 + a*t*N + b) - N", "a*t/2", "0"),
    ("b*N*ln(1 + a*t/N)", "a*b*t", "b*t"),
    ("b + sqrt(a*(t*ln(2*N) + c)/N)", "b", "b + sqrt(a*t)"),
    ("ln(a*N^t + c)/(b*ln(N))", "t/b", "a*t/b"),
)
_RANGES = ("t >= 1", "t >= 1", "t >= 1", "t > c", "t >= c", "1 <= t < c", "1 <= t <= c")


class Limit(NamedTuple):
    """`forms` are the limit for every value of the parameter. Each of the `guesses` is smooth on both sides of c."""

    sequence: Tree
    far: str
    forms: list[Tree]
    guesses: list[Tree]


def _ratio(t: str, c: int, rng: Random) -> Limit:
    scale, far, _, _ = rng.choice(_SCALES)
    a, b, u, v = (rng.randint(1, 9) for _ in range(4))
    moving, fixed = tree(scale, p=t), tree(scale, p=c)
    sequence = tree("(a*X + b*Y)/(u*X + v*Y)", X=moving, Y=fixed, a=a, b=b, u=u, v=v)
    below, level, above = Fraction(b, v), Fraction(a + b, u + v), Fraction(a, u)
    forms = [
        ("if", ("<", t, c), below, ("if", ("=", t, c), level, above)),
        ("if", (">", t, c), above, ("if", ("<", t, c), below, level)),
    ]
    return Limit(sequence, far, forms, [below, above, ("if", (rng.choice(("<", "<=")), t, c), below, above)])


def _logarithm(t: str, c: int, rng: Random) -> Limit:
    scale, far, unit, rate = rng.choice([each for each in _SCALES if each[2]])
    parts = {"X": tree(scale, p=t), "Y": tree(scale, p=c), "a": rng.randint(1, 3), "b": rng.randint(1, 9)}
    sequence = tree("k*ln(a*X + b*Y)/U", U=tree(unit), k=(k := rng.randint(1, 4)), **parts)
    rates = [("max", t, c), ("if", ("<", t, c), c, t), t, c, ("min", t, c)]
    limits = [tree("k*R", k=k, R=tree(rate, p=each)) for each in rates]
    return Limit(sequence, far, limits[:2], limits[2:])


def _vanishing(t: str, c: int, rng: Random) -> Limit:
    """The leading coefficient is zero at one value."""
    a, b, u, v = (rng.randint(1, 9) for _ in range(4))
    leading = tree(rng.choice(("(t - c)^2*N", "abs(t - c)*N", "(t - c)^2*N^2", "(t - c)^2*ln(N)")), t=t, c=c)
    sequence = tree("(a*X + b)/(u*X + v)", X=leading, a=a, b=b, u=u, v=v)
    usual, rare = Fraction(a, u), Fraction(b, v)
    forms = [("if", ("=", t, c), rare, usual), ("if", ("!=", t, c), usual, rare)]
    return Limit(sequence, "exp(10^9)", forms, [usual, rare])


def _smooth(t: str, c: int, rng: Random) -> Limit:
    parts = {"t": t, "c": c, "a": rng.randint(1, 9), "b": rng.randint(1, 9)}
    sequence, limit, guess = (tree(each, **parts) for each in rng.choice(_SMOOTH))
    return Limit(sequence, "exp(10^9)" if "ln(N)" in plain(sequence) else "10^25", [limit], [guess])


def _confirm(limit: Limit, t: str, c: int, setting: Setting, rng: Random) -> None:
    """Except just beside c, where a sequence may come near its limit too slowly to be seen."""
    far = value(tree(limit.far), {})
    is_near = tree("abs(s - L) < (1 + abs(L))/1000", s=limit.sequence, L=limit.forms[0])
    for point in islice(setting.points([t], rng), 3):
        if not 0 < abs(point[t] - c) < 1 and truth(is_near, {**point, "N": far}) is False:
            raise OracleError(f"{limit.sequence} is not near {limit.forms[0]} at {point}")


def _spoiled(exact: Tree, setting: Setting, rng: Random) -> list[tuple[Tree, Point]]:
    """Of a limit by cases, only the first value is changed, since a slip in a condition may leave no condition."""

    def whole(part: Tree) -> Tree:
        return ("if", exact[1], part, exact[3]) if operator(exact) == "if" else part

    right = exact[2] if operator(exact) == "if" else exact
    wrong, witness = spoiled(right, lambda part: ("=", exact, whole(part)), setting, rng)
    return [] if wrong is None else [(whole(wrong), witness)]


def limit_with_a_parameter(rng: Random) -> Iterator[Trial]:
    t, c = rng.choice("da"), rng.choice((rng.randint(3, 12), rng.randint(13, 60)))
    limit = rng.choices((_ratio, _logarithm, _vanishing, _smooth), (4, 4, 2, 1))[0](t, c, rng)
    bounds = (tree(rng.choice(_RANGES), t=t, c=c),)
    setting = Setting(frozenset(t) & {"d"}, bounds, {t: [c, c + 1, c - 1, c + 2, c - 2]})
    _confirm(limit, t, c, setting, rng)
    exact, asked = limit.forms[0], ("limit", limit.sequence, "N", "infinity")
    judged = [(each, None) for each in limit.forms]
    judged += [(each, setting.witness(("=", exact, each), rng)) for each in limit.guesses]
    judged += _spoiled(exact, setting, rng)
    exercise = {"kind": "value", "given": givens(setting), "equals": plain(asked), "decimal": "point"}
    for answer, witness in judged:
        yield Trial(exercise, typed(answer), false_at(witness), statement=("=", exact, answer), setting=setting)
    answer, witness = rng.choice(judged)
    yield affirmed_or_denied(plain(("=", asked, answer)), givens(setting), false_at(witness), rng)
