"""How the statements and the solutions change under the other readings."""

from rejilla.contract.kit import ENGLISH_STATEMENT, SPANISH_STATEMENT, Edit
from rejilla.contract.solutions import CPP, PLAIN

TURNED = {"cw": "(c, size - 1 - r)", "ccw": "(size - 1 - c, r)"}
PUT_BACK = """\
    used = sorted(path[: len(letters)])
    if [r for r, _ in used] == [r for r, _ in filled]:
        filled = used
"""
_PUT_BACK_IN_CPP = """\
    string letters;
    for (const string &row : rows) letters += row;
    vector<string> gapped(card.size(), string(card.size(), EMPTY));
    for (size_t n = 0; n < letters.size(); n++) gapped[path[n].first][path[n].second] = '?';
    bool fits = true;
    for (size_t r = 0; r < rows.size(); r++) {
        size_t used = 0;
        for (char &cell : gapped[r])
            if (cell != EMPTY && used++ < rows[r].size()) cell = rows[r][used - 1];
        fits = fits && used == rows[r].size();
    }
    if (fits) sheet = gapped;
"""
_WHY = "A short message fills the first holes. If that explains the rows' lengths, use those cells."

ANTICLOCKWISE = [
    Edit(ENGLISH_STATEMENT, "**clockwise**", "**anticlockwise**"),
    Edit(ENGLISH_STATEMENT, "row $c$, column $N-1-r$", "row $N-1-c$, column $r$"),
    Edit(SPANISH_STATEMENT, "en el sentido de las agujas", "en sentido contrario a las agujas"),
    Edit(SPANISH_STATEMENT, "fila $c$, columna $N-1-r$", "fila $N-1-c$, columna $r$"),
    Edit(PLAIN, TURNED["cw"], TURNED["ccw"]),
    Edit(CPP, "next[c][size - 1 - r]", "next[size - 1 - c][r]"),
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
    Edit(PLAIN, "    letter_at =", f"    # {_WHY}\n{PUT_BACK}    letter_at ="),
    Edit(CPP, "    string message;", f"    // {_WHY}\n{_PUT_BACK_IN_CPP}    string message;"),
]
