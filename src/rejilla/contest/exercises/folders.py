"""A coach's folder or zip, and the files of the tests in it."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE, name_of, read_bytes
from rejilla.base.messages import say
from rejilla.base.text import decode, tidy
from rejilla.contest.archives import Room, Unpacker, is_zip, tidy_name
from rejilla.contest.exercises.comparison import Comparison
from rejilla.contest.exercises.exercise import Check, Test
from rejilla.contest.exercises.layouts import name_for, paired
from rejilla.contest.registry import MOST_MEGABYTES
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.projects import entries_of, walk
from rejilla.contest.running.runner import Runner

ZIP_ROOM = Room(megabytes=1024, files=20_000)
USUAL_LIMITS = Limits(seconds=2, megabytes=256)


class TestFiles(NamedTuple):
    """A test's two files, in UTF-8 and with plain line ends, and what messages call them."""

    name: str
    input: Path
    answer: Path
    shown_input: str
    shown_answer: str

    def checked_by(self, check: Check) -> Test:
        return Test(self.name, self.input.read_bytes, self.answer.read_bytes, check)


class Folder:
    """A folder, or a zip that is now unpacked."""

    def __init__(
        self, path: str | os.PathLike[str], runner: Runner, on_note: Callable[[str], None]
    ) -> None:
        self._runner, self._on_note, self.root = runner, on_note, Path(path)
        self._unpacker = Unpacker(runner.new_folder, ZIP_ROOM, on_note)
        self.name = name_of(path)
        if is_zip(self.root):
            self.root = self._unpacker.unpacked(self.root)
            while len(inner := entries_of(self.root)) == 1 and inner[0].is_dir():
                self.root = inner[0]
        elif not os.path.isdir(path):
            raise InputError(say("expected a folder or a zip of tests"), file=self.name)
        self.files = list(walk(self.root))
        if damaged := self._unpacker.damaged.intersection(self.files):
            cause = say("a file in the zip is damaged or encrypted")
            raise InputError(cause, file=self.shown(min(damaged)))

    def shown(self, path: Path) -> str:
        return self._unpacker.shown(path)

    def tests(self, *, answers_are_optional: bool = False) -> list[TestFiles]:
        """Every test, in the order of their names."""
        answers, strays = paired(path.relative_to(self.root) for path in self.files)
        if any(name.suffix.lower() == ".in" for name in answers):  # Then `input.txt` is scrap.
            answers = {n: a for n, a in answers.items() if a or n.suffix.lower() == ".in"}
        if not answers:
            cause = say(
                "found no tests; expected pairs of files such as 1.in and 1.ans, input1.txt and "
                "output1.txt, or in/1.txt and out/1.txt"
            )
            raise InputError(cause, file=self.name)
        for stray in strays:
            note = say(
                "{file} was left out, as no input goes with it.", file=self.shown(self.root / stray)
            )
            self._on_note(note)
        uses = Counter(map(name_for, answers))
        names = {n: name_for(n) if uses[name_for(n)] == 1 else n.as_posix() for n in answers}
        if answers_are_optional and not any(answers.values()):
            (empty := self._runner.new_folder() / "answer").touch()
            return [self.test(names[name], self.root / name, empty) for name in answers]
        return [
            self.test(names[name], self.root / name, self.root / answer if answer else None)
            for name, answer in answers.items()
        ]

    def test(self, name: str, input_file: Path, answer: Path | None) -> TestFiles:
        if not answer:
            cause = say("this test has no answer; expected a file such as 1.ans beside 1.in")
            raise InputError(cause, file=self.shown(input_file))
        plain = self._plain(input_file), self._plain(answer)
        return TestFiles(tidy_name(name), *plain, self.shown(input_file), self.shown(answer))

    def text(self, path: Path) -> bytes:
        """A file's text, however it was saved, in UTF-8 and with plain line ends."""
        try:
            data = read_bytes(str(path.absolute()), MOST_MEGABYTES)
        except InputError as error:
            raise InputError(error.cause, file=self.shown(path)) from None
        try:
            data = data if _is_plain(data) else decode(data).saved.encode()
        except InputError as error:
            cause = say("this is binary data; expected text")
            raise InputError(cause, file=self.shown(path), line=error.line) from None
        return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")

    def _plain(self, path: Path) -> Path:
        if (text := self.text(path)) == path.read_bytes():
            return path.absolute()
        copy = self._runner.new_folder() / path.name
        copy.write_bytes(text)
        return copy


def compared(test: TestFiles, comparison: Comparison) -> Test:
    """A test whose answer and output are both read as a person would read them."""
    return test.checked_by(
        lambda output: comparison.mistake(*map(_as_read, (test.answer.read_bytes(), output)))
    )


def with_room_for(tests: list[TestFiles], limits: Limits) -> Limits:
    """`limits`, in which an output may be twice the longest answer."""
    longest = max(test.answer.stat().st_size for test in tests)
    return limits._replace(
        output_megabytes=max(limits.output_megabytes, 2 * longest // MEGABYTE + 1)
    )


def _is_plain(data: bytes) -> bool:
    return data.isascii() and 0 not in data


def _as_read(data: bytes) -> bytes:
    """A program that was saved in Windows-1252 prints its accents so."""
    with suppress(InputError):
        return tidy(data.decode() if _is_plain(data) else decode(data).saved).encode()
    return data
