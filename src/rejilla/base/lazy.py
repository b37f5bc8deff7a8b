"""Public names that load on first use, so that `solve` imports only what it runs."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import FunctionType


def exports(package: str, *modules: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A `__getattr__` that finds the names of `__all__` in `modules`, and a `__dir__`.

    A function that is reached in this way checks the types of its arguments.
    """

    def find(name: str) -> object:
        if name in sys.modules[package].__all__:
            for module in modules:
                names = vars(import_module(f"{package}.{module}"))
                if name in names:
                    return vars(sys.modules[package]).setdefault(
                        name, _public(names[name], package)
                    )
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find, lambda: list(sys.modules[package].__all__)


def _public(thing: object, package: str) -> object:
    if not isinstance(thing, FunctionType):
        return thing
    from rejilla.base.arguments import checking

    function = checking(thing)
    function.__module__ = package  # Where pickle will look for it.
    return function
