"""Building programs in Java."""

import os
import re
import shutil
from itertools import count
from pathlib import Path, PurePosixPath

from rejilla.base.errors import RejillaError
from rejilla.base.messages import say
from rejilla.contest.running.builds import Build, Built, CompileError, ToolError
from rejilla.contest.running.entries import in_order
from rejilla.contest.running.java_doubts import UNDECIDED, Doubts
from rejilla.contest.running.java_libraries import JAVAC_OPTIONS, Libraries
from rejilla.contest.running.java_needs import Needs
from rejilla.contest.running.java_units import JAVA_SUFFIX, Name, Unit
from rejilla.contest.running.toolchains import JDK
from rejilla.contest.storable import name_not_kept, storable

_MAIN_NAME, _MAIN_PARAMETER = b"\x00\x04main", b"([Ljava/lang/String;)V"  # In a class file.
_LACKS_IO = re.compile(r"(?i:variable) IO\b")  # Java 25 has such a class.


def build_java(build: Build) -> Built:
    program = Unit(build.source)
    _check_names(program.types, program.package)
    javac = Path(JDK.tool("javac"))
    if program.has_short_main:
        _check_java_25(build, javac)
    libraries = Libraries(program.project, build, javac)
    needs = Needs(program, build.others, libraries)
    doubts = Doubts(needs, libraries, build)
    for note in doubts.notes():
        build.on_note(note)
    copy = _placed(program.text, (), _file_stem(program), build.folder / "program")
    (classes := build.folder / "classes").mkdir()  # Java 8 makes no such folder.
    class_path = libraries.class_path(classes)
    options = *JAVAC_OPTIONS, "-cp", class_path, "-d", classes
    try:
        build.compile(javac, *options, *_laid_out(needs, build.folder), copy)
    except ToolError as failure:
        if _LACKS_IO.search(failure.said):
            _check_java_25(build, javac)
        else:
            _check_javac(build, javac)
        raise doubts.explained(failure) from None
    main = _main_class(classes, program, copy.stem)
    command = [
        # The first `java` on the PATH may be too old for these classes.
        shutil.which(str(javac.with_stem("java"))) or JDK.tool("java"),
        *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", f"-Xmx{build.megabytes}m"),
        *("-Dfile.encoding=UTF-8", "-Dstdin.encoding=UTF-8", "-Dstdout.encoding=UTF-8"),
        *("-Duser.language=en", "-Duser.country=US", "-Xms32m", "-DONLINE_JUDGE=true"),
        *("-cp", class_path, main),
    ]
    return Built(command)


def _file_stem(program: Unit) -> str:
    """Java wants a public class in a file of its name, which a pupil's file seldom has."""
    if program.is_compact:
        return program.stem if program.stem.isidentifier() else "Main"
    return program.public_type or "Main"


def _main_class(classes: Path, program: Unit, stem: str) -> str:
    marks = [_MAIN_NAME] if program.has_short_main else [_MAIN_NAME, _MAIN_PARAMETER]
    files, preferred = classes.rglob("*.class"), ([stem], [program.stem], program.types)
    if not (mains := [path for path in files if all(m in path.read_bytes() for m in marks)]):
        raise CompileError(say("no class has `public static void main(String[])`"))
    main = min(in_order(mains), key=lambda path: [path.stem not in names for names in preferred])
    return ".".join(main.relative_to(classes).with_suffix("").parts)


def _check_names(types: list[str], package: Name) -> None:
    """Each type becomes a file, and Windows has no `Aux.class`, nor `sum` beside `Sum`."""
    files = [PurePosixPath(*package, f"{each}.class") for each in types]
    for name, place in storable(files).items():
        if name.name != place.name:
            raise RejillaError(name_not_kept(name.name))


def _check_javac(build: Build, javac: Path) -> None:
    """macOS has a `javac` even when it has no Java."""
    try:
        build.compile(javac, "-version")
    except CompileError as error:
        raise JDK.broken("javac", error.cause) from None


def _check_java_25(build: Build, javac: Path) -> None:
    """The pupil's Java may be newer than this computer's, and that is no cause for a verdict."""
    if build.run(javac, _placed("void main() {}", (), "Short", build.folder / "short")).code:
        _check_javac(build, javac)
        cause = say(
            "its `main` or its `IO` needs Java 25, and {tool} is older; install a newer JDK, or "
            "use `public static void main(String[] args)` in a class, and `System.out`",
            tool=f"`{javac}`",
        )
        raise RejillaError(cause)


def _laid_out(needs: Needs, folder: Path) -> list[str | Path]:
    """Save the chosen sources, and give the arguments that lead `javac` to them.

    It looks for a class in a file of its name only if need be, and must be told of any other.
    """
    (sought := folder / "sought").mkdir()
    told, contested = list[Path](), needs.contested
    for package in needs.imported_packages:
        _placed("", package, "$", sought)
    for number, name in enumerate(needs.undecided):
        _placed(UNDECIDED.format(number), name[:-1], name[-1], sought)
    for unit, names in needs.units.items():
        _check_names(unit.types, unit.package)
        proper = unit.public_type or unit.stem
        if unit in contested or any(name != proper and name in unit.types for name in names):
            told.append(_placed(unit.text, unit.package, proper, folder / "told"))
        else:
            _placed(unit.text, unit.package, proper if proper in names else unit.stem, sought)
    return ["-sourcepath", os.pathsep.join(map(str, sorted(sought.iterdir()) or [sought])), *told]


def _placed(text: str, package: Name, name: str, folder: Path) -> Path:
    """Save a source as UTF-8, in the first of the trees in `folder` where its name is free.

    On Windows and macOS, `Sum.java` takes the name `sum.java` too.
    """
    _check_names([name], package)
    paths = (folder.joinpath(str(tree), *package, f"{name}{JAVA_SUFFIX}") for tree in count())
    path = next(path for path in paths if not os.path.isfile(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path
