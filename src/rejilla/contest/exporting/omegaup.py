"""A package for omegaUp: its manual's layout, and the `tests/` that its grader's source reads."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from rejilla.base.drawing.png import to_png
from rejilla.base.locales import translate
from rejilla.base.messages import say
from rejilla.contest.cases import Case
from rejilla.contest.exporting.bundle import standalone
from rejilla.contest.exporting.markup import Block, Kind, Style, parsed
from rejilla.contract.kit import Kit
from rejilla.contract.verdicts import Verdict

HEADINGS = (say("Description"), say("Example"))
RUNNER_MEGABYTES = 640  # Its runner's default cap, whatever a problem asks for.
FIGURE_PIXELS = 640  # The judge cannot scale a picture, and asks for under 650.

_MARKS = {Style.BOLD: "**{}**", Style.CODE: "`{}`", Style.MATHEMATICS: "${}$"}
_BLOCKS = {
    Kind.HEADING: "# {text}",
    Kind.PARAGRAPH: "{text}",
    Kind.ITEM: "- {text}",
    Kind.FIGURE: "![]({file})\n\n{text}",
}

# The judge takes a validator that prints nothing for a fault of its own.
_SCORE = """
score = 0
try:
    {call}
    score = 1
except RejillaError as error:
    print(error, file=sys.stderr)
finally:
    print(score)
"""
_CHECK = 'check(parse(text_of("data.in")), text_of("data.out"), given_output())'


def package(kit: Kit, cases: Sequence[Case], partial: bool = False) -> dict[str, str | bytes]:
    """Each file of the package, by its path."""
    wrong, points = kit.wrong_solutions(), _points(cases, partial)
    solutions: list[dict[str, object]] = [
        {"filename": "solutions/accepted.py", "language": "py3", "verdict": Verdict.AC}
    ]
    solutions += (
        {"filename": f"solutions/{each.name}.py", "language": "py3"}
        | _expected(kit, each.verdict, partial)
        for each in wrong
    )
    tests = {"solutions": solutions, "inputs": {"filename": "inputs.py", "language": "py3"}}
    files: dict[str, str | bytes] = {
        "statements/figure.png": to_png(kit.figure(), FIGURE_PIXELS),
        "validator.py": standalone(
            kit, "Print 1 for a right output, else 0.", _SCORE.format(call=_CHECK)
        ),
        "tests/inputs.py": standalone(
            kit,
            "Print 1 for a valid input, else 0.",
            _SCORE.format(call='validate(text_of("data.in"))'),
        ),
        "tests/tests.json": json.dumps(tests, indent=2) + "\n",
        "tests/solutions/accepted.py": kit.accepted,
        **{f"tests/solutions/{each.name}.py": each.source for each in wrong},
        "testplan": "".join(f"{name} {weight}\n" for name, weight in points.items()),
    }
    for language, statement in kit.statements().items():
        files[f"statements/{language}.markdown"] = _statement(statement, language, cases)
    for name, case in zip(points, cases, strict=True):
        files |= {f"cases/{name}.in": case.input, f"cases/{name}.out": case.answer}
    return files


def _expected(kit: Kit, verdict: Verdict, partial: bool) -> dict[str, object]:
    """The judge runs every test, so a solution that is wrong and slow has no one verdict."""
    if partial:
        return {"score_range": [0, 0.99]}
    is_also_slow = kit.plain_is_too_slow_as and verdict != Verdict.TLE
    return {"score_range": [0, 0]} if is_also_slow else {"verdict": verdict}


def _points(cases: Sequence[Case], partial: bool) -> dict[str, int]:
    """Each test's name and weight. A group, named before a dot, scores only if all of it passes."""
    if not partial:
        return {f"all.{case.name}": 0 if n else 100 for n, case in enumerate(cases)}
    secret = [case.name for case in cases if not case.sample]
    shares = {name: (100 + n) // len(secret) for n, name in enumerate(secret)}
    return {case.name: shares.get(case.name, 0) for case in cases}


def advice(kit: Kit, name: str) -> list[str]:
    """What the upload form asks for, as a package cannot say it."""
    return [
        say(
            "In the upload form choose: a custom validator, with 10000 ms; {time:g} ms a test; "
            "{memory} KiB of memory; {output} bytes of output.",
            time=kit.seconds * 1000,
            memory=min(kit.megabytes, RUNNER_MEGABYTES) * 1024,
            output=4 << 20,
        )
    ]


def _statement(markdown: str, language: str, cases: Sequence[Case]) -> str:
    """The statement with captions that show, and with its samples before its last section."""
    _, body, last = parsed(markdown)
    samples = "".join(f"||input\n{c.input}||output\n{c.answer}" for c in cases if c.sample)
    description, example = (f"# {translate(heading, language)}" for heading in HEADINGS)
    parts = [description, *_markdown(body), example, f"{samples}||end", *_markdown(last)]
    return "\n\n".join(parts) + "\n"


def _markdown(blocks: Sequence[Block]) -> Iterator[str]:
    for kind, some in groupby(blocks, lambda block: block.kind):
        texts = (_BLOCKS[kind].format(text=each.marked(_MARKS), file=each.file) for each in some)
        yield ("\n" if kind is Kind.ITEM else "\n\n").join(texts)
