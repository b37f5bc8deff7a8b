// 0..7, then blank and dash
const byte font[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x00,0x40};
#define BLANK 8
#define DASH 9
void setup(){DDRD=0xFF;PORTD=font[DASH];delay(500);}
void loop(){for(int n=0;n<8;n++){PORTD=font[n];delay(500);} PORTD=font[BLANK];delay(500);}
