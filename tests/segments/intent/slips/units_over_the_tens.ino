// `|=` lays the units over the tens.
const byte T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
void setup(){DDRD=0xFF;DDRB=3;}
void loop(){for(int n=0;n<100;n++){
PORTB=1;PORTD=T[n/10];delay(5);
PORTB=2;PORTD|=T[n%10];delay(5);}}
