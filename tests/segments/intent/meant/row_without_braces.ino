const int segPins[7] = {2, 3, 4, 5, 6, 7, 8};
const byte digits[10][7] = {
  {1,1,1,1,1,1,0},
  {0,1,1,0,0,0,0},
  1,1,0,1,1,0,1,
  {1,1,1,1,0,0,1},
  {0,1,1,0,0,1,1},
  {1,0,1,1,0,1,1},
  {1,0,1,1,1,1,1},
  {1,1,1,0,0,0,0},
  {1,1,1,1,1,1,1},
  {1,1,1,1,0,1,1}
};
void setup() {
  for (int i = 0; i < 7; i++) pinMode(segPins[i], OUTPUT);
  for (int i = 9; i < 13; i++) pinMode(i, OUTPUT);
}
void show(int n) {
  for (int i = 0; i < 7; i++) digitalWrite(segPins[i], digits[n][i]);
}
void loop() {
  for (int n = 0; n < 10; n++) {
    show(n);
    delay(1000);
  }
}
