// Each case lights its digit, waits, and puts all out.
int value;
void setup() { for (int pin = 2; pin < 10; pin++) pinMode(pin, OUTPUT); }
void clear() { for (int pin = 2; pin < 9; pin++) digitalWrite(pin, LOW); }
void show() {
  switch (value) {
    case 0: digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, HIGH); delay(500); clear(); break;
    case 1: digitalWrite(3, HIGH); digitalWrite(4, HIGH); delay(500); clear(); break;
    case 2: digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
    case 3: digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
    case 4: digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
    case 5: digitalWrite(2, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
    case 6: digitalWrite(2, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
    case 7: digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); delay(500); clear(); break;
    case 8: digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
    case 9: digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); delay(500); clear(); break;
  }
}
void loop() { value = 3; show(); value = 8; show(); }
