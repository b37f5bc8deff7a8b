# A die shows a minus for what is no face.
from machine import Pin
import random
import time

seg = [Pin(i, Pin.OUT) for i in range(7)]
T = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]


def show_face(n):
    m = T[n] if 1 <= n <= 6 else 0x40
    for i in range(7):
        seg[i].value((m >> i) & 1)


while True:
    show_face(random.randint(1, 6))
    time.sleep(1)
