"""Visits: the times that the run itself asked a finding's question, and what the pins then held."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.questions import Role
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.bench import Bench, Moment, Request
from rejilla.segments.firmware.running.frames import with_glow
from rejilla.segments.firmware.running.outputs import Levels, Line
from rejilla.segments.firmware.running.values import key_of
from rejilla.segments.font import SEGMENTS

MOST_FRAMES = 40
FEWEST_KEYS = 6  # A run that asks for fewer has not shown which digits it leaves out.


class Visit(NamedTuple):
    request: Request
    frames: list[Levels]
    seen: set[Node]
    has_written: bool
    end: int  # The run's step.

    @property
    def settings(self) -> list[object]:
        """The arguments that are not the digit."""
        return list(map(key_of, self.request.values[1:]))


class Visits:
    """Of those that look alike, only the first is kept."""

    def __init__(self, finding: Finding, bench: Bench) -> None:
        self._finding, self._bench, self._lines = finding, bench, finding.hookup.all_lines
        self._by_key: dict[object, dict[object, Visit]] = {}
        requests = bench.requests.get(finding.question.name, []) if finding.is_on_pins else []
        for request, following in zip_longest(requests, requests[1:]):
            if visit := self._visit(request, following):
                look = tuple(_bits(frame, self._lines) for frame in visit.frames)
                self._by_key.setdefault(key_of(request.values[0]), {}).setdefault(look, visit)

    def of(self, digit: int) -> Sequence[Visit]:
        return list(self._by_key.get(self._finding.keys[digit], {}).values())

    def leave_out(self, digit: int) -> bool:
        """Whether the whole program was seen, and never asks for this digit."""
        is_whole = self._bench.is_whole and not self._bench.board.inputs.sensors
        return is_whole and len(self._by_key) >= FEWEST_KEYS and not self.of(digit)

    def _visit(self, request: Request, following: Request | None) -> Visit | None:
        """None if the run ended first, or if the digit went to another display."""
        end = following.moment if following else None
        during = self._bench.moments[request.moment : end][:MOST_FRAMES]
        is_cut = not following and (not during or (self._by_key and self._bench.has_loop))
        if is_cut or not (frames := self._frames(request, during)):
            return None
        last = following.before if following else during[-1].levels
        written = {line for line, level in last.items() if level is not request.before.get(line)}
        has_written = bool(written & self._lines)
        if len(written) >= len(SEGMENTS) and not has_written:
            return None
        seen = during[0].seen if during else set()
        step = following.step if following else self._bench.step_at_end
        return Visit(request, with_glow(frames), seen, has_written, step)

    def _frames(self, request: Request, during: Sequence[Moment]) -> list[Levels]:
        """Those that may show the digit; none if it cannot be told from them."""
        frames, hookup = [moment.levels for moment in during], self._finding.hookup
        if hookup.is_shifted and len(during) == MOST_FRAMES:
            return []  # Its bits are still going in.
        if self._finding.question.role is Role.FUNCTION and (hookup.is_shifted or not frames):
            frames.append(request.after)
        return [] if frames and hookup.leans_on_a_port(frames[0]) else frames


def _bits(frame: Levels, lines: set[Line]) -> tuple[int | None, ...]:
    return tuple(frame[line].bit if line in frame else None for line in lines)
