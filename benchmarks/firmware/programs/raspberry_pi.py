"""Counts on a Raspberry Pi until Ctrl-C."""

import time

import RPi.GPIO as GPIO

SEGMENTS = (11, 4, 23, 8, 7, 10, 18)
NUMBERS = {
    "0": (1, 1, 1, 1, 1, 1, 0),
    "1": (0, 1, 1, 0, 0, 0, 0),
    "2": (1, 1, 0, 1, 1, 0, 1),
    "3": (1, 1, 1, 1, 0, 0, 1),
    "4": (0, 1, 1, 0, 0, 1, 1),
    "5": (1, 0, 1, 1, 0, 1, 1),
    "6": (1, 0, 1, 1, 1, 1, 1),
    "7": (1, 1, 1, 0, 0, 0, 0),
    "8": (1, 1, 1, 1, 1, 1, 1),
    "9": (1, 1, 1, 1, 0, 1, 1),
}

GPIO.setmode(GPIO.BCM)
for segment in SEGMENTS:
    GPIO.setup(segment, GPIO.OUT)
    GPIO.output(segment, GPIO.LOW)


def show(character):
    for index in range(7):
        GPIO.output(SEGMENTS[index], NUMBERS[character][index])


try:
    while True:
        for number in range(10):
            show(str(number))
            time.sleep(1)
finally:
    GPIO.cleanup()
