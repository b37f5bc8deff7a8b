"""Counts on a Pico, with a common anode display."""

from time import sleep_ms

from machine import Pin

pins = [Pin(number, Pin.OUT) for number in (16, 17, 18, 19, 20, 21, 22)]
codes = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]


def display(digit):
    code = codes[digit]
    for bit, pin in enumerate(pins):
        pin.value(not (code >> bit) & 1)


count = 0
while True:
    display(count)
    sleep_ms(500)
    count += 1
    if count > 9:
        count = 0
