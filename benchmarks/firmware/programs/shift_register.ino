// A 74HC595 drives the display: Q7 is segment a, and Q0 the point.
const int dataPin = 11;
const int latchPin = 8;
const int clockPin = 12;

const byte glyphs[10] = {
  0b11111100,
  0b01100000,
  0b11011010,
  0b11110010,
  0b01100110,
  0b10110110,
  0b10111110,
  0b11100000,
  0b11111110,
  0b11110110,
};

void setup() {
  pinMode(dataPin, OUTPUT);
  pinMode(latchPin, OUTPUT);
  pinMode(clockPin, OUTPUT);
}

void send(byte value) {
  digitalWrite(latchPin, LOW);
  shiftOut(dataPin, clockPin, MSBFIRST, value);
  digitalWrite(latchPin, HIGH);
}

void loop() {
  for (int n = 0; n < 10; n++) {
    send(glyphs[n]);
    delay(600);
  }
}
