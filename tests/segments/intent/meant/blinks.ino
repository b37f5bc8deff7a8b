// It blinks the last seconds.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void show(int n) {
  if (n <= 3 && (millis() / 250) % 2 == 0) PORTD = 0;  // blink the last seconds
  else PORTD = t[n];
}
void setup() { DDRD = 0xFF; }
void loop() { show(9 - millis() / 1000 % 10); delay(10); }
