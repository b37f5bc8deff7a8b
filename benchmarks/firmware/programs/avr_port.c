/* A common anode display on PD0 to PD6 of an ATmega328P. */
#define F_CPU 16000000UL
#include <avr/io.h>
#include <util/delay.h>

static const uint8_t table[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};

int main(void)
{
    uint8_t i = 0;

    DDRD = 0x7F;
    while (1) {
        PORTD = ~table[i];
        _delay_ms(500);
        i++;
        if (i == 10)
            i = 0;
    }
    return 0;
}
