"""The words that open a block or a step about points."""

import re

NAME = r"[^\W\d]\w*"
_SHIFT = rf"{NAME}(?: *[-+] *\d{{1,2}})?"
LINK = r"(?:(?:now|next|so|hence|then|and|first|finally|conversely|for the converse|we),? +)*"
HEADERS = {
    kind: re.compile(pattern, re.I)
    for kind, pattern in {
        "induction": (
            rf"(?:[a-z ,(]*? )?\(?(?:induction|induct) +(?:on|over|in) +(?P<name>{NAME})(?: *>= *\d+)?"
            r"(?:,? (?:for|with|keeping|that|to) [a-z ,]+(?:>= *\d+[a-z ]*)?)?\)?[.:]?$"
        ),
        "base": (
            rf"(?:for +)?(?:the +)?(?:base|basis)(?: +(?:cases?|step))?\b[ :,]*\(?(?:(?:for|when) +)?"
            rf"(?P<values>{NAME} *= *-?\d+(?: *"
            rf"(?:,|and|or) *(?:{NAME} *= *)?-?\d+(?= *(?:[,:)]|and|or|$)))*(?= *(?:[,:).]|$)))?\)?[ :,.]*"
        ),
        "step": (
            rf"(?:for +)?(?:the +)?(?:induct(?:ive|ion) +)?step\b[ :,]*\(?"
            rf"(?:(?:from +)?(?P<sources>{_SHIFT}(?: *, *{_SHIFT})*) *(?:->|=>"
            rf"|to\b) *(?P<target>{_SHIFT}))?\)?[ :,.]*"
        ),
        "case": (
            r"case\b(?: +\(?(?:\d+|[ivx]+|[a-d]) *(?:[:)]+(?! *[<>=!^*/+])|\.(?= )|(?=\())(?=.*[<>=(]))? *"
            r"(?:(?:if|when|suppose|assume) +)?"
        ),
        "otherwise": r"(?:case +)?(?:otherwise|else)\b[ :,]*",
        "have": r"(?:have\b(?: +(?P<name>\w+) *:| *:)?|(?:claim|lemma|fact) +(?P<label>\w+) *:) *",
        "without loss": (
            rf"{LINK}(?:(?:without loss of generality|w\.?l\.?o\.?g\b\.?|by symmetry(?=.*\b(?:assume|suppose|take)\b)"
            r"|(?:we )?(?:may|can) (?=assume|suppose)|(?:assume|suppose),? (?=w(?:ithout|\.?l)))[ ,:]*)+"
            r"(?:(?:we|may|can|assume|suppose|take|let|that|without loss of generality|w\.?l\.?o\.?g\.?)[ ,:]+)*"
        ),
        "assume": (
            rf"{LINK}(?:(?:for (?:a )?|by )contradiction,? +)?(?:assume|suppose|inducti(?:ve|on) hypothesis *:"
            r"|IH *:)(?:,? +(?:that|for (?:the sake of )?(?:a )?contradiction|to the contrary|now"
            r"|inductively)\b,?)* *"
        ),
        "let": rf"{LINK}(?:let|define|set|put|write) +(?=.*[<>=])",
        "fix": rf"{LINK}(?:fix|let|take) +(?=(?:integer|real)s? )|fix +(?=\w(?:$|[ ,]))",
        "pick": rf"{LINK}(?:pick|choose) +(?=[\w ,]+? (?:with|such that|in) )",
        "shatter": rf"{LINK}(?:can +)?shatter\b[ :]*(?=.*[\d(])",
        "take": rf"{LINK}(?:take|consider|pick|choose)\b[ :]*",
        "label": rf"{LINK}label(?:l?ing)?\b(?=.*[-+01])",
        "contradiction": r"(?:[a-z ]* )?(?:contradiction|absurd)\b[a-z !]*$",
    }.items()
}


def is_strong(announcement: re.Match[str]) -> bool:
    return bool(re.search(r"(?i)\b(?:strong|complete) +induct", announcement[0]))


def opens(kind: str, rest: str, is_words: bool) -> bool:
    """Whether a line that starts with a header's words is one, by what follows them."""
    if kind == "take":
        return not is_words or bool(re.search(r"\b\w\d?, *\w\d?\b|\d", rest))
    if kind == "assume" and rest in ("not", "otherwise"):
        return True
    if kind == "case" and re.fullmatch(r"(?:\d+|[ivx]+) *[:.)]?", rest):
        return False
    return kind not in ("assume", "without loss", "have", "case", "fix") or (bool(rest) and not is_words)
