// The mask lights g on the first of four latched places.
const byte T[]={0xC0,0xF9,0xA4,0xB0,0x99,0x92,0x82,0xF8,0x80,0x90};
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT);}
void put(byte pos,byte v){digitalWrite(4,LOW);shiftOut(8,7,MSBFIRST,v);shiftOut(8,7,MSBFIRST,1<<pos);digitalWrite(4,HIGH);}
void loop(){int v=analogRead(A0);put(0,T[v/1000]&0x3F);put(1,T[v/100%10]);put(2,T[v/10%10]);put(3,T[v%10]);}
