"""Lookup tables to paste into firmware."""

from collections.abc import Callable, Sequence

from rejilla.base.arguments import require_format
from rejilla.base.locales import translate
from rejilla.base.messages import say
from rejilla.segments.font import FONT_NAMES
from rejilla.segments.glyphs import hexadecimal_shapes
from rejilla.segments.wiring import Active, Wiring, read_active, read_order


def table_values(
    order: str, active: Active, font: str, *, hexadecimal: bool, width: int
) -> list[int]:
    """The entry of each digit, in `width` bits. Spare bits are dark."""
    wiring = Wiring(read_order(order), read_active(active))
    if active == "low":
        wiring = wiring._replace(spare=((1 << width) - 1) ^ wiring.segment_bits)
    return [wiring.encode(shape) for shape in hexadecimal_shapes(font)[: 16 if hexadecimal else 10]]


def _hexadecimal(values: Sequence[int], width: int, comment: str) -> list[str]:
    return [f"    0x{v:0{width // 4}X},{comment} {digit:X}" for digit, v in enumerate(values)]


def _c(values: Sequence[int], width: int, about: str) -> list[str]:
    start = f"static const uint{width}_t SEGMENTS[{len(values)}] = {{"
    return [
        "#include <stdint.h>",
        "",
        f"// {about}",
        start,
        *_hexadecimal(values, width, " //"),
        "};",
    ]


def _python(values: Sequence[int], width: int, about: str) -> list[str]:
    return [f"# {about}", "SEGMENTS = (", *_hexadecimal(values, width, "  #"), ")"]


def _verilog(values: Sequence[int], width: int, about: str) -> list[str]:
    *digits, dark = (f"{width}'b{value:0{width}b}" for value in values)
    return [
        f"// {about}",
        f"module seven_segment (input wire [3:0] digit, output reg [{width - 1}:0] segments);",
        "  always @* case (digit)",
        *(f"    4'h{digit:X}: segments = {value};" for digit, value in enumerate(digits)),
        f"    default: segments = {dark};",
        "  endcase",
        "endmodule",
    ]


def _vhdl(values: Sequence[int], width: int, about: str) -> list[str]:
    *digits, dark = (f'"{value:0{width}b}"' for value in values)
    return [
        f"-- {about}",
        "library ieee;",
        "use ieee.std_logic_1164.all;",
        "",
        "entity seven_segment is",
        "  port (digit    : in  std_logic_vector(3 downto 0);",
        f"        segments : out std_logic_vector({width - 1} downto 0));",
        "end entity;",
        "",
        "architecture lookup of seven_segment is",
        "begin",
        "  with digit select segments <=",
        *(f'    {value} when "{digit:04b}",' for digit, value in enumerate(digits)),
        f"    {dark} when others;",
        "end architecture;",
    ]


FORMATS: dict[str, Callable[[Sequence[int], int, str], list[str]]] = {
    "c": _c,
    "python": _python,
    "verilog": _verilog,
    "vhdl": _vhdl,
}


def width_of(order: str, format: str) -> int:
    """The bits of an entry: one for each wire in hardware, whole bytes in a program."""
    wires = len(read_order(order))
    return wires if format in ("verilog", "vhdl") else -(-wires // 8) * 8


def write_table(
    order: str = "gfedcba",
    active: Active = "high",
    font: str = "standard",
    format: str = "c",
    *,
    hexadecimal: bool = False,
    locale: str = "en",
) -> str:
    """Source code that lights 0 to 9, or 0 to F, under this wiring."""
    require_format(format, FORMATS)
    width = width_of(order, format)
    values = table_values(order, active, font, hexadecimal=hexadecimal, width=width)
    if format in ("verilog", "vhdl"):  # A decoder also needs a value for every other input.
        values.append((1 << width) - 1 if active == "low" else 0)
    about = say(
        "Bits from the highest down: {order}; active {active}; {font} font.",
        order=read_order(order),
        active=say("high") if active == "high" else say("low"),
        font=FONT_NAMES[font],
    )
    return "\n".join(FORMATS[format](values, width, translate(about, locale))) + "\n"
