"""The commands and the page on Windows, under Wine, from a clone with CRLF line ends."""

import json
import re
import socket
from pathlib import Path

import pytest

from rejilla.web.networks import default_gateway, network_addresses
from tests.support import EXAMPLES, eventually, rejilla, written
from tests.systems.jobs import each_job, hold_to_this_installation, use_the_page
from tests.systems.wine import CTRL_C, CTRL_Z, console
from tests.web.serving import NOISE, Server

FIRMWARE = (EXAMPLES / "firmware.c").read_text()


def test_the_clone_has_crlf_line_ends(windows):
    for name in ("run.py", "src/rejilla/locale/es.po", "examples/codenames.txt"):
        data = next(windows.drive.glob(f"*/rejilla/{name}")).read_bytes()
        assert data.count(b"\r\n") == data.count(b"\n") > 0


@each_job
def test_a_job(windows, job):
    hold_to_this_installation(job, windows.run_py)


def test_a_double_click_serves_the_page_until_ctrl_c(windows, monkeypatch):
    # The browser is a stand-in, which keeps the address that it was asked to open.
    monkeypatch.setenv("BROWSER", "cmd /c echo %s > opened.txt")
    with console(*windows.run_py) as window:
        address = window.wait_for(r"(http://127.0.0.1:\d+/)\s")[1]
        use_the_page(server := Server(window.process, address))
        assert Path("opened.txt").read_text().strip() == address
        with server.request("/api/grille_crack", {"cipher": NOISE, "name": "long"}) as events:
            next(event for event in map(json.loads, events) if event.get("searching"))
            window.type(CTRL_C)
            assert window.exit_code() == 0
        assert window.text.endswith("Ctrl-C stops it.\n^C")
        eventually(lambda: not windows.running("python.exe"), 20)


def test_a_busy_port_is_left_for_a_free_one(windows):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with console(*windows.run_py, "web", "--no-browser", "--port", str(port)) as window:
            assert int(window.wait_for(r"127.0.0.1:(\d+)/")[1]) != port


@pytest.mark.parametrize(
    ("locale", "width"),
    [("es_MX", 612), ("es_AR", 595), ("es_CO", 612), ("es_CL", 612), ("es_PE", 595)],
)
def test_a_latin_american_system_gets_spanish_and_its_paper(windows, locale, width):
    # Wine takes its locale from a variable, which a real Windows would not have.
    code = """
import os, sys
for name in ("LC_ALL", "LANG"):
    del os.environ[name]
sys.argv[1:] = ["grille", "draw", "--key", "1 8 10 12", "-o", "card.pdf"]
sys.stderr = sys.stdout
from rejilla.cli import main
main()
"""
    assert windows.script(code, env={"LC_ALL": f"{locale}.UTF-8"}) == "Se escribió card.pdf."
    assert re.search(rb"MediaBox \[ 0 0 (\d+)", Path("card.pdf").read_bytes())[1] == b"%d" % width


def test_a_pattern_names_files(windows):
    written({"one.c": FIRMWARE, "two [2].c": FIRMWARE.replace("0x75", "0x7D"), "a.txt": "1\n1\nbc"})
    expected = rejilla("segments", "check", "one.c", "two [2].c", code=1).stdout
    assert windows.rejilla("segments", "check", "*.c", code=1).stdout == expected
    assert windows.rejilla("solve", "segments", "?.txt").stdout == "BIEN\n"
    assert "Several files" in windows.rejilla("solve", "segments", "*.c", code=2).stderr
    assert "no such file" in windows.rejilla("segments", "check", "*.ino", code=1).stderr


def test_a_message_is_no_pattern(windows):
    written({"hola": ""})
    windows.rejilla(
        "grille", "draw", "--key", "1 8 10 12", "--message", "h?", "--keep", "-o", "a.svg"
    )
    assert ">?<" in Path("a.svg").read_text()


def test_a_closed_pipe(windows):
    written({"long.txt": "hola " * 100_000})
    code = """
import subprocess, sys
command = [sys.executable, "-m", "rejilla", "grille", "encrypt", "long.txt", "--key", "1 8 10 12"]
process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
process.stdout.close()
print(process.stderr.read(), process.wait())
"""
    assert windows.script(code) == "b'' 141"


@pytest.mark.parametrize("piped", [FIRMWARE, None], ids=["firmware", "nothing"])
def test_seen_reads_a_pipe_only_if_something_comes(windows, piped):
    arguments = ["segments", "check", "--seen", "6=acefg"]
    code = f"""
import subprocess, sys
process = subprocess.Popen([sys.executable, "-m", "rejilla", *{arguments}], stdin=subprocess.PIPE)
if piped := {piped!r}:
    process.communicate(piped.encode())
process.wait()
"""
    said = windows.script(code)
    assert said == rejilla(*arguments, stdin=piped or "", code=1).stdout.strip()
    assert ("0x7D" in said) == bool(piped)


@pytest.mark.parametrize("command", ["solve grille", "grille crack", "contest validate grille"])
def test_a_folder_for_a_file(windows, command):
    Path("tests").mkdir()
    arguments = [*command.split(), "tests"]
    assert windows.rejilla(*arguments, code=1).stderr == rejilla(*arguments, code=1).stderr


def test_typed_input_ends_with_ctrl_z(windows):
    with console(*windows.run_py, "solve", "segments") as window:
        window.wait_for("end it with Ctrl-Z")
        window.answer(f"1\r1\rbc\r{CTRL_Z}\r")
        window.wait_for("BIEN")
        assert window.exit_code() == 0


def test_a_file_is_written_in_no_private_folder(windows):
    # Python 3.12.4 and later give a folder of mode 0o700 a private list of permissions, which a
    # file keeps when it is moved. Wine has no such lists, so the mode is what can be seen.
    code = """
import sys
sys.addaudithook(lambda event, values: event == "os.mkdir" and print(oct(values[1])))
sys.argv[1:] = ["segments", "show", "8", "--json", "-o", "eight.svg"]
from rejilla.cli import main
main()
"""
    assert set(re.findall(r"0o\d+", windows.script(code))) == {"0o777"}
    assert Path("eight.svg").exists()


def test_the_default_route_is_the_one_that_linux_has(windows):
    code = "from rejilla.web.networks import *; print(default_gateway(), network_addresses()[:1])"
    assert windows.script(code) == f"{default_gateway()} {network_addresses()[:1]}"
