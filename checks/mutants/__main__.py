"""Change the trusted code in one place at a time, and see whether a test notices.

Each PLACE is a package, a module, a function or a file, such as `kernel`, `kernel.sets._growth` or
`vcproofs/logic/types.py`. With none, all the trusted code is changed. It needs `fork`.

The exit status is 1 if a mutant survives that survivors.toml does not excuse, or if an excuse there is stale: its
mutant is gone, or was said to be equivalent and fails a test.
"""

import importlib
import os
import sys
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click
import pytest

from checks.mutants.axioms import AxiomMutant, axiom_mutants
from checks.mutants.constants import ConstantMutant, constant_mutants
from checks.mutants.lemmas import lemma_mutants
from checks.mutants.running import RUNAWAY, Bench, Log, Mutant, digest
from checks.mutants.source import source_mutants

# The trusted packages, and the tests of each.
TESTS = {
    "kernel": "kernel",
    "statements": "kernel/test_earning.py kernel/test_goals.py kernel/test_stored.py marking/test_entries.py"
    " marking/test_milestones.py",
    "logic": "logic kernel",
    "lemmas": "algebra/test_lemmas.py lemmas/test_finite_instances.py lemmas/test_needed_hypotheses.py"
    " lemmas/test_counterexamples.py kernel/test_named_classes.py"
    " lemmas/test_library_proofs.py::test_the_main_results_stay_proved"
    " marking/test_near_misses.py::test_a_default_lemma_that_states_the_claim_is_not_allowed",
    "solvers": "solvers/test_linear_and_sessions.py solvers/test_side_conditions.py algebra/test_side_conditions.py",
    "algebra": "algebra",
    "decide": "algebra/test_oracles.py algebra/test_claims.py algebra/test_binders.py "
    "hypotheses/test_witnesses.py marking/test_kinds.py",
    "hypotheses": "hypotheses",
    "marking.kinds": "marking/test_kinds.py marking/test_near_misses.py marking/test_entries.py"
    " marking/test_milestones.py marking/test_slips.py",
}
_DATA = {"kernel": (constant_mutants, axiom_mutants), "lemmas": (lemma_mutants,)}
_THE_REST = "*"  # in survivors.toml, whichever mutants of a function no test kills
_EXCUSED_SECONDS = 0.05  # nothing hangs on killing such a mutant
_ROOT = Path(__file__).parents[2]


@dataclass
class Run:
    """The trial of some of one package's mutants."""

    package: str
    mutants: list[Mutant]
    excuses: dict[str, dict[str, str]]
    log: Log
    seconds: float
    again: bool
    is_clean: bool = False

    def excuse_for(self, mutant: Mutant, text: str) -> str:
        excuse = self.excuses.get(mutant.place, {}).get(text, "")
        in_the_kernel = ("true:",) if isinstance(mutant, AxiomMutant) else ("equivalent:", "stricter:")
        return excuse if self.package != "kernel" or excuse.startswith(in_the_kernel) else ""

    def places_near(self, mutant: Mutant) -> set[str]:
        """Its own, and for a constant those of the functions that read it."""
        readers = self.mutants if isinstance(mutant, ConstantMutant) else ()
        return {mutant.place, *(each.place for each in readers if mutant.name in each.source)}

    def __call__(self, bench: Bench) -> None:
        start, counts, killers = _processor_time(), Counter(), defaultdict(list)
        usable, stale = {RUNAWAY, *(each.item.nodeid for each in bench.tests)}, 0
        for mutant in self.mutants:
            key, own = f"{mutant.place}  {mutant.text} {digest(mutant.source)}", self.excuse_for(mutant, mutant.text)
            excuse = own or self.excuse_for(mutant, _THE_REST)
            (killer,) = self.log.get(key) or ("",)
            if killer not in usable and (killer is not None or (self.again and not excuse)):
                likely = [each for place in self.places_near(mutant) for each in killers[place]]
                killer = bench.killer_of(mutant, _EXCUSED_SECONDS if own else self.seconds, likely)
                self.log.add(key, [killer])
            killers[mutant.place].append(killer)
            fate = RUNAWAY if killer == RUNAWAY else "killed" if killer else excuse.partition(":")[0] or "SURVIVED"
            counts[fate] += 1
            # A test may rightly notice a mutant that is only stricter or slower, if it is run in the time allowed.
            is_stale = bool(killer) and own.startswith(("equivalent:", "true:"))
            stale += is_stale
            if fate == "SURVIVED" or is_stale:
                print(f"{'stale' if killer else fate}  {mutant.place}  {mutant.text}", flush=True)
        print(f"Of {counts.total():,} tried:", ", ".join(f"{count:,} {fate}" for fate, count in counts.most_common()))
        print(f"{len(bench.tests):,} tests were used, and {len(bench.unusable)} fail or are too slow.")
        print(f"The mutants took {_processor_time() - start:.0f} processor seconds, after {start:.0f}.")
        self.is_clean = not (counts["SURVIVED"] or stale)


def _processor_time() -> float:
    return sum(os.times()[:4])


def _is_within(place: str, *wider: str) -> bool:
    return f"{place}.".startswith(tuple(f"{each}." for each in wider))


def _dotted(place: str) -> str:
    return place.removesuffix(".py").strip("/").replace("/", ".").removeprefix("vcproofs.")


@click.command(help=__doc__)
@click.argument("places", nargs=-1, metavar="[PLACE]...")
@click.option("--tests", multiple=True, help="A file or folder of tests to use, in place of the package's own.")
@click.option("--seconds", default=2.0, show_default=True, help="Processor time for the tests of one mutant.")
@click.option("--sample", type=click.IntRange(min=1), help="Try only so many mutants of each package.")
@click.option("--again", is_flag=True, help="Try the survivors in the log again, after tests were added.")
@click.option(
    "--log",
    "folder",
    default="build/mutants",
    type=click.Path(file_okay=False, path_type=Path),
    help="A mutant that is logged here is not tried again, unless its function or its killer has gone.",
)
def main(places, tests, seconds, sample, again, folder) -> None:
    places = tuple(map(_dotted, places)) or tuple(TESTS)
    if strangers := [each for each in places if not _is_within(each, *TESTS)]:
        raise click.UsageError(f"{strangers[0]} is in none of {', '.join(TESTS)}.")
    excuses = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))
    is_clean = True
    for package in (each for each in TESTS if any(_is_within(place, each) for place in places)):
        mutants = [*source_mutants(package), *(each for made in _DATA.get(package, ()) for each in made())]
        chosen = [each for each in mutants if _is_within(each.place, *places)]
        if not chosen:
            raise click.UsageError(f"There are no mutants in {', '.join(places)}.")
        print(f"{package} has {len(mutants):,} mutants.")
        chosen = Random(0).sample(chosen, min(sample, len(chosen))) if sample else chosen
        run = Run(package, chosen, excuses, Log(folder / f"{package}.jsonl"), seconds, again)
        paths = tests or [str(_ROOT / "tests" / each) for each in TESTS[package].split()]
        if package != "kernel":
            # Each fork would otherwise import these for itself.
            for name in ("z3", "sympy.series.gruntz", "sympy.polys.rings"):
                importlib.import_module(name)
        options = ["-qq", "--assert=plain", "--capture=no", "-p", "no:cacheprovider", "-p", "no:logging"]
        if status := pytest.main([*options, *paths], [Bench(mutants, Log(folder / f"{package}-tests.jsonl"), run)]):
            sys.exit(status)
        listed = {(place, text) for place in excuses if _is_within(place, package) for text in excuses[place]}
        gone = listed - {(each.place, text) for each in mutants for text in (each.text, _THE_REST)}
        for place, text in sorted(gone):
            print(f"stale  {place}  {text}")
        is_clean &= run.is_clean and not gone
    sys.exit(not is_clean)


if __name__ == "__main__":
    main()
