# Seven segments, by the rules: an answer is right if it lights exactly the digit's segments.

import sys

# The segments of each digit, from 0 to 9.
SHAPES = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def shows(lit: str, digit: int) -> bool:
    shape = SHAPES[digit]
    # A set has no order, and it keeps a repeated letter only once.
    return set(lit) == set(shape)


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    count = int(next(tokens))
    # All the digits come first, and then all the answers.
    digits = [int(next(tokens)) for _ in range(count)]
    for digit in digits:
        lit = next(tokens)
        print("BIEN" if shows(lit, digit) else "MAL")


if __name__ == "__main__":
    main()
