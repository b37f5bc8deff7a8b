import json
import os
from itertools import islice
from pathlib import Path

import pytest

from rejilla import segments
from tests.support import EXAMPLES, SAVED, as_json, refusal, rejilla

FIRMWARE = (EXAMPLES / "firmware.c").read_text()
CHECK = ["segments", "check"]


def test_show_takes_a_minus_and_draws_an_svg():
    glyphs = as_json("segments", "show", "-1.", "-o", "one.svg")["glyphs"]
    assert glyphs == [{"text": "-", "segments": "g"}, {"text": "1.", "segments": "bc."}]
    assert Path("one.svg").read_text() == segments.draw("-1.")
    assert "character 2 is `x`" in refusal("segments", "show", "0x1")


def test_a_long_text_wraps_to_the_terminal():
    lines = rejilla("segments", "show", "8" * 50, env={"COLUMNS": "40"}).stdout.splitlines()
    assert max(map(len, lines)) <= 40
    assert "".join(lines).count("abcdefg") == 50


def test_read_gives_the_nearest_digits():
    one, near = as_json("segments", "read", "CB", "abcg")["patterns"]
    assert (one["digit"], near["digit"]) == (1, None)
    assert {"digit": 3, "missing": "d", "extra": ""} in near["nearest"]
    assert "The nearest is 3: `d` is missing." in rejilla("segments", "read", "abcg").stdout


def test_a_written_table_passes_the_check():
    wiring = ["--order", "dcgb.efa", "--active", "low", "--font", "hooked"]
    code = rejilla("segments", "table", *wiring, "--format", "vhdl", "--hex").stdout
    (table,) = as_json(*CHECK, stdin=code)["tables"]
    assert [table[field] for field in ("order", "active", "font")] == wiring[1::2]
    assert as_json("segments", "table", "--active", "low")["values"][0] == 0xC0


@pytest.mark.parametrize("way", SAVED)
def test_a_wrong_entry_however_the_file_was_saved(way):
    Path("main.c").write_bytes(SAVED[way]("// Dígitos\n" + FIRMWARE))
    (table,) = as_json(*CHECK, "main.c", code=1)["tables"]
    assert [(w["digit"], w["found"], w["expected"]) for w in table["wrong"]] == [(6, 0x75, 0x7D)]


def test_check_speaks_in_the_users_notation():
    assert "`0x75` should be `0x7D`" in rejilla(*CHECK, stdin=FIRMWARE, code=1).stdout


def test_a_stated_wiring_overrules_the_inferred_one():
    right = FIRMWARE.replace("0x75", "0x7D")
    assert as_json(*CHECK, stdin=right)["tables"][0]["wrong"] == []
    stated = as_json(*CHECK, "--order", "gfedcba", "--active", "low", stdin=right, code=1)
    assert len(stated["tables"][0]["wrong"]) == 10


def test_code_is_never_run_and_no_table_is_never_a_guess():
    Path("main.py").write_text("open('ran', 'w')\nprimes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]")
    assert refusal(*CHECK, "main.py").startswith("main.py: no digit table was found")
    assert not Path("ran").exists()


def test_seen_diagnoses_and_corrects():
    seen = ["--seen", "0=abcdeg", "2=abdef"]
    assert "`f` and `g` are swapped" in rejilla(*CHECK, *seen, code=1).stdout
    fixed = as_json(*CHECK, EXAMPLES / "firmware.c", *seen, code=1)["corrected"]
    assert [(t.order, t.wrong) for t in segments.check(fixed)] == [("fgedcba", ())]
    assert as_json(*CHECK, "--seen", "0=abcdef,1=bc")["faults"][0]["mistakes"] == []
    assert refusal(*CHECK, "--seen", "abc").startswith("--seen: found `abc`")


def test_practice_keeps_the_score():
    first, second = islice(segments.questions(5), 2)
    typed = f"{segments.FONTS['standard'][first].upper()}\r\ng\nq\n"
    lines = rejilla("segments", "practice", "--seed", 5, stdin=typed).stdout.splitlines()
    assert {"BIEN  (1 of 1)", "MAL  (1 of 2)", "Score: 1 of 2"} < set(lines)
    result = json.loads(rejilla("segments", "practice", "--seed", 5, "--json", stdin=typed).stdout)
    assert result["answers"][1] == {"digit": second, "answer": "g", "right": False}


@pytest.mark.parametrize(("options", "right"), [([], True), (["--font", "standard"], False)])
def test_practice_takes_any_font_as_the_page_does(options, right):
    seed = next(seed for seed in range(99) if next(segments.questions(seed)) == 9)
    result = rejilla("segments", "practice", "--seed", seed, "--json", *options, stdin="abcfg\n")
    assert json.loads(result.stdout)["answers"][0]["right"] == right


def test_only_right_exits_with_0():
    table = "0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,{},0x7F,0x6F"
    assert as_json(*CHECK, stdin=table.format("0x07"))["verdict"] == "right"
    unsure = as_json(*CHECK, stdin="int t[] = {" + table.format("f(x)") + "};", code=1)
    assert (unsure["verdict"], unsure["tables"][0]["verdict"]) == ("unsure", "unsure")
    assert unsure["unchecked"] == [
        {"digit": 7, "line": 1, "reason": "its value could not be worked out"}
    ]
    assert as_json(*CHECK, stdin="int x;", code=1)["verdict"] == "none"


@pytest.mark.parametrize("way", ["crlf", "cr", "bom", "utf-16", "utf-16-be", "windows-1252"])
def test_fix_keeps_the_encoding_and_the_line_ends(way):
    Path("main.c").write_bytes(SAVED[way]("// Dígitos, año\n" + FIRMWARE))
    assert "+    0x7D, // 6" in rejilla(*CHECK, "main.c", "--fix").stdout
    assert Path("main.c").read_bytes() == SAVED[way](
        "// Dígitos, año\n" + FIRMWARE.replace("0x75", "0x7D")
    )


def test_a_folder_and_a_local_header():
    Path("app").mkdir()
    Path("app/six.h").write_text("\n#define SIX 0x75\n")
    Path("app/main.c").write_text('#include "six.h"\n' + FIRMWARE.replace("0x75", "SIX"))
    for path in ("app", "app/main.c"):
        ((entry,),) = (table["wrong"] for table in as_json(*CHECK, path, code=1)["tables"])
        assert (entry["file"], entry["line"], entry["corrected"]) == ("app/six.h", 2, "0x7D")


def test_only_the_users_own_files_of_a_folder_are_checked():
    right = FIRMWARE.replace("0x75", "0x7D")
    others = ["._a.c", "venv/lib/a.c", "node_modules/a/a.c", "Drivers/CMSIS/a.h", "stm32f4xx.h"]
    for name, text in {"main.c": right, **dict.fromkeys(others, FIRMWARE)}.items():
        Path("app", name).parent.mkdir(parents=True, exist_ok=True)
        Path("app", name).write_text(text)
    Path("app/.#a.c").symlink_to("someone@somewhere.1")
    Path("app/gone.c").symlink_to("nowhere.c")
    Path("app/registers.h").write_text("#define A 1\n" * 400_000)
    report = as_json(*CHECK, "app")
    assert [table["file"] for table in report["tables"]] == ["app/main.c"]
    named = {note.split("`")[1].removeprefix("app/") for note in report["notes"]}
    folders = {"venv", "node_modules", "Drivers/CMSIS"}
    assert named == {"._a.c", ".#a.c", "gone.c", "stm32f4xx.h", "registers.h", *folders}


def test_fix_refuses_a_read_only_file():
    Path("main.c").write_text(FIRMWARE)
    Path("main.c").chmod(0o444)
    result = rejilla(*CHECK, "main.c", "--fix", code=1)
    assert "main.c: it is read-only" in result.stderr
    assert Path("main.c").read_text() == FIRMWARE


def test_fix_changes_both_names_of_a_file():
    Path("main.c").write_text(FIRMWARE)
    Path("other.txt").hardlink_to("main.c")
    rejilla(*CHECK, "main.c", "--fix")
    assert Path("other.txt").read_text() == FIRMWARE.replace("0x75", "0x7D")


def test_fix_keeps_the_owner():
    """Only root can give a file away; for anyone else the owner is the same throughout."""
    Path("main.c").write_text(FIRMWARE)
    owner = (1234, 1234) if os.getuid() == 0 else (os.getuid(), os.getgid())
    os.chown("main.c", *owner)
    rejilla(*CHECK, "main.c", "--fix")
    assert (Path("main.c").stat().st_uid, Path("main.c").stat().st_gid) == owner
    assert "0x7D" in Path("main.c").read_text()


def test_the_limit_is_the_same_whatever_the_size():
    for size in (5 << 20, 50 << 20):
        with open("large.c", "wb") as file:
            file.truncate(size)
        assert refusal(*CHECK, "large.c") == "large.c: the code is too long; expected at most 4 MB"


def test_symptoms_in_peoples_words():
    assert "`a` is always on" in rejilla(*CHECK, "--seen", "1=7", code=1).stdout
    assert "one pattern" in rejilla(*CHECK, "--seen", "1=8", "2=8", "3=8", code=1).stdout


def test_a_huge_number_of_rounds():
    assert "Score: 0 of 0" in rejilla("segments", "practice", "--rounds", "9" * 30).stdout
