"""A proof checker and exercise grader for VC theory. The names in `__all__` are the whole Python interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from vcproofs.version import VERSION as __version__

if TYPE_CHECKING:
    from vcproofs.exercises.exercises import Exercise
    from vcproofs.marking.loading import load
    from vcproofs.results.parts import Feedback
    from vcproofs.results.results import Decision, Evaluation, Result
    from vcproofs.runner.checks import check, evaluate, prove
    from vcproofs.text.errors import InputError

__all__ = [
    "Decision",
    "Evaluation",
    "Exercise",
    "Feedback",
    "InputError",
    "Result",
    "__version__",
    "check",
    "evaluate",
    "load",
    "prove",
]

_HOMES = {
    "InputError": "text.errors",
    "Exercise": "exercises.exercises",
    "load": "marking.loading",
    **dict.fromkeys(("Decision", "Evaluation", "Result"), "results.results"),
    "Feedback": "results.parts",
    **dict.fromkeys(("check", "evaluate", "prove"), "runner.checks"),
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    # Every command imports this package first, so each name is loaded only when it is asked for.
    if name not in _HOMES:
        raise AttributeError(f"module 'vcproofs' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"vcproofs.{_HOMES[name]}"), name)
    return found
