"""Reads the words on a simulated screen, by matching the chip's pixels with the font's."""

from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from bunco_hw.hal.screen.layout import EDGE
from bunco_hw.hal.screen.names import FONT
from bunco_hw.sim.st7789 import ScreenChip, Window
from firmware_config.station.font import HEIGHTS
from firmware_config.station.st7789 import HEIGHT, WIDTH

# For each of the chip's drawing directions, the seat from which the text looks upright when the
# screen is mounted in the box.
SEAT_OF_DIRECTION = {0x60: 1, 0xC0: 2, 0xA0: 3, 0x00: 4}


class Seen(NamedTuple):
    """The lines of a screen, from the top: in its middle, and at each seat's edge."""

    middle: list[str]
    seats: dict[int, list[str]]


def read(chip: ScreenChip) -> Seen:
    seen = Seen([], {seat: [] for seat in SEAT_OF_DIRECTION.values()})
    chars = {window: char for window in chip.windows if (char := _character(chip, window))}
    chip.windows &= chars.keys()
    in_order = sorted(chars, key=lambda it: (it.direction, it.y, it.x)) if chip.is_lit else []
    for (direction, y), row in groupby(in_order, key=lambda it: (it.direction, it.y)):
        windows = list(row)
        text = chars[windows[0]] + "".join(
            (" " if right.x > left.x + left.width else "") + chars[right]
            for left, right in pairwise(windows)
        )
        seat = SEAT_OF_DIRECTION[direction]
        at_edge = y >= (HEIGHT if seat % 2 else WIDTH) - EDGE
        (seen.seats[seat] if at_edge else seen.middle).append(text)
    return seen


def _character(chip: ScreenChip, window: Window) -> str | None:
    pixels = chip.read(window)
    if len(colours := set(pixels)) == 2:
        for ink in colours:
            if char := _shapes().get((window.width, bytes(map(ink.__eq__, pixels)))):
                return char
    return None


@cache
def _shapes() -> dict[tuple[int, bytes], str]:
    """Maps a shape (its width, and a byte for each pixel) to its character.

    Where two characters look the same, such as Latin and Cyrillic A, the Latin one is kept.
    """
    shapes: dict[tuple[int, bytes], str] = {}
    for size, height in enumerate(HEIGHTS):
        for char in FONT.characters(size):
            width, bits = FONT.glyph(size, char)
            digits = f"{int.from_bytes(bits):0{8 * len(bits)}b}"[: width * height]
            shapes.setdefault((width, bytes(map(int, digits))), char)
    return shapes
