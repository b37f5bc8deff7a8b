// A TM1637 takes a ninth tick after each byte.
const byte t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void start() { digitalWrite(3, HIGH); digitalWrite(2, HIGH); digitalWrite(3, LOW); }
void stop() { digitalWrite(2, LOW); digitalWrite(3, LOW); digitalWrite(2, HIGH); digitalWrite(3, HIGH); }
void wr(byte b) { for (int i = 0; i < 8; i++) { digitalWrite(2, LOW); digitalWrite(3, b & 1); delayMicroseconds(5); b >>= 1; digitalWrite(2, HIGH); delayMicroseconds(5); } digitalWrite(2, LOW); pinMode(3, INPUT); digitalWrite(2, HIGH); digitalWrite(2, LOW); pinMode(3, OUTPUT); }
void setup() { pinMode(2, OUTPUT); pinMode(3, OUTPUT); }
void loop() { for (int n = 0; n < 10; n++) { start(); wr(0x40); stop(); start(); wr(0xC0); wr(t[n]); stop(); start(); wr(0x8F); stop(); delay(500); } }
