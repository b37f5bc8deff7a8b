// A die shows nothing for what is no face.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void mostrarDado(int n) {
  if (n < 1 || n > 6) { PORTD = 0; return; }
  PORTD = t[n];
}
void setup() { DDRD = 0xFF; }
void loop() { mostrarDado(random(1, 7)); delay(200); }
