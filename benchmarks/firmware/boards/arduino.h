// What a sketch sees of an Arduino or a bare AVR. It includes nothing, to compile quickly.
typedef unsigned char uint8_t, byte;
typedef unsigned short uint16_t, word;
typedef __UINT32_TYPE__ uint32_t;
typedef signed char int8_t;
typedef short int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __SIZE_TYPE__ size_t;
typedef bool boolean;

namespace board {
// Eight lines to a port. The last four ports are the outputs of a chain of shift registers.
enum { D, B, C, A, SHIFTED = 12, PORTS = 16 };
extern volatile uint8_t levels[PORTS], outputs[PORTS];
void pause(double microseconds);
void shift(int order, uint8_t value);
uint8_t read_port(int port);
void open_serial();
bool serial_waits();
int serial_key();
long serial_number();
}  // namespace board

void pinMode(uint8_t pin, uint8_t mode);
void digitalWrite(uint8_t pin, uint8_t level);
int digitalRead(uint8_t pin);
int analogRead(uint8_t pin);
void shiftOut(uint8_t data, uint8_t clock, uint8_t order, uint8_t value);
void attachInterrupt(uint8_t interrupt, void (*handler)(), int mode);
unsigned long millis();
unsigned long micros();
long random(long end);

#define LOW 0
#define HIGH 1
#define INPUT 0
#define OUTPUT 1
#define INPUT_PULLUP 2
#define LSBFIRST 0
#define MSBFIRST 1
#define CHANGE 1
#define FALLING 2
#define RISING 3

#ifndef BOARD_ITSELF
#define NULL 0
#define BIN 2
#define DEC 10
#define HEX 16
#define LED_BUILTIN 13
const uint8_t A0 = 14, A1 = 15, A2 = 16, A3 = 17, A4 = 18, A5 = 19, A6 = 20, A7 = 21;

#define PORTA board::levels[3]
#define PORTB board::levels[1]
#define PORTC board::levels[2]
#define PORTD board::levels[0]
#define DDRA board::outputs[3]
#define DDRB board::outputs[1]
#define DDRC board::outputs[2]
#define DDRD board::outputs[0]
#define PINA board::read_port(3)
#define PINB board::read_port(1)
#define PINC board::read_port(2)
#define PIND board::read_port(0)

#define PROGMEM
#define F(text) (text)
#define pgm_read_byte(address) (*(const uint8_t *)(address))
#define pgm_read_byte_near pgm_read_byte
#define _BV(place) (1 << (place))
#define bit(place) (1UL << (place))
#define bitRead(value, place) (((value) >> (place)) & 1)
#define bitSet(value, place) ((value) |= 1UL << (place))
#define bitClear(value, place) ((value) &= ~(1UL << (place)))
#define bitWrite(value, place, level) ((level) ? bitSet(value, place) : bitClear(value, place))
#define bit_is_set(value, place) ((value) & _BV(place))
#define bit_is_clear(value, place) (!bit_is_set(value, place))
#define lowByte(value) ((uint8_t)(value))
#define highByte(value) ((uint8_t)((value) >> 8))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define abs(value) ((value) > 0 ? (value) : -(value))
#define constrain(value, least, most) min(max(value, least), most)
#define digitalPinToInterrupt(pin) ((pin) - 2)
#define _delay_ms(time) board::pause((time) * 1000.0)
#define _delay_us(time) board::pause(time)
#define interrupts()
#define noInterrupts()
#define sei()
#define cli()

inline void delay(unsigned long time) { _delay_ms(time); }
inline void delayMicroseconds(unsigned time) { _delay_us(time); }
inline void analogWrite(uint8_t pin, int on) { pinMode(pin, OUTPUT), digitalWrite(pin, on > 0); }
inline long random(long start, long end) { return start + random(max(end - start, 0)); }
inline void randomSeed(unsigned long) {}
inline long map(long x, long a, long b, long c, long d) { return (x - a) * (d - c) / (b - a) + c; }
inline void tone(uint8_t, unsigned, unsigned long = 0) {}
inline void noTone(uint8_t) {}

class String {
    char text[64] = {};
    unsigned size = 0;

  public:
    String(const char *letters = "") { while (*letters) *this += *letters++; }
    String(char letter) { *this += letter; }
    String(int number) { size = __builtin_snprintf(text, sizeof text, "%d", number); }
    void operator+=(char letter) { if (size + 1 < sizeof text) text[size++] = letter; }
    void operator+=(int number) { *this += String(number); }
    void operator+=(String more) { for (unsigned n = 0; n < more.size; n++) *this += more[n]; }
    friend String operator+(String first, String second) { return first += second, first; }
    char operator[](unsigned place) const { return place < size ? text[place] : 0; }
    char charAt(unsigned place) const { return (*this)[place]; }
    unsigned length() const { return size; }
    String substring(unsigned start, unsigned end = 64) const {
        String part;
        while (start < min(end, size)) part += text[start++];
        return part;
    }
    long toInt() const {
        long value = 0;
        for (const char *c = text; '0' <= *c && *c <= '9'; c++) value = 10 * value + *c - '0';
        return value;
    }
};

struct {
    void begin(long) { board::open_serial(); }
    void flush() {}
    template <class... T> void print(T...) {}
    template <class... T> void println(T...) {}
    template <class... T> void write(T...) {}
    int available() { return board::serial_waits(); }
    int read() { return board::serial_key(); }
    long parseInt() { return board::serial_number(); }
    operator bool() { return true; }
} Serial;

struct {
    void begin() {}
    void transfer(uint8_t value) { board::shift(MSBFIRST, value); }
} SPI;
#endif
