// A Pico under rp2040js. ../emulated.py starts it, gives it orders on stdin and reads its log.

const fs = require("node:fs");
const { BasePeripheral, ConsoleLogger, GPIOPinState, LogLevel, RP2040 } = require("rp2040js");
const { Flash, START } = require("./flash.js");
const leads = require("./leads.js");
const { Uart } = require("./uart.js");

const SLICE_NANOS = 250e3; // how long the chip runs between checks for input
const ROM_END = 0x4000;
const [UART_PAGE, WATCHDOG_PAGE, ROSC_PAGE] = [0x40034, 0x40058, 0x40060];
const RANDOM_BIT = 0x1c;

const setup = JSON.parse(process.argv[2]);
const chip = new RP2040();
const { clock, core } = chip;

function log(kind, ...details) {
  fs.writeSync(setup.log, JSON.stringify([clock.micros, kind, details]) + "\n");
}

function stop(why) {
  console.error(`The Pico ${why}, at ${(clock.nanos / 1e9).toFixed(3)} s.`);
  process.exit(1);
}

// What `action` returns, or null if it would have had to wait.
function unlessBlocked(action) {
  try {
    return action();
  } catch (error) {
    if (error.code === "EAGAIN") return null;
    throw error;
  }
}

const scratch = Buffer.alloc(4096);
function waiting(file, limit = Infinity) {
  const count = unlessBlocked(() => fs.readSync(file, scratch, 0, Math.min(limit, scratch.length)));
  return count === null ? null : scratch.subarray(0, count);
}

// rp2040js has no randomness, and a station draws its boot id from this bit.
class RingOscillator extends BasePeripheral {
  readUint32(offset) {
    return offset === RANDOM_BIT ? Number(Math.random() < 0.5) : super.readUint32(offset);
  }
}

function wireUp() {
  chip.uart[0] = chip.peripherals[UART_PAGE] = new Uart(chip);
  chip.peripherals[ROSC_PAGE] = new RingOscillator(chip, "ROSC");
  for (const pin of chip.gpio) pin.setInputValue(!setup.grounded.includes(pin.index));
  for (const number of setup.watched) {
    chip.gpio[number].addListener((state) => log("pin", number, +(state === GPIOPinState.High)));
  }
  const [spi] = chip.spi;
  const shifted = clock.createAlarm(() => spi.completeTransmit(0));
  spi.onTransmit = (byte) => {
    log("spi", [byte]);
    shifted.schedule(8e9 / spi.clockFrequency);
  };
  const tap = {
    heard: (bytes, nanos) => log("heard", nanos, [...bytes]),
    said: (bytes, nanos) => log("said", nanos, [...bytes]),
    toPi: (bytes) => unlessBlocked(() => fs.writeSync(setup.port, Buffer.from(bytes))),
  };
  return leads[setup.lead](chip, tap, setup.rs485);
}

// An order is some edges, each [microseconds from now, pin, level], and how long it lasts.
function obey([edges, micros]) {
  for (const [after, pin, level] of edges) {
    clock.createAlarm(() => chip.gpio[pin].setInputValue(Boolean(level))).schedule(after * 1e3);
  }
  clock.createAlarm(() => log("done", clock.nanos)).schedule(micros * 1e3);
}

function runSlice(flash) {
  const ends = clock.nanos + SLICE_NANOS;
  while (clock.nanos < ends) {
    if (core.waiting) {
      clock.tick(Math.min(clock.nanosToNextAlarm || 1e3, SLICE_NANOS));
      continue;
    }
    if (core.PC < ROM_END) flash.standIn(core);
    const cycles = core.executeInstruction() + flash.stalled;
    flash.stalled = 0;
    clock.tick((cycles * 1e9) / chip.clkSys);
  }
}

chip.logger = new ConsoleLogger(LogLevel.Error);
console.warn = () => {}; // at each soft reset, of the second core, which rp2040js lacks
chip.onBreak = () => stop("crashed");
chip.peripherals[WATCHDOG_PAGE].onWatchdogTrigger = () => stop("reset itself");
chip.loadBootrom(Uint32Array.from(setup.rom));
const flash = new Flash(chip, setup.flash);
const lead = wireUp();
core.PC = START; // past the ROM's search for a flash chip

for (;;) {
  runSlice(flash);
  const bytes = lead.room() ? waiting(setup.port, lead.room()) : null;
  if (bytes?.length) lead.down(bytes);
  const order = waiting(0);
  if (order?.length === 0) break;
  if (order) obey(JSON.parse(order));
}
