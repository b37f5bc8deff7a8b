# The turning grille, by the rules: read through the holes, turn the card, and do it four times.

import sys


# The cells, as (row, column), in the order in which the card shows them.
def path_of(card: list[str]) -> list[tuple[int, int]]:
    size = len(card)
    holes = [(r, c) for r in range(size) for c in range(size) if card[r][c] == "1"]
    path = []
    for _ in range(4):
        path += holes
        # Turn the card. Sorting puts the holes back in reading order.
        holes = sorted((c, size - 1 - r) for r, c in holes)
    return path


def decrypt(card: list[str], rows: list[str]) -> str:
    path = path_of(card)
    letters = "".join(rows)
    # These cells have a letter. A short row leaves the cells at its right end empty.
    filled = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
    letter_at = {cell: letters[place] for place, cell in enumerate(filled)}
    return "".join(letter_at[cell] for cell in path if cell in letter_at)


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    case_count = int(next(tokens))
    for _ in range(case_count):
        size = int(next(tokens))
        card = [next(tokens) for _ in range(size)]
        rows = [next(tokens) for _ in range(size)]
        print(decrypt(card, rows))


if __name__ == "__main__":
    main()
