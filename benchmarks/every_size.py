"""How long proofs for every size take on a warm worker. Run `python -m benchmarks.every_size [ID ...]`."""

import subprocess
import sys
from functools import partial
from statistics import median

from benchmarks.latency import BASELINE, ROUNDS, WARM_UPS, compile_package, hardware, seconds
from vcproofs.marking.exercises import Exercise, key_for
from vcproofs.marking.keys import read_key
from vcproofs.marking.loading import read_exercises
from vcproofs.runner.checks import decide, mark
from vcproofs.runner.pool import Pool

PAJOR = "pajor-lemma"
# The most that each may take, in baselines.
PAJOR_TARGET, ANY_TARGET = 6, 15
# It has no step in common with a solution, and has the worker find the claim's price, as a first submission does.
FIRST_SUBMISSION = "1 + 1 = 2"


def timed(exercise: Exercise, answer: str, pool: Pool) -> tuple[float, float]:
    """The claim's price is found once for each exercise and worker, so it is timed apart from the proof."""
    variant = exercise.variant_for(None)
    pricing = seconds(partial(mark, exercise, variant, FIRST_SUBMISSION, pool))
    results = []
    checking = seconds(lambda: results.append(mark(exercise, variant, key_for(answer, variant), pool)))
    if results[0].verdict != "correct":
        print(f"The solution to {exercise.id} is {results[0].verdict}.", file=sys.stderr)
    return pricing, checking


def main() -> None:
    compile_package()
    start = partial(subprocess.run, [sys.executable, "-c", "import sympy, z3"], check=True)
    baseline = median(seconds(start) for _ in range(ROUNDS))
    exercises = read_exercises("bank")
    answers = read_key("bank", exercises).answers
    with Pool(1) as pool:
        for claim in WARM_UPS:
            decide(claim, "", pool)
        proofs = sys.argv[1:] or [id for id, each in exercises.items() if each.kind == "proof"]
        times = {id: timed(exercises[id], answers[id], pool) for id in dict.fromkeys((PAJOR, *proofs))}
    checking = {id: each[1] / baseline for id, each in times.items()}
    slowest = max(checking, key=lambda id: checking[id])
    print(f"{hardware()}. The baseline, `{BASELINE}`, takes {baseline * 1000:.0f} ms.\n")
    print("| Proof | Baselines | Target |\n|---|---|---|")
    for id, target in ((PAJOR, PAJOR_TARGET), (slowest, ANY_TARGET)):
        print(f"| `{id}` | {checking[id]:.1f} | at most {target}: {'met' if checking[id] <= target else 'missed'} |")
    print(f"| the median of {len(times)} | {median(checking.values()):.1f} | none |")
    print(
        f"| the dearest first submission before it | {max(each[0] for each in times.values()) / baseline:.1f} | none |"
    )
    print("\nOver the target:", ", ".join(f"`{id}` {t:.1f}" for id, t in checking.items() if t > ANY_TARGET) or "none")


if __name__ == "__main__":
    main()
