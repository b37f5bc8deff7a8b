const byte nums[]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
volatile byte n=10; // 10: nothing yet
void tick(){ n = n>=9 ? 0 : n+1; }
void setup(){DDRB=0x7F;attachInterrupt(0,tick,RISING);}
void loop(){ while(n==10){} PORTB=nums[n];delay(10);}
