const Gpio = require('onoff').Gpio;
const pins = [17,18,27,22,23,24,25].map(p => new Gpio(p,'out'));
const D = [0x3f,0x06,0x5b,0x4f,0x66,0x6d,0x7d,0x07,0x7f,0x6f];
function show(n){
  const v = D[n] || 0;  // blank beyond 9
  pins.forEach((p,i) => p.writeSync((v >> i) & 1));
}
let count = 0;
setInterval(() => { show(count); count = (count + 1) % 11; }, 1000);
