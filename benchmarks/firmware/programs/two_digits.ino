// Counts from 00 to 99 on two multiplexed digits. A low common pin turns its digit on.
const byte segmentPins[] = {2, 3, 4, 5, 6, 7, 8};
const byte tensPin = 10;
const byte unitsPin = 11;
const byte font[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};

void setup() {
  for (byte s = 0; s < 7; s++) {
    pinMode(segmentPins[s], OUTPUT);
  }
  pinMode(tensPin, OUTPUT);
  pinMode(unitsPin, OUTPUT);
  digitalWrite(tensPin, HIGH);
  digitalWrite(unitsPin, HIGH);
}

void flash(byte common, byte digit) {
  for (byte s = 0; s < 7; s++) {
    digitalWrite(segmentPins[s], (font[digit] >> s) & 1);
  }
  digitalWrite(common, LOW);
  delay(8);
  digitalWrite(common, HIGH);
}

void loop() {
  for (int number = 0; number < 100; number++) {
    for (int frame = 0; frame < 15; frame++) {
      flash(tensPin, number / 10);
      flash(unitsPin, number % 10);
    }
  }
}
