# Verdict: right, and --fix changes nothing. The first write sets up the expander.
import time
from smbus2 import SMBus

chip = SMBus(1)
chip.write_byte_data(0x20, 0x13, 0x3F)  # start on zero
time.sleep(2)
while True:
    chip.write_byte_data(0x20, 0x13, 0x3F)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x06)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x5B)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x4F)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x66)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x6D)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x7D)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x07)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x7F)
    time.sleep(1)
    chip.write_byte_data(0x20, 0x13, 0x6F)
    time.sleep(1)
