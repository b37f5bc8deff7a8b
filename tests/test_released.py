"""What was released keeps working. `released.json` holds the surface of each release, merged."""

import inspect
import json
from importlib import import_module
from itertools import islice

import click
import pytest

from rejilla import codenames, grille, segments
from tests.support import ROOT, commands

RELEASED = json.loads((ROOT / "tests/released.json").read_text())


def parameters_of(thing):
    """Each parameter's name, whether it may be positional, and its default where that is plain."""
    if not callable(thing):
        return []
    signature = inspect.signature(thing.__init__ if hasattr(thing, "args") else thing)
    return [
        [p.name, p.kind != p.KEYWORD_ONLY, "required" if p.default is p.empty else plain(p.default)]
        for p in signature.parameters.values()
        if p.kind != p.VAR_KEYWORD
    ]


def plain(value):
    return repr(value) if isinstance(value, str | int | float | None) else "optional"


def attributes_of(thing):
    inherited = {*dir(tuple), *dir(Exception)}
    own = (
        {*dir(thing), *getattr(thing, "__dataclass_fields__", ())} - inherited
        if inspect.isclass(thing)
        else ()
    )
    return sorted(name for name in own if not name.startswith("_"))


def options_of(command):
    options = (p for p in command.params if isinstance(p, click.Option))
    return {
        flag: [p.is_flag, p.required, list(getattr(p.type, "choices", ()))]
        for p in options
        for flag in p.opts
    }


@pytest.mark.parametrize("path", RELEASED["names"])
def test_a_public_name_takes_the_same_calls(path):
    package, _, name = path.rpartition(".")
    module, old = import_module(package), RELEASED["names"][path]
    assert name in module.__all__
    thing = getattr(module, name)
    new = parameters_of(thing)
    positional = [p for p in old["parameters"] if p[1]]
    assert new[: len(positional)] == positional
    assert [p for p in old["parameters"] if p not in new] == []
    assert [p for p in new if p not in old["parameters"] and p[2] == "required"] == []
    assert set(old["attributes"]) <= set(attributes_of(thing))
    # A named tuple that grew would break the programs that unpack it.
    assert list(getattr(thing, "_fields", ())) == old["fields"]


@pytest.mark.parametrize("path", RELEASED["commands"])
def test_a_command_takes_the_same_options(path):
    old, new = RELEASED["commands"][path], options_of(dict(commands())[path])
    for flag, (is_flag, required, choices) in old.items():
        assert new[flag][0] == is_flag
        assert new[flag][1] <= required
        assert set(choices) <= set(new[flag][2])
    assert [flag for flag in new if flag not in old and new[flag][1]] == []


def test_a_seed_gives_the_same_key_board_and_drill():
    assert list(grille.random_key(9, 7).rows) == RELEASED["seeds"]["key"]
    assert codenames.deal(7, 9).cells == RELEASED["seeds"]["board"]
    assert list(islice(segments.questions(7), 12)) == RELEASED["seeds"]["drill"]


@pytest.mark.parametrize("name", ["codenames", "grille", "segments", "contest"])
def test_dir_shows_the_public_names(name):
    module = import_module(f"rejilla.{name}")
    assert set(module.__all__) <= set(dir(module))
    assert all(getattr(module, each) is not None for each in module.__all__)
