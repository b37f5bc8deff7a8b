// The board behind arduino.h. It is built once, and loads each sketch as a shared library:
//     board ./sketch.so MOST_FRAMES INPUTS LATCHED
// traces.py says what it prints, and jobs.py what the last two arguments mean.
// Once Serial is open, pins 0 and 1 are no longer the sketch's.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define BOARD_ITSELF
#include "arduino.h"

namespace board {
volatile uint8_t levels[PORTS], outputs[PORTS];
}
using namespace board;

namespace {
// A step is a basic block of the sketch, so that the limits do not depend on the machine.
const long MOST_STEPS = 3000000, STEPS_OF_A_BLUR = 200000, STEPS_OF_A_BUSY_WAIT = 5000;
// In microseconds. A press outlasts any debouncing, and is in step with no round delay.
const long POLL = 1000, PRESS = 317000, LONGEST_PAUSE = 3600000000;
const int PINS = 70, REGISTERS = PORTS - SHIFTED, PRESSES_IN_A_TURN = 25, RX = 0, TX = 1;
enum Inputs { BUTTONS, BUTTONS_RESTING_HIGH, SWITCHES };

struct State {
    uint8_t high[PORTS], driven[PORTS];
    bool operator!=(const State &other) const { return memcmp(this, &other, sizeof other); }
};
struct Interrupt {
    void (*handler)();
    int mode, level;
};

long frames_left, now, steps, steps_unpaused, steps_unchanged;
Inputs inputs;
bool latched, serial_open, interrupted, undefined;
State shown, polled, stepped;
uint32_t shifted;
int data_pin = -1, clock_pin = -1;
int burst;  // The bytes shifted in one go, which is how many registers there are.
long last_typed = -1, typed;
int input_count, input_number[8 * PORTS];  // From 1, in the order in which they were first read.
Interrupt interrupts[2];

// As on an Uno: pins 0 to 7 are port D, 8 to 13 port B, and 14 to 19 port C.
int line_of(int pin) { return pin < 14 ? pin : pin < 20 ? pin + 2 : pin + 12; }
bool get(volatile uint8_t *bits, int line) { return bits[line / 8] >> line % 8 & 1; }
void set(volatile uint8_t *bits, int line, bool on) {
    bits[line / 8] = (bits[line / 8] & ~(1 << line % 8)) | on << line % 8;
}

State state() {
    State result;
    memcpy(result.high, (void *)levels, PORTS);
    memcpy(result.driven, (void *)outputs, PORTS);
    if (serial_open) set(result.driven, RX, false), set(result.driven, TX, false);
    return result;
}

[[noreturn]] void finish() {
    printf("end %ld\n", now);
    fflush(stdout);
    _exit(0);
}

void print_mask(const uint8_t *bits) {
    unsigned long halves[2];
    memcpy(halves, bits, PORTS);
    halves[1] ? printf(" %lx%016lx", halves[1], halves[0]) : printf(" %lx", halves[0]);
}

void record() {
    if (!(state() != shown)) return;
    shown = state();
    printf("%ld", now), print_mask(shown.high), print_mask(shown.driven), puts("");
    if (--frames_left == 0) finish();
}

// A sketch that reads twice with no change in between is waiting. A read takes as long either way,
// so that a slip in what is shown does not move the clock.
void poll() {
    if (state() != polled) polled = state(), now += POLL;
    else board::pause(POLL);
}

bool read_line(int line) {
    if (get(outputs, line)) return get(levels, line);
    if (!input_number[line]) input_number[line] = ++input_count;
    long beat = now / PRESS, number = input_number[line] - 1;
    if (inputs == SWITCHES) return beat >> number % 8 & 1;
    bool pressed = beat % 2 && beat / 2 / PRESSES_IN_A_TURN % input_count == number;
    return pressed != (inputs == BUTTONS_RESTING_HIGH || get(levels, line));
}

void serve(Interrupt &interrupt, int pin) {
    int before = interrupt.level, level = interrupt.level = read_line(pin);
    bool wanted = interrupt.mode == CHANGE || level == (interrupt.mode == RISING);
    if (level == before || !wanted) return;
    interrupted = true, interrupt.handler(), interrupted = false;
}

void latch() {
    for (int n = 0; n < REGISTERS; n++) levels[SHIFTED + n] = shifted >> 8 * n;
}

// Round r steps by r + 1, so that each digit comes after each other one, and shows what it left lit.
int next_digit() {
    static int digit = 9;
    last_typed = now / PRESS;
    return digit = (digit + 1 + typed++ / 10) % 10;
}

void note_undefined() {
    if (!undefined) puts("undefined"), fflush(stdout);
    undefined = true;
}
}  // namespace

void board::pause(double microseconds) {
    record();
    now += microseconds < 1 ? 1 : microseconds > LONGEST_PAUSE ? LONGEST_PAUSE : microseconds;
    steps_unpaused = steps_unchanged = burst = 0;
    for (int n = 0; n < 2; n++)
        if (interrupts[n].handler && !interrupted) serve(interrupts[n], n + 2);
}

void board::shift(int order, uint8_t value) {
    for (int n = 0; n < 8; n++) shifted = shifted << 1 | (value >> (order ? 7 - n : n) & 1);
    outputs[SHIFTED + burst++ % REGISTERS] = 0xFF;
    if (!latched) latch();
}

uint8_t board::read_port(int port) {
    poll();
    uint8_t value = 0;
    for (int n = 0; n < 8; n++) value |= read_line(8 * port + n) << n;
    return value;
}

void board::open_serial() { serial_open = true; }
bool board::serial_waits() { return poll(), now / PRESS != last_typed; }
int board::serial_key() { return serial_waits() ? '0' + next_digit() : -1; }
// Twin digits reach both halves of a display of two. A display of one needs another rig.
long board::serial_number() { return next_digit() * (inputs == BUTTONS ? 11 : 1); }

void pinMode(uint8_t pin, uint8_t mode) {
    if (pin >= PINS) return;
    set(outputs, line_of(pin), mode != INPUT && mode != INPUT_PULLUP);
    if (!get(outputs, line_of(pin))) set(levels, line_of(pin), mode == INPUT_PULLUP);
}

// The latch of a shift register is taken to be any output but its data and its clock.
void digitalWrite(uint8_t pin, uint8_t level) {
    if (pin >= PINS) return;
    bool rises = level && !get(levels, line_of(pin)) && get(outputs, line_of(pin));
    set(levels, line_of(pin), level);
    if (rises && pin != data_pin && pin != clock_pin) latch(), burst = 0;
}

void shiftOut(uint8_t data, uint8_t clock, uint8_t order, uint8_t value) {
    data_pin = data, clock_pin = clock;
    if (data == clock || data >= PINS || clock >= PINS) return;
    if (get(outputs, line_of(data)) && get(outputs, line_of(clock))) shift(order, value);
}

void attachInterrupt(uint8_t number, void (*handler)(), int mode) {
    if (number < 2) interrupts[number] = {handler, mode, read_line(number + 2)};
}

int digitalRead(uint8_t pin) { return poll(), pin < PINS && read_line(line_of(pin)); }
int analogRead(uint8_t) { return poll(), now / PRESS * 31 % 1024; }
unsigned long micros() { return poll(), now; }
unsigned long millis() { return micros() / 1000; }
long random(long end) { return end ? rand() % end : 0; }

// What -fsanitize and -fsanitize-coverage make the sketch call.
extern "C" {
void __ubsan_handle_out_of_bounds(void *, void *) { note_undefined(); }
void __ubsan_handle_shift_out_of_bounds(void *, void *, void *) { note_undefined(); }
void __sanitizer_cov_trace_pc() {
    if (state() != stepped) stepped = state(), steps_unchanged = 0;
    if (++steps_unchanged > STEPS_OF_A_BUSY_WAIT) board::pause(POLL);
    if (++steps_unpaused > STEPS_OF_A_BLUR) puts("blur"), finish();
    if (++steps > MOST_STEPS) finish();
}
}

int main(int, char **arguments) {
    frames_left = atol(arguments[2]);
    inputs = Inputs(atoi(arguments[3]));
    latched = atoi(arguments[4]);
    void *sketch = dlopen(arguments[1], RTLD_NOW);
    if (!sketch) return 1;
    puts("start"), fflush(stdout);
    ((void (*)())dlsym(sketch, "run_sketch"))();
    board::pause(POLL);
    finish();
}
