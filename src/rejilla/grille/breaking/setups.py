"""The sizes and conventions that can have written a cipher text, going by its length and layout."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.lexicon import SCRIPTS
from rejilla.base.messages import quote, say, say_count
from rejilla.grille import advice
from rejilla.grille.advice import SMALLEST_NEAR_MISS
from rejilla.grille.convention import USUAL, Centre, Convention
from rejilla.grille.key import check_size
from rejilla.grille.layout import SHAPES, Pasted, Shape
from rejilla.grille.letters import script_of
from rejilla.grille.notation import PartialKey

MOST_LETTERS = 100_000
LONGEST_WITH_SLIP = 1500  # In a longer text, a lost or added letter is not looked for.
LARGEST_UNPADDED = 12  # The sizes that are tried when only `pad` says that the last block is short.
LOST, ADDED = -1, 1


class Setup(NamedTuple):
    """A size and a convention, and the cells that `decrypt` would take from the text for them."""

    known: PartialKey
    convention: Convention
    cells: str
    centres: tuple[Centre, ...]
    slip: int = 0
    """`LOST` or `ADDED`, if a letter was, at a place that the search is to find."""
    likely: bool = True
    """Whether it assumes nothing unusual that neither the user nor the text's length suggests."""

    @property
    def block(self) -> int:
        return Shape(self.known.size, self.centres != ("unused",)).block


class _Fit(NamedTuple):
    """A layout in which the text fills the squares of some shape."""

    convention: Convention
    cells: str
    slip: int = 0


def too_long() -> str:
    return say("the cipher text is too long; expected at most {most:,} letters", most=MOST_LETTERS)


def languages_for(cipher: str) -> Sequence[str]:
    """The languages that are written in the script of this text."""
    scripts = Counter(script_of(letter) for letter in cipher[:5000] if letter.isalpha())
    script = max(scripts, key=scripts.__getitem__, default="LATIN")
    if script not in SCRIPTS:
        example = next(letter for letter in cipher if script_of(letter) == script)
        raise InputError(
            say(
                "the text has letters such as {found}; only the Latin, "
                "Cyrillic and Greek scripts can be broken",
                found=quote(example),
            )
        )
    return SCRIPTS[script]


def setups(
    pasted: Pasted, size: int | None, known: PartialKey | None, given: Convention = USUAL
) -> list[Setup]:
    """All that is worth trying. The fields of `given` that are not the usual ones are known."""
    if not pasted.letters.cells:
        raise advice.no_letters()
    if len(pasted.letters.cells) > MOST_LETTERS:
        raise InputError(too_long())
    size = _size_of(known, size)
    found = list(_fitting(pasted, size, known, given))
    # A card of 2 or 3 fits most lengths by chance.
    telling = [setup for setup in found if setup.known.size >= SMALLEST_NEAR_MISS]
    if not found or (size is None and not telling and advice.near_miss(pasted)):
        raise InputError(_no_size(pasted, size, given))
    return [each for setup in _weighed(found, telling) for each in _conventions(setup, given)]


def _weighed(found: list[Setup], telling: list[Setup]) -> Iterator[Setup]:
    """A slip is likely if nothing fits without one, or if its card fits only with a short block."""
    needs_slip = all(setup.slip for setup in telling)
    short = {
        setup.known.size for setup in found if len(setup.cells) % setup.block and not setup.slip
    }
    for setup in found:
        yield setup._replace(likely=needs_slip or not setup.slip or setup.known.size in short)


def _fitting(
    pasted: Pasted, size: int | None, known: PartialKey | None, given: Convention
) -> Iterator[Setup]:
    """Each size, and each way for the text to fill its squares."""
    layouts = _open_layouts(pasted, given)
    for shape in (each for each in SHAPES if size in (None, each.size) and pasted.may_fill(each)):
        card = known or PartialKey(shape.size, frozenset(), frozenset())
        if centres := _under(given, _centres(card, shape, given.centre)):
            for fit in _fits(pasted, shape, layouts, is_named=size is not None):
                yield Setup(card, fit.convention, fit.cells, centres, fit.slip)


def _size_of(known: PartialKey | None, size: int | None) -> int | None:
    if known and size not in (None, known.size):
        raise InputError(
            say("the key is {found}×{found}; expected {size}×{size}", found=known.size, size=size)
        )
    if size is not None:
        check_size(size)
    return known.size if known else size


def _open_layouts(pasted: Pasted, given: Convention) -> list[Convention]:
    """The ways to lay the text out that the user has left open, and last the one that is given."""
    if given.keep or given.side_by_side:
        return [given]
    kept = [replace(given, keep=True)] if pasted.looks_kept else []
    abreast = [] if given.lost or given.added else [replace(given, side_by_side=True)]
    return [*kept, *abreast, given]


def _fits(
    pasted: Pasted, shape: Shape, layouts: list[Convention], *, is_named: bool
) -> Iterator[_Fit]:
    """Whole squares in each layout; failing that, a short block or a slip."""
    given = layouts[-1]
    if shape.size < SMALLEST_NEAR_MISS:
        layouts = [layout for layout in layouts if layout.keep == given.keep]
    if not pasted.is_wider_than(shape):
        layouts = [layout for layout in layouts if layout.side_by_side == given.side_by_side]
    whole = {
        layout: copy.mended(layout)
        for layout in layouts
        if (copy := pasted.copy_for(shape, layout)) and copy.fills(shape, layout)
    }
    yield from (_Fit(layout, cells) for layout, cells in whole.items())
    if given not in whole and not given.side_by_side:
        yield from _with_a_short_block(pasted, shape, given, is_named=is_named)
        yield from _with_a_slip(pasted, shape, given)
    # Short rows that are whole squares with their spaces put back may be a short block instead.
    for kept in (each for each in layouts if each.keep and (each != given or each in whole)):
        if kept.pad and not pasted.as_it_stands.fills(shape, kept):
            yield from _with_a_short_block(pasted, shape, kept, is_named=False)


def _with_a_short_block(
    pasted: Pasted, shape: Shape, given: Convention, *, is_named: bool
) -> Iterator[_Fit]:
    """Any size fits in this way, so something must speak for it."""
    is_small_and_unpadded = not given.pad and shape.size <= LARGEST_UNPADDED
    if is_named or is_small_and_unpadded or pasted.is_typed_in_rows_of(shape.size, keep=given.keep):
        unpadded = replace(given, pad=False)
        copy = pasted.copy_for(shape, unpadded)
        if copy and copy.length(unpadded) > shape.block and not copy.fills(shape, unpadded):
            yield _Fit(unpadded, copy.mended(unpadded))


def _with_a_slip(pasted: Pasted, shape: Shape, given: Convention) -> Iterator[_Fit]:
    cells = pasted.letters_and_unread.cells
    is_worth_it = shape.size >= SMALLEST_NEAR_MISS and len(cells) <= LONGEST_WITH_SLIP
    if not is_worth_it or given.keep or given.inverse or given.lost or given.added:
        return
    for slip in (LOST, ADDED):
        if len(cells) > slip and (len(cells) - slip) % shape.block == 0:
            yield _Fit(given, cells, slip)


def _centres(card: PartialKey, shape: Shape, given: Centre | None) -> tuple[Centre, ...]:
    """What the centre may hold, as far as the user has not said, in words or by the key."""
    options: tuple[Centre, ...] = ("first", "last", "null") if shape.has_centre else ("unused",)
    middle = shape.size**2 // 2
    if shape.size % 2 == 0:
        return options
    if given:
        return (given,) if given in options else ()
    if middle in card.holes:
        return ("first",) if shape.has_centre else ()
    return tuple(each for each in options if each != "first" or middle not in card.card)


def _under(way: Convention, centres: tuple[Centre, ...]) -> tuple[Centre, ...]:
    """The beam of the inverse convention takes four equal quarters, with any centre after them."""
    return tuple(each for each in centres if not way.inverse or each in ("unused", "last"))


def _conventions(setup: Setup, given: Convention) -> Iterator[Setup]:
    """The plain convention and the others, as far as `given` leaves them open."""
    stated = given.reverse, given.columns, given.inverse
    for reverse, columns, inverse in product(*(sorted({flag, True}) for flag in stated)):
        unasked = reverse + columns + inverse - sum(stated)
        way = replace(setup.convention, reverse=reverse, columns=columns, inverse=inverse)
        centres = _under(way, setup.centres)
        # The inverse has its own slow search, and a slip multiplies the work of any.
        slow_parts = inverse + bool(setup.slip)
        if centres and slow_parts + (unasked > 1) <= 1:
            likely = setup.likely and not unasked
            yield setup._replace(convention=way, centres=centres, likely=likely)


def _no_size(pasted: Pasted, size: int | None, given: Convention) -> str:
    if given.side_by_side:
        return advice.not_side_by_side(size)
    if given.pad and not given.keep and (miss := advice.near_miss(pasted, size)):
        return say("{miss}; expected whole squares", miss=miss)
    letters = len((pasted.as_it_stands if given.keep else pasted.letters_and_unread).cells)
    if size is None:
        return say_count(
            "the cipher text has {count} letter; expected whole squares, such as 36, 64 or "
            "100 letters; if only the last block is short, give the size",
            "the cipher text has {count} letters; expected whole squares, such as 36, 64 or "
            "100 letters; if only the last block is short, give the size",
            count=letters,
        )
    return say_count(
        "the cipher text has {count} letter; expected at least one whole block for this "
        "{size}×{size} key",
        "the cipher text has {count} letters; expected at least one whole block for this "
        "{size}×{size} key",
        count=letters,
        size=size,
    )
