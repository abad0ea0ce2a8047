"""Numerals, labelings, points, witnesses, truth words and option letters."""

from fractions import Fraction

import pytest

from vcproofs.notation.answers import bare, members, read_options, read_truth
from vcproofs.notation.errors import ReadError
from vcproofs.notation.labelings import read_labeling, read_labelings
from vcproofs.notation.labels import is_label
from vcproofs.notation.numerals import whole_numeral
from vcproofs.notation.points import read_points, read_witness, split_witnesses
from vcproofs.notation.printing import plain
from vcproofs.notation.scope import Scope


@pytest.mark.parametrize(
    ("typed", "settings", "value"),
    [
        ("0,0429", {}, "0.0429"),
        ("0,429", {}, "0.429"),
        ("12,5", {}, "12.5"),
        ("460,000", {"integer": True}, "460000"),
        ("1,351", {"decimal": "point"}, "1351"),
        ("1,351", {"decimal": "comma"}, "1.351"),
        ("1.351", {}, "1.351"),
        ("1.351", {"integer": True, "decimal": "comma"}, "1351"),
        ("1.048.576", {}, "1048576"),
        ("1'048'576", {}, "1048576"),
        ("1,234.5", {}, "1234.5"),
        ("1.234,5", {}, "1234.5"),
        ("29 042", {}, "29042"),
        ("0.042 947", {}, "0.042947"),
        ("4,29 x 10^(-2)", {}, "0.0429"),
        ("4.29·10⁻²", {}, "0.0429"),
        ("−4,29 %", {}, "-0.0429"),
        ("+9.08E-5", {}, "0.0000908"),
    ],
)
def test_a_numeral_is_read(typed, settings, value):
    assert whole_numeral(bare(typed), **settings).value == Fraction(value)


@pytest.mark.parametrize(("typed", "integer"), [("1,351", False), ("1.351", True)])
def test_one_mark_before_three_digits_is_ambiguous(typed, integer):
    with pytest.raises(ReadError, match=r"1351 or the decimal 1\.351"):
        whole_numeral(bare(typed), integer)


@pytest.mark.parametrize("typed", ["1, 2", "1,2,3", "12,34,567", "1 2", "2e^-3", "1.2.3", "1/2", "10, 000"])
def test_is_no_numeral(typed):
    assert whole_numeral(bare(typed)) is None


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "(1, 0, 1, 0)",
            "(+1, −1, +1, -1)",
            "[+1  -1  +1 -1]",
            "+-+-",
            "+1, −1, +1, −1",
            "[True, False, True, False]",
        ),
        *(
            "H(x_1) = H(x_3) = 1, H(x_2) = 0, H(x_4) = 0",
            "y1 = +, y2 = -, y3 = +, y4 = -",
            "1010",
            "T F T F",
            "＋－＋－",
        ),
        *("`+-+-`", r"$(+,\,-,\,+,\,-)$", "+–+–", '"+-+-"'),
    ],
)
def test_a_labeling_is_read(typed):
    assert read_labeling(bare(typed)).signs == "+-+-"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("(-1,-1,...,-1)", "every label"),
        (r"\{-1, +1\}^N", "every label"),
        (r"\{r_1,r_2\}", "one label for each point"),
        ("oxx", "o or x"),
        ("(1, 0, -1)", "0 and -1"),
        ("(1, 2, 1)", "one label for each point"),
        ("+ * -", "one label for each point"),
        ("h(x1) = 0, h(x3) = 1", "1, 2, 3"),
    ],
)
def test_a_labeling_is_refused(typed, cause):
    with pytest.raises(ReadError, match=cause):
        read_labeling(bare(typed))


@pytest.mark.parametrize(
    "typed",
    [
        *("--, -+, ++", "-- -+ ++", "{00, 01, 11}", "(-,-), (-,+) and (+,+)", "[[0,0],[0,1],[1,1]]", "- -\n- +\n+ +"),
        *(
            "-1,-1\n-1,+1\n+1,+1",
            "- (0,0)\n- (0,1)\n- (1,1)",
            "1. --\n2. -+\n3. ++",
            "(0,0)(0,1)(1,1)",
            "-,-; -,+; +,+",
        ),
    ],
)
def test_a_list_of_labelings_is_read(typed):
    assert plain(read_labelings(bare(typed), 2)) == "{--, -+, ++}"


def test_a_labeling_of_the_wrong_length_is_refused():
    with pytest.raises(ReadError, match="labels 3 points, but there are 2"):
        read_labelings(bare("--, -+-"), 2)


@pytest.mark.parametrize(
    ("typed", "dimension", "reading"),
    [
        ("(1,3),(2,4)", 2, "{(1, 3), (2, 4)}"),
        ("(1,3) (2,4)", 2, "{(1, 3), (2, 4)}"),
        ("(1,3); (2,4)", 2, "{(1, 3), (2, 4)}"),
        ("S = {(1,3) and (2,4)}", 2, "{(1, 3), (2, 4)}"),
        ("Points: A: (1,3), B: (2,4).", 2, "{(1, 3), (2, 4)}"),
        ("1. p_1 = (1,3)\n2. p_2 = (2,4)", 2, "{(1, 3), (2, 4)}"),
        (r"\begin{pmatrix}1\\3\end{pmatrix}, \begin{pmatrix}2\\4\end{pmatrix}", 2, "{(1, 3), (2, 4)}"),
        ("((1,3), (2,4))", 2, "{(1, 3), (2, 4)}"),
        ("(1,3)", 2, "{(1, 3)}"),
        (r"\{(-2.5,0.1), (-1.5,-0.1)\}", 2, "{(-2.5, 0.1), (-1.5, -0.1)}"),
        ("x_1 = -1, x_2 = 2", 1, "{-1, 2}"),
        ("(1, 2, 3)", 1, "{1, 2, 3}"),
        ("1 2 3", 1, "{1, 2, 3}"),
        ("0,5; 1,5", 1, "{0.5, 1.5}"),
        ("-1\n2", 1, "{-1, 2}"),
        ("1/2, sqrt(2)", 1, "{1/2, sqrt(2)}"),
        ("10^n for n in 1..3", 1, "(10^n for n in 1..3)"),
    ],
)
def test_points_are_read(typed, dimension, reading):
    assert plain(read_points(bare(typed), Scope(), dimension)) == reading


@pytest.mark.parametrize(
    ("typed", "dimension", "cause"),
    [
        ("{(1,0),(0.1),(-1,0),(0,-1)}", 2, "2 coordinates"),
        ("(0,0,0), (1,0,0)", 2, "2 coordinates"),
        ("(0,5, 1), (1, 2)", 2, "2 coordinates"),
        ("(0,0), (1,0)", 1, "one number"),
        ("x_1 < x_2 < x_3", 1, "particular points"),
        (r"\{e_1, e_2, \dots, e_n\}", 2, "not a name"),
        ("x_n = 10^n", 1, "not a name"),
        ("- 1\n- 2", 1, "bullet or a sign"),
        (r"\{(-2.5,0.1), (-1.5,-0.1)", 2, "never closed"),
        pytest.param(", ".join(map(str, range(501))), 1, "number of points", id="too-many"),
    ],
)
def test_points_are_refused(typed, dimension, cause):
    with pytest.raises(ReadError, match=cause):
        read_points(bare(typed), Scope(), dimension)


@pytest.mark.parametrize(
    "typed",
    [
        *("+-: a = 0, b = 3", "(1,0) a = 0, b = 3", "(+1, -1) -> a=0 b=3", "10: [0, 3]", "+ -: (a, b) = (0, 3)"),
        *("- (+,-): a = 0 and b = 3", "| labels | a, b |\n|---|---|\n| +- | a = 0, b = 3 |", "+-: a = 0,0; b = 3"),
    ],
)
def test_a_witness_is_read(typed):
    (line,) = split_witnesses(bare(typed))[1]
    labeling, parameters, _ = read_witness(line, Scope(), ("a", "b"))
    assert (labeling.signs, {name: plain(value) for name, value in parameters.items()}) == ("+-", {"a": "0", "b": "3"})


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (r"+-: \theta > x_2", "one hypothesis"),
        (r"+-: \theta \in (x_1, x_2]", "one hypothesis"),
        ("+-: a = 0, a = 1", "given twice"),
        ("+-: 0", "each of a, b"),
        ("+-: a = 0, 1", "a parameter and its value"),
        ("+-: (a, b) = (0, 1, 2)", "pair up"),
    ],
)
def test_a_witness_is_refused(typed, cause):
    with pytest.raises(ReadError, match=cause):
        read_witness(bare(typed), Scope(), ("a", "b"))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("N = 738", ["738"]),
        ("The answer is N = **738** samples.", ["738"]),
        (r"d_{VC}(\mathcal H) = 3", ["3"]),
        ("|H| = 2^4 - 2 = 14", ["2^4 - 2", "14"]),
        ("2^4 - 2 = 14", ["2^4 - 2", "14"]),
        ("sqrt(2) ≈ 1.41", ["sqrt(2)", "1.41"]),
        ("about 0.5", ["0.5"]),
    ],
)
def test_what_surrounds_a_value_is_dropped(typed, kept):
    texts = [member.source for member in members(bare(typed))]
    assert [each.text for each in texts[len(texts) > 1 and is_label(texts[0], Scope()) :]] == kept


@pytest.mark.parametrize(
    ("typed", "truth"), [("True.", True), ("**no**", False), (r"\text{False}", False), ("对", True)]
)
def test_a_truth_word_is_read(typed, truth):
    assert read_truth(bare(typed)) is truth


@pytest.mark.parametrize("typed", ["true or false", "not true", "true, because x/x = 1", "maybe"])
def test_a_hedged_truth_is_refused(typed):
    with pytest.raises(ReadError, match="`true` or `false`"):
        read_truth(bare(typed))


OPTIONS = ["doubles", "halves", "stays", "vanishes"]


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        *(
            (typed, {1, 2})
            for typed in ("b, c", "B and C", "(b) (c)", "bc", "2, 3", "{b, c}", "- b\n- c", "options c & b")
        ),
        ("b) halves", {1}),
        ("Halves.", {1}),
        ("none", set()),
        ("all of them", {0, 1, 2, 3}),
    ],
)
def test_options_are_read(typed, chosen):
    assert read_options(bare(typed), OPTIONS) == chosen


@pytest.mark.parametrize("typed", ["e", "5", "b or c", "not b", "bad", "b) stays", "a-c"])
def test_options_are_refused(typed):
    with pytest.raises(ReadError, match="not an option"):
        read_options(bare(typed), OPTIONS)


def test_a_number_that_is_both_an_options_text_and_anothers_place_is_ambiguous():
    with pytest.raises(ReadError, match="option c or option b"):
        read_options(bare("3"), ["2", "3", "4"])
