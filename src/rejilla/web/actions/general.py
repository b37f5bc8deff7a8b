"""What every view needs."""

import base64

from rejilla.base.documents import is_named_as_a_table
from rejilla.base.errors import InputError
from rejilla.base.lexicon import ALL_LANGUAGES, LANGUAGES
from rejilla.base.messages import say
from rejilla.base.paper import paper_of
from rejilla.base.text import decode, tidy
from rejilla.base.workbooks import is_document, sheets_of
from rejilla.codenames.words.hunspell import read_affixes
from rejilla.contest.registry import PROBLEMS
from rejilla.segments.font import FONT_NAMES
from rejilla.segments.picture import BARS
from rejilla.web.assets import assets
from rejilla.web.form import LARGE, Form, Json, blame
from rejilla.web.wording import page_words


def facts(form: Form) -> Json:
    scripts = (data for name, (data, _) in assets().items() if "/" not in name)
    return {
        "words": page_words(b"".join(scripts).decode()),
        "languages": list(dict.fromkeys(["es", "en", *LANGUAGES])),
        "breakable": list(dict.fromkeys(["es", "en", *ALL_LANGUAGES])),
        "paper": paper_of(form.text("locale")),
        "problems": PROBLEMS,
        "fonts": FONT_NAMES,
        "bars": {
            name: " ".join(f"{x + u},{y + v}" for u, v in corners)
            for name, (x, y, corners) in BARS.items()
        },
    }


def text_of_file(form: Form) -> Json:
    """An uploaded file as text."""
    with blame("file"):
        return _decoded(_uploaded(form, "file"), None)


def list_of_file(form: Form) -> Json:
    """An uploaded list as text: a workbook's first sheet, or a Hunspell list with its `rules`."""
    with blame("file"):
        if is_document(data := _uploaded(form, "file")):
            sheets = [(name, tidy(text)) for name, text in sheets_of(data).items()]
            return {"text": sheets[0][1], "table": True, "sheets": sheets if sheets[1:] else None}
        encoding, affixes = read_affixes(_uploaded(form, "rules"))
        table = is_named_as_a_table(form.text("name"))
        return _decoded(data, encoding) | {"affixes": affixes, "table": table}


def _uploaded(form: Form, field: str) -> bytes:
    try:
        return base64.b64decode(form.text(field, LARGE))
    except ValueError:
        raise InputError(say("the file did not arrive whole")) from None


def _decoded(data: bytes, encoding: str | None) -> Json:
    try:
        found = decode(data, encoding)
    except InputError:  # The command's advice is to name an encoding, which the page cannot take.
        raise InputError(say("this file is not plain text; save it as text, in UTF-8")) from None
    return {"text": found.text, "guessed": found.encoding if found.guessed else ""}


QUICK, SLOW = [facts], [text_of_file, list_of_file]
