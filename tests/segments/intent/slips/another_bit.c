#include <avr/io.h>
#include <util/delay.h>
// a-f on PB0..5, g on PD7, relay on PD2, button with pull-up on PD3
const uint8_t seg[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
void show(uint8_t n){
  uint8_t v=seg[n];
  PORTB=v&0x3F;
  if(v&0x40) PORTD|=(1<<PD7);
  else PORTD&=~(1<<PD6);
}
int main(void){
  DDRB=0x3F; DDRD=(1<<PD7)|(1<<PD2);
  PORTD=(1<<PD2)|(1<<PD3);
  while(1) for(uint8_t i=0;i<10;i++){show(i);_delay_ms(500);}
}
