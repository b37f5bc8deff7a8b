"""A problem's validator and checker as one file that needs no Rejilla."""

import ast
import re
from importlib.resources import files

from rejilla.contract.kit import Kit

SHARED = ("base/messages.py", "base/errors.py", "contract/strict.py")
_READ = '''
def text_of(file):
    """The content of a path or of a file descriptor, with its line ends as they are."""
    with open(file, "rb") as stream:
        return stream.read().decode(errors="replace")


def given_output():
    """What the contestant's program printed."""
    return output_text(sys.stdin.buffer.read())
'''


def standalone(kit: Kit, about: str, main: str) -> str:
    """The `SHARED` files and the problem's `verify.py`, then `text_of` and `main`."""
    shared = (files("rejilla").joinpath(name).read_text("utf-8") for name in SHARED)
    imports, bodies = {"import sys"}, []
    for source in (*shared, kit.sources["verify.py"]):
        nodes = [
            node for node in ast.parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        imports |= {
            line for line in map(ast.unparse, nodes) if not re.search("rejilla|__future__", line)
        }
        bodies.append("\n".join(source.split("\n")[nodes[-1].end_lineno :]))
    head = f'#!/usr/bin/env python3\n"""{about}"""\n\nfrom __future__ import annotations\n\n'
    parts = [head + "\n".join(sorted(imports)), *bodies, _READ, main]
    return "\n\n\n".join(part.strip("\n") for part in parts) + "\n"
