// The Pico's flash chip, kept in a file, and the time that the RP2040 takes to read it.

const fs = require("node:fs");

const START = 0x10000000;
const SIZE = 2 * 1024 * 1024;
const SSI_BAUDR = 0x18000014;
// The datasheet's cache: 16 KB, two ways, in lines of 8 bytes.
const SETS = 1024;
// A quad read of one line: 6 clocks of address, 2 of mode, 4 of waiting and 16 of data.
const CLOCKS_A_MISS = 28;

class Flash {
  constructor(chip, path) {
    this.chip = chip;
    this.file = fs.openSync(path, "r+");
    fs.readSync(this.file, chip.flash, 0, SIZE, 0);
    this.stalled = 0; // cycles spent waiting for the flash, until main.js resets this
    this.recent = new Int32Array(SETS).fill(-1);
    this.older = new Int32Array(SETS).fill(-1);
    for (const name of ["readUint8", "readUint16", "readUint32"]) {
      const read = chip[name].bind(chip);
      chip[name] = (address) => {
        if (address >>> 24 === START >>> 24) this.fetch(address >>> 3);
        return read(address);
      };
    }
    // rp2040js has no flash chip to send commands to, so these stand in for the ROM's routines.
    this.routines = new Map([
      [this.inRom("RE"), (at, count) => this.store(at, Buffer.alloc(count, 0xff))],
      [this.inRom("RP"), (at, from, count) => this.program(at, from, count)],
    ]);
  }

  fetch(line) {
    const set = line % SETS;
    if (this.recent[set] === line) return;
    if (this.older[set] !== line) this.stalled += CLOCKS_A_MISS * this.chip.readUint32(SSI_BAUDR);
    this.older[set] = this.recent[set];
    this.recent[set] = line;
  }

  inRom(code) {
    const wanted = Buffer.from(code).readUInt16LE();
    for (let entry = this.chip.readUint16(0x14); this.chip.readUint16(entry); entry += 4) {
      if (this.chip.readUint16(entry) === wanted) return this.chip.readUint16(entry + 2) & ~1;
    }
    throw new Error(`the boot ROM has no routine ${code}`);
  }

  // If the core has just entered one of those routines, do its work and return from it.
  standIn(core) {
    const routine = this.routines.get(core.PC & ~1);
    if (routine) {
      routine(...core.registers.subarray(0, 3));
      core.PC = core.LR & ~1;
    }
  }

  program(at, from, count) {
    const cells = this.chip.flash.slice(at, at + count);
    this.store(
      at,
      cells.map((cell, index) => cell & this.chip.readUint8(from + index)),
    );
  }

  store(at, bytes) {
    this.chip.flash.set(bytes, at);
    fs.writeSync(this.file, bytes, 0, bytes.length, at);
  }
}

module.exports = { Flash, START };
