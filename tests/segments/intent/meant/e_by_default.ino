// eight floors; E is shown for anything else
int pins[]={2,3,4,5,6,7,8};
void raw(byte v){for(int i=0;i<7;i++)digitalWrite(pins[i],bitRead(v,i));}
void show(int n){
 switch(n){
  case 0: raw(0x3F);break;
  case 1: raw(0x06);break;
  case 2: raw(0x5B);break;
  case 3: raw(0x4F);break;
  case 4: raw(0x66);break;
  case 5: raw(0x6D);break;
  case 6: raw(0x7D);break;
  case 7: raw(0x07);break;
  default: raw(0x79);
 }
}
void setup(){for(int p:pins)pinMode(p,OUTPUT);}
void loop(){for(int n=0;n<8;n++){show(n);delay(500);}}
