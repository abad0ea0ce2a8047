"""What a board shows, as text and numbers. The text is exact; the floats only place things in a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

MAX_GRID_POINTS = 7

# A formula in floats: a number, "x", "y", or a list of an operator and its arguments.
Tree: TypeAlias = float | str | list[Any]
# For each labeling, the parameters that were drawn last. Those that still do are kept, so pictures do not jump.
Kept: TypeAlias = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class Setup:
    """`size` is how many points are asked for, if that is said. With `parameters`, the learner gives the witnesses.

    Unless `aims_to_shatter`, an impossible labeling is a fact and no fault.
    """

    dimension: int
    size: int | None = None
    is_fixed: bool = False
    is_whole: bool = False
    parameters: tuple[str, ...] = ()
    aims_to_shatter: bool = True


@dataclass(frozen=True)
class Spot:
    """`text` is the point as it stands in the answer, and `exact` has each coordinate by itself."""

    text: str
    exact: tuple[str, ...]
    at: tuple[float, ...]


def point_text(coordinates: Sequence[str]) -> str:
    return f"({', '.join(coordinates)})" if len(coordinates) > 1 else coordinates[0]


@dataclass(frozen=True)
class Cell:
    """One labeling. Its `state` is `realised`, `impossible` or `unknown`, or for a learner's witness `wrong` or `open`.

    The `region` of an impossible one is a near miss, and its `culprits` are points that already cannot be so labelled.
    `hulls` says that the culprits' convex hulls meet, which is then the reason.
    """

    labeling: str
    state: str
    caption: str = ""
    parameters: Mapping[str, str] = field(default_factory=dict)
    region: Tree | None = None
    culprits: tuple[int, ...] = ()
    hulls: bool = False


@dataclass(frozen=True)
class Board:
    """`points` is None if they cannot be read, and `note` then says why.

    Past `MAX_GRID_POINTS` the `cells` are only some of the labelings, and `is_shattered` speaks for the rest.
    `gaps` are the answer's text before the points, between each two, and after them.
    """

    points: tuple[Spot, ...] | None
    cells: tuple[Cell, ...] = ()
    note: str = ""
    is_shattered: bool = False
    gaps: tuple[str, ...] = ("", "")
