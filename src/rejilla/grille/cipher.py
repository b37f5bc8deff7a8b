"""Writing a message through a key, and reading it back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, listed, quote, say, say_count
from rejilla.base.text import tidy
from rejilla.grille.advice import cipher_cells
from rejilla.grille.convention import PADDING, USUAL, Convention, path_of, read_along
from rejilla.grille.key import Key, split_rows
from rejilla.grille.layout import Pasted
from rejilla.grille.letters import capitals, dropped_from, flattened_in, letters_of
from rejilla.grille.notation import WrittenKey, read_key

RANDOM = "random"
SIGNS_NAMED = 12


def message_cells(message: str, convention: Convention = USUAL) -> str:
    """The characters of a message that are enciphered."""
    message = tidy(message)
    text = message.strip("\n").replace("\n", " ") if convention.keep else letters_of(message)
    if not text:
        raise InputError(say("the message is empty; expected letters or digits"), line=1)
    return text


def padding_for(message: str, key: Key, convention: Convention = USUAL) -> int:
    """How many nulls fill the last block."""
    room = len(path_of(key, convention)) - (convention.centre_of(key) == "null")
    return -len(message_cells(message, convention)) % room if convention.pad else 0


def notes_on_message(message: str, convention: Convention = USUAL) -> list[str]:
    """What enciphering loses that the reader would miss."""
    if convention.keep:
        return []
    message, keep = tidy(message), Option("--keep")
    notes: list[str] = [
        say(
            "The sign {sign} became {digits}; {keep_option} keeps it.",
            sign=quote(sign),
            digits=quote(letters_of(sign)),
            keep_option=keep,
        )
        for sign in flattened_in(message)[:SIGNS_NAMED]
    ]
    if signs := dropped_from(message):
        dropped = say_count(
            "The sign {signs} was dropped; {keep_option} keeps it.",
            "The signs {signs} were dropped; {keep_option} keeps them.",
            count=len(signs),
            signs=listed(map(quote, signs[:SIGNS_NAMED])),
            keep_option=keep,
        )
        notes.insert(0, dropped)
    return notes


def notes_on_padding(count: int, nulls: str) -> list[str]:
    if nulls == PADDING:
        note = say(
            "Padded the last block with {count} `x`; {no_pad_option} leaves it short.",
            count=count,
            no_pad_option=Option("--no-pad"),
        )
    else:
        note = say_count(
            "Padded the last block with {count} null.",
            "Padded the last block with {count} nulls.",
            count=count,
        )
    return [note] if count else []


def _nulls(kind: str, text: str, count: int, seed: int | None) -> str:
    """Letters that mean nothing. Random ones are like the message's, so as not to stand out."""
    if kind != RANDOM:
        if not letters_of(kind):
            raise InputError(
                say("the nulls are {found}; expected `random` or some letters", found=quote(kind))
            )
        return "".join(islice(cycle(letters_of(kind)), count))
    import random

    letters = "".join(filter(str.isalpha, text[:1000].lower()))
    pool = letters + "aeiounrstlcdmp" if letters.isascii() else letters
    return "".join(random.Random(seed).choices(pool, k=count))


def squares(text: str, size: int, path: Sequence[int]) -> list[list[str]]:
    """Each block of `text` written along `path`: the content of every cell, empty for a gap."""
    result = []
    for start in range(0, len(text), len(path)):
        result.append([""] * size**2)
        for cell, letter in zip(path, text[start : start + len(path)], strict=False):
            result[-1][cell] = letter
    return result


def encrypt(
    message: str,
    key: WrittenKey,
    convention: Convention = USUAL,
    *,
    nulls: str = PADDING,
    upper: bool = False,
    seed: int | None = None,
) -> str:
    """The cipher text: a line for each row, and a blank line between blocks.

    `nulls` fills the last block: it is `random`, which `seed` repeats, or letters to use in turn.
    """
    key = read_key(key)
    text, path = message_cells(message, convention), path_of(key, convention)
    text += _nulls(nulls, text, padding_for(message, key, convention), seed)
    text = text[::-1] if convention.reverse else text
    if convention.centre_of(key) == "null":
        blocks = split_rows(text, len(path) - 1)
        centres = _nulls(nulls, text, len(blocks), seed)
        text = "".join(
            b + c if len(b) == len(path) - 1 else b for b, c in zip(blocks, centres, strict=True)
        )
    text = capitals(text) if upper else text
    rows = [split_rows(cells, key.size) for cells in squares(text, key.size, path)]
    if convention.side_by_side:
        if len(text) % len(path) or convention.keep:
            raise InputError(
                say(
                    "blocks side by side must be whole, and of letters alone; "
                    "leave out {no_pad_option} and {keep_option}",
                    no_pad_option=Option("--no-pad"),
                    keep_option=Option("--keep"),
                )
            )
        return "\n".join(map(" ".join, zip(*rows, strict=True)))
    return "\n\n".join(map("\n".join, rows))


def _written(cipher: str, key: Key, convention: Convention) -> list[str]:
    """Each block's letters in the order that they were written."""
    path, cells = path_of(key, convention), cipher_cells(Pasted(cipher), key, convention)
    return [
        read_along(cells[start : start + len(path)], path)
        for start in range(0, len(cells), len(path))
    ]


def decrypt(cipher: str, key: WrittenKey, convention: Convention = USUAL) -> str:
    """The plain text, padding included, on one line.

    A last block may be short if its rows are as `encrypt` leaves them, or if `pad` is off.
    """
    key = read_key(key)
    room = key.size**2 - (convention.centre_of(key) == "null")
    plain = "".join(block[:room] for block in _written(cipher, key, convention))
    return plain[::-1] if convention.reverse else plain


def cipher_squares(cipher: str, key: Key, convention: Convention = USUAL) -> list[list[str]]:
    """Each block of a cipher text as it lies under the card."""
    path = path_of(key, replace(convention, columns=False))
    return squares("".join(_written(cipher, key, convention)), key.size, path)
