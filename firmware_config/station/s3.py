"""The ESP32-S3 under the firmware, as a cordless box or as the dongle. s3_pins.py has the pins."""

import binascii
import sys
import time

import espnow
import network
from machine import SPI, UART, Pin

from . import s3_pins as pins
from .board import FRAMES_WAITING, Radio
from .chip import Chip, Usb, is_ready, stored
from .sounds import RINGS
from .st7789 import St7789

KEY_FILE = "key.txt"
EVERYONE = b"\xff" * 6
# A box hears every other box's frames, and they pile up during a garbage collection.
RECEIVE_BUFFER = 8192
STUCK_MS = 1000
SPI_HERTZ = 20_000_000  # no faster, since the screen is on jumper wires
SPI_UNUSED_MISO = 13
CONSOLE_BAUD = 2_000_000


class EspNow(Radio):
    """ESP-NOW. Every frame is broadcast, since ESP-NOW can address only 20 peers."""

    def __init__(self) -> None:
        self._wlan, self._espnow = network.WLAN(network.STA_IF), espnow.ESPNow()
        self._espnow.config(rxbuf=RECEIVE_BUFFER)
        self._channel, self._taken, self._dropped = 1, 0, 0
        self._start()

    def tune(self, channel: int) -> None:
        self._channel = channel
        self._wlan.config(channel=channel)

    def restart(self) -> None:
        self._espnow.active(False)
        self._wlan.active(False)
        self._start()

    def receive(self) -> bytes | bytearray | None:
        # The other core stores a frame in three parts, and only then counts it in `stats`. `irecv`
        # raises an error if it reads a frame that is half stored, so wait for the count.
        if not self._espnow.any() or self._espnow.stats()[3] <= self._taken:
            return None
        try:
            sender, frame = self._espnow.irecv(0)
        except ValueError:
            self.restart()
            return None
        if sender is None:
            return None
        self._taken += 1
        self.signal = self._espnow.peers_table[sender][0]
        return frame  # type: ignore[no-any-return, unused-ignore]

    def send(self, frame: bytes) -> None:
        given, gone = self._espnow.stats()[:2]
        self._dropped += 1
        try:
            if given - gone < FRAMES_WAITING:
                self._espnow.send(EVERYONE, frame, False)
                self._dropped = 0
        except OSError:
            pass  # the frame is lost, which the protocol allows for
        now = time.ticks_ms()
        if self._dropped <= 1:
            self._stuck_at = now
        # The radio can stop sending while it still receives, and only a restart cures that.
        elif time.ticks_diff(now, self._stuck_at) > STUCK_MS:
            self.restart()

    def _start(self) -> None:
        self._taken, self._dropped = self._espnow.stats()[3], 0
        self._wlan.active(True)
        self._wlan.config(pm=self._wlan.PM_NONE)  # a radio that sleeps misses frames
        self.tune(self._channel)
        self._espnow.active(True)
        self._espnow.add_peer(EVERYONE)


class UsbLines(Usb):
    """The USB port, read a line at a time. A hall sends too many frames to read by the byte.

    If half a line is lost, `read` blocks, but only until the Pi sends its next line.
    """

    def read(self) -> bytes:
        return sys.stdin.buffer.readline() if is_ready(self._readable) else b""


class S3(Chip):
    """The dongle's board, and the base of the box's."""

    def __init__(self) -> None:
        super().__init__(pins.BUTTONS, pins.SOUNDER)
        self.key = binascii.unhexlify(stored(KEY_FILE))
        self.radio = EspNow()

    def light(self, on: bool) -> None:
        """Do nothing: only a box has a light."""


class DongleBoard(S3):
    """A bare DevKit, on its own USB socket."""

    def __init__(self) -> None:
        super().__init__()
        self.ports = [UsbLines()]
        # MicroPython copies all USB output to the console's UART, and waits for it. At the usual
        # 115200 baud, that would slow every frame.
        UART(0, baudrate=CONSOLE_BAUD)


class BoxBoard(S3):
    """A DevKit on the box's circuit board. It has no lamp, so the backlight blinks instead."""

    def __init__(self) -> None:
        self._backlight = Pin(pins.BACKLIGHT, Pin.OUT, value=0)
        clock, data, unused = Pin(pins.SCREEN_CLK), Pin(pins.SCREEN_DIN), Pin(SPI_UNUSED_MISO)
        spi = SPI(1, SPI_HERTZ, sck=clock, mosi=data, miso=unused)
        select, is_data = Pin(pins.SCREEN_CS, Pin.OUT, value=1), Pin(pins.SCREEN_DC, Pin.OUT)
        reset = Pin(pins.SCREEN_RST, Pin.OUT, value=0)
        time.sleep_ms(1)
        reset.value(1)
        screen = St7789(spi.write, select.value, is_data.value)
        screen.start(time.sleep_ms, pins.SCREEN_INVERTS, pins.SCREEN_IS_ILI9341)
        super().__init__()
        self.screen = screen
        self.light(False)

    def sound(self, hertz: int) -> None:
        super().sound(hertz * pins.SOUNDER_HERTZ // RINGS["stop"][0][2])

    def light(self, on: bool) -> None:
        self._backlight.value(not on)
