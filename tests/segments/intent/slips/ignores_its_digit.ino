const int segPins[7] = {2, 3, 4, 5, 6, 7, 8};
const byte digits[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() {
  for (int i = 0; i < 7; i++) pinMode(segPins[i], OUTPUT);
  for (int i = 9; i < 13; i++) pinMode(i, OUTPUT);
}
int n;
void show(int digit) {
  for (int i = 0; i < 7; i++) {
    digitalWrite(segPins[i], bitRead(digits[n], i));
  }
}
void loop() {
  for (int n = 0; n < 10; n++) {
    show(n);
    delay(1000);
  }
}
