"""The hints of Codenames, and its usual mistakes."""

from rejilla.base.messages import say
from rejilla.contract.solutions import Mistake

HINTS = [
    say(
        "Start with one word and one board. Go through the word's letters as the team does, and "
        "see whether it reveals every covered red cell. The number of the clue needs no search: "
        "use the number of covered red cells. Try every word on every board, and you will pass "
        "the small tests."
    ),
    say(
        "A word wins at one moment, and its later letters do not matter. So look at its prefixes: "
        "those of `actor` are `a`, `ac`, `act`, `acto` and `actor`. Which letters must a winning "
        "prefix have? Which letters must it not have?"
    ),
    say(
        "A prefix wins if it has every covered red letter and no other covered letter. Revealed "
        "letters and `z` do not matter, and neither do order and repeats. So all you need of a "
        "prefix is its set of letters, and that is the same for every board."
    ),
    say(
        "Keep a set of letters as the bits of one number: `a` is worth 1, `b` 2, `c` 4, and so on "
        "up to `y`. The set of `ac` is 5. There are only 2²⁵ sets, about 33 million, so one table "
        "can say for each set whether some prefix has it. Also remember one word for each set."
    ),
    say(
        "A board asks the table a question. Of each letter it says yes (covered red), no (another "
        "covered cell) or either (revealed). With 20 revealed cells, a million sets would do, so "
        "you cannot try them one by one. Look for work that many boards can share."
    ),
    say(
        "Look only at the last letter, `y`. The first half of the table has the sets "
        "without `y`, and the second half has those with it. A board that says no needs "
        "only the first half. One that says yes needs only the second. For those that say "
        "either, make one table that has a set if either half has it. That is an OR, and "
        "you do it once for them all."
    ),
    say(
        "Now you have three groups of boards, each with a table of half the size. Do the same in "
        "each group with `x`, then with `w`, and so on: that is a recursive function. Stop when a "
        "group has no boards, or its table has no sets. Keep the table as bits, so that one OR "
        "handles many sets: in Python, use one huge integer."
    ),
    say(
        "When about 14 letters are left, the table is small, and each board can finish "
        "alone. For each of those letters, prepare two more tables, called masks: one of "
        "all the sets that have it, and one of all those that do not. An AND with a mask "
        "keeps only the sets that are in both tables. A board does one AND for each covered "
        "letter, and any set that is left wins."
    ),
    say(
        "To print a word, you need the whole winning set, so put its letters back as the "
        "recursion returns. A board that said yes gets the letter, and one that said no "
        "does not. For one that said either, look in the first half: if the set is not "
        "there, it came from the second half, and gets the letter. In Python, do not shift "
        "the huge integer to look, as that copies it for every board. Turn it into bytes "
        "once, with `to_bytes`, and look there."
    ),
]

MISTAKES = [
    Mistake(
        "revealed_is_a_guess",
        say("The program ends the turn at a revealed cell, which the team would skip."),
        "revealed-letters-are-free",
        'in "RBN":\n            continue',
        'in "RBN":\n            return False',
    ),
    Mistake(
        "skipped_letter_is_a_guess",
        say("The program spends a guess on every letter, even on one that the team skips."),
        "revealed-letters-are-free",
        "in word:",
        "in word[:left]:",
    ),
    Mistake(
        "repeat_is_guessed_twice",
        say("The program does not mark a guessed cell, so a repeated letter counts twice."),
        "repeated-letters-are-free",
        'cells[cell] = "R"\n        left -= 1',
        "left -= 1",
    ),
    Mistake(
        "z_wraps_around",
        say("The program plays `z` on the cell of `a`, though `z` has no cell."),
        "z-has-no-cell",
        'if letter == "z":\n            continue\n        cell = ord(letter) - ord("a")',
        'cell = (ord(letter) - ord("a")) % 25',
    ),
    Mistake(
        "whole_words_only",
        say("The program plays the whole word, though the team may win before the word ends."),
        "win-before-the-word-ends",
        "    if left == 0:\n            return True\n    return False",
        "return left == 0",
    ),
    Mistake(
        "neutral_is_harmless",
        say("The program goes on after a neutral cell, though that ends the turn."),
        "wrong-guess-ends-the-turn",
        'in "RBN":',
        'in "RBNn":',
    ),
]
