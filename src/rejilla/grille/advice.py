"""Why a cipher text does not fit, and what was assumed of one that does.

An option is advised only if the text has been read with it, and fits.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, joined, say, say_count
from rejilla.grille.convention import Convention, path_of
from rejilla.grille.key import Key
from rejilla.grille.layout import SHAPES, Pasted, Shape

SMALLEST_NEAR_MISS = 4  # Nearly any length is one letter from fitting a smaller card.


def refuse_empty(pasted: Pasted, convention: Convention) -> None:
    if not (pasted.as_it_stands if convention.keep else pasted.letters_and_unread).cells:
        raise no_letters()


def no_letters() -> InputError:
    """The complaint about an empty cipher text."""
    return InputError(say("the cipher text is empty; expected letters or digits"), line=1)


def near_miss(pasted: Pasted, size: int | None = None) -> str | None:
    """How a text falls just short of whole squares, or just over."""
    letters, rows = len(pasted.letters_and_unread.cells), list(map(len, pasted.lines))
    usual_row = Counter(rows).most_common(1)[0][0] if len(rows) >= SMALLEST_NEAR_MISS else 0
    side = size or max(isqrt(letters + 1), usual_row)
    if side < SMALLEST_NEAR_MISS:
        return None
    if (letters + 1) % side**2 == 0 and side % 2 == 0:
        return one_letter_off(side, is_short=True)
    if letters > side**2 and letters % side**2 == 1:
        return one_letter_off(side, is_short=False)
    return _amiss_in_the_rows(rows, side) if usual_row == side else None


def one_letter_off(size: int, *, is_short: bool) -> str:
    if is_short:
        return say("the cipher text is one letter short of {size}×{size}", size=size)
    return say("the cipher text has one letter too many for {size}×{size}", size=size)


def note_on_a_near_miss(pasted: Pasted, size: int | None) -> list[str]:
    miss = near_miss(pasted, size)
    return [say("Note: {remark}.", remark=miss)] if miss else []


def _amiss_in_the_rows(rows: list[int], side: int) -> str | None:
    shape = Shape(side)
    odd_ones = [n for n, length in enumerate(rows) if length not in (side, shape.row_length(n))]
    if not odd_ones and (len(rows) + 1) % side == 0:
        return say(
            "a row is missing: there are {count} rows of {size} letters", count=len(rows), size=side
        )
    if len(odd_ones) != 1 or len(rows) % side or (length := rows[odd_ones[0]]) > side:
        return None
    last = say("the last row")
    return say(
        "{row} is short: it has {count} of {size} letters, so write `?` for each one that it lacks",
        row=last if odd_ones == [len(rows) - 1] else say("row {number}", number=odd_ones[0] + 1),
        count=length,
        size=side,
    )


def _fills(pasted: Pasted, shape: Shape, convention: Convention) -> bool:
    copy = pasted.copy_for(shape, convention)
    return copy is not None and copy.fills(shape, convention)


def _fits_kept(pasted: Pasted, shape: Shape, convention: Convention) -> bool:
    kept = replace(convention, keep=True)
    is_open = not convention.keep and not convention.side_by_side
    # One line fits too many sizes once spaces are put at its end.
    is_telling = pasted.as_it_stands.fills(shape, kept) or len(pasted.as_it_stands.rows) > 1
    return is_open and pasted.looks_kept and is_telling and _fills(pasted, shape, kept)


def _fits_with_centres(pasted: Pasted, shape: Shape, convention: Convention) -> bool:
    return shape.block < shape.size**2 and _fills(pasted, Shape(shape.size, True), convention)


def not_side_by_side(size: int | None) -> str:
    if size is None:
        return say("the lines are not blocks side by side; expected a row of every block on each")
    return say(
        "the lines are not blocks side by side; expected {size} lines, "
        "each with a row of every block",
        size=size,
    )


def misfit(pasted: Pasted, shape: Shape, convention: Convention) -> str:
    """Why no key of this shape can have written the text, and what would mend that."""
    if _fits_with_centres(pasted, shape, convention):
        return say(
            "the squares are full, centre and all; say what the centre holds, "
            "with {centre_option} and "
            "`first`, `last` or `null`",
            centre_option=Option("--centre"),
        )
    if shape.has_centre and _fills(pasted, Shape(shape.size), convention):
        return say(
            "the squares have no letter at the centre; use {centre_option} with `unused`",
            centre_option=Option("--centre"),
        )
    if convention.side_by_side:
        return not_side_by_side(shape.size)
    if _fits_kept(pasted, shape, convention):
        return say(
            "the cipher text fills {size}×{size} squares only with its spaces and signs; "
            "use {keep_option}",
            size=shape.size,
            keep_option=Option("--keep"),
        )
    if convention.keep and _fills(pasted, shape, replace(convention, keep=False)):
        return say(
            "the cipher text fills {size}×{size} squares only without its spaces and signs; "
            "if those fill no cells, leave out {keep_option}",
            size=shape.size,
            keep_option=Option("--keep"),
        )
    return _wrong_length(pasted, shape, convention)


def _wrong_length(pasted: Pasted, shape: Shape, convention: Convention) -> str:
    copy = pasted.as_it_stands if convention.keep else pasted.letters_and_unread
    letters = len(copy.mended(convention))
    is_as_given = not (convention.keep or convention.lost or convention.added)
    if is_as_given and (miss := near_miss(pasted, shape.size)):
        cause = say(
            "{miss}; expected a multiple of {block} letters, and found {letters}",
            miss=miss,
            block=shape.block,
            letters=letters,
        )
        return joined("; ", [cause, *_options_for_a_slip(pasted, shape, convention)])
    sizes = dict.fromkeys(f"{s.size}×{s.size}" for s in SHAPES if letters % s.block == 0)
    fits = say("sizes that would fit: {sizes}", sizes=", ".join(sizes))
    return say_count(
        "the cipher text has {count} letter; expected a multiple of {block} for this "
        "{size}×{size} key ({fits}); if it was written without padding, use {no_pad_option}",
        "the cipher text has {count} letters; expected a multiple of {block} for this "
        "{size}×{size} key ({fits}); if it was written without padding, use {no_pad_option}",
        count=letters,
        block=shape.block,
        size=shape.size,
        fits=fits if sizes else say("no size would fit"),
        no_pad_option=Option("--no-pad"),
    )


def _options_for_a_slip(pasted: Pasted, shape: Shape, convention: Convention) -> Iterator[str]:
    if _fills(pasted, shape, replace(convention, lost=1)):
        yield say(
            "give the missing letter's place with {lost_option}", lost_option=Option("--lost")
        )
    if _fills(pasted, shape, replace(convention, added=1)):
        yield say(
            "give the extra letter's place with {added_option}", added_option=Option("--added")
        )


def cipher_cells(pasted: Pasted, key: Key, convention: Convention) -> str:
    """The content of each cell, block after block, if this key can have written so many."""
    shape = Shape.of(key, convention)
    refuse_empty(pasted, convention)
    if copy := pasted.copy_for(shape, convention, path_of(key, convention)):
        return copy.mended(convention)
    raise InputError(misfit(pasted, shape, convention))


def notes_on(cipher: str, key: Key, convention: Convention) -> list[str]:
    """What was assumed in reading a cipher text, and the option that would change it."""
    pasted, shape, notes = Pasted(cipher), Shape.of(key, convention), list[str]()
    cells = cipher_cells(pasted, key, convention)
    is_open = not convention.side_by_side and not convention.keep
    abreast = replace(convention, side_by_side=True)
    if is_open and pasted.is_wider_than(shape) and _fills(pasted, shape, abreast):
        notes.append(
            say(
                "If these are blocks side by side, use {side_by_side_option}.",
                side_by_side_option=Option("--side-by-side"),
            )
        )
    if _fits_kept(pasted, shape, convention) and len(cells) < len(pasted.as_it_stands.cells):
        notes.append(
            say(
                "Spaces and signs were left out; if they fill cells, use {keep_option}.",
                keep_option=Option("--keep"),
            )
        )
    is_one_line = len(pasted.as_it_stands.rows) == 1
    if convention.keep and is_one_line and len(cells) > pasted.as_it_stands.length(convention):
        notes.append(
            say(
                "Spaces were put at the end, to fill the last row; if the text was written "
                "without padding, use {no_pad_option}.",
                no_pad_option=Option("--no-pad"),
            )
        )
    if _fits_with_centres(pasted, shape, convention):
        notes.append(
            say(
                "The squares may be full, centre and all; if so, use {centre_option}.",
                centre_option=Option("--centre"),
            )
        )
    if (rest := len(cells) % shape.block) and convention.pad:
        notes += [note_on_a_short_block(rest), *note_on_a_near_miss(pasted, key.size)]
    return notes


def note_on_a_short_block(letters: int) -> str:
    return say_count(
        "The last block has only {count} letter. It was read as the end of a message with "
        "no padding; if the copy is cut short, its letters come out jumbled.",
        "The last block has only {count} letters. It was read as the end of a message with "
        "no padding; if the copy is cut short, its letters come out jumbled.",
        count=letters,
    )
