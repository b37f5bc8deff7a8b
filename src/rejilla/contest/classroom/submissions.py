"""Finding each pupil's program among files, folders and zips."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE, name_of, reason_of
from rejilla.base.messages import joined, quote, say
from rejilla.base.text import fold
from rejilla.contest.archives import DAMAGED, ZIP_ROOM, Unpacker, is_zip, tidy_name
from rejilla.contest.classroom.neighbours import needed_by, numbered_twins, taken_parts
from rejilla.contest.classroom.pupils import (
    MOODLE,
    by_pupil,
    class_in,
    distinct_names,
    is_no_work,
    is_tooling,
)
from rejilla.contest.running.entries import some_of, walk
from rejilla.contest.running.java_libraries import JAR_SUFFIX
from rejilla.contest.running.languages import language_of
from rejilla.contest.running.projects import Project, code_in, is_code, uses
from rejilla.contest.running.sources import SOURCE_MEGABYTES
from rejilla.contest.storable import name_not_kept

# In languages that we do not run, or in archives that we do not open.
OTHER_PROGRAMS = (
    *(".ipynb", ".cs", ".vb", ".kt", ".go", ".rs", ".pas", ".rb", ".php", ".ts", ".mjs", ".hs"),
    *(".swift", ".lua", ".pl", ".r", ".m", ".psc", ".sb3", ".rar", ".7z", ".gz"),
)


class Submission(NamedTuple):
    """A pupil's `files`, by their paths in a copy, and the `main` one; or else what was `found`.

    `file` is the program's name as it was handed in. The `fallbacks` are the programs that this one
    uses, and its copies. `rivals` are the others that might have been judged. If this one reads no
    input, `likelier` are the files that may hold the pupil's real program. The `borrowed` files
    lay beside a loose program, and may be the whole class's. So did the `withheld` ones, which it
    seems to need, but which have rows of their own.
    """

    name: str
    file: str
    files: Mapping[PurePath, Path]
    main: PurePath | None
    found: str = ""
    fallbacks: Sequence["Submission"] = ()
    rivals: Sequence[PurePath] = ()
    likelier: Sequence[PurePath] = ()
    borrowed: Sequence[PurePath] = ()
    withheld: Sequence[PurePath] = ()


class Intake:
    """Looks for submissions, and unpacks zips in the folders that `new_folder` gives."""

    def __init__(self, new_folder: Callable[[], Path], on_note: Callable[[str], None]) -> None:
        self._zips, self._on_note = Unpacker(new_folder, ZIP_ROOM, on_note), on_note
        self._taken: set[str] = set()

    def find(self, paths: Sequence[str | os.PathLike[str]]) -> list[Submission]:
        """A zip or a folder that is given alone is a class. Any other path is one pupil."""
        entries = list({os.path.abspath(e): e for e in self._entries(paths)}.values())
        if not entries:
            cause = say("found no submission; expected programs, folders or a zip")
            raise InputError(cause, file=name_of(paths[0]) if paths else None)
        self._taken, pupils = set(map(os.path.abspath, entries)), by_pupil(entries)
        names = distinct_names([pupil[0] for pupil in pupils], self._zips.shown)
        return sorted(map(self._submission, names, pupils), key=lambda found: fold(found.name))

    def _entries(self, paths: Sequence[str | os.PathLike[str]]) -> list[Path]:
        entries = list(map(Path, paths))
        for path in entries:
            if not os.path.exists(path):
                cause = say("there is no such file; expected programs, folders or a zip")
                raise InputError(cause, file=name_of(path))
        if len(entries) == 1 and (folder := self._as_folder(entries[0])):
            entries = class_in(folder, self._inner_folder)
        elif len(entries) == 1:
            return entries
        pupils = (pupil for entry in entries for pupil in self._moodle_class(entry) or [entry])
        return [entry for entry in pupils if not self._is_leftover(entry)]

    def _as_folder(self, entry: Path) -> Path | None:
        return self._zips.unpacked(entry) if is_zip(entry) else entry if entry.is_dir() else None

    def _inner_folder(self, entry: Path) -> Path | None:
        """A pupil's zip that cannot be opened must not stop the class."""
        with suppress(InputError):
            return self._as_folder(entry)
        return None

    def _moodle_class(self, entry: Path) -> list[Path]:
        """The pupils in an entry that is itself a download from Moodle, as for one group."""
        if MOODLE.fullmatch(entry.name) or not (folder := self._inner_folder(entry)):
            return []
        inner = class_in(folder, self._inner_folder)
        return inner if any(MOODLE.fullmatch(each.name) for each in inner) else []

    def _is_leftover(self, entry: Path) -> bool:
        """Whether an entry of a class is no pupil's."""
        if is_tooling(entry):
            return True
        if is_leftover := is_no_work(entry):
            shown = self._zips.shown(entry)
            self._on_note(
                say("{file} was not taken for a pupil, as it is not a program.", file=shown)
            )
        return is_leftover

    def _submission(self, name: str, entries: list[Path]) -> Submission:
        """What the system refuses to read costs only this pupil's row."""
        shown = self._zips.shown(entries[0])
        try:
            return self._chosen(name, shown, entries)
        except OSError as error:
            cause = say("cannot read it: {reason}", reason=reason_of(error))
            return Submission(name, shown, {}, None, _about(Path(error.filename or shown), cause))

    def _chosen(self, name: str, shown: str, entries: list[Path]) -> Submission:
        for document in (entry for entry in entries[1:] if not MOODLE.fullmatch(entry.name)):
            file = self._zips.shown(document)
            self._on_note(say("{file} was taken to be {pupil}'s.", file=file, pupil=name))
        files, unopened = self._files_of(entries)
        programs = (project := Project(files)).mains()
        if damaged := [place for place, path in files.items() if path in self._zips.damaged]:
            return Submission(name, shown, {}, None, _about(damaged[0], DAMAGED))
        if lost := self._lost_name([*files.values()]):
            return Submission(name, shown, files, None, name_not_kept(lost.name))
        if unopened and not programs:
            return Submission(name, shown, {}, None, unopened[0])
        for reason in unopened:
            self._on_note(joined(": ", [name, reason]))
        if len(programs) != 1:
            return Submission(name, shown, files, None, _no_single(programs, files))
        main, used = programs[0], project.used_by(programs[0])
        self._note_large(name, {place: path for place, path in files.items() if place != main})
        unused = [place for place in files if place not in used and _may_be_a_program(place)]
        fallbacks = *project.inner_mains(main), *(copies := project.copies_of(main))
        return self._program(name, files, main)._replace(
            fallbacks=[self._program(name, files, each) for each in fallbacks],
            rivals=[*project.rivals(main), *copies],
            likelier=[] if project.reads_input(main) else unused,
        )

    def _note_large(self, name: str, files: Mapping[PurePath, Path]) -> None:
        if large := [place for place, path in files.items() if _is_too_large(path)]:
            note = say(
                "The program was judged without {files}, as no file of over {most} MB is copied.",
                files=some_of(large),
                most=SOURCE_MEGABYTES,
            )
            self._on_note(joined(": ", [name, note]))

    def _lost_name(self, files: list[Path]) -> PurePath | None:
        """The name that these files use for a source or a folder that had to be renamed."""
        near = {folder for file in files for folder in file.parents}
        for path, old in self._zips.old_names.items():
            is_theirs = path.parent in near and os.path.abspath(path) not in self._taken
            if is_theirs and (is_code(old) or path.is_dir()):
                users = (file for file in files if is_code(file) and file != path)
                if any(uses(user, code_in(user), old) for user in users):
                    return old
        return None

    def _program(self, name: str, files: dict[PurePath, Path], main: PurePath) -> Submission:
        source, borrowed, withheld = files[main], {}, []
        if os.path.abspath(source) in self._taken and not MOODLE.fullmatch(source.name):
            borrowed, withheld = needed_by(source, self._taken), taken_parts(source, self._taken)
        shown = self._zips.shown(source)
        if len(self._taken) > 1 and (twins := numbered_twins(borrowed.values(), source.parent)):
            cause = say(
                "it uses one of {files}, and nothing says which is this pupil's; give each pupil "
                "a folder",
                files=some_of(twins),
            )
            return Submission(name, shown, files, None, cause)
        kept = {p: path for p, path in (borrowed | files).items() if p == main or _is_copied(path)}
        return Submission(name, shown, kept, main, borrowed=list(borrowed), withheld=withheld)

    def _files_of(self, entries: list[Path]) -> tuple[dict[PurePath, Path], list[str]]:
        """A pupil's files, with those in their zips; and why any zip was not opened."""
        files, unopened = dict[PurePath, Path](), list[str]()
        for place, path in (pair for entry in entries for pair in _handed_in(entry).items()):
            if not is_zip(path):
                files[place] = path
                continue
            try:
                root = self._zips.unpacked(path)
                files |= {place / file.relative_to(root): file for file in walk(root)}
            except InputError as error:
                unopened.append(_about(place, error.cause))
        return files, unopened


def _may_be_a_program(place: PurePath) -> bool:
    return bool(language_of(place)) or place.suffix.lower() in OTHER_PROGRAMS


def _about(place: PurePath, cause: str) -> str:
    return joined(": ", [quote(tidy_name(place.name)), cause])


def _no_single(programs: list[PurePath], files: Mapping[PurePath, Path]) -> str:
    if programs:
        return say("found several programs, {names}; expected one", names=some_of(programs))
    if not files:
        return say("found no file; expected a .py, .c, .cpp, .java or .js file")
    return say(
        "found {names}; expected a .py, .c, .cpp, .java or .js file", names=some_of([*files])
    )


def _handed_in(entry: Path) -> dict[PurePath, Path]:
    """The files of an entry, under the names that the pupil gave them."""
    if os.path.isdir(entry):
        return {path.relative_to(entry): path for path in walk(entry)}
    moodle = MOODLE.fullmatch(entry.name)
    return {
        PurePath(moodle["file"] if moodle and moodle["file"][:1].strip(".") else entry.name): entry
    }


def _is_copied(path: Path) -> bool:
    return os.path.isdir(path) or (os.path.isfile(path) and not _is_too_large(path))


def _is_too_large(path: Path) -> bool:
    is_data = os.path.isfile(path) and path.suffix.lower() != JAR_SUFFIX
    return is_data and path.stat().st_size > SOURCE_MEGABYTES * MEGABYTE
