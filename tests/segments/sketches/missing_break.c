/* Verdict: wrong, 4 at line 9, saying that break is missing; --fix adds it. */
unsigned char shape(unsigned char n) {
  unsigned char bits = 0;
  switch (n) {
    case 0: bits = 0x3f; break;
    case 1: bits = 0x6; break;
    case 2: bits = 0x5b; break;
    case 3: bits = 0x4f; break;
    case 4: bits = 0x66;
    case 5: bits = 0x6d; break;
    case 6: bits = 0x7d; break;
    case 7: bits = 0x7; break;
    case 8: bits = 0x7f; break;
    case 9: bits = 0x6f; break;
  }
  return bits;
}
void paint(unsigned char n) {
  unsigned char out = shape(n);
  send(out);
}
