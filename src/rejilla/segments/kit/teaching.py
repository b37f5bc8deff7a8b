"""The hints of the seven-segment problem, and its usual mistakes."""

from rejilla.base.messages import say
from rejilla.contract.solutions import Mistake
from rejilla.segments.font import FONTS, VARIANTS
from rejilla.segments.kit.edits import AS_SETS, SORTED

HINTS = [
    say(
        "Look at the order of the input: all the digits come first, and then all the answers. "
        "Keep the digits in a list. Then read the answers one at a time."
    ),
    say(
        "You do not need a rule for each digit. Copy the ten shapes from the statement into a "
        "list, so that `shapes[7]` holds the segments of 7."
    ),
    say(
        "`cb` and `bc` light the same segments, but they are different texts. Counting "
        "letters does not help either: `cc` has two letters that belong to 1, and it is not "
        "a 1. You need to compare which letters there are, whatever their order."
    ),
    say(
        "Turn the answer and the shape into sets, and compare those. A set ignores repeats, "
        "so `bcc` is a 1, as the usual statement wants. If your statement forbids repeats, "
        "sort the letters instead."
    ),
]


def mistakes(font: str, repeats: bool) -> list[Mistake]:
    """Those that are mistakes under this reading."""
    test = AS_SETS if repeats else SORTED
    found = [
        Mistake(
            "order_matters",
            say("The program wants the letters in alphabetical order, so it refuses `cb` for 1."),
            "order-is-free",
            test,
            "lit == shape",
        ),
        Mistake(
            "extra_unnoticed",
            say("The program looks only for missing segments, so it accepts `abc` for 1."),
            "one-segment-extra",
            test,
            "set(lit) >= set(shape)",
        ),
        Mistake(
            "counts_letters",
            say(
                "The program counts the letters that belong to the digit, so it accepts `cc` for 1."
            ),
            "repeat-hides-a-missing-segment",
            test,
            "sum(letter in shape for letter in lit) == len(shape) == len(lit)",
        ),
        Mistake(
            "other_letters_ignored",
            say("The program ignores a letter that is not a segment, so it accepts `bch` for 1."),
            "letter-is-no-segment",
            test,
            'set(lit) & set("abcdefg") == set(shape)',
        ),
    ]
    if repeats:
        what = say("The program does not allow a repeated letter, so it refuses `bcc` for 1.")
        found.append(Mistake("repeat_is_wrong", what, "repeat-changes-nothing", test, SORTED))
    if (nine := FONTS[font][9]) != VARIANTS[9]:
        what = say("The program draws 9 without its bottom segment, `d`.")
        right, wrong = f'"{nine}"', f'"{VARIANTS[9]}"'
        found.append(Mistake("nine_has_no_tail", what, "wrong-shape-in-the-table", right, wrong))
    return found
