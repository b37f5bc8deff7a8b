// A car park shows F when it is full.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void mostrarLibres(int n) {
  if (n == 0) PORTD = 0x71; // F de Full
  else PORTD = t[n];
}
void setup() { DDRD = 0xFF; }
int libres = 9;
void loop() { if (digitalRead(8) && libres > 0) libres--; if (digitalRead(9) && libres < 9) libres++; mostrarLibres(libres); delay(200); }
