// The keys are 1 to 9, and 0.
const byte T[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
const byte keys[]={1,2,3,4,5,6,7,8,9,0};
void show(byte v){ for(int i=0;i<7;i++) digitalWrite(2+i,(v>>i)&1); }
void setup(){for(int i=2;i<=12;i++) pinMode(i,OUTPUT);}
void loop(){for(int i=0;i<10;i++){if(digitalRead(22+i)==LOW)show(T[keys[i]]);}}
