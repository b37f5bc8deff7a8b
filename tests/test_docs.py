"""The manual is held to the product: its commands, examples, pictures, links and public names."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from rejilla.contest.registry import PROBLEMS, load_kit
from tests.contest.sums import verdicts
from tests.support import EXAMPLES, ROOT, written

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
LIBRARY = ROOT / "docs" / "library.md"


def text_of(page):
    return page.read_text(encoding="utf-8")


def pages_with(text):
    return pytest.mark.parametrize("page", [p for p in PAGES if text in text_of(p)], ids=name_of)


def name_of(page):
    return str(page.relative_to(ROOT))


@pages_with("```console")
def test_commands_print_and_draw_what_the_page_shows(page):
    shutil.copytree(EXAMPLES, "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUNBUFFERED": "1"}
    if "es" in (page.parent.name, *page.name.split(".")):
        env["LANG"] = "es_ES.UTF-8"
    session = "".join(re.findall(r"```console\n(.*?)```", text_of(page), re.DOTALL))
    for entry in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, shown = entry.split("\n", 1)
        printed = subprocess.run(
            f"({command}) 2>&1", shell=True, env=env, input="", capture_output=True, text=True
        ).stdout
        fits = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
        assert fits, f"$ {command}\n{printed}"
    for picture in re.findall(r"\(pictures/(\w+\.svg)\)", text_of(page)):
        assert text_of(Path(picture)) == text_of(page.parent / "pictures" / picture)


def test_the_library_examples():
    result = doctest.testfile(str(LIBRARY), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def code_in(editorial, kinds):
    return re.findall(rf"```({kinds})\n(.*?)```", editorial, re.DOTALL)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_editorials_examples(problem):
    code, *translations = (
        code_in(e, "py\\w+") for e in map(load_kit(problem).editorial, ("en", "es"))
    )
    assert translations == [code]
    names, runner = {}, doctest.DocTestRunner()
    for kind, text in code:
        if kind == "python":
            exec(text, names)
        else:
            example = doctest.DocTestParser().get_doctest(text, names, problem, None, 0)
            runner.run(example, clear_globs=False)
            names = example.globs
    assert (runner.tries > 3, runner.failures) == (True, 0)


# What each editorial leaves to the student.
READING = {
    "codenames": """
words = [input() for _ in range(int(input()))]
answers(words, ["".join(input() for _ in range(5)) for _ in range(int(input()))])
""",
    "segments": """
count = int(input())
answers(list(map(int, input().split())), [input() for _ in range(count)])
""",
    "grille": """
for _ in range(int(input())):
    size = int(input())
    print(decrypt([input() for _ in range(size)], [input() for _ in range(size)]))
""",
}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_editorials_code_is_a_right_solution(problem):
    steps = (text for _, text in code_in(load_kit(problem).editorial("es"), "python"))
    assert set(verdicts(problem, "".join(steps) + READING[problem], seconds=120)) == {"AC"}


def test_the_example_of_a_checker():
    source = re.findall(r"```python\n(.*?)```", text_of(ROOT / "docs/problems.md"), re.DOTALL)[0]
    written({"any.py": source, "p/1.in": "", "p/1.ans": "a b", "p/2.in": "", "p/2.ans": "a c"})
    assert verdicts("p", "print('b a')", checker="any.py") == ["AC", "WA"]


@pytest.mark.parametrize("package", ["", ".codenames", ".grille", ".segments", ".contest"])
def test_each_public_name_exists_and_is_documented(package):
    module = import_module(f"rejilla{package}")
    section = text_of(LIBRARY).split(f"## `rejilla{package}`\n")[1].split("\n## ")[0]
    for name in module.__all__:
        assert hasattr(module, name)
        assert re.search(f"`{name}[`(]", section), name


@pages_with("](")
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
