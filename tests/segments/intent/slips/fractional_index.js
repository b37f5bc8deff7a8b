const Gpio = require('onoff').Gpio;
const pins = [2, 3, 4, 17, 27, 22, 10].map(n => new Gpio(n, 'out'));
const digits = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
function show(n) {
  for (let i = 0; i < 7; i++) {
    pins[i].writeSync((digits[n] >> i) & 1);
  }
}
let count = 0;
setInterval(() => {
  show(count / 10);
  count = (count + 1) % 10;
}, 1000);
