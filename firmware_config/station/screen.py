"""Draws lines of text on the screen, a character at a time, so that a press never waits."""

from .font import HEIGHTS, Font
from .radio_codec import Line
from .st7789 import MOST_PIXELS, St7789, fours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

FILLED_AT_ONCE = MOST_PIXELS // max(HEIGHTS)  # columns


def _place(line: Line) -> tuple[int, ...]:
    return line[:5]


def _colours(line: Line) -> tuple[int, ...]:
    return line[5:7]


class Screen:
    """Draws lines of text, which must not overlap. It redraws only what has changed."""

    def __init__(self, chip: St7789, font: Font) -> None:
        self._chip, self._font = chip, font
        # The line that is drawn at each place, or None while it is half drawn.
        self._drawn: dict[tuple[int, ...], Line | None] = {}
        self._work: Iterator[bool] | None = None

    def show(self, lines: list[Line]) -> None:
        """Begin on these lines, first to last, in place of whatever was being drawn."""
        self._work = self._pieces(lines)

    def step(self) -> bool:
        """Draw one piece. False if there was nothing to do."""
        if self._work:
            for _ in self._work:
                return True
            self._work = None
        return False

    def _pieces(self, lines: list[Line]) -> "Iterator[bool]":
        places = [_place(line) for line in lines]
        for place in [place for place in self._drawn if place not in places]:
            _, _, left, _, width = place
            self._drawn[place] = None
            yield from self._fill(place, left, width, 0)
            del self._drawn[place]
        for line in lines:
            if (old := self._drawn.get(_place(line))) != line:
                self._drawn[_place(line)] = None
                yield from self._line(
                    line, old if old and _colours(old) == _colours(line) else None
                )
                self._drawn[_place(line)] = line

    def _line(self, line: Line, old: Line | None) -> "Iterator[bool]":
        """Draw a line. If `old` is given, only its text differs, so only the changes are drawn."""
        turn, size, left, y, width, ink, paper, _ = line
        start, end, chars = self._set(line)
        old_start, old_end, old_chars = self._set(old) if old else (left, left + width, [])
        colours = fours(ink, paper)
        yield from self._fill(_place(line), old_start, start - old_start, paper)
        for x, char in chars:
            if (x, char) not in old_chars:
                its_width, bits = self._font.glyph(size, char)
                self._chip.draw(turn, x, y, its_width, HEIGHTS[size], bits, colours)
                yield True
        yield from self._fill(_place(line), end, old_end - end, paper)

    def _set(self, line: Line) -> tuple[int, int, list[tuple[int, str]]]:
        """Where a line's text starts and ends, and the x of each character that fits."""
        _, size, left, _, width, _, _, text = line
        start = x = left + max(width - self._font.width(size, text), 0) // 2
        chars = []
        for char in text:
            if (after := x + self._font.width(size, char)) > left + width:
                break
            chars.append((x, char))
            x = after
        return start, x, chars

    def _fill(self, place: tuple[int, ...], left: int, width: int, colour: int) -> "Iterator[bool]":
        turn, size, _, y, _ = place
        for x in range(left, left + width, FILLED_AT_ONCE):
            columns = min(FILLED_AT_ONCE, left + width - x)
            self._chip.fill(turn, x, y, columns, HEIGHTS[size], colour)
            yield True
