// The 4's test ends at a semicolon.
int n = 0;
void w(int a,int b,int c,int d,int e,int f,int g){digitalWrite(2,a);digitalWrite(3,b);digitalWrite(4,c);digitalWrite(5,d);digitalWrite(6,e);digitalWrite(7,f);digitalWrite(8,g);}
void setup() { for (int i = 2; i < 9; i++) pinMode(i, OUTPUT); }
void loop() {
  if (n == 0) { w(1, 1, 1, 1, 1, 1, 0); }
  if (n == 1) { w(0, 1, 1, 0, 0, 0, 0); }
  if (n == 2) { w(1, 1, 0, 1, 1, 0, 1); }
  if (n == 3) { w(1, 1, 1, 1, 0, 0, 1); }
  if (n == 4); { w(0, 1, 1, 0, 0, 1, 1); }
  if (n == 5) { w(1, 0, 1, 1, 0, 1, 1); }
  if (n == 6) { w(1, 0, 1, 1, 1, 1, 1); }
  if (n == 7) { w(1, 1, 1, 0, 0, 0, 0); }
  if (n == 8) { w(1, 1, 1, 1, 1, 1, 1); }
  if (n == 9) { w(1, 1, 1, 1, 0, 1, 1); }
  delay(500);
  n++;
  if (n == 10) n = 0;
}
