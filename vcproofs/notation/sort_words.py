"""What kind of thing a name stands for, in words."""

from vcproofs.logic.set_sorts import is_set, member
from vcproofs.logic.sorts import NUMERIC, Sort
from vcproofs.logic.terms import Term, Var
from vcproofs.notation.printing import plain

_NOUNS = {Sort.ELEMENT: "point", Sort.NOTHING: "point", Sort.SET: "finite set", Sort.POINT: "point"}


def sort_in_words(name: Var, length: Term | None = None) -> str:
    """`length` is that of the vectors in it."""
    space = f" in R^{plain(length) if not length.children else f'({plain(length)})'}" if length else ""
    if name.random:
        return ("event" if name.sort is Sort.TRUTH else "random variable") + " for each index" * bool(name.takes)
    if not name.takes:
        return _noun(name.sort) + space
    if length and name.sort in NUMERIC:
        return f"vector{space}"
    is_indexed = all(each is Sort.INTEGER for each in name.takes)
    return f"sequence of {_noun(name.sort, True)}{space}" if is_indexed else "function"


def _noun(sort: Sort, is_plural: bool = False) -> str:
    if not is_set(sort):
        noun = "pair" if sort.kind == "pair" else _NOUNS.get(sort, str(sort))
        return noun + ("es" if noun == "class" else "s") * is_plural
    if is_set(member(sort)):
        return f"{'finite ' * (sort.kind == 'finite')}{'families' if is_plural else 'family'} of sets"
    return f"{'finite ' * (sort.kind == 'finite')}set{'s' * is_plural} of {_noun(member(sort), True)}"
