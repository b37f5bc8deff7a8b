"""Assembly and bare lists of numbers, which have no grammar: they are read line by line.

Jumps are not followed. Lines of data become tables, and a move of a number becomes an assignment
to a name from outside, so that the numbers moved to one place are seen as a count.
"""

import re
from collections.abc import Iterator, Sequence

from rejilla.segments.firmware import limits
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.numbers import UNDEFINED, Int, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import File, Span
from rejilla.segments.firmware.syntax.lowering import Reading, blanked

_DATA = r"\.?(?:d[bwt]|defb|byte|2byte|h?word|short|long|int|fcb|dc\.?[bwd]|retlw|data)"
_MOVE = r"(?:mov\w*|mvi|ld\w{0,2}|li|out)"
_PIN = {"setb": 1, "sbi": 1, "bsf": 1, "clr": 0, "cbi": 0, "bcf": 0}
_WORD = r"(?:\w*['\"][\w-]+['\"]|\d* ?'\w+|[$%&.]?\w+)"
ASSEMBLY = re.compile(
    rf"^[ \t]*+(?:\w++:?[ \t]++)?(?:{_DATA}|{_MOVE}|equ|{'|'.join(_PIN)})[ \t]++[^=;(\n]+(?:;.+)?$",
    re.I | re.M,
)
_COMMENT = re.compile(
    r"/\*[\s\S]*?(?:\*/|\Z)|(?://|--|@|#(?!\w|[$%])|;(?![ \t]*[\d$])|(?<=\s)' ).*"
)
_RUN = re.compile(rf"(?<![\w'\"])~?(?=[\d$%&'\"]|[Bbhdx]['\"01]){_WORD}")
_PAIR = re.compile(r"([01]{4})[_ \t]+([01]{7,8})")
_DEFINITION = re.compile(
    rf"(?=.*(?:equ|define|\.set)\b)(?:[.#]?(?:equ|set|define)\s+)?(\w+)"
    rf"(?::?\s+\.?equ\s+|\s*[=,]\s*|\s+)({_WORD})",
    re.I,
)
_LABEL = re.compile(rf"(\w+)(?::(?!=)\s*|\s+(?={_DATA}\s))", re.I)
_LISTED = re.compile(rf"~?{_WORD}(?:[^,]*[^,\s])?")
_MOVED = re.compile(
    rf"({_MOVE}\s+(?:[^,]+,\s*)?|[\w.\s]*?[\w.]\s*:?=\s*)[#=]?(~?{_WORD})[\s;]*", re.I
)
_ROW = re.compile(r"\S.*?(?:[}\]],|$)", re.MULTILINE)  # A line, or a list within it.
_JUMP = re.compile(r"[alr]?call\b|ret\b|[asrl]?jmp\b|goto\b|rts\b|bra\b", re.I)
LONGEST_STATEMENT = 200


def is_bare(text: str) -> bool:
    """Whether a text is only numbers and what parts them."""
    rest = _RUN.sub("", re.sub(r"\b[\da-fA-F]{2}\b", "", _COMMENT.sub("", text[:20_000])))
    return not rest.strip(" \t\r\n,;{}[]()")


class Plain:
    rules = p.Rules()

    def __init__(self, reading: Reading, file: File) -> None:
        self.reading, self.code = reading, reading.code_of(file)
        # In a bare list a semicolon may part numbers; in assembly it always starts a comment.
        self.is_assembly = bool(ASSEMBLY.search(self.code.text))
        comments = _COMMENT.pattern + ("|;.*" if self.is_assembly else "")
        self.text = re.sub(comments, blanked, self.code.text)
        # An AVR's assembler fills each line of bytes in flash up to a whole word.
        self.is_avr = bool(re.search(r"(?i)\blpm\b", self.text))
        words = re.findall(r"\w+", self.text[:20_000])
        are_bytes = all(re.fullmatch(r"[\da-fA-F]{2}", word) for word in words)
        self.is_hexadecimal = are_bytes and not "".join(words).isdigit()
        self.has_radix_16 = bool(re.search(r"(?i)\b(radix\s*=?|r\s*=)\s*hex\b", self.text))

    @classmethod
    def program(cls, reading: Reading, files: Sequence[File]) -> p.Program:
        statements = sorted(
            cls(reading, files[0]).statements(), key=lambda s: type(s) is not p.Declare
        )
        return p.Program(cls.rules, p.Block(files[0].at, tuple(statements)))

    def statements(self) -> Iterator[Node]:
        rows: list[Node] = []
        labelled: list[Node] = []
        for line in _ROW.finditer(self.text, 0, limits.LONGEST_PLAIN):
            start, end = line.start(), line.start() + len(line[0].rstrip())
            if label := _LABEL.match(self.text, start, end):
                yield self._pause(start)
                start = label.end()
            made = self._line(start, end) if start < end else None
            if isinstance(made, p.Items | p.Pair):
                rows.append(made)
                if label and made.children[1:]:
                    labelled.append(p.Declare(made.at, f"${label[1]}", None, made))
            elif made:
                yield from self._table(rows)
                yield made
                rows = []
        yield from [*self._table(rows), *labelled]
        if len(self.text) > limits.LONGEST_PLAIN:
            cut = self.code.origin(limits.LONGEST_PLAIN, limits.LONGEST_PLAIN)
            self.reading.limits.setdefault(limits.Limit.PLAIN, cut)

    def _table(self, rows: list[Node]) -> Iterator[Node]:
        """Lines of data are one table of numbers, or of rows if each has levels or names."""
        if not rows:
            return
        at = Span(rows[0].at.start, rows[-1].at.end)
        if pairs := tuple(row for row in rows if isinstance(row, p.Pair)):
            yield p.Pairs(at, pairs)
            return
        items = tuple(item for row in rows for item in row.children)
        small = sum(not isinstance(x, p.Constant) or x.value in (Int(0), Int(1)) for x in items)
        has_rows = len(rows) >= 7 and len(items) >= 2 * len(rows) and 2 * small >= len(items)
        yield p.Items(at, tuple(rows) if has_rows else items)

    def _pause(self, start: int) -> Node:
        at = self.code.origin(start, start)
        return p.Call(at, p.Name(at, "delay"))

    def _line(self, start: int, end: int) -> Node | None:
        at, text = self.code.origin(start, end), self.text
        if data := re.compile(rf"{_DATA}\s+", re.I).match(text, start, end):
            items = tuple(self._word(*m.span()) for m in _LISTED.finditer(text, data.end(), end))
            is_padded = self.is_avr and data[0].lower().startswith(".db") and len(items) % 2
            if is_padded and items[1:]:  # With one byte a line, the code may well step by two.
                items += (p.Constant(Span(at.end, at.end), Int(0)),)
            return p.Items(self.code.origin(data.end(), end), items)
        if end - start < LONGEST_STATEMENT and (made := self._statement(start, end)):
            return made
        words = re.compile(r"\w+") if self.is_hexadecimal else _RUN
        found = list(words.finditer(text, start, end))
        between = words.sub("", text[found[0].start() : end]) if found else text[start:end]
        is_an_operand = self.is_assembly and found and found[0].start() > start
        if found[3:] or (found and not between.strip(" \t,;{}[]()") and not is_an_operand):
            items = tuple(self._word(*match.span()) for match in found)
            return p.Items(Span(items[0].at.start, items[-1].at.end), items)
        return p.Block(at) if between.strip("{}[](),; ") else None

    def _statement(self, start: int, end: int) -> Node | None:
        at, text = self.code.origin(start, end), self.text
        if pair := _PAIR.fullmatch(text, start, end):
            return p.Pair(at, p.Constant(at, Int(int(pair[1], 2))), self._word(*pair.span(2)))
        if named := _DEFINITION.fullmatch(text, start, end):
            return p.Declare(at, named[1], None, self._word(*named.span(2)))
        if move := _MOVED.fullmatch(text, start, end):
            place = " ".join(move[1].lower().split()[-2:])
            return p.Assign(
                at, p.Name(Span(at.start, at.start), f"{place} "), self._word(*move.span(2))
            )
        verb, *pin = text[start:end].lower().split()
        if verb in _PIN and pin:
            level = p.Constant(at._replace(end=at.start + len(verb)), Int(_PIN[verb]))
            return p.Assign(at, p.Name(Span(at.end, at.end), f"{''.join(pin)} "), level)
        return self._pause(start) if _JUMP.match(verb) else None

    def _word(self, start: int, end: int) -> Node:
        at, text = self.code.origin(start, end), self.text[start:end]
        if text.startswith("~"):
            return p.Unary(at, Op.INVERT, self._word(start + 1, end))
        # With no compiler to say otherwise, seven or eight bare bits are binary.
        is_byte = self.has_radix_16 and re.fullmatch(r"\d[\da-fA-F]", text)
        base = (
            16 if self.is_hexadecimal or is_byte else 2 if re.fullmatch("[01]{7,8}", text) else None
        )
        if literal := read_number(text, base=base):
            return p.Constant(at, Int(literal.value))
        if text.isidentifier():
            return p.Name(at, text)
        return p.Constant(at, UNDEFINED) if text.isalnum() else p.Unread(at, acts=False)
