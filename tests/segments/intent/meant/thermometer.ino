// thermometer
const byte pins[8]={2,3,4,5,6,7,8,9};
const byte com[3]={10,11,12};
const byte glyph[]={0xFC,0x60,0xDA,0xF2,0x66,0xB6,0xBE,0xE0,0xFE,0xF6,0x02,0x9C,0x00};
void out(byte p,byte v){
  for(byte i=0;i<8;i++) digitalWrite(pins[i],bitRead(v,7-i));
  digitalWrite(com[p],LOW); delay(3); digitalWrite(com[p],HIGH);
}
void setup(){ for(byte p:pins)pinMode(p,OUTPUT); for(byte p:com)pinMode(p,OUTPUT); Serial.begin(9600);}
void loop(){
  float v=analogRead(A0)*5.0/1024;
  int t=constrain((int)((v-0.5)*100),-9,99);
  if(t<0){ out(0,glyph[10]); out(1,glyph[-t]); }
  else { out(0,t<10?glyph[12]:glyph[t/10]); out(1,glyph[t%10]); }
  out(2,glyph[11]);
}
