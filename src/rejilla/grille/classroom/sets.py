"""A set of worksheets, from the teacher's list to the PDF."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import TYPE_CHECKING

from rejilla.base.documents import list_in
from rejilla.base.errors import InputError, located
from rejilla.base.locales import ENGLISH
from rejilla.base.messages import joined, quote, say
from rejilla.base.paper import PAPERS
from rejilla.grille.cipher import RANDOM, message_cells, notes_on_message
from rejilla.grille.classroom.roll import Entry, Reading, Roll, roll_of
from rejilla.grille.classroom.sheets import Cards, Worksheet, dealt, label_of, steady_seed
from rejilla.grille.convention import USUAL, Convention
from rejilla.grille.letters import capitals, flattened_in, letters_of
from rejilla.grille.notation import WrittenKey, read_key

if TYPE_CHECKING:
    from rejilla.grille.classroom.pages import Style


@dataclass(frozen=True)
class Worksheets:
    """A set, as a PDF and as data, with remarks for the teacher and the seed that repeats it."""

    pdf: bytes
    sheets: list[Worksheet]
    notes: list[str]
    seed: int | None = None


def worksheets(
    text: str | bytes,
    convention: Convention = USUAL,
    *,
    table: bool = False,
    sheet: str | int | None = None,
    lines: bool = False,
    header: bool | None = None,
    names: str | int | None = None,
    messages: str | int | None = None,
    size: int | None = None,
    key: WrittenKey | None = None,
    reply: bool = False,
    seed: int | None = None,
    title: str | None = None,
    nulls: str = RANDOM,
    upper: bool = True,
    paper: str = "a4",
    locale: str = ENGLISH,
) -> Worksheets:
    """Worksheets from a list of messages, or from a table of names and messages.

    `text` may also be the bytes of a file, such as a workbook. `table` says that a spreadsheet
    saved it. The other keywords are the options of `rejilla grille worksheets`.
    """
    from rejilla.grille.classroom.pages import Style

    if paper not in PAPERS:
        raise InputError(say("the paper is {found}; expected a4 or letter", found=quote(paper)))
    cards = Cards(convention, size, None if key is None else read_key(key))
    found = list_in(text, sheet)
    columns = (None if each is None else str(each) for each in (names, messages))
    reading = Reading(table or found.is_a_sheet, lines, header, *columns)
    entries, notes = roll_of(reading.grid(found.text), reading)
    style = Style(title or "", convention, upper, bool(reply), locale)
    return set_of(Roll(entries, [*notes, *found.notes]), cards, style, seed, nulls, paper)


def set_of(
    roll: Roll, cards: Cards, style: "Style", seed: int | None, nulls: str, paper: str
) -> Worksheets:
    """The set for a list that has been read."""
    from rejilla.base.drawing.pdf import to_pdf
    from rejilla.grille.classroom.answers import answer_pages
    from rejilla.grille.classroom.pages import pupil_pages

    notes = [*roll.notes, *remarks_on(roll.entries, cards)]
    seed = steady_seed(len(roll.entries)) if seed is None else seed
    sheets, cautions = dealt(roll.entries, cards, seed, nulls=nulls, upper=style.upper)
    style = style._replace(title=style.title or say("Secret message"))
    pages = [page for each in sheets for page in pupil_pages(each, style)]
    pages += answer_pages(sheets, style, seed)
    return Worksheets(to_pdf(pages, PAPERS[paper], style.locale), sheets, notes + cautions, seed)


def remarks_on(entries: Sequence[Entry], cards: Cards) -> Iterator[str]:
    """What each sheet will lack. A message that can have no sheet is refused."""
    from rejilla.base.drawing.pdf import can_print, printable, require_printable

    for number, entry in enumerate(entries, 1):
        cards.size_for(entry)
        cells = message_cells(entry.message, cards.convention)
        both_cases = (each + capitals(each) for each in cells)
        with located(line=entry.line):
            require_printable("".join(filterfalse(can_print, both_cases)))
        if printable(entry.name) != entry.name:
            yield say(
                "The PDF's font cannot print the name {name}, on line {line}; "
                "write it by hand on sheet {number}.",
                name=quote(entry.name),
                line=entry.line,
                number=number,
            )
        label = label_of(number, entry.name)
        yield from (joined(": ", [label, note]) for note in _on_signs(entry, cards))


def _on_signs(entry: Entry, cards: Cards) -> Iterator[str]:
    """No option keeps a sign that the font lacks, such as an emoji."""
    from rejilla.base.drawing.pdf import can_print

    message = " ".join(entry.message.split())
    yield from notes_on_message("".join(filter(can_print, message)), cards.convention)
    lacking = "".join(filterfalse(can_print, message))
    if dropped := "".join(filterfalse(letters_of, lacking)):
        yield say("The PDF's font cannot print {text}, which was dropped.", text=quote(dropped))
    for sign in filter(letters_of, flattened_in(lacking)):
        yield say(
            "The PDF's font cannot print {sign}, which became {digits}.",
            sign=quote(sign),
            digits=quote(letters_of(sign)),
        )
