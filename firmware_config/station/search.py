"""Keeps a box's radio on the channel that its Pi is on."""

from .board import Radio
from .radio_codec import CHANNELS

SILENT_MS = 2000  # with nothing from the Pi for this long, it is looked for
DWELL_MS = 350  # how long to listen on each channel: time for three beacons
RESTART_MS = 15_000


class Search:
    """Searches for a silent Pi. It tries each channel in turn, and the last good one in between."""

    def __init__(self, radio: Radio) -> None:
        self._radio = radio
        self._tuned = self._tried = self._last_good = 0
        self._heard_at = -SILENT_MS
        self._restarted_at = self._next_try_at = 0

    def hears_the_pi(self, now: int) -> bool:
        return now - self._heard_at < SILENT_MS

    def beacon_came(self, channel: int, now: int) -> None:
        """Note a beacon, and tune to the channel that it names.

        That may not be the one that we are on, since a nearby dongle is heard on the next channel
        too.
        """
        self._heard_at = self._restarted_at = now
        self._last_good = channel
        self._tune(channel)

    def step(self, now: int) -> None:
        if self.hears_the_pi(now) or now < self._next_try_at:
            return
        self._next_try_at = now + DWELL_MS
        if now - self._restarted_at >= RESTART_MS:
            self._restarted_at = now
            self._radio.restart()
        if self._last_good in (0, self._tuned):
            self._tried = self._tried % CHANNELS + 1
            self._tune(self._tried)
        else:
            self._tune(self._last_good)

    def _tune(self, channel: int) -> None:
        if channel != self._tuned:
            self._tuned = channel
            self._radio.tune(channel)
