"""One search, in a process of its own: `python -m rejilla.web.searcher`.

The first line of standard input is the form. Each line of output is an event for the page. The
search stops when standard input closes, so it cannot outlive the server.
"""

import json
import os
import sys
import threading
import time
from contextlib import suppress

import psutil

from rejilla.grille import Candidate, CrackProgress, crack
from rejilla.grille.convention import in_words
from rejilla.grille.key import LARGEST, SMALLEST
from rejilla.web.form import FieldError, Form, Json, blame
from rejilla.web.keys import convention_fields, fields_of
from rejilla.web.wording import to_json

LONGEST_SECONDS = 120
SECONDS_BETWEEN_EVENTS = 0.15


def main() -> None:
    with suppress(OSError, psutil.Error):  # The page's other requests come first.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    form, stop = Form(json.loads(sys.stdin.buffer.readline())), threading.Event()
    last_event, searching = 0.0, False
    # On Windows, a library hangs as it loads if another thread is reading standard input.
    leash = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait_for_stop() -> None:
        while os.read(leash, 1):
            pass
        stop.set()
        if not searching:  # There is no best to keep yet, and a compilation cannot be stopped.
            os._exit(0)

    def report(progress: CrackProgress) -> None:
        nonlocal last_event, searching
        searching = progress.searching
        if progress.best is None or time.monotonic() - last_event > SECONDS_BETWEEN_EVENTS:
            last_event = time.monotonic() if progress.best else 0.0
            best = progress.best and _candidate(progress.best)
            _emit(progress._asdict() | {"best": best})

    threading.Thread(target=wait_for_stop, daemon=True).start()
    deadline = threading.Timer(LONGEST_SECONDS, stop.set)
    deadline.daemon = True
    deadline.start()
    try:
        with blame("cipher"):
            result = crack(
                form.text("cipher"),
                size=form.optional("side", SMALLEST, LARGEST),
                languages=form.text("tongue").split(),
                crib=form.text("crib", 200).strip(),
                stop=stop,
                on_progress=report,
            )
    except FieldError as fault:
        _emit(fault.as_json())
    else:
        _emit(
            {
                "convincing": result.convincing,  # The page knows a stored result by this start.
                "sure": result.sure,
                "readable": result.readable,
                "stopped": stop.is_set(),
                "verdict": result.verdict,
                "notes": result.remarks,
                "candidates": list(map(_candidate, result.worth_reading)),
            }
        )


def _candidate(candidate: Candidate) -> Json:
    shown = {name: getattr(candidate, name) for name in ("words", "language", "score", "remark")}
    fields = fields_of(candidate.key) | convention_fields(candidate.convention)
    return shown | {"fields": fields, "convention": in_words(candidate.convention)}


def _emit(event: Json) -> None:
    try:
        sys.stdout.buffer.write(to_json(event))
        sys.stdout.flush()
    except OSError:  # The server has gone.
        os._exit(0)


if __name__ == "__main__":
    main()
