// It shows 5 at the most.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void showLevel(int n) {
  if (n > 5) n = 5;   // the fan has five speeds
  PORTD = t[n];
}
void setup() { DDRD = 0xFF; }
void loop() { showLevel(analogRead(A0) / 200); delay(200); }
