"""The folder that a program runs in."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePath

LONG_AGO = 1_000_000_000  # The date of each copy, so that any write to it shows.


class Workspace:
    """A copy of some files, by their paths in it. A folder among them is only linked."""

    def __init__(self, scratch: Path, files: Mapping[PurePath, Path]) -> None:
        self.root, self._files, self._spoilt = scratch / "work", files, 0
        self._left_out = frozenset[PurePath]()
        self._fill()

    def restore(self, left_out: frozenset[PurePath]) -> None:
        """Undo what a run has changed, so that no test depends on the one before it."""
        if left_out != self._left_out or self._state() != self._clean:
            self._left_out = left_out
            # What cannot be removed now, for its permissions, goes with the scratch folder.
            self._spoilt += 1
            shutil.rmtree(self.root, ignore_errors=True)
            if os.path.lexists(self.root):
                self.root.rename(self.root.with_name(f"spoilt-{self._spoilt}"))
            self._fill()

    def _fill(self) -> None:
        self.root.mkdir(parents=True)
        for name, origin in self._files.items():
            if name in self._left_out:
                continue
            copy = self.root / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if origin.is_dir() and os.name == "nt":  # There, a link takes an administrator.
                shutil.copytree(origin, copy)
            elif origin.is_dir():
                copy.symlink_to(origin.absolute())
            else:
                shutil.copyfile(origin, copy)
                os.utime(copy, (LONG_AGO, LONG_AGO))
        self._clean = self._state()

    def _state(self) -> dict[str, object]:
        state: dict[str, object] = {}
        for folder, folders, files in os.walk(self.root):
            state[folder] = sorted(folders)
            for path in (os.path.join(folder, name) for name in files):
                status = os.lstat(path)
                state[path] = status.st_mode, status.st_size, status.st_mtime_ns
        return state
