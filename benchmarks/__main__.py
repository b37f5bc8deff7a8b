"""`python -m benchmarks NAME`: speed and memory, as ratios to baselines in the same run."""

import click

from benchmarks.breaking.command import grille
from benchmarks.classroom import classroom
from benchmarks.codenames import codenames
from benchmarks.commands import commands
from benchmarks.firmware.command import firmware


@click.group(commands=[classroom, codenames, commands, firmware, grille])
def main() -> None:
    """Run one benchmark and print its tables as Markdown."""


if __name__ == "__main__":
    main()
