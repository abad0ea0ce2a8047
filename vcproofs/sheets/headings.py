"""What a heading says: which exercise it names, or which part of an answer it opens."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple, TypeVar

from vcproofs.caching import memoised
from vcproofs.exercises.exercises import Exercise
from vcproofs.notation.languages import words
from vcproofs.sheets.heading_words import (
    EXERCISE,
    NUMERALS,
    PART,
    ROMAN,
    UNSPACED,
    WORTH,
    Path,
    any_of,
    narrowed,
    path_of,
)

STUDENT = "student"
LONGEST_TITLE = 300
_Key = TypeVar("_Key", bound=Hashable)


class Role(IntEnum):
    """The parts under one exercise's heading. A later one has the better claim to be the answer."""

    QUESTION = 0
    REASON = 1
    UNLABELLED = 2
    SOLUTION = 3
    ANSWER = 4
    FINAL_ANSWER = 5


LABELS = {word: role for role in Role if role != Role.UNLABELLED for word in words(f"label_{role.name.lower()}")}
# After one of these, a number alone is the answer.
_ANSWERS = words("label_answer")
_AFTER_NUMBER = any_of(words("heading_exercise_after"))
_ORDINAL = re.compile(rf"(?:{EXERCISE}\b\.?\s*)?(?:\d+\s*[.:)-]\s+)?[:\s]*")
_DIGITS = r"\d++(?:[._-]\d++)*+"
_PARTS = (
    rf"(?P<part>(?:[._-]?(?:[a-z]?{ROMAN}|[a-z])(?![a-z\d_à-ÿ-])|(?:,? {PART})? ?\((?:{ROMAN}|[a-z]|\d\d?)\)"
    rf"|,? {PART} [a-z]\b| [a-z](?=\))){{1,2}})?"
)
_NUMBERED = re.compile(
    rf"(?i)\s*+(?P<emphasis>[*_]*+)(?P<solution>{any_of(words('heading_solution_of'))} ?)?"
    rf"(?:(?P<word>{EXERCISE})\.? *(?:#|{any_of(words('heading_number_sign'))} ?)?)?"
    rf"(?P<number>{_DIGITS}|(?(word){any_of(NUMERALS)}|(?!)))(?P<after> ?{_AFTER_NUMBER}|\.?[ºª°] ?{EXERCISE})?{_PARTS}"
    rf"(?: ?[(\[](?P<aside>{WORTH}|[^\W\d]{{3}}[^()\[\]]*)[)\]])?"
    r"[*_]*+(?:(?P<stop>[.)、](?!\d)| ?:| +[-–—]+(?= +[^\W\d]))[*_]*+|\s|$|(?(after)|(?!)))\s*(?P<rest>.*)"
)
_NUMBERED_ID = re.compile(rf"(?i)(?:(?:{EXERCISE}|p|e)[._-]?)?(?P<number>{_DIGITS}){_PARTS}")
_MENTION = re.compile(rf"(?i)(?<![a-zà-ÿ])(?P<word>{EXERCISE})\.? *#?(?P<number>{_DIGITS}){_PARTS}")
_BARE_WORD = re.compile(rf"(?i)[\s*_]*(?:{EXERCISE}|{PART})?[\s*_.:]*(?:[(\[](?P<aside>.*)[)\]][\s*_.:]*)?")
_LABELLED = re.compile(
    rf"(?i)(?:[>-] )?(?P<emphasis>[*_]{{0,3}})(?P<label>{any_of(LABELS)})(?: ?\({WORTH}\))?"
    r"(?: ?:(?P<closed>(?P=emphasis))?"
    r"|\.?(?P<also_closed>(?P=emphasis))(?:[:.]|(?<=[*_.])(?=\s)|\s*$))\s*(?P<rest>.*)"
)
_DECORATED_ID = re.compile(r"\s*+(?:\*\*(?P<bold>.+?):?\*\*:?|\[(?P<bracketed>.+)\]|(?P<plain>[\w.-]+):?)\s*")
_GOES_ON = re.compile(rf"[a-zà-ÿ]{{2,}} [a-zà-ÿ]|[=<>,&{UNSPACED}]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\xad\\"))
_DASHES = str.maketrans("–—‑−", "----")


class Named(NamedTuple):
    """`id` is None for a number that no exercise has. `rest` follows on the same line: a title, or the answer."""

    id: str | None
    rest: str = ""
    is_numbered: bool = False  # as `Exercise 2.5` is
    is_solution: bool = False  # as `Solution to 2.5` is
    is_weak: bool = False  # it could as well head a part of another answer, as `1. Base case` does
    path: Path = ()
    word: str = ""  # before the number, which tells `Exercise 2.5` from `Problem 2.5`


class Label(NamedTuple):
    role: Role
    rest: str


@memoised(1024)
def simplified(title: str) -> str:
    plain = unicodedata.normalize("NFKC", title).translate(_INVISIBLE).translate(_DASHES)
    return " ".join(plain.strip(" \t*`'\"“”‘’:.").casefold().split())


def _matched(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """The match, and its `rest` in the writer's own characters."""
    composed = unicodedata.normalize("NFC", text)
    match = pattern.fullmatch(narrowed(composed))
    return match, composed[match.start("rest") :] if match else ""


def label_in(text: str) -> Label | None:
    """As in `Solution`, `**Answer:** 738` and `*Proof.* Take x`."""
    match, rest = _matched(_LABELLED, text)
    if not match or match["label"].casefold() not in LABELS:
        return None
    is_closed = match["closed"] is not None or match["also_closed"] is not None
    return Label(
        LABELS[match["label"].casefold()], (rest if is_closed else _unemphasised(rest, match["emphasis"])).rstrip()
    )


def _unemphasised(rest: str, emphasis: str) -> str:
    return rest.rstrip().removesuffix(emphasis)


def aside_of_bare(title: str) -> str | None:
    """What is in the brackets of a title that says nothing without a number, as `Problem (hard)`. None for others."""
    match = _BARE_WORD.fullmatch(title[:LONGEST_TITLE])
    return (match["aside"] or "") if match else None


def _path(match: re.Match[str]) -> Path:
    return path_of(match["number"]) + path_of(match["part"] or "")


def _word(match: re.Match[str]) -> str:
    """Its first letters, which it shares with its abbreviation."""
    return (match["word"] or "").casefold()[:2]


def _unambiguous(pairs: Iterable[tuple[_Key, str]]) -> dict[_Key, str]:
    listed = set(pairs)
    counts = Counter(key for key, _ in listed)
    return {key: id for key, id in listed if key and counts[key] == 1}


def heading_key(heading: str) -> tuple[str, Path] | str:
    """The same for two of an author's `headings` that no student's heading could tell apart."""
    match, rest = _matched(_NUMBERED, heading)
    return (_word(match), _path(match)) if match and not rest else simplified(heading)


class Names:
    """The ways to name each exercise: by its id, its title, its `headings`, or the number in one of those."""

    def __init__(self, exercises: Mapping[str, Exercise]) -> None:
        given = [(heading_key(heading), id) for id, each in exercises.items() for heading in each.headings]
        self._ids = {re.sub(r"[_-]+", "-", id.casefold()): id for id in exercises}
        self._ids |= {key: id for key, id in given if isinstance(key, str)}
        self._ids |= {id.casefold(): id for id in (*exercises, STUDENT)}
        self._titles = _unambiguous((simplified(each.title), id) for id, each in exercises.items())
        in_ids = [(_path(match), id) for id in exercises if (match := _NUMBERED_ID.fullmatch(id))]
        self._worded: dict[Hashable, str] = {key: id for key, id in given if isinstance(key, tuple)}
        in_headings = [(key[1], id) for key, id in given if isinstance(key, tuple)]
        self._numbers = _unambiguous(in_ids) | _unambiguous(in_headings)
        self._paths = {id: path for path, id in (*in_ids, *reversed(in_headings))}
        self._under: dict[Path, list[str]] = {}
        for path, id in (*in_ids, *in_headings):
            for length in range(1, len(path)):
                self._under.setdefault(path[:length], []).append(id)
        self.are_numbers = 2 * len(self._paths) >= len(exercises)
        self.first_steps = {path[0] for path, _ in (*in_ids, *in_headings)}

    def numbered(self, path: Path, word: str = "") -> str | None:
        return (self._worded.get((word, path)) if word else None) or self._numbers.get(path)

    def under(self, path: Path) -> list[str]:
        """The exercises that are parts of this number."""
        return self._under.get(path, [])

    def path(self, id: str | None) -> Path:
        return self._paths.get(id or "", ())

    def in_heading(self, title: str) -> Named | None:
        match, rest = _matched(_NUMBERED, title.replace("\\.", "."))
        # In Chinese, the sign that makes a number an ordinal numbers steps too.
        if match and len(match["word"] or "") == 1 and self._is_sentence(match) and not match["word"].isascii():
            return None
        found = self._spelt_out(title)
        # In `3 (a)`, the brackets are a remark on 3 only if there is no exercise 3a.
        if found and not (match and match["part"] and self.numbered(_path(match), _word(match))):
            return found._replace(is_numbered=bool(match))
        if id := self._titles.get(simplified(title)):
            return Named(id, is_weak=True)
        named = self._by_number(match, rest) if match else None
        return named if named and (named.id or self.under(named.path)) else self._mentioned(title) or named

    def in_line(self, text: str, is_among_headings: bool) -> Named | None:
        """A line such as `Q2.5` or `**Problem 3.** ...`. It has to stand out more in a sheet with real headings."""
        match, rest = _matched(_NUMBERED, text)
        if not match:
            return None
        is_marked, word = bool(match["emphasis"]), match["word"] or match["after"] or ""
        is_solution = (
            is_marked and match["solution"] and not rest and match["solution"].strip().casefold() not in _ANSWERS
        )
        if not (word or is_solution or (is_marked and rest and not is_among_headings)):
            return None
        # `Q1` may be a point's name, and `Exercise 2.4 shows that ...` is a sentence.
        is_letter = len(word) == 1 and word.isascii()
        may_be_a_name = is_letter and match["number"].isdigit() and not match["stop"]
        if not is_marked and (self._is_sentence(match) or (is_among_headings and (rest or may_be_a_name))):
            return None
        named = self._by_number(match, rest)
        is_known = named.id or self.under(named.path)
        return named if is_known or (word and (is_marked or not is_letter or not rest)) else None

    def alone_in(self, text: str) -> tuple[str | None, bool]:
        """The id in a line such as `**radius**` or `radius:`, and whether the line has nothing but the id."""
        match = _DECORATED_ID.fullmatch(text[:200])
        simple = simplified(match[match.lastgroup or 0] if match else text[:200])
        if not match:
            return (self._ids.get(simple) if " " in simple else None), True
        id = self._ids.get(simple) or (self._titles.get(simple) if match["bold"] and " " in simple else None)
        return id, bool(match["plain"] and ":" not in text)

    @staticmethod
    def _is_sentence(match: re.Match[str]) -> bool:
        is_set_off = match["after"] and match.string[: match.start("rest")].endswith(" ")
        return not match["stop"] and not is_set_off and bool(_GOES_ON.match(match["rest"]))

    def _spelt_out(self, title: str) -> Named | None:
        head, _, rest = title.partition(":")
        for text, answer in ((title, ""), (head, rest.strip(" *")), (rest, "")):
            if len(text) > LONGEST_TITLE:
                continue
            whole = simplified(text)
            simple = re.sub(r"\s*[(\[][^()\[\]]*[)\]]$", "", whole)
            ordinal = _ORDINAL.match(simple)
            for candidate in (whole, simple, simplified(simple[ordinal.end() if ordinal else 0 :])):
                # The author's own `Problem 3` comes before an id `3`.
                if (found := self._by_id(candidate)) and self._worded.get(heading_key(text), found) == found:
                    return Named(found, answer)
        return None

    def _by_id(self, simple: str) -> str | None:
        return self._ids.get(simple) or self._ids.get(re.sub(r"[\s_-]+", "-", simple))

    def _mentioned(self, title: str) -> Named | None:
        """As in `Textbook problem 2.5` and `Problem 1 (Exercise 2.5)`."""
        mentions = {(_path(each), _word(each)) for each in _MENTION.finditer(narrowed(title[:LONGEST_TITLE]))}
        known = [(path, word) for path, word in mentions if self.numbered(path, word) or self.under(path)]
        if len(known) != 1:
            return None
        path, word = known[0]
        return Named(self.numbered(path, word), is_numbered=True, is_weak=True, path=path, word=word)

    def _by_number(self, match: re.Match[str], written_rest: str) -> Named:
        is_open = not match.string[match.end("number") : match.start("rest")].count(match["emphasis"] or "\n")
        rest = _unemphasised(written_rest, match["emphasis"] if is_open else "")
        path, word, whole = _path(match), _word(match), path_of(match["number"])
        id = self.numbered(path, word)
        if not id and "(" in (match["part"] or "") and not self.under(path):
            id = self.numbered(whole, word)
        for said in (rest, match["aside"] or ""):
            simple = simplified(said[:LONGEST_TITLE])
            # An answer such as `b` or `2` may happen to be an id too.
            other = (
                (self._by_id(simple) or self._titles.get(simple)) if len(simple) > 2 and simple[0].isalpha() else None
            )
            if other and other != STUDENT and id in (None, other):
                id, rest = other, "" if said is rest else rest
        is_weak = not (word or match["after"]) and bool(rest or match["solution"])
        return Named(id, rest, True, bool(match["solution"]), is_weak, path, word)
