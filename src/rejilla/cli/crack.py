"""`rejilla grille crack`: the search, its progress, and Ctrl-C."""

from __future__ import annotations

import os
import signal
import textwrap
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from rejilla.base.messages import joined, say
from rejilla.base.text import printable
from rejilla.cli import INTERRUPTED
from rejilla.cli.conventions import convention_options, inverse_option, named_pairs, slip_options
from rejilla.cli.inputs import file_argument, file_or_value, reading
from rejilla.cli.numbers import Seconds
from rejilla.cli.options import (
    json_option,
    print_json,
    seed_option,
)
from rejilla.cli.speech import note, said, tell
from rejilla.cli.terminal import status_line
from rejilla.grille.breaking.brief import brief_for, languages_named, phrases_of
from rejilla.grille.breaking.setups import too_long
from rejilla.grille.convention import Convention
from rejilla.grille.key import check_size
from rejilla.grille.notation import read_partial_key

if TYPE_CHECKING:
    from rejilla.grille import Candidate, CrackProgress, CrackResult


@click.command()
@file_argument
@click.option(
    "--size",
    type=int,
    metavar="N",
    help="The key's size, such as 8 for 8×8.  [default: all that fit]",
)
@click.option(
    "--language",
    "languages",
    multiple=True,
    metavar="CODE",
    help="es, en, fr, de, ru, el…; may be repeated.  [default: found by the search]",
)
@click.option(
    "--seconds",
    type=Seconds(86_400),
    metavar="S",
    help="Search for up to this long.  [default: a fixed effort]",
)
@seed_option
@click.option("--key", metavar="PARTIAL", help="What is known of the key, with ? for the rest.")
@click.option(
    "--crib",
    multiple=True,
    metavar="WORD",
    help="A word or phrase that the text holds; may be repeated.",
)
@click.option(
    "--turn", type=click.Choice(["cw", "ccw"]), help="The card turns clockwise or anticlockwise."
)
@convention_options
@inverse_option
@slip_options
@json_option
def crack(
    file: str,
    size: int | None,
    seconds: float | None,
    seed: int | None,
    key: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Break a cipher text without its key. Ctrl-C keeps the best so far.

    It finds the size, the language and the convention itself. Options only narrow the search.

    \b
    Example:
      rejilla grille crack examples/cipher.txt
    """
    read_key = partial(read_partial_key, pairs=named_pairs())
    known = None if key is None else file_or_value(key, "--key", read_key)
    given = {name: options.pop(name) for name in ("languages", "crib", "turn")}
    given |= {"size": size, "key": known, "convention": Convention(**options)}
    # These come before the text is read, so that their faults are not put down to its file.
    if size is not None:
        check_size(size)
    languages_named(given["languages"])
    phrases_of(given["crib"])
    with reading(file, 1, too_long()) as cipher:
        brief_for(cipher, **given)  # Refuses a bad text before the slow imports.
    with status_line() as show:
        result = _search(cipher, show, seconds=seconds, seed=seed, **given)
    print_json(result.as_json()) if as_json else _print(result)


def _search(cipher: str, show: Callable[[str], None], **options: Any) -> CrackResult:
    stop, searching = threading.Event(), False

    def interrupt(number: int, frame: object) -> None:
        if stop.is_set() or not searching:
            # An exception in the middle of a compilation would be printed and then ignored.
            if os.isatty(2):
                os.write(2, b"\x1b[?25h\n")  # The spinner hid the cursor.
            os._exit(INTERRUPTED)
        stop.set()

    def report(progress: CrackProgress) -> None:
        nonlocal searching
        searching = progress.searching
        if progress.best:
            show(
                say(
                    "Attempts: {attempts}, in {seconds:.0f} s: {text}",
                    attempts=progress.attempts,
                    seconds=progress.seconds,
                    text=progress.best.words,
                )
            )
        else:
            show(progress.stage)

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        from rejilla.grille.breaking import search

        result = search.crack(cipher, stop=stop, on_progress=report, **options)
    finally:
        signal.signal(signal.SIGINT, before)
    if stop.is_set():
        note(say("Stopped; this is the best so far."))
    return result


def _print(result: CrackResult) -> None:
    tell(joined("\n", [result.verdict, *result.remarks]))
    for rank, candidate in enumerate(result.worth_reading, 1):
        print()
        _print_candidate(rank, candidate)


def _print_candidate(rank: int, candidate: Candidate) -> None:
    size = candidate.key.size
    about = say(
        "{rank}. score {score}, language {language}, size {size}×{size}",
        rank=rank,
        score=candidate.score,
        language=candidate.language,
        size=size,
    )
    rows = {
        say("words"): candidate.words,
        say("text"): candidate.text,
        say("key"): " ".join(candidate.key.rows) if size <= 10 else str(candidate.key),
        say("options"): " ".join(candidate.options),
    }
    tell(joined(" ", [about, candidate.remark]) if candidate.remark else about)
    for name, value in filter(all, rows.items()):
        print(f"   {said(name):9}{textwrap.indent(printable(value), ' ' * 12).lstrip()}")
