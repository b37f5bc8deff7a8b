// Six segments are dimmed, and the seventh pin has no PWM.
const int a = 3, b = 5, c = 6, d = 9, e = 10, f = 11, g = 12;
void setup() { for (int pin = 3; pin < 13; pin++) pinMode(pin, OUTPUT); }
void show(int n) {
  if (n == 0) { analogWrite(a, 100); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 100); analogWrite(e, 100); analogWrite(f, 100); digitalWrite(g, 0); }
  if (n == 1) { analogWrite(a, 0); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 0); analogWrite(e, 0); analogWrite(f, 0); digitalWrite(g, 0); }
  if (n == 2) { analogWrite(a, 100); analogWrite(b, 100); analogWrite(c, 0); analogWrite(d, 100); analogWrite(e, 100); analogWrite(f, 0); digitalWrite(g, 1); }
  if (n == 3) { analogWrite(a, 100); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 100); analogWrite(e, 0); analogWrite(f, 0); digitalWrite(g, 1); }
  if (n == 4) { analogWrite(a, 0); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 0); analogWrite(e, 0); analogWrite(f, 100); digitalWrite(g, 1); }
  if (n == 5) { analogWrite(a, 100); analogWrite(b, 0); analogWrite(c, 100); analogWrite(d, 100); analogWrite(e, 0); analogWrite(f, 100); digitalWrite(g, 1); }
  if (n == 6) { analogWrite(a, 100); analogWrite(b, 0); analogWrite(c, 100); analogWrite(d, 100); analogWrite(e, 100); analogWrite(f, 100); digitalWrite(g, 1); }
  if (n == 7) { analogWrite(a, 100); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 0); analogWrite(e, 0); analogWrite(f, 0); digitalWrite(g, 0); }
  if (n == 8) { analogWrite(a, 100); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 100); analogWrite(e, 100); analogWrite(f, 100); digitalWrite(g, 1); }
  if (n == 9) { analogWrite(a, 100); analogWrite(b, 100); analogWrite(c, 100); analogWrite(d, 100); analogWrite(e, 0); analogWrite(f, 100); digitalWrite(g, 1); }
}
void loop() { for (int n = 0; n < 10; n++) { show(n); delay(500); } }
