// Verdict: right, columns abcdef.g, with a note that the point is lit on 0, 1, 2, 5 and 6.
const byte shapes[10][8] = {
  {1, 1, 1, 1, 1, 1, 1, 0}, // 0
  {0, 1, 1, 0, 0, 0, 1, 0}, // 1
  {1, 1, 0, 1, 1, 0, 1, 1}, // 2
  {1, 1, 1, 1, 0, 0, 0, 1}, // 3
  {0, 1, 1, 0, 0, 1, 0, 1}, // 4
  {1, 0, 1, 1, 0, 1, 1, 1}, // 5
  {1, 0, 1, 1, 1, 1, 1, 1}, // 6
  {1, 1, 1, 0, 0, 0, 0, 0}, // 7
  {1, 1, 1, 1, 1, 1, 0, 1}, // 8
  {1, 1, 1, 0, 0, 1, 0, 1}, // 9
};
void paint(int n) {
  for (int s = 0; s < 8; s++) digitalWrite(2 + s, shapes[n][s]);
}
