// Verdict: wrong at line 9: each digit shows the next, and 9 reads past the table.
const byte shapes[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
const int wires[7] = {2, 3, 4, 5, 6, 7, 8};
void setup() {
  for (int s = 0; s < 7; s++) pinMode(wires[s], OUTPUT);
}
void paint(int n) {
  for (int s = 0; s < 7; s++) {
    digitalWrite(wires[s], bitRead(shapes[n + 1], s));
  }
}
void loop() {
  for (int n = 0; n < 10; n++) { paint(n); delay(500); }
}
