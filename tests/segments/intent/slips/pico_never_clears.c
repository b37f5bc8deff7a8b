// The mask is never cleared.
#include "pico/stdlib.h"
#define FIRST 2
int bits[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
int main() {
  for (int g = FIRST; g < FIRST + 7; g++) { gpio_init(g); gpio_set_dir(g, GPIO_OUT); }
  int val = 0;
  while (true) { int32_t mask = bits[val] << FIRST; gpio_set_mask(mask); sleep_ms(250); gpio_set_mask(mask); val = val == 9 ? 0 : val + 1; }
}
