"""The advice on an unreadable answer holds no example that would earn marks."""

import re

import pytest

from vcproofs.marking.loading import load
from vcproofs.marking.marker import mark

EXERCISES = [each for each in load("bank").values() if each.kind in ("example", "shatter", "value")]


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_an_example_in_the_advice_is_no_answer(exercise):
    spec = exercise.spec(exercise.variants()[0])
    messages = [each.message for junk in ("hmm?", "+...", "+: 1") for each in mark("q", spec, junk).feedback]
    assert messages
    for example in {each for message in messages for each in re.findall(r"(?:as in|such as) (.*)\.", message)}:
        assert all(mark("q", spec, each.strip("`")).verdict != "correct" for each in example.split(" or "))
