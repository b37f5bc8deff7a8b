// One segment is lit at a time.
#include <avr/io.h>
#include <util/delay.h>
const uint8_t t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void show(uint8_t n) { for (uint8_t i = 0; i < 7; i++) { PORTD = t[n] & (1 << i); _delay_ms(1); } }
int main(void) { DDRD = 0x7F; for (;;) for (uint8_t n = 0; n < 10; n++) for (int k = 0; k < 100; k++) show(n); }
