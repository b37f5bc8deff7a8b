"""`rejilla segments`: draw digits, write and check tables, diagnose a display."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

import click

from rejilla.base.messages import fill, joined, say
from rejilla.cli.firmware import ACTIVE_HELP, ORDER_HELP, check
from rejilla.cli.numbers import Whole
from rejilla.cli.options import (
    font_option,
    force_option,
    json_option,
    print_json,
    require_suffix,
    save,
    seed_option,
    svg_option,
)
from rejilla.cli.speech import locale, note, tell
from rejilla.cli.terminal import colourful
from rejilla.segments import glyphs, picture, report
from rejilla.segments.drill import marked, questions
from rejilla.segments.font import FONTS
from rejilla.segments.table import FORMATS, table_values, width_of, write_table
from rejilla.segments.wiring import ACTIVES, Active, read_order

NAMES = "   a\n f   b\n   g\n e   c\n   d"


@click.group(commands=[check])
def segments() -> None:
    """Draw digits, write and check firmware tables, diagnose a display.

    \b
       a
     f   b     Example:
       g         rejilla segments check examples/firmware.c
     e   c
       d
    """


@segments.command(context_settings={"ignore_unknown_options": True})
@click.argument("text")
@font_option
@svg_option
@force_option
@json_option
def show(text: str, font: str, output: Path | None, force: bool, as_json: bool) -> None:
    """Draw digits, the letters A to F, minus and point, with the segments to light.

    \b
    Example:
      rejilla segments show -3.14 -o pi.svg
    """
    places = glyphs.show(text, font)
    if output:
        require_suffix(output, "svg")
        save(output, picture.draw(text, font).encode(), force)
    if as_json:
        print_json({"glyphs": [glyph._asdict() for glyph in places]})
    else:
        faces = [picture.Face(glyph.segments, [glyph.text, glyph.segments]) for glyph in places]
        print(picture.faces_in_text(faces, shutil.get_terminal_size().columns, colour=colourful()))


@segments.command()
@click.argument("patterns", metavar="SEGMENTS...", nargs=-1, required=True)
@json_option
def read(patterns: tuple[str, ...], as_json: bool) -> None:
    """Say what each set of segments shows, or which digits it is nearest to.

    \b
    Example:
      rejilla segments read bc abdeg abcg
    """
    results = [glyphs.read(pattern) for pattern in patterns]
    if as_json:
        print_json({"patterns": [shown.as_json() for shown in results]})
    else:
        print("\n".join(report.shown_in_text(shown, locale(), colourful()) for shown in results))


@segments.command()
@click.option("--order", default="gfedcba", show_default=True, help=ORDER_HELP)
@click.option(
    "--active", type=click.Choice(ACTIVES), default="high", show_default=True, help=ACTIVE_HELP
)
@font_option
@click.option("--format", type=click.Choice(list(FORMATS)), default="c", show_default=True)
@click.option("--hex", "hexadecimal", is_flag=True, help="Add the letters A to F.")
@json_option
def table(
    order: str, active: Active, font: str, format: str, hexadecimal: bool, as_json: bool
) -> None:
    """Print a lookup table for any wiring.

    \b
    Example:
      rejilla segments table --order abcdefg. --active low --format verilog
    """
    code = write_table(
        order, active, font, format, hexadecimal=hexadecimal, locale="en" if as_json else locale()
    )
    if as_json:
        width = width_of(order, format)
        values = table_values(order, active, font, hexadecimal=hexadecimal, width=width)
        wiring = {"order": read_order(order), "active": active, "font": font}
        print_json({**wiring, "values": values, "code": code})
    else:
        print(code, end="")


@segments.command()
@click.option("--rounds", type=Whole(1), default=10, show_default=True)
@click.option(
    "--font",
    type=click.Choice(list(FONTS)),
    metavar="FONT",
    help="Take only this font's 6, 7 and 9.  [default: any font's]",
)
@seed_option
@json_option
def practice(rounds: int, font: str | None, seed: int | None, as_json: bool) -> None:
    """Practise: type each digit's segments, and get BIEN or MAL. Type q to stop early.

    \b
    Example:
      rejilla segments practice --rounds 5
    """
    speak, answers, right = note if as_json else tell, [], 0
    speak(joined("\n", [say("Type the segments of each digit, in any order; q stops."), NAMES]))
    with suppress(KeyboardInterrupt):
        for _, digit in zip(range(rounds), questions(seed), strict=False):
            speak(joined("\n", ["", say("Which segments show {digit}?", digit=digit)]))
            sys.stdout.flush()
            line = sys.stdin.buffer.readline(1000).decode("utf-8-sig", "replace")
            if not line or line.strip().lower() == "q":
                break
            shape, verdict = marked(digit, line, font)
            right += verdict.right
            answers.append({"digit": digit, "answer": line.strip(), "right": verdict.right})
            score = say("{right} of {asked}", right=right, asked=len(answers))
            speak(fill("{mark}  ({score})", mark="BIEN" if verdict.right else "MAL", score=score))
            if not verdict.right:
                colour = colourful() and not as_json
                speak(report.mistake_in_text(digit, shape, verdict, locale(), colour))
    speak(joined("\n", ["", say("Score: {right} of {asked}", right=right, asked=len(answers))]))
    if as_json:
        print_json({"right": right, "asked": len(answers), "answers": answers})
