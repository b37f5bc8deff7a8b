// A segment is put out by making its pin an input.
byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void show(int n) { for (int i = 0; i < 7; i++) { if (bitRead(t[n], i)) { pinMode(2 + i, OUTPUT); digitalWrite(2 + i, LOW); } else pinMode(2 + i, INPUT); } }
void setup() {}
void loop() { for (int n = 0; n < 10; n++) { show(n); delay(800); } }
