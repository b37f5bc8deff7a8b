const byte shapes[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() { for (int pin = 2; pin < 9; pin++) pinMode(pin, OUTPUT); }
void show(int n) {
  for (int s = 0; s < 7; s++) digitalWrite(2 + s, n < 0 || n > 9 ? 0 : shapes[n] >> s & 1);
}
void loop() { for (int n = 0; n <= 10; n++) show(n); delay(500); }
