"""The one timer of a round: for a timed round's bell, or for a table whose quiet time is over."""

import asyncio

from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.referee import Referee
from bunco_hw.game.deciding.closing import timers
from bunco_hw.game.inputs import HeardFrom
from bunco_hw.game.night import Phase
from bunco_hw.hal.contracts import Panel
from bunco_hw.table.gestures import HEARING_TIME


class RoundTimer:
    """Tells the referee when time has run out.

    It never closes a linked table, which may have presses on their way. That table closes when
    its panel is next heard from.
    """

    def __init__(self, clock: Clock, referee: Referee, panels: Panel) -> None:
        self._clock = clock
        self._referee = referee
        self._panels = panels
        self._linked_tables = panels.linked_tables
        self._timer: asyncio.TimerHandle | None = None

    def set(self) -> None:
        """Set it again for whatever is due first. Call this after every ruling."""
        self.close()
        night = self._referee.decided
        timed_bell = night.phase is Phase.PLAYING  # it rings without waiting to hear from a table
        due = (it for it in timers(night) if timed_bell or it.table not in self._linked_tables)
        if first := min(due, default=None):
            # Wait a little longer: a press made just inside the grace may still be debouncing.
            self._timer = self._clock.call_at(first.at + HEARING_TIME, lambda: self._due(first))

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _due(self, heard: HeardFrom) -> None:
        self._panels.catch_up()
        self._referee.submit(heard)
        self.set()  # now, so that tables which are due together share a commit
