"""What is known to be on one box's screen, and so what must still be sent to it. No I/O."""

from collections.abc import Sequence

from bunco_hw.hal.stations.roster import Station
from firmware_config.station import radio_codec
from firmware_config.station.radio_codec import ROOM_FOR_LINES, SLOTS, Line, Show

QUICK_TRIES = 4


class Box:
    """The Pi's record of one box.

    Each new show has a serial number, and is repeated until a report from the box gives that number
    back. Only then are the show's lines known to have arrived.
    """

    def __init__(self, station: Station) -> None:
        self.station = station
        self.signal = 0.0  # in dBm, smoothed
        self.last_report = 0  # the count of the last report from this box
        self.is_in_step = False  # the box has confirmed everything that it should have
        # The confirmed line in each slot of the screen. A slot that is missing here may hold
        # anything.
        self._has: dict[int, Line | None] = {}
        self._sent: dict[int, Line | None] = {}
        self._sent_all = False
        self._serial = self._tries = 0
        self._is_changed = True

    @property
    def is_slow(self) -> bool:
        """Whether the box has missed its quick repeats, and so must not delay the others."""
        return self._tries > QUICK_TRIES

    def change(self) -> None:
        """Note that there is something new to tell it."""
        self._is_changed, self.is_in_step = True, False

    def forget(self) -> None:
        """Forget what is on the box's screen, so that all of it is sent again."""
        self._has, self._sent = {}, {}
        self.change()

    def reported(self, count: int, serial: int, signal: int) -> bool:
        """Take a report. Returns True if it is the first to confirm the latest show."""
        self.last_report = count
        self.signal += (signal - self.signal) / 4 if self.signal else signal
        if serial != self._serial or self.is_in_step:
            return False
        self._has |= self._sent
        self._sent = {}
        self.is_in_step = self._sent_all and not self._is_changed
        self._is_changed = not self.is_in_step
        return True

    def next_show(self, slots: Sequence[Line | None], stamp: int, is_last: bool) -> Show:
        """The next show to send: as many of the changed `slots` as fit in one frame."""
        if self._is_changed:
            self._is_changed, self._tries = False, 0
            self._serial = self._serial % 0xFFFF + 1
            self._choose(slots)
        self._tries += 1
        station, flags = self.station, 0
        if self._sent_all:
            flags |= radio_codec.WHOLE
        if is_last:
            flags |= radio_codec.LAST
        presses = station.boot, station.received, station.received - station.saved
        lines = b"".join(radio_codec.pack_line(*each) for each in self._sent.items())
        return Show(*presses, stamp, station.cue, self._serial, self.last_report, flags, lines)

    def _choose(self, slots: Sequence[Line | None]) -> None:
        self._sent, self._sent_all, room = {}, True, ROOM_FOR_LINES
        for slot in range(SLOTS):
            if (slot, slots[slot]) not in self._has.items():
                length = len(radio_codec.pack_line(slot, slots[slot]))
                if length > room:
                    self._sent_all = False
                    continue
                room -= length
                self._sent[slot] = slots[slot]
                # Until the box confirms, this slot may hold the old line or the new.
                self._has.pop(slot, None)
