"""The command line, run in this process."""

import json
from pathlib import Path

from click.testing import CliRunner

from vcproofs.cli import main

ROOT = Path(__file__).parents[2]
FRESH = sorted(Path(__file__).with_name("fresh").glob("*.md"))
# The topics whose proofs are for every size. Most take seconds each.
SLOW_PARTS = ("theorems", "homework")


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)
