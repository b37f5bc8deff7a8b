# A pin's value is assigned, and not called.
from machine import Pin
import utime

pins = [Pin(n, Pin.OUT) for n in (2, 3, 4, 5, 6, 7, 8)]
digitos = [
    [1, 1, 1, 1, 1, 1, 0],
    [0, 1, 1, 0, 0, 0, 0],
    [1, 1, 0, 1, 1, 0, 1],
    [1, 1, 1, 1, 0, 0, 1],
    [0, 1, 1, 0, 0, 1, 1],
    [1, 0, 1, 1, 0, 1, 1],
    [1, 0, 1, 1, 1, 1, 1],
    [1, 1, 1, 0, 0, 0, 0],
    [1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 0, 1, 1],
]


def mostrar(n):
    for pin, v in zip(pins, digitos[n]):
        pin.value = v


while True:
    for i in range(10):
        mostrar(i)
        utime.sleep(1)
