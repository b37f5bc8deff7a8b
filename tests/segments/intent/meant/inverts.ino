// A key inverts the display.
const byte T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
void show(byte v){ for(int i=0;i<7;i++) digitalWrite(2+i,(v>>i)&1); }
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT); pinMode(A1,INPUT_PULLUP);}
void loop(){for(int d=0;d<10;d++){byte v=T[d];
if(digitalRead(A1)==LOW) v^=0x7F; // negative mode
show(v);delay(500);}}
