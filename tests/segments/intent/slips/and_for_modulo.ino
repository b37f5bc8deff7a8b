// `& 10` should be `% 10`.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void put(int pos, int n) { PORTB = 0; PORTD = t[n]; PORTB = 1 << pos; delay(5); }
void setup() { DDRD = 0xFF; DDRB = 3; }
void loop() {
  for (int n = 0; n < 100; n++) {
    put(0, n / 10);
    put(1, n & 10);
  }
}
