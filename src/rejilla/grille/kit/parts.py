"""The grille problem, as the contest kit sees it."""

from functools import partial

from rejilla.base.drawing import Picture
from rejilla.contract.kit import Kit
from rejilla.grille.cipher import squares
from rejilla.grille.convention import Convention, Direction, path_of, positions
from rejilla.grille.key import split_rows
from rejilla.grille.kit import edits, suite, teaching, verify
from rejilla.grille.notation import read_key
from rejilla.grille.picture import four_positions
from rejilla.grille.problem import read, square_of

READINGS = {
    f"{turning} {flag}".strip(): {"turn": turn, "gaps": gaps}
    for gaps, flag in [(False, ""), (True, "--gaps")]
    for turn, turning in [("cw", ""), ("ccw", "--turn ccw")]
}
EXAMPLE = "1  4  1000 0001 0100 0100  amie fgjb kcno pdhl"  # The editorial's.


def explain(convention: Convention, text: str, output: str, case: int) -> tuple[str, Picture]:
    """The card in its four positions, over the cipher text."""
    key, rows = read(text)[case - 1]
    square, views = square_of(rows, path_of(key, convention))[0], []
    for number, holes in enumerate(positions(key, convention), 1):
        cells = [f"{square[c] if c in holes else '░'} " for c in range(key.size**2)]
        reading = f"{number}: {''.join(square[hole] for hole in holes).replace(' ', '')}"
        views.append([*split_rows(cells, key.size), reading])
    width = max(len(line) for view in views for line in view) + 3
    lines = (
        "".join(part.ljust(width) for part in row).rstrip() for row in zip(*views, strict=True)
    )
    return "\n".join(lines), four_positions(key, [cell.strip() for cell in square], convention)


def figure(convention: Convention) -> Picture:
    """The sample, in its four positions."""
    key = read_key(suite.SAMPLE_KEY)
    letters = squares(suite.SAMPLE_TEXT, key.size, path_of(key, convention))[0]
    return four_positions(key, letters, convention, columns=4)


def kit(turn: Direction = "cw", gaps: bool = False) -> Kit:
    def either_reading(text: str) -> list[set[str]] | None:
        return None if gaps else [suite.plain_texts(case, turn) for case in read(text)]

    tests = suite.Tests(turn, gaps)
    return Kit(
        name="grille",
        origin="Cifrado Reticulado, from a Spanish-language programming contest",
        seconds=2,
        megabytes=256,
        validate=verify.validate,
        parse=either_reading,
        check=verify.check,
        suite=tests.suite(),
        small=tests.small,
        simpler=tests.simpler,
        explain=partial(explain, Convention(turn)),
        figure=partial(figure, Convention(turn)),
        readings=READINGS,
        solving={"turn": turn},
        edits=[*(edits.ANTICLOCKWISE if turn == "ccw" else ()), *(edits.GAPS if gaps else ())],
        hints=teaching.HINTS,
        mistakes=teaching.mistakes(turn, gaps),
        example=partial(explain, Convention(turn), EXAMPLE, "", 1),
    )


KIT = kit()
