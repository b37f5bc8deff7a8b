"""From faults to their causes: the fewest small edits after which a fresh run shows the digits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rejilla.segments.firmware.asking.findings import SHARED_BY
from rejilla.segments.firmware.asking.fitting import Hookup, fit_of
from rejilla.segments.firmware.judging.faults import Flaw, are_out_of_place
from rejilla.segments.firmware.mending.harm import is_harmless, keeps_other_lines
from rejilla.segments.firmware.mending.spellings import is_near
from rejilla.segments.firmware.mending.spots import EditKind, Spot
from rejilla.segments.firmware.mending.suspicion import OF_THE_SET_UP
from rejilla.segments.firmware.mending.trials import Errors, Outcome, Trials, wrong_bits
from rejilla.segments.firmware.source import Edit

MOST_ROUNDS = 8  # Of edits to one token, as each changes one bit.
LEAST_FOR_A_RIVAL = 0.3  # Suspicion.


class Change(NamedTuple):
    edit: Edit
    spot: Spot
    mends: Errors
    outcome: Outcome

    @property
    def kind(self) -> EditKind:
        return self.spot.kind

    @property
    def other_ways(self) -> Spot:
        """Its spot, with all texts but its own."""
        others, own = self.spot.others, self.edit.text
        return self.spot._replace(others=lambda old: [text for text in others(old) if text != own])

    @property
    def hookup(self) -> Hookup:
        return self.outcome.finding.hookup

    @property
    def font(self) -> str:
        return self.outcome.finding.fits[0].font


@dataclass
class Mending:
    """`is_whole` if no fault is left. `rival` mends them too, but for another wiring."""

    changes: list[Change]
    is_whole: bool
    is_safe: bool = False
    rival: Change | None = None


def mending(trials: Trials, spots: Sequence[Spot]) -> Mending:
    """Try the spots in tiers of like suspicion. One edit is better than several."""
    partial, harmful = list[Change](), list[Change]()
    for _, tier in groupby(spots, key=lambda spot: round(spot.suspicion, 1)):
        if cure := _cure_among(trials, tier, partial, harmful):
            return _against_rivals(trials, cure, spots)
        if harmful[1:]:
            break
        is_due = not harmful and _may_be_several(trials, partial)
        if is_due and (together := _combined(trials, partial)).is_whole:
            return together
    if not harmful:
        return _combined(trials, partial)
    harmful.sort(key=lambda change: not change.hookup.is_in_a_row)
    rival = next((each for each in harmful[1:] if _is_open(trials, harmful[0], each)), None)
    return Mending(harmful[:1], is_whole=True, rival=rival)


def _cure_among(
    trials: Trials, spots: Iterable[Spot], partial: list[Change], harmful: list[Change]
) -> Change | None:
    """The first change that mends all and harms nothing; in the table's font, if there is one."""
    wanted, in_another_font = wrong_bits(trials.judgement), None
    for change in _changes(trials, spots):
        if not change.mends >= wanted:
            partial.append(change)
        elif not _is_harmless(trials, [change]):
            harmful.append(change)
        elif not trials.is_wired_for_sure or change.font == trials.finding.fits[0].font:
            return change
        else:
            in_another_font = in_another_font or change
    return in_another_font


def _may_be_several(trials: Trials, changes: Sequence[Change]) -> bool:
    """Many wrong digits are likelier one slip in shared code, unless their entries are wrong."""
    are_few = len(trials.judgement.faults) <= SHARED_BY
    return are_few or _are_entries(changes) or not trials.finding.own


def _is_harmless(trials: Trials, changes: Sequence[Change]) -> bool:
    moves_entries = any(change.kind is EditKind.PLACE for change in changes)
    return is_harmless(trials, [change.edit for change in changes], moves_entries=moves_entries)


def _changes(trials: Trials, spots: Iterable[Spot]) -> Iterator[Change]:
    for spot in spots:
        if trials.can_go_on and (change := _best_at(trials, spot)):
            yield _in_font(trials, spot, change)


def _best_at(trials: Trials, spot: Spot) -> Change | None:
    """The text for one spot that mends the most and spoils nothing, found a step at a time."""
    best, text, errors = None, trials.unit.source[spot.at], trials.errors
    is_a_pattern = spot.kind in (EditKind.TOKEN, EditKind.EXPRESSION) and not trials.is_of_no_digit
    for _ in range(MOST_ROUNDS if is_a_pattern else 1):
        steps = (each for each in _steps(trials, spot, text) if each.outcome.errors < errors)
        if not (step := next(steps, None)):
            break
        best, text, errors = step, step.edit.text, step.outcome.errors
        if not step.outcome.judgement.faults or not text:
            break
    is_half_done = best and {d for d, _ in best.mends} & {d for d, _ in errors}
    return None if is_half_done and spot.kind is EditKind.PREFIX else best


def _steps(trials: Trials, spot: Spot, text: str) -> Iterator[Change]:
    """Each other text, tried. One digit's own code moves no wire, and touches no other line."""
    finding = trials.finding
    is_own = any(at.holds(spot.at) for at in finding.own) and bool(finding.hookup.all_lines)
    is_own = is_own and spot.kind is not EditKind.TYPE
    others = (x for x in spot.others(text) if not trials.is_of_no_digit or is_near(text, x))
    for edit in (Edit(spot.at, other) for other in others):
        outcome = trials.outcome([edit], may_rewire=not (trials.is_wired_for_sure or is_own))
        is_token = is_own and spot.kind is EditKind.TOKEN
        if outcome and (not is_token or keeps_other_lines(trials.judgement, outcome.finding)):
            yield Change(edit, spot, trials.errors - outcome.errors, outcome)


def _in_font(trials: Trials, spot: Spot, change: Change) -> Change:
    """A number that made a 6, 7 or 9 of another font takes one step more, to the table's own."""
    font = trials.finding.fits[0].font
    is_pattern = spot.kind is EditKind.TOKEN and len(change.edit.text) > 2
    for further in (
        _steps(trials, spot, change.edit.text) if is_pattern and change.font != font else ()
    ):
        if further.outcome.errors <= change.outcome.errors and further.font == font:
            return further
    return change


def _against_rivals(trials: Trials, change: Change, spots: Sequence[Spot]) -> Mending:
    """One edit mends all. If it takes other lines, another edit might take yet others.

    Then only the wires can tell, unless one of the two puts the segments on pins in a row.
    """
    old, is_dark = trials.finding.hookup, trials.is_of_the_set_up
    if any(fault.flaw is Flaw.SHIFT_PIN for fault in trials.judgement.faults):
        return Mending([change], is_whole=True)  # No frame shows which pin is which.
    is_settled = change.hookup == old or (change.hookup.is_in_a_row and old.all_lines)
    if (is_settled and not is_dark) or change.kind is EditKind.SPARE_PIN:
        return Mending([change], is_whole=True, is_safe=True)
    least = OF_THE_SET_UP - 0.1 if is_dark else LEAST_FOR_A_RIVAL
    rivals = _changes(trials, _rival_spots(change, spots, least))
    if rival := next((each for each in rivals if _is_open(trials, change, each)), None):
        is_likelier = old.all_lines and rival.hookup.is_in_a_row > change.hookup.is_in_a_row
        if is_likelier and _is_harmless(trials, [rival]):
            return Mending([rival], is_whole=True, is_safe=True)
        return Mending([change], is_whole=True, rival=rival)
    moved = sum(one != other for one, other in zip(old.lines, change.hookup.lines, strict=True))
    return Mending([change], is_whole=True, is_safe=moved <= 1 or not old.all_lines)


def _rival_spots(change: Change, spots: Sequence[Spot], least: float) -> Iterator[Spot]:
    """The spot of a change with its other texts, and the single words that come after it."""
    yield change.other_ways
    for spot in spots:
        is_later = least < spot.suspicion <= change.spot.suspicion and spot.at != change.edit.at
        if is_later and spot.kind in (EditKind.TOKEN, EditKind.NAME, EditKind.PIN):
            yield spot


def _is_open(trials: Trials, change: Change, rival: Change) -> bool:
    """Whether either hookup may be the real one. A segment that works settles the polarity."""
    if not rival.mends >= wrong_bits(trials.judgement):
        return False
    if rival.hookup.lines != change.hookup.lines:
        return True
    own, other = (fit_of(each.hookup, trials.finding.frames).bad for each in (change, rival))
    return rival.hookup.active != change.hookup.active and len(other) <= len(own)


def _combined(trials: Trials, changes: Sequence[Change]) -> Mending:
    """Several changes together."""
    wanted = wrong_bits(trials.judgement)
    chosen = _covering(wanted, [each for each in changes if _is_of_its_digits(trials, each)])
    if _hide_one_slip(trials, chosen):
        return Mending([], is_whole=False)
    if not chosen or wanted.difference(*(change.mends for change in chosen)):
        return Mending(chosen if trials.finding.own else [], is_whole=False)
    outcome = trials.outcome([change.edit for change in chosen], may_rewire=False)
    is_whole = bool(outcome and not outcome.errors & wanted and not outcome.judgement.faults)
    return Mending(chosen, is_whole, is_safe=is_whole and _is_harmless(trials, chosen))


def _covering(wanted: Errors, changes: Sequence[Change]) -> list[Change]:
    """The changes that mend the most, as long as each adds something."""
    chosen, left = list[Change](), wanted
    for change in sorted(changes, key=lambda change: -len(change.mends & wanted)):
        if change.mends & left and not any(_overlap(change.edit, other.edit) for other in chosen):
            chosen.append(change)
            left -= change.mends
    return chosen


def _hide_one_slip(trials: Trials, changes: Sequence[Change]) -> bool:
    """Whether many changes only make up for digits out of place, or for one segment's code."""
    segments = {segment for _, segment in wrong_bits(trials.judgement)}
    is_one_segment = len(segments) == 1 and bool(trials.finding.own) and not _are_entries(changes)
    is_shared = is_one_segment or are_out_of_place(trials.judgement.faults)
    return len(changes) > SHARED_BY and is_shared


def _are_entries(changes: Sequence[Change]) -> bool:
    return all(change.kind in (EditKind.PREFIX, EditKind.ENTRY) for change in changes)


def _is_of_its_digits(trials: Trials, change: Change) -> bool:
    """Whether it is in some digits' own code, or else in equations that all the digits run."""
    finding, at = trials.finding, change.edit.at
    is_an_entry = change.kind in (
        EditKind.ENTRY,
        EditKind.PREFIX,
        EditKind.PLACE,
        EditKind.STATEMENT,
        EditKind.PIN,
    )
    code = finding.own if len(finding.own) > SHARED_BY else finding.spans
    return is_an_entry or any(each.holds(at) for each in code)


def _overlap(one: Edit, other: Edit) -> bool:
    return one.at.start < other.at.end and other.at.start < one.at.end
