const int dataPin = 11, clockPin = 12, latchPin = 8;
byte digits[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() {
  pinMode(dataPin, OUTPUT);
  pinMode(clockPin, OUTPUT);
  pinMode(latchPin, OUTPUT);
}
void show(int n) {
  digitalWrite(latchPin, HIGH);
  shiftOut(dataPin, clockPin, MSBFIRST, digits[n]);
  digitalWrite(latchPin, LOW);
}
void loop() {
  for (int n = 0; n < 10; n++) {
    show(n);
    delay(1000);
  }
}
