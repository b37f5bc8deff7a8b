// Seven segments, by the rules: an answer is right if it lights exactly the digit's segments.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// Step 1. Write down the segments of each digit, from 0 to 9, in alphabetical order.
const string SHAPES[] = {
    "abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"
};

// Step 2. Put an answer in alphabetical order too, so that the two can be compared.
string tidied(string lit) {
    sort(lit.begin(), lit.end());
    // Keep a repeated letter only once.
    lit.erase(unique(lit.begin(), lit.end()), lit.end());
    return lit;
}

// Step 3. Read all the digits first. Then read each answer, and compare it with its digit.
int main() {
    int count;
    cin >> count;
    vector<int> digits(count);
    for (int &digit : digits) cin >> digit;
    for (int digit : digits) {
        string lit;
        cin >> lit;
        cout << (tidied(lit) == SHAPES[digit] ? "BIEN" : "MAL") << '\n';
    }
}
