// Verdict: wrong at line 4; 0x1F becomes 0x3F, and no entry is inserted.
const int pins[7] = {2, 3, 4, 5, 6, 7, 8};
const byte digits[] = {
  0x1F, // 0
  0x06, // 1
  0x5B, // 2
  0x4F, // 3
  0x66, // 4
  0x6D, // 5
  0x7D, // 6
  0x07, // 7
  0x7F, // 8
  0x6F, // 9
  0x00, // blank
};
void setup() {
  for (int i = 0; i < 7; i++) pinMode(pins[i], OUTPUT);
}
void show(int n) {
  for (int i = 0; i < 7; i++) digitalWrite(pins[i], bitRead(digits[n], i));
}
void loop() {
  for (int n = 0; n < 10; n++) {
    show(n);
    delay(1000);
  }
}
