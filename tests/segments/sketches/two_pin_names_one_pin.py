# Verdict: wrong at line 4: A and F are both pin 5.
import RPi.GPIO as GPIO

A, B, C, D, E, F, G = 5, 6, 13, 19, 26, 5, 21


def paint(n):
    if n == 0:
        GPIO.output(A, 1)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 1)
        GPIO.output(E, 1)
        GPIO.output(F, 1)
        GPIO.output(G, 0)
    elif n == 1:
        GPIO.output(A, 0)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 0)
        GPIO.output(E, 0)
        GPIO.output(F, 0)
        GPIO.output(G, 0)
    elif n == 2:
        GPIO.output(A, 1)
        GPIO.output(B, 1)
        GPIO.output(C, 0)
        GPIO.output(D, 1)
        GPIO.output(E, 1)
        GPIO.output(F, 0)
        GPIO.output(G, 1)
    elif n == 3:
        GPIO.output(A, 1)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 1)
        GPIO.output(E, 0)
        GPIO.output(F, 0)
        GPIO.output(G, 1)
    elif n == 4:
        GPIO.output(A, 0)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 0)
        GPIO.output(E, 0)
        GPIO.output(F, 1)
        GPIO.output(G, 1)
    elif n == 5:
        GPIO.output(A, 1)
        GPIO.output(B, 0)
        GPIO.output(C, 1)
        GPIO.output(D, 1)
        GPIO.output(E, 0)
        GPIO.output(F, 1)
        GPIO.output(G, 1)
    elif n == 6:
        GPIO.output(A, 1)
        GPIO.output(B, 0)
        GPIO.output(C, 1)
        GPIO.output(D, 1)
        GPIO.output(E, 1)
        GPIO.output(F, 1)
        GPIO.output(G, 1)
    elif n == 7:
        GPIO.output(A, 1)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 0)
        GPIO.output(E, 0)
        GPIO.output(F, 0)
        GPIO.output(G, 0)
    elif n == 8:
        GPIO.output(A, 1)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 1)
        GPIO.output(E, 1)
        GPIO.output(F, 1)
        GPIO.output(G, 1)
    elif n == 9:
        GPIO.output(A, 1)
        GPIO.output(B, 1)
        GPIO.output(C, 1)
        GPIO.output(D, 1)
        GPIO.output(E, 0)
        GPIO.output(F, 1)
        GPIO.output(G, 1)
