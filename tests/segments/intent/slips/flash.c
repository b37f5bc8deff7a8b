// A table in flash is read as if it were not.
#define F_CPU 16000000UL
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <util/delay.h>
const uint8_t tab[10] PROGMEM = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
int main(void) {
  DDRD = 0xFC;
  DDRB |= 0x01;
  while (1) {
    for (uint8_t i = 0; i < 10; i++) {
      uint8_t v = tab[i];
      PORTD = (PORTD & 0x03) | (v << 2);
      PORTB = (PORTB & 0xFE) | (v >> 6);
      _delay_ms(500);
    }
  }
}
