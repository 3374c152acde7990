"""The night's own time."""

import asyncio
from collections.abc import Callable


class Clock:
    """The night's time, in seconds.

    It carries on from the last stored event, and stands still while the Pi is off. It comes
    from the monotonic clock: a Pi's date may be wrong, and jumps when a network appears.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop, start: float) -> None:
        self._loop = loop
        self._offset = start - loop.time()
        # asyncio may run a timer early by its clock's resolution, which is 16 ms on Windows. The
        # microsecond is for rounding.
        self._margin: float = getattr(loop, "_clock_resolution", 0.0) + 1e-6

    def now(self) -> float:
        return self.of(self._loop.time())

    def of(self, loop_time: float) -> float:
        """Convert a time on the event loop's clock to the night's time."""
        return round(loop_time + self._offset, 6)

    def call_at(self, at: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        """Call back once `now()` has reached `at`."""
        return self._loop.call_at(at - self._offset + self._margin, callback)
