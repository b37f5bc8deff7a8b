"""A coach's own checker, which is called as those of testlib are."""

import os
import re
import shutil
import string
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from rejilla.base.errors import RejillaError, WrongAnswerError
from rejilla.base.files import name_of
from rejilla.base.messages import say
from rejilla.base.text import printable
from rejilla.contest.exercises.exercise import Test
from rejilla.contest.exercises.folders import TestFiles
from rejilla.contest.running.languages import language_of
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.programs import runnable
from rejilla.contest.running.reasons import ending, excess, has_crashed
from rejilla.contest.running.runner import Runner
from rejilla.contest.running.runs import Run

CHECKER_LIMITS = Limits(seconds=60, megabytes=2048)
ACCEPTS = 0
REJECTS = (1, 2, 4, 8)  # A wrong answer, a wrong layout, extra output, and an early end.
LONGEST_REASON = 300
_TESTLIB_PREFIX = re.compile("^(wrong answer|wrong output format|unexpected eof) +(?=.)")
_SIGNS = (string.digits + string.ascii_letters).encode()
_GARBLE = bytes.maketrans(_SIGNS, _SIGNS[1:10] + b"0" + _SIGNS[11:] + b"a")  # Each to the next.
_Probe = tuple[TestFiles, bytes]  # A test, and an output that we made up for it.
_ACCEPTS_EMPTY = say(
    "the checker accepts an empty output on every test; expected it to take the files INPUT "
    "OUTPUT ANSWER, and to exit with 1 if OUTPUT is wrong or too short"
)
_NEVER_REJECTS = say(
    "the checker rejects no empty or garbled output, on any test; expected it to take the files "
    "INPUT OUTPUT ANSWER, and to exit with 1 if OUTPUT is wrong"
)
_NEEDS_ANSWERS = say(
    "the tests have no answers, and without them the checker accepts an empty output; expected "
    "files such as 1.ans beside 1.in"
)


class CheckerError(RejillaError):
    """A checker that is broken. It ends the whole job, and is never a program's verdict."""


@contextmanager
def building(checker: str) -> Iterator[None]:
    try:
        yield
    except RejillaError as error:
        cause = say("the checker cannot be run: {reason}", reason=error.cause)
        raise CheckerError(cause, file=checker) from None


def broken(checker: str, test: str, ran: Run, limits: Limits, expected: str) -> CheckerError:
    """The error for a checker that gave no verdict. `expected` names the exit codes."""
    cause = say(
        "the checker broke on the test {test} ({reason}), so nothing was judged; {expected}",
        test=test,
        reason=excess(ran.exceeded, limits) if ran.exceeded else ending(ran.code, ran.errors),
        expected=expected,
    )
    return CheckerError(cause, file=checker)


def rejection(*messages: str) -> WrongAnswerError:
    """The verdict, with the first of a checker's messages that has any text, on one line."""
    message = next(filter(None, (" ".join(m[:4096].split()) for m in messages)), "")
    return WrongAnswerError(printable(message[:LONGEST_REASON]) or say("the checker rejected it"))


class Checker:
    """A source in one of our languages, or an executable."""

    def __init__(self, path: str | os.PathLike[str], runner: Runner) -> None:
        self._name, self._runner = name_of(path), runner
        with building(self._name):
            program = os.fspath(path) if language_of(Path(path)) else os.path.abspath(path)
            self._command = runnable([program], CHECKER_LIMITS.megabytes, runner).built.command

    def tests(self, files: Sequence[TestFiles], on_note: Callable[[str], None]) -> list[Test]:
        """The tests, once the checker has been tried on right outputs and on wrong ones."""
        answers = [(test, test.answer.read_bytes()) for test in files]
        answered = [(test, answer) for test, answer in answers if answer.strip()]
        self._try_right(answered, on_note)
        self._try_wrong(answered, files, on_note)
        return [test.checked_by(partial(self._check, test)) for test in files]

    def _try_right(self, answers: Sequence[_Probe], on_note: Callable[[str], None]) -> None:
        """Refuse a checker that rejects them all, as it would fail every program."""
        rejected = [(test, mistake) for test, mistake in self._verdicts(answers) if mistake]
        if rejected and len(rejected) == len(answers):
            cause = say(
                "the checker rejects your own answer to every test ({reason}); expected it to take "
                "the files INPUT OUTPUT ANSWER, and to exit with 0 if OUTPUT is right",
                reason=rejected[0][1].cause,
            )
            raise CheckerError(cause, file=self._name)
        for test, mistake in rejected:
            note = say(
                "The checker rejects your own answer to the test {test}: {reason}",
                test=test.name,
                reason=mistake.cause,
            )
            on_note(note)

    def _try_wrong(
        self, answers: Sequence[_Probe], files: Sequence[TestFiles], on_note: Callable[[str], None]
    ) -> None:
        """Refuse a checker that rejects nothing, and warn of one that rejects too little."""
        texts = answers or [(test, test.input.read_bytes()) for test in files]
        empty = list(self._verdicts([(test, b"") for test, _ in texts]))
        garbled = list(self._verdicts([(test, text.translate(_GARBLE)) for test, text in texts]))
        lax = [test.name for test, mistake in empty if not mistake]
        if len(lax) == len(texts):
            raise CheckerError(_ACCEPTS_EMPTY if answers else _NEEDS_ANSWERS, file=self._name)
        if garbled and not any(mistake for _, mistake in empty + garbled):
            raise CheckerError(_NEVER_REJECTS, file=self._name)
        if lax:
            note = say(
                "The checker accepts an empty output for the test {test}, so it may pass wrong "
                "programs.",
                test=lax[0],
            )
            on_note(note)
        elif garbled and not any(mistake for _, mistake in garbled):
            note = say(
                "We changed the digits and letters of some right outputs, and the checker rejected "
                "none, so it may pass wrong programs. To reject an output, it must exit with 1."
            )
            on_note(note)

    def _verdicts(
        self, probes: Sequence[_Probe]
    ) -> Iterator[tuple[TestFiles, WrongAnswerError | None]]:
        """A probe that breaks the checker is left out: no program may ever print it."""
        for test, output in probes:
            with suppress(CheckerError):
                yield test, self._check(test, output)

    def _check(self, test: TestFiles, output: bytes) -> WrongAnswerError | None:
        given, answer = test.copied_to(folder := self._runner.new_folder())
        (printed := folder / "output").write_bytes(output)
        command = [*self._command, given, str(printed), answer]
        ran = self._runner.run(command, b"", CHECKER_LIMITS, folder)
        shutil.rmtree(folder, ignore_errors=True)
        if not ran.exceeded and ran.code == ACCEPTS:
            return None
        if not ran.exceeded and ran.code in REJECTS and not has_crashed(ran.errors):
            return rejection(
                _TESTLIB_PREFIX.sub("", ran.errors), ran.output.decode(errors="replace")
            )
        expected = say("expected it to exit with 0 for a right output, and 1 for a wrong one")
        raise broken(self._name, test.name, ran, CHECKER_LIMITS, expected)
