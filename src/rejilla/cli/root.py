"""The top of the command line."""

import re
from importlib import import_module

import click

from rejilla import __version__
from rejilla.base.locales import ENGLISH, country_of, locales
from rejilla.base.messages import say
from rejilla.cli.helps import localise, summarise
from rejilla.cli.speech import choose_locale, locale, said

# The summaries stand here so that `rejilla --help` imports none of the groups.
GROUPS = {
    "solve": say("Answer a contest input."),
    "grille": say("Make, print, use and break a turning grille."),
    "codenames": say("Find and explain clues for a board on the table."),
    "segments": say("Draw digits, write and check firmware tables, diagnose a display."),
    "contest": say("Learn to solve the problems, judge a program, or grade a class."),
    "web": say("Open a page with all three puzzles."),
}


class LazyGroup(click.Group):
    """Finds the command NAME as `rejilla.cli.NAME.NAME`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(GROUPS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in GROUPS:
            return None
        command: click.Command = getattr(import_module(f"rejilla.cli.{cmd_name}"), cmd_name)
        if locale() != ENGLISH:
            localise(command)
        summarise(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(said(say("Commands"))):
            formatter.write_dl([(name, said(summary)) for name, summary in GROUPS.items()])


class LocaleChoice(click.Choice[str]):
    """A language, with or without a country."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(value[:2] if country_of(value) else value, param, ctx)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--locale",
    type=LocaleChoice(locales(), case_sensitive=False),
    expose_value=False,
    help="The language of messages. A country may follow, as in es_MX.  [default: the system's]",
)
@click.version_option(__version__, prog_name="rejilla")
def rejilla() -> None:
    """Codenames, the turning grille and the seven-segment display.

    \b
    Example:
      rejilla solve codenames examples/codenames.txt
    """


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status. Ctrl-C is left to the caller."""
    # Help and usage errors are worded while click parses, so the language is picked out first.
    if wish := re.match(r"(?:-\S+ )*--locale[ =](\S+)", " ".join(arguments)):
        choose_locale(wish[1])
    if locale() != ENGLISH:
        localise(rejilla)
    try:
        with rejilla.make_context("rejilla", arguments) as context:
            rejilla.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    return 0
