// The library gives 0 for "no key", so the key 0 has another number.
#include <Keypad.h>
char layout[4][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {30, 20, 40}};
byte down[4] = {14, 15, 16, 17}, across[3] = {18, 19, 13};
Keypad pad(makeKeymap(layout), down, across, 4, 3);
void setup() { DDRD = 0x7F; }
void loop() {
  char pressed = pad.getKey();
  switch (pressed) {
    case 20: PORTD = 0x3F; break;
    case 1: PORTD = 0x06; break;
    case 2: PORTD = 0x5B; break;
    case 3: PORTD = 0x4F; break;
    case 4: PORTD = 0x66; break;
    case 5: PORTD = 0x6D; break;
    case 6: PORTD = 0x7D; break;
    case 7: PORTD = 0x07; break;
    case 8: PORTD = 0x7F; break;
    case 9: PORTD = 0x6F; break;
  }
}
