"""A set of worksheets, from the teacher's list to the PDF."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rejilla.base.documents import list_in
from rejilla.base.errors import InputError
from rejilla.base.locales import ENGLISH
from rejilla.base.messages import joined, quote, say
from rejilla.base.paper import PAPERS
from rejilla.grille.cipher import RANDOM, message_cells, notes_on_message
from rejilla.grille.classroom.roll import Entry, Reading, roll_of
from rejilla.grille.classroom.sheets import Cards, Worksheet, dealt, label_of, steady_seed
from rejilla.grille.convention import USUAL, Convention
from rejilla.grille.letters import capitals
from rejilla.grille.notation import WrittenKey, read_key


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
    from rejilla.base.drawing.pdf import to_pdf
    from rejilla.grille.classroom.answers import answer_pages
    from rejilla.grille.classroom.pages import Style, pupil_pages

    if paper not in PAPERS:
        raise InputError(say("the paper is {found}; expected a4 or letter", found=quote(paper)))
    cards = Cards(convention, size, None if key is None else read_key(key))
    found = list_in(text, sheet)
    columns = (None if each is None else str(each) for each in (names, messages))
    reading = Reading(table or found.is_a_sheet, lines, header, *columns)
    entries, notes = roll_of(reading.grid(found.text), reading)
    notes = [*notes, *found.notes, *remarks_on(entries, cards)]
    seed = steady_seed(len(entries)) if seed is None else seed
    sheets, cautions = dealt(entries, cards, seed, nulls=nulls, upper=upper)
    style = Style(title or say("Secret message"), convention, upper, bool(reply), locale)
    pages = [page for each in sheets for page in pupil_pages(each, style)]
    pages += answer_pages(sheets, style, seed)
    return Worksheets(to_pdf(pages, PAPERS[paper], locale), sheets, notes + cautions, seed)


def remarks_on(entries: Sequence[Entry], cards: Cards) -> Iterator[str]:
    """What each sheet will lack. A message that can have no sheet is refused."""
    from rejilla.base.drawing.pdf import can_print, printable

    for number, entry in enumerate(entries, 1):
        cards.size_for(entry)
        cells = message_cells(entry.message, cards.convention)
        if lacking := [each for each in cells if not can_print(each + capitals(each))]:
            cause = say(
                "the PDF's font cannot print {text}; expected Latin, Greek or Cyrillic letters",
                text=quote("".join(lacking)),
            )
            raise InputError(cause, line=entry.line)
        if printable(entry.name) != entry.name:
            yield say(
                "The PDF's font cannot print the name {name}, on line {line}; "
                "write it by hand on sheet {number}.",
                name=quote(entry.name),
                line=entry.line,
                number=number,
            )
        label = label_of(number, entry.name)
        yield from (
            joined(": ", [label, n]) for n in notes_on_message(entry.message, cards.convention)
        )
