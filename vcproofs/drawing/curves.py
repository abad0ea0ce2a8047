"""A growth function beside its bounds, and bounds against the sample size."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import cycle
from math import inf, nan
from textwrap import shorten
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from vcproofs.decide.meaning import FullMeaning
from vcproofs.drawing.style import BLUE, GREEN, GREY, PURPLE, VERMILION, BadRequest, literally
from vcproofs.hypotheses.capacity.ranges import sauer_sum
from vcproofs.logic.arithmetic import Number, midpoint
from vcproofs.logic.budget import TooLarge, attempt
from vcproofs.logic.evaluation import evaluate
from vcproofs.logic.meaning import OnlyBounded, Undefined, Unevaluable
from vcproofs.logic.terms import Num, Term, Var, app
from vcproofs.logic.values import Infinite

_EACH_VALUE_WORK = 60_000
_SAMPLES = 200
_WIDE = 50
_STYLES = ((BLUE, "-"), (VERMILION, "--"), (GREEN, "-."), (PURPLE, ":"))


def _plot() -> tuple[Figure, Axes]:
    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return figure, axes


def _ends(term: Term, meaning: FullMeaning) -> tuple[float, float]:
    try:
        value = meaning.value(term)
    except OnlyBounded as error:
        return error.low, inf if error.high is None else error.high
    return (inf, inf) if isinstance(value, Infinite) else (cast(int, value), cast(int, value))


def growth_figure(family: Term, name: str, up_to: int) -> Figure:
    """Where a value is only known to lie between two others, a bar is drawn between them."""
    meaning, sizes = FullMeaning(), range(up_to + 1)
    low, high = _ends(app("vcdim", family), meaning)
    found = {size: _growth_at(family, size, meaning) for size in sizes}
    exact = {size: float(ends[0]) for size, ends in found.items() if ends and ends[0] == ends[1]}
    bounded = {size: ends for size, ends in found.items() if ends and size not in exact}
    figure, axes = _plot()
    axes.plot(sizes, [2.0**size for size in sizes], color=GREY, ls=":", label="$2^N$")
    if high < inf:
        sauer = [float(sauer_sum(size, high)) for size in sizes]
        axes.plot(sizes, sauer, color=VERMILION, ls="--", label=f"Sauer's bound with $d = {high}$")
    axes.plot(list(exact), list(exact.values()), color=BLUE, marker="o", ms=5, ls="", label="the growth function")
    if bounded:
        tops = [float(min(ends[1], 2**size)) for size, ends in bounded.items()]
        bottoms = [float(ends[0]) for ends in bounded.values()]
        axes.vlines(list(bounded), bottoms, tops, color=BLUE, lw=3, alpha=0.5, label="bounds on it")
    dimension = (
        f"= {'∞' if low == inf else low}" if low == high else f"≥ {low}" if high == inf else f"from {low} to {high}"
    )
    axes.set(yscale="log", xlabel="N", ylabel="labelings", title=literally(f"{shorten(name, 60)}: vcdim {dimension}"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left")
    return figure


def _growth_at(family: Term, size: int, meaning: FullMeaning) -> tuple[float, float] | None:
    with suppress(Unevaluable):
        return attempt(_EACH_VALUE_WORK, lambda: _ends(app("growth", family, Num(size)), meaning))
    return None


def bound_figure(bounds: Mapping[str, Term], variable: Var, start: int, end: int) -> Figure:
    """Each curve is evaluated at whole numbers, and has a gap where it is undefined."""
    is_wide = start > 0 and end > _WIDE * start
    spaced = np.geomspace(start, end, _SAMPLES) if is_wide else np.linspace(start, end, _SAMPLES)
    sizes, meaning = sorted({round(float(each)) for each in spaced}), FullMeaning()
    figure, axes = _plot()
    heights = []
    for (text, term), (colour, dashes) in zip(bounds.items(), cycle(_STYLES), strict=False):
        values = [_height(term, variable, size, meaning) for size in sizes]
        if np.isnan(values).all():
            raise BadRequest(f"{text} has no finite value that we can find from {start} to {end}.")
        heights += [value for value in values if not np.isnan(value)]
        axes.plot(np.array(sizes, dtype=float), values, color=colour, ls=dashes, label=literally(shorten(text, 75)))
    is_tall = min(heights) > 0 and max(heights) > _WIDE * min(heights)
    axes.set(xscale="log" if is_wide else "linear", yscale="log" if is_tall else "linear", xlabel=variable.name)
    if not is_tall and min(heights) >= 0:
        axes.set_ylim(bottom=0)
    figure.legend(loc="outside upper left")
    return figure


def _height(term: Term, variable: Var, size: int, meaning: FullMeaning) -> float:
    with suppress(Undefined, Unevaluable, TooLarge, OverflowError):
        value = evaluate(term, {variable: size}, meaning, exact=False)
        if not isinstance(value, Infinite):
            return float(midpoint(cast(Number, value)))
    return nan
