"""Building programs in Java."""

import re
import shutil
from pathlib import Path, PurePosixPath

from rejilla.base.errors import RejillaError
from rejilla.base.messages import say
from rejilla.contest.running.builds import Build, Built, CompileError
from rejilla.contest.running.sources import bare_code, source_text
from rejilla.contest.running.toolchains import JDK
from rejilla.contest.storable import name_not_kept, storable

JAVA_SUFFIX = ".java"
_MAIN_CONSTANTS = (b"\x00\x04main", b"([Ljava/lang/String;)V")  # In a class file.
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]{1,100})")
_PUBLIC_TYPE = re.compile(r"\bpublic\b[^;}]{0,200}?" + _TYPE.pattern)


def build_java(build: Build) -> Built:
    sources, classes = build.folder / "sources", build.folder / "classes"
    for other in build.others:
        if other.suffix.lower() == JAVA_SUFFIX and other.stem != "module-info":
            _placed(source_text(other), other.stem, sources)
    # Java wants a public class in a file of its name, which a pupil's file seldom has.
    text = source_text(build.source)
    public = _PUBLIC_TYPE.search(outline := _outline(text))
    _check_names(declared := _TYPE.findall(outline))
    copy = _placed(text, public[1] if public else "Main", sources)
    options = ["-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8"]
    classes.mkdir()  # Java 8 makes no such folder.
    javac = Path(JDK.tool("javac"))
    _compile(build, javac, *options, "-sourcepath", sources, "-d", classes, copy)
    mains = [
        p for p in classes.rglob("*.class") if all(m in p.read_bytes() for m in _MAIN_CONSTANTS)
    ]
    if not mains:
        raise CompileError(say("no class has `public static void main(String[])`"))
    preferred = [copy.stem], [build.source.stem], declared
    main = min(mains, key=lambda path: ([path.stem not in names for names in preferred], path))
    command = [
        # The first `java` on the PATH may be too old for these classes.
        shutil.which(str(javac.with_stem("java"))) or JDK.tool("java"),
        *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", f"-Xmx{build.megabytes}m"),
        *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en"),
        *("-Duser.country=US", "-Xms32m", "-DONLINE_JUDGE=true", "-cp", str(classes)),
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


def _outline(text: str) -> str:
    """The code that stands outside all braces."""
    depth, kept = 0, []
    for piece in re.split("([{}])", bare_code(text)):
        depth += (piece == "{") - (piece == "}")
        kept += [piece] if depth == 0 else []
    return " ".join(kept)


def _placed(text: str, name: str, sources: Path) -> Path:
    """Save a Java source as UTF-8, in the folder of its package."""
    package = re.search(r"\bpackage\s+([\w.]{1,200})\s*;", _outline(text))
    path = sources.joinpath(*(package[1].split(".") if package else ()), f"{name}.java")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path
