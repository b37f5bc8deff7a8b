// One segment is lit at a time.
byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void setup() { for (int i = 2; i < 9; i++) pinMode(i, OUTPUT); }
// one segment at a time, a single resistor
void show(int n) { for (int i = 0; i < 7; i++) { digitalWrite(2 + i, bitRead(t[n], i)); delay(1); digitalWrite(2 + i, LOW); } }
void loop() { for (int n = 0; n < 10; n++) for (int k = 0; k < 100; k++) show(n); }
