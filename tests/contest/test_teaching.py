"""Hints, editorials, solutions to learn from, and what the judge says after a failure."""

import shlex
from pathlib import Path

import pypdfium2
import pytest

from rejilla import InputError, contest, translate
from rejilla.contest.exercises.ours import limits_of
from rejilla.contest.registry import PROBLEMS, load_kit
from rejilla.contest.running.programs import runnable
from rejilla.contest.running.runner import Runner
from rejilla.contract.solutions import comments_in, without_comments
from rejilla.segments import FONTS
from tests.contest.sums import verdicts
from tests.support import as_json, need, rejilla, suite, written

PATIENT = 120  # Seconds: these tests are about answers, on however slow a machine.
SPANISH = {"LANG": "es_MX.UTF-8"}
KINDS = [{"plain": True}, {}, {"format": "cpp"}]
READINGS = [
    pytest.param(problem, choices, id=f"{problem} {options}")
    for problem in ("segments", "grille")
    for options, choices in load_kit(problem).readings.items()
    if choices.get("font") in (None, "standard", "tailless-hooked")
]


@pytest.mark.parametrize(("problem", "choices"), [("codenames", {}), *READINGS])
def test_the_solution_in_cpp_is_accepted(problem, choices):
    need("g++", "apt install g++")
    source = contest.submission(problem, format="cpp", locale="es", **choices)
    written({"usual.cpp": source})
    results = contest.judge(problem, "usual.cpp", seconds=PATIENT, **choices)
    assert {result.verdict for result in results} == {"AC"}


@pytest.mark.parametrize(("problem", "choices"), READINGS)
def test_the_plain_solution_of_a_small_problem_is_accepted(problem, choices):
    source = contest.submission(problem, plain=True, locale="es", **choices)
    assert set(verdicts(problem, source, **choices)) == {"AC"}


def test_the_plain_solution_of_codenames_is_right_and_too_slow():
    written({"plain.py": contest.submission("codenames", plain=True)})
    results = list(contest.judge("codenames", "plain.py"))
    assert [result.verdict for result in results] == ["AC"] * 12 + ["TLE"] * 4
    assert [result for result in results if result.advice] == [results[12]]
    slow, managed, command, _ = results[12].advice
    assert "right on every test before that one, but it is too slow" in slow
    assert "it managed" in managed
    assert command.endswith("run: rejilla contest hint codenames")


@pytest.mark.parametrize(("problem", "choices"), [("codenames", {}), *READINGS])
def test_each_mistake_is_short_marked_and_caught_by_the_test_that_it_names(problem, choices):
    kit = load_kit(problem, **choices)
    plain = without_comments(contest.submission(problem, plain=True, **choices)).splitlines()
    cases = {case.name[3:]: case for case in suite(problem, **choices)}
    for mistake, wrong in zip(kit.mistakes, kit.wrong_solutions(), strict=False):
        assert comments_in(wrong.source) == [mistake.what, "The mistake is here."]
        assert len(set(without_comments(wrong.source).splitlines()) - set(plain)) <= 1
        written({"wrong.py": wrong.source})
        given = cases[mistake.caught_by].input
        with Runner() as runner:
            ran = runnable("wrong.py", 256, runner).run(given.encode(), limits_of(problem))
        assert ran.code == 0
        assert contest.check(problem, given, ran.output.decode(), **choices), mistake.name


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize(("problem", "choices"), [("codenames", {}), *READINGS])
def test_spanish_changes_every_comment_and_no_code(problem, choices, kind):
    english, spanish = (
        contest.submission(problem, locale=x, **kind, **choices) for x in ("en", "es")
    )
    assert without_comments(english) == without_comments(spanish)
    assert len(comments_in(english)) == len(comments_in(spanish)) > 2
    assert not set(comments_in(english)) & set(comments_in(spanish))
    assert not any(mark in without_comments(english) for mark in ("  # ", "  // ", '"""'))


def test_a_solution_is_saved_only_under_its_languages_suffix():
    rejilla("contest", "submission", "grille", "--format", "cpp", "-o", "a.cpp", env=SPANISH)
    assert "// Paso 1." in Path("a.cpp").read_text()
    refused = rejilla("contest", "submission", "grille", "-o", "a.cpp", "--force", code=1)
    assert "ends in .py / .txt" in refused.stderr
    with pytest.raises(InputError, match="plain solution is in Python"):
        contest.submission("grille", plain=True, format="cpp")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_hints_come_one_at_a_time_and_lead_to_the_editorial(problem):
    hints, command = contest.hints(problem, "es"), f"rejilla contest hint {problem}"
    for count in range(1, len(hints) + 1):
        told = " ".join(rejilla(*command.split()[1:], env=SPANISH).stdout.split())
        assert [hint for hint in hints if " ".join(hint.split()) in told] == hints[:count]
        command = told.rpartition("ejecuta: ")[2]
    assert command == f"rejilla contest editorial {problem}"
    assert as_json("contest", "hint", problem, "99")["hints"] == contest.hints(problem)


@pytest.mark.parametrize(
    ("locale", "headings"),
    [
        ("en", ["An example", "Why it is right", "What it costs", "The usual mistakes"]),
        ("es", ["Un ejemplo", "Por qué es correcto", "Cuánto cuesta", "Los errores habituales"]),
    ],
)
@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_editorial_has_its_parts_as_text_and_in_print(problem, locale, headings):
    text = contest.editorial(problem, locale).decode()
    pages = pypdfium2.PdfDocument(contest.editorial(problem, locale, "pdf"))
    printed = "".join(page.get_textpage().get_text_range() for page in pages)
    assert all(heading in text and heading in printed for heading in headings)
    assert "\0" not in printed  # A letter that the font lacks.
    assert translate(load_kit(problem).example()[0], locale).splitlines()[0].strip() in text
    assert max(map(len, text.splitlines())) <= 80


def told_after(problem, source, *options, name="my program.py", **more):
    written({name: source})
    told = rejilla("contest", "judge", problem, name, "--stop", *options, code=1, **more).stdout
    return told.split("\n\n")[-1].splitlines()


def test_a_wrong_answer_leads_to_a_command_that_runs():
    source = contest.submission("segments", repeats=False).replace("MAL", "BIEN")
    options = ["--no-repeats", "--seconds", "9.5", "--megabytes", "600"]
    named, about, advice, files = told_after("segments", source, *options, name="it's $mine.py")
    assert named == "The first test that fails is 01-sample-1."
    assert about == "It is the first sample of the statement."
    assert files.endswith("generate segments --no-repeats -o segments-no-repeats-tests")
    _, *words = shlex.split(advice.partition("run: ")[2])
    limits = ["--time-limit", "9.5", "--megabytes", "600"]
    assert words == ["contest", "stress", "segments", "--no-repeats", *limits, "it's $mine.py"]
    assert "Your output" in rejilla(*words, code=1).stdout


def test_another_reading_leads_to_a_command_without_the_users_own_options():
    source = contest.submission("grille", turn="ccw")
    *_, advice = told_after("grille", source, "--gaps", "--seed", "4", name="a.py")
    assert advice.endswith("run: rejilla contest judge grille --turn ccw --seed 4 a.py")


USED = "__import__('time').process_time()"


def going_wrong(over, how):
    """A program for `segments` that is right, but for inputs of over so many digits."""
    source = contest.submission("segments")
    return source.replace("    digits =", f"    while {over}:\n        {how}\n    digits =")


@pytest.mark.parametrize(
    ("over", "how", "expected"),
    [
        (
            f"{USED} < count / 300 and count != 635",
            "pass",
            "too slow.\nOn the same kind of input, it managed 300 digits in",
        ),
        (
            f"count in (300, 1000) or {USED} < 0.3",
            "pass",
            "a faster method.\nOn the same kind of input, it managed 100 digits in",
        ),
        ("count in (100, 1000)", "pass", "a faster method.\nIt did not manage even 100 digits"),
        ("count > 700", "pass", "stuck in a loop"),
        ("count in (300, 1000)", "assert count > 300", "not only slow. On 300 digits, it gets RE"),
        ("count > 700", "1 / 0", "rejilla contest generate segments -o segments-tests"),
        ("count > 700", "__import__('time').sleep(99)", "rejilla contest stress segments"),
        ("count > 700", "x = b'x' * 10**9", "too much memory.\nTo look for"),
        ("True", "pass", "stuck in a loop"),
    ],
)
def test_too_slow_is_said_only_of_a_program_that_was_right_and_at_work(over, how, expected):
    told = "\n".join(told_after("segments", going_wrong(over, how), "--seconds", "2"))
    assert expected in told
    assert ("too slow" in told) == ("too slow" in expected)


def test_a_later_wrong_answer_is_told_beside_the_slowness():
    source = going_wrong("count == 1", "pass").replace("set(lit) ==", "set(lit) >=")
    written({"a.py": source})
    advice = as_json("contest", "judge", "segments", "a.py", code=1)["advice"]
    assert "not only slow. On the test 05-other-fonts-are-wrong, it gets WA" in " ".join(advice)


def test_a_slow_program_with_a_shortcut_is_not_called_right():
    plain = contest.submission("codenames", plain=True)
    source = plain.replace("in words:", "in words[:300]:")
    told = told_after("codenames", source, "--seconds", "3")
    assert told[0] == "The first test that fails is 13-too-slow-on-many-revealed."
    assert told[2].startswith("The program is not only slow.")


def test_a_tests_name_is_in_spanish_for_people_and_in_english_for_programs():
    named, about, *_ = told_after("segments", "print('MAL')", name="ana.py", env=SPANISH)
    assert (named, about) == (
        "La primera prueba que falla es 01-ejemplo-1.",
        "Es el primer ejemplo del enunciado.",
    )
    arguments = ["contest", "grade", "segments", "ana.py", "--csv", "a.csv", "--html", "a.html"]
    assert as_json(*arguments, env=SPANISH)["students"][0]["test"] == "01-sample-1"
    assert Path("a.csv").read_text().count("01-sample-1") == 2
    assert about in Path("a.html").read_text()
    assert "Informe de la clase: Siete segmentos" in Path("a.html").read_text()
    assert "sample" not in Path("a.html").read_text()


def test_stress_that_finds_nothing_leads_to_the_judge():
    written({"a.py": contest.submission("grille", turn="ccw")})
    options = "--seconds 0.1 --turn ccw --time-limit 9.5"
    told = rejilla("contest", "stress", "grille", "a.py", *options.split())
    assert told.stdout.endswith("run: rejilla contest judge grille --turn ccw --seconds 9.5 a.py\n")


@pytest.mark.parametrize("font", FONTS)
def test_a_sentence_names_the_digits_of_which_it_is_untrue(font):
    (case,) = (case for case in suite("segments", font=font) if "order-is-free" in case.name)
    answers = zip(case.input.splitlines()[1].split(), case.answer.split(), strict=True)
    about = load_kit("segments", font=font).tests()[case.name].about
    assert set(filter(str.isdigit, about)) == {digit for digit, said in answers if said == "MAL"}
