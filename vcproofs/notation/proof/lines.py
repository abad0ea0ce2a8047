"""A proof's text as logical lines: sentences split, continuations joined, and reasons set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from vcproofs.notation.errors import ReadError
from vcproofs.notation.limits import MAX_STEP_PARTS, too_large
from vcproofs.notation.proof.headers import header
from vcproofs.notation.proof.prose import RELATION, is_remark, prose_words
from vcproofs.notation.proof.wrapping import unwrapped
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import DEPTH_CHANGE, Source, top_level, unclosed
from vcproofs.translation import _

_NUMBERING = re.compile(
    r"(?i)(?:\(?\d{1,2}[.)]|step \d+[.:]|[*•]|#+|proof\b[.:]|\((?:=>|<==?)\)) +|(?:proof[.:]?|\((?:=>|<==?)\))$"
)
_SENTENCE_END = re.compile(
    r"(?<![.])(?<!i\.e)(?<!e\.g)(?<!I\.H)(?<!Q\.E)(?<![oO]\.[gG])(?<![Cc]ase \d)\.(?: +(?=[A-Z])|$)|; +(?=[^\d])"
    r"| *¶[ ¶]*|(?<=[^.\d] )\.(?: +|$)"
    r"|,? +and +(?=label|consider the label)|(?P<so>,) +(?=(?:so|hence|thus)\b)"
    r"|(?<=holds), +(?=suppose\b)"
)
_CONTINUES = re.compile(r"[<>=]|[!~]=|iff\b|implies\b|[+*/]|by\b|\(by\b")
_UNFINISHED = re.compile(r"(?:[<>=+/^(]|(?<![-+*] )(?<![-+*])[-*])$")
_COMMENT = re.compile(r" +// +(?=[^\W\d]{3}).*| +\(\d{1,2}\)$(?<=  \(\d\))")
_MARGIN = re.compile(r"(?:  |&)[ &]{0,200}+[|⦅⦆][^|⦅⦆<>=\n]+$", re.M)
_INSIDE = r"(?:[^()\[\]]|[(\[](?:[^()\[\]]|[(\[][^()\[\]]*+[)\]])*+[)\]])*+"
_ASIDE = re.compile(rf"(?<= )[(\[](?P<text>{_INSIDE})[)\]]")
_CLOSING_FACT = re.compile(rf"(?<=[\w)}}\]|!]) +\((?=[^()]*[<>=]{_INSIDE}\) *[,.]?$)")
_BRACKETED_RANGE = re.compile(r"(?<= )\((?P<kept>(?:for|if|when) [^()]*[<>=][^()]*)\)(?= *(?:[,.]|$))")
_REASON = re.compile(
    r"(?i)(?<!same)(?<!such),? +(?:&+ *)?(?=(?:by|using|from|via|since|because|as)\b)"
    r"| +(?P<mark>-+|<-+|\||(?<=  )(?=[a-z]+ [a-z]{2})) *(?=[A-Za-z_]{3})"
    r"| +(?P<column>#+|&+) *"
)
_RESUMES = re.compile(
    r"(?i)by +(?:(?! (?:with|at|for|to|where|taking|setting|and) )[A-Za-z_' ]){3,}?(?= *[<>=])"
    r"|by [A-Za-z_' ]+?(?=,? +and +(?![a-z_]+ +(?:with|at|for)\b)[^,]*[<>=])|.*?(?=,? +(?:so|hence|thus|therefore)\b)"
)
_NEW_CLAUSE = re.compile(r".+?(?=,? +(?:and +)?(?:we|then|it follows|gives|yields|which|this)\b)")
_EQUIVALENT = re.compile(r"(?i),? +(?:(?:which +)?is +equivalent +to|(?:holds +)?(?:if and only if|exactly when)) +")
_GOES_ON_EQUIVALENTLY = re.compile(
    r"(?i)(?:(?:and|so|or|now),? +)?(?:(?:this|that|which|it)(?: in turn)? +"
    r"(?:is(?: in turn)? +(?:equivalent to|the same as)"
    r"|(?:holds|is true) +(?:if and only if|iff|exactly when))|equivalently,?|that is,) +"
)


class Reason(NamedTuple):
    """What was said of the mathematics that was typed between `start` and `end`."""

    source: Source
    start: int
    end: int


@dataclass
class Line:
    source: Source
    indent: int
    reasons: list[Reason] = field(default_factory=list)
    pieces: int = 1  # the lines and sentences that were joined to make it
    is_paraphrased: bool = False  # whether its formula was put together from words
    casts_doubt: bool = False  # whether it supposes more than an induction may


def logical_lines(source: Source, scope: Scope, is_narrative: bool) -> list[Line]:
    """Outside a narrative, the later sentences of a line count as indented under its first."""
    physical = list(_physical(source.replaced(_MARGIN, _without_operation)))
    physical = physical if scope.words is None else unwrapped(physical, scope)
    bulleted = bool(physical) and physical[0][0].text.startswith("- ")
    lines: list[Line] = []
    last: Line | None = None  # the last line with mathematics in it, which the next may continue
    chain: Line | None = None  # the last that has a relation, and so does not only mention a term
    for text, indent in physical:
        marker = _NUMBERING.match(text.text) or re.match(
            r"- +" if bulleted else r"- +(?=(?i:case|if|base|step|label)\b)", text.text
        )
        text = text.slice(marker.end()) if marker else text
        for count, sentence in enumerate(_sentences(text.replaced(_COMMENT, ""))):
            place = 0 if is_narrative else count
            if is_narrative and last and last is not lines[-1] and not unclosed(last.source.text):
                last = chain or last
            sentence = _with_arrows(sentence, last)
            if scope.reads_sets and header("labeling", sentence.text):
                last = None
                lines.append(Line(sentence, indent + place))
            elif last and _continues(last.source.text, sentence.text, scope):
                rest, reasons = _without_reasons(
                    Source(" " + sentence.text, [sentence.origins[0], *sentence.origins]), scope, last
                )
                last.source = last.source.joined(" ", _once(last.source, rest)) if rest.text else last.source
                last.reasons += reasons
                last.pieces += 1
                if last.pieces > MAX_STEP_PARTS:
                    raise too_large(_("the lines of one step"), MAX_STEP_PARTS)
            elif _is_aside(sentence.text, scope):
                lines.append(Line(sentence.slice(0, 0), indent + place))
            elif is_remark(sentence.text, scope) and not re.search(r"(?i)^(?:label|take)\b|\bshatter", sentence.text):
                lines.append(Line(sentence, indent + place))
            else:
                rest, reasons = _without_reasons(sentence, scope, None)
                lines.append(Line(rest, indent + place, reasons))
                # A change of variable, or a sentence, may stand between two rows of a chain.
                is_a_note = (header("let", rest.text) and _ends_a_step(rest)) or _ends_in_words(rest.text, scope)
                last = last if last and scope.words is not None and is_a_note else lines[-1]
            chain = last if last is None or top_level(RELATION, last.source.text) else chain
    if last and unclosed(last.source.text) > 0:
        raise _never_closed(last.source)
    return lines


def _without_operation(note: re.Match[str]) -> str:
    """What is done to both sides may be noted behind a bar. A bar that closes another is not one."""
    row = note.string[note.string.rfind("\n", 0, note.start()) + 1 : note.start()]
    is_a_note = RELATION.search(row) and not (sum(map(row.count, "|⦅⦆")) % 2 or unclosed(row))
    is_a_reason = re.match(r"[ &]*\| *(?!sqrt|exp|log)[A-Za-z_]{3}", note[0])
    return "" if is_a_note and not is_a_reason else note[0]


def _ends_a_step(source: Source) -> bool:
    return not unclosed(source.text) and not _UNFINISHED.search(source.text) and "," in source.text


def _ends_in_words(text: str, scope: Scope) -> bool:
    words = list(prose_words(text, scope))
    return bool(words) and not text[words[-1].end() :].strip(" ,:") and not unclosed(text)


def _once(before: Source, rest: Source) -> Source:
    """A sign that ends one row may be repeated at the start of the next."""
    sign = re.search(r"(?:<=>|=>|[<>]=?|=|\+|\*)$", before.text)
    again = sign and re.match(rf" *{re.escape(sign[0])}(?![=>*])", rest.text)
    return rest.slice(again.end()) if again else rest


def _never_closed(source: Source) -> ReadError:
    """An open bracket joins all the later lines to its own, so the parser would first stumble in one of those."""
    open_at: list[int] = []
    for place, character in enumerate(source.text):
        change = DEPTH_CHANGE.get(character, 0)
        if change > 0:
            open_at.append(place)
        elif change and open_at:
            open_at.pop()
    return ReadError("unreadable", _("This bracket is never closed."), source.span(open_at[0], open_at[0] + 1))


def _with_arrows(sentence: Source, last: Line | None) -> Source:
    """Words for "if and only if", between two formulas or at the start of one that continues such a chain."""
    if onward := _GOES_ON_EQUIVALENTLY.match(sentence.text):
        is_chain = last and "<=>" in last.source.text and RELATION.search(sentence.text)
        sentence = sentence.edited([(*onward.span(), "<=> " if is_chain else "so ")])
    return sentence.replaced(
        _EQUIVALENT, lambda words: " <=> " if RELATION.search(sentence.text, 0, words.start()) else words[0]
    )


def _is_aside(text: str, scope: Scope) -> bool:
    """A whole sentence in brackets."""
    is_bracketed = re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", text)
    return bool(is_bracketed) and len(list(prose_words(text, scope))) >= 3 and not text.startswith("(by ")


def _physical(source: Source) -> Iterator[tuple[Source, int]]:
    for match in re.finditer(r"^( *)(\S(?:.*[^ \n])?) *$", source.text, re.M):
        yield source.slice(*match.span(2)), len(match[1])


def _sentences(source: Source) -> list[Source]:
    parts, start = [], 0
    for end in _SENTENCE_END.finditer(source.text):
        before = source.text[start : end.start()]
        # After "so", a new sentence starts only where the old one is about points, or closes a supposition.
        if unclosed(before) <= 0 and (not end["so"] or re.search(r"(?i)shatter|\blabel|a contradiction$", before)):
            parts.append(source.slice(start, end.start()))
            start = end.end()
    return [part for part in (*parts, source.slice(start)) if part.text.strip(" ,")]


def _continues(before: str, text: str, scope: Scope) -> bool:
    if unclosed(before) > 0:
        return True
    if re.search(r"(?i)\blabel\b", before) or re.match(r"[-+ ]+(?::|->)", text):
        return False
    if scope.words is not None and text.startswith("by") and (RELATION.search(text) or len(text.split()) > 6):
        return False
    if text.startswith("-"):
        return (not RELATION.search(text) and not is_remark(text, scope)) or bool(_UNFINISHED.search(before))
    return bool(_CONTINUES.match(text) or _UNFINISHED.search(before)) and not re.match(
        r"by .*[,:].*[<>=]|by .*:$", text
    )


def _without_reasons(source: Source, scope: Scope, continued: Line | None) -> tuple[Source, list[Reason]]:
    """Take out asides in brackets, and what follows a `by` or a `since` that comes after the mathematics."""
    source = source.unwrapped(_BRACKETED_RANGE)
    source = source.replaced(_CLOSING_FACT, lambda bracket: _as_a_reason(bracket, scope))
    text = source.text
    relation = re.search(rf"{RELATION.pattern}|\b(?i:label(?:l?ing)?|contradiction|shatter(?:s|ed)?)\b", text)
    alone = continued is not None and re.match(r" *\(?by\b", text)
    first = 0 if alone else relation.start() if relation else len(text)
    cuts: list[tuple[int, int, int, int]] = []
    for aside in _ASIDE.finditer(text):
        is_header = re.fullmatch(r"(?i)(?:(?:by )?induction|for|when)\b.*", aside["text"]) and aside.start() < first
        if _starts_with_words(aside["text"], scope) and not is_header:
            cuts.append((*aside.span(), *aside.span("text")))
    openings = list(_REASON.finditer(text, first))
    if len(cuts) + len(openings) > MAX_STEP_PARTS:
        raise too_large(_("the reasons in one step"), MAX_STEP_PARTS)
    for reason in openings:
        before = text[: reason.start()]
        after = text[reason.end() :]
        is_reason = (
            _starts_with_words(after, scope)
            if reason["mark"]
            else not reason["column"] or any(prose_words(after, scope))
        )
        outside = unclosed(before) <= 0 and is_reason
        if outside and all(reason.start() >= end or reason.end() < start for start, end, _, _ in cuts):
            resumes = _RESUMES.match(text, reason.end())
            onward = _NEW_CLAUSE.match(text, reason.end()) if scope.words is not None else None
            resumes = min(filter(None, (resumes, onward)), key=lambda each: each.end(), default=None)
            is_formula = (
                resumes
                and resumes[0].startswith("by")
                and not any(prose_words(resumes[0][2:], scope))
                and "_" not in resumes[0]
            )
            end = resumes.end() if resumes and not is_formula else len(text)
            cuts = [cut for cut in cuts if cut[1] <= reason.start() or cut[0] >= end]
            cuts.append((reason.start(), end, reason.end(), end))
    cuts.sort()
    whole = source.span()
    start = _last_line_start(continued) if alone and continued else whole[0]
    reasons = [Reason(source.slice(a, b).strip(" .,"), start, whole[1]) for _, _, a, b in cuts]
    return source.edited((a, b, " ") for a, b, _, _ in cuts).strip(" ,"), reasons


def _as_a_reason(bracket: re.Match[str], scope: Scope) -> str:
    """A statement in brackets cannot be a factor, so after a formula it is the reason for it.

    A relation that lies deeper, as in the range of a sum or in an event, makes no statement.
    """
    before, inner = bracket.string[: bracket.start()], bracket.string[bracket.end() :]
    takes_it = re.search(r"\b(?:and|or|not|if|iff|implies|Pr|P)$", before) or _starts_with_words(inner, scope)
    is_an_aside = RELATION.search(before) and not (takes_it or unclosed(before) or re.search("[:;]", before))
    return " (since " if is_an_aside and top_level(RELATION, inner) else bracket[0]


def _starts_with_words(text: str, scope: Scope) -> bool:
    words = list(prose_words(text, scope))
    is_sentence = words and (words[0].start() <= 2 or (len(words) > 1 and re.match(r"[a-z]{2,4} [a-z]", text)))
    return bool(is_sentence or re.fullmatch(r"[a-z]+_[a-z_]{3,}|IH|I\.H|(?:by|for|in|where) .*", text))


def _last_line_start(line: Line) -> int:
    """Where the line's last relation is, so that a `by` on a line of its own applies to that."""
    relations = list(RELATION.finditer(line.source.text))
    return line.source.origins[relations[-1].start() if relations else 0]
