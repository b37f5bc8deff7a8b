"""What the judge itself costs for each test, beside the last commit that judged on POSIX alone."""

import tempfile
from pathlib import Path

from benchmarks.measure import REJILLA, heading, interleaved, released

POSIX_ALONE = "1b810ef"
TESTS_A_PUPIL, RUNS = 50, 9


def time_a_test(pupils: int) -> None:
    """`cat` solves these tests at once. The time for one test, which is start-up, is taken off."""
    count = pupils * TESTS_A_PUPIL
    with tempfile.TemporaryDirectory() as folder, released(POSIX_ALONE) as earlier:
        commands = {
            f"{name}-{size}": [*rejilla, "contest", "judge", _tests(folder, size), "--", "cat"]
            for size in (1, count + 1)
            for name, rejilla in {"now": REJILLA, "before": earlier}.items()
        }
        (nothing := Path(folder, "nothing")).touch()
        costs = interleaved(commands, nothing, RUNS)
    now, before = (
        (costs[f"{name}-{count + 1}"].seconds - costs[f"{name}-1"].seconds) / count
        for name in ("now", "before")
    )
    heading("The judge's cost for each test", f"Commit {POSIX_ALONE}", "Ratio")
    print(f"| {now * 1000:.2f} ms | {before * 1000:.2f} ms | {now / before:.2f} |")


def _tests(above: str, count: int) -> str:
    (folder := Path(above, str(count))).mkdir(exist_ok=True)
    for number in range(count):
        for suffix in ("in", "ans"):
            (folder / f"{number}.{suffix}").write_text(f"{number}\n")
    return str(folder)
