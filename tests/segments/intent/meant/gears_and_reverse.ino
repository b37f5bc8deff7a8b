// gear indicator
const byte gear[]={0x54,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x50,0x00}; // n 1-7 r blank
void setup(){DDRD=0xFF;}
void loop(){ int g=9; for(int i=0;i<9;i++) if(digitalRead(8+i)==LOW) g=i; PORTD=gear[g]; delay(50);}
