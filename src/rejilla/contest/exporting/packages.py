"""Exporting a problem to a judge."""

import io
import zipfile
from collections.abc import Mapping
from typing import Any

from rejilla.base.arguments import require_format
from rejilla.base.errors import InputError
from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED, generate
from rejilla.contest.exporting import kattis, omegaup
from rejilla.contest.registry import load_kit

FORMATS = {"kattis": kattis, "omegaup": omegaup}


def export(
    problem: str, format: str, seed: int = USUAL_SEED, *, partial: bool = False, **choices: Any
) -> dict[str, bytes]:
    """Each file of a `kattis` or `omegaup` package, by its path.

    With `partial`, omegaUp scores each test as a group of its own.
    """
    require_format(format, FORMATS)
    if partial and format != "omegaup":
        raise InputError(say("--partial is for omegaUp packages; expected --format omegaup"))
    kit, cases = load_kit(problem, **choices), list(generate(problem, seed, **choices))
    files = omegaup.package(kit, cases, True) if partial else FORMATS[format].package(kit, cases)
    return {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}


def advice(problem: str, format: str, name: str) -> list[str]:
    """What to know before uploading a package of this name."""
    return list(FORMATS[format].advice(load_kit(problem), name))


def zipped(files: Mapping[str, bytes], folder: str = "") -> bytes:
    """A zip that is the same for the same files, with all of them under `folder`."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for path in sorted(files):
            entry = zipfile.ZipInfo(f"{folder}/{path}" if folder else path)
            entry.external_attr = 0o100644 << 16
            writer.writestr(entry, files[path], zipfile.ZIP_DEFLATED)
    return archive.getvalue()
