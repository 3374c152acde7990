"""An ST7789 as its datasheet describes it, fed the bytes that would cross SPI."""

import struct
from array import array
from typing import NamedTuple

COLUMNS, ROWS = 240, 320  # of the chip's memory
_EXCHANGE, _MIRROR_X, _MIRROR_Y = 0x20, 0x40, 0x80


class Window(NamedTuple):
    """A rectangle of the chip's memory. `direction` is the MADCTL value that it was drawn with."""

    direction: int
    x: int
    y: int
    width: int
    height: int


class ScreenChip:
    """The chip's memory and registers. `windows` are those that have been written to."""

    def __init__(self) -> None:
        self.memory = array("H", [0x5A5A]) * (COLUMNS * ROWS)  # a real chip starts with junk
        self.windows: set[Window] = set()
        self._awake = self._on = self._selected = self._is_data = False
        self._command = self._direction = 0
        self._format = 0x66
        self._columns, self._rows = (0, COLUMNS - 1), (0, ROWS - 1)

    @property
    def is_lit(self) -> bool:
        return self._awake and self._on

    def select(self, level: int) -> None:
        self._selected = not level

    def is_data(self, level: int) -> None:
        self._is_data = bool(level)

    def write(self, data: bytes | memoryview) -> None:
        if not self._selected:
            return
        if not self._is_data:
            self._command = data[-1]
            self._awake |= self._command == 0x11
            self._on |= self._command == 0x29
        elif self._command == 0x36:
            self._direction = data[0]
        elif self._command == 0x3A:
            self._format = data[0]
        elif self._command == 0x2A:
            self._columns = struct.unpack(">HH", data)
        elif self._command == 0x2B:
            self._rows = struct.unpack(">HH", data)
        elif self._command == 0x2C:
            (left, right), (top, bottom) = self._columns, self._rows
            window = Window(self._direction, left, top, right - left + 1, bottom - top + 1)
            self._paint(window, array("H", bytes(data)))

    def read(self, window: Window) -> "array[int]":
        """A window's pixels, row after row. Each has its two bytes as they were sent."""
        pixels = array("H")
        for cells in _rows_of(window):
            pixels += self.memory[cells]
        return pixels

    def _paint(self, window: Window, pixels: "array[int]") -> None:
        if self._format & 7 != 5 or len(pixels) != window.width * window.height:
            raise NotImplementedError("only whole windows of 16-bit pixels are modelled")
        self.windows.add(window)
        for row, cells in enumerate(_rows_of(window)):
            self.memory[cells] = pixels[row * window.width : (row + 1) * window.width]


def _rows_of(window: Window) -> list[slice]:
    direction, x, y, width, height = window
    across, down = (
        -1 if direction & _MIRROR_X else 1,
        -COLUMNS if direction & _MIRROR_Y else COLUMNS,
    )
    first_column = COLUMNS - 1 if across < 0 else 0
    first_row = ROWS - 1 if down < 0 else 0
    corner = first_row * COLUMNS + first_column
    most_x, most_y = COLUMNS, ROWS
    if direction & _EXCHANGE:
        across, down, most_x, most_y = down, across, ROWS, COLUMNS
    if x + width > most_x or y + height > most_y:
        raise ValueError(f"{window} is off the screen")
    starts = (corner + x * across + row * down for row in range(y, y + height))
    return [slice(at, end if (end := at + width * across) >= 0 else None, across) for at in starts]
