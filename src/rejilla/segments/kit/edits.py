"""How the statements and the solutions change under the other readings."""

from rejilla.contract.kit import ENGLISH_STATEMENT, SPANISH_STATEMENT, Edit
from rejilla.contract.solutions import CPP, PLAIN
from rejilla.segments.font import FONTS, STANDARD, VARIANTS

AS_SETS, SORTED = "set(lit) == set(shape)", "sorted(lit) == list(shape)"
NO_REPEATS = [
    Edit(
        ENGLISH_STATEMENT,
        "naming a segment twice is the same as naming it once",
        "no segment may be named twice",
    ),
    Edit(
        SPANISH_STATEMENT,
        "nombrar un segmento dos veces es lo mismo que nombrarlo una",
        "no se puede nombrar un segmento dos veces",
    ),
    Edit(
        PLAIN,
        "A set has no order, and it keeps a repeated letter only once.",
        "Sorting puts the letters in the shape's order, and it keeps a repeated letter twice.",
    ),
    Edit(PLAIN, AS_SETS, SORTED),
    Edit(CPP, "    // Keep a repeated letter only once.\n", ""),
    Edit(CPP, "    lit.erase(unique(lit.begin(), lit.end()), lit.end());\n", ""),
]


def in_font(font: str) -> list[Edit]:
    marks = {ENGLISH_STATEMENT: "`{}`", SPANISH_STATEMENT: "`{}`", PLAIN: '"{}"', CPP: '"{}"'}
    return [
        Edit(file, mark.format(STANDARD[digit]), mark.format(FONTS[font][digit]))
        for file, mark in marks.items()
        for digit in VARIANTS
    ]
