"""Cipher texts of each kind, and what makes an answer to one right."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.prose import passage
from rejilla.grille import Convention, Key, decrypt, encrypt, random_key

CONVENTIONS = {
    "backwards": {"reverse": True},
    "by columns": {"columns": True},
    "spaces kept": {"keep": True},
    "inverse": {"inverse": True},
}
LANGUAGES = ("fr", "de", "it", "pt", "pl", "ru")
SLIPS = {"two typos": 2, "two unread": 2, "one lost": 1}
KINDS = ("plain", *CONVENTIONS, *LANGUAGES, "random nulls", *SLIPS)
SHUFFLED_SIZES = (6, 6, 6, 6, 8, 8, 8, 8, 12, 20)  # Chance is likeliest to convince in short texts.


class Puzzle(NamedTuple):
    """`flawless` enciphers `message`. The breaker gets `cipher`, which hides `plain`."""

    message: str
    flawless: str
    convention: Convention
    cipher: str
    plain: str

    def solved_by(self, text: str) -> bool:
        """Whether `text` has 95% of the plain text's letter triples."""
        wanted, found = (Counter(zip(t, t[1:], t[2:], strict=False)) for t in (self.plain, text))
        return (wanted & found).total() >= 0.95 * wanted.total()

    def opens_with(self, key: Key, turn: str, start: int = 0) -> bool:
        """Whether this key, laid down so, gives every letter of the message in its place."""
        if len(self.flawless.replace("\n", "")) % (key.size**2 // 4 * 4 + key.centre_hole):
            return False
        way = replace(self.convention, turn=turn, start=start)
        return decrypt(self.flawless, key, way).startswith(self.message)

    def has_holes(self, key: Key) -> bool:
        """Whether it does so from some side, turned one way or the other."""
        return any(self.opens_with(key, *way) for way in product(("cw", "ccw"), range(4)))


def puzzle(kind: str, size: int, number: int, seed: int) -> Puzzle:
    """One block under a random key and direction; Spanish and English by turns."""
    rng, cells = Random(f"{seed} {kind} {size} {number}"), size * size // 4 * 4
    language = kind if kind in LANGUAGES else ("es", "en")[number % 2]
    way = Convention(rng.choice(["cw", "ccw"]), **CONVENTIONS.get(kind, {}))
    key = random_key(size, rng.getrandbits(32))
    if kind == "random nulls":
        message = passage(language, cells * 3 // 4 + 3, rng)
        nulls = "".join(rng.choices(ascii_lowercase, k=cells - len(message)))
        cipher = encrypt(message + nulls, key, way).replace("\n", "")
        return Puzzle(message, cipher, way, cipher, message)
    message = passage(language, cells, rng, keep=way.keep)
    flawless = encrypt(message, key, way, nulls="ъ" if kind == "ru" else "x")
    letters = list(flawless if way.keep else flawless.replace("\n", ""))
    for place in rng.sample(range(cells), SLIPS.get(kind, 0)):
        letters[place] = rng.choice(ascii_lowercase) if kind == "two typos" else "?"
    copy = "".join(letters)
    cipher = copy.replace("?", "") if kind == "one lost" else copy
    return Puzzle(message, flawless, way, cipher, decrypt(copy, key, way))


def shuffled_texts(count: int, seed: int) -> list[str]:
    """The letters of real prose, in no order."""
    rng, sizes = Random(seed), SHUFFLED_SIZES
    texts = (puzzle("plain", sizes[n % len(sizes)], n, -seed).plain for n in range(count))
    return ["".join(rng.sample(text, len(text))) for text in texts]
