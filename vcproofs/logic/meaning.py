"""What the evaluator asks of the layers above it, and the ways in which either can fail to give a value."""

from vcproofs.logic.terms import Term
from vcproofs.logic.values import Value


class Undefined(Exception):
    """`culprit` has no value. The reasons are those of `definedness.Condition`, and `mismatch`."""

    def __init__(self, reason: str, culprit: Term, detail: str = "") -> None:
        super().__init__(detail or reason)
        self.reason = reason
        self.culprit = culprit
        self.detail = detail


class Unevaluable(Exception):
    """The term may have a value, but we cannot find it. The message says why, for the user."""


class OnlyBounded(Unevaluable):
    """An integer, such as a dimension, that is only known to lie from `low` to `high`. None is no upper bound."""

    def __init__(self, message: str, low: int, high: int | None) -> None:
        super().__init__(message)
        self.low = low
        self.high = high


class Meaning:
    """This one knows nothing. Each layer above extends the one below."""

    skips_undefined_witnesses = True  # whether `exists` passes over the values at which its body is undefined

    def note_enclosure(self) -> None:
        """Called when an irrational number is met, since Arb's balls then decide its comparisons."""

    def value(self, term: Term) -> Value:
        """The value of a closed term about classes, geometry or chance, or with an unbounded binder."""
        raise Unevaluable("it cannot be computed directly")

    def is_zero(self, term: Term) -> bool:
        """True only if the closed, defined term is proved to be zero, which no ball can show."""
        return False


NO_MEANING = Meaning()
