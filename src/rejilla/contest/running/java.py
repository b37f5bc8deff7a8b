"""Building programs in Java."""

import os
import shutil
import zipfile
from functools import partial
from pathlib import Path, PurePosixPath

from rejilla.base.errors import RejillaError
from rejilla.base.messages import say
from rejilla.contest.running.builds import Build, Built, CompileError
from rejilla.contest.running.entries import entries_of
from rejilla.contest.running.java_units import JAVA_SUFFIX, Needs, Unit
from rejilla.contest.running.toolchains import JDK
from rejilla.contest.storable import name_not_kept, storable

_MAIN_CONSTANTS = (b"\x00\x04main", b"([Ljava/lang/String;)V")  # In a class file.
_OPTIONS = ("-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-Xprefer:source")
_SOURCE_FOLDERS = ("src", "src/main/java")
_LIBRARY_FOLDERS = ("lib", "libs", "+libs")  # The last is BlueJ's. NetBeans has `dist/lib`.


def build_java(build: Build) -> Built:
    sources, classes = build.folder / "sources", build.folder / "classes"
    _check_names((program := Unit(build.source)).types)
    javac = Path(JDK.tool("javac"))
    needs = Needs(program, build, partial(_is_javas, build, javac))
    copies = {unit: _placed(unit, unit.stem, sources) for unit in needs.units}
    # Java wants a public class in a file of its name, which a pupil's file seldom has.
    copy = _placed(program, program.public_type or "Main", build.folder / "program")
    class_path = os.pathsep.join(map(str, [classes, *_libraries(program.root, build.folder)]))
    options = *_OPTIONS, "-cp", class_path, "-sourcepath", sources, "-d", classes
    classes.mkdir()  # Java 8 makes no such folder.
    _compile(build, javac, *options, copy, *(copies[unit] for unit in needs.misnamed))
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


def _is_javas(build: Build, javac: Path, name: str, user: Unit) -> bool:
    """Whether `name` means a class of Java's own, given what `user` imports from Java."""
    standard = (each for each in user.imports if each.startswith(("java.", "javax.")))
    imports = "".join(f"import {each};" for each in standard)
    probe = build.folder / "Probe.java"
    probe.write_bytes(f"{imports} class $ {{ {name} x; }}".encode())
    return not build.run(javac, *_OPTIONS, "-cp", ".", probe).code


def _placed(unit: Unit, name: str, sources: Path) -> Path:
    """Save a Java source as UTF-8, in the folder of its package."""
    path = sources.joinpath(*unit.package, f"{name}{JAVA_SUFFIX}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(unit.text.encode())
    return path


def _libraries(root: Path, folder: Path) -> list[Path]:
    """Copies of the project's jars. One in a folder such as `target/` is an old build of it."""
    homes = (name for name in _SOURCE_FOLDERS if root.as_posix().lower().endswith(f"/{name}"))
    tops = [root, *(root.parents[name.count("/")] for name in homes)]
    near = (path for top in tops for each in (top, top / "dist") for path in entries_of(each))
    libs = [path for path in near if path.name.lower() in _LIBRARY_FOLDERS]
    inner = (path for lib in libs for path in entries_of(lib) if os.path.isdir(path))
    files = (path for each in (*tops, *libs, *inner) for path in entries_of(each))
    jars = [path for path in files if path.suffix.lower() == ".jar" and zipfile.is_zipfile(path)]
    return [shutil.copyfile(jar, folder / f"{number}.jar") for number, jar in enumerate(jars)]
