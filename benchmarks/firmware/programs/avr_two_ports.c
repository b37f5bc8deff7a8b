/* Segments a to f are on PB0 to PB5, and g is on PD7. */
#define F_CPU 8000000UL
#include <avr/io.h>
#include <util/delay.h>

static uint8_t encode(uint8_t digit)
{
    switch (digit) {
    case 0: return 0b00111111;
    case 1: return 0b00000110;
    case 2: return 0b01011011;
    case 3: return 0b01001111;
    case 4: return 0b01100110;
    case 5: return 0b01101101;
    case 6: return 0b01111101;
    case 7: return 0b00000111;
    case 8: return 0b01111111;
    case 9: return 0b01101111;
    default: return 0;
    }
}

static void show(uint8_t digit)
{
    uint8_t segments = encode(digit);

    PORTB = (PORTB & 0xC0) | (segments & 0x3F);
    if (segments & 0x40)
        PORTD |= (1 << PD7);
    else
        PORTD &= ~(1 << PD7);
}

int main(void)
{
    DDRB |= 0x3F;
    DDRD |= (1 << PD7);
    for (;;) {
        for (uint8_t digit = 0; digit < 10; digit++) {
            show(digit);
            _delay_ms(1000);
        }
    }
}
