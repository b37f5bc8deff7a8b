"""Building programs in Java."""

import os
import shutil
from pathlib import Path, PurePosixPath

from rejilla.base.errors import RejillaError
from rejilla.base.messages import say
from rejilla.contest.running.builds import Build, Built, CompileError
from rejilla.contest.running.java_libraries import JAVAC_OPTIONS, Libraries, Name
from rejilla.contest.running.java_units import JAVA_SUFFIX, Needs, Unit
from rejilla.contest.running.toolchains import JDK
from rejilla.contest.storable import name_not_kept, storable

_MAIN_CONSTANTS = (b"\x00\x04main", b"([Ljava/lang/String;)V")  # In a class file.


def build_java(build: Build) -> Built:
    sources, classes = build.folder / "sources", build.folder / "classes"
    _check_names((program := Unit(build.source)).types)
    javac = Path(JDK.tool("javac"))
    libraries = Libraries(program.root, build, javac)
    others = _laid_out(Needs(program, build, libraries), sources, build.folder / "misnamed")
    # Java wants a public class in a file of its name, which a pupil's file seldom has.
    copy = _placed(program.text, (), program.public_type or "Main", build.folder / "program")
    class_path = os.pathsep.join(map(str, [classes, *libraries.jars]))
    options = *JAVAC_OPTIONS, "-cp", class_path, "-sourcepath", sources, "-d", classes
    classes.mkdir()  # Java 8 makes no such folder.
    _compile(build, javac, *options, copy, *others)
    mains = [
        p for p in classes.rglob("*.class") if all(m in p.read_bytes() for m in _MAIN_CONSTANTS)
    ]
    if not mains:
        raise CompileError(say("no class has `public static void main(String[])`"))
    preferred = [copy.stem], [program.stem], program.types
    main = min(mains, key=lambda path: ([path.stem not in names for names in preferred], path))
    command = [
        # The first `java` on the PATH may be too old for these classes.
        shutil.which(str(javac.with_stem("java"))) or JDK.tool("java"),
        *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", f"-Xmx{build.megabytes}m"),
        *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en"),
        *("-Duser.country=US", "-Xms32m", "-DONLINE_JUDGE=true", "-cp", class_path),
        ".".join(main.relative_to(classes).with_suffix("").parts),
    ]
    return Built(command)


def _check_names(types: list[str]) -> None:
    """Each type becomes a file, and Windows has no `Aux.class`, nor `sum` beside `Sum`."""
    for name, place in storable([PurePosixPath(f"{each}.class") for each in types]).items():
        if name != place:
            raise RejillaError(name_not_kept(name.name))


def _compile(build: Build, javac: Path, *arguments: str | Path) -> None:
    try:
        build.compile(javac, *arguments)
    except CompileError:
        try:
            build.compile(javac, "-version")  # macOS has a `javac` even when it has no Java.
        except CompileError as error:
            raise JDK.broken("javac", error.cause) from None
        raise


def _laid_out(needs: Needs, sources: Path, misnamed: Path) -> list[Path]:
    """Save what `javac` may look for under `sources`, and give what it must be told of."""
    for package in needs.imported_packages:
        _placed("", package, "$", sources)
    for unit in needs.units:
        if unit not in needs.misnamed:
            _placed(unit.text, unit.package, unit.stem, sources)
    return [_placed(u.text, u.package, u.public_type or u.stem, misnamed) for u in needs.misnamed]


def _placed(text: str, package: Name, name: str, sources: Path) -> Path:
    """Save a Java source as UTF-8, in the folder of its package."""
    path = sources.joinpath(*package, f"{name}{JAVA_SUFFIX}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path
