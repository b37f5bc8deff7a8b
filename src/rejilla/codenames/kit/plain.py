# Codenames, by the rules: this program plays every word on every board. Its answers are right,
# but it is far too slow for 100,000 words and 100,000 boards.

import sys


# Whether the word wins, with one guess for each covered red cell.
def wins(board: str, word: str) -> bool:
    cells = list(board)
    left = board.count("r")
    for letter in word:
        # The letter z has no cell, so the team skips it.
        if letter == "z":
            continue
        cell = ord(letter) - ord("a")
        # The team also skips a cell that is revealed.
        if cells[cell] in "RBN":
            continue
        # This is a guess. If the cell is not red, the turn ends.
        if cells[cell] != "r":
            return False
        cells[cell] = "R"
        left -= 1
        if left == 0:
            return True
    return False


def answer(board: str, words: list[str]) -> str:
    for word in words:
        if wins(board, word):
            return f"{word} {board.count('r')}"
    return "IMPOSSIBLE"


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    word_count = int(next(tokens))
    words = [next(tokens) for _ in range(word_count)]
    board_count = int(next(tokens))
    for _ in range(board_count):
        # Join the five rows, so that the cell of a is number 0 and the cell of y is number 24.
        board = "".join(next(tokens) for _ in range(5))
        print(answer(board, words))


if __name__ == "__main__":
    main()
