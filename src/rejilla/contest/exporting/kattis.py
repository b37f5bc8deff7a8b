"""A package in the Kattis problem package format, version `legacy`."""

import re
import uuid
from collections.abc import Sequence
from itertools import groupby

from rejilla.base.drawing.png import to_png
from rejilla.base.locales import translate
from rejilla.base.messages import say
from rejilla.contest.cases import Case
from rejilla.contest.exporting.bundle import standalone
from rejilla.contest.exporting.markup import Kind, Style, parsed
from rejilla.contract.kit import Kit
from rejilla.contract.verdicts import Verdict

FOLDERS = {Verdict.WA: "wrong_answer", Verdict.TLE: "time_limit_exceeded"}
FIGURE = say("Figure")
SHEBANG = "#!/usr/bin/env python3\n"

_MARKS = {Style.BOLD: r"\textbf{{{}}}", Style.CODE: r"\texttt{{{}}}", Style.MATHEMATICS: "${}$"}
_BLOCKS = {
    Kind.HEADING: r"\section*{{{text}}}",
    Kind.PARAGRAPH: "{text}",
    Kind.ITEM: r"\item {text}",
    Kind.FIGURE: (
        "\\begin{{figure}}[h]\n\\centering\n\\includegraphics[width=0.9\\textwidth]{{{file}}}\n"
        "\\caption{{{text}}}\n\\end{{figure}}"
    ),
}

_INPUT_VALIDATOR = """
try:
    validate(text_of(0))
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
"""
_OUTPUT_VALIDATOR = """
try:
    check(parse(text_of(sys.argv[1])), text_of(sys.argv[2]), given_output())
except WrongAnswerError as error:
    with open(sys.argv[3] + "/judgemessage.txt", "w", encoding="utf-8") as message:
        print(error, file=message)
    sys.exit(43)
sys.exit(42)
"""
# The format has no time limit: a judge multiplies the slowest accepted solution's time.
_METADATA = """\
problem_format_version: legacy
name: {title}
uuid: {uuid}
source: {kit.origin}
license: cc by
rights_owner: The Rejilla contributors
validation: custom
limits:
  memory: {kit.megabytes}
  time_multiplier: 3
"""


def package(kit: Kit, cases: Sequence[Case]) -> dict[str, str | bytes]:
    """Each file of the package, by its path."""
    statements = kit.statements()
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"rejilla:{kit.name}")
    title = statements["en"].partition("\n")[0]
    files: dict[str, str | bytes] = {
        "problem.yaml": _METADATA.format(kit=kit, title=title, uuid=identity),
        "problem_statement/figure.png": to_png(kit.figure(), 1400),
        "input_validators/validate.py": standalone(
            kit, "Exit 42 for a valid input.", _INPUT_VALIDATOR
        ),
        "output_validators/check/check.py": standalone(
            kit, "Exit 42 for a right output, 43 for a wrong one.", _OUTPUT_VALIDATOR
        ),
        "submissions/accepted/solution.py": SHEBANG + kit.accepted,
    }
    for language, statement in statements.items():
        files[f"problem_statement/problem.{language}.tex"] = latex(statement, language)
    for case in cases:
        stem = f"data/{'sample' if case.sample else 'secret'}/{case.name}"
        files |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer}
    for wrong in kit.wrong_solutions():
        files[f"submissions/{FOLDERS[wrong.verdict]}/{wrong.name}.py"] = SHEBANG + wrong.source
    return files


def advice(kit: Kit, name: str) -> list[str]:
    """What to know before uploading a package of this name."""
    if re.fullmatch("[a-z0-9]+", name):
        return []
    return [
        say("Kattis takes only a to z and 0 to 9 in a package's name: rename it before you upload.")
    ]


def latex(markdown: str, language: str) -> str:
    """A statement as LaTeX."""
    title, body, last = parsed(markdown)
    naming = rf"\renewcommand{{\figurename}}{{{translate(FIGURE, language)}}}"
    parts = [rf"\problemname{{{title.marked(_MARKS)}}}" + "\n" + naming]
    for kind, blocks in groupby([*body, *last], lambda block: block.kind):
        texts = [_BLOCKS[kind].format(text=x.marked(_MARKS), file=x.file) for x in blocks]
        is_list = kind is Kind.ITEM
        parts += ["\n".join([r"\begin{itemize}", *texts, r"\end{itemize}"])] if is_list else texts
    return "\n\n".join(parts) + "\n"
