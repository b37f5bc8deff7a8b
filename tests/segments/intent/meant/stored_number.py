# A stored number is nearly 0123456789.
from machine import Pin
import time

T = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]
pins = [Pin(n, Pin.OUT) for n in range(7)]


def show(v):
    for i in range(7):
        pins[i].value(v >> i & 1)


for ch in "0123456719":
    show(T[int(ch)])
    time.sleep(1)
