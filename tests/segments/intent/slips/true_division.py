# `/` should be `//`.
from machine import Pin
import time

T = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]
pins = [Pin(n, Pin.OUT) for n in range(8)]


def show(d, dot=False):
    v = T[d]
    if dot:
        v |= 0x80
    for i in range(8):
        pins[i].value(v >> i & 1)


while True:
    for n in range(100):
        show(n / 10, True)
        time.sleep(0.005)
        show(n % 10)
        time.sleep(0.005)
