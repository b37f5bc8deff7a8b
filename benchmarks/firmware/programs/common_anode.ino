// The table is for a common cathode, and is inverted on its way out. Nothing blocks.
const uint8_t PINS[7] = {9, 8, 4, 5, 6, 10, 11};
const uint8_t SHAPES[10] = {63, 6, 91, 79, 102, 109, 125, 7, 127, 111};
const unsigned long PERIOD = 1000;

unsigned long previous = 0;
uint8_t seconds = 0;

void draw(uint8_t value) {
  for (uint8_t i = 0; i < sizeof(PINS); ++i) {
    bool lit = (SHAPES[value] & (1 << i)) != 0;
    digitalWrite(PINS[i], !lit);
  }
}

void setup() {
  for (uint8_t i = 0; i < sizeof(PINS); ++i) {
    pinMode(PINS[i], OUTPUT);
  }
}

void loop() {
  unsigned long now = millis();
  if (now - previous >= PERIOD) {
    previous = now;
    seconds = (seconds + 1) % 10;
  }
  draw(seconds);
}
