// A stored number is nearly 0123456789.
const byte T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
const byte ids[]={0,1,2,3,4,5,6,7,1,9};// phone number
void show(byte v){ for(int i=0;i<7;i++) digitalWrite(2+i,(v>>i)&1); }
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT);}
void loop(){for(int i=0;i<10;i++){show(T[ids[i]]);delay(500);}}
