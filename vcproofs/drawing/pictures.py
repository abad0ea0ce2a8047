"""Asking a worker for a picture. This module does not import matplotlib."""

from dataclasses import dataclass
from typing import cast

from vcproofs.results.parts import Picture
from vcproofs.runner.pool import Pool, WorkerFailure, shared_pool

FORMATS = ("svg", "png", "pdf")
_PATIENCE = 3


@dataclass(frozen=True)
class Refusal:
    """Why there is no picture. It is either the request's fault, or beyond us."""

    message: str
    is_bad_input: bool


def draw(kind: str, file_format: str, given: str, *arguments: object) -> bytes | Refusal:
    """`kind` names a function of `drawing.tasks`, and the arguments are the rest of its own."""
    try:
        task = "vcproofs.drawing.tasks:run"
        reply = shared_pool().run(task, kind, file_format, given, arguments, patience=_PATIENCE)
    except WorkerFailure as error:
        return Refusal(f"The picture was given up, because {error}.", is_bad_input=False)
    return cast(bytes | Refusal, reply)


def svg_of(picture: Picture, pool: Pool | None = None) -> str | None:
    """An `<svg>` element to put in a page, or None if the picture cannot be drawn, as for points in space."""
    try:
        drawn = (pool or shared_pool()).run("vcproofs.drawing.svg:run", picture, patience=_PATIENCE)
    except WorkerFailure:
        return None
    return drawn if isinstance(drawn, str) else None
