// A leading zero is blank.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void tens(int n) { PORTD = n == 0 ? 0 : t[n]; }
void units(int n) { PORTD = t[n]; }
void setup() { DDRD = 0xFF; DDRB = 3; }
void loop() { int v = millis() / 1000 % 100; PORTB = 1; tens(v / 10); delay(5); PORTB = 2; units(v % 10); delay(5); }
