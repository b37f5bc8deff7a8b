// Only the units are inverted.
#include <reg51.h>
sbit D1 = P3^0;
sbit D2 = P3^1;
unsigned char code seg[] = {0xC0, 0xF9, 0xA4, 0xB0, 0x99, 0x92, 0x82, 0xF8, 0x80, 0x90};
void delay(unsigned int t) { unsigned int i, j; for (i = 0; i < t; i++) for (j = 0; j < 1275; j++); }
void main() {
  unsigned char n, k;
  while (1) for (n = 0; n < 60; n++) for (k = 0; k < 50; k++) {
    D1 = 1; D2 = 0; P2 = seg[n / 10]; delay(2);
    D1 = 0; D2 = 1; P2 = ~seg[n % 10]; delay(2);
  }
}
