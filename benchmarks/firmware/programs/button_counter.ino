// Each press of the button adds one.
const int buttonPin = 12;
const int pins[] = {2, 3, 4, 5, 6, 7, 8};
const byte patterns[] = {0x7E, 0x30, 0x6D, 0x79, 0x33, 0x5B, 0x5F, 0x70, 0x7F, 0x7B};

int presses = 0;
int lastState = HIGH;

void show(int value) {
  for (int i = 0; i < 7; i++) {
    if (patterns[value] & (0x40 >> i)) {
      digitalWrite(pins[i], HIGH);
    } else {
      digitalWrite(pins[i], LOW);
    }
  }
}

void setup() {
  pinMode(buttonPin, INPUT_PULLUP);
  for (int i = 0; i < 7; i++) {
    pinMode(pins[i], OUTPUT);
  }
  show(presses);
}

void loop() {
  int state = digitalRead(buttonPin);
  if (state == LOW && lastState == HIGH) {
    presses++;
    if (presses > 9) {
      presses = 0;
    }
    show(presses);
  }
  lastState = state;
  delay(50);
}
