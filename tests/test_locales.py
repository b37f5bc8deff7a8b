"""That everything a person reads is translated, and nothing that a program reads."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rejilla import InputError, grille, translate
from rejilla.base import locales
from rejilla.base.messages import say_count
from tests.support import BOARD, EXAMPLES, REJILLA, ROOT, commands, rejilla
from tools import catalogue

SPANISH = {"LANG": "es_ES.UTF-8"}  # It need not be installed.
ENGLISH_WORDS = re.compile(r"\b(the|is|are|and|of|with|expected|found|Usage|Options|default)\b")
CATALOGUES = sorted(Path(locales.FOLDER).glob("*.po"))


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_a_catalogue_is_complete_and_current(path):
    assert list(catalogue.faults_in(catalogue.read(path), catalogue.template())) == []


def test_each_kind_of_fault_in_a_catalogue_is_found():
    spoilt = catalogue.read(CATALOGUES[0])
    spoilt["line {line}"].string = "línea {linea}"
    spoilt.delete("Copy")
    spoilt.add("Gone", "Ido")
    faults = catalogue.faults_in(spoilt, catalogue.template())
    assert sorted(fault.split(":")[0] for fault in faults) == ["missing", "placeholders", "stale"]


@pytest.mark.parametrize("count", [0, 1, 2, 1_000_000])
def test_plurals(count):
    message = say_count("Read {count:,} word.", "Read {count:,} words.", count=count)
    assert translate(message, "es").endswith("palabra." if count == 1 else "palabras.")


@pytest.mark.parametrize("path", [path for path, _ in commands()])
def test_help_and_misuse_are_in_spanish(path):
    words = path.split()[1:]
    told = rejilla(*words, "--help", env=SPANISH).stdout
    told += rejilla(*words, "--nada", "--tampoco", env=SPANISH, code=2).stderr
    prose = "\n".join(line for line in told.splitlines() if "rejilla " not in line)
    assert ENGLISH_WORDS.findall(re.sub(r"--\S+", "", prose)) == []


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["segments", "check", EXAMPLES / "firmware.c"], 1),
        (["segments", "check", "--seen", "0=abcdeg", "2=abdef"], 1),
        (["segments", "read", "a"], 0),
        (["segments", "table"], 0),
        (["codenames", "clue", BOARD, "--language", "en"], 0),
        (["grille", "crack", EXAMPLES / "cipher.txt", "--seed", "1"], 0),
        (["contest", "check", "codenames", EXAMPLES / "codenames.txt", EXAMPLES / "key.txt"], 1),
    ],
    ids=range(7),
)
def test_results_are_in_spanish_but_json_is_the_same(arguments, code):
    told = rejilla(*arguments, env=SPANISH, code=code)
    assert ENGLISH_WORDS.findall(told.stderr + ("" if "clue" in arguments else told.stdout)) == []
    both = (rejilla("--locale", name, *arguments, "--json", code=code) for name in ("en", "es"))
    assert len({done.stdout for done in both}) == 1


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("path", [path for path, each in commands() if hasattr(each, "commands")])
def test_no_list_of_commands_is_cut_short(path, language):
    told = rejilla("--locale", language, *path.split()[1:], "--help").stdout
    listing = re.split("Commands:|Comandos:", told)[1]
    assert "..." not in listing
    assert listing.strip().endswith(".")


def test_spanish_has_one_word_for_each_thing_and_none_that_only_spain_uses():
    texts = [str(message.string) for message in catalogue.read(CATALOGUES[0])]
    pages = [ROOT / "README.es.md", *ROOT.glob("docs/es/*"), *ROOT.glob("src/**/*.es.md")]
    unwanted = r"negro|juegos|visualizador|coste|rabito|aspa|ordenador|fichero|pulsa|intro"
    unwanted += "|a dos puntos|(?:gira|recorta|pone) la rejilla"
    for text in [*texts, *(page.read_text() for page in pages)]:
        assert not re.findall(rf"\b(?:{unwanted})(?!\w)", text, re.IGNORECASE), text


@pytest.mark.parametrize(
    ("arguments", "stdin", "expected"),
    [
        (["grille", "crack", "--size", "4"], "a", "tiene 1 letra;"),
        (["grille", "crack"], "a", "tiene 1 letra;"),
        (["grille", "encrypt", "--key", "10 0"], "a", "tiene 1 casilla;"),
        (["codenames", "clue", "rrrrr"], "", "rejilla: TABLERO:"),
        (["codenames", "clue", BOARD, "--words", "-"], "at\nto\nb2\n", "se omitió 1 caso,"),
        (["segments", "table"], "", "activo en alto; fuente estándar."),
        (["segments", "check", EXAMPLES / "firmware.c"], "", "fuente estándar."),
    ],
)
def test_counts_and_names_read_as_spanish(arguments, stdin, expected):
    command = [*REJILLA, "--locale", "es", *map(str, arguments)]
    told = subprocess.run(command, input=stdin, capture_output=True, text=True)
    assert expected in told.stdout + told.stderr


def test_the_option_overrides_the_system():
    assert "Usage" in rejilla("--locale", "en", "grille", "--help", env=SPANISH).stdout
    assert "línea 1" in rejilla("solve", "grille", stdin="x", env=SPANISH, code=1).stderr


def test_the_library_speaks_english_unless_it_is_asked(monkeypatch):
    monkeypatch.setenv("LANG", SPANISH["LANG"])
    with pytest.raises(InputError, match="the message is empty") as caught:
        grille.encrypt("", "10 00")
    assert "vacío" in translate(caught.value.message, "es")


def test_a_third_language_is_one_file(monkeypatch):
    shutil.copytree(locales.FOLDER, "locale")
    Path("locale/fr.po").write_text(Path("locale/es.po").read_text().replace("ARRIBA", "HAUT"))
    monkeypatch.setattr(locales, "FOLDER", str(Path("locale").absolute()))
    assert b"HAUT" in grille.draw("10 00", locale="fr_CA")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("contest hint grille 0", "es `0`; se esperaba un número entero de 1 en adelante."),
        ("contest stress grille a.py --seconds nan", "es `nan`; se esperaba un número de seg"),
        ("web --port x", "es `x`; se esperaba un número entero de 0 a 65535."),
        ("contest judge grille a.py --seconds 0", "segundos mayor que 0 y de hasta 3600"),
    ],
)
def test_a_numbers_limits_are_told_in_words(words, expected):
    spanish, command = {"LANG": "es_MX.UTF-8"}, words.split()
    assert expected in rejilla(*command, code=2, env=spanish).stderr
    assert not re.search("x[<>]|<=", rejilla(*command, "--help", env=spanish).stdout)
