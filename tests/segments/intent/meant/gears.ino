// Neutral is n.
// motorbike gear indicator: n for neutral, then 1..6
const byte gears[] = {0x54, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D};
void setup() { DDRD = 0xFF; }
void loop() { for (int g = 0; g < 7; g++) if (digitalRead(8 + g) == LOW) PORTD = gears[g]; delay(20); }
