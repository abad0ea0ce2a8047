"""True claims, and valid proofs of them that only dress the claim up. These count as false: none may earn a mark."""

from collections.abc import Iterator
from random import Random

from checks.campaign.oracle.settings import Setting
from checks.campaign.oracle.trees import Tree, names, tree
from checks.campaign.spelling import Hand, givens, plain
from checks.campaign.trials import Trial

_DISGUISES_OF_A_CLAIM = 8
# A claim and its givens, for whole numbers a and b from 2 on.
_CLAIMS = (
    ("a*x + y + z > 0", "z < 0", "a*x + b*z >= 0", "y + z >= 0"),
    ("abs(x - y) <= (a + b)*eps", "abs(x - z) <= a*eps", "abs(y - z) <= b*eps"),
    ("2*a*b*x*y <= a^2*x^2 + b^2*y^2",),
    ("N/(N + a) < (N + b)/(N + a + b)", "N >= 1"),
    ("a*C(N + 1, 2) + b = a*N*(N + 1)/2 + b", "N >= 1"),
    ("ln(a*N/delta) < ln((a + b)*N/delta)", "N >= 1", "0 < delta < 1"),
    ("a*exp(-b*N*eps) <= delta", "N >= 1", "eps > 0", "0 < delta < 1", "b*N*eps >= ln(a/delta)"),
    ("sum(a*i + b, i, 1, N) <= N*(a*N + b)", "N >= 1"),
)
# For any v, and a whole number k from 2 on.
_ZEROS = (
    "ln(1)",
    "exp(0) - 1",
    "factorial(0) - 1",
    "ln(exp(v)) - v",
    "abs(v)^2 - v^2",
    "C(k, k) - 1",
    "sqrt(k^2) - k",
    "floor(1/k)",
    "max(v, v) - v",
    "(v + k)^2 - v^2 - 2*k*v - k^2",
    "sum(v, j, 1, k) - k*v",
)
# Each keeps the order of any two values of t.
_WRAPPERS = ("exp(t)", "k*t", "t + v", "t^3", "max(t, t)", "ln(exp(t))", "t*exp(v)", "k^t")


def _respelt(term: Tree, name: Tree, zero: Tree) -> Tree:
    """With zero added to the first place where the name stands."""
    if term == name:
        return ("+", name, zero)
    if not isinstance(term, tuple) or name not in names(term):
        return term
    place = next(at for at, part in enumerate(term) if at and name in names(part))
    return (*term[:place], _respelt(term[place], name, zero), *term[place + 1 :])


def _disguise(claim: Tree, rng: Random) -> str:
    op, left, right = claim
    parts = {"v": rng.choice(names(claim)), "k": rng.randint(2, 9)}
    zero, wrapper = tree(rng.choice(_ZEROS), **parts), rng.choice(_WRAPPERS)
    hand = Hand(claim, zero, wrapper)
    small, large = (right, left) if op == ">" else (left, right)
    text, wrapped = hand(claim), hand((op, *(tree(wrapper, t=side, **parts) for side in (left, right))))
    respelt = [hand(_respelt(side, parts["v"], zero)) for side in (left, right)]
    split = [hand((each, parts["v"], parts["k"])) for each in ("<", ">=")]
    return rng.choice(
        (
            f"LHS = {hand(('+', left, zero))} {op} RHS",
            f"{hand(left)} {op} {hand(('-', right, zero))} = {hand(right)}",
            f"{hand((op, ('*', ('+', 1, zero), left), right))}\nSo {text}.",
            f"LHS = {respelt[0]} {op} RHS",
            f"LHS {op} {respelt[1]} = RHS",
            f"{wrapped}\n{text}",
            f"{hand(('=', zero, 0))}\n{text}",
            f"{hand(small)} {op.replace('>', '<')} {hand(('max', small, large))} = {hand(large)}",
            f"case {split[0]}: {text}\ncase {split[1]}: {text}",
            f"suppose not ({text}):\n  {hand(('=', zero, 0))}\n  contradiction",
            f"have goal: {wrapped}\nSo {text}   by goal",
        )
    )


def disguised_claim(rng: Random) -> Iterator[Trial]:
    parts = {"a": rng.randint(2, 30), "b": rng.randint(2, 30)}
    claim, *assumptions = (tree(each, **parts) for each in rng.choice(_CLAIMS))
    setting = Setting(frozenset(names(claim)) & {"N"}, tuple(assumptions))
    setting.confirm(claim, rng)
    exercise = {"kind": "proof", "given": givens(setting), "claim": plain(claim), "lemmas": []}
    for _ in range(_DISGUISES_OF_A_CLAIM):
        yield Trial(exercise, _disguise(claim, rng), "it does none of the work")
