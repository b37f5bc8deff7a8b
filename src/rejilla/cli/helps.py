"""Each command's help, and click's own words, in the user's language."""

import inspect
import re
from collections.abc import Callable
from copy import copy

import click

from rejilla.base.locales import catalogue
from rejilla.cli.speech import locale

NUMBERS = (type(click.INT), type(click.FLOAT))


def reword(command: click.Command, words: Callable[[str], str]) -> None:
    """Pass each text of a command's help through `words`, as one message of the catalogue."""

    def paragraph(text: str) -> str:
        if text.startswith("\b"):  # Laid out by hand: only its heading is words.
            return re.sub("Examples?:", lambda heading: words(heading[0]), text)
        return words(" ".join(text.split()))

    command.help = "\n\n".join(map(paragraph, inspect.cleandoc(command.help or "").split("\n\n")))
    context = click.Context(command)
    for parameter in command.params:
        if isinstance(parameter, click.Option) and parameter.help:
            parameter.help = words(parameter.help)
        name = parameter.make_metavar(context).replace(" RANGE", "")
        if re.search("[A-Z]{3}", name) and not getattr(parameter, "is_flag", False):
            parameter.metavar = re.sub("[A-Z]{3,}", lambda word: words(word[0]), name)
        if type(parameter.type) in NUMBERS:  # An error calls the type by its name.
            parameter.type = copy(parameter.type)
            vars(parameter.type)["name"] = words(parameter.type.name)
    command.options_metavar = words("[OPTIONS]")
    if isinstance(command, click.Group):
        command.subcommand_metavar = words("COMMAND [ARGS]...")
        for each in command.commands.values():
            reword(each, words)


def summarise(command: click.Command) -> None:
    """List each command under this one by its whole first sentence, which click would cut short."""
    for each in command.commands.values() if isinstance(command, click.Group) else ():
        each.short_help = re.split(r"(?<=\.)\s+(?=[A-Z\b])", inspect.cleandoc(each.help or ""))[0]


def localise(command: click.Command) -> None:
    """Put a command and those under it into the user's language."""
    words = catalogue(locale())
    # click asks gettext's global domain, which only the environment can point at a language, and
    # judged programs would inherit that. So each of its modules is handed our catalogue.
    for module in (click.core, click.decorators, click.exceptions, click.formatting, click.types):
        vars(module).update(_=words.gettext, ngettext=words.ngettext)
    vars(click.parser).update(_=words.gettext, ngettext=words.ngettext)
    reword(command, words.gettext)
