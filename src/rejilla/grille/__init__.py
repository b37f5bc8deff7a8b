"""The turning grille: decrypt with the key, encrypt, and break it without the key."""

from typing import TYPE_CHECKING

from rejilla.base.lazy import exports

__all__ = [
    "Candidate",
    "Convention",
    "CrackProgress",
    "CrackResult",
    "Key",
    "Worksheet",
    "Worksheets",
    "crack",
    "decrypt",
    "draw",
    "encrypt",
    "random_key",
    "read_key",
    "worksheets",
]

if TYPE_CHECKING:
    from rejilla.grille.breaking.results import Candidate, CrackProgress, CrackResult
    from rejilla.grille.breaking.search import crack
    from rejilla.grille.cipher import decrypt, encrypt
    from rejilla.grille.classroom.sets import Worksheets, worksheets
    from rejilla.grille.classroom.sheets import Worksheet
    from rejilla.grille.convention import Convention
    from rejilla.grille.key import Key, random_key
    from rejilla.grille.notation import read_key
    from rejilla.grille.picture import draw
else:
    __getattr__, __dir__ = exports(
        __name__,
        "key",
        "notation",
        "cipher",
        "picture",
        "classroom.sets",
        "breaking.results",
        "breaking.search",
    )
