const {Gpio} = require('onoff');
const pins = [17,18,27,22,23,24,25].map(p => new Gpio(p,'out'));
const D = [0x3f,0x06,0x5b,0x4f,0x66,0x6d,0x7d,0x07,0x7f,0x6f];
let count = 0;
setInterval(() => {
  if (D[count] === undefined) count = 0;
  pins.forEach((p,i) => p.writeSync((D[count] >> i) & 1));
  count++;
}, 1000);
