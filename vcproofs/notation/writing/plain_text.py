"""An answer as it was typed, reduced to plain formulas and English words."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from vcproofs.caching import memoised
from vcproofs.notation.cleaning import cleaned, with_columns_as_binomials, with_macros_expanded
from vcproofs.notation.source import Source, unclosed
from vcproofs.notation.vocabulary import GREEK_LETTERS, KEYWORDS, SORT_WORDS, canonical
from vcproofs.notation.writing.marks import MATHS, masked, passages
from vcproofs.notation.writing.markup import unindented, without_labels, without_markup
from vcproofs.notation.writing.phrases import FULL_STOP, in_english

_Edit = tuple[int, int, str]
_OPERATOR = r"[-+*/^<>=_≤≥]"
_WORD = re.compile(r"(?<![\\\w])[A-Za-z]+(?![\w({]|\.[a-z]\b)")
_ARTICLE = re.compile(rf"(?<![\w\\'])[aAI](?= +(?:(?!(?:is|and|or|in|be|has|are|to|with|by)\b)[a-z]{{2}}|{MATHS}))")
_SUFFIXED = re.compile(rf"{MATHS}+(?:-(?=[A-Za-z]{{2}})|(?=(?:th|st|nd|rd)\b))")
_SENTENCE_END = re.compile(
    rf"(?:(?<=[a-z]{{3}})|(?<=[{MATHS})\d])|(?<=[{MATHS}] ))(?<!etc)(?<![Cc]ase \d)[.?!](?<!\d!)(?<!\)!)"
    rf"(?= +(?:{MATHS}|[^\W\d]))"
)
_RELATION = r"[<>=≤≥]|\\(?:[lg]eq?|[lg]t|approx|neq?|implies|iff|[RL]\w+arrow)(?:slant)?(?![a-z])"
_STATES_THE_GOAL = re.compile(r"(?m)^(?:Claim|Theorem|Proposition|Statement)(?: \d+)?\.")
_REFERENCE = re.compile(r"(?<=[ ~])\((?:\d{1,2}(?:\.\d{1,2})?|\*{1,3}|[a-h]|i{1,3}|iv)\)(?! *[-+*/^<>=])")
_STAR = r"(?:\\?\*|\\(?:ast|star)(?![a-z]))"
_ACCENTED = re.compile(
    r"\\(?:wide)?(?P<accent>hat|bar|tilde) *(?:\{ *(?P<braced>\\?\w+) *\}|(?P<bare>\\[a-z]+|\w))"
    rf"|(?P<starred>\\[a-z]+|\b\w) ?\^ ?(?:{_STAR}|\{{ *{_STAR} *\}})"
)
_NATURAL = re.compile(r"(?<! ) *\\in *\\mathbb *(?:\{N\}|N)(?:\^(?:[*+]|\{[*+]\}))?(?![_^])")
_ROW_END = r"\\\\"


class PlainText(NamedTuple):
    """`words` are those that stand outside the writer's marks. With no marks, they have to be guessed."""

    source: Source
    words: frozenset[str] | None
    is_unknown: bool  # whether the words are of a language that has no file


@memoised(64)
def plain_text(typed: str, names: Collection[str], has_points: bool, has_labels: bool = True) -> PlainText:
    """`names` are the exercise's. Unless it `has_points`, a matrix of two entries is a binomial."""
    source = without_markup(with_macros_expanded(typed))
    if re.search(r"\\item\b|\\begin\{(?:proof|solution)", typed):
        source = unindented(source)
    source, is_foreign, is_unknown = in_english(without_labels(source, names) if has_labels else source)
    source = source if has_points else with_columns_as_binomials(source)
    source = source.replaced(_ACCENTED, lambda match: _by_its_name(match, names))
    source = source if has_points else source.replaced(_NATURAL, " >= 1")
    found = passages(source.text)
    if not found:
        return PlainText(cleaned(source), frozenset() if is_foreign else None, is_unknown)
    source = source.edited(_broken_rows(source.text)).replaced(_STATES_THE_GOAL, "We want to show")
    source = source.edited(_between_formulas(source.text))
    source = source.edited(_references(masked(source.text)))
    source = source.edited((*each.span(), "") for each in _SUFFIXED.finditer(masked(source.text)))
    source = source.edited(_articles(masked(source.text)))
    source = source.edited(_full_stops(masked(source.text)))
    words = frozenset(_words(masked(source.text), names)) - _runs_of_letters(source.text)
    return PlainText(cleaned(source), words, is_unknown)


def _broken_rows(text: str) -> Iterator[_Edit]:
    """Inside the marks, a line's end is only a space, unless each of the two lines is a statement."""
    for each in passages(text):
        formula = text[each.start : each.end]
        for end in re.finditer(r"\n\s*", formula):
            before = re.split(_ROW_END, formula[max(0, end.start() - 400) : end.start()])[-1]
            after = re.split(rf"{_ROW_END}|\n", formula[end.end() : end.end() + 400])[0]
            if not (before.strip() and after.strip()) or re.search(r"\\begin\{\w+\*?\} *$", before):
                continue
            are_statements = re.search(_RELATION, before) and re.search(_RELATION, after) and unclosed(before) <= 0
            if not are_statements and not after.startswith("\\end"):
                yield each.start + end.start(), each.start + end.end(), " "


def _between_formulas(text: str) -> Iterator[_Edit]:
    """Two marked statements side by side are not one product."""
    for one, other in pairwise(passages(text)):
        first, second = text[one.start : one.end], text[other.start : other.end]
        is_whole = re.search(rf"(?:{_RELATION}).*[\w)}}\]|!] *$", first, re.S) and not re.search(
            r"\\[a-z]+arrow *$", first
        )
        starts_anew = re.search(_RELATION, second) and not re.match(
            rf"[ &]*(?:{_RELATION}|[-+*/]|\\(?:cdot|times))", second
        )
        if is_whole and starts_anew and not text[one.closing : other.opening].strip(" "):
            yield one.closing, other.opening, "\n" if one.is_display else ", "


def _by_its_name(match: re.Match[str], names: Collection[str]) -> str:
    """An exercise can only spell out an accent, as in `Rhat` and `hstar`."""
    letter = match["braced"] or match["bare"] or match["starred"]
    name = canonical(letter.lstrip("\\")) + (match["accent"] or "star")
    return f" {name}" if name in names else match[0]


def _references(words: str) -> Iterator[_Edit]:
    """The number of an equation, after it or in place of it, is no factor."""
    for each in _REFERENCE.finditer(words):
        before = words[max(0, each.start() - 8) : each.start()].rstrip(" ~")
        if before.endswith(MATHS):
            yield *each.span(), ""
        elif not each[0][1].isalpha() and re.search(r"[A-Za-z]{2}$", before):
            yield *each.span(), "above"


def _full_stops(words: str) -> Iterator[_Edit]:
    for stop in re.finditer(f"(?<={MATHS})!(?!=)|{_SENTENCE_END.pattern}", words):
        if not re.search(r"(?:^|\n) *\d{1,2}$", words[max(0, stop.start() - 12) : stop.start()]):
            yield *stop.span(), f" {FULL_STOP}"


def _articles(words: str) -> Iterator[_Edit]:
    """The articles that could be taken for names. In "a contradiction" the grammar knows its own."""
    for article in _ARTICLE.finditer(words):
        is_known = re.compile(r"a +(?:contradiction|subset)").match(words, article.start())
        if not is_known and not re.search(rf"{_OPERATOR} *$", words[max(0, article.start() - 3) : article.start()]):
            yield *article.span(), {"a": "an", "A": "An", "I": "we"}[article[0]]


def _words(words: str, names: Collection[str]) -> Iterator[str]:
    """Letters beside an operator are mathematics that the writer did not trouble to mark."""
    for word in _WORD.finditer(words):
        beside = (
            words[max(0, word.start() - 2) : word.start()].rstrip()[-1:]
            + words[word.end() : word.end() + 2].lstrip()[:1]
        )
        is_notation = word[0] in KEYWORDS or word[0] in SORT_WORDS or canonical(word[0]) in GREEK_LETTERS
        if len(word[0]) > 1 and not (is_notation or word[0] in names or re.search(_OPERATOR, beside)):
            yield word[0]


def _runs_of_letters(text: str) -> set[str]:
    """Those that the marked formulas use by themselves, as `max` in `$max(a, b)$`, are not only words."""
    formulas = (re.sub(r"\\text\w* *\{[^{}]*\}", " ", text[each.start : each.end]) for each in passages(text))
    return {word for each in formulas for word in _WORD.findall(each)}
