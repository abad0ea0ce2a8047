"""Everyday ways to say the words of the proof language, rewritten as those words."""

import re
from dataclasses import replace
from functools import partial

from vcproofs.logic.sorts import NUMERIC
from vcproofs.notation.labels import value_of
from vcproofs.notation.proof.headers import header, is_strong
from vcproofs.notation.proof.lines import Line
from vcproofs.notation.proof.prose import prose_words
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import Source
from vcproofs.notation.vocabulary import canonical

NAME = r"[^\W\d]\w*"
LINK = r"(?:(?:now|next|so|hence|then|and|first|finally|conversely|for the converse|we),? +)*"
_POINTS = r"(?P<points>[-({\[\d][^a-z]*?(?:(?:sqrt|and|pi|sin|cos)[^a-z]*?)*?)"
_NOUN = r"(?:(?:the|these|two|three|four|five|six|single|points?|set|triangle|vertices) +)*(?:[A-Z] *= *)?"
_SHATTERED = re.compile(
    rf"(?i){LINK}{_NOUN}{_POINTS},? +(?:is|are|can be|(?:which|and it) (?:is|are)) shattered(?: by [^,]*)?$"
)
_SHATTERS = re.compile(rf"(?i)(?:(?!not|cannot|never|no )[a-z]+,? +)+shatters? +{_NOUN}{_POINTS}$")
_HALF = re.compile(
    r"(?i)(?:(?:for +)?(?:the +)?(?:lower|upper) +bound *(?:\([^()]*\))? *[:,]"
    r"|(?:d_?\{?vc\}?|vc\w*)(?:\(\w+\))? *[<>]=? *\d+ *:) *(?=\S)"
)
_TAKEN = re.compile(rf"(?i){LINK}let +(?P<points>.+?) +be +[a-z ]*\b(?:points|reals|numbers)\b[a-z ]*(?P<rest>.*)")
_SIGNS = r"(?P<signs>[(\[]?[-+01][-+01*, ]*[)\]]?)"
_IMPOSSIBLE = re.compile(
    rf"(?i){LINK}(?:(?:consider +)?the +(?:labell?ing|dichotomy|pattern) +{_SIGNS}"
    r"(?: +(?:is impossible|is not (?:reali[sz]|achiev|possible)\w*|cannot be \w+)[a-z ]*)?)$"
)
_PREDICATE = re.compile(rf"(?i){LINK}let +(?P<name>[A-Z])\((?P<counter>{NAME})\) *(?:be|denote|:)")
_SUPPOSING = re.compile(rf"(?i){LINK}(?:assume|suppose|inducti(?:ve|on) hypothesis *:|IH *:|for the induct\w+ step)")
_SUBJECTS = {
    r"(?:the |its )?(?:vc[- ]?dim(?:ension)?|dimension|d_?\{?vc\}?)(?: of [a-z ]+?)?": ("vcdim(H)",),
    r"(?:the |its )?break ?point(?: of [a-z ]+?)?": ("breakpoint(H)",),
    r"both sides|each side": ("LHS", "RHS"),
    r"(?:the )?(?:left(?:[- ]hand)? side|lhs)": ("LHS",),
    r"(?:the )?(?:right(?:[- ]hand)? side|rhs)": ("RHS",),
}
_VERBS = {
    r"at most|no more than": "<=",
    r"at least|no less than": ">=",
    r"(?:less|smaller) than": "<",
    r"(?:more|greater|larger) than": ">",
    r"not": "!=",
}
_PREDICATION = (
    r" +(?:is|are|equals?|must be)(?: +(?:also|both|therefore|thus|exactly|just|equal to))*"
    rf"(?: +(?P<comparison>{'|'.join(_VERBS)}))? +(?P<value>[^,;:<>=]+?)(?= *(?:$|[,;:]| (?:and|so|since|as)\b))"
)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_symbols(line: Line, scope: Scope, has_class: bool, has_sides: bool) -> Line:
    """Sentences such as "the VC dimension is 3" and "both sides are 17" assert something, so they become formulas."""
    source = line.source
    for words, subjects in _SUBJECTS.items():
        if has_class if "(H)" in subjects[0] else has_sides:
            pattern = re.compile(rf"(?i)\b(?:{words}){_PREDICATION}")
            source = source.replaced(pattern, partial(_as_formula, subjects, scope))
    return line if source.text == line.source.text else replace(line, source=source, is_paraphrased=True)


def _as_formula(subjects: tuple[str, ...], scope: Scope, said: re.Match[str]) -> str:
    if said["comparison"] and len(subjects) > 1:
        # "Both sides are at least 0" is said of the line above, before squaring it, as often as of the claim.
        return said[0]
    value = said["value"].lower()
    value = str(_NUMBER_WORDS.index(value)) if value in _NUMBER_WORDS else said["value"].replace("infinite", "infinity")
    term = value_of(Source.of(value), scope)
    if term is None or term.sort not in NUMERIC or any(prose_words(value, scope)):
        return said[0]
    sign = next(
        (sign for words, sign in _VERBS.items() if re.fullmatch(words, (said["comparison"] or "").lower())), "="
    )
    return " and ".join(f"{subject} {sign} {value}" for subject in subjects)


def about_points(line: Line) -> Line:
    half = _HALF.match(line.source.text)
    source = line.source.slice(half.end() if half else 0)
    if said := _SHATTERED.match(source.text) or _SHATTERS.match(source.text):
        source = _headed("shatter ", source.slice(*said.span("points")))
    elif (said := _TAKEN.match(source.text)) and not said["rest"]:
        source = _headed("take ", source.slice(*said.span("points")))
    elif said := _IMPOSSIBLE.match(source.text):
        return Line(_headed("label ", source.slice(*said.span("signs"))), line.indent)
    # The reasons speak of hypotheses, which the checker finds for itself.
    return Line(source, line.indent) if source.text.startswith(("shatter", "label")) else replace(line, source=source)


def _headed(words: str, source: Source) -> Source:
    return source.edited([(0, 0, words)])


def with_induction_headers(lines: list[Line], scope: Scope) -> tuple[list[Line], tuple[str, str] | None]:
    """The lines with a `base` and a `step` where only sentences mark them, and any second name for the variable."""
    marked, second_name = _with_base_and_step(lines, scope)
    announcements = filter(None, (header("induction", line.source.text) for line in lines))
    # A strong induction needs no base, so with no step its first case stays a case.
    if any(map(is_strong, announcements)) and not any(header("step", line.source.text) for line in marked):
        return lines, None
    return marked, second_name


def _with_base_and_step(lines: list[Line], scope: Scope) -> tuple[list[Line], tuple[str, str] | None]:
    lines = _without_predicate(lines)
    found = {kind: [header(kind, line.source.text) for line in lines] for kind in ("induction", "base", "step")}
    names = [match.said("variable") for match in found["induction"] if match]
    names += [re.split("[ =]", match.said("values"))[0] for match in found["base"] if match and match.said("values")]
    if not names:
        return lines, None
    counter, lines = re.escape(names[0]), list(lines)
    base = next((place for place, match in enumerate(found["base"]) if match and match.said("values")), None)
    at_a_value = re.compile(
        rf"(?i:{LINK}(?:base(?: case)?[:.,]? *)?(?:for|if|when|let|(?:the +)?case) +)?"
        rf"({counter} *= *\d+)\b(?!\S*[-+*/^])"
    )
    for place, line in enumerate(lines if base is None else ()):
        if said := at_a_value.match(line.source.text):
            edits = [(0, said.start(1), "base "), (said.end(), said.end(), ":")]
            base, lines[place] = place, replace(line, source=line.source.edited(edits))
            break
    if base is None:
        return lines, None
    # A heading that names no value only announces the line that does.
    lines[:base] = [_emptied(line) if found["base"][place] else line for place, line in enumerate(lines[:base])]
    later = [place for place in range(base + 1, len(lines)) if lines[place].indent <= lines[base].indent]
    arrow = re.compile(rf"{counter}(?: *- *1)? *(?:->|=>) *{counter}(?: *\+ *1)? *:")
    for place in (place for place in later if arrow.match(lines[place].source.text)):
        lines[place] = replace(lines[place], source=_headed("step ", lines[place].source))
        return lines, None
    start = next((place for place in later if _SUPPOSING.match(lines[place].source.text)), None)
    if start is not None and not any(found["step"]):
        lines.insert(start, Line(_headed("step", _emptied(lines[start]).source), lines[start].indent))
    return _without_second_name(lines, names[0], scope)


def _without_predicate(lines: list[Line]) -> list[Line]:
    """After "let P(N) be the claim", P(0) opens the base, and P(N) and P(N+1) are words for the claim."""
    said = next(filter(None, (_PREDICATE.match(line.source.text) for line in lines)), None)
    if not said:
        return lines
    use = re.compile(rf"(?P<opens>^)?\b{said['name']}\((?P<at>[\w +-]{{1,8}})\)(?: +(?:holds|is true))?:?")

    def in_words(match: re.Match[str]) -> str:
        is_base = match["opens"] is not None and match["at"].isdigit()
        return f"base {said['counter']} = {match['at']}: it holds," if is_base else "the claim"

    return [
        _emptied(line) if line.source.text == said.string else replace(line, source=line.source.replaced(use, in_words))
        for line in lines
    ]


def _emptied(line: Line) -> Line:
    return replace(line, source=line.source.slice(0, 0))


def _without_second_name(lines: list[Line], counter: str, scope: Scope) -> tuple[list[Line], tuple[str, str] | None]:
    """In "assume that it holds for N = k", k is N itself."""
    phrase = re.compile(
        rf"(?:,? *\b(?i:for|when|at) +(?:some +|an? +(?:arbitrary +|fixed +|given +)?)?(?:integer +)?|(?<=: ))"
        rf"(?:{re.escape(counter)} *= *)?(?P<name>{NAME})(?: *\+ *1| *>= *\d+)?"
        r"(?= *(?:[,:;]|$|i\.e|that is|and\b|we\b))"
    )
    named = (match["name"] for line in lines if _is_hypothesis(line) for match in phrase.finditer(line.source.text))
    name = next((each for each in named if len(each) == 1 and not scope.find(canonical(each))), None)
    if name is None:
        return lines, None

    def shortened(line: Line) -> Line:
        source = line.source.replaced(phrase, lambda match: "" if match["name"] == name else match[0])
        return replace(line, source=source.strip(" ,:"))

    return list(map(shortened, lines)), (name, counter)


def _is_hypothesis(line: Line) -> bool:
    return bool(_SUPPOSING.search(line.source.text))
