// The ground floor is P.
// ascensor: P = planta baja, luego pisos 1..9
const byte pisos[] = {0x73, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() { DDRD = 0xFF; }
void loop() { for (int p = 0; p < 10; p++) { PORTD = pisos[p]; delay(900); } }
