"""Faults and their causes, in words."""

from rejilla.base.messages import joined, listed, quote, say, say_count
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.judging.faults import Fault, Flaw, are_out_of_place
from rejilla.segments.firmware.mending.causes import Change
from rejilla.segments.firmware.mending.explaining import Blame
from rejilla.segments.firmware.mending.spots import EditKind
from rejilla.segments.firmware.results import Cause
from rejilla.segments.firmware.source import Source, Span
from rejilla.segments.font import SEGMENTS, compare
from rejilla.segments.glyphs import difference_in_words

LONGEST_QUOTE, CONTEXT, SHORT_TOKEN = 40, 14, 3  # Characters.
_CONTEXTS = p.Binary | p.Logic | p.Unary | p.Assign | p.Index | p.Call | p.Declare


def difference_of(fault: Fault) -> tuple[str, str]:
    """The segments that are missing, wholly or in part, and those that are extra."""
    verdict = compare(fault.sight.lit, fault.wanted)
    missing = {*verdict.missing, *(set(fault.sight.in_part) & set(fault.wanted))}
    return "".join(sorted(missing)), verdict.extra


def fault_in_words(fault: Fault) -> str:
    missing, extra = difference_of(fault)
    difference = difference_in_words(missing, extra)
    of_the_flaw = {
        Flaw.OVERRUN: say("it looks up an entry that does not exist"),
        Flaw.NEVER_LIT: say("the program never puts a digit on the pins"),
        Flaw.SHIFT_PIN: say(
            "the shift register's data, clock and latch each need a pin that is made an output"
        ),
        Flaw.JUNK: say("it has no defined value"),
        Flaw.NO_CODE: say("it has no code of its own"),
        Flaw.NO_OUTPUT: say_count(
            "the pin of {segments} is never made an output",
            "the pins of {segments} are never made outputs",
            segments=listed(map(quote, missing)) if missing else "",
            count=len(missing),
        ),
        Flaw.LEFTOVER: say("{difference}, left so by an earlier digit", difference=difference),
    }
    if fault.flaw in of_the_flaw:
        return of_the_flaw[fault.flaw]
    if len(missing + extra) == len(SEGMENTS):
        return say("it is inverted")
    if (digit := fault.sight.digit) is not None and digit != fault.digit:
        return say("it shows {digit}: {difference}", digit=digit, difference=difference)
    return difference


def cause_of(blame: Blame, source: Source, *, is_safe: bool) -> Cause:
    """`is_safe` if its change is offered as a fix."""
    first = blame.faults[0]
    if not blame.change:
        reasons = [_of_many(blame) if blame.faults[1:] else fault_in_words(first)]
    else:
        is_hidden = first.digit is None or first.flaw in (Flaw.OVERRUN, Flaw.NO_OUTPUT)
        reasons = [fault_in_words(first)] if is_hidden else []
        reasons.append(_change_in_words(blame, blame.change, source, is_safe))
    if blame.rival:
        reasons += _rival_in_words(blame, source.line_of(blame.rival.edit.at), source)
    return Cause(source.file_of(blame.at).name, source.line_of(blame.at), joined("; ", reasons))


def _rival_in_words(blame: Blame, line: int, source: Source) -> list[str]:
    if not blame.shares_a_pin:
        return [say("a change at line {line} would do as well, for another wiring", line=line)]
    is_elsewhere = line != source.line_of(blame.at)
    return [say("the other is at line {line}", line=line)] if is_elsewhere else []


def _of_many(blame: Blame) -> str:
    first = blame.faults[0]
    if all(fault.flaw is Flaw.LEFTOVER for fault in blame.faults):
        return say("nothing puts out the segments that an earlier digit lit")
    moved = first if first.sight.lit else blame.faults[1]
    if moved.digit is not None and are_out_of_place(blame.faults):
        return say(
            "the digits are out of place, so that {digit:X} shows as {shown}",
            digit=moved.digit,
            shown=moved.sight.digit,
        )
    return say(
        "no one edit mends them, and the slip is likeliest here ({reason})",
        reason=fault_in_words(first),
    )


def _where_they_differ(old: str, new: str) -> tuple[str, str]:
    """Two texts on one line each. If they are long, most of what they start with alike is cut."""
    old, new = (" ".join(text.split()).strip(", ") for text in (old, new))
    alike = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    if max(len(old), len(new)) <= LONGEST_QUOTE or alike <= CONTEXT:
        return old, new
    return f"…{old[alike - CONTEXT :]}", f"…{new[alike - CONTEXT :]}"


def _with_its_context(change: Change) -> Span:
    """A short token is quoted within its expression, so that it is not taken for a digit."""
    at, roots = change.edit.at, change.outcome.bench.program.roots
    is_short = (
        0 < at.length() <= SHORT_TOKEN and change.edit.text and change.kind is not EditKind.TYPE
    )
    nodes = (node for root in roots for node in root.walk()) if is_short else ()
    around = (node.at for node in nodes if isinstance(node, _CONTEXTS) and node.at.holds(at))
    return min(
        (x for x in around if at.length() < x.length() <= LONGEST_QUOTE),
        key=Span.length,
        default=at,
    )


def _change_in_words(blame: Blame, change: Change, source: Source, is_safe: bool) -> str:
    edit, at = change.edit, _with_its_context(change)
    old, new = map(quote, _where_they_differ(source[at], source.edited(at, [edit])))
    if blame.shares_a_pin:
        return say("{old} puts two segments on one pin", old=old)
    if change.kind is EditKind.TYPE:
        return say(
            "the type or size {old} does not hold what it is given, and {new} does",
            old=old,
            new=new,
        )
    if not edit.at.length():
        return say("{new} is missing", new=new)
    if not edit.text:
        return say("{old} should not be there", old=old)
    if is_safe:
        return say("{old} should be {new}", old=old, new=new)
    return say("the digits come right with {new} for {old}", old=old, new=new)
