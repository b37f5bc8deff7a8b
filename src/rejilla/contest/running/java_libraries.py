"""The classes that a Java program gets from Java itself, and from its project's jars."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rejilla.contest.running.builds import Build
from rejilla.contest.running.entries import entries_of

JAVAC_OPTIONS = ("-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-Xprefer:source")
_SOURCE_FOLDERS = ("src", "src/main/java")
_LIBRARY_FOLDERS = ("lib", "libs", "+libs")  # The last is BlueJ's. NetBeans has `dist/lib`.

Name = tuple[str, ...]
"""`java.util` is `("java", "util")`."""


class Libraries:
    """Copies of the `jars` of the project whose sources are in `root`, and their `classes`."""

    def __init__(self, root: Path, build: Build, javac: Path) -> None:
        self._build, self._javac = build, javac
        self.jars, self.classes = list[Path](), set[Name]()
        for number, jar in enumerate(_jars_near(root)):
            with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(jar) as archive:
                self.jars.append(shutil.copyfile(jar, build.folder / f"{number}.jar"))
                files = (name for name in archive.namelist() if name.endswith(".class"))
                self.classes |= {tuple(name.removesuffix(".class").split("/")) for name in files}

    def is_javas(self, name: str, imports: list[str]) -> bool:
        """Whether `name` means a class of Java's own, in a source with these imports."""
        lines = [f"import {each};" for each in imports if each.startswith(("java.", "javax."))]
        probe = self._build.folder / "Probe.java"
        probe.write_bytes("".join([*lines, f"class $ {{ {name} x; }}"]).encode())
        return not self._build.run(self._javac, *JAVAC_OPTIONS, "-cp", ".", probe).code


def _jars_near(root: Path) -> Iterator[Path]:
    """A jar in a folder such as `target/` is an old build of the project, and is left out."""
    homes = (name for name in _SOURCE_FOLDERS if root.as_posix().lower().endswith(f"/{name}"))
    tops = [root, *(root.parents[name.count("/")] for name in homes)]
    near = (path for top in tops for each in (top, top / "dist") for path in entries_of(each))
    libs = [path for path in near if path.name.lower() in _LIBRARY_FOLDERS]
    inner = (path for lib in libs for path in entries_of(lib) if os.path.isdir(path))
    files = (path for each in (*tops, *libs, *inner) for path in entries_of(each))
    return (path for path in files if path.suffix.lower() == ".jar")
