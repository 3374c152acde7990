"""The screen's characters, in four sizes. The Pi measures its words with this same file.

font.bin is one record for each: its size, code and width, and then a bit for each pixel, row
after row, with the highest bit first. docs/pictures/make_font.py writes it.
"""

import os
import struct
from array import array

SMALL, MEDIUM, LARGE, DIGITS = range(4)
HEIGHTS = (20, 30, 44, 56)
HEADING = ">BHB"


class Font:
    """All of font.bin, in memory."""

    def __init__(self) -> None:
        path = __file__.rsplit(".", 1)[0] + ".bin"
        with open(path, "rb") as file:
            # Given no size, MicroPython would grow its buffer in steps, and need twice the memory.
            self._data = data = file.read(os.stat(path)[6])
        # For each size: a string of its characters, and an array of where each character's bits
        # start in the file. Its width is the byte before. A dict would take four times the memory.
        self._chars = [""] * len(HEIGHTS)
        self._starts = [array("I") for _ in HEIGHTS]
        at = 0
        while at < len(data):
            size, code, width = struct.unpack_from(HEADING, data, at)
            at += struct.calcsize(HEADING)
            self._chars[size] += chr(code)
            self._starts[size].append(at)
            at += (width * HEIGHTS[size] + 7) // 8

    def characters(self, size: int) -> list[str]:
        return sorted(self._chars[size])

    def has(self, size: int, char: str) -> bool:
        return char in self._chars[size]

    def glyph(self, size: int, char: str) -> tuple[int, bytes]:
        """A character's width and bits. One that the font lacks is a space."""
        start = self._start(size, char)
        width = self._data[start - 1]
        return width, self._data[start : start + (width * HEIGHTS[size] + 7) // 8]

    def width(self, size: int, text: str) -> int:
        return sum(self._data[self._start(size, char) - 1] for char in text)

    def _start(self, size: int, char: str) -> int:
        # A missing character gets index 0, which is the space.
        return self._starts[size][max(self._chars[size].find(char), 0)]
