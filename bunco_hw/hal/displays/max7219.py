"""A chain of 8-digit MAX7219 boards on SPI0."""

import asyncio
import warnings
from collections.abc import Sequence

from gpiozero import Factory, SPISoftwareFallback

from bunco_hw.config.wiring import SPI_CLOCK, SPI_DATA, SPI_SELECT, DisplayWiring
from bunco_hw.errors import BuncoError
from bunco_hw.hal.contracts import Display
from bunco_hw.hal.seven_segment.font import DIGITS, DOT
from bunco_hw.hal.seven_segment.pager import Pager
from bunco_hw.table.views import Shown

REFRESH_SECONDS = 5.0

_DECODE_MODE, _INTENSITY, _SCAN_LIMIT, _SHUTDOWN, _DISPLAY_TEST = 0x09, 0x0A, 0x0B, 0x0C, 0x0F

# The chip numbers segments from g at bit 0 up to a at bit 6: the reverse of our order.
_CHIP_ORDER = bytes(
    (ours & DOT) | sum(0x40 >> bit for bit in range(7) if ours >> bit & 1) for ours in range(256)
)


def open_display(wiring: DisplayWiring, pins: Factory) -> Display:
    return _Boards(Max7219Chain(wiring, pins), wiring.boards)


class _Boards:
    """A `Display` that spells views on the chain of boards, and refreshes the chips regularly."""

    def __init__(self, chain: "Max7219Chain", tables: Sequence[int]) -> None:
        self._loop = asyncio.get_running_loop()
        self._chain = chain
        self._pager = Pager(tables, chain.show)
        self._timer = self._loop.call_later(REFRESH_SECONDS, self._refresh)

    def show(self, table: int, shown: Shown) -> None:
        self._pager.show(table, shown)

    def close(self) -> None:
        self._timer.cancel()
        self._pager.close()
        self._chain.close()

    def _refresh(self) -> None:
        self._chain.refresh()
        self._timer = self._loop.call_later(REFRESH_SECONDS, self._refresh)


class Max7219Chain:
    """The chips' registers, written over SPI."""

    def __init__(self, wiring: DisplayWiring, factory: Factory) -> None:
        self._wiring = wiring
        self._shown = [bytes(DIGITS)] * len(wiring.boards)
        with warnings.catch_warnings():
            # Otherwise gpiozero would bit-bang, slowly and with only a warning.
            warnings.simplefilter("error", SPISoftwareFallback)
            try:
                self._spi = factory.spi(
                    clock_pin=SPI_CLOCK, mosi_pin=SPI_DATA, miso_pin=None, select_pin=SPI_SELECT
                )
            except SPISoftwareFallback as error:
                raise BuncoError(
                    f"cannot open /dev/spidev0.0 for the display: {error.__context__}. Put"
                    " dtoverlay=spi0-1cs,no_miso in config.txt, add this user to the spi group,"
                    " and restart the Pi."
                ) from error
        self.refresh()

    def show(self, table: int, segments: bytes) -> None:
        """Light a table's segments, sending only the digits that changed."""
        before = self._shown
        self._shown = [
            segments.translate(_CHIP_ORDER) if shows == table else old
            for shows, old in zip(self._wiring.boards, before, strict=True)
        ]
        for digit in range(DIGITS) if self._shown != before else ():
            if any(new[digit] != old[digit] for new, old in zip(self._shown, before, strict=True)):
                self._send_digit(digit)

    def refresh(self) -> None:
        """Send everything again. Noise can garble any register, and none can be read back."""
        self._set_all(_DISPLAY_TEST, 0)
        self._set_all(_DECODE_MODE, 0)
        self._set_all(_SCAN_LIMIT, DIGITS - 1)
        self._set_all(_INTENSITY, self._wiring.brightness)
        for digit in range(DIGITS):
            self._send_digit(digit)
        self._set_all(_SHUTDOWN, 1)  # 1 is normal operation

    def close(self) -> None:
        self._set_all(_SHUTDOWN, 0)
        self._spi.close()

    def _send_digit(self, digit: int) -> None:
        # The boards have register 1 at their right-hand end.
        self._send(DIGITS - digit, [board[digit] for board in self._shown])

    def _set_all(self, register: int, value: int) -> None:
        self._send(register, [value] * len(self._shown))

    def _send(self, register: int, values: Sequence[int]) -> None:
        # The boards form one shift register, so the first word sent ends up in the farthest.
        self._spi.write([byte for value in reversed(values) for byte in (register, value)])
