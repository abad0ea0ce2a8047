"""What each form looks like in plain text and MathML."""

import re
from html import escape

from vcproofs.caching import memoised
from vcproofs.notation.vocabulary import GREEK_LETTERS

_NAME = re.compile(r"(?P<base>.+?)(?:_(?P<word>.+?)|(?P<digits>\d+))?(?P<primes>'*)")
FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}


class Style:
    """Plain text. Every method takes its parts already printed."""

    stacked = False  # whether fractions, powers and limits are laid out in two dimensions

    def number(self, digits: str) -> str:
        return digits

    def name(self, name: str) -> str:
        return name

    def labels(self, signs: str) -> str:
        return signs

    def row(self, *parts: str) -> str:
        return "".join(parts)

    def operator(self, op: str) -> str:
        return f" {op} "

    def prefix(self, op: str) -> str:
        """A symbol or a word with no space before it."""
        return f"{op} " if op[0].isalpha() else op

    def times(self, needs_sign: bool) -> str:
        return "*"

    def fenced(self, opener: str, inner: str, closer: str) -> str:
        return opener + inner + closer

    def listed(self, items: list[str]) -> str:
        return ", ".join(items)

    def fraction(self, top: str, bottom: str) -> str:
        return f"({top})/({bottom})"

    def power(self, base: str, exponent: str) -> str:
        return f"{base}^{exponent}"

    def big(self, op: str, below: str, above: str, body: str) -> str:
        return f"{op}_({below})^({above}) {body}"

    def applied(self, function: str, args: list[str]) -> str:
        return self.row(function, self.fenced("(", self.listed(args), ")")) if args else function

    def call(self, op: str, args: list[str]) -> str:
        return self.applied("log2", args[:1]) if op == "log" and args[1] == "2" else self.applied(op, args)


class MathML(Style):
    stacked = True
    _SYMBOLS = {  # noqa: RUF012
        "<=": "≤",
        ">=": "≥",
        "!=": "≠",
        "~=": "≈",
        "=>": "⇒",
        "<=>": "⇔",
        "in": "∈",
        "notin": "∉",
        "subset": "⊆",
        "union": "∪",
        "intersect": "∩",
        "times": "×",
        "-": "−",
        "->": "↦",
        "forall": "∀",
        "exists": "∃",
        "pi": "π",
        "infinity": "∞",
        "sum": "∑",
        "prod": "∏",
    }

    def number(self, digits: str) -> str:
        mantissa, _, exponent = digits.partition("e")
        if not exponent:
            return f"<mn>{digits}</mn>"
        return self.row(f"<mn>{mantissa}</mn><mo>×</mo>", self.power("<mn>10</mn>", f"<mn>{exponent}</mn>"))

    def name(self, name: str) -> str:
        return _typeset_name(name)

    def labels(self, signs: str) -> str:
        return f"<mtext>{signs.replace('-', '−')}</mtext>"

    def row(self, *parts: str) -> str:
        return f"<mrow>{''.join(parts)}</mrow>"

    def operator(self, op: str) -> str:
        if op.isalpha() and op not in self._SYMBOLS:
            return f"<mtext>\u2005{op}\u2005</mtext>"
        return f"<mo>{escape(self._SYMBOLS.get(op, op))}</mo>"

    def prefix(self, op: str) -> str:
        if op.isalpha() and op not in self._SYMBOLS:
            return f"<mtext>{op}\u2005</mtext>"
        return f'<mo lspace="0" rspace="{"0.35em" if op == ": " else 0}">{self._SYMBOLS.get(op, op)}</mo>'

    def times(self, needs_sign: bool) -> str:
        return "<mo>⋅</mo>" if needs_sign else '<mspace width="0.15em"></mspace>'

    def fenced(self, opener: str, inner: str, closer: str) -> str:
        return self.row(f"<mo>{opener.strip()}</mo>", inner, f"<mo>{closer.strip()}</mo>")

    def listed(self, items: list[str]) -> str:
        return self.row("<mo>,</mo>".join(items))

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac>{top}{bottom}</mfrac>"

    def power(self, base: str, exponent: str) -> str:
        return f"<msup>{base}{exponent}</msup>"

    def big(self, op: str, below: str, above: str, body: str) -> str:
        return self.row(f"<munderover><mo>{self._SYMBOLS[op]}</mo>{below}{above}</munderover>", body)

    def call(self, op: str, args: list[str]) -> str:
        if op in FENCES:
            return self.fenced(FENCES[op][0], args[0], FENCES[op][1])
        if op == "sqrt":
            return f"<msqrt>{args[0]}</msqrt>"
        if op == "C":
            return self.fenced("(", f'<mfrac linethickness="0">{args[0]}{args[1]}</mfrac>', ")")
        if op == "log":
            return self.applied(f"<msub><mi>log</mi>{args[1]}</msub>", args[:1])
        return self.applied(f"<mi>{op if args else self._SYMBOLS.get(op, op)}</mi>", args)


@memoised(1024)
def _typeset_name(name: str) -> str:
    base, subscript, primes = name_parts(name)
    shown = f"<mi>{escape(GREEK_LETTERS.get(base, base))}{'′' * len(primes)}</mi>"
    return f"<msub>{shown}<mtext>{escape(subscript)}</mtext></msub>" if subscript else shown


def name_parts(name: str) -> tuple[str, str, str]:
    """A name's base, subscript and primes."""
    match = _NAME.fullmatch(name)
    return (match["base"], match["word"] or match["digits"] or "", match["primes"]) if match else (name, "", "")
