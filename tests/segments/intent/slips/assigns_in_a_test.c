// The count's test assigns.
#include <xc.h>
#pragma config FOSC = HS, WDTE = OFF
#define _XTAL_FREQ 4000000
const unsigned char display[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
unsigned char cuenta;
void main(void) {
  TRISB = 0x00;
  TRISA = 0x01;
  while (1) {
    if (PORTAbits.RA0 == 1) {
      __delay_ms(50);
      while (PORTAbits.RA0 == 1);
      cuenta++;
      if (cuenta = 10) cuenta = 0;
    }
    PORTB = display[cuenta];
  }
}
