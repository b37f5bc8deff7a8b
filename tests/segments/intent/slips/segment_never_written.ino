// The point's pin must not be made to stand in for `c`.
const byte shapes[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() { for (int pin = 2; pin < 10; pin++) pinMode(pin, OUTPUT); }
void show(int n) {
  byte bits = shapes[n];
  digitalWrite(2, bits & 0x01);
  digitalWrite(3, bits & 0x02);
  digitalWrite(5, bits & 0x08);
  digitalWrite(6, bits & 0x10);
  digitalWrite(7, bits & 0x20);
  digitalWrite(8, bits & 0x40);
  digitalWrite(9, bits & 0x80);
}
void loop() { for (int n = 0; n < 10; n++) { show(n); delay(500); } }
