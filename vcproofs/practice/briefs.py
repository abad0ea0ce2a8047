"""What a learner is told of an exercise beyond its prompt. It holds nothing that gives the answer away."""

from dataclasses import dataclass

from vcproofs.practice.board.data import Setup

NO_PROMPT = "This exercise has no prompt here. Take the question from your handout."
# Forms with blanks. A real set or labeling would be half of some exercise's answer.
PROOF_FORMS = (
    ("a = b\n  <= c   by pascal", "A chain of steps, one to a line. Routine algebra needs no reason."),
    ("have small: x <= 1", "A fact to cite later, with `by small`. An indented proof may follow it."),
    ("case d = 0:\n  ...\ncase d >= 1:\n  ...", "The cases have to cover everything."),
    ("induction on N\nbase N = 0:\n  ...\nstep N -> N+1:\n  ...", "Cite the hypothesis with `by induction`."),
    ("shatter POINTS", "A lower bound on a dimension: one set that is shattered."),
    (
        "take p, q, ...\ncase CONDITION: label SIGNS",
        "An upper bound: for every set of this size, a labeling that no hypothesis gives, with a `+` or a `-` for each "
        "point. On the line, order the points, as in `take p < q < ...`, and you may need no `case`. In the plane, a "
        "condition may use `inside(p, a, b, c)`, `crosses(a, b, c, d)`, `collinear(a, b, c)`, `p.x` and `p.y`.",
    ),
)


@dataclass(frozen=True)
class Typeset:
    text: str
    html: str


@dataclass(frozen=True)
class Row:
    """One line of the task, such as the claim, or one named thing that a proof may cite."""

    label: str
    parts: tuple[Typeset, ...]
    title: str = ""
    condition: Typeset | None = None


@dataclass(frozen=True)
class Brief:
    """`advice` says in what form to answer, and `is_long` whether that takes several lines."""

    task: tuple[Row, ...]
    advice: str
    is_long: bool
    options: tuple[Typeset, ...]
    lemmas: tuple[Row, ...]  # the given facts, and the allowed lemmas that bear on the claim
    other_lemmas: tuple[Row, ...]
    board: Setup | None
