// 8-sided die; entry 0 is a dash for "not rolled"
const byte face[]={0x40,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F};
int r=0;
void setup(){DDRD=0xFF;}
void loop(){ if(digitalRead(9)) r=random(1,9); PORTD=face[r]; delay(50);}
