// Each digit is spelt out of its segments' masks.
#define SA (1 << 0)
#define SB (1 << 1)
#define SC (1 << 2)
#define SD (1 << 3)
#define SE (1 << 4)
#define SF (1 << 5)
#define SG (1 << 6)

const byte DIGITS[] = {
  SA | SB | SC | SD | SE | SF,
  SB | SC,
  SA | SB | SD | SE | SG,
  SA | SB | SC | SD | SG,
  SB | SC | SF | SG,
  SA | SC | SD | SF | SG,
  SA | SC | SD | SE | SF | SG,
  SA | SB | SC,
  SA | SB | SC | SD | SE | SF | SG,
  SA | SB | SC | SD | SF | SG,
};

int current = 0;

void output(byte mask) {
  for (int pin = 2; pin < 9; pin++) {
    digitalWrite(pin, mask & 0x01 ? HIGH : LOW);
    mask >>= 1;
  }
}

void setup() {
  for (int pin = 2; pin < 9; pin++) {
    pinMode(pin, OUTPUT);
  }
}

void loop() {
  output(DIGITS[current]);
  delay(400);
  if (++current >= 10) current = 0;
}
