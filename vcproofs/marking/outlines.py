"""A document as lines and headings. This is all that the finding of answers knows of a file's format."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_HEADING = re.compile(r"[\s\u200b-\u200d\u2060]*+(?:\*\*)?(?P<level>(?:\\?[#＃])++)(?P<title>.*)")
_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)(?:[A-Za-z][\w-]*| ?\{[^{}]*\}| (?:latex|math|te?xt|tex|python))?\s*")


class Line(NamedTuple):
    """`number` is its place in the writer's own file. A heading has a `level`, from 1, and a `title`."""

    number: int
    text: str
    level: int = 0
    title: str = ""
    is_fence: bool = False  # it opens or closes a block of code


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("//", "／／")) or bool(re.fullmatch(r"\s*<!--.*-->\s*", line))


def is_text(line: str) -> bool:
    return bool(line.strip()) and not is_comment(line)


def markdown_lines(text: str) -> Iterator[Line]:
    """By the line and not by a Markdown parser, for which `#radius` and an indented heading would be plain text."""
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.fullmatch(line):
            level = len(heading["level"].replace("\\", ""))
            yield Line(number, line, level, heading["title"].strip().rstrip("#").rstrip())
        else:
            yield Line(number, line, is_fence=bool(_FENCE.fullmatch(line)))
