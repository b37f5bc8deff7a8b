// Each branch lights its digit, waits, and puts out the same segments.
void setup() { for (int pin = 1; pin < 8; pin++) pinMode(pin, OUTPUT); }
void loop() {
  for (int n = 0; n < 10; n++) {
    if (n == 0) {
      digitalWrite(7, HIGH); digitalWrite(1, HIGH); digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(1, LOW); digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(4, LOW); digitalWrite(5, LOW);
    }
    if (n == 1) {
      digitalWrite(1, HIGH); digitalWrite(2, HIGH);
      delay(500);
      digitalWrite(1, LOW); digitalWrite(2, LOW);
    }
    if (n == 2) {
      digitalWrite(7, HIGH); digitalWrite(1, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(1, LOW); digitalWrite(3, LOW); digitalWrite(4, LOW); digitalWrite(6, LOW);
    }
    if (n == 3) {
      digitalWrite(7, HIGH); digitalWrite(1, HIGH); digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(1, LOW); digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(6, LOW);
    }
    if (n == 4) {
      digitalWrite(1, HIGH); digitalWrite(2, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(1, LOW); digitalWrite(2, LOW); digitalWrite(5, LOW); digitalWrite(6, LOW);
    }
    if (n == 5) {
      digitalWrite(7, HIGH); digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(5, LOW); digitalWrite(6, LOW);
    }
    if (n == 6) {
      digitalWrite(7, HIGH); digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(4, LOW); digitalWrite(5, LOW); digitalWrite(6, LOW);
    }
    if (n == 7) {
      digitalWrite(7, HIGH); digitalWrite(1, HIGH); digitalWrite(2, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(1, LOW); digitalWrite(2, LOW);
    }
    if (n == 8) {
      digitalWrite(7, HIGH); digitalWrite(1, HIGH); digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(1, LOW); digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(4, LOW); digitalWrite(5, LOW); digitalWrite(6, LOW);
    }
    if (n == 9) {
      digitalWrite(7, HIGH); digitalWrite(1, HIGH); digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH);
      delay(500);
      digitalWrite(7, LOW); digitalWrite(1, LOW); digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(5, LOW); digitalWrite(6, LOW);
    }
  }
}
