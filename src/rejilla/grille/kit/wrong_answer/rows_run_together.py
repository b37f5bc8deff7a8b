"""Wrong: fills a short row with the letters of the next."""

from __future__ import annotations

import sys


def path_of(key: list[str]) -> list[tuple[int, int]]:
    """The cells in the order that the four positions of the card uncover them."""
    size = len(key)
    holes = [(r, c) for r in range(size) for c in range(size) if key[r][c] == "1"]
    path = []
    for _ in range(4):
        path += holes
        holes = sorted((c, size - 1 - r) for r, c in holes)
    return path


def decrypt(key: list[str], rows: list[str]) -> str:
    path, letters = path_of(key), "".join(rows)
    # The mistake is here.
    filled = [divmod(place, len(key)) for place in range(len(letters))]
    letter_at = {cell: letters[place] for place, cell in enumerate(filled)}
    return "".join(letter_at.get(cell, "") for cell in path)


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    for _ in range(int(next(tokens))):
        size = int(next(tokens))
        key = [next(tokens) for _ in range(size)]
        rows = [next(tokens) for _ in range(size)]
        print(decrypt(key, rows))


if __name__ == "__main__":
    main()
