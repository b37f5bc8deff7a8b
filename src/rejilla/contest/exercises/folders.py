"""A coach's own tests: a folder of `.in` files, each with its `.ans` or `.out`."""

import os
import re
from pathlib import Path

from rejilla.base.errors import InputError, located
from rejilla.base.files import name_of, read_bytes
from rejilla.base.messages import say
from rejilla.base.text import printable
from rejilla.contest.cases import Case, mistake_in, solved
from rejilla.contest.registry import MOST_MEGABYTES
from rejilla.contract.problem import input_text
from rejilla.contract.strict import output_text


def read_tests(problem: str, folder: str | os.PathLike[str]) -> list[Case]:
    """The tests in `folder` and below it, in the order of their names."""
    files = {str(path).lower(): path for path in Path(folder).rglob("[!.]*") if path.is_file()}
    names = sorted(
        (name.removesuffix(".in") for name in files if name.endswith(".in")),
        key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(20), name),
    )
    if not names:
        cause = say("found no tests; expected a folder of .in files, each with its .ans or .out")
        raise InputError(cause, file=name_of(folder))
    return [
        _case(
            problem,
            files[f"{name}.in"],
            files.get(f"{name}.ans") or files.get(f"{name}.out"),
            folder,
        )
        for name in names
    ]


def _case(problem: str, source: Path, answer: Path | None, folder: str | os.PathLike[str]) -> Case:
    with located(file=name_of(source)):
        if not answer:
            raise InputError(
                say("this test has no answer; expected an .ans or .out file beside it")
            )
        name = printable(str(source.relative_to(folder).with_suffix("")))
        ours = solved(problem, input_text(read_bytes(str(source), MOST_MEGABYTES)), name)
    theirs = output_text(read_bytes(str(answer), MOST_MEGABYTES)).removeprefix("\ufeff")
    case = ours._replace(answer=theirs)
    found, wanted = len(theirs.split()), len(ours.answer.split())
    if mistake := mistake_in(problem, ours if found != wanted else case, theirs):
        cause = say("this is no answer to its input: {reason}", reason=mistake.cause)
        raise InputError(cause, file=name_of(answer))
    return case
