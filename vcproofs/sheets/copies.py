"""Finding a copy of an exercise's question at the start of a text.

A copy has whole sentences of the question in their order, word for word, with each formula in any spelling. Only what a
student is shown is compared, so nothing here can depend on which answer is right.
"""

import re
import unicodedata
import weakref
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from vcproofs.exercises.blank_questions import posed
from vcproofs.exercises.exercises import Exercise, filled, placeholders
from vcproofs.notation.vocabulary import CONSTANTS, FUNCTIONS, GREEK_LETTERS, KEYWORDS, NAME_ALIASES
from vcproofs.sheets.heading_words import ASKS_FOR_PROOF, UNSPACED, WORTH

NOTATION = frozenset(map(str.casefold, (*CONSTANTS, *FUNCTIONS, *GREEK_LETTERS, *KEYWORDS, *NAME_ALIASES)))
# Where no spaces are put between words, each character counts as one.
_WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
PROSE_WORD = re.compile(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]{{2,}}")
MATHS = re.compile(r"(?P<display>\$\$.+?\$\$|```.+?```)|\$.+?\$|`[^`]*`|\{\{ *\w+ *\}\}", re.S)
_TELLING_WORDS = 6
_LONGEST_QUESTION = 10_000
_SENTENCE_END = re.compile(r"[.?!:][*_\"')]*\s+|[。？！]|\n\s*\n|\n(?= *(?:[-*+]|\d+[.)]) )")
_WORTH = rf"[*_]*(?:[(\[]{WORTH}[)\]]|(?<=\n)\d[\d.]* marks?(?=[*_ ]*\n))[*_]*"
_BEFORE = re.compile(rf"(?:{_WORTH}|[\s*_\"“])*+")
_AFTER = re.compile(rf"(?:\s*{_WORTH})?[^\S\n]*")
_NUMBERING = re.compile(r"[\s*_]*(?:\d+(?:\.\d+)+[.)]?|\d+[.)]|q[.:])[*_]* +(?=\S)")
_OPTION_LETTER = re.compile(r"(?:[-+] +)?(?:[*_]*\(?\w[.)][*_]*\s+)?")
_CLOSING = re.compile(r"(?:[.?!:;,。%*_\"”'’)\]]| *\||(?<=[\w,]) +\.{3}|(?<=,) +\.)*")
_FORMULA_END = re.compile(r"(?:,? *\.+|[?!:;,。](?! *\.))[*_\"”)]*(?=\s|\Z)|(?=\n|\Z)")
_ARROW_OR_RANGE = re.compile(r"<?=>|<?->|_\{[^{}]*\}|_\([^()]*\)|^ *>(?= |$)", re.M)
_RELATION = re.compile(r"[<>!~=]=|[<>=≤≥≠≈]|\\(?:[lg]eq?|[lg]t|neq?|approx)(?![a-z])")
CONTINUATION = re.compile(r"[\s$&]*(?:[<>=≤≥≈⇔⇒]|\\(?:[lg]eq?|iff|implies|approx)(?![a-z]))")


class Copy(NamedTuple):
    """It takes up the text as far as `end`, and has these many `words`, a `share` of the prompt's."""

    end: int
    words: int
    share: float
    asks_for_proof: bool
    is_faithful: bool  # every formula has the numbers and relations of the question's
    is_exact: bool  # nor is anything in it skipped or added, so it cannot hide an answer


class _Formula(NamedTuple):
    spellings: frozenset[str]  # one for each variant

    @property
    def longest(self) -> int:
        return 2 * max(map(len, self.spellings)) + 20

    def fits(self, text: str) -> bool:
        shape, characters = _shape(text), Counter(text)
        return bool(text.strip()) and any(
            shape == _shape(each) and _letters(each) <= characters for each in self.spellings
        )

    def is_spelt(self, text: str) -> bool:
        return _bare(text) in map(_bare, self.spellings)

    def has_no_more(self, text: str) -> bool:
        return any(_operands(text) <= _operands(each) for each in self.spellings)


class _Sentence(NamedTuple):
    source: str
    pieces: tuple[tuple[str, ...] | _Formula, ...]  # runs of words, and the formulas between them
    vocabulary: frozenset[str]

    @property
    def words(self) -> int:
        return sum(len(piece) for piece in self.pieces if not isinstance(piece, _Formula))


class _Question(NamedTuple):
    prompt: tuple[_Sentence, ...]
    options: tuple[_Sentence, ...]
    advice: tuple[_Sentence, ...]
    longest: int


_QUESTIONS: dict[int, _Question] = {}


def _folded(text: str) -> str:
    """In one case and one form of each character, and of the same length."""
    if text.isascii():
        folded = text.lower()
    else:
        forms = {each: unicodedata.normalize("NFKC", each).casefold() for each in set(text)}
        folded = text.translate({ord(each): form for each, form in forms.items() if len(form) == 1})
    return re.sub(r"…|\\[lc]?dots(?![a-z])", lambda dots: "." * len(dots[0]), folded)


def _shape(formula: str) -> tuple[list[str], int, int]:
    """What LaTeX, Unicode and plain spellings of one formula have in common."""
    relations = _RELATION.findall(_ARROW_OR_RANGE.sub(" ", formula))
    return sorted(re.findall(r"\d", formula)), formula.count("+"), len(relations)


def _letters(formula: str) -> Counter[str]:
    return Counter(re.findall(r"(?<![a-z\\])[a-z](?![a-z])", formula))


def _bare(formula: str) -> str:
    return re.sub(r"\\[()\[\]]|[\s$`*{}.,:;?!|]", "", formula)


def _operands(formula: str) -> Counter[str]:
    names = re.findall(r"\\[a-z]+|[a-z]+", formula)
    return Counter("".join(name for name in names if name not in NOTATION and name[0] != "\\"))


def _is_whole(formula: str) -> bool:
    pairs = (("\\[", "\\]"), ("\\begin", "\\end"), ("{", "}"))
    is_open = formula.count("$") % 2 or formula.count("$$") % 2 or formula.count("`") % 2
    return not is_open and all(formula.count(opening) == formula.count(closing) for opening, closing in pairs)


def _sentences(markdown: str) -> Iterator[str]:
    # Maths is masked, so that a full stop within it ends nothing. A displayed formula stands by itself.
    masked = MATHS.sub(lambda match: ("\0" if match["display"] else "\1") * len(match[0]), markdown)
    displays = {place for match in re.finditer(r"\0+", masked) for place in match.span()}
    start = 0
    for end in sorted({*displays, *(match.end() for match in _SENTENCE_END.finditer(masked)), len(masked)}):
        # The `1.` of a list is no sentence, and could be an answer.
        if PROSE_WORD.search(masked, start, end) or re.search(r"[\0\1]", masked[start:end]):
            yield markdown[start:end].strip()
            start = end


def _parsed(source: str, variants: Sequence[dict[str, str]]) -> _Sentence:
    masked = MATHS.sub(lambda match: "\0" * len(match[0]), source)
    pieces: list[tuple[str, ...] | _Formula] = []
    for run in re.finditer(r"(?P<formula>\0+(?:[\W_]*\0)?)|[^\0]+", masked):
        text = source[run.start() : run.end()]
        if run["formula"]:
            spellings = {filled(text, each) for each in variants} if placeholders(text) else {text}
            pieces.append(_Formula(frozenset(map(_folded, spellings))))
        elif words := _WORD.findall(_folded(text)):
            pieces.append(tuple(words))
    return _Sentence(source, tuple(pieces), frozenset(_WORD.findall(_folded(masked))))


def _question(exercise: Exercise) -> _Question:
    """Kept for as long as the exercise is, since every sheet of a class asks for it."""
    if id(exercise) not in _QUESTIONS:
        shown, variants = posed(exercise, {}), exercise.variants()
        parts = (_sentences(shown.prompt), shown.options, _sentences(shown.advice))
        prompt, options, advice = (tuple(_parsed(each, variants) for each in part) for part in parts)
        longest = 3 * len("".join((shown.prompt, *shown.options, shown.advice))) + 500
        _QUESTIONS[id(exercise)] = _Question(prompt, options, advice, longest)
        weakref.finalize(exercise, _QUESTIONS.pop, id(exercise))
    return _QUESTIONS[id(exercise)]


class _Matched(NamedTuple):
    end: int
    is_faithful: bool = True
    is_exact: bool = True


class _Text:
    def __init__(self, text: str) -> None:
        self.text = re.sub(r"^ *>(?= |$)", lambda quote: " " * len(quote[0]), _folded(text), flags=re.M)
        self._found = list(_WORD.finditer(self.text))
        self._words = tuple(each[0] for each in self._found)
        self.vocabulary = frozenset(self._words)
        self._starts = [each.start() for each in self._found]

    def past(self, pattern: re.Pattern[str], start: int) -> int:
        match = pattern.match(self.text, start)
        return match.end() if match else start

    def _runs(self, words: tuple[str, ...], start: int, within: int) -> Iterator[tuple[int, int]]:
        """Where these words stand in a row, starting no further on than `within`."""
        for place in range(bisect_left(self._starts, start), bisect_left(self._starts, start + within + 1)):
            if self._words[place : place + len(words)] == words:
                yield self._starts[place], self._found[place + len(words) - 1].end()

    def sentence(self, sentence: _Sentence, before: _Matched) -> _Matched | None:
        if not sentence.vocabulary <= self.vocabulary:
            return None
        place, is_faithful, is_exact = before
        place = self.past(_BEFORE, place)
        opening = re.match(r"[\W_]*", sentence.source)
        formula: _Formula | None = None
        for number, piece in enumerate(sentence.pieces):
            if isinstance(piece, _Formula):
                formula = piece
                continue
            runs = list(self._runs(piece, place, formula.longest if formula else len(opening[0] if opening else "")))
            fitting = [run for run in runs if not formula or formula.fits(self.text[place : run[0]])]
            # Words on both sides are enough to tell where a formula is. At either end, it could be the answer.
            if not (fitting or (runs and number > 1)):
                return None
            start, end = (fitting or runs)[0]
            is_faithful &= bool(fitting)
            is_exact &= not formula or (is_faithful and formula.has_no_more(self.text[place:start]))
            place, formula = end, None
        if formula:
            return self._closing_formula(formula, _Matched(place, is_faithful, is_exact), len(sentence.pieces) == 1)
        end = self.past(_CLOSING, place)
        ends_here = end > place or self.text[self.past(_AFTER, end) :][:1] in ("", "\n")
        return _Matched(end, is_faithful, is_exact) if sentence.pieces and ends_here else None

    def _closing_formula(self, formula: _Formula, before: _Matched, is_alone: bool) -> _Matched | None:
        stops = _FORMULA_END.finditer(self.text, before.end)
        ends = takewhile(lambda end: end <= before.end + formula.longest, (stop.end() for stop in stops))
        written = [each for end in ends if _is_whole(each := self.text[before.end : end]) and formula.fits(each)]
        spelt = [each for each in written if formula.is_spelt(each)]
        end = before.end + len([*spelt, *written, ""][0])
        # A formula that the next line goes on from is the start of the student's own working.
        if not written or CONTINUATION.match(self.text, end):
            return None
        is_exact = bool(spelt) or (not is_alone and formula.has_no_more(written[0]))
        return _Matched(end, before.is_faithful, before.is_exact and is_exact)

    def options(self, options: Sequence[_Sentence], before: _Matched) -> _Matched | None:
        """All of them or none, since some of them would be an answer."""
        found: _Matched | None = before
        for option in options:
            if found:
                start = self.past(_OPTION_LETTER, self.past(_BEFORE, found.end))
                found = self.sentence(option, found._replace(end=start)) or self.sentence(option, found)
        return found


def copy_in(written: str, exercise: Exercise) -> Copy | None:
    question = _question(exercise)
    return _copy(_Text(written[: question.longest]), question)


class Questions:
    """A homework's questions, filed by the rarest word of each sentence, so that a text is compared with few."""

    def __init__(self, exercises: Mapping[str, Exercise]) -> None:
        ids: dict[_Question, list[str]] = {}
        for id, exercise in exercises.items():
            ids.setdefault(_question(exercise), []).append(id)
        self._distinct = list(ids.items())
        counts = Counter(word for question in ids for sentence in question.prompt for word in sentence.vocabulary)
        self._by_word: dict[str, set[int]] = {}
        for place, question in enumerate(ids):
            for words in (sentence.vocabulary for sentence in question.prompt if sentence.vocabulary):
                self._by_word.setdefault(min(words, key=counts.__getitem__), set()).add(place)

    def whose(self, written: str) -> str | None:
        """The exercise whose question the text starts with, unless that is as much of another's."""
        if not PROSE_WORD.search(written):
            return None
        text = _Text(written[:_LONGEST_QUESTION])
        likely = (
            self._distinct[place] for place in set().union(*(self._by_word.get(word, ()) for word in text.vocabulary))
        )
        fits = [
            ((copy.end, copy.share == 1), ids)
            for question, ids in likely
            if (copy := _copy(text, question))
            and copy.is_faithful
            and (copy.share > 0.5 or copy.words >= _TELLING_WORDS)
        ]
        closest = max((fit for fit, _ in fits), default=None)
        best = [id for fit, ids in fits if fit == closest for id in ids[:2]]
        return best[0] if len(best) == 1 else None


def _copy(text: _Text, question: _Question) -> Copy | None:
    if not any(each.vocabulary and each.vocabulary <= text.vocabulary for each in question.prompt):
        return None
    so_far, has_skipped = _Matched(0), False
    copied: list[_Sentence] = []
    numbered = _Matched(text.past(_NUMBERING, 0))
    for sentence in question.prompt:
        if found := text.sentence(sentence, so_far) or (not copied and text.sentence(sentence, numbered)):
            so_far = found._replace(is_exact=found.is_exact and not has_skipped)
            copied.append(sentence)
        has_skipped |= not found
    words = sum(each.words for each in copied)
    if not words:
        return None
    so_far = text.options(question.options, so_far) or so_far
    for sentence in question.advice:
        so_far = text.sentence(sentence, so_far) or so_far
    share = words / sum(each.words for each in question.prompt)
    asks = any(ASKS_FOR_PROOF.search(each.source) for each in copied)
    return Copy(text.past(_AFTER, so_far.end), words, share, asks, so_far.is_faithful, so_far.is_exact)
