"""The Raspberry Pi Pico under the firmware. docs/maker/stations.md has the wiring.

It needs MicroPython 1.24 or later. Before that, `UART.flush` returned a byte early, which would cut
off every reply on RS-485, and `machine.idle` could sleep for ever.
"""

from machine import UART, Pin

from .board import Port
from .chip import READ_LIMIT, Chip, Usb
from .pico_digits import start_displays

# GP numbers. The buttons are seat 1 to 4, mini, bunco and undo, each from its pin to ground.
BUTTON_PINS = (6, 7, 8, 9, 10, 11, 12)
UART_TX, UART_RX, UART_ENABLE = 0, 1, 2
PIEZO, LAMP = 15, 14

BAUD = 115200


class Rs485(Port):
    """The UART, behind an RS-485 transceiver that drives the bus only while we send."""

    def __init__(self) -> None:
        self._enable = Pin(UART_ENABLE, Pin.OUT, value=0)
        # The transceiver stops driving RX while we send. Pull it up, since the pin's default
        # pull-down would look to the UART like a break.
        rx = Pin(UART_RX, Pin.IN, Pin.PULL_UP)
        self._uart = UART(0, BAUD, tx=Pin(UART_TX), rx=rx, rxbuf=1024, timeout=0)

    def read(self) -> bytes:
        waiting = self._uart.any()
        return (self._uart.read(min(waiting, READ_LIMIT)) or b"") if waiting else b""

    def write(self, data: bytes) -> None:
        self._enable.value(1)
        try:
            self._uart.write(data)
            self._uart.flush()  # returns after the last stop bit
        finally:
            self._enable.value(0)


class Pico(Chip):
    """The board.

    It listens on both ports and drives both kinds of display, so every station can have the same
    firmware with no settings.
    """

    def __init__(self) -> None:
        super().__init__(BUTTON_PINS, PIEZO)
        self._lamp = Pin(LAMP, Pin.OUT, value=0)
        self.displays = start_displays()
        self.ports = [Usb(), Rs485()]

    def light(self, on: bool) -> None:
        self._lamp.value(on)
