// The direction register drives the segments.
#include <avr/io.h>
#include <util/delay.h>
const uint8_t T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
int main(void){PORTD=0;for(;;)for(uint8_t d=0;d<10;d++){DDRD=T[d];_delay_ms(500);}}
