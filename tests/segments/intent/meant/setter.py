# Assigning to the property shows a digit.
from machine import Pin
import time

T = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]


class D:
    def __init__(s):
        s.p = [Pin(n, Pin.OUT) for n in range(7)]

    @property
    def digit(s):
        return s._d

    @digit.setter
    def digit(s, n):
        s._d = n
        for i in range(7):
            s.p[i].value(T[n] >> i & 1)


d = D()
for n in range(10):
    d.digit = n
    time.sleep(1)
