# Verdict: right (a note at most). Only characters 0 to 6 are read, so the 4 shows as bcfg.
from machine import Pin
import time

bars = [Pin(n, Pin.OUT) for n in range(7)]
SHAPES = [
    "1111110",
    "0110000",
    "1101101",
    "1111001",
    "01100110",
    "1011011",
    "1011111",
    "1110000",
    "1111111",
    "1111011",
]


def paint(n):
    for k in range(7):
        bars[k].value(int(SHAPES[n][k]))


for n in range(10):
    paint(n)
    time.sleep(1)
