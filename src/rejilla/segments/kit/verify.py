"""The strict validator and the output checker of the seven-segment problem.

Exported judge packages embed this file, so it needs only the standard library of Python 3.9.
"""

from __future__ import annotations

from rejilla.base.messages import quote, say, say_count
from rejilla.contract.strict import Answers, Lines, wrong

CONTEST_DIGITS = 1000
CONTEST_LETTERS = 7


def validate(text: str) -> None:
    """Raise `InputError` unless `text` has the statement's exact format and limits."""
    lines = Lines(text)
    count = lines.count(say("the number of digits"), 1, CONTEST_DIGITS)
    what = say_count("{count} digit", "{count} digits with one space between each two", count=count)
    lines.take(f"[0-9]( [0-9]){{{count - 1}}}", what)
    for number in range(1, count + 1):
        what = say(
            "answer {number} of {count}: 1 to {most} letters from a to z",
            number=number,
            count=count,
            most=CONTEST_LETTERS,
        )
        lines.take(f"[a-z]{{1,{CONTEST_LETTERS}}}", what)
    lines.finish()


def parse(text: str) -> list[tuple[int, str]]:
    """Each digit with its segments, of an input that has passed `validate`."""
    _, digits, *segments = text.splitlines()
    return [(int(digit), segments[place]) for place, digit in enumerate(digits.split())]


def check(cases: list[tuple[int, str]], answer: str, output: str) -> None:
    """Raise `WrongAnswerError` unless `output` has the verdicts of `answer`."""
    answers, name = Answers(output), say("answer")
    for number, wanted in enumerate(answer.split(), 1):
        found = answers.take(number, name)
        if found not in ("BIEN", "MAL"):
            raise wrong(
                name,
                number,
                say("expected BIEN or MAL, in capitals; found {found}", found=quote(found)),
            )
        if found != wanted:
            digit, lit = cases[number - 1][0], quote(cases[number - 1][1])
            if wanted == "BIEN":
                raise wrong(
                    name, number, say("`MAL`, but {lit} shows {digit}", lit=lit, digit=digit)
                )
            why = say("`BIEN`, but {lit} does not show {digit}", lit=lit, digit=digit)
            raise wrong(name, number, why)
    answers.finish()
