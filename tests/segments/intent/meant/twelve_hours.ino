// The hour 0 is 12.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void put(int p, byte m) { PORTB = 0; PORTD = m; PORTB = 1 << p; delay(4); }
void showHour(int h) { if (h == 0) h = 12; put(0, t[h / 10]); put(1, t[h % 10]); }
void setup() { DDRD = 0xFF; DDRB = 3; }
void loop() { showHour(millis() / 3600000 % 12); }
