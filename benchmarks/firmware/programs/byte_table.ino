// Counts down from 9, with a byte for each digit. The display is on pins 3 to 9.
#define FIRST_PIN 3

byte numbers[] = {
  B00111111,  // 0
  B00000110,  // 1
  B01011011,  // 2
  B01001111,  // 3
  B01100110,  // 4
  B01101101,  // 5
  B01111101,  // 6
  B00000111,  // 7
  B01111111,  // 8
  B01101111,  // 9
};

void setup() {
  Serial.begin(9600);
  for (int pin = FIRST_PIN; pin <= 9; pin++) pinMode(pin, OUTPUT);
}

void loop() {
  for (int count = 9; count >= 0; count--) {
    Serial.println(count);
    writeNumber(count);
    delay(800);
  }
}

void writeNumber(int number) {
  byte pattern = numbers[number];
  for (int segment = 0; segment < 7; segment++) {
    digitalWrite(FIRST_PIN + segment, bitRead(pattern, segment));
  }
}
