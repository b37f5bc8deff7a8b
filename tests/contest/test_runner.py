import os
import subprocess
import sys
from pathlib import Path

import pytest

from rejilla.contest.cases import Case
from rejilla.contest.exercises.exercise import Exercise, Origin
from rejilla.contest.exercises.ours import as_test
from rejilla.contest.judging import tried
from rejilla.contest.running.builds import Built
from rejilla.contest.running.limits import Limit, Limits
from rejilla.contest.running.programs import Runnable
from rejilla.contest.running.runner import Runner
from tests.support import eventually, is_gone

ROOMY = Limits(seconds=60, megabytes=200, output_megabytes=1)
CASE = Case("one", "1\n1\nbc\n", "BIEN\n")


def run(command, text, limits):
    with Runner() as runner:
        return runner.run(command, text.encode(), limits)


def result_of(code, limits):
    test = as_test(Origin("segments", {}, None), CASE.name, lambda: CASE)
    with Runner() as runner:
        return tried(Exercise([test], limits), Runnable(Built(python(code)), runner), test).result


def python(code):
    return [sys.executable, "-c", code]


@pytest.mark.parametrize(
    ("code", "verdict", "reason"),
    [
        ("print('BIEN')", "AC", ""),
        ("import sys; sys.stderr.write('x' * 10**7); print('BIEN')", "AC", ""),
        ("print('MAL')", "WA", "`MAL`, but `bc` shows 1"),
        ("pass", "WA", "the output ends"),
        ("import os; os.write(1, bytes(range(256)))", "WA", "expected BIEN or MAL"),
        ("while True: print('BIEN' * 1000)", "WA", "printed more than 1 MB"),
        ("print('BIEN'); 1 / 0", "RE", "exit code 1: ZeroDivisionError"),
        ("import os; os.kill(os.getpid(), 11)", "RE", "Segmentation fault"),
        ("raise SystemExit('\\x1b[2Jgone')", "RE", "exit code 1: \ufffd[2Jgone"),
        ("import time; x = b'x' * 300_000_000; time.sleep(600)", "MLE", "more than 200 MB"),
        ("x = b'x' * 300_000_000; print('BIEN')", "MLE", "more than 200 MB"),
        ("bytearray(10**18)", "MLE", "more than 200 MB"),
    ],
)
def test_verdicts(code, verdict, reason):
    result = result_of(code, ROOMY)
    assert result.verdict == verdict
    assert reason in result.reason


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "import os, time; os.close(1); os.close(2); time.sleep(600)",
        "import signal, time; signal.signal(15, signal.SIG_IGN); time.sleep(600)",
    ],
)
def test_an_endless_program_is_ended(code):
    assert result_of(code, Limits(0.3, 200)).verdict == "TLE"


def test_a_program_need_not_read_its_input():
    ran = run(python("print('done')"), "x" * 5_000_000, ROOMY)
    assert (ran.code, ran.output, ran.exceeded) == (0, b"done\n", None)


def test_memory_is_the_programs_own():
    ballast = b"x" * 300_000_000
    ran = run(python("print(1)"), "", ROOMY)
    assert (ran.exceeded, len(ballast)) == (None, 300_000_000)


def test_the_memory_of_children_counts():
    code = "import os, time; os.fork(); os.fork(); x = b'x' * 80_000_000; time.sleep(600)"
    assert run(python(code), "", ROOMY).exceeded == Limit.MEMORY


@pytest.mark.parametrize("detached", [False, True])
@pytest.mark.parametrize("ending", ["pass", "while True: print('x' * 1000)"])
def test_children_are_ended_too(detached, ending):
    code = (
        "import pathlib, subprocess\n"
        f"child = subprocess.Popen(['/bin/sleep', '600'], start_new_session={detached}, env={{}})\n"
        f"pathlib.Path('pid').write_text(str(child.pid))\n{ending}"
    )
    assert run(python(code), "", ROOMY).exceeded != Limit.TIME
    assert eventually(lambda: is_gone(int(Path("pid").read_text())))


def test_memory_that_forks_share_counts_once():
    code = (
        "import os, time; x = b'x' * 100_000_000\n"
        "if os.fork() and os.fork(): time.sleep(0.5)\n"
        "else: time.sleep(600)"
    )
    ran = run(python(code), "", ROOMY)
    assert ran.exceeded is None
    assert 95 < ran.megabytes < 130


def test_time_is_cpu_time():
    ran = run(python("import time; time.sleep(1.2)"), "", Limits(1, 200))
    assert (ran.exceeded, ran.seconds < 1) == (None, True)


def test_a_busy_machine_does_not_change_the_verdict():
    hogs = [subprocess.Popen(python("while True: pass")) for _ in range(4 * os.cpu_count())]
    try:
        work = "import time\nwhile time.process_time() < 0.25: pass\nprint('BIEN')"
        result = result_of(work, Limits(0.4, 200))
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert result.verdict == "AC"


def test_a_program_that_kills_its_launcher_spoils_no_other_run():
    code = (
        "import os, pathlib, subprocess, time\n"
        "pathlib.Path('pid').write_text(str(subprocess.Popen(['sleep', '600']).pid))\n"
        "os.kill(os.getppid(), 9); time.sleep(600)"
    )
    with Runner() as runner:
        assert runner.run(python(code), b"", ROOMY).code == -9
        assert eventually(lambda: is_gone(int(Path("pid").read_text())))
        assert runner.run(python("print(1)"), b"", ROOMY).output == b"1\n"


def test_a_run_inherits_only_its_three_files():
    with Runner() as runner:
        runs = [runner.run(["ls", "/proc/self/fd"], b"", ROOMY).output for _ in range(3)]
    assert runs == [b"0\n1\n2\n3\n"] * 3
