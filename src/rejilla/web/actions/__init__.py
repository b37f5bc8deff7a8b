"""What the page asks for. An action reads a form, calls the library, and returns JSON.

A `QUICK` one takes a moment on any input. A `SLOW` one runs where it can be stopped.
"""

from collections.abc import Callable

from rejilla.web.actions import classroom, codenames, contest, general, grille, segments
from rejilla.web.form import FieldError, Form, Json
from rejilla.web.wording import to_json

_MODULES = (general, grille, classroom, codenames, segments, contest)
ACTIONS: dict[str, Callable[[Form], Json]] = {
    action.__name__: action for module in _MODULES for action in (*module.QUICK, *module.SLOW)
}
SLOW = {action.__name__ for module in _MODULES for action in module.SLOW}


def answer(action: str, form: Form) -> bytes:
    try:
        return to_json(ACTIONS[action](form))
    except FieldError as fault:
        # A mistake in a field is an ordinary answer: a browser logs every 400 as a fault.
        return to_json(fault.as_json())
