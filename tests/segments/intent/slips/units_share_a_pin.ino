// The units have a pin twice.
int dec[] = {2,3,4,5,6,7,8};
int uni[] = {9,10,11,12,13,A0,A0};
int num[10][7] = {
  {1,1,1,1,1,1,0},
  {0,1,1,0,0,0,0},
  {1,1,0,1,1,0,1},
  {1,1,1,1,0,0,1},
  {0,1,1,0,0,1,1},
  {1,0,1,1,0,1,1},
  {1,0,1,1,1,1,1},
  {1,1,1,0,0,0,0},
  {1,1,1,1,1,1,1},
  {1,1,1,1,0,1,1}
};
void setup() { for (int i = 0; i < 7; i++) { pinMode(dec[i], OUTPUT); pinMode(uni[i], OUTPUT); } }
void loop() {
  for (int n = 0; n < 100; n++) {
    for (int i = 0; i < 7; i++) digitalWrite(dec[i], num[n / 10][i]);
    for (int j = 0; j < 7; j++) digitalWrite(uni[j], num[n % 10][j]);
    delay(500);
  }
}
