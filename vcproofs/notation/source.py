"""Text that remembers, through every rewriting, where each character was typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from vcproofs.caching import once
from vcproofs.logic.terms import Span

DEPTH_CHANGE = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}
_LONGEST_GROUP = 2_000


def unclosed(text: str) -> int:
    """How many more brackets open than close."""
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def depths(text: str) -> list[int]:
    """How many brackets are open before each character, and at the end."""
    return list(accumulate((DEPTH_CHANGE.get(each, 0) for each in text), initial=0))


def top_level(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that are outside all brackets."""
    inside = depths(text)
    return [each for each in pattern.finditer(text) if inside[each.start()] <= 0]


def group_end(text: str, start: int) -> int | None:
    """Just past the brace that closes the one at `start`."""
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(text, start, start + _LONGEST_GROUP):
        depth += DEPTH_CHANGE.get(brace[0], 0)
        if depth <= 0:
            return brace.end()
    return None


@once
def _brackets_and(separators: str) -> re.Pattern[str]:
    return re.compile(f"[{re.escape(''.join(DEPTH_CHANGE) + separators)}]")


@dataclass(frozen=True)
class Source:
    """`origins` has an offset in the typed text for each character of `text`, and one more for its end."""

    text: str
    origins: Sequence[int]

    @classmethod
    def of(cls, typed: str) -> "Source":
        return cls(typed, range(len(typed) + 1))

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where this stretch of `text` was typed."""
        if end is None or end > len(self.text):
            end = len(self.text)
        if end <= start:
            return self.origins[end], self.origins[end] + 1
        first, last = self.origins[start], self.origins[end - 1]
        return first, (last if last > first else first) + 1

    def slice(self, start: int, end: int | None = None) -> "Source":
        end = len(self.text) if end is None else end
        return Source(self.text[start:end], self.origins[start : end + 1])

    def strip(self, characters: str | None = None) -> "Source":
        if self.text.strip(characters) == self.text:
            return self
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.slice(start, max(start, len(self.text.rstrip(characters))))

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> "Source":
        """The text with each stretch replaced. The stretches are in order and do not overlap."""
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for start, end, replacement in edits:
            pieces += [self.text[done:start], replacement]
            origins += self.origins[done:start]
            origins += [self.origins[start]] * len(replacement)
            done = end
        if not pieces:
            return self
        return Source("".join(pieces) + self.text[done:], [*origins, *self.origins[done:]])

    def replaced(self, pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> "Source":
        if not pattern.search(self.text):
            return self
        return self.edited(
            (*match.span(), replacement if isinstance(replacement, str) else replacement(match))
            for match in pattern.finditer(self.text)
        )

    def unwrapped(self, pattern: re.Pattern[str]) -> "Source":
        """Each match, reduced to its group `kept`."""
        return self.edited(
            edit
            for match in pattern.finditer(self.text)
            for edit in ((match.start(), match.start("kept"), ""), (match.end("kept"), match.end(), ""))
        )

    def split(self, separators: str) -> list["Source"]:
        """The stripped, non-empty parts between those separators that are outside all brackets."""
        parts, start, depth = [], 0, 0
        for mark in _brackets_and(separators).finditer(self.text):
            depth += DEPTH_CHANGE.get(mark[0], 0)
            if mark[0] in separators and depth <= 0:
                parts.append(self.slice(start, mark.start()).strip())
                start = mark.end()
        return [part for part in (*parts, self.slice(start).strip()) if part.text]

    def joined(self, separator: str, *others: "Source") -> "Source":
        origins = list(self.origins)
        for other in others:
            origins[-1:] = [*origins[-1:] * len(separator), *other.origins]
        return Source(separator.join(each.text for each in (self, *others)), origins)
