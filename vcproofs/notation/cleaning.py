"""Unicode, LaTeX, Markdown and Python decoration, reduced to the one alphabet that the grammar reads."""

import re
import unicodedata
from collections.abc import Iterator

from vcproofs.caching import memoised
from vcproofs.notation.annotations import without_annotations
from vcproofs.notation.limits import check_length
from vcproofs.notation.macros import macro_edits
from vcproofs.notation.piecewise import without_cases
from vcproofs.notation.source import Source
from vcproofs.notation.vocabulary import GREEK, GREEK_LETTERS, NAME_ALIASES

OPEN_BAR, CLOSE_BAR = "⦅", "⦆"  # bars that say which side they are on
TIGHT_COMMA = "⸴"  # LaTeX's {,}, which is part of a numeral and never a separator

MATHS_ENVIRONMENTS = r"(?:align(?:ed|at)?|equation|gather(?:ed)?|split|eqnarray|multline|displaymath|flalign|math)\*?"

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵋᵟ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
_CHARACTERS = {
    **dict.fromkeys("−‐‑‒–—﹣", "-"),
    **dict.fromkeys("×·⋅∙•∗✕", "*"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("≈≃≅", "~="),
    **dict.fromkeys("⇒⟹", "=>"),
    **dict.fromkeys("⇔⟺↔", "<=>"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("∑Σ", "\\sum "),
    **dict.fromkeys("\u2028\u2029\x85", "\n"),
    "≠": "!=",
    "→": "->",
    "⇐": "<==",
    "⟸": "<==",
    "≔": "=",
    "≜": "=",
    "∣": "|",
    "∏": "\\prod ",
    "∞": "\\infty ",
    "∀": "\\forall ",
    "∃": "\\exists ",
    "∈": " in ",
    "∉": " not in ",
    **dict.fromkeys("⊂⊆", " ⊆ "),
    **dict.fromkeys("⊃⊇", " ⊇ "),
    "∖": "-",
    "∥": "‖",
    "⟨": " dot(",
    "⟩": ")",
    "∧": " and ",
    "∨": " or ",
    "¬": " not ",
    "、": ",",
    "。": ".",
    "【": "[",
    "】": "]",
    "∅": "{}",
    "∆": "Δ",
    "ɛ": "ε",
    "∛": "\\sqrt[3]",
    "∴": " so ",
    "∵": " since ",
    "⋯": "...",
    "ϵ": "ε",
    **dict.fromkeys("∎□■◻◼▢▪⬜", ""),
}
_COMMANDS = {
    **GREEK_LETTERS,
    **{alias: GREEK_LETTERS[name] for alias, name in NAME_ALIASES.items()},
    **dict.fromkeys(("le", "leq", "leqslant", "leqq"), "<="),
    **dict.fromkeys(("ge", "geq", "geqslant", "geqq"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("approx", "simeq"), "~="),
    **dict.fromkeys(("triangleq", "coloneqq", "doteq", "equiv"), "="),
    **dict.fromkeys(("Rightarrow", "Longrightarrow", "implies"), "=>"),
    **dict.fromkeys(("Leftrightarrow", "Longleftrightarrow", "iff"), "<=>"),
    **dict.fromkeys(("Leftarrow", "Longleftarrow", "impliedby"), "<=="),
    **dict.fromkeys(("to", "rightarrow", "longrightarrow"), "->"),
    **dict.fromkeys(("cdot", "times", "ast"), "*"),
    **dict.fromkeys(("dots", "ldots", "cdots", "dotsb", "dotsc", "dotsm"), "..."),
    **dict.fromkeys(("land", "wedge"), " and "),
    **dict.fromkeys(("lor", "vee"), " or "),
    **dict.fromkeys(("lnot", "neg"), " not "),
    **dict.fromkeys(("dfrac", "tfrac", "cfrac", "nicefrac"), "\\frac "),
    **dict.fromkeys(("dbinom", "tbinom"), "\\binom "),
    **dict.fromkeys(("choose", "atop"), " choose "),
    **dict.fromkeys(("emptyset", "varnothing"), "{}"),
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " ", "enspace", "thinspace"), " "),
    **dict.fromkeys(("space", "nobreakspace", "medspace", "thickspace"), " "),
    **dict.fromkeys(("!", "[", "]", "(", ")", "limits", "nolimits", "displaystyle", "textstyle"), ""),
    **dict.fromkeys(("nonumber", "notag", "qed", "qedhere", "square", "blacksquare", "Box", "middle"), ""),
    **dict.fromkeys(("hfill", "hline", "noindent", "scriptstyle", "allowbreak", "checkmark", "/", "-"), ""),
    **dict.fromkeys(("subset", "subseteq"), " ⊆ "),
    **dict.fromkeys(("supset", "supseteq"), " ⊇ "),
    **dict.fromkeys(("setminus", "backslash", "smallsetminus"), "-"),
    **dict.fromkeys(("|", "Vert", "lVert", "rVert"), "‖"),
    "cup": " ∪ ",
    "cap": " ∩ ",
    "langle": " dot(",
    "rangle": ")",
    "mapsto": "->",
    "cosh": " cosh",
    "lt": "<",
    "gt": ">",
    "div": "/",
    "in": " in ",
    "notin": " not in ",
    "mid": "|",
    "vert": "|",
    "colon": ":",
    "lvert": OPEN_BAR,
    "rvert": CLOSE_BAR,
    "lfloor": "⌊",
    "rfloor": "⌋",
    "lceil": "⌈",
    "rceil": "⌉",
    "{": "{",
    "}": "}",
    "lbrace": "{",
    "rbrace": "}",
    "lbrack": "[",
    "rbrack": "]",
    "%": "%",
    "_": "_",
    "\\": "\n",
    "Sigma": "\\sum ",
    "prime": "'",
    "therefore": " so ",
    "because": " since ",
    "sup": "\\max",
    "exponentialE": " e",
    "newline": "\n",
    "cr": "\n",
    ">": " ",
    "ell": "l",
}
_FONTS = (
    "text(?:bf|it|rm|tt|sf|sc|up|normal)?|math(?:cal|rm|bf|it|bb|sf|scr|frak|tt)|operatorname|boldsymbol|bm|cal|rm|bf"
)
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"

_UNICODE = re.compile(f"(?P<up>[{_SUPERSCRIPTS}]+)|(?P<down>[{_SUBSCRIPTS}]+)|\r\n?|[^\\x20-\\x7e\n]")
_BOLD = re.compile(r"(?:^|(?<=[=:])|(?<=[=:] ))\*\*(?P<kept>[^\s*][^\n]{0,2000}?)\*\*(?=[\s.,;:]|$)", re.M)
_FENCES = re.compile(r"^ *(?:```|~~~)(?:[A-Za-z]\w*)? *$|[`$]", re.M)
_PYTHON = re.compile(r"(?<![A-Za-z])(?:math|np|numpy|sympy|sp|scipy\.special)\.(log\b(?!\d))?(?=[A-Za-z(])")
_COLUMN = re.compile(r"\\begin\{(array|[pb]matrix)\}(?:\{[clr]\})?(?P<rows>(?:(?!\\begin)[^&]){0,400}?)\\end\{\1\}")
_LAYOUT = re.compile(
    rf"\\(?:begin|end) ?\{{{MATHS_ENVIRONMENTS}\}}(?:(?<=at\}})\{{\d\}}|(?<=at\*\}})\{{\d\}})?"
    rf"|\\(?:tag|label|[hv]space|color|textcolor|phantom)\*? *(?:{_GROUP}|\d)|(?<=\\\\) ?\[-?[\d.]+ ?[a-z]{{2}}\]"
)
_ALIGNING_ARRAY = re.compile(
    r"\\begin\{array\}\{[lcr @{}]{2,12}\}(?P<kept>(?=[^\n]{0,400}\n?[^\n]{0,400}&)(?:(?!\\begin"
    r"|\\end).){0,4000})\\end\{array\}",
    re.S,
)
_SPACING_GROUP = re.compile(r"(?<=[=<>eqt+-])\{\}(?= *&)|(?<=&)\{\}(?= *[-+=<>\\])")
_ROW_END = re.compile(r"(?<!\\)\\{3,}(?=\s|$)")
_ONE_SET_OPERATOR = re.compile(r"\\big(cup|cap)(?! *(?:[_^]|\\limits))")
_SUCH_THAT = re.compile(r",? {1,9}(?:s\. ?t\b\.?|such that) *")
_LONG_EQUALS = re.compile(rf"\\xlongequal *{_GROUP}")
_WRAPPER = re.compile(
    rf"\\(?:{_FONTS}|boxed|fbox|mbox|emph|underline|ensuremath|mathop|mathrel|mathbin|smash)"
    rf"(?![A-Za-z]) *(\{{)?|\\.|[{{}}]",
    re.S,
)
_TAKES_ARGUMENT = re.compile(r"(?:[\^_]|frac|binom|sqrt) *$")
_DELIMITER = re.compile(r"\\(m?left|m?right|[bB]igg?[lrm]?)(?![A-Za-z]) *(\.|\||\\vert(?![A-Za-z]))?")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)|\{,\}(?=\d)|(?<!\\)~(?!=)|:=|\bVC[- ]?[dD]im\b")
_ALIGNMENT = re.compile(r"^ *&+|(?<!&)&++(?: *$|(?= *(?:[<>=+-]|[!~]=|\(?by\b)))|(?<=[<>=]) {0,3}&+|&&? *(?=\()", re.M)
_RUN = re.compile(
    r"(?:(?<= in ) {0,9}|(?:(?<=for \w)|(?<=all \w)|(?<=each \w)|(?<=every \w)) ?= ?)(?P<brace>\{)?(?P<low>\d)"
    r"(?:, ?(?P<next>\d))?,? ?\.\.\.? ?,? ?(?P<high>\w+(?: ?[-+] ?\d)?)(?(brace)\})"
)
_SPARE_SPACE = re.compile(r"(?<=\S {8}) +|(?<= {200}) +|(?<=\n)(?: *\n)+(?= *\n)|(?<=\n) +(?=\n)")


@memoised(16)
def clean(typed: str) -> Source:
    """The readers of a proof each start from its text."""
    return cleaned(with_macros_expanded(typed))


def with_macros_expanded(typed: str) -> Source:
    check_length(typed)
    source = Source.of(typed).edited(macro_edits(typed))
    check_length(source.text)
    return without_cases(source)


def with_columns_as_binomials(source: Source) -> Source:
    return source.replaced(_COLUMN, lambda match: _column(match, is_a_binomial=True))


def cleaned(source: Source) -> Source:
    source = _compact(source.replaced(_UNICODE, _plain))
    source = without_annotations(source) if "\\" in source.text else source
    source = source.replaced(_FENCES, "")
    source = source.unwrapped(_BOLD) if "**" in source.text else source
    source = source.replaced(_PYTHON, lambda match: "pylog" if match[1] else "")
    if "\\" in source.text:
        source = source.unwrapped(_ALIGNING_ARRAY).replaced(_SPACING_GROUP, " ")
        source = source.replaced(_COLUMN, _column).replaced(_LAYOUT, "").replaced(_LONG_EQUALS, "=")
        source = source.replaced(_ROW_END, "\\\\").replaced(_ONE_SET_OPERATOR, lambda match: f"\\{match[1]} ")
        source = source.edited(_wrappers(source.text)).replaced(_DELIMITER, _delimiter)
    source = _compact(source.replaced(_COMMAND, _command).replaced(_SUCH_THAT, _such_that))
    source = source.replaced(_RUN, _range) if ".." in source.text else source
    return _compact(source.replaced(_ALIGNMENT, lambda match: " " * len(match[0])) if "&" in source.text else source)


def _such_that(match: re.Match[str]) -> str:
    """After `exists` and its range, it is the colon."""
    before = match.string[max(0, match.start() - 100) : match.start()]
    if re.search(r"(?<!there )(?<!There )exists\b[^:\n]*$", before):
        return ": "
    return match[0] if "such" in match[0] else " such that "


def _compact(source: Source) -> Source:
    """Long stretches of white space mean no more than short ones, and a pattern's search through them is quadratic."""
    return source.replaced(_SPARE_SPACE, "") if "  " in source.text or "\n" in source.text else source


def _range(match: re.Match[str]) -> str:
    """The one ellipsis with a single meaning: `for k = 0, 1, ..., n` and `k in {1, ..., n}`."""
    if match["next"] and int(match["next"]) != int(match["low"]) + 1:
        return match[0]
    return f"{' in ' * ('=' in match[0])}{match['low']}..{match['high']}"


def _plain(match: re.Match[str]) -> str:
    typed = match[0]
    if match.lastgroup:
        # This comes before NFKC, which would turn N² into N2.
        script = "".join(_CHARACTERS.get(each, each) for each in unicodedata.normalize("NFKC", typed))
        return f"{'^' if match.lastgroup == 'up' else '_'}{{{script.replace('ɛ', 'ε')}}}"
    if typed[0] == "\r":
        return "\n"
    if typed in _CHARACTERS or typed in GREEK:
        return _CHARACTERS.get(typed, typed)
    if typed.isspace():
        return "    " if typed == "\t" else " "
    if typed == "\u2062":
        return " "
    if unicodedata.category(typed) == "Cf":
        return ""
    folded = unicodedata.normalize("NFKC", typed)
    if "⁄" in folded:
        return "\\frac{{{}}}{{{}}}".format(*folded.split("⁄"))
    if unicodedata.decomposition(typed).startswith(("<super>", "<sub>", "<circle>")):
        return typed
    return "".join(_CHARACTERS.get(each, each) for each in folded)


def _column(match: re.Match[str], is_a_binomial: bool = False) -> str:
    """A bracketed array of two rows is a binomial, and a matrix of one column is a point."""
    rows = [each for each in match["rows"].split("\\\\") if each.strip()]
    if match[1] == "array":
        return " choose ".join(rows)
    if is_a_binomial and len(rows) == 2:
        return "\\binom{{{}}}{{{}}}".format(*(" ".join(each.split()) for each in rows))
    return f"({', '.join(rows)})"


def _wrappers(text: str) -> Iterator[tuple[int, int, str]]:
    """Drop fonts and boxes with their braces, except where those braces are also another command's argument."""
    dropped: list[bool] = []
    for match in _WRAPPER.finditer(text):
        if match[0] == "{":
            dropped.append(False)
        elif match[0] == "}":
            if dropped and dropped.pop():
                yield *match.span(), ""
        elif len(match[0]) > 2:
            argument = bool(match[1] and _TAKES_ARGUMENT.search(text, max(0, match.start() - 12), match.start()))
            dropped += [not argument] if match[1] else []
            # A space keeps `\ln\mathrm{e}` from becoming the one command `\lne`.
            apart = re.search(r"\\[A-Za-z]+$", text[max(0, match.start() - 20) : match.start()])
            yield *match.span(), "{" if argument else " " if apart else ""


def _delimiter(match: re.Match[str]) -> str:
    if match[2] in (None, "."):
        return ""
    return OPEN_BAR if match[1].endswith(("left", "l")) else CLOSE_BAR if match[1].endswith(("right", "r")) else "|"


def _command(match: re.Match[str]) -> str:
    if match[1] is None:
        return {"{": TIGHT_COMMA, "~": " ", ":": "=", "V": "VCdim"}[match[0][0]]
    if match[1] == "inf" and match.string.startswith("_", match.end()):
        return "\\min"
    return _COMMANDS.get(match[1], match[0])
