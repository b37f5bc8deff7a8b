// Each function lights its segments, and relies on the display having been cleared.
const byte segA = 2, segB = 3, segC = 4, segD = 5, segE = 6, segF = 7, segG = 8;

void setup() {
  for (byte pin = segA; pin <= segG; pin++) {
    pinMode(pin, OUTPUT);
  }
}

void clearDisplay() {
  for (byte pin = segA; pin <= segG; pin++) {
    digitalWrite(pin, LOW);
  }
}

void display0() {
  digitalWrite(segA, HIGH);
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segE, HIGH);
  digitalWrite(segF, HIGH);
}

void display1() {
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
}

void display2() {
  digitalWrite(segA, HIGH);
  digitalWrite(segB, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segE, HIGH);
  digitalWrite(segG, HIGH);
}

void display3() {
  digitalWrite(segA, HIGH);
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segG, HIGH);
}

void display4() {
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segF, HIGH);
  digitalWrite(segG, HIGH);
}

void display5() {
  digitalWrite(segA, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segF, HIGH);
  digitalWrite(segG, HIGH);
}

void display6() {
  digitalWrite(segA, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segE, HIGH);
  digitalWrite(segF, HIGH);
  digitalWrite(segG, HIGH);
}

void display7() {
  digitalWrite(segA, HIGH);
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
}

void display8() {
  digitalWrite(segA, HIGH);
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segE, HIGH);
  digitalWrite(segF, HIGH);
  digitalWrite(segG, HIGH);
}

void display9() {
  digitalWrite(segA, HIGH);
  digitalWrite(segB, HIGH);
  digitalWrite(segC, HIGH);
  digitalWrite(segD, HIGH);
  digitalWrite(segF, HIGH);
  digitalWrite(segG, HIGH);
}

void loop() {
  clearDisplay();
  display0();
  delay(1000);
  clearDisplay();
  display1();
  delay(1000);
  clearDisplay();
  display2();
  delay(1000);
  clearDisplay();
  display3();
  delay(1000);
  clearDisplay();
  display4();
  delay(1000);
  clearDisplay();
  display5();
  delay(1000);
  clearDisplay();
  display6();
  delay(1000);
  clearDisplay();
  display7();
  delay(1000);
  clearDisplay();
  display8();
  delay(1000);
  clearDisplay();
  display9();
  delay(1000);
}
