// An int has two bytes here.
int t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
const int N = sizeof(t) / 2; // an int is 2 bytes on the Uno
void setup() { DDRD = 0xFF; }
void loop() { for (int n = 0; n < N; n++) { PORTD = t[n]; delay(500); } }
