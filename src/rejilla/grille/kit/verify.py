"""The strict validator and the output checker of the grille problem.

Exported judge packages embed this file, so it needs only the standard library of Python 3.9.
"""

from __future__ import annotations

from rejilla.base.messages import quote, say
from rejilla.contract.strict import Answers, Lines, first_difference, wrong

CONTEST_CASES = 100
CONTEST_SIZE = 50


def validate(text: str) -> None:
    """Raise `InputError` unless `text` has the statement's exact format and limits."""
    lines = Lines(text)
    for case in range(1, lines.count(say("the number of cases"), 1, CONTEST_CASES) + 1):
        size = lines.count(say("the size of case {case}", case=case), 2, CONTEST_SIZE)
        if size % 2:
            raise lines.error(
                say(
                    "the size of case {case} is {size}; expected an even number",
                    case=case,
                    size=size,
                )
            )
        what = say("a row of the key of case {case}: {size} of 0 and 1", case=case, size=size)
        key = [lines.take(f"[01]{{{size}}}", what) for _ in range(size)]
        for row in range(size // 2):
            for column in range(size // 2):
                orbit = key[row][column], key[column][~row], key[~row][~column], key[~column][row]
                if orbit.count("1") != 1:
                    cause = say(
                        "the key of case {case} uncovers row {row}, column {column} {times} times; "
                        "expected once",
                        case=case,
                        row=row + 1,
                        column=column + 1,
                        times=orbit.count("1"),
                    )
                    raise lines.error(cause, back=size - 1)
        what = say(
            "a row of the cipher text of case {case}: 1 to {size} letters from a to z",
            case=case,
            size=size,
        )
        for _ in range(size):
            lines.take(f"[a-z]{{1,{size}}}", what)
    lines.finish()


def parse(text: str) -> None:
    """An exported test has one reading, so the right output says all that `check` needs."""


def check(readings: list[set[str]] | None, answer: str, output: str) -> None:
    """Raise `WrongAnswerError` unless `output` has the plain texts of `answer`.

    `readings` holds, for each case, the texts that may stand for each other.
    """
    answers, name = Answers(output), say("case")
    for number, given in enumerate(answer.split(), 1):
        found = answers.take(number, name)
        right = readings[number - 1] if readings and given in readings[number - 1] else {given}
        if found not in right:
            wanted = max((first_difference(found, text), text) for text in right)[1]
            place = first_difference(found, wanted)
            why = say(
                "from letter {place}, expected {wanted}; found {found}",
                place=place + 1,
                wanted=quote(wanted[place:]) if wanted[place:] else say("nothing more"),
                found=quote(found[place:]) if found[place:] else say("nothing more"),
            )
            raise wrong(name, number, why)
    answers.finish()
