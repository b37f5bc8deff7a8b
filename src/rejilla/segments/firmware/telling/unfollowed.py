"""How far a check went: where and why the digits were not followed to the pins."""

from collections.abc import Sequence

from rejilla.base.messages import quote, say
from rejilla.segments.firmware.asking.questions import Role
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.judging.doubts import Why
from rejilla.segments.firmware.judging.faults import Judgement
from rejilla.segments.firmware.program import Assign, Declare, Index, Name, Node, root_name
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.source import Source


def unfollowed(
    display: Display, judgements: Sequence[Judgement], source: Source, bench: Bench
) -> str:
    """Nothing, if they were."""
    assumed = [_assumed(each, source) for each in judgements if each.finding.is_on_pins]
    if assumed and bench.unfollowed and _may_matter(bench.unfollowed, judgements, bench):
        return _not_modelled(bench.unfollowed, source)
    if assumed:
        return assumed[-1] if all(assumed) else ""
    return _obstacle(display, source) or _last_reader(display, source, bench)


def _may_matter(stop: Node, judgements: Sequence[Judgement], bench: Bench) -> bool:
    """Whether the run stopped short of the digits, or in code that sets what they use."""
    if not any(each.in_run or each.faults for each in judgements):
        return True
    turns = (turn for each in judgements for turn in each.finding.turns.values())
    used = {root_name(x) for turn in turns for x in turn.seen if isinstance(x, Name | Index)}
    settings = (each for name in used for each in bench.program.settings.get(name, []))
    return any(isinstance(x, Declare | Assign) and x.at.holds(stop.at) for x in settings)


def _not_modelled(code: Node, source: Source) -> str:
    return say("the code at line {line} is not modelled", line=source.line_of(code.at))


def _assumed(judgement: Judgement, source: Source) -> str:
    """What had to be taken for granted on the way to the pins."""
    for digit, turn in judgement.finding.turns.items():
        if turn.guess and digit < 10 and digit not in judgement.in_run:
            line = source.line_of(turn.guess.at)
            return say("line {line} tests a value that could not be worked out", line=line)
    for remark in (each for each in judgement.remarks if each.why is Why.TAKEN_AS_DARK):
        line = source.line_of(remark.at)
        return say(
            "nothing that ran puts out the segments that line {line} leaves alone", line=line
        )
    return ""


def _obstacle(display: Display, source: Source) -> str:
    turns = [turn for each in display.findings for turn in each.turns.values()]
    turns += (turn for each in display.senders for turn in each.turns.values())
    for call in (turn.unmodelled for turn in turns if turn.unmodelled):
        line, name = source.line_of(call.at), quote(source[call.at].partition("(")[0].strip())
        return say("line {line} hands it to {name}, which is not modelled", line=line, name=name)
    for stop in (turn.stop for turn in turns if turn.stop and not turn.overrun):
        return _not_modelled(stop.at, source)
    for lost in (turn.lost for turn in turns if turn.lost):
        line = source.line_of(lost.at)
        return say("line {line} writes to a pin whose number could not be worked out", line=line)
    return ""


def _last_reader(display: Display, source: Source, bench: Bench) -> str:
    readers = [each.question for each in display.senders]
    readers += (each.question for each in display.findings if each.question.role > Role.TABLE)
    if not readers and bench.mentions(display.names):
        return say("the code that reads it could not be asked for each digit")
    if not readers:
        return say("no code that can be followed reads it")
    line = source.line_of(readers[0].at)
    return say("from line {line} on, it reaches no pin that is known", line=line)
