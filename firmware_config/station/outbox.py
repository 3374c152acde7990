"""Presses, kept until the Pi says that they are saved."""

from . import codec


class Outbox:
    """The queue of presses, numbered from 1 at each boot."""

    def __init__(self) -> None:
        self._presses: list[tuple[int, int, int, int]] = []  # button, held, when, stamp
        self._first = 1  # the sequence number of the oldest
        self._received = 0
        self._overflowed = False

    def __len__(self) -> int:
        return len(self._presses)

    @property
    def has_unsent(self) -> bool:
        return bool(self._presses) and self._first + len(self._presses) - 1 > self._received

    def add(self, button: int, held: int, at: int, stamp: int) -> bool:
        """Queue a press. False if there is no room."""
        if len(self._presses) == codec.QUEUE_LENGTH:
            if self._first > self._received:
                self._overflowed = True
                return False
            # The Pi has received the oldest press but cannot save it. Drop that one, so that play
            # goes on with a failing disk, as it does for buttons on the Pi's own pins.
            self._forget(1)
        self._presses.append((button, min(held, 0xFFFF), at, stamp))
        return True

    def acknowledge(self, received: int, saved: int) -> None:
        """Note the last press that the Pi has received, and forget those that it has saved.

        `received` goes back when the Pi restarts, and the later presses are then sent again.
        """
        self._received = received
        self._forget(min(max(saved - self._first + 1, 0), len(self._presses)))
        if not self._presses:
            self._overflowed = False

    def reply(self, boot: int, down: int, now: int) -> codec.Reply:
        start = max(self._received - self._first + 1, 0)
        end = start + codec.MAX_PRESSES
        presses = [
            codec.Press(button, held, min(max(now - at, 0), 0xFFFFFFFF), stamp)
            for button, held, at, stamp in self._presses[start:end]
        ]
        flags = codec.MORE if end < len(self._presses) else 0
        if self._overflowed:
            flags |= codec.OVERFLOWED
        return codec.Reply(boot, flags, down, self._first + start, presses)

    def _forget(self, count: int) -> None:
        if count:
            self._presses = self._presses[count:]
            self._first += count
