"""What macOS does otherwise, by its documentation, with stand-ins on Linux. No Mac has run this."""

import os
import sys
from pathlib import Path, PurePosixPath
from types import SimpleNamespace

import psutil
import pytest

from rejilla import RejillaError
from rejilla.base import locales
from rejilla.contest import storable
from rejilla.contest.running import compiler, posix, toolchains
from rejilla.web import networks
from tests.contest.sums import JAVA, PYTHON, TESTS, C, judged
from tests.support import eventually, is_gone, need, written

# It refuses Python a new stack, and counts a peak in bytes.
LAUNCHER = """
import os, resource, runpy, sys, types
def setrlimit(kind, limits, real=resource.setrlimit):
    if kind == resource.RLIMIT_STACK:
        raise ValueError("current limit exceeds maximum limit")
    real(kind, limits)
def wait4(*arguments, real=os.wait4):
    process, status, used = real(*arguments)
    times = {"ru_utime": used.ru_utime, "ru_stime": used.ru_stime}
    return process, status, types.SimpleNamespace(**times, ru_maxrss=used.ru_maxrss * 1024)
resource.setrlimit, os.wait4, sys.platform = setrlimit, wait4, "darwin"
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture(autouse=True)
def _on_a_mac(monkeypatch):
    def for_root_alone(process):
        raise psutil.AccessDenied

    for module in (compiler, locales, networks, posix, storable, toolchains):
        monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": "darwin"}))
    monkeypatch.setattr(posix, "LAUNCH", [*posix.LAUNCH[:-1], "-c", LAUNCHER, posix.LAUNCH[-1]])
    monkeypatch.setattr(psutil.Process, "memory_full_info", for_root_alone)
    written(TESTS, "sum")


@pytest.fixture
def install(monkeypatch):
    """Puts a shell script on the PATH."""
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")

    def installed(name, script):
        written({name: f"#!/bin/sh\n{script}\n"}, "bin")
        Path("bin", name).chmod(0o755)

    return installed


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (PYTHON, "AC"),
        ("print(4)", "WA"),
        ("1 / 0", "RE"),
        ("while True: pass", "TLE"),
        ("import time; time.sleep(600)", "TLE"),
        ("x = b'x' * 300_000_000", "MLE"),
        ("import os, time; os.fork(); x = b'x' * 120_000_000; time.sleep(600)", "MLE"),
    ],
)
def test_verdicts(monkeypatch, source, verdict):
    monkeypatch.setattr(psutil.Process, "status", lambda process: psutil.STATUS_RUNNING)
    assert judged("sum", source, seconds=1, megabytes=200)[0].verdict == verdict


def test_a_program_gets_the_largest_stack_when_python_may_not_set_one():
    source = (
        "import resource\n"
        "now, most = resource.getrlimit(resource.RLIMIT_STACK)\n"
        f"assert now == most\n{PYTHON}"
    )
    assert [result.verdict for result in judged("sum", source)] == ["AC", "AC"]


def test_a_child_ends_with_its_test():
    note = Path("pid").absolute()
    child = "subprocess.Popen(['sleep', '600'])"
    judged("sum", f"import subprocess; open('{note}', 'w').write(str({child}.pid))")
    assert eventually(lambda: is_gone(int(note.read_text())))


def test_c_is_linked_with_its_stack(install):
    gcc, options = need("gcc", "apt install gcc"), Path("options").absolute()
    without_apples_option = "$(echo \"$@\" | sed 's/-Wl,-stack_size,[^ ]*//')"
    install("gcc", f'echo "$@" > {options}; exec {gcc} {without_apples_option}')
    assert judged("sum", C, "sum.c", megabytes=64)[0].verdict == "AC"
    assert "-Wl,-stack_size,0x4000000" in options.read_text().split()


@pytest.mark.parametrize(
    ("tool", "complaint", "name", "source", "advice"),
    [
        ("gcc", "xcrun: error: invalid active developer path", "a.c", C, "xcode-select --install"),
        ("javac", "Unable to locate a Java Runtime.", "a.java", JAVA, "brew install"),
    ],
)
def test_a_compiler_that_is_only_a_stub_is_no_compile_error(
    install, tool, complaint, name, source, advice
):
    install(tool, f"echo {complaint} >&2; exit 1")
    with pytest.raises(RejillaError, match=f"does not work .{complaint}.*macOS.*{advice}"):
        judged("sum", source, name)


def test_names_that_differ_in_case_or_in_how_an_accent_is_stored_are_kept_apart():
    names = list(map(PurePosixPath, ["Ana/a?.py", "ana/a.py", "Jose\u0301.c", "Jos\xe9.c"]))
    places = [str(storable.storable(names)[name]) for name in names]
    assert places == ["Ana/a?.py", "ana (2)/a.py", "Jose\u0301.c", "Jos\xe9 (2).c"]


def test_the_locale_is_the_desktops_when_the_terminal_sets_none(install, monkeypatch):
    install("defaults", 'test "$*" = "read -g AppleLocale" && echo es_MX')
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(locales, "_desktop_locale", locales._desktop_locale.__wrapped__)
    assert locales.regional(*locales.system_wishes()) == "es_MX"


@pytest.mark.parametrize(
    ("line", "gateway"),
    [("gateway: 10.0.0.1", "10.0.0.1"), ("gateway: link#9", "None"), ("", "None")],
)
def test_the_default_route(install, line, gateway):
    install("route", f"printf '   route to: default\\n    {line}\\n  interface: en0\\n'")
    assert str(networks.default_gateway()) == gateway
