// Counts on a Raspberry Pi, with the onoff package.
const { Gpio } = require("onoff");

const segments = [17, 18, 27, 22, 23, 24, 25].map((pin) => new Gpio(pin, "out"));
const digits = [
  [1, 1, 1, 1, 1, 1, 0],
  [0, 1, 1, 0, 0, 0, 0],
  [1, 1, 0, 1, 1, 0, 1],
  [1, 1, 1, 1, 0, 0, 1],
  [0, 1, 1, 0, 0, 1, 1],
  [1, 0, 1, 1, 0, 1, 1],
  [1, 0, 1, 1, 1, 1, 1],
  [1, 1, 1, 0, 0, 0, 0],
  [1, 1, 1, 1, 1, 1, 1],
  [1, 1, 1, 1, 0, 1, 1],
];

function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

function show(digit) {
  for (let i = 0; i < segments.length; i++) {
    segments[i].writeSync(digits[digit][i]);
  }
}

async function main() {
  while (true) {
    for (let digit = 0; digit <= 9; digit++) {
      show(digit);
      await sleep(1000);
    }
  }
}

main();
