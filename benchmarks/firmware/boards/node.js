// Run a program on mocks of onoff, sleep and the timers: `node node.js PROGRAM MOST_FRAMES`.
// traces.py says what it prints.
const fs = require("fs");
const vm = require("vm");

const MOST_PAUSES = 30000;
const WRITES_OF_A_BLUR = 20000;
const MILLISECONDS_OF_A_HANG = 3000;

const output = ["start"];
const timers = new Set();
let framesLeft = Number(process.argv[3]);
let [now, pauses, writes, high, driven, shown] = [0, 0, 0, 0n, 0n, "0 0"];

function finish(...words) {
  fs.writeFileSync(1, [...output, ...words, `end ${now}\n`].join("\n"));
  process.exit(0);
}

function pause(milliseconds) {
  const state = `${high.toString(16)} ${driven.toString(16)}`;
  if (state !== shown) {
    output.push(`${now} ${(shown = state)}`);
    framesLeft--;
  }
  now += Math.max(1, Math.round(milliseconds * 1000) || 0);
  writes = 0;
  if (!framesLeft || ++pauses > MOST_PAUSES) finish();
}

function fail(error) {
  if (error.name === "ReferenceError") process.exit(1); // What a compiler would have refused.
  pause(0);
  error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? finish() : finish("undefined");
}

class Gpio {
  static LOW = 0;
  static HIGH = 1;

  constructor(pin, direction) {
    this.bit = 1n << BigInt(pin);
    driven = direction === "in" ? driven & ~this.bit : driven | this.bit;
  }

  writeSync(level) {
    if (!(driven & this.bit)) throw new Error("EPERM: the pin is an input");
    if (typeof level !== "number") throw new TypeError("a level must be a number");
    high = level ? high | this.bit : high & ~this.bit;
    if (++writes > WRITES_OF_A_BLUR) finish("blur");
  }

  unexport() {
    driven &= ~this.bit;
  }
}

function schedule(call, milliseconds = 0, repeats = false) {
  const timer = { call, milliseconds, repeats, due: now + milliseconds * 1000 };
  timers.add(timer);
  return timer;
}

function fireNextTimer() {
  if (!timers.size) return pause(0), finish();
  const timer = [...timers].reduce((first, other) => (other.due < first.due ? other : first));
  pause((timer.due - now) / 1000);
  timer.due += timer.milliseconds * 1000;
  if (!timer.repeats) timers.delete(timer);
  timer.call();
  setImmediate(fireNextTimer); // After the promises that this timer has settled.
}

const modules = {
  onoff: { Gpio },
  sleep: { msleep: pause, sleep: (seconds) => pause(seconds * 1000) },
};
const globals = {
  require: (name) => modules[name] ?? process.exit(1),
  console: { log() {} },
  process: { on() {} },
  setTimeout: (call, milliseconds) => schedule(call, milliseconds),
  setInterval: (call, milliseconds) => schedule(call, milliseconds, true),
  clearTimeout: (timer) => timers.delete(timer),
  clearInterval: (timer) => timers.delete(timer),
};

const program = new vm.Script(fs.readFileSync(process.argv[2], "utf8"));
process.on("uncaughtException", fail);
program.runInNewContext(globals, { timeout: MILLISECONDS_OF_A_HANG });
setImmediate(fireNextTimer);
