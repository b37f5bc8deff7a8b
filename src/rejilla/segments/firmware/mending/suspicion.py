"""How suspect each piece of code is, for some faults.

Code is the more suspect the more it runs for the wrong digits and the less for the right ones
(Ochiai's measure, from 0 to 1).
"""

import math
from collections import Counter
from collections.abc import Iterator

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.judging.faults import Flaw, Judgement
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.outputs import Line
from rejilla.segments.firmware.source import Span
from rejilla.segments.font import SEGMENTS

ONLY_RAN = 0.05  # Code that ran before the asks.
LIKELY = 0.5  # Above this, code runs mostly for the wrong digits.
TELLING = 0.7
OF_A_LABEL = 1.4  # For a digit that has no code.
OF_THE_SET_UP, OF_A_DEAD_PIN = 1.2, 1.15  # For a pin that is no output.


def scores_of(judgement: Judgement, bench: Bench) -> dict[Span, float]:
    faults = judgement.faults
    failing = Counter(at for fault in faults for at in {node.at for node in fault.seen})
    passing = Counter(at for seen in judgement.sound for at in {node.at for node in seen})
    scores = dict.fromkeys((node.at for node in bench.ran), ONLY_RAN)
    scores |= {at: n / math.sqrt(len(faults) * (n + passing[at])) for at, n in failing.items()}
    if any(fault.flaw in (Flaw.NO_OUTPUT, Flaw.SHIFT_PIN) for fault in faults):
        modes = (node for call in bench.made_outputs.values() for node in call.walk())
        scores |= dict.fromkeys((node.at for node in (*bench.set_up, *modes)), OF_THE_SET_UP)
        # Beside an output that nothing writes, the slip may as well be in the pin that is written.
        rivals = _pins_written(judgement) if bench.spare_pins else ()
        scores |= dict.fromkeys(rivals, OF_A_DEAD_PIN)
    if any(fault.flaw is Flaw.NO_CODE for fault in faults):
        labels = list(tests_of_dead_code(judgement, bench))
        # The code that it falls to is then the default's, and not to be made the digit's.
        scores = {} if labels and len(faults) == 1 else scores
        scores |= dict.fromkeys(labels, OF_A_LABEL)
    return scores


def tests_of_dead_code(judgement: Judgement, bench: Bench) -> Iterator[Span]:
    """The labels and the conditions that are tried, and whose branch no digit takes."""
    spans = judgement.finding.spans
    for node in (each for root in bench.program.roots for each in root.walk()):
        match node:
            case p.Arm(labels=(test, *_), body=body) | p.If(test=test, then=body):
                if test.at in spans and body.at not in spans:
                    yield test.at


def writers_of(judgement: Judgement) -> set[Span]:
    """The code that wrote the wrong bits."""
    return {
        fault.frame[line].writer.at
        for fault in judgement.faults
        for segment, lines in zip(SEGMENTS, judgement.finding.hookup.lines, strict=True)
        for line in lines
        if segment in fault.errors and line in fault.frame
    }


def _pins_written(judgement: Judgement) -> Iterator[Span]:
    """What names the pin, in the calls that wrote the wrong bits."""
    writers = writers_of(judgement)
    calls = (node for fault in judgement.faults for node in fault.seen if node.at in writers)
    return (call.arguments[0].at for call in calls if isinstance(call, p.Call) and call.arguments)


def _beside(judgement: Judgement, segment: str) -> Iterator[Line]:
    """The lines of the segments, those nearest to this one first."""
    places = sorted(range(len(SEGMENTS)), key=lambda place: abs(place - SEGMENTS.index(segment)))
    return (line for place in places for line in judgement.finding.hookup.lines[place])


def likeliest(judgement: Judgement, bench: Bench) -> Span:
    """Where to look, when no edit mends the faults."""
    fault, lines = judgement.faults[0], judgement.finding.hookup.lines
    if fault.flaw is Flaw.NO_OUTPUT:
        made = (bench.made_outputs.get(line) for line in _beside(judgement, fault.errors[0]))
        return next((node.at for node in made if node), fault.at)
    if judgement.finding.is_on_pins and lines.count(()) == 1:  # No pin gets that segment.
        others = _beside(judgement, SEGMENTS[lines.index(())])
        return next((fault.frame[x].writer.at for x in others if x in fault.frame), fault.at)
    if fault.digit is None:
        return fault.at
    if fault.flaw is Flaw.NO_CODE:  # Its code would stand after that of the digit before.
        before = judgement.place(max(0, fault.digit - 1))
        return min(
            (at for at in tests_of_dead_code(judgement, bench) if at > before), default=before
        )
    scores, writers = scores_of(judgement, bench), writers_of(judgement)
    if writers and (len(judgement.faults) > 2 or not judgement.finding.own):
        return max(sorted(writers), key=lambda at: scores.get(at, 0))
    spans = sorted(node.at for node in fault.seen if node.at.length())
    best = max(spans, key=scores.__getitem__, default=None)
    return best if best and scores[best] > TELLING else fault.at
