// It is right under XC8, whose `char` has no sign.
#include <xc.h>
const char T[]={0xC0,0xF9,0xA4,0xB0,0x99,0x92,0x82,0xF8,0x80,0x90};
void main(void){char d=9;TRISB=0;while(1){PORTB=T[d];__delay_ms(500);d--;if(d>9)d=9;}}
