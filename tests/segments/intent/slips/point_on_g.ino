// The point is given the bit of g.
const byte T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT);}
void show(int d,bool dot){byte v=T[d];if(dot)v|=0x40;for(int i=0;i<8;i++)digitalWrite(2+i,(v>>i)&1);}
void loop(){int v=analogRead(A0);show(v/100%10,true);delay(5);show(v/10%10,false);delay(5);show(v%10,false);delay(5);}
