"""A decoder in Verilog or VHDL → a test bench that asks it for each digit.

The digit goes to the first input that is a vector, or else to all the inputs, the highest bit
first. A clock ticks, and any other input rests. The bench prints the outputs' bits.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.firmware.jobs import Inputs, Job, Rig
from benchmarks.firmware.languages import VERILOG, VHDL
from benchmarks.firmware.tokens import bare

# The second round is in another order, to show an output that keeps its last value.
ASKED = [*range(10), 8, 1, 0, 7, 2, 4, 9, 6, 3, 5]

_CLOCK = re.compile(r"clk|clock", re.IGNORECASE)
_VERILOG_PORTS = re.compile(
    r"\b(input|output)\b\s*(?:(?:wire|reg|logic)\b)?\s*(\[[^\]]*\])?"
    r"\s*(\w+(?:\s*,\s*(?!input\b|output\b)\w+)*)"
)
_VHDL_PORTS = re.compile(
    r"(\w+(?:\s*,\s*\w+)*)\s*:\s*(in|out)\s+(\w+(?:\s*\([^)]*\)|\s+range[\w ]+)?)"
)


class Port(NamedTuple):
    name: str
    is_input: bool
    type: str
    """As it is declared; in Verilog, only the range."""

    @property
    def is_bit(self) -> bool:
        return self.type in {"", "std_logic", "std_ulogic"}


class Roles(NamedTuple):
    digit: list[Port]
    clocks: list[Port]
    resting: list[Port]
    outputs: list[Port]


def _roles(ports: list[Port]) -> Roles:
    clocks = [port for port in ports if port.is_input and _CLOCK.search(port.name)]
    inputs = [port for port in ports if port.is_input and port not in clocks]
    digit = [port for port in inputs if not port.is_bit][:1] or inputs
    resting = [port for port in inputs if port not in digit]
    return Roles(digit, clocks, resting, [port for port in ports if not port.is_input])


def _names(ports: list[Port]) -> str:
    return ", ".join(port.name for port in ports)


def _split(names: str) -> list[str]:
    return re.findall(r"\w+", names)


def _first(pattern: str, text: str) -> tuple[str, str]:
    """The name and the text of the first unit. If there is none, the bench will not build."""
    found = re.search(pattern, text, re.DOTALL)
    return (found[1], found[2]) if found else ("", "")


def verilog_job(code: str, rig: Rig) -> Job:
    module, text = _first(r"\bmodule\s+(\w+)(.*?)\bendmodule", bare(code, VERILOG))
    ports = [
        Port(name, direction == "input", bits)
        for direction, bits, names in _VERILOG_PORTS.findall(text)
        for name in _split(names)
    ]
    bench = "\n".join(_verilog_bench(module, ports, rig.inputs is Inputs.BUTTONS_RESTING_HIGH))
    build = ["iverilog", "-g2012", "-s", "bench", "-o", "bench", "decoder.v", "bench.v"]
    return Job({"decoder.v": code, "bench.v": bench}, [build, ["vvp", "-n", "bench"]])


def _verilog_bench(module: str, ports: list[Port], rests_high: bool) -> Iterator[str]:
    roles = _roles(ports)
    yield "module bench;"
    yield from (f"{'reg' if port.is_input else 'wire'} {port.type} {port.name};" for port in ports)
    yield f"{module} tested ({', '.join(f'.{port.name}({port.name})' for port in ports)});"
    yield 'initial begin $display("start"); #1;'
    yield from (f"{port.name} = {rests_high:d};" for port in roles.resting)
    for digit in ASKED:
        yield f"{{{_names(roles.digit)}}} = {digit};"
        for level in (0, 1, 0, 1):
            yield "".join(f"{port.name} = {level}; " for port in roles.clocks) + "#100;"
        yield f'$display("bits %b", {{{_names(roles.outputs)}}});'
    yield f'$display("end {len(ASKED)}"); $finish; end endmodule\n'


def vhdl_job(code: str, rig: Rig) -> Job:
    entity, text = _first(r"\bentity\s+(\w+)\s+is(.*?)\bend\b", bare(code, VHDL).lower())
    ports = [
        Port(name, direction == "in", declared)
        for names, direction, declared in _VHDL_PORTS.findall(text)
        for name in _split(names)
    ]
    bench = "\n".join(_vhdl_bench(entity, ports, rig.inputs is Inputs.BUTTONS_RESTING_HIGH))
    options = ["--std=08", "-fsynopsys", "-frelaxed"]
    build = ["ghdl", "-a", *options, "decoder.vhd", "bench.vhd"]
    run = ["ghdl", "--elab-run", *options, "bench", "--stop-time=1ms", "--ieee-asserts=disable"]
    return Job({"decoder.vhd": code, "bench.vhd": bench}, [build, run])


def _vhdl_bench(entity: str, ports: list[Port], rests_high: bool) -> Iterator[str]:
    roles = _roles(ports)
    yield "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;"
    yield "entity bench is end; architecture asking of bench is"
    yield from (f"signal {port.name} : {port.type};" for port in ports)
    yield f"begin tested: entity work.{entity} port map ({_names(ports)});"
    yield "process begin " + _vhdl_print('"start"')
    yield from (_vhdl_set(port, rests_high) for port in roles.resting)
    for digit in ASKED:
        yield from (_vhdl_set(port, digit >> n) for n, port in enumerate(reversed(roles.digit)))
        for level in (0, 1, 0, 1):
            yield "".join(_vhdl_set(port, level) for port in roles.clocks) + "wait for 100 ns;"
        yield _vhdl_print('"bits "' + "".join(f" & to_string({p.name})" for p in roles.outputs))
    yield _vhdl_print(f'"end {len(ASKED)}"') + " wait; end process; end;\n"


def _vhdl_print(text: str) -> str:
    return f"std.textio.write(std.textio.output, {text} & LF);"


def _vhdl_set(port: Port, value: int) -> str:
    if port.is_bit:
        return f"{port.name} <= '{value & 1}';"
    if "(" not in port.type:
        return f"{port.name} <= {value:d};"
    return f"{port.name} <= {port.type.split('(')[0]}(to_unsigned({value:d}, {port.name}'length));"
