"""Which lines are the segments: the hookups under which some frames show the digits.

A hookup is believed only if chance could not give so good a fit. It is looked for among the usual
orders, then by rows, for frames of which a few are wrong, and by columns, for a wrong segment.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from rejilla.segments.firmware.asking.naming import segment_named
from rejilla.segments.firmware.running.frames import columns_of
from rejilla.segments.firmware.running.outputs import Levels, Line, LineKind
from rejilla.segments.font import FONTS, SEGMENTS, STANDARD, VARIANTS
from rejilla.segments.glyphs import POINT
from rejilla.segments.wiring import ACTIVES, Active

SHAPES = [(shape, VARIANTS[d]) if d in VARIANTS else (shape,) for d, shape in enumerate(STANDARD)]
DIGIT_OF = {shape: digit for digit, shapes in enumerate(SHAPES) for shape in shapes}
TELLING_FIRST = (8, 1, 4, 2, 0, 3, 5, 7, 6, 9)
# Any order can be made to fit more by chance than the few usual ones can.
FEWEST_ROWS, FEWEST_ROWS_IF_USUAL = 7, 5
FEWEST_COLUMNS, FEWEST_COLUMNS_IF_USUAL = 5, 4
FEWEST_IN_A_SET, FEWEST_IN_A_SET_IF_USUAL = 8, 6
MOST_TRIES = 4000


class Sight(NamedTuple):
    """The segments that a frame lights, wholly or in part, and those that it does not settle."""

    lit: str
    in_part: str = ""
    unknown: str = ""
    unwritten: str = ""
    is_junk: bool = False

    def errors(self, shape: str) -> str:
        """The known segments in which it differs from a shape."""
        wrong = (set(self.lit) ^ set(shape) | set(self.in_part)) - set(self.unknown)
        return "".join(sorted(wrong))

    @property
    def digit(self) -> int | None:
        return None if self.unknown or self.in_part else DIGIT_OF.get(self.lit)


class Hookup(NamedTuple):
    """The lines of `a` to `g`. A strip of LEDs has several to a segment, and a slip leaves none."""

    lines: tuple[tuple[Line, ...], ...]
    active: Active

    @property
    def all_lines(self) -> set[Line]:
        return {line for some in self.lines for line in some}

    @property
    def opposite(self) -> Active:
        return "high" if self.active == "low" else "low"

    @property
    def is_shifted(self) -> bool:
        """Whether the display is on a shift register."""
        return any(line.kind is LineKind.SHIFT for line in self.all_lines)

    @property
    def is_a_strip(self) -> bool:
        return len(self.lines[0]) > 1

    @property
    def is_in_a_row(self) -> bool:
        """Whether `a` to `g` are on neighbouring pins or bits, in either direction."""
        lines = [some[0] for some in self.lines if some]
        steps = {other.number - one.number for one, other in pairwise(lines)}
        return len(lines) == len(SEGMENTS) and steps in ({1}, {-1})

    def only_adds_to(self, other: "Hookup") -> bool:
        pairs = zip(other.lines, self.lines, strict=True)
        return bool(other.all_lines) and all(old in ((), new) for old, new in pairs)

    def segments_on(self, lines: set[Line]) -> str:
        return "".join(s for s, some in zip(SEGMENTS, self.lines, strict=True) if lines & {*some})

    def sight(self, frame: Levels) -> Sight:
        """A pin that was not written counts as dark."""
        lit = in_part = unknown = unwritten = ""
        is_junk, on = False, self.active == "high"
        for segment, lines in zip(SEGMENTS, self.lines, strict=True):
            if len(lines) == 1 and (level := frame.get(lines[0])) and level.bit is not None:
                lit += segment if level.bit == on else ""
                continue
            states = {_is_lit(frame, line, self.active) for line in lines}
            lit += segment * (True in states)
            in_part += segment * (states == {True, False})
            unknown += segment * (None in states)
            unwritten += segment * any(
                x not in frame and x.kind is not LineKind.VALUE for x in lines
            )
            is_junk |= None in states and any(x in frame and frame[x].undefined for x in lines)
        return Sight(lit, in_part, unknown, unwritten, is_junk)

    def leans_on_a_port(self, frame: Levels) -> bool:
        """Whether a pin that was not written yet may have been, as a bit of a port."""
        is_unwritten = any(
            line.kind is LineKind.PIN and line not in frame for line in self.all_lines
        )
        return is_unwritten and any(line.kind is LineKind.PORT for line in frame)

    def wrong_lines(self, frame: Levels, shape: str) -> Iterator[tuple[str, int]]:
        """Each by its segment, and its place among that segment's lines."""
        for segment, lines in zip(SEGMENTS, self.lines, strict=True):
            wrong = (_is_lit(frame, line, self.active) != (segment in shape) for line in lines)
            yield from ((segment, place) for place, is_wrong in enumerate(wrong) if is_wrong)

    def order(self, columns: Sequence[Line]) -> str:
        """The segment of each of these lines, as `--order` takes it."""
        names = {line: s for s, lines in zip(SEGMENTS, self.lines, strict=True) for line in lines}
        order = "".join(names.get(line, "-") for line in columns).lstrip("-")
        if not all(
            line.kind is not LineKind.PIN and line.device == columns[0].device for line in columns
        ):
            order = order.strip("-") if order.count("-") < 2 else order.replace("-", "")
        for absent in (segment for segment in SEGMENTS if segment not in order):
            tries = [order[:n] + absent + order[n:] for n in range(len(order) + 1)]
            order = max(tries, key=_is_in_order)
        return order.replace("-", POINT) if order.count("-") == 1 else order


def _is_in_order(order: str) -> bool:
    return list(bare := order.strip("-")) in (sorted(bare), sorted(bare, reverse=True))


def _is_lit(frame: Levels, line: Line, active: Active) -> bool | None:
    if line not in frame:  # A value has zeros where it ends, unless it names what is lit.
        return line.kind is LineKind.VALUE and active == "low"
    bit = frame[line].bit
    return None if bit is None else bit == (active == "high")


class Fit(NamedTuple):
    """A hookup and a font, with the digits and the segments that they leave wrong."""

    hookup: Hookup
    font: str
    wrong: tuple[int, ...]
    bad: str
    flips: int
    is_usual: bool

    @property
    def cost(self) -> tuple[int, bool, int, int]:
        """One slip spoils a row or a column."""
        return min(len(self.wrong), len(self.bad)), not self.is_usual, len(self.wrong), self.flips


def fit_of(hookup: Hookup, frames: Mapping[int, Levels], *, is_usual: bool = False) -> Fit:
    sights = {digit: hookup.sight(frame) for digit, frame in frames.items()}
    errors = {(d, shape): sight.errors(shape) for d, sight in sights.items() for shape in SHAPES[d]}
    fits = []
    for font, shapes in FONTS.items():
        wrong = tuple(digit for digit in sorted(sights) if errors[digit, shapes[digit]])
        flipped = "".join(errors[digit, shapes[digit]] for digit in wrong)
        fits.append(Fit(hookup, font, wrong, "".join(sorted(set(flipped))), len(flipped), is_usual))
    # Only what is right speaks for a font: a wrong 6 is mended to match the 9.
    return min(fits, key=lambda fit: (len(fit.bad) if fit.wrong[3:] else 0, len(fit.wrong)))


class _Grid:
    """Frames as rows of lit lines, in one polarity. Line n is bit n of a row."""

    def __init__(self, frames: Mapping[int, Levels], active: Active) -> None:
        lines = columns_of(frames.values())
        states = {n: [_is_lit(frame, x, active) for x in lines] for n, frame in frames.items()}
        known = [
            place
            for place in range(len(lines))
            if 3 * sum(row[place] is None for row in states.values()) <= len(states)
        ]
        self.lines, self.active = [lines[place] for place in known], active
        rows = {n: [row[place] for place in known] for n, row in states.items()}
        self.rows = {n: _mask(row) for n, row in rows.items() if None not in row}
        self.columns = [
            sum((row >> place & 1) << n for n, row in self.rows.items())
            for place in range(len(known))
        ]
        self.everywhere = sum(1 << n for n in self.rows)
        self.varying = _mask(column not in (0, self.everywhere) for column in self.columns)

    def hookup(self, places: Iterable[Iterable[int]]) -> Hookup:
        return Hookup(tuple(tuple(self.lines[n] for n in some) for some in places), self.active)

    def usual(self) -> Iterator[list[int]]:
        """The places of `a` to `g`: seven lines in a row, either way, or those named so."""
        for start in range(len(self.lines) - len(SEGMENTS) + 1):
            if self.varying >> start & 0x7F:
                yield list(range(start, start + 7))
                yield list(range(start + 6, start - 1, -1))
        named = {segment_named(line.device): n for n, line in enumerate(self.lines)}
        if named.keys() >= set(SEGMENTS):
            yield [named[segment] for segment in SEGMENTS]

    def shapes(self, places: Sequence[int]) -> dict[int, str]:
        pairs = list(zip(SEGMENTS, places, strict=True))
        return {n: "".join(s for s, at in pairs if row >> at & 1) for n, row in self.rows.items()}

    def matches(self, segment: str, place: int) -> bool:
        """Whether a line is right for this segment in every row."""
        must, may = _COLUMNS[segment]
        return (self.columns[place] | may) & self.everywhere == (must | may) & self.everywhere


def _mask(flags: Iterable[object]) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


# For each segment, the digits that light it in every font, and those on which fonts differ.
_COLUMNS = {
    s: (
        _mask(all(s in shape for shape in shapes) for shapes in SHAPES),
        _mask(len({s in shape for shape in shapes}) > 1 for shapes in SHAPES),
    )
    for s in SEGMENTS
}


def fits_of(frames: Mapping[int, Levels]) -> list[Fit]:
    """The believable fits of frames to their digits, the simplest first."""
    found: dict[Hookup, bool] = {}
    for grid in (_Grid(frames, active) for active in ACTIVES):
        if len(set(grid.rows.values())) < 3:
            continue
        usual = [grid.hookup(zip(each)) for each in grid.usual() if _convinces(grid, each)]
        others = [*_by_rows(grid, {d: [row] for d, row in grid.rows.items()}), *_by_columns(grid)]
        found |= dict.fromkeys(others, False) | dict.fromkeys(usual, True)
    for strip in [hookup for hookup in found if hookup.is_a_strip]:
        parts = [each for each in found if each.all_lines < strip.all_lines]
        found = {hookup: found[hookup] for hookup in found if hookup not in parts}
    fits = [fit_of(hookup, frames, is_usual=is_usual) for hookup, is_usual in found.items()]
    return sorted(fits, key=lambda fit: fit.cost)


def usual_fit_of_a_few(frames: Mapping[int, Levels]) -> Fit | None:
    """A usual hookup under which each frame is some digit or blank, and a few are their own."""
    for grid in (_Grid(frames, active) for active in ACTIVES):
        for places in grid.usual():
            shapes = grid.shapes(places)
            right = sum(DIGIT_OF.get(shape) == digit for digit, shape in shapes.items())
            if right > 1 and len(shapes) == len(frames) and {*shapes.values()} <= {"", *DIGIT_OF}:
                return fit_of(grid.hookup(zip(places)), frames, is_usual=True)
    return None


def _convinces(grid: _Grid, places: Sequence[int]) -> bool:
    right = sum(DIGIT_OF.get(shape) == digit for digit, shape in grid.shapes(places).items())
    exact = [place for s, place in zip(SEGMENTS, places, strict=True) if grid.matches(s, place)]
    stuck = [place for place in places if not grid.varying >> place & 1]
    if stuck and len(grid.lines) > 9 and not grid.hookup(zip(places)).is_in_a_row:
        return False  # Among so many, a line that never changes is another display's.
    others_are_stuck = set(places) - set(exact) <= set(stuck)
    fewest = 2 if others_are_stuck else FEWEST_COLUMNS_IF_USUAL
    return right >= FEWEST_ROWS_IF_USUAL or (len(exact) >= fewest and len(grid.rows) >= 9)


def _by_columns(grid: _Grid) -> Iterator[Hookup]:
    """Most segments have a line that is right throughout. The others take the nearest left."""
    places, free = dict[str, list[int]](), list(range(len(grid.lines)))
    for segment in SEGMENTS:
        if matching := [place for place in free if grid.matches(segment, place)]:
            places[segment] = matching[:1]
            free.remove(matching[0])
    if len(grid.rows) < 9 or not FEWEST_COLUMNS <= len(places) < len(SEGMENTS):
        return
    for segment in (segment for segment in SEGMENTS if segment not in places):
        errors = {n: (grid.columns[n] ^ _COLUMNS[segment][0]).bit_count() for n in free}
        likely = [n for n in free if grid.varying >> n & 1 or len(grid.lines) == len(SEGMENTS)]
        places[segment] = sorted(likely, key=errors.__getitem__)[:1]
        free = [place for place in free if place not in places[segment]]
    yield grid.hookup(places[segment] for segment in SEGMENTS)


Cells = tuple[tuple[int, str], ...]  # Lines that no row has told apart yet, and their segments.


def _by_rows(grid: _Grid, rows: Mapping[int, Sequence[int]], fewest: int = 0) -> Iterator[Hookup]:
    """The hookups that are right for the most digits, each of which may be one of some rows.

    A row that is taken for a digit splits each cell into its lit and its dark lines. The search
    backs up when a part has fewer lines than segments.
    """
    kinds = len({c for n, c in enumerate(grid.columns) if grid.varying >> n & 1})
    fewest = fewest or FEWEST_ROWS + (kinds > 9) + (kinds > 16)  # More lines fit more by chance.
    digits, tries = [d for d in TELLING_FIRST if d in rows], iter(range(MOST_TRIES))

    # Only the 2 puts out `c`, so with a wrong 2 that line never varies.
    lines = grid.varying if grid.lines[len(SEGMENTS) + 1 :] else (1 << len(grid.lines)) - 1
    lines = lines if grid.varying.bit_count() < len(SEGMENTS) else grid.varying

    def search(cells: Cells, done: int, spare: int) -> Iterator[Cells]:
        if done == len(digits):
            yield cells
        elif next(tries, None) is not None:
            for row, shape in product(rows[digits[done]], SHAPES[digits[done]]):
                if parts := _split(cells, row, shape):
                    yield from search(parts, done + 1, spare)
            if spare:
                yield from search(cells, done + 1, spare - 1)

    for spare in range(len(digits) - fewest + 1):
        if found := dict.fromkeys(search(((lines, SEGMENTS),), 0, spare)):
            yield from (grid.hookup(places) for cells in found for places in _shared_out(cells))
            return


def _split(cells: Cells, row: int, shape: str) -> Cells:
    parts = []
    for lines, segments in cells:
        lit = "".join(s for s in segments if s in shape)
        dark = "".join(s for s in segments if s not in shape)
        for part, some in ((lines & row, lit), (lines & ~row, dark)):
            if part.bit_count() < len(some):
                return ()
            if some:
                parts.append((part, some))
    return tuple(parts)


def _shared_out(cells: Cells) -> Iterator[list[list[int]]]:
    """The ways to give each segment a line of its cell, or in a strip an equal share of them."""
    pools = {
        s: ([n for n in range(m.bit_length()) if m >> n & 1], some)
        for m, some in cells
        for s in some
    }
    is_strip = all(len(places) >= 2 * len(some) for places, some in pools.values())
    shares = [
        _shares(places, len(some) if is_strip else len(places))
        for places, some in map(pools.__getitem__, SEGMENTS)
    ]
    for chosen in islice(product(*shares), 64):
        if len({share[0] for share in chosen}) == len(SEGMENTS):
            yield list(chosen)


def _shares(places: list[int], count: int) -> list[list[int]]:
    return [places[len(places) * n // count : len(places) * (n + 1) // count] for n in range(count)]


def hookups_of_a_set(frames: Sequence[Levels]) -> list[Hookup]:
    """The hookups under which different frames, in any order, are mostly digits."""
    found: dict[Hookup, int] = {}
    for grid in (_Grid(dict(enumerate(frames)), active) for active in ACTIVES):
        for places in grid.usual():
            shapes = set(grid.shapes(places).values())
            digits = len({DIGIT_OF[shape] for shape in shapes if shape in DIGIT_OF})
            if digits >= FEWEST_IN_A_SET_IF_USUAL and 3 * digits >= len(shapes):
                found[grid.hookup(zip(places))] = digits
        rows = list(dict.fromkeys(grid.rows.values()))
        if len(rows) <= 16 and grid.varying.bit_count() <= 9 and 10 not in found.values():
            for hookup in _by_rows(grid, dict.fromkeys(range(10), rows), FEWEST_IN_A_SET):
                digits = len({hookup.sight(frame).digit for frame in frames} - {None})
                found.setdefault(hookup, digits - 1)  # A usual order with one slip is as likely.
    return sorted(found, key=lambda hookup: -found[hookup])
