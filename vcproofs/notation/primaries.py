"""The smallest operands: numerals, names, brackets, bars and TeX's fractions and roots."""

import re
from fractions import Fraction

from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.terms import ONE, App, Labels, Num, Term, Var
from vcproofs.notation import binders, calls, names, sets, vectors
from vcproofs.notation.building import braced, collection
from vcproofs.notation.cleaning import OPEN_BAR
from vcproofs.notation.cursor import CLOSERS
from vcproofs.notation.descent import Descent
from vcproofs.notation.errors import ambiguous
from vcproofs.notation.numerals import token_value
from vcproofs.notation.vocabulary import BINDERS, CONSTANTS, FUNCTIONS, GROWTH_LETTERS, KEYWORDS, canonical
from vcproofs.translation import _

_ENCLOSING = {"‖": "norm", "|": "abs", OPEN_BAR: "abs", "⌊": "floor", "⌈": "ceil"}
_SPACED_EXPONENT = re.compile(
    r"(?P<before> *)[eE](?P<left> *)(?P<sign>[-+]?)(?P<right> *)(?P<power>\d+)(?![\w.^/(!]| *[*/^(])"
)
_OF_GROWTH = (*GROWTH_LETTERS, "prod")
_COMMANDS = frozenset(("frac", "binom", "sqrt", "infty", *FUNCTIONS, *BINDERS))
_LEADING_ZERO = re.compile(r"0\d")
_SIGNED_EXPONENT = re.compile(r"[eE]([-+]\d+)")
_DECIMAL_COMMA = re.compile(r"\d+,\d+(?![.,\d])")


def primary(p: Descent) -> Term:
    token = p.token
    if p.scope.spellings and (variable := names.spelled(p, p.scope)):
        return calls.use(p, variable, token.start)
    if token.kind == "number":
        return numeral(p)
    if token.kind in ("word", "command") and token.text.startswith(_OF_GROWTH):
        if subject := names.growth_subject(p, p.scope):
            return p.make("growth", [subject, *p.arguments()], token.start)
        if found := sets.growth_of_a_term(p):
            return found
    if token.kind == "word" and (found := sets.call(p)):
        return found
    if token.kind == "word" and (token.text == "choose" or p.keyword not in KEYWORDS):
        word = names.known_word(p, p.scope)
        return calls.use(p, word, token.start) if isinstance(word, Var) else _word(p, word, token.start)
    if token.kind == "command":
        return _command(p)
    if token.text in ("(", "[", "{"):
        return sets.comprehension(p) or binders.class_formula(p) or _bracketed(p)
    if token.text in _ENCLOSING:
        return _enclosed(p)
    if p.accept("√"):
        return calls.call(p, "sqrt", token.start)
    raise p.unexpected(_("a number, a name or a bracket"))


def labeling(p: Descent, signs: re.Match[str]) -> Labels:
    p.move(signs.end())
    return Labels(signs["signs"].replace(" ", ""), p.span(signs.start("signs")))


def numeral(p: Descent) -> Term:
    token = p.token
    text, end = token.text, token.end
    if p.enclosing.marks[";"] and not p.scope.open and (decimal := _DECIMAL_COMMA.match(p.text, token.start)):
        text, end = decimal[0].replace(",", "."), decimal.end()
    elif _LEADING_ZERO.match(text) and p.text[: token.start].rstrip().endswith(","):
        message = _("A comma separates items here. Inside a formula, write decimals with a point and no digit groups.")
        raise p.error(message, token.start - 1, end, "ambiguous")
    p.move(end)
    if (scientific := _SIGNED_EXPONENT.search(text)) and p.token.kind == "word" and not p.token.gap:
        head, rest = text[: scientific.start()], p.token.text
        readings = f"{head}*10^({scientific[1]})*{rest}", f"{head}*e^({scientific[1]}*{rest})"
        raise ambiguous(text + rest, *readings, p.span(token.start))
    _refuse_a_spaced_exponent(p, text, token.start)
    value = token_value(text, p.span(token.start))
    if p.at("%") and p.token_at(p.token.end).kind != "number":
        p.advance()
        value = Fraction(value, 100)
    return Num(value, p.span(token.start))


def _refuse_a_spaced_exponent(p: Descent, digits: str, start: int) -> None:
    """`4.29e -2` is as likely scientific notation as not. Only `2e - 1`, spaced as a difference is, is plainly one."""
    spaced = _SPACED_EXPONENT.match(p.text, p.position)
    if not spaced or ("E" in spaced[0] and p.scope.find("E")):
        return
    if not (spaced["sign"] and spaced["left"] and spaced["right"] and digits.isdigit()):
        sign, power = spaced["sign"], spaced["power"]
        readings = f"{digits}e{sign}{power}", f"{digits}*e {sign or '*'} {power}"
        raise ambiguous(digits + spaced[0], *readings, p.source.span(start, spaced.end()))


def _word(p: Descent, word: str, start: int) -> Term:
    if word in CONSTANTS:
        return p.make(CONSTANTS[word], [], start)
    with p.nested():
        return binders.binder(p, BINDERS[word], start) if word in BINDERS else calls.call(p, word, start)


def _command(p: Descent) -> Term:
    token = p.token
    if token.text not in _COMMANDS:
        raise p.unexpected(_("a formula"))
    p.advance()
    if token.text in ("frac", "binom"):
        return p.make("/" if token.text == "frac" else "C", [tex_argument(p), tex_argument(p, last=True)], token.start)
    if token.text != "sqrt" or p.at("("):
        return _word(p, token.text, token.start)
    if not p.at("["):
        return p.make("sqrt", [tex_argument(p, last=True)], token.start)
    exponent = App("/", (ONE, _bracketed(p)))
    return p.make("^", [tex_argument(p, last=True), p.make("/", list(exponent.args), token.start)], token.start)


def tex_argument(p: Descent, last: bool = False) -> Term:
    """A group, or one token: `\\frac 1 2N` is a half of N."""
    token = p.token
    with p.nested():
        if token.kind != "number":
            return primary(p) if token.kind != "word" else _letter(p)
        if not token.text[0].isdigit() or (last and len(token.text.rstrip(".")) > 1):
            raise p.error(_("Without braces, TeX takes one digit. Put braces round this."), token.start, token.end)
        p.move(token.start + 1)
        return Num(int(token.text[0]), p.span(token.start))


def _letter(p: Descent) -> Term:
    token = p.token
    letter = canonical(token.text)
    glued = re.compile(r"(\d+)|_\{?(\w+)").match(p.text, token.end)
    variable = p.scope.find(letter)
    if glued and variable and not variable.takes and not p.scope.find(canonical(letter, glued[1] or glued[2])):
        p.advance()
        return calls.use(p, variable, token.start)
    word = names.known_word(p, p.scope)
    if isinstance(word, Var) and not word.takes:
        return Var(word.name, word.sort, random=word.random, span=p.span(token.start))
    p.move(token.start)
    return primary(p)


def infix_binomial(p: Descent, factors: list[Term]) -> Term | None:
    """`nCk`, which takes its n from the factors before it."""
    token = p.token
    if token.gap or not token.text.startswith("C") or token.kind != "word" or p.scope.find("C"):
        return None
    if not p.text[token.start + 1 : token.start + 2].isalnum() or not isinstance(factors[-1], Num | Var):
        return None
    p.move(token.start + 1)
    return p.make("C", [factors.pop(), p.script()], token.start)


def items(p: Descent, braced: bool = False) -> list[Term]:
    """The items up to the end of the enclosing bracket. Where it has a semicolon, that is the separator."""
    if comprehension := binders.comprehension(p):
        return [comprehension]
    separator = ";" if p.enclosing.marks[";"] else ","
    found: list[Term] = []
    while p.token.kind != "end" and p.token.text not in CLOSERS.values():
        start = p.token.start
        item = p.term()
        item = sets.range_from(p, item, start) if p.at("..") else item
        is_group = p.text[start] == "{" and p.brackets[start].end + 1 == p.position
        if braced and is_group and item.sort is not Sort.SET and p.enclosing.marks[separator]:
            item = App("set", (item,), p.span(start))
        found.append(item)
        if not p.accept(separator):
            break
    return found


def arguments(p: Descent) -> list[Term]:
    with p.inside():
        found = items(p)
        if len(found) == 1 and p.at("choose", "over"):
            return [_infix(p, found[0])]
    return found


def _infix(p: Descent, left: Term) -> Term:
    token = p.advance()
    with p.nested():
        return p.make("C" if token.text == "choose" else "/", [left, p.expression()], token.start)


def _bracketed(p: Descent) -> Term:
    with p.inside() as opener:
        found = items(p, braced=opener.text == "{")
        if len(found) == 1 and p.at("choose", "over"):
            found = [_infix(p, found[0])]
        if p.at("[") or (len(found) == 2 and p.at(")", "]") and not p.at(CLOSERS[opener.text])):
            raise p.error(
                _("A half-open interval is not read here. Write it as a <= x < b."), opener.start, p.token.end
            )
    if not found and opener.text == "(":
        raise p.error(_("These brackets are empty."), opener.start)
    if len(found) == 1 and opener.text == "{" and sets.is_a_member(p, found[0]):
        return collection(found, p.span(opener.start))
    if len(found) == 2 and opener.text == "(" and any(sets.is_a_member(p, each) for each in found):
        return p.make("pair", found, opener.start)
    if len(found) == 1 and not (opener.text != "(" and found[0].sort in (Sort.POINT, Sort.LABELING)):
        only = braced(found[0]) if opener.text == "{" else found[0]
        return only if opener.text != "{" or only != App("set") else collection(found, p.span(opener.start))
    return listed(found, p, opener.start, ordered=opener.text != "{")


def listed(found: list[Term], p: Descent, start: int, ordered: bool) -> Term:
    if ordered and found and all(item.sort in NUMERIC for item in found):
        return p.make("tuple", found, start)
    if ordered and found and all(isinstance(item, Labels) and len(item.signs) == 1 for item in found):
        return Labels("".join(item.signs for item in found if isinstance(item, Labels)), p.span(start))
    return collection(found, p.span(start))


def _enclosed(p: Descent) -> Term:
    with p.nested(), p.inside() as opener:
        inner = p.expression()
    if opener.text == "|" and p.token.kind in ("word", "number") and p.text.count("|", p.position) >= 2:
        follower = re.compile(r"[^|+\-<>=,()]*\|(?=[\w(\\])").match(p.text, p.position)
        if follower and not p.token.gap:
            raise p.error(
                _("These bars pair up in two ways. Write abs(...)."), opener.start, follower.end(), "ambiguous"
            )
    op = _ENCLOSING[opener.text]
    if op == "norm":
        return vectors.norm(p, inner, opener.start)
    return p.make("size" if op == "abs" and sets.is_a_set(inner) else op, [inner], opener.start)
