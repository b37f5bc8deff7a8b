// Half the segments are lit at a time.
const byte T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
void show(byte v){ for(int i=0;i<7;i++) digitalWrite(2+i,(v>>i)&1); }
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT);}
void loop(){int d=millis()/1000%10; // light half at a time, to save current
show(T[d]&0x0F);delay(2);show(T[d]&0x70);delay(2);}
