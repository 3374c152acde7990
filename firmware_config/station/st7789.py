"""A 240 by 320 colour screen on SPI. A colour is 3 bits of red, 3 of green and 2 of blue."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WIDTH, HEIGHT = 320, 240  # as seats 1 and 3 see it
MOST_PIXELS = 2048  # in one fill or character

_WAKE, _NORMAL, _PLAIN, _INVERT, _ON = 0x11, 0x13, 0x20, 0x21, 0x29
_COLUMNS, _ROWS, _WRITE, _DIRECTION, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
# The chip can count pixels from any corner. These settings make text face seats 1 to 4.
_DIRECTIONS = b"\x60\xc0\xa0\x00"
_ILI9341 = 0x48  # an ILI9341 counts columns from the other side, and puts blue first


def _pixel(colour: int) -> bytes:
    red, green, blue = colour >> 5, colour >> 2 & 7, colour & 3
    return struct.pack(">H", red * 31 // 7 << 11 | green * 9 << 5 | blue * 31 // 3)


class St7789:
    """The chip. `turn`, from 0 to 3, is the seat to face. x and y are as seen from that seat."""

    def __init__(
        self,
        send: "Callable[[bytes | memoryview], object]",
        select: "Callable[[int], object]",
        is_data: "Callable[[int], object]",
    ) -> None:
        self._send, self._select, self._is_data = send, select, is_data
        # Allocate this once. A heap that is in use soon has no free block so large.
        self._pixels = memoryview(bytearray(2 * MOST_PIXELS))

    def start(
        self, sleep_ms: "Callable[[int], object]", inverts: bool = False, is_ili9341: bool = False
    ) -> None:
        """Wake a chip that has just been reset, and show black."""
        self._directions = bytes(each ^ _ILI9341 if is_ili9341 else each for each in _DIRECTIONS)
        sleep_ms(120)
        self._command(_WAKE)
        sleep_ms(120)
        self._command(_FORMAT, b"\x55")  # 16 bits a pixel
        self._command(_INVERT if inverts else _PLAIN)
        self._command(_NORMAL)
        for y in range(0, HEIGHT, 4):
            self.fill(0, 0, y, WIDTH, 4, 0)
        self._command(_ON)

    def fill(self, turn: int, x: int, y: int, width: int, height: int, colour: int) -> None:
        pixels, done = self._pixels, 2
        pixels[:2] = _pixel(colour)
        while done < 2 * width * height:
            pixels[done : 2 * done] = pixels[:done]
            done *= 2
        self._write(turn, x, y, width, height)

    def draw(
        self, turn: int, x: int, y: int, width: int, height: int, bits: bytes, fours: list[bytes]
    ) -> None:
        """Draw a character, in the colours that `fours` was made for."""
        pixels, at = self._pixels, 0
        for byte in bits:
            pixels[at : at + 16] = fours[byte >> 4] + fours[byte & 15]
            at += 16
        self._write(turn, x, y, width, height)

    def _write(self, turn: int, x: int, y: int, width: int, height: int) -> None:
        self._command(_DIRECTION, self._directions[turn : turn + 1])
        self._command(_COLUMNS, struct.pack(">HH", x, x + width - 1))
        self._command(_ROWS, struct.pack(">HH", y, y + height - 1))
        self._command(_WRITE, self._pixels[: 2 * width * height])

    def _command(self, command: int, data: bytes | memoryview = b"") -> None:
        self._select(0)
        self._is_data(0)
        self._send(bytes((command,)))
        if data:
            self._is_data(1)
            self._send(data)
        self._select(1)


def fours(ink: int, paper: int) -> list[bytes]:
    """A table for drawing quickly: the four pixels for each value of four bits of a character."""
    pair = _pixel(paper), _pixel(ink)
    twos = [left + right for left in pair for right in pair]
    return [left + right for left in twos for right in twos]
