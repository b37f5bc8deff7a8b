import stat
import zipfile

import pytest

from rejilla import InputError, RejillaError, contest
from rejilla.contest.registry import PROBLEMS
from tests.contest.sums import PATIENT, PYTHON, TESTS, judged, need_compilers, verdicts
from tests.support import written, zipped

NEW = "problem_format_version: 2025-09\n"
DATA = {f"data/secret/{name}": text for name, text in TESTS.items()}
VALIDATOR = """import sys
given, answer, feedback, *flags = sys.argv[1:]
if int(input()) % int(flags[0]) == int(open(answer).read()) % int(flags[0]):
    sys.exit(42)
print("another remainder", file=open(feedback + "judgemessage.txt", "w"))
sys.exit(43)
"""
BUILD = """echo 'exec python3 "${0%/*}/v.py" "$@"' > run; chmod +x run"""


def package(metadata="", files=DATA):
    return written({"problem.yaml": metadata, **files}, "sums")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_our_own_packages_give_each_solution_the_verdict_of_its_folder(problem):
    files = contest.export(problem, "kattis")
    folders = {"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE"}
    written(files, "package")
    for name in (name for name in files if name.startswith("submissions/")):
        wanted = folders[name.split("/")[1]]
        seconds = 6 if wanted == "TLE" else PATIENT
        results = contest.judge("package", [f"package/{name}"], seconds=seconds)
        assert next((r.verdict for r in results if r.verdict != "AC"), "AC") == wanted, name
        results.close()


def test_the_tests_are_the_samples_and_then_the_secret_ones_in_lexicographical_order():
    names = ["sample/z", "secret/10", "secret/2", "secret/g/1", "secret/g-1"]
    files = {f"data/{name}.{end}": "1" for name in names for end in ("in", "ans")}
    files |= {"data/invalid_input/1.in": "x", "data/sample/z.out": "2"}
    assert [result[:2] for result in judged(package("", files))] == [(n, "AC") for n in names]


@pytest.mark.parametrize(
    ("flags", "answer", "output", "verdict"),
    [
        ("", "Yes 1", "yES\n\n1", "AC"),
        ("", "Ñ", "ñ", "WA"),
        ("", "1.0", "1", "WA"),
        ("case_sensitive", "Yes", "yes", "WA"),
        ("space_change_sensitive", "a b\n", "a b\n", "AC"),
        ("space_change_sensitive", "a b\n", "a b", "WA"),
        ("float_absolute_tolerance 0.1", "100", "101", "WA"),
        ("float_absolute_tolerance 0.1", "0", "1e-1", "AC"),
        ("float_relative_tolerance 0.1", "100", "101", "AC"),
        ("float_relative_tolerance 0.1", "0", "0.01", "WA"),
        ("float_tolerance 0.1", "0 100 x", "0.01 101 X", "AC"),
    ],
)
def test_the_default_validator(flags, answer, output, verdict):
    files = {"data/secret/1.in": output, "data/secret/1.ans": answer}
    assert verdicts(package(f"validator_flags: {flags}", files), "print(end=open(0).read())") == [
        verdict
    ]


@pytest.mark.parametrize(
    ("metadata", "configuration"),
    [
        ("", {"secret/a/testdata.yaml": "output_validator_flags: float_tolerance 1"}),
        (NEW, {"secret/a/test_group.yaml": "output_validator_args: [float_tolerance, 1]"}),
        (
            NEW,
            {
                "secret/test_group.yaml": "output_validator_args: [float_tolerance, 1]",
                "secret/b/1.yaml": "output_validator_args: []",
            },
        ),
    ],
)
def test_flags_come_from_the_nearest_group_or_the_test(metadata, configuration):
    files = {f"secret/{group}/1.{end}": "5" for group in "ab" for end in ("in", "ans")}
    files = {f"data/{name}": text for name, text in (files | configuration).items()}
    assert verdicts(package(metadata, files), "print(5.5)") == ["AC", "WA"]


@pytest.mark.parametrize(
    "validator",
    [
        {"output_validators/check.py": VALIDATOR},
        {"output_validator/check.py": VALIDATOR},
        {"output_validator/v/__main__.py": VALIDATOR, "output_validator/v/__init__.py": ""},
        {
            "output_validator/build": BUILD,
            "output_validator/v.py": VALIDATOR,
        },
    ],
)
def test_a_validator_of_the_packages_own(validator):
    is_legacy = "output_validators/check.py" in validator
    metadata = "validation: custom\nvalidator_flags: 7" if is_legacy else NEW
    group = {} if is_legacy else {"data/secret/test_group.yaml": "output_validator_args: ['7']"}
    files = {"problem.yaml": metadata, **DATA, **validator, **group}
    problem = zipped({f"sums/{name}": text for name, text in files.items()}, "sums.kpp")
    assert [(r.verdict, r.reason) for r in judged(problem, "print(12)")] == [
        ("AC", ""),
        ("WA", "another remainder"),
    ]
    with pytest.raises(RejillaError, match="the checker broke on the test secret/1"):
        judged(problem, "print('x')")


def test_a_validator_of_several_sources():
    need_compilers()
    files = {
        "output_validator/a.cpp": "int code(); int main() { return code(); }",
        "output_validator/b.cpp": "int code() { return 43; }",
    }
    assert verdicts(package(NEW, DATA | files)) == ["WA", "WA"]


def test_a_legacy_validator_is_used_only_if_validation_is_custom():
    assert verdicts(package("", DATA | {"output_validators/a.py": "1 / 0"})) == ["AC", "AC"]


@pytest.mark.parametrize(
    ("metadata", "files"),
    [
        (NEW + "limits: {time_limit: 0.25}", {}),
        ("", {".timelimit": "0.25\n"}),
        ("", {"domjudge-problem.ini": "name = x\ntimelimit = '0.25'\n"}),
    ],
)
def test_a_stated_time_limit(metadata, files):
    problem = zipped({"problem.yaml": metadata, **DATA, **files})
    assert judged(problem, "while True: pass")[0].reason == "used more than 0.25 s of CPU time"


@pytest.mark.parametrize(
    ("metadata", "limit"),
    [
        ("", 3),
        ("limits: {time_multiplier: 3}", 2),
        (NEW, 1),
        (NEW + "limits: {time_resolution: 4}", 4),
    ],
)
def test_the_time_limit_follows_the_slowest_accepted_solution(metadata, limit):
    slow = "import time\nwhile time.process_time() < 0.41: pass\n" + PYTHON
    solutions = {"quick.py": PYTHON, "slow/a.py": slow, "a.hs": "", "old.py": "print 1"}
    files, notes = {f"submissions/accepted/{n}": text for n, text in solutions.items()}, []
    judged(package(metadata, DATA | files), on_note=notes.append)
    assert notes[0].startswith(f"The time limit is {limit} s")


def test_too_much_memory_is_a_run_time_error():
    source = "x = b'x' * 300_000_000\n" + PYTHON
    assert verdicts(package(), source, seconds=PATIENT) == ["AC", "AC"]
    result = judged(package("limits: {memory: 100}"), source, seconds=PATIENT)[0]
    assert (result.verdict, result.reason) == ("RE", "wanted more than 100 MB")


def test_a_link_in_a_zip_is_the_file_that_it_names():
    with zipfile.ZipFile(zipped({"problem.yaml": "", **DATA}), "a") as archive:
        for end in ("in", "ans"):
            link = zipfile.ZipInfo(f"data/sample/1.{end}")
            link.external_attr = stat.S_IFLNK << 16
            archive.writestr(link, f"../secret/1.{end}")
    assert verdicts("class.zip") == ["AC"] * 3


@pytest.mark.parametrize(
    ("metadata", "files", "message"),
    [
        ("validation: custom interactive", {}, "not support an interactive problem"),
        (NEW + "type: [scoring, interactive]", {}, "not support an interactive problem"),
        (NEW + "type: multi-pass", {}, "not support a multi-pass problem"),
        (NEW + "type: submit-answer", {}, "not support a submit-answer problem"),
        ("validation: custom score", {}, "not support a validator that gives a score"),
        ("problem_format_version: 2031-01", {}, "version `2031-01`"),
        ("", {"include/cpp/main.cpp": ""}, "code that is included"),
        (NEW, {"data/secret/1.files/a": ""}, "a test that comes with files"),
        (NEW, {"data/secret/1.yaml": "args: [x]"}, "1.yaml: .* gives the program arguments"),
        ("validation: custom", {}, "expected a program in output_validators"),
        ("validator_flags: float_tolerance", {}, "cannot use the flag `float_tolerance`"),
        ("limits: {memory: lots}", {}, "`memory` is `lots`; expected a number"),
        ("name: a\nlimits: [", {}, "problem.yaml, line 2: cannot read it as YAML"),
        ("", {"data/secret/3.in": ""}, "3.in: this test has no answer"),
        ("", {"b/problem.yaml": "", "b/data/x": ""}, "it holds several problems"),
    ],
)
def test_what_we_cannot_judge_is_refused_by_name(metadata, files, message):
    with pytest.raises(InputError, match=message):
        judged(package(metadata, DATA | files))


@pytest.mark.parametrize(
    ("metadata", "files", "noted"),
    [
        ("validator_flag: x\nlimits: {code: 1}", {}, "not used: `code` and `validator_flag`."),
        ("", {"output_validators/v.py": VALIDATOR}, "output validator was not used"),
        ("", {"data/3.in": "", "data/secret/4.IN": ""}, "part of no test: `3.in`, `4.IN`."),
        ("", {"data/invalid_input/1.in": "", "output_validators/README.md": ""}, ""),
    ],
)
def test_what_a_package_has_and_we_do_not_use_is_noted(metadata, files, noted):
    notes, problem = [], package(metadata, DATA | files)
    assert verdicts(problem, seconds=PATIENT, on_note=notes.append) == ["AC", "AC"]
    assert [noted in note for note in notes] == [True] * bool(noted)


@pytest.mark.parametrize(
    ("metadata", "files", "named"),
    [
        ("", {**DATA, "domjudge-problem.ini": "special_run='play'"}, "a run script"),
        ("", {**DATA, "domjudge-problem.ini": "special_compare='float'"}, "kept in DOMjudge"),
        ("validator_flags: float_tolerance {{e}}", DATA, "constants"),
        (NEW + "type: interactive", {"statement/problem.en.md": ""}, "an interactive problem"),
    ],
)
def test_what_would_change_the_verdicts_is_refused_by_name(metadata, files, named):
    with pytest.raises(InputError, match=named):
        judged(package(metadata, files))


def test_accents_that_a_program_prints_in_windows_1252_are_read():
    problem = package("", {"data/secret/1.in": "", "data/secret/1.ans": "Sí"})
    assert verdicts(problem, r"open(1, 'wb').write(b'S\xed')") == ["AC"]
