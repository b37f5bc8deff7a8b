// A write to PIND toggles pins.
#include <avr/io.h>
#include <util/delay.h>
const uint8_t t[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
int main(void) { DDRD = 0x7F; uint8_t prev = 0; for (;;) for (uint8_t i = 0; i < 10; i++) { PIND = prev ^ t[i]; prev = t[i]; _delay_ms(500); } }
