"""How the statements and the solutions change under the other readings."""

from rejilla.contract.kit import ENGLISH_STATEMENT, SOLUTION, SOLUTIONS, SPANISH_STATEMENT, Edit

ANTICLOCKWISE = [
    Edit(ENGLISH_STATEMENT, "**clockwise**", "**anticlockwise**"),
    Edit(ENGLISH_STATEMENT, "row $c$, column $N-1-r$", "row $N-1-c$, column $r$"),
    Edit(SPANISH_STATEMENT, "en el sentido de las agujas", "en sentido contrario a las agujas"),
    Edit(SPANISH_STATEMENT, "fila $c$, columna $N-1-r$", "fila $N-1-c$, columna $r$"),
    Edit(SOLUTION, "turns clockwise", "turns anticlockwise"),
    Edit(SOLUTIONS, "(c, size - 1 - r)", "(size - 1 - c, r)"),
]
GAPS = [
    Edit(
        ENGLISH_STATEMENT,
        "The missing cells",
        "A message of $L < N^2$ letters fills only the first $L$ holes, and the gaps are left out"
        " when the rows are copied. So, if the rows hold $L$ letters in all, and each row is "
        "exactly as long as such a message would leave it, the letters belong in those cells. "
        "Otherwise the missing cells",
    ),
    Edit(
        SPANISH_STATEMENT,
        "Las casillas que faltan",
        "Un mensaje de $L < N^2$ letras ocupa solo los primeros $L$ agujeros, y los huecos se "
        "omiten al copiar las filas. Así, si las filas suman $L$ letras y cada una mide "
        "exactamente lo que dejaría un mensaje así, las letras van en esas casillas. En otro "
        "caso, las casillas que faltan",
    ),
    Edit(
        SOLUTION,
        "The missing cells",
        "If they are as long as a short message would leave them, the letters go back\n"
        "into the first holes. Otherwise the missing cells",
    ),
    Edit(
        SOLUTIONS,
        "range(len(row))]\n    letter_at",
        "range(len(row))]\n"
        "    used = sorted(path[: len(letters)])\n"
        "    if [r for r, _ in used] == [r for r, _ in filled]:\n"
        "        filled = used\n"
        "    letter_at",
    ),
]
