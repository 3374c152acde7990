"""What a station's two links to the Pi have in common. wire.py and radio.py are the two."""

from . import codec
from .board import Board
from .keys import Keys
from .outbox import Outbox
from .sounds import Sounds

IDLE_MS = 250
# The messages that a station can show by itself, in place of what the Pi has sent.
NOTHING, NUMBERING, FULL, MAINTENANCE, LOOKING, OUT_OF_RANGE, UNPAIRED = range(7)


class Link:
    """Carries presses to the Pi, and shows and sounds what comes back. Times are in ms."""

    FIRST_TABLE = 1

    def __init__(self, board: Board, keys: Keys, outbox: Outbox, sounds: Sounds) -> None:
        self.number = 0  # of its table
        self.boot = board.random() or 1
        self.stamp = 0
        self.has_met_a_pi = False
        self._board, self._keys, self._outbox, self._sounds = board, keys, outbox, sounds
        self._ring = self._cue = 0

    def is_up(self, now: int) -> bool:
        raise NotImplementedError

    def talk(self, now: int, may_play: bool) -> int:
        """Read what has come, and send what is due. Returns how many ms the caller may sleep."""
        raise NotImplementedError

    def draw(self, now: int, saying: int) -> bool:
        """Do a little of the drawing. False if there was none to do."""
        raise NotImplementedError

    def moved(self, button: int, down: bool, now: int) -> None:
        """Note a button's change, after any press that it made has been queued."""

    def _obey(self, received: int, saved: int, stamp: int, cue: int, now: int) -> None:
        if cue != self._cue:
            self._cue = cue
            self._sounds.play(codec.sound_of(cue), now)
        self.has_met_a_pi = True
        self.stamp = stamp or self.stamp
        self._outbox.acknowledge(received, saved)

    def _hear_ring(self, ring: int, now: int) -> None:
        if ring != self._ring:
            self._ring = ring
            self._sounds.play(codec.sound_of(ring), now)
