"""Keeps track of which buttons are down, and notices stuck ones."""

import asyncio
from collections.abc import Callable, Iterable

from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.standing_faults import Faults
from bunco_hw.game.inputs import Button, Gesture, Press
from bunco_hw.table.faults import stuck_button
from bunco_hw.table.gestures import BEGINS, Hold, Key, gesture_of


class Holds:
    """The buttons that are down, and since when.

    `on_change` is called with a table's number when its display may need redrawing: when a button
    there has been down long enough to mean something new, or has been let go.
    """

    def __init__(
        self,
        clock: Clock,
        faults: Faults,
        down_at_start: Iterable[Key],
        on_change: Callable[[int], None],
    ) -> None:
        self._clock = clock
        self._faults = faults
        self._on_change = on_change
        self._down_since = dict.fromkeys(down_at_start, clock.now())
        self._since_start = set(self._down_since)
        self._timers: dict[Key, asyncio.TimerHandle] = {}
        for key in self._down_since:
            self._wake(key, clock.now())

    def down(self) -> list[Key]:
        return list(self._down_since)

    def at(self, table: int) -> list[Hold]:
        """The buttons that are being held at a table, oldest first. Stuck buttons are left out."""
        now = self._clock.now()
        holds = (self._hold(key, now) for key in self._down_since if key[0] == table)
        return [hold for hold in holds if hold.release.gesture is not Gesture.STUCK]

    def begin(self, key: Key, at: float) -> None:
        self._down_since[key] = at
        # The display says what letting go would do. Even a tap of the bell acts on release, so
        # redraw at once for the bell. For any other button, wait until the press has become a hold.
        self._wake(key, at if key[1] is Button.BELL else at + BEGINS[Gesture.HOLD])

    def end(self, key: Key, at: float) -> Hold:
        hold = self._hold(key, at)
        del self._down_since[key]
        self._since_start.discard(key)
        self._faults.set(key, None)
        if key[1] is Button.BELL or hold.release.gesture is not Gesture.TAP:
            # Redraw from a timer, which runs after the game has decided the release.
            self._wake(key, at)
        else:
            self._timers.pop(key).cancel()
        return hold

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _hold(self, key: Key, now: float) -> Hold:
        since = self._down_since[key]
        return Hold(Press(now, *key, gesture_of(since, now), since), key in self._since_start)

    def _wake(self, key: Key, at: float) -> None:
        if key in self._timers:
            self._timers[key].cancel()
        self._timers[key] = self._clock.call_at(at, lambda: self._woken(key))

    def _woken(self, key: Key) -> None:
        if (since := self._down_since.get(key)) is not None:
            now = self._clock.now()
            if later := [since + begins for begins in BEGINS.values() if since + begins > now]:
                self._wake(key, later[0])
            else:
                self._faults.set(key, stuck_button(*key))
        self._on_change(key[0])
