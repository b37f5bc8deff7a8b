"""The statements that can be dropped, and the lines on which the loss may fairly be reported.

No token is left to blame for a dropped statement. So any line will do of its innermost block, arm
of a `case`, or stretch between pauses, whichever is least.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from benchmarks.firmware.languages import PYTHON, Language
from benchmarks.firmware.tokens import Kind, Token, outside_directives, tokens_of

_PAUSE = re.compile(r"delay|sleep", re.IGNORECASE)
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
_HEADERS = {"if", "for", "while", "else", "do", "always", "always_comb", "always_ff", "@"}
_ASSIGNMENTS = {"=", "<=", ":="}
_PYTHON_STATEMENTS = (
    ast.Expr | ast.Assign | ast.AugAssign | ast.Break | ast.Continue | ast.Return | ast.Global
)


class Statement(NamedTuple):
    start: int
    end: int
    stand_in: str
    """What must take its place for the code to parse."""
    around: range


def statements_of(code: str, language: Language) -> Iterator[Statement]:
    """Each simple statement that is no declaration."""
    if language is PYTHON:
        return _python_statements(code)
    return _ended_by_semicolons(outside_directives(tokens_of(code, language)), language)


def _ended_by_semicolons(tokens: list[Token], language: Language) -> Iterator[Statement]:
    boundaries = {";", *language.openers, *language.closers}
    start = 0
    for end in _outside_brackets(tokens, range(len(tokens))):
        if tokens[end].text not in boundaries:
            continue
        first = _after_headers(tokens, start, end)
        if tokens[end].text == ";" and _is_droppable(tokens[first:end], language):
            stand_in = "" if first == start else language.empty_statement
            around = _lines_around(tokens, first, end, language)
            yield Statement(tokens[first].start, tokens[end].end, stand_in, around)
        start = end + 1


def _outside_brackets(tokens: list[Token], places: Iterable[int]) -> Iterator[int]:
    depth = 0
    for place in places:
        step = _BRACKETS.get(tokens[place].text, 0)
        depth += step
        if depth == 0 and step == 0:
            yield place


def _after_headers(tokens: list[Token], start: int, end: int) -> int:
    """Where a statement starts, after labels such as `case 1:` and headers such as `if (…)`."""
    places = list(_outside_brackets(tokens, range(start, end)))
    first = start
    for place, following in zip(places, [*places[1:], end], strict=False):
        if tokens[place].text in {"?", *_ASSIGNMENTS}:
            break
        if tokens[place].text in {":", "=>", *_HEADERS}:
            first = following
    return first


def _is_droppable(statement: list[Token], language: Language) -> bool:
    if not statement or statement[0].text in {"=", *language.declarers}:
        return False
    return not language.is_hardware or any(token.text in _ASSIGNMENTS for token in statement)


def _lines_around(tokens: list[Token], first: int, last: int, language: Language) -> range:
    opening = _edge(tokens, range(first - 1, -1, -1), language)
    closing = _edge(tokens, range(last + 1, len(tokens)), language)
    # A brace may stand alone, under its block's header.
    top = tokens[opening - 1 if tokens[opening].text == "{" else opening].line
    bottom = tokens[closing].line - (tokens[closing].text in language.arms)
    return range(top, max(bottom, tokens[last].line) + 1)


def _edge(tokens: list[Token], places: range, language: Language) -> int:
    """The first of these places at which a block, an arm or a stretch between pauses ends."""
    depth = 0
    for place in _outside_brackets(tokens, places):
        token = tokens[place]
        depth += places.step * ((token.text in language.openers) - (token.text in language.closers))
        is_pause = token.kind is Kind.NAME and _PAUSE.search(token.text)
        if depth < 0 or (depth == 0 and (is_pause or token.text in language.arms)):
            return place
    return 0 if places.step < 0 else len(tokens) - 1


def _python_statements(code: str) -> Iterator[Statement]:
    lines = code.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def offset(line: int, bytes_in: int) -> int:
        return starts[line - 1] + len(lines[line - 1].encode()[:bytes_in].decode())

    for header, block in _python_blocks(ast.parse(code)):
        for node in filter(_does_something, block):
            start = offset(node.lineno, node.col_offset)
            end = offset(node.end_lineno, node.end_col_offset)
            yield Statement(start, end, "pass", _python_lines_around(node, header, block))


def _python_blocks(tree: ast.Module) -> Iterator[tuple[int, list[ast.stmt]]]:
    """Each block, after the line of its header."""
    for node in ast.walk(tree):
        for part in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, part, None), list) and block:
                header = getattr(node, "lineno", 1) if part == "body" else block[0].lineno - 1
                yield header, block


def _does_something(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return isinstance(node, _PYTHON_STATEMENTS) and not is_docstring


def _python_lines_around(node: ast.stmt, header: int, block: list[ast.stmt]) -> range:
    calls = (each for each in block if isinstance(each, ast.Expr))
    pauses = [call.lineno for call in calls if _PAUSE.search(ast.unparse(call))]
    top = max((line for line in pauses if line < node.lineno), default=header)
    bottom = min((line for line in pauses if line > node.lineno), default=block[-1].end_lineno)
    return range(top, bottom + 1)
