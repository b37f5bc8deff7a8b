// Codenames, by counting. A word wins when one of its prefixes has every covered red letter and
// no other covered letter. For each board, this program counts the prefixes of that kind, with
// the help of two tables that all the boards share.

#include <bitset>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// A set of letters is a number: a is worth 1, b is worth 2, c is worth 4, and so on.
using Set = int;
const int CELLS = 25;
const Set ALL = (1 << CELLS) - 1;
const int NO_WORD = -1;

struct Board {
    Set red = 0, forbidden = 0, revealed = 0;
};

vector<string> words;
vector<int> word_with(ALL + 1, NO_WORD), subsets(ALL + 1), supersets(ALL + 1);

int size_of(Set set) { return bitset<CELLS>(set).count(); }

// Step 1. For the set of letters of each prefix, remember a word that has it.
void read_words() {
    int count;
    cin >> count;
    words.resize(count);
    for (int number = 0; number < count; number++) {
        cin >> words[number];
        Set prefix = 0;
        for (char letter : words[number]) {
            if (letter != 'z') prefix |= 1 << (letter - 'a');
            word_with[prefix] = number;
        }
    }
}

// Step 2. For every set, count the prefixes' sets that fit inside it, and those that contain it.
// The sums take in one letter at a time.
void add_up() {
    for (Set set = 0; set <= ALL; set++) subsets[set] = supersets[set] = word_with[set] != NO_WORD;
    for (Set letter = 1; letter <= ALL; letter *= 2)
        for (Set start = 0; start <= ALL; start += 2 * letter)
            for (Set without = start; without < start + letter; without++) {
                subsets[without + letter] += subsets[without];
                supersets[without] += supersets[without + letter];
            }
}

// Step 3. Split a board's letters into three sets.
Board read_board() {
    Board board;
    for (int cell = 0; cell < CELLS; cell++) {
        char kind;
        cin >> kind;
        if (kind == 'r') board.red |= 1 << cell;
        else if (kind == 'b' || kind == 'n' || kind == 'x') board.forbidden |= 1 << cell;
        else board.revealed |= 1 << cell;
    }
    return board;
}

// Add up a term for each subset of a set, from the whole set down to the empty one.
template <class Term> long long sum_over(Set set, Term term) {
    long long total = term(0);
    for (Set part = set; part != 0; part = (part - 1) & set) total += term(part);
    return total;
}

int sign_of(Set part) { return size_of(part) % 2 == 0 ? 1 : -1; }

// Step 4. Count the sets that win. There is one way to do it for each of the board's three sets.
// The smallest has at most 8 letters, so its way takes at most 256 terms.
long long winners(Board board) {
    Set red = board.red, forbidden = board.forbidden, revealed = board.revealed;
    if (size_of(revealed) <= size_of(red) && size_of(revealed) <= size_of(forbidden)) {
        // Try every choice of revealed letters.
        return sum_over(revealed, [&](Set part) { return word_with[red | part] != NO_WORD; });
    }
    if (size_of(red) <= size_of(forbidden)) {
        // Count the sets with no forbidden letter, and take away those that miss a red one.
        Set allowed = red | revealed;
        return sum_over(red, [&](Set part) { return sign_of(part) * subsets[allowed - part]; });
    }
    // Count the sets with every red letter, and take away those that have a forbidden one.
    return sum_over(forbidden, [&](Set part) { return sign_of(part) * supersets[red | part]; });
}

// Step 5. Find one set that wins. Forbid each revealed letter in turn; if no winner is left,
// that letter is needed, so treat it as red.
Set one_winner(Board board) {
    for (Set letter = 1; letter <= ALL; letter *= 2) {
        if (!(board.revealed & letter)) continue;
        board.revealed -= letter;
        board.forbidden += letter;
        if (winners(board) == 0) {
            board.forbidden -= letter;
            board.red += letter;
        }
    }
    return board.red;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    read_words();
    add_up();
    int count;
    cin >> count;
    while (count--) {
        Board board = read_board();
        if (winners(board) == 0) cout << "IMPOSSIBLE\n";
        else cout << words[word_with[one_winner(board)]] << ' ' << size_of(board.red) << '\n';
    }
}
