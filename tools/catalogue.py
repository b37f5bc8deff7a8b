"""`python3 run.py catalogue [CODE]`: bring each catalogue up to date, or start a new one."""

import json
import re
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from string import Formatter

import click
from babel.messages import Catalog, extract, pofile

from rejilla.base.locales import FOLDER
from rejilla.cli.helps import reword
from rejilla.cli.root import rejilla
from rejilla.contest.registry import PROBLEMS, load_kit
from rejilla.contract.solutions import CPP, FAST, PLAIN, comments_in

SOURCE = Path(FOLDER).parent
_STRING = r'("(?:[^"\\]|\\.)*")'
_SCRIPT_CALL = re.compile(rf"\bt\(\s*{_STRING}|\btn\(\s*{_STRING},\s*{_STRING}")
# Those of click's messages that our commands can show.
CLICK_WORDS = [
    *("Usage:", "Options", "Commands", "required", "default: {default}", "Missing command."),
    *("Show this message and exit.", "Error: {message}", "Try '{command} {option}' for help."),
    *("Invalid value: {message}", "Invalid value for {param_hint}: {message}"),
    *("Missing argument", "Missing option", "Choose from:\n\t{choices}"),
    *("No such option {name!r}.", "No such command {name!r}."),
    "{value!r} is not a valid {number_type}.",
    "Option {name!r} does not take a value.",
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
]


def messages() -> Iterator[tuple[str | tuple[str, str], str, list[str]]]:
    """Every message, with where it is used and any comments for translators."""
    for path in sorted(SOURCE.rglob("*.py")):
        calls = {"say": None, "say_count": (1, 2)}
        for _, text, notes, _ in extract.extract_from_file("python", path, calls, ["Translators:"]):
            if path.name != "messages.py" or "others" in text:
                yield text, path.relative_to(SOURCE).as_posix(), notes
    for path in sorted(SOURCE.glob("web/static/*.js")):
        for one, *forms in _SCRIPT_CALL.findall(path.read_text("utf-8")):
            yield json.loads(one) if one else tuple(map(json.loads, forms)), f"web/{path.name}", []
    for problem in PROBLEMS:
        for choices in load_kit(problem).readings.values():
            sources = load_kit(problem, **choices).sources
            for name in filter(sources.__contains__, (PLAIN, FAST, CPP)):
                yield from ((t, f"{problem}/kit/{name}", []) for t in comments_in(sources[name]))
    helps: list[str] = []
    context = click.Context(rejilla)
    for command in [
        rejilla,
        *(rejilla.get_command(context, n) for n in rejilla.list_commands(context)),
    ]:
        reword(deepcopy(command), lambda text: helps.append(text) or text)
    yield from ((text, "help", []) for text in helps)
    yield from ((text, "click", []) for text in CLICK_WORDS)


def template() -> Catalog:
    """A catalogue of every message, with no translations."""
    catalogue = Catalog(project="Rejilla")
    for text, place, notes in messages():
        catalogue.add(text, locations=[(place, None)], auto_comments=notes)
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def faults_in(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """Each missing or stale translation, and each whose placeholders differ from the English."""
    ids = {message.id for message in wanted}
    yield from (f"stale: {m.id!r}" for m in catalogue if m.id and m.id not in ids)
    for message in filter(lambda message: message.id, wanted):
        found = catalogue.get(message.id)
        forms = found and (found.string if found.pluralizable else [found.string])
        count = catalogue.num_plurals if message.pluralizable else 1
        if not forms or sum(map(bool, forms)) != count or found.fuzzy or found.id != message.id:
            yield f"missing: {message.id!r}"
            continue
        english = list(map(_fields, message.id if message.pluralizable else [message.id]))
        if any(_fields(form) not in english for form in forms) or _fields(forms[-1]) != english[-1]:
            yield f"placeholders: {message.id!r}"


def _fields(text: str) -> set[tuple[str, str, str]]:
    return {tuple(part[1:]) for part in Formatter().parse(text) if part[1]}


def write(path: Path, catalogue: Catalog) -> None:
    """Write a catalogue with no dates and no line numbers, so that only real changes show."""
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        header = (
            f'msgid ""\nmsgstr ""\n"Language: {catalogue.locale}\\n"\n'
            f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
        )
        file.write(header.encode())
        pofile.write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)


def main(new: list[str]) -> None:
    wanted = template()
    for path in {*Path(FOLDER).glob("*.po"), *(Path(FOLDER, f"{code}.po") for code in new)}:
        catalogue = read(path) if path.exists() else Catalog(locale=path.stem)
        catalogue.update(wanted, no_fuzzy_matching=True)
        write(path, catalogue)
        print(f"{path.name}: {len(list(faults_in(catalogue, wanted)))} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
