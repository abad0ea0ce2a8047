"""What docs/reference.md promises. The surface may grow, but nothing here may be removed or changed."""

from pathlib import Path

import pytest

import vcproofs
from tests.bank.running import report
from tests.public.surface import PARTS, STORED
from vcproofs.lemmas.catalogue import default_names

PROMISED = Path(__file__).with_name("promised.txt").read_text("utf-8").splitlines()


def promised(part):
    return {line.removeprefix(f"{part}: ") for line in PROMISED if line.startswith(f"{part}: ")}


@pytest.mark.parametrize("part", PARTS)
def test_every_promise_still_holds(part):
    assert promised(part)
    assert sorted(promised(part) - set(PARTS[part]())) == []


def test_the_default_lemmas_of_format_1_are_fixed():
    """Even one more would change what a stored exercise allows."""
    assert set(default_names()) == promised("default lemma")


@pytest.mark.parametrize(
    ("seed", "student", "dealt"),
    [
        ("", None, {"N": "0", "eps": "0.10"}),
        ("", "s1042", {"N": "75", "eps": "1/3"}),
        ("", "S1042", {"N": "75", "eps": "1/3"}),
        ("seed = 7", "s1042", {"N": "23", "eps": "1/3"}),
        ('seed = "autumn"', "zoé@example.edu", {"N": "84", "eps": "0.10"}),
    ],
)
def test_the_draw_of_variants_never_changes(seed, student, dealt):
    vary = f"vary.N = {list(range(100))}\nvary.eps = [0.10, 0.05, '1/3']"
    Path("hw.toml").write_text(f'format = 1\n{seed}\n[exercise.q]\nkind = "prose"\n{vary}', "utf-8")
    assert vcproofs.check(vcproofs.load("hw.toml")["q"], "", student).variant == dealt


def test_the_stored_exercise_file_means_what_it_did():
    content = report("verify", STORED / "homework.toml", STORED / "sheet.md")
    assert [(each["id"], each["problems"]) for each in content["results"] if not each["ok"]] == []
    exercises = vcproofs.load(STORED / "homework.toml")
    assert (exercises.title, len(exercises), exercises["radius"].hints) == (
        "A stored homework",
        11,
        ("Take logarithms.",),
    )


def test_the_stored_sheet_earns_what_it_did():
    content = report("check", STORED / "homework.toml", STORED / "sheet.md")
    assert (content["score"], content["pending"], content["max_score"], content["warnings"]) == (13.5, 2, 15.5, [])
    assert content["results"][0]["variant"] == {"N": "500"}


def test_the_stored_derivations_hold_as_they_did():
    """A change to a rule, an axiom, a lemma or a goal can break this. Stored files must then be read in the old way."""
    content = report("recheck", STORED / "homework.toml", STORED / "derivations.jsonl", "--student", "s1042")
    assert {each["id"]: each["fault"] for each in content["results"] if each["fault"]} == {}
    assert len(content["results"]) == 10


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("claims.txt", {4: "proved", 7: "refuted"}),
        ("claims.md", {5: "proved", 8: "refuted"}),
        ("claims.tex", {3: "proved"}),
    ],
)
def test_the_stored_claims_are_found_and_decided(name, verdicts):
    assert {each["line"]: each["verdict"] for each in report("prove", "--file", STORED / name)["results"]} == verdicts
