"""A document as lines and headings. This is all that the finding of answers knows of a file's format."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from vcproofs.results.places import Place, Source

_HEADING = re.compile(r"[\s\u200b-\u200d\u2060]*+(?:\*\*)?(?P<level>(?:\\?[#＃])++)(?P<title>.*)")
_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)(?:[A-Za-z][\w-]*| ?\{[^{}]*\}| (?:latex|math|te?xt|tex|python))?\s*")
_IMAGE = re.compile(
    r"!\[[^\[\]]*+\](?:\([^()]*\.[A-Za-z]{3}|\((?:attachment|data|https?):|\[[^\[\]]*+\])|<(?i:img|svg)\s"
)


class Kind(Enum):
    TEXT = auto()
    WRAPPED = auto()  # it goes on from the line above, which ends only in the source
    FORMULA = auto()  # it starts within a formula
    OPENING = auto()  # the first of a notebook's cell
    LABEL = auto()  # it stands for an environment or a cell that is marked as a solution, and is not shown
    HINT = auto()  # it has no text, and a `title` that counts only if it names an exercise that nothing else does
    QUESTION_END = auto()  # it has no text, and closes what the writer marked as a problem


class Unread(Enum):
    """What a line stands for, or has in it, that only a person can read."""

    FIGURE = auto()
    STRUCK_OUT = auto()
    FILE = auto()
    CODE = auto()


class Line(NamedTuple):
    """`number` is its place in the writer's own file. A heading has a `level`, from 1, and a `title`."""

    number: int
    text: str
    level: int = 0
    title: str = ""
    is_fence: bool = False  # it opens or closes a block of code
    source: Source = Source()
    kind: Kind = Kind.TEXT
    unread: Unread | None = None
    counter: str = ""  # the number that the program put before a heading
    depth: int = 0  # for an item of a list that the program numbered, how many lists it is in

    @property
    def place(self) -> Place:
        return Place(self.number, self.source)

    def reduced_to(self, text: str) -> "Line":
        """What is left of it after a heading or a label."""
        return Line(self.number, text, source=self.source, unread=self.unread)


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("//", "／／")) or ("<!--" in line and bool(re.fullmatch(r"\s*<!--.*-->\s*", line)))


def is_text(line: str) -> bool:
    return bool(line.strip()) and not is_comment(line)


def markdown_lines(text: str) -> Iterator[Line]:
    """By the line and not by a Markdown parser, for which `#radius` and an indented heading would be plain text."""
    for number, line in enumerate(text.split("\n"), 1):
        unread = Unread.FIGURE if _IMAGE.search(line) and is_text(line) else None
        if heading := _HEADING.fullmatch(line):
            level = len(heading["level"].replace("\\", ""))
            yield Line(number, line, level, heading["title"].strip().rstrip("#").rstrip(), unread=unread)
        else:
            yield Line(number, line, is_fence=bool(_FENCE.fullmatch(line)), unread=unread)
