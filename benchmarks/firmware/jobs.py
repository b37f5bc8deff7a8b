"""A program → the files and the commands that run it on a mock board.

A sketch needs g++ 12 or later. Its `int` has this machine's 32 bits, and not an AVR's 16.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.firmware.languages import C
from benchmarks.firmware.tokens import outside_directives, tokens_of

# Enough for two multiplexed digits to count to 99.
MOST_FRAMES = 4000

# A shared library with no libraries of its own is the cheapest thing to link. The board hears of
# each basic block and each read past a table, and a variable that was never set holds junk.
_BUILD_SKETCH = (
    "g++ -std=gnu++17 -O0 -pipe -w -fpermissive -Wno-narrowing -fno-exceptions"
    " -fno-threadsafe-statics -fsanitize=bounds-strict,shift-exponent -fsanitize-coverage=trace-pc"
    " -ftrivial-auto-var-init=pattern -Dmain=sketch_main -include arduino.h"
    " -shared -fPIC -nostdlib -Wl,-Bsymbolic sketch.cpp -o sketch.so"
)
_RUN_MAIN = '\nextern "C" void run_sketch() { sketch_main(); }\n'
_RUN_LOOP = '\nextern "C" void run_sketch() { for (setup();; board::pause(1000)) loop(); }\n'


class Inputs(IntEnum):
    """What is on the input pins. A button is pressed many times, and then the next one is."""

    BUTTONS = 0
    BUTTONS_RESTING_HIGH = 1
    SWITCHES = 2


class Rig(NamedTuple):
    """What is wired to the board besides the display. Only the original program can tell."""

    inputs: Inputs = Inputs.BUTTONS
    latched: bool = True
    """Whether a shift register waits for its latch, as a 74HC595 does and a 74HC164 does not."""


RIGS = [Rig(inputs, latched) for latched in (True, False) for inputs in Inputs]


class Job(NamedTuple):
    files: Mapping[str, str]
    commands: list[list[str]]
    """The last one prints the trace."""
    host: "Job | None" = None
    """What builds the program `board`, if the commands need it."""


@cache
def _board(name: str) -> str:
    return (Path(__file__).with_name("boards") / name).read_text()


def python_job(code: str, _: Rig) -> Job:
    command = [sys.executable, "-I", "-S", "pi.py", "program.py", str(MOST_FRAMES)]
    return Job({"pi.py": _board("pi.py"), "program.py": code}, [command])


def node_job(code: str, _: Rig) -> Job:
    command = ["node", "node.js", "program.js", str(MOST_FRAMES)]
    return Job({"node.js": _board("node.js"), "program.js": code}, [command])


def sketch_job(code: str, rig: Rig) -> Job:
    header = {"arduino.h": _board("arduino.h")}
    build_board = ["g++", "-O2", "-rdynamic", "arduino.cpp", "-o", "board", "-ldl"]
    host = Job(header | {"arduino.cpp": _board("arduino.cpp")}, [build_board])
    run = ["./board", "./sketch.so", f"{MOST_FRAMES}", f"{rig.inputs:d}", f"{rig.latched:d}"]
    return Job(header | {"sketch.cpp": _as_cpp(code)}, [_BUILD_SKETCH.split(), run], host)


def _as_cpp(sketch: str) -> str:
    """The sketch with what Arduino's builder and headers would add."""
    body = re.sub(r"#[ \t]*include.*", "", sketch)
    heads = dict(_function_heads(body))
    if any(re.search(r"\bmain \(", head) for head in heads.values()):
        return _constants(body) + body + _RUN_MAIN
    first = min(heads, default=0)
    prototypes = "".join(f"{head}; " for head in heads.values() if not re.search("=|::", head))
    return _constants(body) + body[:first] + prototypes + body[first:] + _RUN_LOOP


def _constants(sketch: str) -> str:
    """Those of the names like `B101` and `PD7` that the sketch uses."""
    binaries = {name: f"0b{name[1:]}" for name in re.findall(r"\bB[01]{1,8}\b", sketch)}
    bits = {name: name[-1] for name in re.findall(r"\b(?:P|PORT|PIN|DD)[A-D][0-7]\b", sketch)}
    return "".join(f"#define {name} {value}\n" for name, value in (binaries | bits).items())


def _function_heads(sketch: str) -> Iterator[tuple[int, str]]:
    """Where each function's definition starts, and its text up to the brace."""
    depth, head = 0, []
    for token in outside_directives(tokens_of(sketch, C)):
        if token.text == "{" and depth == 0 and head and head[-1].text == ")":
            yield head[0].start, " ".join(each.text for each in head)
        depth += (token.text == "{") - (token.text == "}")
        head = [] if token.text in {"{", "}", ";"} else [*head, token]
