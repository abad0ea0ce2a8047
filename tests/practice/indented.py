"""Proofs as both editors must indent them, when each line is typed with no spaces before it."""

INDENTED = [
    "induction on n\nbase n = 0:\n  1 >= 1\nstep n -> n+1:\n  a = b",
    "base n = 0:\n  a = b\nBase case n = 1:\n  a = b\nInductive step:\n  a = b",
    "induction on n:\n  base n = 0: a = b\n  step:\n    a = b",
    "base n = 0:\n  case d = 0:\n    a = b\n  case d > 0:\n    a = b\nstep:\n  case d = 0: a = b\n  otherwise:\n    c",
    "case a > 0:\n  case b > 0:\n    x = y\n  else: x = y",
    "base n = 0:\n  induction on d\n  base d = 0:\n    a = b\n  step:\n    a = b\nstep:\n  a = b",
    "step:\n  a = b\n  induction on d\n  base d = 0:\n    a = b\n  step:\n    a = b",
    "step:\n  a = b\nbase n = 0:\n  a = b",
    "base n = 0:\n  stepping up, the base is 2, in any case \n  basement = 1",
    "assume x > 0:\n  x = y\n  case x > 1: a = b",
    "shatter i for i in 1..n\n  for labels y: b = 0\n  case i = 1: a = b\n  otherwise: a = b\ntake x(i) for i in 1..n",
    "take x(i) for i in 1..n\nlabel + if i > 1\n  suppose w give it\n  a = b\nlabel all -\n  a = b\nembed x -> x",
    "labelings:\n  all -\n  + if k > i, for i in 1..N\ncount = N + 1",
    "case a > 0:\n  fix t in A:\n    case t = a: a = b\n    otherwise: a = b",
    "take p, q\ncase p < q:\n  label +-\ncase q < p:\n  label -+",
]


def keys_of(proof):
    return [line.lstrip() for line in proof.split("\n")]
