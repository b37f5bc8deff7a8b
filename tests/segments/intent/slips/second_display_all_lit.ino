// two separate displays
int A[]={2,3,4,5,6,7,8};
int B[]={9,10,11,12,13,14,15};
byte nums[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
void setup(){for(int i=2;i<16;i++)pinMode(i,OUTPUT);}
void loop(){
 for(int n=0;n<100;n++){
  for(int i=0;i<7;i++){
   digitalWrite(A[i],bitRead(nums[n/10],i));
   digitalWrite(B[i],nums[n%10]&&(1<<i));
  }
  delay(500);
 }
}
