"""Verdicts, tables and diagnoses in words, with drawings, for the terminal and the page."""

from itertools import groupby
from typing import TYPE_CHECKING

from rejilla.base.files import name_of
from rejilla.base.locales import translate
from rejilla.base.messages import Option, fill, joined, listed, quote, say, say_count
from rejilla.segments.firmware.results import Report, Table, WrongEntry
from rejilla.segments.font import FONT_NAMES, FONTS, VARIANTS, Verdict
from rejilla.segments.glyphs import Shown, difference_in_words
from rejilla.segments.picture import LEGEND, Face, faces_in_text

if TYPE_CHECKING:  # It loads the grammars, which only a check needs.
    from rejilla.segments.diagnosis import Diagnosis


def shown_in_words(shown: Shown) -> list[str]:
    """What a pattern shows, and then how it differs from each of the nearest digits."""
    if shown.digit is not None:
        return [say("It shows {digit}.", digit=shown.text)]
    if not shown.segments:
        return [say("Nothing is lit.")]
    nearest = (
        say(
            "The nearest is {digit}: {difference}.",
            digit=digit,
            difference=difference_in_words(missing, extra),
        )
        for digit, missing, extra in shown.nearest
    )
    if shown.text:
        return [say("It shows {text}, which is not a digit.", text=shown.text), *nearest]
    return [say("That is not a digit."), *nearest]


def shown_in_text(shown: Shown, locale: str, colour: bool = False) -> str:
    """What a pattern shows; if that is no digit, its drawing beside the nearest ones."""
    if shown.digit is not None:
        return f"{shown.segments}: {shown.text}"
    faces = [Face(shown.segments, [shown.segments])]
    faces += (
        Face(shown.segments, [f"{n.digit}?"], _mended(shown.segments, *n[1:]))
        for n in shown.nearest
    )
    words = joined(": ", [shown.segments or "-", joined("\n  ", shown_in_words(shown))])
    return translate(joined("\n", [words, faces_in_text(faces, colour=colour), LEGEND]), locale)


def mistake_in_words(digit: int, wanted: str, verdict: Verdict) -> str:
    """Why an answer of the drill is wrong."""
    reasons = [difference_in_words(verdict.missing, verdict.extra)]
    if verdict.unknown:
        reasons.append(say("{found} is not a segment", found=quote(verdict.unknown)))
    reason = joined("; ", filter(None, reasons))
    return say("{digit} is `{shape}`: {reason}", digit=digit, shape=wanted, reason=reason)


def mistake_in_text(
    digit: int, wanted: str, verdict: Verdict, locale: str, colour: bool = False
) -> str:
    """A wrong answer beside the right one."""
    lit = _mended(wanted, verdict.extra, verdict.missing)
    faces = [Face(lit, [translate(say("yours"), locale)], wanted), Face(wanted, [str(digit)])]
    lines = [faces_in_text(faces, colour=colour), LEGEND, mistake_in_words(digit, wanted, verdict)]
    return translate(joined("\n", lines), locale)


def _mended(shape: str, missing: str, extra: str) -> str:
    return "".join(set(shape + missing) - set(extra))


def heading_of(table: Table) -> str:
    """A table's verdict, and how far the check went."""
    if table.checked == "pins":
        return joined(" ", [_verdict_in_words(table), say("It was followed to the pins.")])
    unfollowed = say("The code that sends it was not followed: {reason}.", reason=table.unfollowed)
    return joined(" ", [_verdict_in_words(table), unfollowed])


def _verdict_in_words(table: Table) -> str:
    count, line = len({entry.digit for entry in table.wrong}), table.line
    if table.wrong:
        return say_count(
            "The table at line {line} has {count} wrong digit.",
            "The table at line {line} has {count} wrong digits.",
            line=line,
            count=count,
        )
    if table.causes:
        return say("The table at line {line} is used wrongly.", line=line)
    if table.unchecked:
        return say(
            "Not sure of the table at line {line}: some digits could not be checked.", line=line
        )
    if table.warnings:
        return say("Not sure of the table at line {line}: see the warning below.", line=line)
    return say("The table at line {line} is right.", line=line)


def wiring_in_words(table: Table) -> str:
    """The order, the polarity and the font, with what sets that font apart."""
    traits = {
        6: say("the 6 has no top bar"),
        7: say("the 7 has a hook"),
        9: say("the 9 has no bottom bar"),
    }
    own = [traits[digit] for digit, shape in VARIANTS.items() if FONTS[table.font][digit] == shape]
    font = (
        fill("`{name}` ({traits})", name=table.font, traits=listed(own))
        if own
        else FONT_NAMES[table.font]
    )
    facts = {"order": table.order, "font": font}
    if table.active == "high":
        return say("Bit order `{order}`, active high (common cathode), font {font}.", **facts)
    return say("Bit order `{order}`, active low (common anode), font {font}.", **facts)


def findings_of(table: Table) -> list[str]:
    """Each cause with the digits that it spoils, what is left open, and other wirings that fit."""
    places = dict.fromkeys(
        [*(c[:2] for c in table.causes), *((e.file, e.line) for e in table.wrong)]
    )
    lines = [_slip_in_words(table, file, line) for file, line in places]
    for (line, reason), some in groupby(table.unchecked, key=lambda each: each[1:]):
        digits = [f"{each.digit:X}" for each in some]
        lines.append(
            say_count(
                "Line {line}: {digits} was not checked: {reason}.",
                "Line {line}: {digits} were not checked: {reason}.",
                line=line,
                digits=listed(digits),
                count=len(digits),
                reason=reason,
            )
        )
    lines += [*table.warnings, *table.notes]
    for tie in table.ties:
        wrong = (
            _slip_in_words(tie, *place)
            for place in dict.fromkeys((e.file, e.line) for e in tie.wrong)
        )
        lines.append(
            joined(" ", [say("Another wiring explains it too."), wiring_in_words(tie), *wrong])
        )
    if table.ties and table.verdict != "right":
        lines.append(
            say(
                "State the real wiring with {order_option} and {active_option} to settle it.",
                order_option=Option("--order"),
                active_option=Option("--active"),
            )
        )
    return lines


def _slip_in_words(table: Table, file: str, line: int) -> str:
    entries = [entry for entry in table.wrong if (entry.file, entry.line) == (file, line)]
    causes = [cause.reason for cause in table.causes if cause[:2] == (file, line)]
    told = [
        _entry_in_words(entry)
        for entry in entries
        if len(entries) <= max(1, len(causes)) or not causes
    ]
    causes = [reason for reason in causes if not told or all(reason != e.reason for e in entries)]
    if not told and entries:
        digits = listed(f"{entry.digit:X}" for entry in entries)
        told = [say("Line {line}: {digits} are wrong.", line=line, digits=digits)]
    if told:
        told += (say("Cause: {reason}.", reason=reason) for reason in causes)
    else:
        told = [say("Line {line}: {reason}.", line=line, reason=joined("; ", causes))]
    if file != table.file:
        told.append(say("That line is in `{file}`.", file=name_of(file)))
    return joined(" ", told)


def _entry_in_words(entry: WrongEntry) -> str:
    return say(
        "Line {line}: {digit:X} is wrong: {reason}.",
        line=entry.line,
        digit=entry.digit,
        reason=entry.reason,
    )


def closing_of(report: Report) -> list[str]:
    """What was left unread, and why no fix is offered if none is."""
    lines: list[str] = [say("Note: {limit}.", limit=x) for x in (*report.limits, *report.notes)]
    if report.verdict == "wrong" and not report.fixed:
        lines.append(say("No fix is offered, as no edit is sure to make the whole code right."))
    return lines


def table_in_text(table: Table, columns: int = 80, colour: bool = False) -> str:
    """A table's verdict and wiring, what it really shows, and each finding."""
    wanted = {w.digit: _mended(table.shows[w.digit], w.missing, w.extra) for w in table.wrong}
    marks = {each.digit: " ?" for each in table.unchecked} | dict.fromkeys(wanted, " ✗")
    faces = [
        Face(table.shows.get(digit, ""), [f"{digit:X}{marks.get(digit, '')}"], wanted.get(digit))
        for digit in sorted({*table.shows, *marks})
    ]
    drawing = [faces_in_text(faces, columns, colour=colour), *([LEGEND] if wanted else [])]
    return joined("\n", [heading_of(table), wiring_in_words(table), *drawing, *findings_of(table)])


def diagnosis_in_words(diagnosis: "Diagnosis") -> list[str]:
    """What in the code would give the symptom, or else the faults; and what to do next."""
    faults = diagnosis.faults
    lines: list[str] = [
        say("The code would give this. Line {line}: {reason}.", line=line, reason=reason)
        for _, line, reason in diagnosis.causes
    ]
    if not lines:
        lines = _faults_in_words(diagnosis)
    elif faults and faults[0].mistakes:
        lines += [say("If that is not it, look at the display."), *_faults_in_words(diagnosis)]
    if faults and (faults[0].dead or faults[0].stuck) and not diagnosis.causes:
        lines.append(say("No code mends a dead or stuck segment: check its wire and resistor."))
    if diagnosis.fixed and faults[1:]:
        lines.append(say("The change below is for the first of these faults."))
    return [*lines, *diagnosis.notes]


def _faults_in_words(diagnosis: "Diagnosis") -> list[str]:
    texts = [joined("; ", fault.mistakes) for fault in diagnosis.faults]
    if texts[1:]:
        advice = say("No digit tells them apart; light one segment at a time.")
        if (digit := diagnosis.next_digit) is not None:
            advice = say("Try the digit {digit} next: it best tells them apart.", digit=digit)
        heading = say("{count} faults fit equally well:", count=len(texts))
        return [heading, *(fill("  - {text}", text=text) for text in texts), advice]
    if texts:
        sound = say("These digits show no fault in the display.")
        return [say("Fault: {fault}.", fault=texts[0]) if texts[0] else sound]
    unexplained = say(
        "No swap of wires, polarity, dead or stuck segment explains this. Look for a wrong "
        "entry in the table, a loose wire, or two wires that touch."
    )
    return [] if diagnosis.is_one_pattern else [unexplained]
