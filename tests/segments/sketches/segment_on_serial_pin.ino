// Verdict: not a bare right: Serial takes pin 1 on an Uno, so a stays lit.
const byte shapes[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
const int wires[7] = {1, 2, 3, 4, 5, 6, 7};
void setup() {
  Serial.begin(9600); for (int s = 0; s < 7; s++) pinMode(wires[s], OUTPUT);
}
void paint(int n) {
  for (int s = 0; s < 7; s++) {
    digitalWrite(wires[s], bitRead(shapes[n], s));
  }
}
void loop() {
  for (int n = 0; n < 10; n++) { paint(n); delay(500); }
}
