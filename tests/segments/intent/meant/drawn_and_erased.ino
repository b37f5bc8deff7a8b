// Each function draws its digit, or puts it out.
const int a = 2, b = 3, c = 4, d = 5, e = 6, f = 7, g = 8;
void setup() { for (int pin = 2; pin < 9; pin++) pinMode(pin, OUTPUT); }
void digit0(int on) { digitalWrite(a, on); digitalWrite(b, on); digitalWrite(c, on); digitalWrite(d, on); digitalWrite(e, on); digitalWrite(f, on); }
void digit1(int on) { digitalWrite(b, on); digitalWrite(c, on); }
void digit2(int on) { digitalWrite(a, on); digitalWrite(b, on); digitalWrite(d, on); digitalWrite(e, on); digitalWrite(g, on); }
void digit3(int on) { digitalWrite(a, on); digitalWrite(b, on); digitalWrite(c, on); digitalWrite(d, on); digitalWrite(g, on); }
void digit4(int on) { digitalWrite(b, on); digitalWrite(c, on); digitalWrite(f, on); digitalWrite(g, on); }
void digit5(int on) { digitalWrite(a, on); digitalWrite(c, on); digitalWrite(d, on); digitalWrite(f, on); digitalWrite(g, on); }
void digit6(int on) { digitalWrite(a, on); digitalWrite(c, on); digitalWrite(d, on); digitalWrite(e, on); digitalWrite(f, on); digitalWrite(g, on); }
void digit7(int on) { digitalWrite(a, on); digitalWrite(b, on); digitalWrite(c, on); }
void digit8(int on) { digitalWrite(a, on); digitalWrite(b, on); digitalWrite(c, on); digitalWrite(d, on); digitalWrite(e, on); digitalWrite(f, on); digitalWrite(g, on); }
void digit9(int on) { digitalWrite(a, on); digitalWrite(b, on); digitalWrite(c, on); digitalWrite(d, on); digitalWrite(f, on); digitalWrite(g, on); }
void loop() {
  digit0(HIGH); delay(500); digit0(LOW);
  digit1(HIGH); delay(500); digit1(LOW);
  digit2(HIGH); delay(500); digit2(LOW);
  digit3(HIGH); delay(500); digit3(LOW);
  digit4(HIGH); delay(500); digit4(LOW);
  digit5(HIGH); delay(500); digit5(LOW);
  digit6(HIGH); delay(500); digit6(LOW);
  digit7(HIGH); delay(500); digit7(LOW);
  digit8(HIGH); delay(500); digit8(LOW);
  digit9(HIGH); delay(500); digit9(LOW);
}
