import json
import os
import pty
import shutil
import signal
import subprocess
from pathlib import Path
from random import Random

import pytest

from tests.support import EXAMPLES, PLAIN, REJILLA, ROOT, as_json, refusal, rejilla

CRACK = ["grille", "crack", EXAMPLES / "cipher.txt", "--seed", 1]


def test_the_sample_needs_no_options():
    done = rejilla("grille", "crack", EXAMPLES / "cipher.txt")
    assert "suspenda la reunion de los delegados" in done.stdout.splitlines()[3]
    assert done.stderr == ""


def test_each_candidates_key_and_turn_give_its_text():
    result = as_json(*CRACK)
    assert set(result) >= {"convincing", "sure", "candidates"}
    assert (result["convincing"], result["candidates"][0]["text"]) == (True, PLAIN)
    for found in result["candidates"]:
        assert set(found) >= {"text", "words", "key", "turn", "language", "score"}
        options = ["--key", " ".join(found["key"]), *found["options"]]
        assert as_json("grille", "decrypt", CRACK[2], *options)["text"] == found["text"]


def test_a_partial_key_is_completed():
    rows = (EXAMPLES / "key.txt").read_text().split()
    known = " ".join(rows[:2] + ["?" * 8] * 6)
    hints = ["--key", known, "--crib", "Reunión", "--language", "es", "--size", 8]
    assert as_json(*CRACK, *hints)["candidates"][0]["key"] == rows


def test_it_says_when_it_has_nothing():
    done = rejilla("grille", "crack", "--seed", 1, stdin="qzjxkvwqpzfjxkqv")
    assert done.stdout.startswith("Found nothing convincing")


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [
        ([], "", "the cipher text is empty"),
        ([], "a" * 2**21, "at most 100,000 letters"),
        ([], "a" * 100_004, "at most 100,000 letters"),
        ([], "a" * 43, "43 letters; expected whole squares"),
        (["--size", 1], "abcd", "the size is 1"),
        (["--language", "ja"], "abcd", "expected one of ca, cs"),
        (["--key", "1??1 ???? ???? ????"], "a" * 16, "clash"),
    ],
    ids=range(7),
)
def test_refusals(options, text, message):
    assert message in refusal("grille", "crack", *options, stdin=text)


def test_on_a_terminal_it_shows_progress_and_ctrl_c_keeps_the_best():
    Path("noise").write_text("".join(Random(1).choices("etaoinshrdlu", k=400)))
    screen, terminal = pty.openpty()
    command = [*REJILLA, "grille", "crack", "noise", "--seconds", "600", "--json"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        while b"Attempts" not in shown:
            shown += os.read(screen, 4096)
        run.send_signal(signal.SIGINT)
        while b"Stopped; this is the best so far." not in shown:
            shown += os.read(screen, 4096)
        result = json.load(run.stdout)
    os.close(screen)
    assert (run.returncode, result["convincing"]) == (0, False)
    assert len(result["candidates"][0]["text"]) > 300  # Less any nulls at the centres.


@pytest.mark.parametrize(
    "damage", [lambda data: data[:100], lambda data: data[:600] + bytes(512) + data[1112:]]
)
def test_a_damaged_cache_is_rebuilt(damage):
    wanted = as_json(*CRACK, "--language", "es")
    cache = Path(shutil.copytree(os.environ["REJILLA_CACHE"], "cache")).absolute()
    model = (cache / "grille-4-es-0").read_bytes()
    for path in filter(Path.is_file, cache.rglob("*")):
        path.write_bytes(damage(path.read_bytes()))
    assert as_json(*CRACK, "--language", "es", env={"REJILLA_CACHE": str(cache)}) == wanted
    assert (cache / "grille-4-es-0").read_bytes() == model


def test_an_unwritable_cache_is_bypassed():
    Path("file").touch()
    result = as_json(*CRACK, "--language", "es", env={"REJILLA_CACHE": "file/cache"})
    assert result["candidates"][0]["text"] == PLAIN


def test_the_compiled_code_is_tied_to_its_constants():
    as_json(*CRACK, "--language", "es")
    shutil.copytree(ROOT / "src", "src")
    cache = Path(shutil.copytree(os.environ["REJILLA_CACHE"], "cache")).absolute()
    path = Path("src/rejilla/grille/breaking/symbols.py")
    path.write_text(path.read_text().replace("UNKNOWN_LETTER = 7", "UNKNOWN_LETTER = 8"))
    before = set(cache.glob("loops-*"))
    as_json(*CRACK, "--language", "es", env={"REJILLA_CACHE": str(cache), "PYTHONPATH": "src"})
    assert len(set(cache.glob("loops-*")) - before) == 1


@pytest.mark.parametrize("setting", ["NUMBA_OPT=0", "NUMBA_DISABLE_JIT=1", "NUMBA_DEBUG_JIT=1"])
def test_the_users_settings_for_numba_change_nothing(setting):
    wanted = as_json(*CRACK, "--language", "es")
    cache = Path(shutil.copytree(os.environ["REJILLA_CACHE"], "cache")).absolute()
    for path in cache.glob("loops-*"):
        path.unlink()
    for more in (dict([setting.split("=")]), {}):
        found = as_json(*CRACK, "--language", "es", env={"REJILLA_CACHE": str(cache)} | more)
        assert found == wanted


def test_a_warm_search_does_not_import_numba():
    as_json(*CRACK)
    assert "numba" not in rejilla(*CRACK, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
