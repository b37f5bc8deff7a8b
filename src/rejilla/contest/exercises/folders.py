"""A coach's folder or zip, and the files of the tests in it."""

import os
import shutil
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import NamedTuple

from rejilla.base.errors import InputError, WrongAnswerError
from rejilla.base.files import MEGABYTE, name_of, read_bytes
from rejilla.base.messages import say
from rejilla.base.text import decode, tidy
from rejilla.contest.archives import DAMAGED, ZIP_ROOM, Unpacker, is_zip, tidy_name
from rejilla.contest.exercises.comparison import Comparison, as_printed
from rejilla.contest.exercises.exercise import Check, Test
from rejilla.contest.exercises.layouts import name_for, paired
from rejilla.contest.registry import TEST_FILE_MEGABYTES
from rejilla.contest.running.entries import entries_of, is_document, some_of, walk
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.projects import is_code
from rejilla.contest.running.runner import Runner

_NO_BREAK_SPACE = "\u00a0".encode()  # As in a test that was pasted from a web page.
USUAL_LIMITS = Limits(seconds=2, megabytes=256)


class TestFiles(NamedTuple):
    """A test's two files, in UTF-8 and with plain line ends, and what messages call them."""

    name: str
    input: Path
    answer: Path
    shown_input: str
    shown_answer: str

    def copied_to(self, folder: Path) -> tuple[str, str]:
        """Copies of the input and the answer, for a checker that may write to them by mistake."""
        given, answer = str(folder / "input"), str(folder / "answer")
        return shutil.copyfile(self.input, given), shutil.copyfile(self.answer, answer)

    def checked_by(self, check: Check) -> Test:
        """`check` gets the output in UTF-8, as the test's own files are."""

        def check_as_printed(output: bytes) -> WrongAnswerError | None:
            return check(as_printed(output).encode())

        return Test(self.name, self.input.read_bytes, self.answer.read_bytes, check_as_printed)


class Folder:
    """A folder, or a zip that is now unpacked."""

    def __init__(
        self, path: str | os.PathLike[str], runner: Runner, on_note: Callable[[str], None]
    ) -> None:
        self._runner, self._on_note, self.root = runner, on_note, Path(path)
        self._unpacker = Unpacker(runner.new_folder, ZIP_ROOM, on_note)
        self.name, self._has_converted = name_of(path), False
        if is_zip(self.root):
            self.root = self._unpacker.unpacked(self.root)
            while len(inner := entries_of(self.root)) == 1 and inner[0].is_dir():
                self.root = inner[0]
        elif not os.path.isdir(path):
            raise InputError(say("expected a folder or a zip of tests"), file=self.name)
        self.files = list(walk(self.root))
        if damaged := self._unpacker.damaged.intersection(self.files):
            raise InputError(DAMAGED, file=self.shown(min(damaged)))

    def shown(self, path: Path) -> str:
        return self._unpacker.shown(path)

    def tests(self, *, answers_are_optional: bool = False) -> list[TestFiles]:
        """Every test, in the order of their names."""
        names = [path.relative_to(self.root) for path in self.files]
        answers = paired(names)
        if any(name.suffix.lower() == ".in" for name in answers):  # Then `input.txt` is scrap.
            answers = {n: a for n, a in answers.items() if a or n.suffix.lower() == ".in"}
        if not answers:
            cause = say(
                "found no tests; expected pairs of files such as 1.in and 1.ans, input1.txt and "
                "output1.txt, or in/1.txt and out/1.txt"
            )
            raise InputError(cause, file=self.name)
        used = {*answers, *answers.values()}
        self.note_unused([name for name in names if name not in used])
        return self._named(answers, answers_are_optional and not any(answers.values()))

    def note_unused(self, names: list[PurePath]) -> None:
        """Say which files are in no test, as a test may be misnamed."""
        if unused := [name for name in names if not is_code(name) and not is_document(name)]:
            note = say(
                "In {folder}, these files are part of no test: {files}.",
                folder=self.name,
                files=some_of(unused),
            )
            self._on_note(note)

    def _named(self, answers: dict[PurePath, PurePath | None], has_none: bool) -> list[TestFiles]:
        uses = Counter(map(name_for, answers))
        names = {n: name_for(n) if uses[name_for(n)] == 1 else n.as_posix() for n in answers}
        if has_none:
            self._on_note(
                say(
                    "The tests have no answers, so the checker gets an empty third file, and "
                    "could not be tried on a right output."
                )
            )
            (empty := self._runner.new_folder() / "answer").touch()
            return [self.test(names[name], self.root / name, empty) for name in answers]
        return [
            self.test(names[name], self.root / name, self.root / answer if answer else None)
            for name, answer in answers.items()
        ]

    def test(
        self, name: str, input_file: Path, answer: Path | None, *, keep_spaces: bool = False
    ) -> TestFiles:
        if not answer:
            cause = say("this test has no answer, or several; expected one, as 1.ans is for 1.in")
            raise InputError(cause, file=self.shown(input_file))
        plain = self._plain(input_file, keep_spaces), self._plain(answer, keep_spaces)
        self._note_conversion(input_file, plain[0])
        return TestFiles(tidy_name(name), *plain, self.shown(input_file), self.shown(answer))

    def text(self, path: Path) -> bytes:
        """A file's text, however it was saved, in UTF-8 and with plain line ends."""
        try:
            data = read_bytes(str(path.absolute()), TEST_FILE_MEGABYTES)
        except InputError as error:
            raise InputError(error.cause, file=self.shown(path)) from None
        try:
            data = data if _is_plain(data) else decode(data).saved.encode()
        except InputError as error:
            cause = say("this is binary data; expected text")
            raise InputError(cause, file=self.shown(path), line=error.line) from None
        return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")

    def _note_conversion(self, saved: Path, given: Path) -> None:
        """Once: a program that counts bytes can tell an input from the one that was saved."""
        if self._has_converted or given == saved.absolute():
            return
        if _beyond_ascii(saved.read_bytes()) != _beyond_ascii(given.read_bytes()):
            self._has_converted = True
            note = say(
                "The accents or spaces of {file} were converted to plain UTF-8, as those of any "
                "other input will be. A program that counts bytes may give another answer.",
                file=self.shown(saved),
            )
            self._on_note(note)

    def _plain(self, path: Path, keep_spaces: bool) -> Path:
        text = self.text(path) if keep_spaces else self.text(path).replace(_NO_BREAK_SPACE, b" ")
        if text == path.read_bytes():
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


def _beyond_ascii(data: bytes) -> bytes:
    """The bytes of a text's accents and signs, without a byte order mark."""
    unmarked = data.removeprefix(BOM_UTF8).removeprefix(BOM_UTF16_LE).removeprefix(BOM_UTF16_BE)
    return unmarked.translate(None, bytes(range(128)))


def _as_read(data: bytes) -> bytes:
    return tidy(data.decode()).encode()
