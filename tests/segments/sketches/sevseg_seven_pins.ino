// With --seen 1=7: the code is at fault. Seven pins are listed and the point is not disabled.
#include <SevSeg.h>
SevSeg panel;
void setup() {
  byte commons[] = {10, 11};
  byte bars[] = {2, 3, 4, 5, 6, 7, 8};
  panel.begin(COMMON_CATHODE, 2, commons, bars);
  panel.setNumber(11);
}
void loop() {
  panel.refreshDisplay();
}
