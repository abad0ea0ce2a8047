"""What LaTeX sets round a formula's parts: braces under terms, reasons over signs, and notes in the margin."""

import re
from collections.abc import Iterator

from vcproofs.notation.source import Source, group_end

_Edit = tuple[int, int, str]
_RELATION = r"[<>=≤≥]|\\(?:[lg]eq?(?:slant)?|[lg]t)(?![a-z])"
_BRACE = re.compile(r"\\(?:under|over)(?:brace|bracket) *(?=\{)")
_SCRIPT = re.compile(r" *[_^] *(?:(?=\{)|(?P<token>\\[A-Za-z]+|\w))")
_STACKED = re.compile(r"\\(?:overset|stackrel|underset) *(?=\{)")
_ARGUMENT = re.compile(r" *(?:(?=\{)|(?P<token>\\[A-Za-z]+|[<>=]))")
# A gap with no note is matched too, or the search would start again at each of its parts.
_NOTE = re.compile(
    r"(?:&[& ]*|\\q?quad\b(?: |\\q?quad\b|&)*)(?:(?P<note>\\(?:text(?:rm|it)?|mbox) *\{ *"
    r"(?![(\[]|(?:for|if|when|and|or|with|where|so|s\.t|such|otherwise|i\.e)\b)(?:(?!\\\\|\\end|\\\]|\$\$).)*?)"
    r"(?= *(?:\\\\|\\end|\\\]|\$\$|\$? *$|\\(?:tag|label|nonumber|notag)\b)))?",
    re.M,
)
_MAX_ANNOTATIONS = 200


def without_annotations(source: Source) -> Source:
    source = source.edited(sorted(_braces(source.text)))
    source = source.edited(sorted(_stacked(source.text)))
    return source.edited(_notes(source.text))


def _argument(text: str, pattern: re.Pattern[str], position: int) -> tuple[str, int] | None:
    """A group's contents or one token, and where it ends."""
    found = pattern.match(text, position)
    if found and found["token"]:
        return found["token"], found.end()
    end = found and group_end(text, found.end())
    return (text[found.end() + 1 : end - 1], end) if found and end else None


def _braces(text: str) -> Iterator[_Edit]:
    """One that starts with a relation says something of its term, which is then checked as a reason is."""
    done = 0
    for brace in list(_BRACE.finditer(text))[:_MAX_ANNOTATIONS]:
        end = group_end(text, brace.end())
        if end is None or brace.start() < done:
            continue
        term = text[brace.end() + 1 : end - 1]
        script, done = _argument(text, _SCRIPT, end) or ("", end)
        bound = re.split(r"\\text|\\q?quad", script)[0]
        says = re.match(rf" *(?:{_RELATION}) *\S", bound) and not _BRACE.search(term)
        yield brace.start(), brace.end() + 1, " "
        yield end - 1, done, f" (since {term} {bound}) " if says else " "


def _stacked(text: str) -> Iterator[_Edit]:
    done = 0
    for command in list(_STACKED.finditer(text))[:_MAX_ANNOTATIONS]:
        end = group_end(text, command.end())
        # A sign under a query or a denial is not asserted, so it is left for the reader to refuse.
        is_plain = end and not re.search(r"\?|\bnot?\b", text[command.end() : end])
        if end and is_plain and command.start() >= done and (base := _argument(text, _ARGUMENT, end)):
            sign, done = base
            yield command.start(), done, f" {sign} "


def _notes(text: str) -> Iterator[_Edit]:
    """Words in a column of their own are a remark on their row."""
    for note in (each for each in _NOTE.finditer(text) if each["note"]):
        row = text[text.rfind("\n", 0, note.start()) + 1 : note.start()].rpartition("\\\\")[2]
        if re.search(_RELATION, row):
            is_reason = re.match(r"\\\w+ *\{ *(?i:by|since|because|using|from)\b", note["note"])
            yield note.start(), note.start("note"), " (" if is_reason else " (note: "
            yield note.end(), note.end(), ")"
