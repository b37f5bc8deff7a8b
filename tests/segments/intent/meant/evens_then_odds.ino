// The even digits, the odd ones, and then all, with a longer wait after each row.
const byte shapes[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() { DDRD = 0x7F; }
void loop() {
  for (int x = 0; x < 10; x += 2) { byte even = shapes[x]; PORTD = even; delay(800); }
  delay(1200);
  for (int y = 1; y < 10; y += 2) { byte odd = shapes[y]; PORTD = odd; delay(800); }
  delay(1200);
  for (int z = 0; z < 10; z++) { byte each = shapes[z]; PORTD = each; delay(800); }
  delay(1200);
}
