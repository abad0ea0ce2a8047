from pathlib import Path

import pytest

from vcproofs.notation.cleaning import clean
from vcproofs.notation.proof import headers

SOLUTIONS = Path(__file__).parents[2] / "solutions"


@pytest.fixture(scope="module")
def lines():
    """One for each way in which a line of the worked solutions begins."""
    typed = (line.strip() for path in sorted(SOLUTIONS.glob("*.md")) for line in path.read_text("utf-8").split("\n"))
    by_opening = {line[:9]: line for line in typed if line[:1].isalpha()}
    return [each for line in by_opening.values() for each in (clean(line).text, clean(line).text.upper())]


def test_the_glance_for_a_keyword_never_hides_a_step(lines):
    kinds = (*headers.KINDS, *headers.GENERAL_KINDS)
    found = [(kind, line) for kind in kinds for line in lines if headers._matched(kind, line)]
    assert len({kind for kind, _ in found}) > 15
    assert [each for each in found if not headers.header(*each)] == []
