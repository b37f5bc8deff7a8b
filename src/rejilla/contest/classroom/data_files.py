"""Whether a failure may come from the folder that a program starts in, or from a leftover input.

Nothing shows which data files a pupil meant it to read, so a better result only takes the verdict
away.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from pathlib import Path, PurePath
from typing import NamedTuple

from rejilla.base.errors import RejillaError
from rejilla.base.messages import quote, say
from rejilla.contest.exercises.exercise import Exercise, Test
from rejilla.contest.running.entries import first_few
from rejilla.contest.running.programs import Runnable
from rejilla.contest.running.projects import Project, is_code
from rejilla.contest.trials import tried
from rejilla.contract.verdicts import Verdict

MOST_STARTS = 3  # Of the folders above the program's.
MOST_SINGLES = 3  # Of the files that are left out one at a time.
_SAMPLE_ENDINGS = ("txt", "in", "inp", "dat")


class Setup(NamedTuple):
    """The folder that the program at `main` starts in, and the files that it runs without."""

    main: PurePath
    start: PurePath
    left_out: tuple[PurePath, ...]


def other_setups(main: PurePath, files: Mapping[PurePath, Path]) -> Iterator[Setup]:
    """All that a program may be meant for, but the usual one. The smallest change comes first."""
    code = Project(files).texts_used_by(main).lower()
    steps = set(re.split(r"""["'/\\]""", code))  # All that may be part of a path.
    data = [file for file in files if not is_code(file)]
    starts = [main.parent, *islice(_outer_starts(main, steps, data), MOST_STARTS)]
    samples = _samples(code, steps, data)
    singles = [(sample,) for sample in samples[:MOST_SINGLES]]
    for start, left_out in product(starts, dict.fromkeys([(), *singles, samples])):
        if left_out or start != main.parent:
            yield Setup(main, start, left_out)


def doubt_on_data(
    exercise: Exercise, program: Runnable, setups: Iterator[Setup], passed: int
) -> str:
    """Why the count of tests `passed` is no mark, if one of the `setups` gives a higher one."""
    best, most, total = None, passed, len(exercise.tests)
    for setup in setups:
        moved = program.set_up(setup.start, setup.left_out)
        if (count := sum(_passes(exercise, moved, test) for test in exercise.tests)) > most:
            best, most = setup, count
        if most == total:
            break
    return _described(best, passed=passed, total=total, better=most) if best else ""


def _passes(exercise: Exercise, program: Runnable, test: Test) -> bool:
    """A checker that fails on a run which nobody asked for must not stop the class."""
    with suppress(RejillaError):
        return tried(exercise, program, test).result.verdict == Verdict.AC
    return False


def _described(setup: Setup, **counts: int) -> str:
    files = first_few([file.as_posix() for file in setup.left_out])
    if setup.start == setup.main.parent:
        return say(
            "it passes {passed} of {total} tests, but {better} without {files}; if it reads a "
            "leftover in place of its input, remove that file",
            files=files,
            **counts,
        )
    folder = quote(setup.main.parent.relative_to(setup.start).as_posix())
    if not setup.left_out:
        return say(
            "it passes {passed} of {total} tests, but {better} if it starts in the folder that "
            "holds {folder}; if it should, put its data files where it finds them from {folder}",
            folder=folder,
            **counts,
        )
    return say(
        "it passes {passed} of {total} tests, but {better} without {files} if it starts in the "
        "folder that holds {folder}; remove any leftover input, and put its data files where it "
        "finds them from {folder}",
        files=files,
        folder=folder,
        **counts,
    )


def _samples(code: str, steps: set[str], data: list[PurePath]) -> tuple[PurePath, ...]:
    """The files that `code` names, and then those whose names it may put together: `TASK ".in"`."""
    endings = tuple(f".{end}" for end in _SAMPLE_ENDINGS if re.search(rf"\b{end}\b", code))
    named = (file for file in data if file.name.lower() in steps)
    alike = (file for file in data if file.name.lower().endswith(endings))
    return tuple(dict.fromkeys([*named, *alike]))


def _outer_starts(main: PurePath, steps: set[str], data: list[PurePath]) -> Iterator[PurePath]:
    """The folders above the program's from which one of the `steps` leads to a data file."""
    for folder in main.parent.parents:
        inside = (file.relative_to(folder) for file in data if file.is_relative_to(folder))
        if any(path.parts[0].lower() in steps for path in inside):
            yield folder
