"""What the slips need to know of each language: its comments, words and operators."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Language:
    name: str
    ignored: str
    """A pattern for comments, and for lines that only import."""
    keywords: frozenset[str]
    declarers: frozenset[str]
    """The words that start a declaration."""
    swaps: Mapping[str, tuple[str, ...]]
    """What each level or operator is mistyped as. An empty text drops it."""
    openers: frozenset[str] = frozenset("{")
    closers: frozenset[str] = frozenset("}")
    arms: frozenset[str] = frozenset({"case", "default"})
    """The tokens that mark an arm of a `case`."""
    empty_statement: str = ";"
    ignores_case: bool = False
    is_hardware: bool = False


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _swaps(pairs: str, dropped: str) -> dict[str, tuple[str, ...]]:
    """From pairs that are mistaken for each other, such as `<,<=`, and tokens that are left out."""
    swaps: dict[str, tuple[str, ...]] = dict.fromkeys(dropped.split(), ("",))
    for pair in pairs.split():
        first, second = pair.split(",")
        swaps[first] = (*swaps.get(first, ()), second)
        swaps[second] = (*swaps.get(second, ()), first)
    return swaps


_LEVELS = "HIGH,LOW OUTPUT,INPUT OUT,IN MSBFIRST,LSBFIRST true,false True,False on,off high,low"
_OPERATORS = "<,<= >,>= ==,!= &,| &=,|= <<,>> <<=,>>= +,- +=,-= /,%"
_C_SWAPS = _swaps(f"{_LEVELS} {_OPERATORS} &&,|| ++,--", "! ~") | {"==": ("!=", "=")}
_C_COMMENTS = r"//[^\n]*|/\*.*?\*/"
_C_KEYWORDS = "if else for while do switch case default break continue return"

C = Language(
    "C and Arduino",
    ignored=rf"{_C_COMMENTS}|#[ \t]*(?:include|pragma)[^\n]*",
    keywords=_words(f"{_C_KEYWORDS} sizeof goto ifdef ifndef endif PROGMEM"),
    declarers=_words(
        "define void bool boolean byte char short int long float double word signed unsigned const"
        " static volatile extern typedef struct enum class String size_t"
        " uint8_t uint16_t uint32_t int8_t int16_t int32_t"
    ),
    swaps=_C_SWAPS,
)
JAVASCRIPT = replace(
    C,
    name="JavaScript",
    ignored=_C_COMMENTS,
    keywords=_words(f"{_C_KEYWORDS} new of in async await this try catch finally"),
    declarers=_words("const let var function class"),
    swaps=_C_SWAPS
    | {"===": ("!==", "="), "!==": ("===",)}
    | _swaps("\"out\",\"in\" 'out','in'", ""),
)
PYTHON = Language(
    "Python",
    ignored=r'''#[^\n]*|""".*?"""|^(?:import|from) [^\n]*''',
    keywords=_words(
        "if elif else for while in is try except finally with break continue return pass"
        " lambda None"
    ),
    declarers=_words("def class as global"),
    swaps=_swaps(f"{_LEVELS} {_OPERATORS} and,or //,%", "not ~"),
)
VERILOG = Language(
    "Verilog",
    ignored=rf"{_C_COMMENTS}|`timescale[^\n]*",
    keywords=_words(
        "if else for case casex casez endcase default begin end endmodule assign"
        " always always_comb always_ff posedge negedge or"
    ),
    declarers=_words("module input output wire reg logic integer parameter localparam"),
    swaps=_swaps(f"{_OPERATORS} &&,||", "! ~"),
    openers=_words("begin case casex casez module"),
    closers=_words("end endcase endmodule"),
    arms=_words(":"),
    is_hardware=True,
)
VHDL = Language(
    "VHDL",
    ignored=r"--[^\n]*|^(?i:library|use) [^\n]*",
    keywords=_words(
        "if then elsif else case is when others with select begin process port map downto to null"
        " std_logic std_logic_vector unsigned integer range for loop"
    ),
    declarers=_words("entity architecture of end signal variable constant type in out"),
    swaps=_swaps("and,or =,/= >,>= +,- downto,to", "not") | {"<": ("<=",)},
    openers=_words("begin then is loop"),
    closers=_words("end"),
    arms=_words("when elsif else"),
    empty_statement="null;",
    ignores_case=True,
    is_hardware=True,
)

BY_SUFFIX = {
    ".ino": C,
    ".pde": C,
    ".c": C,
    ".cpp": C,
    ".py": PYTHON,
    ".js": JAVASCRIPT,
    ".v": VERILOG,
    ".sv": VERILOG,
    ".vhd": VHDL,
    ".vhdl": VHDL,
}


def language_of(name: str) -> Language:
    return BY_SUFFIX[Path(name).suffix.lower()]
