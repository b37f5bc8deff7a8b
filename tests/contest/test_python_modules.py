"""What a Python program imports from the folders above its own."""

import pytest

from rejilla import contest
from tests.contest.sums import PATIENT, PYTHON, TESTS
from tests.support import written

RIGHT, WRONG = "zero = 0", "raise SystemExit"


@pytest.mark.parametrize(
    ("start", "files", "noted"),
    [
        ("import math, random", {"math.py": WRONG, "random.py": WRONG}, None),
        ("import sums", {"sums.py": WRONG, "new/sums.py": RIGHT}, None),
        ("from new.sums import zero", {"new/sums.py": RIGHT}, None),
        ("import sums", {"sums.py": RIGHT}, "`sums.py`"),
        ("import a", {"new/a.py": "import parts.sums", "parts/sums.py": RIGHT}, "`parts`"),
    ],
)
def test_they_hide_nothing_and_a_note_names_those_in_use(start, files, noted):
    files, notes = files | {"new/main.py": f"{start}\n{PYTHON}"}, []
    pupils = [written(files, "ana"), written({"a.py": PYTHON}, "eva")]
    row, _ = contest.grade(written(TESTS, "sums"), pupils, seconds=PATIENT, on_note=notes.append)
    assert row.verdict == "AC", row.reason
    said = [f"import {noted}, from" in note for note in notes if "outside its folder" in note]
    assert said == ([True] if noted else [])
