// The units are taken modulo 100.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void put(int pos, int n) { for (int i = 0; i < 7; i++) digitalWrite(2 + i, bitRead(t[n], i)); digitalWrite(9 + pos, LOW); delay(5); digitalWrite(9 + pos, HIGH); }
void setup() { for (int i = 2; i < 11; i++) pinMode(i, OUTPUT); }
void loop() {
  for (int n = 0; n < 100; n++) {
    put(0, n / 10);
    put(1, n % 100);
  }
}
