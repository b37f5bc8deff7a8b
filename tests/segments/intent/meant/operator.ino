// Assigning to the object shows a digit.
class Seg{const uint8_t*p;bool an;static const uint8_t F[10];
public:Seg(const uint8_t*q,bool a=false):p(q),an(a){}
void begin(){for(int i=0;i<7;i++)pinMode(p[i],OUTPUT);}
Seg&operator=(int d){for(int i=0;i<7;i++)digitalWrite(p[i],((F[d]>>i)&1)!=an);return *this;}};
const uint8_t Seg::F[10]={0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F};
const uint8_t A[]={2,3,4,5,6,7,8},B[]={9,10,11,12,13,14,15};
Seg l(A),r(B,true);
void setup(){l.begin();r.begin();}
void loop(){for(int n=0;n<100;n++){l=n/10;r=n%10;delay(300);}}
