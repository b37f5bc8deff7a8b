"""Trials → the benchmark's tables."""

import statistics
from collections.abc import Sequence

from benchmarks.firmware.languages import language_of
from benchmarks.firmware.trials import Label, Outcome, Trial, Verdict
from benchmarks.firmware.truth import Truth
from benchmarks.measure import heading, row

# Each is a title, the trials that it is about, and those of them that it counts.
_MEASURES: list[tuple[str, Label, Label]] = [
    ("Slips that spoil a digit, called `right` with `pins`", Truth.SPOILS, Verdict.PINS),
    ("The same, called `right` at all", Truth.SPOILS, Outcome.MISSED),
    ("The same, called `wrong`", Truth.SPOILS, Verdict.WRONG),
    ("The same, called `unsure`", Truth.SPOILS, Verdict.UNSURE),
    ("The same, with no verdict", Truth.SPOILS, Verdict.NONE),
    ("The same, with the cause's line", Truth.SPOILS, Outcome.PLACED),
    ("The same, with a fix", Truth.SPOILS, Outcome.FIXED),
    ("Right programs called `wrong`, or given a fix", Outcome.SOUND, Outcome.FALSE_ALARM),
    ("Right programs called `unsure`", Outcome.SOUND, Verdict.UNSURE),
    ("Originals called `right` with `pins`", Outcome.ORIGINAL, Verdict.PINS),
    ("Fixes that, compiled, show all digits rightly", Outcome.FIXED, Outcome.FIX_WORKS),
]
_VERDICTS = {
    Verdict.PINS: "`right`, `pins`",
    Verdict.RIGHT: "`right`, `table`",
    Verdict.WRONG: "`wrong`",
    Verdict.UNSURE: "`unsure`",
    Verdict.NONE: "None",
    Verdict.RAISED: "Exception",
}
_BY_LANGUAGE: list[tuple[str, Label, Label]] = [
    ("Spoiling, `right`", Truth.SPOILS, Outcome.MISSED),
    ("Spoiling, `wrong`", Truth.SPOILS, Verdict.WRONG),
    ("With the line", Truth.SPOILS, Outcome.PLACED),
    ("False alarms", Outcome.SOUND, Outcome.FALSE_ALARM),
    ("Fixes that work", Outcome.FIXED, Outcome.FIX_WORKS),
]


def having(trials: Sequence[Trial], *labels: Label) -> list[Trial]:
    return [trial for trial in trials if trial.labels.issuperset(labels)]


def print_tables(trials: Sequence[Trial]) -> None:
    _print_measures(trials)
    _print_verdicts(trials)
    _print_languages(trials)


def _share(trials: Sequence[Trial], about: Label, counted: Label) -> str:
    part, whole = len(having(trials, about, counted)), len(having(trials, about))
    return f"{part:,} of {whole:,} ({part / whole:.1%})" if whole else "0 of 0"


def _print_measures(trials: Sequence[Trial]) -> None:
    programs = len(having(trials, Outcome.ORIGINAL))
    heading(f"Measure, over {len(trials) - programs:,} slips in {programs} programs", "Result")
    for title, about, counted in _MEASURES:
        row(title, _share(trials, about, counted))
    row("Exceptions from the checker", len(having(trials, Verdict.RAISED)))


def _print_verdicts(trials: Sequence[Trial]) -> None:
    heading("What the slip does", "All", *_VERDICTS.values())
    for title, label in [("No slip", Outcome.ORIGINAL), *((each.value, each) for each in Truth)]:
        group = having(trials, label)
        row(title, f"{len(group):,}", *(f"{len(having(group, each)):,}" for each in _VERDICTS))


def _print_languages(trials: Sequence[Trial]) -> None:
    groups: dict[str, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(language_of(trial.name).name, []).append(trial)
    heading("Language", *(title for title, _, _ in _BY_LANGUAGE), "Mean time", "Worst time")
    for name, group in [*sorted(groups.items()), ("All", trials)]:
        shares = (_share(group, about, counted) for _, about, counted in _BY_LANGUAGE)
        seconds = [trial.answer.seconds for trial in group]
        row(name, *shares, f"{statistics.mean(seconds):.3f} s", f"{max(seconds):.3f} s")
