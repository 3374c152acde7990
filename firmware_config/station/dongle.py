"""The dongle: it passes frames between the Pi's USB lead and the air, and reads none of them."""

from . import codec, radio_codec
from .board import Board

FRAMES_A_STEP = 4
RESTART_MS = 5000  # restart the radio after this much silence, in case it has stopped receiving


class Dongle:
    """The whole dongle. Call `step` for ever."""

    def __init__(self, board: Board) -> None:
        assert board.radio
        self._board, self._radio, self._port = board, board.radio, board.ports[0]
        self._reader = codec.Reader(codec.FROM_PI, radio_codec.MAX_LINE)
        self._channel = 0
        self._heard_at = board.ticks()

    def step(self) -> int:
        """Do what is due. Returns how many ms the caller may sleep, unless data comes."""
        busy, now = False, self._board.ticks()
        if data := self._port.read():
            busy = True
            for line in self._reader.feed(data):
                if (
                    line.version == radio_codec.VERSION
                    and 1 <= line.address <= radio_codec.CHANNELS
                ):
                    self._obey(line)
        for _ in range(FRAMES_A_STEP):
            if (frame := self._radio.receive()) is None:
                break
            busy, self._heard_at = True, now
            if frame and self._channel:
                self._tell(min(max(-self._radio.signal, 1), 255), bytes(frame))
        # Start the watchdog only once a Pi has spoken. It would reset a board that is being
        # flashed.
        if self._channel:
            self._board.feed_watchdog()
            if self._board.ticks_diff(now, self._heard_at) >= RESTART_MS:
                self._heard_at = now
                self._radio.restart()
        return 0 if busy else 250

    def _obey(self, line: codec.Frame) -> None:
        if line.address != self._channel:
            self._channel = line.address
            self._radio.tune(line.address)
        if line.body:
            self._radio.send(line.body)
        else:
            self._tell(0, self._board.key)

    def _tell(self, weakness: int, body: bytes) -> None:
        line = codec.Frame(self._channel, weakness, body, radio_codec.VERSION)
        self._port.write(line.line(codec.FROM_STATION))
