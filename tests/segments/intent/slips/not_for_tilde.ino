// `!` should be `~`.
class SevenSeg {
  public:
    SevenSeg(const uint8_t *p, bool anode) : pins(p), inv(anode) {}
    void begin() { for (uint8_t i = 0; i < 7; ++i) pinMode(pins[i], OUTPUT); }
    void show(uint8_t d) const {
      static const uint8_t lut[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
      uint8_t m = d < 10 ? lut[d] : 0x40;
      if (inv) m = !m;
      for (uint8_t i = 0; i < 7; ++i, m >>= 1) digitalWrite(pins[i], m & 1);
    }
  private:
    const uint8_t *pins;
    bool inv;
};
const uint8_t P[] = {2,3,4,5,6,7,8};
SevenSeg disp(P, true);
void setup() { disp.begin(); }
void loop() { disp.show(map(analogRead(A0), 0, 1023, 0, 9)); delay(50); }
