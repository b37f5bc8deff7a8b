// One port feeds two latches.
#include <reg52.h>
#define uchar unsigned char
sbit dula = P2^6; sbit wela = P2^7;
uchar code table[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void delay(uchar x) { uchar a, b; for (a = x; a > 0; a--) for (b = 200; b > 0; b--); }
void display(uchar n) {
  dula = 1; P0 = table[n / 10]; dula = 0; P0 = 0xff; wela = 1; P0 = 0xfe; wela = 0; delay(5);
  dula = 1; P0 = table[n % 10]; dula = 0; P0 = 0xff; wela = 1; P0 = 0xfd; wela = 0; delay(5);
}
void main() { uchar n; while (1) for (n = 0; n < 100; n++) display(n); }
