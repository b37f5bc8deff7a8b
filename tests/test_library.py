"""The library as a programmer first tries it: plain values in, and results that can be copied."""

import copy
import dataclasses
import inspect
import json
import multiprocessing
import pickle
from pathlib import Path

import numpy as np
import pytest

from rejilla import InputError, codenames, contest, grille, segments

BOARD = "rBBnR NRnbB nRRnR NRxBr nBRbB"
TABLE = "0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x75,0x07,0x7F,0x6F"
UNSURE = "int t[] = {0x3F,0x06,0x5B,0x4F,0x66,0x6D,SIX,0x07,0x7F,0x6F};"
CIPHER = grille.encrypt("Meet me by the old bridge when the sun goes down", grille.random_key(6, 1))

RESULTS = {
    "Table": lambda: segments.check(UNSURE)[0],
    "WrongEntry": lambda: segments.check(TABLE)[0].wrong[0],
    "Diagnosis": lambda: segments.diagnose({6: "acdfg", 8: "abcdefg"}, TABLE),
    "CrackResult": lambda: grille.crack(CIPHER, seed=1),
    "Candidate": lambda: grille.crack(CIPHER[::-1], seed=1).candidates[0],
}


@pytest.fixture(params=RESULTS)
def result(request):
    return RESULTS[request.param]()


def test_a_copy_of_a_result_keeps_every_fact(result):
    first = result._fields[0]
    copies = [
        result._replace(**{first: result[0]}),
        dataclasses.replace(result),
        copy.copy(result),
        copy.deepcopy(result),
        pickle.loads(pickle.dumps(result)),
    ]
    assert [vars(each) for each in copies] == [vars(result)] * len(copies)
    assert copies == [result] * len(copies)
    bare = type(result)._make(result)
    assert vars(bare) != vars(result)
    assert bare != result
    assert not bare == result  # noqa: SIM201


def test_a_result_is_frozen_and_still_a_named_tuple(result):
    values = tuple(getattr(result, name) for name in result._fields)
    assert (*result,) == values == result == result[:]
    assert result[-1] is values[-1]
    assert tuple(result._asdict().values()) == values
    assert result._replace(**{result._fields[1]: "new"})[1] == "new"
    assert set(result._field_defaults) <= {"ties", "corrected"}
    with pytest.raises(ValueError, match="unexpected field"):
        result._replace(nothing=1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, dataclasses.fields(result)[-1].name, None)


def test_a_result_is_matched_hashed_and_dumped_as_a_tuple():
    entry = segments.check(TABLE)[0].wrong[0]
    assert json.loads(json.dumps(entry)) == list(entry)
    assert entry in {tuple(entry)}
    match entry:
        case segments.WrongEntry(digit, found) if len(entry) == 8:
            assert (digit, found) == (6, 0x75)
        case _:
            pytest.fail("no match")


def test_a_copy_of_an_unsure_table_is_unsure():
    assert segments.check(UNSURE)[0]._replace(line=2).verdict == "unsure"


def test_a_verdict_is_true_if_it_is_right():
    assert [bool(segments.judge(3, lit)) for lit in ("abc", "abcdg")] == [False, True]


@pytest.mark.parametrize(
    "key",
    [
        [1, 8, 10, 12],
        {1, 8, 10, 12},
        iter([1, 8, 10, 12]),
        np.array([1, 8, 10, 12]),
        [[1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 1], [0, 0, 0, 0]],
        np.array([[1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 1], [0, 0, 0, 0]], bool),
    ],
    ids=range(6),
)
def test_a_key_of_plain_values(key):
    assert grille.decrypt("amne ifjb kcod pghl", key) == "abcdefghijklmnop"


def test_a_first_word_that_could_be_a_heading_is_a_word():
    assert codenames.read_words("word\ncat\ndog") == ["word", "cat", "dog"]
    assert codenames.read_words("word\ncat\ndog", column="word") == ["cat", "dog"]
    assert codenames.read_words("Word\ncat\ndog") == ["cat", "dog"]


@pytest.mark.parametrize("board", [BOARD, [BOARD], codenames.Board(BOARD.replace(" ", ""))])
def test_one_word_or_board_where_a_list_is_wanted(board):
    assert codenames.find_clues("actor", board) == [("actor", 2)]


@pytest.mark.parametrize("words", ["actor", {"actor"}, iter(["actor"]), {"actor": 7}], ids=range(4))
def test_words_in_any_collection(words):
    assert codenames.best_clues(BOARD, words) == [("actor", 2, True)]


@pytest.mark.parametrize("given", [str, Path, lambda path: [Path(path)]], ids=range(3))
def test_one_path_for_a_program(given, tmp_path):
    (path := tmp_path / "ana.py").write_text(contest.submission("segments"))
    assert next(contest.judge("segments", given(path))).verdict == "AC"
    assert contest.stress("segments", given(path), seconds=0.1) is None
    assert [(g.name, g.verdict) for g in contest.grade("segments", given(path))] == [("ana", "AC")]


@pytest.mark.parametrize("size", [6.0, "6", np.int64(6)])
def test_a_number_in_another_type(size):
    assert grille.random_key(size, np.int64(1)) == grille.random_key(6, 1)


def test_a_format_that_is_not_known():
    with pytest.raises(InputError, match="the format is `PDF`; expected one of text, pdf"):
        contest.statement("grille", format="PDF")


def test_none_is_the_default():
    assert grille.decrypt("amne ifjb kcod pghl", "1 8 10 12", None) == "abcdefghijklmnop"
    assert contest.solve("segments", "1\n1\nbc\n", font=None) == "BIEN\n"


def test_values_that_only_look_like_the_annotated_ones():
    assert segments.review({Path("a.c"): f"int t[] = {{{TABLE}}};"}).verdict == "wrong"
    assert grille.crack(CIPHER, stop=multiprocessing.Event(), seed=1).convincing


def test_a_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(grille.decrypt)) is grille.decrypt


CALLS = {
    codenames.best_clues: (BOARD, ["actor"]),
    codenames.common_words: ("es",),
    codenames.deal: (),
    codenames.draw: (BOARD, "actor", 2),
    codenames.find_clues: (["actor"], [BOARD]),
    codenames.play: (BOARD, "actor", 2),
    codenames.read_word_list: ("cat",),
    codenames.read_words: ("cat",),
    grille.crack: ("abcd",),
    grille.decrypt: ("abcd", "10 00"),
    grille.draw: ("10 00",),
    grille.encrypt: ("abcd", "10 00"),
    grille.random_key: (4,),
    grille.read_key: ("10 00",),
    grille.worksheets: ("hola",),
    segments.check: (TABLE,),
    segments.corrected: (TABLE,),
    segments.diagnose: ({1: "bc"},),
    segments.draw: ("1",),
    segments.judge: (1, "bc"),
    segments.questions: (),
    segments.read: ("bc",),
    segments.review: (TABLE,),
    segments.show: ("1",),
    segments.write_table: (),
    contest.check: ("segments", "1\n1\nbc\n", "BIEN"),
    contest.export: ("segments", "kattis"),
    contest.generate: ("segments",),
    contest.grade: ("segments", []),
    contest.judge: ("segments", "a.py"),
    contest.solve: ("segments", "1\n1\nbc\n"),
    contest.statement: ("segments",),
    contest.stress: ("segments", "a.py"),
    contest.submission: ("segments",),
    contest.hints: ("segments",),
    contest.editorial: ("segments",),
    contest.to_csv: ([],),
    contest.to_html: ("segments", []),
    contest.validate: ("segments", "1\n1\nbc\n"),
    codenames.Board: ("",),
    grille.Key: (("10", "00"),),
    grille.Convention: (),
}


def test_every_function_is_tried():
    packages = (codenames, grille, segments, contest)
    public = (getattr(package, name) for package in packages for name in package.__all__)
    assert set(filter(inspect.isfunction, public)) <= set(CALLS)


@pytest.mark.parametrize("function", CALLS, ids=lambda f: f"{f.__module__}.{f.__name__}")
@pytest.mark.parametrize("wrong", [object(), [object()]], ids=["alone", "listed"])
def test_a_value_of_the_wrong_type_is_an_input_error_that_names_it(function, wrong):
    signature = inspect.signature(function)
    usual = signature.bind(*CALLS[function]).arguments
    for name, parameter in signature.parameters.items():
        is_a_flag = isinstance(parameter.default, bool) or parameter.annotation == bool | None
        if parameter.kind != parameter.VAR_KEYWORD and not is_a_flag:
            with pytest.raises(InputError, match=f"the argument `{name}` is"):
                function(**usual | {name: wrong})
