// The range takes in 10.
#![no_std]
#![no_main]
use panic_halt as _;
const DIGITS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
#[arduino_hal::entry]
fn main() -> ! {
    let dp = arduino_hal::Peripherals::take().unwrap();
    let pins = arduino_hal::pins!(dp);
    let mut segs = [pins.d2.into_output().downgrade(), pins.d3.into_output().downgrade(), pins.d4.into_output().downgrade(), pins.d5.into_output().downgrade(), pins.d6.into_output().downgrade(), pins.d7.into_output().downgrade(), pins.d8.into_output().downgrade()];
    loop {
        for d in 0..=10 {
            for (i, s) in segs.iter_mut().enumerate() {
                if DIGITS[d] & (1 << i) != 0 { s.set_high(); } else { s.set_low(); }
            }
            arduino_hal::delay_ms(1000);
        }
    }
}
