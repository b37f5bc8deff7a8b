"""What tests of several parts share."""

import codecs
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from functools import cache
from pathlib import Path

import click
import psutil
import pytest

from rejilla import contest
from rejilla.cli.root import rejilla as root

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
REJILLA = [sys.executable, "-m", "rejilla"]

BOARD = "rBBnR NRnbB nRRnR NRxBr nBRbB"
PLAIN = "suspendalareuniondelosdelegadosdelaregionalguienhaavisadoalapoli"
SAMPLES = [
    ("codenames", (EXAMPLES / "codenames.txt").read_text(), "actor 2\n"),
    ("segments", "3\n1 1 3\nbc\ncb\nabcg\n", "BIEN\nBIEN\nMAL\n"),
    ("segments", (EXAMPLES / "segments.txt").read_text(), "BIEN\nMAL\nBIEN\nBIEN\nMAL\n"),
    ("grille", (EXAMPLES / "grille.txt").read_text(), PLAIN + "\n"),
]

# The ways that people save a text, each of which must read like the text itself.
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "trailing-spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no-last-newline": lambda text: text.rstrip("\n").encode(),
}


def rejilla(*arguments, stdin="", code=0, env=None, command=REJILLA):
    """Run the command, and hold it to an exit code and to no traceback."""
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=600,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert done.returncode == code, done.stdout + done.stderr
    return done


def written(files, folder="."):
    """Save texts or bytes by their paths, and give the folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, name="class.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return name


def commands(command=root, path="rejilla"):
    """Every command, after the words that call it."""
    yield path, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), f"{path} {name}")


def as_json(*arguments, **options):
    done = rejilla(*arguments, "--json", **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def refusal(*arguments, **options):
    """The one line with which the command refuses bad input."""
    done = rejilla(*arguments, code=1, **options)
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1
    return done.stderr.removeprefix("rejilla: ").strip()


def need(thing, packages):
    """The path of a program or a file. Without it a test is skipped, except in CI."""
    found = thing if os.path.isabs(thing) and os.path.exists(thing) else shutil.which(thing)
    if not found:
        _cannot_run(f"{thing} is missing; to get it: {packages}")
    return found


def need_folder(variable, maker):
    """An installation that a script of `.ci` makes."""
    if not os.environ.get(variable):
        _cannot_run(f"{variable} is not set; run `{maker} DIR`, and set it to DIR's full path")
    return Path(os.environ[variable])


def _cannot_run(reason):
    (pytest.fail if os.environ.get("REJILLA_NO_SKIPS") else pytest.skip)(reason)


@cache
def suite(problem, **choices):
    """A problem's usual tests, which are slow to make."""
    return list(contest.generate(problem, **choices))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(condition, seconds=120):
    """Wait for something that another process does."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def workbook(name, **sheets):
    """Save each sheet's rows as an `.xlsx` or an `.ods`, with libraries that are not the reader."""
    (_as_xlsx if name.endswith(".xlsx") else _as_ods)(sheets).save(name)
    return name


def _as_xlsx(sheets):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def _as_ods(sheets):
    from odf import opendocument, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=title))
        for values in rows:
            sheet.addElement(row := table.TableRow())
            for value in values:
                kind = {"valuetype": "string"} if value else {}
                if isinstance(value, int | float):
                    kind = {"valuetype": "float", "value": value}
                row.addElement(cell := table.TableCell(**kind))
                for line in str(value or "").splitlines():
                    cell.addElement(text.P(text=line))
    return book
