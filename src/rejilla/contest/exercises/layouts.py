"""Pairing inputs with their answers, under the names that coaches and judges give them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum
from pathlib import PurePath


class Role(Enum):
    """The words that mark a file. Of two answers, that with the earlier suffix is used."""

    INPUT = ("in", "input", "inputs", "inp", "entrada", "entradas")
    ANSWER = (
        *("ans", "answer", "answers", "expected", "sol", "ok", "cor", "respuesta", "respuestas"),
        *("out", "output", "outputs", "salida", "salidas"),  # These may be what a program left.
    )


_ROLES = {word: role for role in Role for word in role.value}
_PLAIN_SUFFIX = re.compile(r"(\.txt|\.dat|\.\d+)?", re.IGNORECASE)
_POLYGON_ANSWER = ".a"  # Of an input that has no suffix.


def paired(files: Iterable[PurePath]) -> dict[PurePath, PurePath | None]:
    """Each input's answer. Exact names are paired first, so `A.in` and `a.in` are two tests."""
    names = set(files)
    roles = {name: _role(name, names) for name in sorted(names, key=_natural)}
    answers: dict[PurePath, PurePath | None] = {n: None for n in roles if roles[n] is Role.INPUT}
    strays = sorted((n for n in roles if roles[n] is Role.ANSWER), key=_preference)
    keys: list[Callable[[PurePath], str]] = [_stem, lambda n: _stem(n).lower(), _without_roles]
    for key in keys:
        waiting, offered = defaultdict(list), defaultdict(list)
        for name in (name for name, answer in answers.items() if not answer):
            waiting[key(name)].append(name)
        for name in strays:
            offered[key(name)].append(name)
        sure = {k for k in offered if len(waiting[k]) == 1 and _are_one_answer(offered[k])}
        answers |= {waiting[k][0]: offered[k][0] for k in sure}
        strays = [name for name in strays if key(name) not in sure]
    return answers


def name_for(input_file: PurePath) -> str:
    """What a test is called: `1` for `in/1.txt`."""
    folders = [part for part in input_file.parent.parts if part.lower() not in _ROLES]
    return "/".join([*folders, _stem(PurePath(input_file.name))])


def _role(name: PurePath, names: set[PurePath]) -> Role | None:
    """The last marking word decides: that of the suffix, then the name, then a folder."""
    if name.suffix == _POLYGON_ANSWER:
        return Role.ANSWER if name.with_suffix("") in names else None
    if not name.suffix and name.with_suffix(_POLYGON_ANSWER) in names:
        return Role.INPUT
    if not _PLAIN_SUFFIX.fullmatch(name.suffix):
        return _ROLES.get(name.suffix[1:].lower())
    words = [*map(str.lower, name.parent.parts), *_words(name.name)]
    return next((_ROLES[word] for word in reversed(words) if word in _ROLES), None)


def _words(text: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def _stem(name: PurePath) -> str:
    return (name if name.suffix[1:].isdigit() else name.with_suffix("")).as_posix()


def _without_roles(name: PurePath) -> str:
    return " ".join(word for word in _words(_stem(name)) if word not in _ROLES)


def _are_one_answer(names: list[PurePath]) -> bool:
    """As `1.ans` and `1.out` are."""
    return len({_stem(name) for name in names}) == 1


def _preference(name: PurePath) -> int:
    suffix, order = name.suffix[1:].lower(), Role.ANSWER.value
    return order.index(suffix) if suffix in order else len(order)


def _natural(name: PurePath) -> tuple[str, PurePath]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), _stem(name).lower()), name
