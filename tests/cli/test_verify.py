"""`vcproofs verify`: each fault of an exercise beside a near miss that is sound, and faults of a key."""

import json
from xml.etree import ElementTree

import pytest

from tests.bank.running import report, run

SAUER_STEP = "C(n,k) = C(n-1,k) + C(n-1,k-1)"
# Each has the fault's code, the exercise, and the keys that mend it.
FAULTS = [
    ("contradictory-givens", {"kind": "value", "equals": "N", "given": "integer N; 0 < N < 1"}, {"given": "0 < N < 1"}),
    ("false-claim", {"kind": "proof", "claim": "x^2 + 1 > 2x"}, {"claim": "x^2 + 1 >= 2x"}),
    ("false-claim", {"kind": "proof", "claim": "x + 1/x >= 2", "given": "x >= 0"}, {"given": "x > 0"}),
    ("cannot-be-shattered", {"kind": "shatter", "class": "intervals", "size": 3}, {"size": 2}),
    (
        "cannot-be-shattered",
        {"kind": "shatter", "class": "halfplanes", "points": "(0,0), (1,1), (2,2)"},
        {"points": "(0,0), (1,1), (2,3)"},
    ),
    ("no-example", {"kind": "example", "find": "real a", "such_that": "a^2 < 0"}, {"such_that": "a^2 <= 0"}),
    ("undefined-value", {"kind": "value", "equals": "sqrt(ln(1/d))", "given": "d > 0"}, {"given": "0 < d <= 1"}),
    ("nothing-to-solve", {"kind": "solve", "relation": "x^2 >= 0", "for": "x"}, {"relation": "2x >= 1"}),
    ("no-numeral-fits", {"kind": "value", "equals": "sqrt(2) N", "digits": 3}, {"vary.N": [1, 2]}),
    (
        "least-fails-again",
        {"kind": "value", "equals": "least(N, (N - 5)^2 >= 16)"},
        {"equals": "least(N, (N - 5)^2 > 16)"},
    ),
    ("names-differ-by-case", {"kind": "value", "equals": "m + M"}, {"equals": "m + N"}),
    (
        "one-line-proof",
        {"kind": "proof", "given": "integer n, k; n >= 1", "claim": SAUER_STEP, "lemmas": ["pascal"]},
        {"lemmas": []},
    ),
    (
        "unknown-placeholder",
        {"kind": "value", "equals": "N", "vary.N": [1], "prompt": "{{n}}"},
        {"prompt": "{{N}}"},
    ),
    ("test-incorrect", {"kind": "value", "equals": "1", "tests.correct": ["2"]}, {"tests.correct": ["2/2"]}),
    ("test-correct", {"kind": "value", "equals": "1", "tests.rejected": ["2/2"]}, {"tests.rejected": ["2", "?"]}),
    ("test-invalid", {"kind": "value", "equals": "1", "tests.incorrect": ["?"]}, {"tests.incorrect": ["2"]}),
]
VARIED = 'format = 1\n[exercise.double]\nkind = "value"\nvary.N = [1, 2]\nequals = "2N"\n'


def table(id, keys):
    return f"[exercise.{id}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


@pytest.mark.parametrize(("code", "keys", "mending"), FAULTS, ids=[each[0] for each in FAULTS])
def test_a_faulty_exercise_and_its_near_miss(save, code, keys, mending):
    done = run("verify", save("hw.toml", f"format = 1\n{table('a', keys)}{table('b', keys | mending)}"), "--json")
    content = json.loads(done.stdout)
    assert [[each["code"] for each in result["problems"]] for result in content["results"]] == [[code], []]
    assert (done.exit_code, content["ok"], [each["ok"] for each in content["results"]]) == (1, False, [False, True])


@pytest.mark.parametrize(
    ("key", "problems"),
    [
        ("# double\n2N", []),
        ("# double\n2*{{N}}", []),
        ("# double\nwhen N = 1: 2\nwhen N = 2: 4", []),
        ("# double\n2", [("key-incorrect", {"N": "2"})]),
        ("# double\nwhen N = 2: 4", [("key-blank", {"N": "1"})]),
        ("# doubel\n2N", [("unclear-key", {})]),
    ],
)
def test_a_key_is_checked_on_every_variant(save, key, problems):
    done = run("verify", save("hw.toml", VARIED), save("key.md", key), "--json")
    assert [(each["code"], each["variant"]) for each in json.loads(done.stdout)["results"][0]["problems"]] == problems
    assert done.exit_code == bool(problems)


def test_a_folder_is_one_key_and_may_answer_an_exercise_once(save):
    save("key/a.md", "# double\n2N")
    save("key/.ipynb_checkpoints/a.md", "# double\n3N")
    assert report("verify", save("hw.toml", VARIED), "key")["ok"]
    save("key/b.txt", "# double\n2N")
    assert report("verify", "hw.toml", "key")["results"][0]["problems"][0]["code"] == "unclear-key"


def test_a_wrong_key_is_shown_the_right_answer_in_text_and_junit(save):
    homework = save("hw.toml", VARIED + table("fine", {"kind": "value", "equals": "1"}))
    done = run("verify", homework, save("key.md", "# double\n2\n# fine\n1"), "--junit", "report.xml")
    assert done.stdout.startswith("faulty double  (hw.toml)\n    With N = 2: The key is incorrect.")
    assert done.stdout.endswith("2 exercises and 3 answers checked: 1 with problems.\n")
    (suite,) = ElementTree.parse("report.xml").getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "The right answer is 4." in suite.findtext("testcase[@name='double']/failure")


def test_what_is_not_proved_is_counted_apart(save):
    family = {"given": "integer m; m >= 1", "class": "convex", "size": "m", "accept_tested": True}
    exercises = [
        table("word", {"kind": "true-false", "statement": "It rains.", "key": True}),
        table("family", {"kind": "shatter", **family, "tests.correct": ["(i, i^2) for i in 1..m"]}),
        table("essay", {"kind": "prose"}),
    ]
    content = report("verify", save("hw.toml", VARIED + "".join(exercises)))
    assert content["ok"]
    assert content["rests_on"] == {"key": ["word"], "tested": ["family"], "person": ["essay"]}


@pytest.mark.parametrize(("tests", "warned"), [({}, True), ({"tests.correct": ["LHS = (x - 1)^2 + 2x >= 2x"]}, False)])
def test_a_proof_that_nobody_has_done_gets_a_warning(save, tests, warned):
    file = save("hw.toml", "format = 1\n" + table("a", {"kind": "proof", "claim": "x^2 + 1 >= 2x", **tests}))
    done = run("verify", file)
    assert (done.exit_code, "Nobody has shown" in done.stdout, "all is well" in done.stdout) == (0, warned, not warned)
    assert bool(report("verify", file)["warnings"]) == warned


RADIUS = {
    "kind": "proof",
    "given": "integer N; N >= 1; eps > 0; 0 < delta < 1",
    "claim": "2 exp(-2 N eps^2) <= delta <=> eps >= sqrt(ln(2/delta)/(2N))",
}
THROUGH = "2 exp(-2 N eps^2) <= delta <=> {} <=> eps >= sqrt(ln(2/delta)/(2N))"
IN_ONE_LEAP = THROUGH.format("2 exp(-2 N eps^2) + ln(1) <= delta")
IN_TWO_STEPS = THROUGH.format("2 N eps^2 >= ln(2/delta)")


@pytest.mark.parametrize(
    ("keys", "warning", "problems"),
    [
        (RADIUS | {"tests.correct": [IN_TWO_STEPS]}, None, []),
        (RADIUS | {"tests.correct": [IN_ONE_LEAP]}, "under tests.correct is undecided", []),
        (RADIUS | {"tests.correct": [IN_ONE_LEAP], "steps": "any"}, None, []),
        (RADIUS | {"tests.correct": [IN_TWO_STEPS], "tests.incorrect": [IN_TWO_STEPS]}, "incorrect is correct", []),
        (RADIUS | {"tests.correct": [IN_TWO_STEPS], "tests.incorrect": [IN_ONE_LEAP]}, "incorrect is undecided", []),
        (RADIUS | {"tests.correct": [RADIUS["claim"]]}, None, ["test-incorrect"]),
        (RADIUS | {"tests.correct": [THROUGH.format("N eps^2 >= ln(2/delta)")]}, None, ["test-incorrect"]),
        (
            {"kind": "proof", "claim": "sin(x) <= abs(x)", "tests.correct": ["LHS <= abs(sin(x)) <= RHS"]},
            None,
            ["test-undecided"],
        ),
        (
            {"kind": "proof", "given": "a > 0; b > 0", "claim": "ln(a b) = ln(a) + ln(b)"},
            "perhaps no proof can earn",
            [],
        ),
    ],
)
def test_a_valid_proof_that_earns_otherwise_than_listed_is_only_a_warning(save, keys, warning, problems):
    done = run("verify", save("hw.toml", "format = 1\n" + table("a", keys)), "--json")
    content = json.loads(done.stdout)
    assert [each["code"] for each in content["results"][0]["problems"]] == problems
    assert done.exit_code == bool(problems)
    assert warning in content["warnings"][-1] if warning else content["warnings"] == []
