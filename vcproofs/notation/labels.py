"""What stands before the value in a short answer: the `N` of `N = 738`, or of `N >= 738`."""

import re
from contextlib import suppress

from vcproofs.logic.sorts import ARITHMETIC
from vcproofs.logic.terms import Term, Var
from vcproofs.notation.errors import ReadError
from vcproofs.notation.reading import read
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import Source
from vcproofs.notation.vocabulary import FUNCTIONS, GREEK_LETTERS, KEYWORDS, canonical

_LABEL = re.compile(
    r"\|?(?P<name>\\?[^\W\d][\w\\ {}'\u0302]*)(?:\^\{?\*\}?|\*)?\|?(?: *\((?P<arguments>(?:[^()]|\([^()]*\))*)\))?"
)
_SYMBOL = re.compile(r"(?:\\\w+ *)*\{?[^\W\d]\u0302?\}?(?:_.*|\d*)'*")
_NAMES = re.compile(r"[\w\\ {},.']*")
# Any other word could deny or alter what follows, as "twice" and "anything but" do.
_OF_QUANTITIES = re.compile(
    r"(?i)the|of|its|our|required|needed|least|smallest|largest|min(?:imum|imal)?|max(?:imum|imal)?|total|upper|lower"
    r"|vc|dim(?:ension)?|break|points?|growth|function|number|count|size|samples?|examples|dichotomies|labell?ings"
    r"|hypotheses|bound|radius|error|risk|gap|generali[sz]ation|true|empirical|probability|ratio|limit|value|interval"
    r"|confidence|rademacher|complexity|in|out|training|test|validation"
)
_DENIALS = ("no", "never", "wrong", "false", "incorrect")
_AT_LEAST = re.compile(r"(?i)(?P<name>[^<>=]*?) *(?:(?P<op>>=|>)|\b(?:is +)?at least\b) *(?P<bound>[^<>]+)")
_AT_MOST_IT = re.compile(r"(?P<bound>[^<>]+?) *(?P<op><=|<) *(?P<name>[^<>=]+)")


def is_label(source: Source, scope: Scope) -> bool:
    """Whether the text only names the quantity. Anything that has a value of its own is part of the answer."""
    match = _LABEL.fullmatch(source.text[:200])
    if not match:
        return False
    name, arguments = match["name"].strip(), match["arguments"]
    words = name.split()
    if any(word.lower() in (*KEYWORDS, *_DENIALS) and not _OF_QUANTITIES.fullmatch(word) for word in words):
        return False
    if len(words) > 1 and not _SYMBOL.fullmatch(name):
        symbols = [word for word in words if not _OF_QUANTITIES.fullmatch(word)]
        return len(symbols) <= 1 and all(_is_symbol(word) for word in symbols)
    if arguments is None:
        return _is_symbol(name) or isinstance(value_of(source, scope), Var | None)
    known = scope.find(canonical(name.lstrip("\\")))
    if (known and known.takes) or FUNCTIONS.get(name.lstrip("\\")) in ARITHMETIC:
        return False
    return value_of(source, scope) is None or (known is not None and bool(_NAMES.fullmatch(arguments)))


def _is_symbol(word: str) -> bool:
    return bool(_SYMBOL.fullmatch(word)) or canonical(word.lstrip("\\")) in GREEK_LETTERS


def value_of(source: Source, scope: Scope) -> Term | None:
    with suppress(ReadError):
        return read(source, scope)
    return None


def lower_bound(source: Source, scope: Scope) -> tuple[Source, bool] | None:
    """The bound of `N >= 738`, `738 <= N` or "at least 738", and whether it is strict."""
    match = _AT_LEAST.fullmatch(source.text) or _AT_MOST_IT.fullmatch(source.text)
    if not match or (match["name"] and not is_label(source.slice(*match.span("name")), scope)):
        return None
    return source.slice(*match.span("bound")), match["op"] in ("<", ">")
