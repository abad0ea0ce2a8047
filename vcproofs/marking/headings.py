"""What a heading says: which exercise it names, or which part of an answer it opens."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from vcproofs.marking.exercises import Exercise

STUDENT = "student"
LONGEST_TITLE = 300


class Role(IntEnum):
    """The parts under one exercise's heading. A later one has the better claim to be the answer."""

    QUESTION = 0
    REASON = 1
    UNLABELLED = 2
    SOLUTION = 3
    ANSWER = 4
    FINAL_ANSWER = 5


# Every word of a natural language that the finding of answers knows.
_EXERCISE_WORDS = ("exercise", "question", "problem", "task", "prob", "ex", "q")
_LABELS = {
    **dict.fromkeys(("question", "problem", "problem statement", "exercise", "task", "prompt"), Role.QUESTION),
    **dict.fromkeys(("explanation", "justification", "reason", "reasoning", "working"), Role.REASON),
    **dict.fromkeys(("solution", "my solution", "proof"), Role.SOLUTION),
    **dict.fromkeys(("answer", "my answer", "ans"), Role.ANSWER),
    "final answer": Role.FINAL_ANSWER,
}
_SOLUTION_OF = r"(?:solution|answer)(?: (?:to|of|for))?"
WORTH = r"\d+(?:[.,]\d+)? ?(?:marks?|points?|pts?\.?)"
ASKS_FOR_PROOF = re.compile(r"(?i)\b(?:prove|show that)\b")
VERDICT_WORDS = frozenset(("true", "false", "yes", "no", "none", "all", "correct", "incorrect", "right", "wrong"))

_WORD = "|".join(_EXERCISE_WORDS)
_ORDINAL = re.compile(rf"(?:(?:{_WORD})\b\.?\s*)?(?:\d+\s*[.:)-]\s+)?[:\s]*")
_NUMBER = r"(?P<number>\d++(?:[._-]\d++)*+)(?P<part>[._-]?[a-z](?![\w-])| ?\([a-z]\))?"
_NUMBERED = re.compile(
    rf"(?i)\s*+(?P<emphasis>[*_]*+)(?P<solution>{_SOLUTION_OF} )?(?:(?P<word>{_WORD})\.? *(?:#|no\. ?)?)?{_NUMBER}"
    rf"(?: ?[(\[](?P<aside>{WORTH}|[^\W\d]{{3}}[^()\[\]]*)[)\]])?"
    r"[*_]*+(?:(?P<stop>[.)](?!\d)| ?[:：]| +[-–—]+(?= +[^\W\d]))[*_]*+|\s|$)\s*(?P<rest>.*)"
)
_NUMBERED_ID = re.compile(rf"(?i)(?:(?:{_WORD}|p|e)[._-]?)?{_NUMBER}")
_LABEL = "|".join(sorted(_LABELS, key=len, reverse=True))
_LABELLED = re.compile(
    rf"(?i)(?:[>-] )?(?P<emphasis>[*_]{{0,3}})(?P<label>{_LABEL})(?: ?\({WORTH}\))?"
    r"(?: ?[:：](?P<closed>(?P=emphasis))?"
    r"|\.?(?P<also_closed>(?P=emphasis))(?:[:：.]|(?<=[*_.])(?=\s)|\s*$))\s*(?P<rest>.*)"
)
_DECORATED_ID = re.compile(r"\s*+(?:\*\*(?P<bold>.+?):?\*\*:?|\[(?P<bracketed>.+)\]|(?P<plain>[\w.-]+):?)\s*")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\xad\\"))
_DASHES = str.maketrans("–—‑−", "----")


class Named(NamedTuple):
    """`id` is None for a number that no exercise has. `rest` follows on the same line: a title, or the answer."""

    id: str | None
    rest: str = ""
    is_numbered: bool = False  # as `Exercise 2.5` is
    is_solution: bool = False  # as `Solution to 2.5` is
    is_weak: bool = False  # it could as well head a part of another answer, as `1. Base case` does


class Label(NamedTuple):
    role: Role
    rest: str


def simplified(title: str) -> str:
    plain = unicodedata.normalize("NFKC", title).translate(_INVISIBLE).translate(_DASHES)
    return plain.strip(" \t*`'\"“”‘’:.").casefold()


def label_in(text: str) -> Label | None:
    """As in `Solution`, `**Answer:** 738` and `*Proof.* Take x`."""
    match = _LABELLED.fullmatch(text)
    if not match:
        return None
    is_closed = match["closed"] is not None or match["also_closed"] is not None
    rest = match["rest"] if is_closed else _unemphasised(match["rest"], match["emphasis"])
    return Label(_LABELS[match["label"].casefold()], rest.rstrip())


def _unemphasised(rest: str, emphasis: str) -> str:
    return rest.rstrip().removesuffix(emphasis)


def _number(match: re.Match[str], with_part: bool = True) -> str:
    digits = ".".join(each.lstrip("0") or "0" for each in re.split(r"[._-]", match["number"]))
    return digits + (match["part"] or "").strip(" ._-()").casefold() * with_part


def _unambiguous(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    listed = list(pairs)
    counts = Counter(key for key, _ in listed)
    return {key: id for key, id in listed if key and counts[key] == 1}


class Names:
    """The ways to name each exercise: by its id, its title, or the number in its id."""

    def __init__(self, exercises: Mapping[str, Exercise]) -> None:
        self._ids = {re.sub(r"[_-]+", "-", id.casefold()): id for id in exercises}
        self._ids |= {id.casefold(): id for id in (*exercises, STUDENT)}
        self._titles = _unambiguous((simplified(each.title), id) for id, each in exercises.items())
        self._numbers = _unambiguous((_number(match), id) for id in exercises if (match := _NUMBERED_ID.fullmatch(id)))

    def in_heading(self, title: str) -> Named | None:
        numbered = _NUMBERED.fullmatch(title.replace("\\.", "."))
        found = self._spelt_out(title)
        # In `3 (a)`, the brackets are a remark on 3 only if there is no exercise 3a.
        if found and not (numbered and numbered["part"] and _number(numbered) in self._numbers):
            return found._replace(is_numbered=bool(numbered))
        if id := self._titles.get(simplified(title)):
            return Named(id, is_weak=True)
        return self._by_number(numbered) if numbered else None

    def in_line(self, text: str, is_among_headings: bool) -> Named | None:
        """A line such as `Q2.5` or `**Problem 3.** ...`. It has to stand out more in a sheet with real headings."""
        match = _NUMBERED.fullmatch(text)
        if not match or not (match["word"] or (match["emphasis"] and match["rest"] and not is_among_headings)):
            return None
        is_marked = bool(match["emphasis"])
        # `Q1` may be a point's name, and `Exercise 2.4 shows that ...` is a sentence.
        may_be_a_name = len(match["word"] or "") == 1 and match["number"].isdigit() and not match["stop"]
        goes_on = match["rest"] and not match["stop"] and re.match(r"[a-z]{2,} [a-z]|[=<>,&]", match["rest"])
        if not is_marked and (goes_on or (is_among_headings and (match["rest"] or may_be_a_name))):
            return None
        named = self._by_number(match)
        return (
            named
            if named.id or (match["word"] and (is_marked or len(match["word"]) > 1 or not match["rest"]))
            else None
        )

    def alone_in(self, text: str) -> tuple[str | None, bool]:
        """The id in a line such as `**radius**` or `radius:`, and whether the line has nothing but the id."""
        match = _DECORATED_ID.fullmatch(text[:200])
        id = self._ids.get(simplified(match[match.lastgroup or 0])) if match else None
        return id, bool(match and match["plain"] and ":" not in text)

    def _spelt_out(self, title: str) -> Named | None:
        head, _, rest = title.partition(":")
        for text, answer in ((title, ""), (head, rest.strip(" *")), (rest, "")):
            if len(text) > LONGEST_TITLE:
                continue
            simple = re.sub(r"\s*[(\[][^()\[\]]*[)\]]$", "", simplified(text))
            ordinal = _ORDINAL.match(simple)
            for candidate in (simple, simplified(simple[ordinal.end() if ordinal else 0 :])):
                if found := self._by_id(candidate):
                    return Named(found, answer)
        return None

    def _by_id(self, simple: str) -> str | None:
        return self._ids.get(simple) or self._ids.get(re.sub(r"[\s_-]+", "-", simple))

    def _by_number(self, match: re.Match[str]) -> Named:
        is_open = not match.string[match.end("number") : match.start("rest")].count(match["emphasis"] or "\n")
        rest = _unemphasised(match["rest"], match["emphasis"] if is_open else "")
        id = self._numbers.get(_number(match))
        id = id or (self._numbers.get(_number(match, False)) if "(" in (match["part"] or "") else None)
        for words in (rest, match["aside"] or ""):
            simple = simplified(words[:LONGEST_TITLE])
            # An answer such as `b` or `2` may happen to be an id too.
            other = (
                (self._by_id(simple) or self._titles.get(simple)) if len(simple) > 2 and simple[0].isalpha() else None
            )
            if other and other != STUDENT and id in (None, other):
                id, rest = other, "" if words is rest else rest
        is_weak = not match["word"] and bool(rest or match["solution"])
        return Named(id, rest, is_numbered=True, is_solution=bool(match["solution"]), is_weak=is_weak)
