"""The benchmark's command: choose the programs and slips, try them, and print the result."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from benchmarks.firmware.languages import BY_SUFFIX
from benchmarks.firmware.slips import sampled, slips_of
from benchmarks.firmware.tables import having, print_tables
from benchmarks.firmware.timing import PROGRAMS, print_timing
from benchmarks.firmware.trials import Label, Outcome, Trial, Verdict, tried, word_for
from benchmarks.firmware.truth import Original, Truth, UnusableError, original
from benchmarks.measure import prepare

_LABELS = {word_for(label): label for label in (*Truth, *Verdict, *Outcome)}
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
# Each batch takes its original's trace to a worker.
_BATCH = 16


def _read_labels(_context, _option, values: Sequence[str]) -> list[list[Label]]:
    for word in (word for value in values for word in value.split("+")):
        if word not in _LABELS:
            raise click.BadParameter(f"{word!r} is none of: {', '.join(_LABELS)}")
    return [[_LABELS[word] for word in value.split("+")] for value in values]


@click.group(invoke_without_command=True)
@click.option(
    "--folder",
    type=_FOLDER,
    default=PROGRAMS,
    help="Other programs, of one file each. They are run natively, so read them first.",
)
@click.option("--only", metavar="NAME", default="", help="Only programs with this in their name.")
@click.option("--sample", type=click.IntRange(0), help="Slips in a program.  [default: all]")
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]")
@click.option(
    "--list",
    "listed",
    metavar="OUTCOME",
    multiple=True,
    callback=_read_labels,
    help=f"Print the trials with this outcome, or with all of A+B: {', '.join(_LABELS)}.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the listed programs, and their fixes, into this folder.",
)
def firmware(
    folder: Path,
    only: str,
    sample: int | None,
    seed: int,
    jobs: int | None,
    listed: list[list[Label]],
    keep: Path | None,
) -> None:
    """Make every slip in whole programs, run each with a real tool, and check it."""
    prepare()
    if click.get_current_context().invoked_subcommand:
        return
    originals = {each.name: each for each in _originals(folder, only)}
    if not originals:
        raise click.ClickException("no program is left to try")
    trials = _all_trials(list(originals.values()), sample, seed, jobs)
    print_tables(trials)
    for labels in [[Verdict.RAISED], *listed]:
        if found := having(trials, *labels):
            print(f"\n{'+'.join(map(word_for, labels))}:", *found, sep="\n")
        for trial in found if keep else ():
            _keep(trial, originals[trial.name].code, keep)


@firmware.command()
@click.option("--project", type=_FOLDER, help="A real project to time as well.")
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True)
def timing(project: Path | None, runs: int) -> None:
    """Time the whole command, beside an earlier commit."""
    print_timing(project, runs)


def _originals(folder: Path, only: str) -> Iterator[Original]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and path.suffix.lower() in BY_SUFFIX and only in name:
            try:
                yield original(name, path.read_text(encoding="utf-8-sig", errors="replace"))
            except UnusableError as reason:
                print(f"Skipped {name}: {reason}.")


def _all_trials(
    originals: list[Original], sample: int | None, seed: int, jobs: int | None
) -> list[Trial]:
    with ProcessPoolExecutor(jobs) as pool:
        pending = [
            pool.map(
                partial(tried, each),
                [None, *sampled(slips_of(each.name, each.code, seed), sample, seed)],
                chunksize=_BATCH,
            )
            for each in originals
        ]
        return [trial for trials in pending for trial in trials]


def _keep(trial: Trial, code: str, folder: Path) -> None:
    path, slip = Path(trial.name), trial.slip
    stem = "-".join([*path.parent.parts, path.stem])
    if slip:
        column = slip.start - code.rfind("\n", 0, slip.start)
        stem += f"-{slip.line}-{column}-{_spelt(slip.old)}-to-{_spelt(slip.new)}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{stem}{path.suffix}").write_text(slip.made_in(code) if slip else code, "utf-8")
    if trial.answer.fixed is not None:
        (folder / f"{stem}.fixed{path.suffix}").write_text(trial.answer.fixed, "utf-8")


def _spelt(text: str) -> str:
    """A token or a statement as part of a file's name. An operator is its characters' codes."""
    return "_".join(re.findall(r"\w+", text))[:30] or text.encode().hex() or "nothing"
