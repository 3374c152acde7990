"""Eight digits on one MAX7219 board or two TM1637 boards. Bit 0 is segment a, and bit 7 the dot."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

DIGITS = 8
REFRESH_MS = 5000

_GLYPHS = dict(zip("0123456789", b"\x3f\x06\x5b\x4f\x66\x6d\x7d\x07\x7f\x6f"))
_GLYPHS.update(zip(" ?AbdEFILnoStU", b"\x00\x53\x77\x7c\x5e\x79\x71\x30\x38\x54\x5c\x6d\x78\x3e"))


def spell(text: str) -> bytes:
    """Segments for the few words that a station spells itself. The Pi spells all the others."""
    return bytes(_GLYPHS[char] for char in (text + " " * DIGITS)[:DIGITS])


class Display:
    """A driver for one kind of display chip."""

    def configure(self) -> None:
        raise NotImplementedError

    def set_digit(self, digit: int, segments: int) -> None:
        """Light one digit's segments. Digit 0 is on the left."""
        raise NotImplementedError


class Max7219(Display):
    """Eight digits on SPI."""

    def __init__(
        self, send: "Callable[[bytes], object]", select: "Callable[[int], object]"
    ) -> None:
        self._send = send
        self._select = select

    def configure(self) -> None:
        # No test, no decoding, all eight digits, brightness, running.
        for register, value in ((0x0F, 0), (0x09, 0), (0x0B, 7), (0x0A, 6), (0x0C, 1)):
            self._write(register, value)

    def set_digit(self, digit: int, segments: int) -> None:
        value = segments & 0x80
        for bit in range(7):  # the chip has a at bit 6, down to g at bit 0
            value |= (segments >> bit & 1) << 6 - bit
        self._write(DIGITS - digit, value)

    def _write(self, register: int, value: int) -> None:
        self._select(0)
        self._send(bytes((register, value)))
        self._select(1)


class Tm1637(Display):
    """Four digits, from `first` on. Use open-drain pins, since the chip also pulls DIO low."""

    # The usual boards load each line with 10 kilohms and up to 10 nF, so it takes 120 us to rise.
    RISE_US = 125

    def __init__(
        self,
        clock: "Callable[[int], object]",
        data: "Callable[..., object]",
        sleep_us: "Callable[[int], object]",
        first: int,
    ) -> None:
        self._clock, self._data, self._sleep_us = clock, data, sleep_us
        self._first = first
        self._fitted = False

    def configure(self) -> None:
        # A write takes 5 ms. If no chip acknowledges this one, none is fitted, so skip its digits
        # until the next refresh.
        self._fitted = self._command(0x44)  # the mode in which each write gives its address
        if self._fitted:
            self._command(0x88 | 4)  # on, at middling brightness

    def set_digit(self, digit: int, segments: int) -> None:
        if self._fitted and 0 <= digit - self._first < 4:
            self._command(0xC0 | digit - self._first, segments)

    def _command(self, *values: int) -> bool:
        """Send some bytes. Returns whether the chip acknowledged the last."""
        self._set(self._data, 0)  # start: DIO falls while CLK is high
        for value in values:
            for bit in range(9):  # the ninth clock is the chip's acknowledgement
                self._clock(0)
                self._set(self._data, (value | 0x100) >> bit & 1)
                self._set(self._clock, 1)
        acknowledged = not self._data()
        self._clock(0)
        self._set(self._data, 0)
        self._set(self._clock, 1)
        self._set(self._data, 1)  # stop: DIO rises while CLK is high
        return acknowledged

    def _set(self, line: "Callable[[int], object]", level: int) -> None:
        line(level)
        if level:  # only a rise is slow; a fall is over before the next call
            self._sleep_us(self.RISE_US)


class Digits:
    """Keeps the displays up to date, one write at each step, so that no poll waits for long."""

    def __init__(self, displays: list[Display]) -> None:
        self._displays = displays
        self._shown = bytearray(DIGITS)
        self._stale: list[int] = []
        self._unconfigured: list[Display] = []
        self._refresh_at = 0

    def step(self, segments: bytes, now: int) -> bool:
        """Do one write. False if there was nothing to do."""
        if now >= self._refresh_at:  # noise garbles these chips, and they cannot be read back
            self._refresh_at = now + REFRESH_MS
            self._stale = list(range(DIGITS))
            self._unconfigured = self._displays.copy()
        if self._unconfigured:
            self._unconfigured.pop().configure()
            return True
        if self._shown != segments:
            digit = 0
            while self._shown[digit] == segments[digit]:
                digit += 1
        elif self._stale:
            digit = self._stale.pop()
        else:
            return False
        self._shown[digit] = segments[digit]
        for display in self._displays:
            display.set_digit(digit, segments[digit])
        return True
