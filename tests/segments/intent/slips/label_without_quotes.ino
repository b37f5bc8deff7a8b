// The 5's label lacks its quotes.
#include <Keypad.h>
char keys[4][3] = {{'1','2','3'},{'4','5','6'},{'7','8','9'},{'*','0','#'}};
byte rp[4] = {9,10,11,12}, cp[3] = {A0,A1,A2};
Keypad k = Keypad(makeKeymap(keys), rp, cp, 4, 3);
void w(byte m) { for (int i = 0; i < 7; i++) digitalWrite(2 + i, bitRead(m, i)); }
void setup() { for (int i = 2; i < 9; i++) pinMode(i, OUTPUT); }
void loop() {
  char c = k.getKey();
  switch (c) {
    case '0': w(0x3F); break;
    case '1': w(0x06); break;
    case '2': w(0x5B); break;
    case '3': w(0x4F); break;
    case '4': w(0x66); break;
    case 5: w(0x6D); break;
    case '6': w(0x7D); break;
    case '7': w(0x07); break;
    case '8': w(0x7F); break;
    case '9': w(0x6F); break;
    case '*': w(0); break;
    case '#': w(0x40); break;
  }
}
