// Draws a digit every two seconds, and goes dark for a moment before the next.
const int firstPin = 4;

void segments(bool a, bool b, bool c, bool d, bool e, bool f, bool g) {
  digitalWrite(firstPin, a);
  digitalWrite(firstPin + 1, b);
  digitalWrite(firstPin + 2, c);
  digitalWrite(firstPin + 3, d);
  digitalWrite(firstPin + 4, e);
  digitalWrite(firstPin + 5, f);
  digitalWrite(firstPin + 6, g);
}

void setup() {
  randomSeed(analogRead(A0));
  for (int i = 0; i < 7; i++) pinMode(firstPin + i, OUTPUT);
}

void loop() {
  int drawn = random(0, 10);
  switch (drawn) {
    case 0: segments(1, 1, 1, 1, 1, 1, 0); break;
    case 1: segments(0, 1, 1, 0, 0, 0, 0); break;
    case 2: segments(1, 1, 0, 1, 1, 0, 1); break;
    case 3: segments(1, 1, 1, 1, 0, 0, 1); break;
    case 4: segments(0, 1, 1, 0, 0, 1, 1); break;
    case 5: segments(1, 0, 1, 1, 0, 1, 1); break;
    case 6: segments(1, 0, 1, 1, 1, 1, 1); break;
    case 7: segments(1, 1, 1, 0, 0, 0, 0); break;
    case 8: segments(1, 1, 1, 1, 1, 1, 1); break;
    case 9: segments(1, 1, 1, 1, 0, 1, 1); break;
  }
  delay(2000);
  segments(false, false, false, false, false, false, false);
  delay(200);
}
