import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from rejilla import contest
from tests.support import (
    EXAMPLES,
    REJILLA,
    as_json,
    eventually,
    is_gone,
    refusal,
    rejilla,
    suite,
)

ATTEMPT, INPUT = EXAMPLES / "attempt.py", EXAMPLES / "codenames.txt"


def test_validate():
    assert as_json("contest", "validate", "codenames", INPUT) == {"valid": True}
    message = refusal("contest", "validate", "segments", stdin="1\r\n1\r\nbc\r\n")
    assert message.startswith("standard input, line 1: ")
    assert "CRLF" in message


def test_check():
    check = ["contest", "check", "codenames", INPUT, "-"]
    assert rejilla(*check, stdin="zeta 2\r\n".encode("utf-16")).stdout == "AC\n"
    assert rejilla(*check, stdin="cheat 3", code=1).stdout.startswith("WA: board 1: `h` reveals")
    assert as_json(*check, stdin=bytes(range(256)), code=1)["verdict"] == "WA"
    assert refusal("contest", "check", "grille", INPUT, "-").startswith(f"{INPUT}, line 2")


def test_generate_writes_the_same_suite_in_any_process():
    rejilla("contest", "generate", "segments", "-o", "tests")
    wanted = {f"{c.name}.in": c.input for c in suite("segments")}
    wanted |= {f"{c.name}.ans": c.answer for c in suite("segments")}
    assert {path.name: path.read_text() for path in Path("tests").glob("[!.]*")} == wanted
    assert "exists already" in refusal("contest", "generate", "segments", "-o", "tests")


def test_judge_prints_a_table():
    lines = rejilla("contest", "judge", "segments", ATTEMPT, code=1).stdout.splitlines()
    assert lines[0].split() == ["Test", "Verdict", "Time", "Memory"]
    assert lines[1].split()[:2] == ["01-sample-1", "AC"]
    assert lines[-6] == "WA: 9 of 16 tests passed."
    stopped = as_json("contest", "judge", "segments", ATTEMPT, "--stop", code=1)["tests"]
    assert [test["verdict"] for test in stopped] == ["AC"] * (len(stopped) - 1) + ["WA"]


def test_judge_takes_a_command():
    Path("solution.py").write_text(rejilla("contest", "submission", "grille").stdout)
    done = rejilla("contest", "judge", "grille", "--", sys.executable, "-S", "solution.py")
    assert done.stdout.endswith("AC: 8 of 8 tests passed.\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_judge_ends_the_program(number):
    program = ["sh", "-c", "echo $$ > draft; mv draft pid; exec sleep 600"]
    command = [*REJILLA, "contest", "judge", "segments", "--seconds", "600", "--", *program]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as judge:
        eventually(Path("pid").exists)
        judge.send_signal(number)
        assert judge.stderr.read() == b""
    assert judge.returncode == 128 + number
    assert eventually(lambda: is_gone(int(Path("pid").read_text())))


def test_a_judge_under_nohup_outlives_its_terminal():
    program = ["sh", "-c", "touch started; until [ -e go ]; do sleep 0.05; done"]
    command = [*REJILLA, "contest", "judge", "segments", "--stop", "--seconds", "600"]
    with subprocess.Popen(["nohup", *command, "--", *program], stdout=subprocess.PIPE) as judge:
        eventually(Path("started").exists)
        judge.send_signal(signal.SIGHUP)
        Path("go").touch()
        assert b"WA: 0 of " in judge.stdout.read()
    assert judge.returncode == 1


def test_stress_saves_under_a_free_name():
    Path("failing-segments.in").write_text("mine")
    done = rejilla("contest", "stress", "segments", ATTEMPT, "--seed", 1, code=1)
    assert done.stdout.startswith("WA: answer 1: `BIEN`, but")
    assert Path("failing-segments.in").read_text() == "mine"
    assert contest.solve("segments", Path("failing-segments-2.in").read_text()) == "MAL\n"
    assert Path("failing-segments-2.svg").exists()


def test_export_to_a_zip_or_a_folder():
    export = ["contest", "export", "segments", "--format"]
    assert "upload form" in rejilla(*export, "omegaup", "-o", "o.zip").stderr
    assert "statements/es.markdown" in zipfile.ZipFile("o.zip").namelist()
    assert "exists already" in refusal(*export, "omegaup", "-o", "o.zip")
    rejilla(*export, "kattis", "-o", "digits")
    rejilla(*export, "kattis", "-o", "digits.zip")
    with zipfile.ZipFile("digits.zip") as archive:
        assert "digits/problem.yaml" in archive.namelist()
        assert all(archive.read(name) == Path(name).read_bytes() for name in archive.namelist())


LOOPING = """
import os, pathlib
if os.fork():
    os.fork()
else:
    os.setsid()
pathlib.Path({folder!r}, str(os.getpid())).touch()
while True:
    pass
"""


@pytest.mark.parametrize("command", ["judge", "grade", "stress"])
@pytest.mark.parametrize("signals", ["INT INT", "TERM TERM", "HUP TERM", "KILL"])
def test_no_process_outlives_the_judge(command, signals):
    pids, scratch = Path("pids").absolute(), Path("scratch").absolute()
    pids.mkdir()
    scratch.mkdir()
    Path("loop.py").write_text(LOOPING.format(folder=str(pids)))
    limit = "--time-limit" if command == "stress" else "--seconds"
    arguments = [*REJILLA, "contest", command, "segments", "loop.py", limit, "600"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, env=environment) as judge:
        eventually(lambda: len(os.listdir(pids)) == 3)
        for name in signals.split():
            judge.send_signal(getattr(signal, f"SIG{name}"))
            time.sleep(0.005)
        assert judge.stderr.read() == b""
    assert eventually(lambda: all(is_gone(int(pid)) for pid in os.listdir(pids)))
    assert signals == "KILL" or not os.listdir(scratch)
