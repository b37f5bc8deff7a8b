"""Code that is followed to the right digits, and that Python or JavaScript would refuse."""

import ast
import re
import warnings
from collections.abc import Iterator

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.source import Source, Span

LONGEST_PARSED = 100_000  # Characters. Python's own parser cannot be stopped half way.
_USERS_CODE = "<firmware>"


def refusals(display: Display, bench: Bench, source: Source) -> Iterator[Span]:
    program = bench.program
    if program.rules.loose:
        yield from _assigned_constants(bench, source)
    # Python with no imports may be a piece of a program.
    if program.rules.counts_from_end and any(isinstance(x, p.Import) for x in program.nodes):
        yield from _bad_indents(source.file_of(display.outermost.question.at).at, source)
        yield from _indexed_sets(display, bench, source)
        if bench.misuse and not re.search(r"import +\*", source.plain):
            yield bench.misuse.at


def _assigned_constants(bench: Bench, source: Source) -> Iterator[Span]:
    for settings in bench.program.settings.values():
        starts = [each.at.start for each in settings if isinstance(each, p.Declare)]
        if starts and all(source.plain.endswith("const ", 0, start) for start in starts):
            updates = (x for x in settings if isinstance(x, p.Assign) and x in bench.ran)
            yield from (each.at for each in updates if isinstance(each.target, p.Name))


def _indexed_sets(display: Display, bench: Bench, source: Source) -> Iterator[Span]:
    """A table in braces, as in C, is a set."""
    for name in sorted(display.names):
        match bench.program.settings.get(name):
            case [p.Assign(value=p.Items(at=at))] if source[at].startswith("{"):
                reads = (node for node in bench.program.nodes if isinstance(node, p.Index))
                yield from (read.at for read in reads if p.root_name(read) == name)


def _bad_indents(file: Span, source: Source) -> Iterator[Span]:
    """Other errors of syntax may be right in Python 2, and so may a mix of tabs and spaces."""
    text = source[file] if file.length() <= LONGEST_PARSED else ""
    warnings.filterwarnings("ignore", module=_USERS_CODE)
    try:
        ast.parse(text, _USERS_CODE)
    except IndentationError as error:
        start = file.start + sum(map(len, text.splitlines(True)[: (error.lineno or 1) - 1]))
        yield from [] if isinstance(error, TabError) else [Span(start, start)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
