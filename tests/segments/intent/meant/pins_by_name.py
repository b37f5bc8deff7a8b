from machine import Pin
import time


class Display:
    FONT = {
        "0": "abcdef",
        "1": "bc",
        "2": "abdeg",
        "3": "abcdg",
        "4": "bcfg",
        "5": "acdfg",
        "6": "acdefg",
        "7": "abc",
        "8": "abcdefg",
        "9": "abcdfg",
        "-": "g",
        " ": "",
    }

    def __init__(self, pins, anode=False):
        self.pins = {n: Pin(p, Pin.OUT) for n, p in zip("abcdefg", pins)}
        self.anode = anode

    def clear(self):
        for p in self.pins.values():
            p.value(self.anode)

    def show(self, ch):
        self.clear()
        for s in self.FONT[ch]:
            self.pins[s].value(not self.anode)


d = Display([2, 3, 4, 5, 6, 7, 8], anode=True)
while True:
    for i in range(10):
        d.show(str(i))
        time.sleep(1)
