"""A chain of 32 x 8 MAX7219 dot-matrix boards on SPI0.

luma.led_matrix is not used. It is slower to import, sends a whole picture at once, which would
delay the bell, and never sends the chips' settings again after noise.
"""

import asyncio
from functools import partial
from itertools import groupby

from gpiozero import Factory

from bunco_hw.config.wiring import DisplayWiring
from bunco_hw.hal import max7219
from bunco_hw.hal.contracts import Display
from bunco_hw.hal.matrix.current import CHIPS_A_BOARD, capped
from bunco_hw.hal.matrix.marquee import Marquee
from bunco_hw.hal.matrix.orientation import BLOCK, ORIENTATIONS
from bunco_hw.hal.matrix.slides import Slide
from bunco_hw.table.views import Shown


def open_display(wiring: DisplayWiring, pins: Factory) -> Display:
    return _Boards(wiring, pins)


class _Boards:
    """A `Display`. Boards that follow one another and show the same table make one wide display."""

    def __init__(self, wiring: DisplayWiring, pins: Factory) -> None:
        boards = len(wiring.boards)
        self._orientation = ORIENTATIONS[wiring.orientation]
        self._chain = _Chain(boards * CHIPS_A_BOARD, capped(boards, wiring.brightness), pins)
        self._marquees: list[tuple[int, Marquee]] = []
        first_chip = 0
        for table, row in groupby(wiring.boards):
            chips = len(list(row)) * CHIPS_A_BOARD
            self._marquees.append((table, Marquee(chips * BLOCK, partial(self._light, first_chip))))
            first_chip += chips

    def show(self, table: int, shown: Shown) -> None:
        for its_table, marquee in self._marquees:
            if its_table == table:
                marquee.show(shown)

    def close(self) -> None:
        for _, marquee in self._marquees:
            marquee.close()
        self._chain.close()

    def _light(self, first_chip: int, slide: Slide) -> None:
        orientation = slide.orientation or self._orientation
        self._chain.set_digits(first_chip, orientation.registers(slide.picture))


class _Chain:
    """Sends the chips the registers that have changed, one register in each turn of the loop.

    A whole picture takes about 1 ms a board on the wire, and a scroll sends 30 a second. Sent one
    register at a time, a picture holds a press up for an eighth of that. A thread would not help,
    because lgpio keeps the interpreter lock while it writes.
    """

    def __init__(self, chips: int, brightness: int, pins: Factory) -> None:
        self._loop = asyncio.get_running_loop()
        self._chips = max7219.Chips(chips, pins)
        # In the order for starting a chip, whose digits are random at power-on.
        first = {
            **max7219.settings(brightness),
            **dict.fromkeys(max7219.DIGIT_REGISTERS, 0),
            max7219.SHUTDOWN: max7219.RUNNING,
        }
        self._registers = {
            register: bytearray([value] * chips) for register, value in first.items()
        }
        for register, values in self._registers.items():
            self._chips.send(register, values)
        self._unsent: list[int] = []
        self._sender: asyncio.Handle | None = None
        self._refresher = self._loop.call_later(max7219.REFRESH_SECONDS, self._refresh)

    def set_digits(self, first_chip: int, digits: list[bytes]) -> None:
        """Give each of some chips in a row its eight digit registers."""
        chips = slice(first_chip, first_chip + len(digits))
        by_register = map(bytes, zip(*digits, strict=True))
        for register, values in zip(max7219.DIGIT_REGISTERS, by_register, strict=True):
            if self._registers[register][chips] != values:
                self._registers[register][chips] = values
                self._send_soon(register)

    def close(self) -> None:
        self._refresher.cancel()
        if self._sender:
            self._sender.cancel()
        self._chips.close()

    def _refresh(self) -> None:
        for register in self._registers:
            self._send_soon(register)
        self._refresher = self._loop.call_later(max7219.REFRESH_SECONDS, self._refresh)

    def _send_soon(self, register: int) -> None:
        if register not in self._unsent:
            self._unsent.append(register)
        self._sender = self._sender or self._loop.call_soon(self._send_one)

    def _send_one(self) -> None:
        register = self._unsent.pop(0)
        self._chips.send(register, self._registers[register])
        self._sender = self._loop.call_soon(self._send_one) if self._unsent else None
