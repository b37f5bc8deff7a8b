// A counter for one common-cathode digit. Its middle bar never lights.
const byte shapes[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
const int pins[7] = {2, 3, 4, 5, 6, 7, 8};

void setup() {
  for (int s = 0; s < 7; s++) pinMode(pins[s], OUTPUT);
}

void show(int n) {
  for (int s = 0; s < 6; s++) {
    digitalWrite(pins[s], bitRead(shapes[n], s));
  }
}

void loop() {
  for (int n = 0; n < 10; n++) {
    show(n);
    delay(1000);
  }
}
