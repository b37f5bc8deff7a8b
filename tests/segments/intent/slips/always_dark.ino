// The point's mask puts out all the rest.
const byte T[]={0xC0,0xF9,0xA4,0xB0,0x99,0x92,0x82,0xF8,0x80,0x90};
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT);}
void show(int d,bool dot){byte v=T[d];
if(dot)v|=0x7F;
for(int i=0;i<8;i++)digitalWrite(2+i,(v>>i)&1);}
void loop(){for(int d=0;d<10;d++){show(d,true);delay(500);}}
