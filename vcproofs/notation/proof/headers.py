"""How a step begins, by the grammar in `steps.peg`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from vcproofs.caching import memoised, once
from vcproofs.notation.limits import MAX_NESTING
from vcproofs.notation.source import Source, depths

if TYPE_CHECKING:
    from parsimonious.expressions import Expression
    from parsimonious.grammar import Grammar
    from parsimonious.nodes import Node

# The rules that are tried on a line, in this order.
KINDS = (
    *("induction", "base", "step", "case", "otherwise", "have", "without_loss", "assume", "let", "fix_number"),
    *("pick_number", "shatter", "take", "label", "contradiction"),
)
# In a proof for every size, these go before them.
GENERAL_KINDS = (
    *("empty_base", "adding_step", "shatter_each", "for_labels", "take_each", "label_if", "suppose_given"),
    *("embed", "labelings", "maps", "pick", "fix"),
)
# `str.lower` may change a text's length.
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


class Header(NamedTuple):
    """`spans` says where each rule of the grammar first matched."""

    text: str
    end: int
    spans: Mapping[str, tuple[int, int]]

    def said(self, rule: str) -> str:
        return self.text[slice(*self.spans[rule])] if rule in self.spans else ""

    def part(self, rule: str, line: Source) -> Source:
        return line.slice(*self.spans.get(rule, (0, 0))).strip()


def grammar_text() -> str:
    return files("vcproofs.notation.proof").joinpath("steps.peg").read_text("utf-8")


@once
def _grammar() -> Grammar:
    from parsimonious.grammar import Grammar  # Slow to import, and only proofs need it.

    return Grammar(grammar_text())


@memoised(256)
def _depth(text: str) -> int:
    return max(depths(text))


def _needed(expression: Expression) -> list[str]:
    """Words, of which whatever it matches has one. There are none if that is not plain."""
    from parsimonious.expressions import Literal, OneOf, Quantifier, Sequence

    if isinstance(expression, Literal):
        return [expression.literal]
    if isinstance(expression, OneOf):
        ways = list(map(_needed, expression.members))
        return [word for way in ways for word in way] if all(ways) else []
    if isinstance(expression, Sequence) or (isinstance(expression, Quantifier) and expression.min):
        return next(filter(None, map(_needed, expression.members)), [])
    return []


@once
def _keywords(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, _needed(_grammar()[kind]))), re.I)


def header(kind: str, text: str) -> Header | None:
    """Every rule is tried on every line, and most lines lack its keyword, which is far quicker to see."""
    return _matched(kind, text) if _keywords(kind).search(text) else None


@memoised(8192)
def _matched(kind: str, text: str) -> Header | None:
    from parsimonious.exceptions import ParseError

    if kind not in KINDS and _depth(text) > MAX_NESTING:
        return None
    try:
        node = _grammar()[kind].match(text.translate(_LOWER))
    except (ParseError, RecursionError) as error:
        # Parsimonious keeps it in a frame of its own traceback, and that cycle would hold on to the whole proof.
        error.__traceback__ = None
        return None
    return Header(text, node.end, dict(reversed(list(_spans(node)))))


def _spans(root: Node) -> Iterator[tuple[str, tuple[int, int]]]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.expr_name and node.end > node.start:
            yield node.expr_name, (node.start, node.end)
        pending += reversed(node.children) if node.expr_name != "piece" else ()


def is_strong(announcement: Header) -> bool:
    return bool(re.search(r"(?i)\b(?:strong|complete) +induct", announcement.text))


def opens(kind: str, rest: str, is_words: bool) -> bool:
    """Whether a line that starts with a header's words is one, by what follows them."""
    if kind == "take":
        return not is_words or bool(re.search(r"\b\w\d?, *\w\d?\b|\d", rest))
    if kind == "assume" and rest in ("not", "otherwise"):
        return True
    if kind == "case" and re.fullmatch(r"(?:\d+|[ivx]+) *[:.)]?", rest):
        return False
    return kind not in ("assume", "without_loss", "have", "case", "fix_number") or (bool(rest) and not is_words)
