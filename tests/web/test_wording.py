"""The page names its own controls where the command names an option."""

import json
import re

from rejilla.base.messages import Option, joined, say
from rejilla.web.wording import CONTROLS, to_json
from tests.support import ROOT


def test_an_option_becomes_a_control_and_a_users_text_stays():
    advice = say(
        "give the extra letter's place with {added_option}", added_option=Option("--added")
    )
    assert advice == "give the extra letter's place with --added"
    told = json.loads(to_json(joined(": ", ["--added", advice])))
    assert told["en"] == "--added: give the extra letter's place with “Added letter”"
    assert told["es"].count("--added") == 1


def test_each_option_that_the_library_names_has_a_control():
    sources = (path.read_text() for path in (ROOT / "src/rejilla").rglob("*.py"))
    named = {flag for text in sources for flag in re.findall(r'\bOption\("(.*?)"\)', text)}
    assert named == set(CONTROLS)
