"""Change one symbol of each worked proof for every size. No mutant may be `correct` if brute force shows it false."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

import click

from checks.mutated_proofs.every_size import flaw, recording
from checks.mutated_proofs.shipped import Shipped, shipped_proofs
from vcproofs.marking.exercises import Exercise
from vcproofs.marking.marker import mark


def outcome(proof: Shipped, text: str) -> tuple[str, str | None]:
    """The verdict, with steps of any size, and why the text is false if that is shown."""
    exercise = Exercise(proof.exercise.id, {**proof.exercise.keys, "steps": "any"})
    with recording() as asserted:
        result = mark(exercise.id, exercise.spec(exercise.variant_for(None)), text)
    has_crashed = any(each.code == "internal-error" for each in result.feedback)
    return "crashed" if has_crashed else result.verdict, flaw(asserted)


def _outcomes(work: tuple[str, list[str]]) -> list[tuple[str, str | None]]:
    return [outcome(shipped_proofs(general=True)[work[0]], text) for text in work[1]]


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option("--sample", type=click.IntRange(min=1), help="Only so many mutants of each proof.")
@click.option("--seed", default=1)
def main(ids: tuple[str, ...], sample: int | None, seed: int) -> None:
    dice, tally = Random(seed), Counter[tuple[str, bool]]()
    proofs = {id: each for id, each in shipped_proofs(general=True).items() if id in ids or not ids}
    every = {id: [each.text for each in proof.mutants()] for id, proof in proofs.items()}
    work = [(id, dice.sample(texts, min(sample or len(texts), len(texts)))) for id, texts in every.items()]
    with ProcessPoolExecutor() as workers:
        for (id, texts), outcomes in zip(work, workers.map(_outcomes, work), strict=True):
            for text, (verdict, why) in zip(texts, outcomes, strict=True):
                tally[verdict, bool(why)] += 1
                if verdict == "crashed" or (verdict == "correct" and why):
                    print(f"## {id}: {verdict}, {why}\n{text}", flush=True)
    print(f"{tally.total()} of the {sum(map(len, every.values()))} mutants of {len(proofs)} proofs:")
    for (verdict, is_false), count in sorted(tally.items()):
        print(f"{count} {verdict}, {'shown' if is_false else 'not shown'} false")
    sys.exit(bool(tally["correct", True] + tally["crashed", True] + tally["crashed", False]))


if __name__ == "__main__":
    main()
