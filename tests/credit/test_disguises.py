"""The claim of each proof exercise in the bank, dressed up as a whole proof and as an induction's step.

`make disguises` tries them all. Here each exercise gets a different few, so that every kind is tried.
"""

from random import Random

import pytest

from checks.disguises import of_the_bank, verdict_of

DISGUISES = of_the_bank()


def sample_for(id):
    dice = Random(id)
    whole = [each for each in DISGUISES[id] if not each.kind.startswith("step")]
    steps = [each for each in DISGUISES[id] if each.kind.startswith("step")]
    return dice.sample(whole, 2) + dice.sample(steps, min(1, len(steps)))


@pytest.mark.parametrize("id", DISGUISES)
def test_no_disguise_earns(id):
    verdicts = {each.answer: verdict_of(each) for each in sample_for(id)}
    assert {answer: each for answer, each in verdicts.items() if each not in ("incorrect", "undecided")} == {}
