"""Writing files whole or not at all."""

import os
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from rejilla.base.errors import RejillaError
from rejilla.base.files import file_name, reason_of
from rejilla.base.messages import say


def refuse_existing(path: Path) -> None:
    """Stop before any work is done if `path` is taken."""
    if os.path.lexists(path):
        cause = say("it exists already; choose another name, or use --force")
        raise RejillaError(cause, file=file_name(path))


def refuse_locked(path: Path) -> None:
    """Stop before any work is done if Windows keeps `path` for a program that has it open."""
    if os.name == "nt" and os.path.isfile(path):
        try:
            path.open("ab").close()
        except OSError as error:
            raise _unwritable(path, error) from None


def refuse_filled(path: Path) -> None:
    """Stop before any work is done unless `path` is free or an empty folder."""
    if not os.path.isdir(path) or any(path.iterdir()):
        refuse_existing(path)


def refuse_read_only(path: Path) -> None:
    """Stop before a file is changed that is marked as not to be, even if this user could."""
    if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
        cause = say("it is read-only; make it writable, or make the change by hand")
        raise RejillaError(cause, file=file_name(path))


def write_file(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Write `data` beside `path`, then move it there. Links, and a file's mode and owner, stay."""
    if not overwrite:
        refuse_existing(path)
    target = Path(os.path.realpath(path))
    with _draft_in(target.parent, path) as draft:
        draft.write_bytes(data)
        _move(draft, target)


def write_folder(path: Path, files: Mapping[str, bytes], *, overwrite: bool = False) -> None:
    """Write `files` into a new or empty folder; with `overwrite`, over their namesakes in any."""
    if not overwrite:
        refuse_filled(path)
    existed = os.path.isdir(path)
    # A folder that exists may be on a disk of its own, or under one that cannot be written.
    with _draft_in(path if existed else path.absolute().parent, path) as draft:
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        if not existed:
            draft.rename(path)
            return
        for name in files:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            _move(draft / name, Path(os.path.realpath(path / name)))


def _unwritable(path: Path, error: OSError) -> RejillaError:
    cause = say("cannot write it: {reason}", reason=reason_of(error))
    return RejillaError(cause, file=file_name(path))


def _move(draft: Path, target: Path) -> None:
    if target.exists() and not _may_be_replaced(target, draft):
        with target.open("r+b" if target.is_file() else "wb") as file:
            file.write(draft.read_bytes())
            file.truncate() if target.is_file() else None
        return
    if target.exists():
        draft.chmod(target.stat().st_mode)
    draft.replace(target)


def _may_be_replaced(target: Path, draft: Path) -> bool:
    """A device, a pipe, a file with several names and another owner's are written in place."""
    old, new = target.stat(), draft.stat()
    is_own = (old.st_uid, old.st_gid) == (new.st_uid, new.st_gid)
    return target.is_file() and old.st_nlink == 1 and is_own


@contextmanager
def _draft_in(folder: Path, path: Path) -> Iterator[Path]:
    """A free name under `folder`, for what will be `path`; whatever is left there is removed."""
    import shutil

    drafts = folder / f".rejilla-{os.urandom(8).hex()}"
    with unwinding():
        try:
            try:
                # On Windows, a file keeps the permissions of a private folder that it leaves.
                drafts.mkdir(0o777 if os.name == "nt" else 0o700)
                yield drafts / "draft"
            finally:
                shutil.rmtree(drafts, ignore_errors=True)
        except OSError as error:
            raise _unwritable(path, error) from None
        finally:  # Only one signal gets through, so it can break only one of the two removals.
            shutil.rmtree(drafts, ignore_errors=True)


@contextmanager
def unwinding() -> Iterator[None]:
    """Inside, a signal that ends the process lets its clean-up run, which no other can stop."""
    is_main = threading.current_thread() is threading.main_thread()
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if is_main else ()
    numbers = (getattr(signal, name) for name in names if hasattr(signal, name))
    handlers = {number: signal.getsignal(number) for number in numbers}
    # A signal that is ignored, as under nohup, or that a caller handles, stays so.
    usual = {n: h for n, h in handlers.items() if h in (signal.SIG_DFL, signal.default_int_handler)}
    is_ending = False

    def end(number: int, frame: object) -> None:
        nonlocal is_ending
        if not is_ending:
            is_ending = True
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    try:
        for number in usual:
            signal.signal(number, end)
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
