const byte shapes[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() { for (int pin = 0; pin < 14; pin++) pinMode(pin, OUTPUT); }
void show(int tens, int units) {
  digitalWrite(0, shapes[units] & 1 ? HIGH : LOW);
  digitalWrite(1, shapes[units] & 2 ? HIGH : LOW);
  digitalWrite(2, shapes[units] & 4 ? HIGH : LOW);
  digitalWrite(3, shapes[units] & 8 ? HIGH : LOW);
  digitalWrite(4, shapes[units] & 16 ? HIGH : LOW);
  digitalWrite(5, shapes[units] & 32 ? HIGH : LOW);
  digitalWrite(6, shapes[units] & 64 ? HIGH : LOW);
  digitalWrite(7, shapes[tens] & 1 ? HIGH : LOW);
  digitalWrite(8, shapes[tens] & 2 ? HIGH : LOW);
  digitalWrite(9, shapes[tens] & 4 ? HIGH : LOW);
  digitalWrite(10, shapes[tens] & 8 ? HIGH : LOW);
  digitalWrite(11, shapes[tens] & 16 ? HIGH : LOW);
  digitalWrite(12, shapes[tens] & 32 ? HIGH : LOW);
  digitalWrite(13, shapes[tens] & 64 ? HIGH : LOW);
}
void loop() { for (int n = 0; n < 100; n++) { show(n / 10, n % 10); delay(500); } }
