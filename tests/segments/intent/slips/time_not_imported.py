from machine import Pin

pins = [Pin(i, Pin.OUT) for i in range(7)]
T = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]


def show(n):
    v = T[n]
    for i, p in enumerate(pins):
        p.value(v >> i & 1)


n = 0
while True:
    try:
        show(n)
    except IndexError:
        n = 0
        continue
    time.sleep(1)
    n += 1
