// The tens blank their zero.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void raw(byte m) { for (int i = 0; i < 7; i++) digitalWrite(2 + i, bitRead(m, i)); }
void decenas(int n) {
  if (n == 0) raw(0);   // sin cero a la izquierda
  else raw(t[n]);
}
void unidades(int n) { raw(t[n]); }
void setup() { for (int i = 2; i < 11; i++) pinMode(i, OUTPUT); }
void loop() { int v = millis() / 1000 % 100;
  decenas(v / 10); digitalWrite(9, LOW); delay(5); digitalWrite(9, HIGH);
  unidades(v % 10); digitalWrite(10, LOW); delay(5); digitalWrite(10, HIGH); }
