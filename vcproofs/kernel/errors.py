"""How the kernel refuses."""


class Refusal(Exception):
    """A rule was applied to premises that it does not fit. `reason` is one word, for the tests and for the record."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message
