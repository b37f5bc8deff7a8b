"""One job of each command, and of the page, for any installation to do."""

import io
import json
import re
import shlex
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tests.support import BOARD, EXAMPLES, PLAIN, REJILLA, ROOT, rejilla, workbook

KEY = "--key examples/key.txt"
# A command line, and part of what it prints.
PASSING = {
    "solve codenames examples/codenames.txt": "actor 2\n",
    "solve grille examples/grille.txt": f"{PLAIN}\n",
    "solve segments examples/segments.txt": "BIEN\nMAL\nBIEN\nBIEN\nMAL\n",
    "grille key 4 --seed 1": "0101\n0100\n0001\n0000\n",
    "grille encrypt examples/class.csv --key '1 8 10 12' --nulls random --seed 1": "ñ",
    f"grille decrypt examples/cipher.txt {KEY}": PLAIN,
    f"grille draw {KEY} --message Mañana --seed 1 -o card.svg": "Wrote card.svg.",
    f"grille draw {KEY} -o card.pdf": "Wrote card.pdf.",
    "grille worksheets class.xlsx --seed 1 -o class.pdf": "Íñigo | Nos vemos en el patio",
    "grille crack examples/cipher.txt --language es --size 8 --seed 1": PLAIN,
    "codenames clue examples/board.txt --language es --top 2": "esta 2\nestá 2\n",
    "codenames deal --revealed 12 --seed 1": "NbRRB\nbxrBN\n",
    "codenames explain examples/board.txt cheat 3 -o turn.svg": "│  a ●   (b ■)",
    "segments show -3.14 -o pi.svg": "━━━ •",
    "segments check examples/firmware.c --fix": "`0x75` should be `0x7D`",
    "segments read bc": "bc: 1\n",
    "segments table --order gfedcba --active low": "0xC0, // 0\n",
    "segments practice --rounds 1 --seed 1": "1",
    "contest validate grille examples/grille.txt": "The input is valid.",
    "contest check segments examples/segments.txt answers.txt": "AC\n",
    "contest generate segments -o tests": "Wrote 16 tests",
    "contest submission codenames": "def ",
    "contest hint codenames 2": "actor",
    "contest editorial codenames": "def ",
    "contest statement grille -o statement.pdf": "Wrote statement.pdf.",
    "contest export segments --format kattis -o digits": "Wrote digits.",
    "contest export segments --format omegaup -o digits.zip": "Wrote digits.zip.",
    "contest grade examples/sum examples/class --csv a.csv --html a.html": "Accepted: 1 of 3.",
}
FAILING = {
    "contest judge segments examples/attempt.py": "WA: 9 of 16 tests passed.",
    "contest stress segments examples/attempt.py --seed 1": "`acdfgh` does not show 5",
}
JOBS = PASSING | FAILING
# What these print and write has times in it.
TIMED = ("grille crack", "contest grade", "contest judge")

each_job = pytest.mark.parametrize("job", JOBS)


def hold_to_this_installation(job, command):
    """`command` does the job, and prints and writes the same as the Rejilla that is tested."""
    theirs = _done(job, command, "theirs")
    assert JOBS[job] in theirs["printed"]
    if not job.startswith(TIMED):
        assert theirs == _done(job, REJILLA, "ours")


def _done(job, command, folder):
    """What the job prints, and each file that is there afterwards."""
    shutil.copytree(EXAMPLES, Path(folder, "examples"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        Path("answers.txt").write_text("BIEN MAL BIEN BIEN MAL")
        workbook("class.xlsx", Clase=[["Nombre", "Mensaje"], ["Íñigo", "Nos vemos en el patio"]])
        done = rejilla(*shlex.split(job), command=command, stdin="bc\n", code=int(job in FAILING))
        files = _contents(Path(), "")
    return {"printed": done.stdout + done.stderr, **files}


def _contents(folder, above):
    """Of pictures and archives, what does not depend on the library that compresses them."""
    files = {}
    for path in folder.iterdir():
        name = f"{above}/{path.name}"
        if path.is_dir():
            files |= _contents(path, name)
        elif name.endswith(".zip"):
            with zipfile.ZipFile(path) as archive:
                files |= _contents(zipfile.Path(archive), name)
        elif name.endswith(".png"):
            files[name] = Image.open(io.BytesIO(path.read_bytes())).size
        elif name.endswith(".pdf"):
            with closing(pypdfium2.PdfDocument(path)) as document:
                files[name] = [page.get_textpage().get_text_bounded() for page in document]
        elif path.name not in ("class.xlsx", ".rejilla.json"):  # A time of day, and checksums.
            files[name] = path.read_bytes()
    return files


def use_the_page(server):
    files = list((static := ROOT / "src/rejilla/web/static").rglob("*.*"))
    assert {server.status(f"/{file.relative_to(static)}") for file in files} == {200}
    with server.request("/main.js") as script:
        assert re.match("text/javascript", script.getheader("content-type"))
    assert server.ask("contest_solve", problem="segments", input="1\n1\nbc")["answer"] == "BIEN\n"
    assert server.ask("codenames_clues", board=BOARD, words="en")["clues"][0]["word"] == "at"
    firmware = (EXAMPLES / "firmware.c").read_text()
    assert "0x7D" in server.ask("segments_check", code=firmware)["corrected"]
    assert server.ask("grille_worksheets", roll="Hasta mañana")["pdf"].startswith("JVBER")  # %PDF
    search = {"cipher": (EXAMPLES / "cipher.txt").read_text(), "name": "one"}
    with server.request("/api/grille_crack", search) as events:
        assert (
            json.loads(events.readlines()[-1])["candidates"][0]["words"].replace(" ", "") == PLAIN
        )
