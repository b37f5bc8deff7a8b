"""From an explained display to the `Table` that a user gets."""

from collections.abc import Iterator
from dataclasses import replace

from rejilla.base.files import name_of
from rejilla.base.messages import listed, say
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.fitting import Fit
from rejilla.segments.firmware.asking.questions import Role
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import Judgement, own_code
from rejilla.segments.firmware.judging.judge import judge
from rejilla.segments.firmware.mending.explaining import Explanation
from rejilla.segments.firmware.results import Table, Unchecked
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import PINS, columns_of
from rejilla.segments.firmware.source import Source, Span
from rejilla.segments.firmware.telling.reasons import cause_of
from rejilla.segments.firmware.telling.unfollowed import unfollowed
from rejilla.segments.firmware.telling.wrong_entries import entries_of_a_tie, wrong_entries

MOST_TIES = 8
FEWEST_DIGITS = 6
_KEYS_OF_ZERO = (0, "0", ord("0"), ord("0") - ord(" "))  # Any other needs a note.


def table_of(explanation: Explanation, source: Source, bench: Bench) -> Table:
    return _Reporter(explanation, source, bench).table()


class _Reporter:
    """`main` is the finding with the most faults, and `base` that of the numbers as written."""

    def __init__(self, explanation: Explanation, source: Source, bench: Bench) -> None:
        self.explanation, self.source, self.bench = explanation, source, bench
        self.display, self.judgements = explanation.display, explanation.judgements
        worst = max(self.judgements, key=lambda each: (len(each.faults), len(each.finding.spans)))
        self.main, written = worst.finding, self.display.table
        self.base = self.main if written.question is self.main.question else written
        self.at = _place_of(self.base)
        self.file, self.line = source.file_of(self.at).name, source.line_of(self.at)

    def table(self) -> Table:
        explanation, source = self.explanation, self.source
        findings = (each.finding for each in self.judgements)
        active = max(findings, key=lambda each: (each.is_on_pins, len(each.spans))).hookup.active
        wrong, ties = wrong_entries(explanation, self.base, source), _ties(self.base)
        order, font = _order(self.base, self.base.fits[0]), self.main.fits[0].font
        blames = sorted(explanation.blames, key=lambda blame: blame.at)
        doubts = list(self._doubts())
        return Table(
            self.line,
            order,
            active,
            font,
            tuple(wrong),
            self._shows(),
            tuple(map(self._tie, ties)),
            file=self.file,
            unchecked=tuple(self._unchecked(doubts, {entry.digit for entry in wrong})),
            notes=tuple(self._notes()),
            causes=tuple(cause_of(blame, source, is_safe=explanation.is_safe) for blame in blames),
            warnings=tuple(dict.fromkeys(self._told(d) for d in doubts if d.digit is None)),
            unfollowed=unfollowed(self.display, self.judgements, source, self.bench),
        )

    def _shows(self) -> dict[int, str]:
        shows = {digit: shape for each in self.judgements for digit, shape in each.shows.items()}
        faults = (fault for blame in self.explanation.blames for fault in blame.faults)
        shows |= {fault.digit: fault.sight.lit for fault in faults if fault.digit is not None}
        return dict(sorted(shows.items()))

    def _tie(self, fit: Fit) -> Table:
        judgement = judge(finding := replace(self.base, fits=[fit]), self.bench)
        wrong = tuple(entries_of_a_tie(finding, judgement.faults, self.source))
        order, active = _order(finding, fit), fit.hookup.active
        return Table(self.line, order, active, fit.font, wrong, judgement.shows, file=self.file)

    def _doubts(self) -> Iterator[Doubt]:
        yield from (doubt for each in self.judgements for doubt in each.doubts)
        yield from self.display.doubts
        for fit in _ties(self.base) if not self.base.fits[0].wrong else ():
            yield from (Doubt(Why.WIRING, self.at, digit) for digit in fit.wrong)
        keys, is_a_function = self.main.keys, self.main.question.role is Role.FUNCTION
        is_shifted = keys.get(1) == 0 or (is_a_function and keys.get(0) not in _KEYS_OF_ZERO)
        if is_shifted and not any(each.in_run for each in self.judgements):
            yield Doubt(Why.SHIFTED, self.main.question.at)

    def _unchecked(self, doubts: list[Doubt], wrong: set[int]) -> Iterator[Unchecked]:
        last = {each.digit: each for each in doubts if each.digit is not None}
        for digit in sorted(last.keys() - wrong):
            yield Unchecked(digit, self.source.line_of(last[digit].at), last[digit].reason)

    def _told(self, doubt: Doubt) -> str:
        line, file = self.source.line_of(doubt.at), self.source.file_of(doubt.at).name
        reason = doubt.reason
        if doubt.digit is not None:
            reason = say("as for {digit:X}, {reason}", digit=doubt.digit, reason=reason)
        if file == self.file:
            return say("Line {line}: {reason}.", line=line, reason=reason)
        return say(
            "Line {line} of `{file}`: {reason}.", line=line, file=name_of(file), reason=reason
        )

    def _notes(self) -> Iterator[str]:
        yield from _spare_bit_notes(self.base)
        first: dict[Why, Doubt] = {}
        for remark in (remark for each in self.judgements for remark in each.remarks):
            if remark.why is not Why.NEVER_SHOWN or remark.digit not in self._shows():
                first.setdefault(remark.why, remark)
        yield from (self._told(each) for why, each in first.items() if why is not Why.TAKEN_AS_DARK)
        keys, role = self.judgements[0].finding.keys, self.judgements[0].finding.question.role
        if keys and role is not Role.COUNT and keys[0] not in _KEYS_OF_ZERO:
            yield say("The key {zero} gives the 0, and {one} the 1.", zero=keys[0], one=keys[1])
        yield from self._notes_on_the_run()
        if any(map(self._may_be_multiplexed, self.judgements)):
            yield say(
                "Other outputs were not checked, such as those that select the digits of a "
                "multiplexed display."
            )

    def _notes_on_the_run(self) -> Iterator[str]:
        bench = self.bench
        if self.display.is_on_pins and bench.unfollowed:
            yield self._told(Doubt(Why.RUN_STOPS, bench.unfollowed.at))
        elif bench.is_cut_short and any(each.in_run for each in self.judgements):
            yield say(
                "Only the start of the program's run was followed, so it may yet ask for something "
                "that is not a digit."
            )

    def _may_be_multiplexed(self, judgement: Judgement) -> bool:
        finding = judgement.finding
        frames = [*finding.frames.values(), *(moment.levels for moment in self.bench.moments[-1:])]
        others = {line for frame in frames for line in frame} - finding.hookup.all_lines
        return finding.channel != PINS or len(others) > 1 or not self.bench.is_whole


def _place_of(finding: Finding) -> Span:
    """A table stands where its first digit does."""
    if finding.question.role in (Role.TABLE, Role.COUNT) or len(finding.own) >= FEWEST_DIGITS:
        return min(own_code(finding, min(finding.turns, default=0)), default=finding.question.at)
    return finding.question.at


def _order(finding: Finding, fit: Fit) -> str:
    return fit.hookup.order(columns_of(finding.frames.values()))


def _ties(finding: Finding) -> list[Fit]:
    """The other wirings that are as simple; or usual ones with one slip, against an odd one."""
    best, *others = finding.fits

    def is_a_tie(fit: Fit) -> bool:
        is_likelier = not (best.wrong or best.is_usual) and fit.is_usual and len(fit.wrong) == 1
        is_a_rival = not fit.hookup.all_lines.isdisjoint(best.hookup.all_lines)
        is_as_good = fit.cost[:3] == best.cost[:3] or is_likelier
        return is_a_rival and is_as_good and _order(finding, fit) != _order(finding, best)

    return list(filter(is_a_tie, others))[:MOST_TIES]


def _spare_bit_notes(finding: Finding) -> Iterator[str]:
    frames, columns = finding.frames, columns_of(finding.frames.values())
    spare = [line for line in columns if line not in finding.hookup.all_lines]
    for line in spare if len(spare) == 1 and len(frames) >= FEWEST_DIGITS else ():
        bits = {digit: frame[line].bit if line in frame else 0 for digit, frame in frames.items()}
        lit = [digit for digit, bit in bits.items() if bit == (finding.hookup.active == "high")]
        if 0 < len(lit) < len(bits) and None not in bits.values():
            yield say(
                "Bit {bit} is not a segment. If it is the point, the point is lit for {digits}.",
                bit=columns[::-1].index(line),
                digits=listed(lit),
            )
