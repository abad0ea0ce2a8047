"""The precedence ladder, from `<=>` down to powers. What may mean two things is refused, never guessed."""

import re
from collections.abc import Callable
from typing import NoReturn

from vcproofs.logic.sorts import COMPARISONS, PLAIN_SORTS, Sort
from vcproofs.logic.terms import App, Num, Term, Var, literal, subtract
from vcproofs.notation import binders, ellipses, events, extremes, primaries, sets, vectors
from vcproofs.notation.building import as_sort, build
from vcproofs.notation.cursor import CLOSERS, Token
from vcproofs.notation.descent import Descent
from vcproofs.notation.errors import ambiguous
from vcproofs.notation.numerals import shown_unit
from vcproofs.notation.vocabulary import BINDERS, ELEMENTARY, FUNCTIONS, KEYWORDS, SET_FUNCTIONS, SET_OPERATORS
from vcproofs.translation import _

_SIGNS = re.compile(r"\s*(?P<signs>[-+](?: ?[-+])*)(?=\s*(?:$|[,;)\]}:=\n]|!=|(?:and|or|in|by)\b))")
_PARITY = re.compile(r" *(?:(?P<odd>◐|is odd\b)|◑|is even\b)")
_TIMES_AS_X = re.compile(r"(?<=\d)\s*[xX]\s*(?=\d)")
_DOTS_IN_A_PRODUCT = re.compile(r" *(?:\* *)?(?P<dots>\.\.\.) *(?:\* *(?=\S)|(?=[(\w\\]))")
_AXIS = re.compile(r"\.([xyz])(?![A-Za-z])")
_RELATIONS = frozenset((*COMPARISONS, "~=", "subset", "superset"))
_OF_EVENTS = {"or": "union", "and": "intersect"}
_JOINERS = frozenset((*_OF_EVENTS, *_OF_EVENTS.values()))
# Most operands are the last in their bracket or list, and nothing that could go on from one need be looked for.
_ENDINGS = frozenset((")", "]", "}", ",", ";", ""))
_ENDS_A_PRODUCT = _ENDINGS | {"+", "-", *COMPARISONS}
_OPERAND_COMMANDS = frozenset(("frac", "binom", "infty", *FUNCTIONS, *BINDERS))


class Parser(Descent):
    def make(self, op: str, args: list[Term], start: int, name: str = "") -> Term:
        return vectors.arithmetic(self, op, args, start) or build(op, args, self.span(start), name)

    def term(self) -> Term:
        start = self.token.start
        with self.nested():
            left = self.implication()
            if self.keyword not in _ENDINGS and self.accept("<=>", "iff"):
                left = self.make("<=>", [left, self.implication()], start)
                if self.at("<=>", "iff"):
                    raise self.error(_("Outside a proof, put brackets round one `<=>`, or use `and`."), start)
            return left

    def implication(self) -> Term:
        start = self.token.start
        left = self.disjunction()
        if self.keyword in _ENDINGS or not self.accept("=>", "implies"):
            return left
        if left.sort is not Sort.TRUTH:
            raise self.error(_("`=>` means 'implies'. For 'at least', write `>=`."), start)
        with self.nested():
            return self.make("=>", [left, self.implication()], start)

    def disjunction(self) -> Term:
        start = self.token.start
        first = self._negation()
        if self.keyword not in _JOINERS:
            return first
        return self._joined("or", self._joined("and", first, start, self._negation), start, self._conjunction)

    def _conjunction(self) -> Term:
        start = self.token.start
        return self._joined("and", self._negation(), start, self._negation)

    def _joined(self, op: str, first: Term, start: int, operand: Callable[[], Term]) -> Term:
        parts = [first]
        dots: tuple[int, Token] | None = None
        while self.accept(op, _OF_EVENTS[op] if parts[-1].sort is Sort.TRUTH else op):
            if self.at("...") and not dots:
                dots = len(parts), self.advance()
            else:
                parts.append(operand())
        parts = self._filled("exists" if op == "or" else "forall", parts, *dots, start) if dots else parts
        return self.make(op, parts, start) if len(parts) > 1 else parts[0]

    def _negation(self) -> Term:
        if self.keyword not in ("not", "for", "forall", "exists"):
            return self._relation()
        start = self.token.start
        if self.accept("not"):
            with self.nested():
                return self.make("not", [self._negation()], start)
        return binders.quantified(self) or self._relation()

    def _relation(self) -> Term:
        first = start = self.token.start
        left = self.expression()
        if self.keyword in _ENDINGS:
            return left
        if parity := _PARITY.match(self.text, self.position):
            self.move(parity.end())
            half = self.make("floor", [self.make("/", [left, Num(2)], start)], start)
            remainder = Num(int(parity["odd"] is not None))
            return self.make("=", [subtract(left, App("*", (Num(2), half))), remainder], start)
        if self.accept("in"):
            return binders.membership(self, left, start)
        if self.at("notin") or (self.at("not") and self.token_at(self.token.end).text == "in"):
            self.move(self.token.end if self.at("notin") else self.token_at(self.token.end).end)
            return self.make("not", [binders.membership(self, left, start)], start)
        links: list[Term] = []
        while self.keyword in _RELATIONS:
            op, right_start = self.advance().text, self.token.start
            right = sets.operand(self) if sets.is_a_set(left) else self.expression()
            if op in ("subset", "superset"):
                links.append(self.make("subset", [left, right] if op == "subset" else [right, left], start))
            elif op == "~=":
                unit = shown_unit(self.source.slice(right_start, self.position))
                links.append(self.make(op, [left, right, Num(unit)], start))
            else:
                links.append(extremes.compared(self.make(op, [left, right], start)))
            left, start = right, right_start
        if links and sets.is_a_set(left) and self.accept("in"):
            links.append(binders.membership(self, left, start))
        return left if not links else links[0] if len(links) == 1 else self.make("and", links, first)

    def expression(self) -> Term:
        start = self.token.start
        if self.keyword in ("+", "-") and (labels := _SIGNS.match(self.text, start)):
            return primaries.labeling(self, labels)
        terms = [self._signed(self.product)]
        if self.keyword in _ENDINGS:
            return terms[0]
        if sets.is_a_set(terms[0]) or (self.at("union") and terms[0].sort is not Sort.TRUTH):
            terms = [sets.unions(self, terms[0], start)]
        dots: tuple[int, Token] | None = None
        while self.at("+", "-"):
            sign = self.advance()
            if sign.text == "+" and self.at("...") and self.token_at(self.token.end).text == "+" and not dots:
                dots = len(terms), self.advance()
                continue
            term = self._signed(self.product)
            terms.append(self.make("neg", [term], sign.start) if sign.text == "-" else term)
        terms = self._filled("sum", terms, *dots, start) if dots else terms
        return self.make("+", terms, start) if len(terms) > 1 else terms[0]

    def _filled(self, op: str, terms: list[Term], place: int, dots: Token, start: int) -> list[Term]:
        found = ellipses.filled(op, terms[:place], terms[place:], self.span(start))
        if found is None:
            self.move(dots.start)
            raise self.unexpected("")
        return found

    def _signed(self, operand: Callable[[], Term]) -> Term:
        if self.keyword not in ("+", "-"):
            return operand()
        sign = self.advance()
        if self.at("+", "-"):
            raise self.error(_("Two signs in a row. Put brackets round the second one's term."), sign.start)
        term = operand()
        term = term if vectors.is_a_vector(term) else as_sort(term, Sort.REAL)
        return self.make("neg", [term], sign.start) if sign.text == "-" else term

    def product(self) -> Term:
        start = last = self.token.start
        factors = [self.power()]
        if self.keyword in _ENDS_A_PRODUCT:
            return factors[0]
        if sets.is_a_set(factors[0]) or (self.at("intersect") and factors[0].sort is not Sort.TRUTH):
            factors = [sets.intersections(self, factors[0], start)]
        if factors[0].sort not in PLAIN_SORTS and factors[0].sort is not Sort.VECTOR:
            return factors[0]
        dots: tuple[int, Token] | None = None
        while dots or self.keyword not in _ENDS_A_PRODUCT:
            if not dots and (mark := _DOTS_IN_A_PRODUCT.match(self.text, self.position)):
                dots = len(factors), self.token_at(mark.start("dots"))
                self.move(mark.end())
                last = self.token.start
                factors.append(self.power())
            elif dots and not (self.at("*") or self.at_operand()):
                factors, dots = self._filled("prod", factors, *dots, start), None
            elif self.accept("*") or self._accept_times_as_x():
                last = self.token.start
                factors.append(self._signed(self.power))
            elif self.at("/", "//"):
                factors = [self._quotient(factors, start)]
            elif self.at_operand():
                self._check_adjacent(factors[-1], last)
                last = self.token.start
                factors.append(primaries.infix_binomial(self, factors) or self.power())
            else:
                break
        return self.make("*", factors, start) if len(factors) > 1 else factors[0]

    def _accept_times_as_x(self) -> bool:
        match = self.at("x", "X") and not self.scope.open and _TIMES_AS_X.match(self.text, self.position)
        if match and not any(name.startswith(self.token.text) for name in self.scope.names):
            self.move(match.end())
            return True
        return False

    def _quotient(self, factors: list[Term], start: int) -> Term:
        top = self.make("*", factors, start) if len(factors) > 1 else factors[0]
        slash = self.advance()
        below = self.token.start
        quotient = self.make("/", [top, self._signed(self.power)], start)
        if self.at_operand() and not (self.token.gap and self.at_function_or_bracket()):
            self.refuse_two_readings(start, below, "({head}{inner})*{rest}", "{head}({inner}*{rest})")
        return self.make("floor", [quotient], start) if slash.text == "//" else quotient

    def refuse_two_readings(self, start: int, inner: int, first: str, second: str) -> NoReturn:
        middle = self.position
        with self.nested():
            self.power()
        head, operand, rest = (
            self.text[a:b].strip() for a, b in ((start, inner), (inner, middle), (middle, self.position))
        )
        readings = [each.format(head=head, inner=operand, rest=rest) for each in (first, second)]
        raise ambiguous(self.text[start : self.position], readings[0], readings[1], self.span(start))

    def _check_adjacent(self, before: Term, start: int) -> None:
        token = self.token
        if "\n" in token.gap and self.enclosing is self.brackets[-1]:
            raise self.error(_("This starts a new line, but no operator joins it to the last."), token.start, token.end)
        if not isinstance(before, Num) or not self.text[self.position - 1].isdigit():
            return
        if token.kind == "number" and not (token.gap and self.token_at(token.end).text == "^"):
            raise self.error(
                _("Two numerals stand side by side. Put an operator or a comma between."), start, token.end
            )
        if mixed := re.compile(r"\\frac *(?:\{(\d+)\}|(\d)) *(?:\{(\d+)\}|(\d))").match(self.text, token.start):
            whole, part = self.text[start : self.position], f"{mixed[1] or mixed[2]}/{mixed[3] or mixed[4]}"
            span = self.source.span(start, mixed.end())
            raise ambiguous(f"{whole} {part}", f"{whole} + {part}", f"{whole}*{part}", span)

    def at_operand(self) -> bool:
        token = self.token
        if token.kind == "word":
            if _PARITY.match(self.text, self.position):
                return False
            if token.text in SET_OPERATORS and not self.scope.find(token.text):
                return False
            return self.keyword not in KEYWORDS or (token.text == "choose" and self._is_choose_call())
        if token.kind == "command":
            return token.text not in ("forall", "exists", "over")
        return token.kind == "number" or token.text in CLOSERS or token.text == "√" or self._at_opening_bar()

    def _at_opening_bar(self) -> bool:
        return self.token.text in ("|", "‖") and not self.in_bars

    def _is_choose_call(self) -> bool:
        bracket = self.brackets.get(self.token.end)
        return bracket is not None and bool(bracket.marks[","])

    def at_function_or_bracket(self) -> bool:
        token = self.token
        if token.kind == "command":
            return token.text in _OPERAND_COMMANDS
        if token.kind != "word":
            return token.kind == "symbol"
        if variable := self.scope.find(token.text):
            return bool(variable.takes)
        return token.text in (*FUNCTIONS, *BINDERS, *SET_FUNCTIONS) or token.text.startswith(("ln", "log", "sqrt"))

    def power(self) -> Term:
        start = self.token.start
        base = self.postfix()
        if self.keyword != "^":
            return base
        self.advance()
        raised = self.token
        with self.nested():
            exponent = self._signed(self.power)
        power = self.make("^", [base, exponent], start)
        if (
            self.text[self.position - 1] not in ")]}"
            and self.at_operand()
            and self._may_join_exponent(power, raised.text)
        ):
            self.refuse_two_readings(start, raised.start, "({head}{inner})*{rest}", "{head}({inner}*{rest})")
        return power

    def _may_join_exponent(self, power: Term, first: str) -> bool:
        """`x^2y` is x squared times y, but `e^-2N` and `2^2N` are as often meant with all of it raised."""
        base, exponent = power.children
        token = self.token
        if token.gap:
            return first == "-" and base == App("e") and not self.at_function_or_bracket()
        if first in ("+", "-"):
            return True
        if self.at_function_or_bracket() or token.text in ELEMENTARY:
            return token.text == "(" and isinstance(exponent, Num) and not base.free
        if isinstance(exponent, Num):
            return literal(base) is not None or base == App("e")
        return isinstance(exponent, Var) and not self.text.startswith("^", token.end)

    def postfix(self) -> Term:
        start = self.token.start
        term = (self.token.kind == "command" and events.prefixed(self)) or primaries.primary(self)
        if self.keyword in _ENDS_A_PRODUCT:
            return term
        term = events.complemented(self, term, start)
        while self.text.startswith("|_", self.position) and sets.is_a_set(term):
            term = sets.restricted(self, term, start)
        if axis := _AXIS.match(self.text, self.position):
            self.move(axis.end())
            if term.sort not in (Sort.POINT, Sort.VECTOR) and not (axis[1] == "x" and isinstance(term, Var)):
                raise self.error(
                    _("Only a point has the coordinate `{axis}`.").format(axis=axis[1]), start, code="wrong-form"
                )
            if term.sort in (Sort.POINT, Sort.VECTOR):
                term = self.make("coordinate", [term, Num("xyz".index(axis[1]) + 1)], start)
        if self.accept("!"):
            if self.at("!"):
                raise self.error(_("A double factorial is not read. For a factorial of one, write (n!)!."), start)
            return self.make("!", [term], start)
        return term

    def arguments(self) -> list[Term]:
        return primaries.arguments(self)

    def script(self) -> Term:
        return primaries.numeral(self) if self.token.kind == "number" else primaries.tex_argument(self)
