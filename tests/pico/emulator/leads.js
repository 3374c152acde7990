// The two ways to connect the Pico to a Pi: RS-485 and USB. Each has `down`, which takes bytes from
// the Pi, and reports every byte in either direction to its `tap`.

const { GPIOPinState, USBCDC } = require("rp2040js");

// A transceiver on the UART, a half-duplex bus, and an adapter that delays each way.
function rs485(chip, tap, { baud, enable, adapter_seconds }) {
  const [uart] = chip.uart;
  const { clock } = chip;
  const [bitNanos, adapterNanos] = [1e9 / baud, adapter_seconds * 1e9];
  const driving = () => chip.gpio[enable].value === GPIOPinState.High;
  const inTune = () => Math.abs(uart.bitNanos / bitNanos - 1) < 0.02;
  let freeAt = 0;
  let began = 0;
  let whole = false;

  chip.gpio[enable].addListener(() => (whole = false));
  uart.onStartBit = () => ([began, whole] = [clock.nanos, driving() && inTune()]);
  uart.onStopBit = (sent) => {
    const byte = whole ? sent : 0;
    tap.said([byte], began);
    clock.createAlarm(() => tap.toPi([byte])).schedule(adapterNanos);
  };
  const arrive = (byte) => {
    tap.heard([byte], clock.nanos);
    if (!driving() && inTune()) uart.receive(byte);
  };
  return {
    room: () => Infinity,
    down(bytes) {
      freeAt = Math.max(freeAt, clock.nanos + adapterNanos);
      for (const byte of bytes) {
        freeAt += 10 * bitNanos;
        clock.createAlarm(() => arrive(byte)).schedule(freeAt - clock.nanos);
      }
    },
  };
}

// A host that passes each packet at once.
function usb(chip, tap) {
  const port = new USBCDC(chip.usbCtrl);
  port.onSerialData = (bytes) => {
    tap.said(bytes, chip.clock.nanos);
    tap.toPi(bytes);
  };
  return {
    room: () => port.txFIFO.size - port.txFIFO.itemCount,
    down(bytes) {
      // Sending starts a packet, so the others are queued first.
      for (const byte of bytes.subarray(0, -1)) port.txFIFO.push(byte);
      port.sendSerialByte(bytes.at(-1));
      tap.heard(bytes, chip.clock.nanos);
    },
  };
}

module.exports = { rs485, usb };
