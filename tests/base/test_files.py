import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from rejilla.base import cache
from rejilla.base.errors import RejillaError
from rejilla.base.files import read_bytes
from rejilla.base.writing import write_file, write_folder


def test_a_file_is_overwritten_only_when_asked():
    path = Path("kept")
    write_file(path, b"old")
    with pytest.raises(RejillaError, match="exists already"):
        write_file(path, b"new")
    assert path.read_bytes() == b"old"
    write_file(path, b"new", overwrite=True)
    assert path.read_bytes() == b"new"


def test_a_folder_that_fails_halfway_leaves_nothing():
    with pytest.raises(RejillaError, match="cannot write it"):
        write_folder(Path("out"), {"a": b"1", "a/b": b"2"})
    assert list(Path().iterdir()) == []


def test_overwriting_a_folder_keeps_its_other_files():
    write_folder(Path("out"), {"mine": b"1", "a/b": b"2"})
    with pytest.raises(RejillaError, match="exists already"):
        write_folder(Path("out"), {"a/b": b"3"})
    write_folder(Path("out"), {"a/b": b"3"}, overwrite=True)
    assert [Path("out", name).read_bytes() for name in ("mine", "a/b")] == [b"1", b"3"]


def test_a_file_past_the_limit_is_refused():
    Path("large").write_bytes(b"a" * (2**20 + 1))
    with pytest.raises(RejillaError, match="large: it is too large; expected at most 1 MB"):
        read_bytes("large", 1)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], bytes.upper])
def test_a_damaged_cache_file_is_made_again(monkeypatch, damage):
    monkeypatch.setenv("REJILLA_CACHE", "cache")
    assert cache.cached("thing", lambda: b"first") == b"first"
    assert cache.cached("thing", lambda: b"second") == b"first"
    Path("cache/thing").write_bytes(damage(Path("cache/thing").read_bytes()))
    assert cache.cached("thing", lambda: b"third") == b"third"
    assert cache.cached("thing", lambda: b"fourth") == b"third"


def test_overwriting_keeps_a_mode_and_a_link():
    Path("secret").write_text("old")
    Path("secret").chmod(0o600)
    Path("link").symlink_to("secret")
    write_file(Path("link"), b"new", overwrite=True)
    assert Path("link").is_symlink()
    assert (Path("secret").read_text(), Path("secret").stat().st_mode & 0o777) == ("new", 0o600)


def test_an_empty_folder_is_written_without_touching_its_parent():
    # Its parent may be read-only, and here it is a link to another disk if there is one.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.path.isdir("/dev/shm") else None) as far:
        Path("parent").mkdir()
        Path("parent/out").symlink_to(far)
        os.utime("parent", (1, 1))
        write_folder(Path("parent/out"), {"a/b": b"1"})
        assert (os.listdir(far), Path("parent").stat().st_mtime) == (["a"], 1)


def test_a_terminated_write_leaves_nothing():
    code = (
        "import os, pathlib; from rejilla.base.writing import write_file\n"
        "pathlib.Path.replace = lambda *paths: os.kill(os.getpid(), 15)\n"
        "write_file(pathlib.Path('out'), b'1')"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 143
    assert os.listdir() == []


def test_an_output_called_dash_is_not_called_standard_input():
    write_file(Path("-"), b"")
    with pytest.raises(RejillaError, match=r"^-: it exists already"):
        write_file(Path("-"), b"")
