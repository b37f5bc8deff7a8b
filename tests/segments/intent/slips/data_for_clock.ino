// two digit scoreboard, 595 chain
const int dataPin=11, latchPin=8, clockPin=12, up=2, down=3;
const byte digits[10]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
int score=0;
void setup(){
  pinMode(dataPin,OUTPUT); pinMode(latchPin,OUTPUT); pinMode(clockPin,OUTPUT);
  pinMode(up,INPUT_PULLUP); pinMode(down,INPUT_PULLUP);
}
void show(int n){
  int tens=n/10;
  int ones=n%10;
  digitalWrite(latchPin,LOW);
  shiftOut(dataPin,clockPin,MSBFIRST,digits[tens]);
  shiftOut(clockPin,dataPin,MSBFIRST,digits[ones]);
  digitalWrite(latchPin,HIGH);
}
void loop(){
  if(digitalRead(up)==LOW && score<99) score++;
  if(digitalRead(down)==LOW && score>0) score--;
  show(score);
  delay(200);
}
