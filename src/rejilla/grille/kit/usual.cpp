// The turning grille, by the rules: read through the holes, turn the card, and do it four times.

#include <iostream>
#include <string>
#include <vector>
using namespace std;

using Square = vector<string>;
const char EMPTY = ' ';

// Step 1. Read a square: the card, or the cipher text.
Square read_square(int size) {
    Square square(size);
    for (string &row : square) cin >> row;
    return square;
}

// Step 2. Turn the card a quarter turn. The holes go into a new square, so that none is lost.
Square turned(const Square &card) {
    int size = card.size();
    Square next = card;
    for (int r = 0; r < size; r++)
        for (int c = 0; c < size; c++) next[c][size - 1 - r] = card[r][c];
    return next;
}

// Step 3. List the cells, as (row, column), in the order in which the card shows them.
vector<pair<int, int>> path_of(Square card) {
    int size = card.size();
    vector<pair<int, int>> path;
    for (int position = 0; position < 4; position++) {
        for (int r = 0; r < size; r++)
            for (int c = 0; c < size; c++)
                if (card[r][c] == '1') path.emplace_back(r, c);
        card = turned(card);
    }
    return path;
}

// Step 4. Read the letters along the path. A short row leaves the cells at its right end empty.
string decrypt(const Square &card, const Square &rows) {
    auto path = path_of(card);
    Square sheet = rows;
    for (string &row : sheet) row.resize(card.size(), EMPTY);
    string message;
    for (auto cell : path) {
        char letter = sheet[cell.first][cell.second];
        if (letter != EMPTY) message += letter;
    }
    return message;
}

int main() {
    int count;
    cin >> count;
    while (count--) {
        int size;
        cin >> size;
        Square card = read_square(size);
        Square rows = read_square(size);
        cout << decrypt(card, rows) << '\n';
    }
}
