// Verdict: wrong at line 16, where break is missing, not at the caller.
byte shape(byte);
void Panel::show(byte place, byte n) {
  byte pick; switch (place) { case 1: pick = 2; break; case 2: pick = 1; }
  byte bits = shape(n);
  push(bits); push(pick);
  digitalWrite(_latch, LOW); digitalWrite(_latch, HIGH);
}
byte shape(byte n) {
  byte bits;
  switch (n) {
    case 0: bits = 0xc0; break;
    case 1: bits = 0xf9; break;
    case 2: bits = 0xa4; break;
    case 3: bits = 0xb0; break;
    case 4: bits = 0x99;
    case 5: bits = 0x92; break;
    case 6: bits = 0x82; break;
    case 7: bits = 0xf8; break;
    case 8: bits = 0x80; break;
    case 9: bits = 0x98;
  }
  return bits;
}
