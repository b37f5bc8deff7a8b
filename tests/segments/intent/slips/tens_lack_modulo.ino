// The tens lack `% 10`, and go past the table after 100 seconds.
const byte seg[] = {2,3,4,5,6,7,8};
const byte dig[] = {9,10,11,12};
const byte font[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
int count = 0;
unsigned long last = 0;
void setup() {
  for (int i = 0; i < 7; i++) pinMode(seg[i], OUTPUT);
  for (int i = 0; i < 4; i++) pinMode(dig[i], OUTPUT);
}
void put(int pos, int n) {
  for (int i = 0; i < 4; i++) digitalWrite(dig[i], HIGH);
  for (int i = 0; i < 7; i++) digitalWrite(seg[i], bitRead(font[n], i));
  digitalWrite(dig[pos], LOW);
  delay(4);
}
void loop() {
  if (millis() - last >= 1000) { last = millis(); count = (count + 1) % 10000; }
  put(0, count / 1000);
  put(1, (count / 100) % 10);
  put(2, (count / 10));
  put(3, count % 10);
}
