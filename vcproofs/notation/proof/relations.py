"""In a proof for every size, the words of set theory as symbols, so that they are not taken for prose."""

import re

from vcproofs.notation.proof.prose import is_prose
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import Source

_SYMBOLS = {
    r"(?:is |does )?not (?:lie )?in|notin": "∉",
    r"(?:is |lies |be )?in|belongs to": "∈",
    r"(?:is |be )?a subset of|is contained in|subset(?:eq)?|⊆": "⊂",
    r"superset|⊇": "⊃",
    r"union|cup": "∪",
    r"intersect|cap": "∩",
    r"times": "⨯",
}
_INFIX = re.compile(
    rf"(?:(?<=[)\]}}|'])|(?<!\w)(?P<left>\w+)) +(?P<words>{'|'.join(_SYMBOLS)}) +"
    r"(?=(?P<right>\w+\b(?![(_]))|[\w({\[|\\])"
)
_PARITY = re.compile(r"(?<=[\w)]) +(?:is +)?(odd|even)\b(?! [a-z]{2,}(?<!and)(?<!or)(?<!by))")
_SET = r"[A-Za-z]\w?'?(?: [∪∩-] \{\w\})?"
_BEING = r"(?:is |be (?:(?:an?|any) (?:finite )?set (?:of points )?(?:(?:that|which) is )?)?)?"
_SHATTERING = re.compile(
    rf"(?<![\w)}}] )(?<!\w)(?P<family>[A-Z]\w?'?) shatters (?P<points>{_SET})(?![\w(])"
    rf"|(?<![\w∪∩-])(?P<subject>{_SET}) {_BEING}shattered by (?P<agent>[A-Z]\w?'?)(?![\w(])"
)
_LINKED = re.compile(r"(?i)\b(?:so|then|hence|thus|and|that|with|have|therefore|if|case) (?=[A-Z]\w?'? shatters )")


def with_set_symbols(source: Source, scope: Scope) -> Source:
    def is_word(text: str | None) -> bool:
        return text is not None and len(text) > 1 and text.isalpha() and text != "vertices" and is_prose(text, scope)

    source = source.edited(
        (*match.span("words"), next(sign for words, sign in _SYMBOLS.items() if re.fullmatch(words, match["words"])))
        for match in _INFIX.finditer(source.text)
        if not (is_word(match["left"]) or is_word(match["right"]))
    )
    source = source.edited(
        (*match.span(), " ◐" if match[1] == "odd" else " ◑")
        for match in _PARITY.finditer(source.text)
        if not is_word(re.split(r"\W", source.text[max(0, match.start() - 20) : match.start()])[-1])
    )
    source = source.replaced(_LINKED, lambda match: f"{match[0]} ")
    return source.replaced(_SHATTERING, _as_a_call)


def _as_a_call(said: re.Match[str]) -> str:
    if said["family"]:
        return f"shatters({said['family']}, {said['points']})"
    opening = f"{said['subject']} with " if " be " in said[0] else ""
    return f"{opening}shatters({said['agent']}, {said['subject']})"
