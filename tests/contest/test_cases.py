from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla import InputError, contest
from rejilla.codenames import play
from rejilla.codenames.kit.families import input_text
from rejilla.contest.registry import PROBLEMS, load_kit
from tests.support import BOARD, EXAMPLES, PLAIN, SAVED, suite

CODENAMES, SEGMENTS, GRILLE = ((EXAMPLES / f"{name}.txt").read_text() for name in PROBLEMS)
TEXTS = dict(zip(PROBLEMS, (CODENAMES, SEGMENTS, GRILLE), strict=True))
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_test_is_valid_and_its_answer_is_accepted(problem):
    kit = load_kit(problem)
    for case in suite(problem):
        contest.validate(problem, case.input)
        kit.check(kit.parse(case.input), case.answer, case.answer)
    assert suite(problem)[0].sample
    assert len({case.input for case in suite(problem)}) == len(kit.suite)


def test_the_suites_reach_the_limits():
    assert suite("codenames")[-1].input.startswith("100000\n")
    assert suite("codenames")[-1].answer.count("\n") == 100_000
    assert suite("segments")[-1].input.startswith("1000\n")
    assert [len(line) for line in suite("grille")[-1].answer.split()] == [2500] * 100


@pytest.mark.parametrize("problem", ["segments", "grille"])
def test_a_seed_picks_the_suite(problem):
    assert list(contest.generate(problem)) == suite(problem)
    assert list(contest.generate(problem, seed=2))[-1] != suite(problem)[-1]


@pytest.mark.parametrize("problem", PROBLEMS)
@given(seeds)
def test_small_inputs_and_their_simpler_ones_are_valid(problem, seed):
    kit, rng = load_kit(problem), Random(seed)
    text = kit.small(rng)
    options = list(kit.simpler(text))
    assert text not in options
    for each in [text, *rng.sample(options, min(5, len(options)))]:
        contest.validate(problem, each)


@pytest.mark.parametrize("way", sorted(set(SAVED) - {"tabs", "no-break-spaces", "windows-1252"}))
@pytest.mark.parametrize("problem", PROBLEMS)
def test_validate_refuses_what_solve_forgives(problem, way):
    contest.validate(problem, TEXTS[problem])
    with pytest.raises(InputError, match=r"^line \d+: .*expected"):
        contest.validate(problem, SAVED[way](TEXTS[problem]).decode(errors="replace"))


@pytest.mark.parametrize(
    ("problem", "old", "new", "message"),
    [
        ("codenames", "3\n", "03\n", "line 1: expected the number of words"),
        ("codenames", "3\n", "100001\n", "from 1 to 100000; found 100001"),
        ("codenames", "zeta", "z" * 31, "line 4: expected a word of 1 to 30"),
        ("codenames", "zeta", "Zeta", "line 4: expected a word"),
        ("codenames", "rBBnR", "rBBnB", "line 6: board 1 has 8 red, 9 blue"),
        ("codenames", "NRxBr", "NRXBr", "line 9: expected a row of board 1"),
        ("codenames", "nBRbB\n", "nBRbB\n\n", "line 11: expected the end of the input"),
        ("codenames", "nBRbB\n", "", "line 10: the input ends here"),
        ("segments", "0 1 2 7 4", "01274", "line 2: expected 5 digits"),
        ("segments", "cc", "abcdefga", "line 4: expected answer 2 of 5"),
        ("segments", "5\n", "1001\n", "from 1 to 1000"),
        ("grille", "8\n", "7\n", "line 2: the size of case 1 is 7; expected an even"),
        ("grille", "8\n", "52\n", "from 2 to 50"),
        ("grille", "01010010", "11010010", "line 3: the key of case 1 uncovers row 1, column 1 2"),
        ("grille", "esnuldsh", "esnuldshh", "line 11: expected a row of the cipher text"),
    ],
)
def test_validate_names_the_line(problem, old, new, message):
    with pytest.raises(InputError, match=message):
        contest.validate(problem, TEXTS[problem].replace(old, new, 1))


def test_validate_refuses_a_game_that_is_over():
    with pytest.raises(InputError, match="already over"):
        contest.validate("codenames", input_text(["a"], ["R" * 9 + "b" * 8 + "n" * 7 + "x"]))


@pytest.mark.parametrize(
    ("problem", "output", "reason"),
    [
        ("codenames", "actor 2", None),
        ("codenames", "\r\n zeta\t2 \r\n", None),
        ("codenames", "actor 4", None),
        ("codenames", "cheat 3", "board 1: `h` reveals a neutral cell at row 2, column 3"),
        ("codenames", "IMPOSSIBLE", "board 1: `IMPOSSIBLE`, but `actor 2` wins"),
        ("codenames", "actor 1", "board 1: `actor 1` reveals only 1 of 2 red cells"),
        ("codenames", "at 2", "board 1: `at` is neither a dictionary word nor `IMPOSSIBLE`"),
        ("codenames", "zeta 10", "board 1: expected a number of guesses from 1 to 9; found `10`"),
        ("codenames", "actor", "board 1: the output ends before this answer is complete"),
        ("codenames", "actor 2 x", "extra output after the last answer: `x`"),
        ("segments", "BIEN MAL BIEN BIEN MAL", None),
        ("segments", "BIEN BIEN", "answer 2: `BIEN`, but `cc` does not show 1"),
        ("segments", "MAL", "answer 1: `MAL`, but `abcfed` shows 0"),
        ("segments", "bien", "answer 1: expected BIEN or MAL, in capitals; found `bien`"),
        ("grille", PLAIN, None),
        ("grille", PLAIN[:-2] + "x", "case 1: from letter 63, expected `li`; found `x`"),
        ("grille", PLAIN + "x", "case 1: from letter 65, expected nothing more; found `x`"),
    ],
)
def test_check_says_why(problem, output, reason):
    assert contest.check(problem, TEXTS[problem], output) == reason


def test_check_takes_an_input_as_solve_does():
    assert contest.check("codenames", f"3 actor cheat zeta 1 {BOARD}", "zeta 2") is None
    assert contest.solve("segments", "\ufeff1\r\n1\r\ncb") == "BIEN\n"


@pytest.mark.parametrize("problem", PROBLEMS)
@given(st.text())
def test_junk_is_a_wrong_answer_in_one_printable_line(problem, junk):
    assert contest.check(problem, TEXTS[problem], junk).isprintable()


@given(seeds)
def test_the_codenames_checker_follows_the_literal_rules(seed):
    kit, rng = load_kit("codenames"), Random(seed)
    words, boards = kit.parse(kit.small(rng))
    for word, board in zip(words, boards, strict=True):
        guesses = rng.choice([board.count("r"), rng.randint(1, 9)])
        reason = contest.check("codenames", input_text([word], [board]), f"{word} {guesses}")
        assert (reason is None) == play(board, word, guesses).wins


def test_an_unknown_problem_is_refused():
    with pytest.raises(InputError, match="expected one of codenames, segments, grille"):
        contest.solve("sudoku", "")
