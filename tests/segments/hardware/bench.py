"""Lowering a text, and reading what its circuits put out."""

from typing import NamedTuple

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import Int
from rejilla.segments.firmware.running.evaluate import Machine
from rejilla.segments.firmware.running.values import Cell, Closure
from rejilla.segments.firmware.source import Source
from rejilla.segments.firmware.syntax.lowering import Reading
from rejilla.segments.firmware.syntax.verilog import Verilog
from rejilla.segments.firmware.syntax.vhdl import Vhdl

READERS = {"v": Verilog, "sv": Verilog, "vh": Verilog, "vhd": Vhdl}
FONT = [f"{each:07b}" for each in (126, 48, 109, 121, 51, 91, 95, 112, 127, 123)]


class Lowered(NamedTuple):
    program: p.Program
    reading: Reading


def lowered(texts, edits=()):
    reading = Reading(Source(texts), edits)
    reader = READERS[next(iter(texts)).rpartition(".")[2]]
    return Lowered(reader.program(reading, reading.source.files), reading)


def bits_of(value, width):
    """The highest bit first, with `x` for an undefined one and `?` for an unknown one."""
    junk = "x" if value.undefined else "?"
    places = range(width)[::-1]
    return "".join(junk if value.unknown >> n & 1 else str(value.value >> n & 1) for n in places)


class Bench:
    """A host that keeps the cells that a circuit reports."""

    def __init__(self, program):
        self.machine, self.cells = Machine(program, self), {p.OUTPUT: {}, p.SIGNAL: {}}
        self.machine.steps = 10_000_000
        self.machine.run(program.top, self.machine.globals)

    def read(self, thing, at):
        assert thing.name in self.cells, f"{thing.name} is not declared"
        return thing

    def call(self, thing, arguments, keywords, at):
        self.cells[thing.name][arguments[0]] = arguments[1].cells[0]

    def pause(self, at):
        pass

    def run(self, circuit, digit):
        self.machine.guesses.clear()
        self.machine.call(Closure((circuit,), self.machine.globals), [Cell(Int(digit))], circuit)
        return {n: bits_of(c.value, c.type.bits) for n, c in self.cells[p.OUTPUT].items()}


def shown(program, circuit, digits=range(10)):
    """All the outputs side by side, for each digit in turn."""
    bench = Bench(program)
    return ["".join(bench.run(circuit, digit).values()) for digit in digits]
