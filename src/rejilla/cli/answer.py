"""The work of `rejilla solve`, apart from its options."""

import sys

from rejilla.base.errors import located
from rejilla.base.files import STANDARD_INPUT, name_of, read_bytes
from rejilla.base.messages import joined
from rejilla.cli.speech import note, note_if_typing
from rejilla.contest.registry import TEST_FILE_MEGABYTES, load_problem
from rejilla.contract.problem import input_text


def answer(problem: str, file: str = STANDARD_INPUT, **choices: object) -> None:
    """Print the answers to the input in `file`, once all of it has been checked."""
    note_if_typing(file)
    with located(file=name_of(file)):
        text = input_text(read_bytes(file, TEST_FILE_MEGABYTES))
        solution = load_problem(problem).solve(text, **choices)
    for remark in solution.notes:
        note(joined(": ", ["rejilla", name_of(file), remark]))
    # In pieces: an unbuffered stream may write only the start of a long text.
    for start in range(0, len(solution.output), 1 << 16):
        sys.stdout.write(solution.output[start : start + (1 << 16)])
