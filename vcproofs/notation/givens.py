"""Reading givens: declarations, `let`, named facts, spellings and assumptions."""

import re
from dataclasses import replace

from vcproofs.logic.context import Context
from vcproofs.logic.sorts import PROBABILITY, Sort
from vcproofs.logic.terms import Bind, Term, Var, operator_of
from vcproofs.notation import binders, primaries
from vcproofs.notation.cleaning import clean
from vcproofs.notation.errors import ReadError
from vcproofs.notation.limits import check_extent
from vcproofs.notation.names import new_name
from vcproofs.notation.parser import Parser
from vcproofs.notation.reading import read, rest_as_term
from vcproofs.notation.scope import Scope
from vcproofs.notation.source import Source
from vcproofs.notation.vocabulary import SORT_WORDS

# The sort of what each word declares, and whether it depends on chance.
_DECLARES = {
    **{word: (sort, False) for word, sort in SORT_WORDS.items()},
    "class": (Sort.CLASS, False),
    "function": (Sort.REAL, False),
    "points": (Sort.SET, False),
    "point": (Sort.POINT, False),
    "labeling": (Sort.LABELING, False),
    "event": (Sort.TRUTH, True),
    "random": (Sort.REAL, True),
}
_KEYWORD = re.compile(rf"({'|'.join(_DECLARES)}|let|fact|spell) +(?=\S)")
_COMMENT = re.compile(r"^ *//.*$", re.M)


def read_givens(text: str, context: Context | None = None, log_base: Term | None = None) -> Context:
    """The context with these givens added. Declarations count wherever they stand; the rest is read in order."""
    context = earlier = context or Context()
    lines = [(_KEYWORD.match(line.text), line) for line in clean(text).replaced(_COMMENT, "").split(";\n")]
    for keyword, line in lines:
        if keyword and keyword[1] in _DECLARES:
            context = declare(context, line, earlier)
    for keyword, line in lines:
        if keyword and keyword[1] in _DECLARES:
            continue
        word, rest = (keyword[1], line.slice(keyword.end())) if keyword else ("", line)
        scope = Scope(context, open=True, log_base=log_base)
        if word == "let":
            context = define(context, rest, scope)
        elif word == "spell":
            context = _spell(context, rest)
        elif word == "fact":
            context = _fact(context, rest, scope)
        else:
            context = context.assuming(read(rest, scope, Sort.TRUTH))
        context = context.declaring(*scope.introduced)
    for hypothesis in context.hypotheses:
        check_chance(check_extent(hypothesis))
    return context


def declarations(line: Source) -> list[Var]:
    """The variables of a line such as `integer N, d`, `function M(integer, integer)` or `points S, labeling y`."""
    p = Parser(line, Scope())
    if not p.at(*_DECLARES):
        raise p.unexpected(f"one of {', '.join(word for word in _DECLARES if word not in ('integers', 'reals'))}")
    variables: list[Var] = []
    while True:
        if p.at(*_DECLARES) and (not variables or p.token_at(p.token.end).kind == "word"):
            word = p.advance().text
        sort, random = _DECLARES[word]
        start = p.token.start
        name = new_name(p)
        takes = _argument_sorts(p) if p.at("(") or word == "function" else ()
        variables.append(Var(name, sort, takes, random, p.span(start)))
        if not p.accept(","):
            break
    if p.token.kind != "end":
        raise p.unexpected("`,` or `;` (an assumption is a given of its own)")
    return variables


def declare(context: Context, line: Source, earlier: Context) -> Context:
    """A name from outside these givens, such as a variant's, may be declared again."""
    for variable in declarations(line):
        if all(variable.name != known.name for known in earlier.names):
            context = _check_new(context, variable).declaring(variable)
    return context


def check_chance(term: Term) -> Term:
    """Refuse an event or a random variable that is not inside a probability, or that is inside two."""
    pending = [(term, False)]
    for part, inside in pending:
        is_chance = operator_of(part) in PROBABILITY
        if (isinstance(part, Var) and part.random and not inside) or (is_chance and inside):
            raise ReadError("wrong-form", "What depends on chance belongs inside one Pr(...).", part.span)
        only_first = operator_of(part) == "mean_of"
        pending += [
            (each, inside or (is_chance and not (only_first and place))) for place, each in enumerate(part.children)
        ]
    return term


def _check_new(context: Context, variable: Var) -> Context:
    if any(known.name == variable.name for known in context.names):
        raise ReadError("wrong-form", f"`{variable.name}` is already in use.", variable.span)
    return context


def _argument_sorts(p: Parser) -> tuple[Sort, ...]:
    p.expect("(", ", as in function M(integer, real),")
    sorts: list[Sort] = []
    while not sorts or p.accept(","):
        if not p.at(*SORT_WORDS):
            raise p.unexpected("`integer` or `real`")
        sorts.append(SORT_WORDS[p.advance().text])
    p.expect(")")
    return tuple(sorts)


def define(context: Context, text: Source, scope: Scope) -> Context:
    """`name = value` or `name(a, b) = value`."""
    p = Parser(text, scope)
    name = new_name(p)
    span = p.span(0)
    parameters: tuple[Var, ...] = ()
    if p.at("("):
        with primaries.inside(p):
            parameters = binders.declared(p)
    p.expect("=")
    with scope.binding(*parameters):
        value = rest_as_term(p)
    p.finish()
    variable = Var(name, value.sort, tuple(Sort.REAL for _ in parameters), span=span)
    context = _check_new(context.declaring(*scope.introduced), variable)
    context = context.defining(variable, Bind("lambda", parameters, value) if parameters else value)
    try:
        check_extent(context.definitions[-1][1])
    except ReadError as error:
        raise ReadError(error.code, error.message, span) from error
    return context


def _fact(context: Context, text: Source, scope: Scope) -> Context:
    named = re.match(r"(\w+) *:", text.text)
    if not named:
        raise ReadError("unreadable", "A fact needs a name, as in `fact positive: x > 0`.", text.span())
    if named[1] in dict(context.facts):
        raise ReadError("wrong-form", f"There is already a fact named `{named[1]}`.", text.span(0, named.end(1)))
    statement = context.expand(read(text.slice(named.end()), scope, Sort.TRUTH))
    return replace(context, facts=(*context.facts, (named[1], statement)))


def _spell(context: Context, text: Source) -> Context:
    p = Parser(text, Scope())
    name = new_name(p)
    p.expect("as", ", as in `spell Rhat as \\hat R_D`,")
    if all(variable.name != name for variable in context.names):
        raise p.error(f"Declare `{name}` before giving it a spelling.", 0, code="unknown-name")
    if not text.text[p.position :].strip("{} "):
        raise p.unexpected("a spelling")
    spellings = (*context.spellings, (text.text[p.position :].strip(), name))
    return replace(context, spellings=tuple(sorted(spellings, key=lambda each: -len(each[0]))))
