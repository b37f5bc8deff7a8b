// A timer counts to 10.
const { Gpio } = require('onoff');
const pins = [17, 18, 27, 22, 23, 24, 25].map(p => new Gpio(p, 'out'));
const digits = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
let n = 0;
function show(d) {
  pins.forEach((pin, i) => pin.writeSync((digits[d] >> i) & 1));
}
setInterval(() => {
  show(n);
  n = (n + 1) % 11;
}, 1000);
