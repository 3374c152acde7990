"""An event loop whose clock jumps from timer to timer, so that a run is quick and repeatable."""

import asyncio
import selectors
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar, TypeVarTuple

from bunco_hw.journal.writer import Worker

T = TypeVar("T")
Args = TypeVarTuple("Args")


class _JumpingSelector(selectors.SelectSelector):
    """A selector that moves the clock on instead of waiting.

    It uses select(), which sees bytes as soon as they are written to a pty. epoll sees them
    slightly later, so the clock would jump ahead while they were still on their way.
    """

    def __init__(self, paced: bool) -> None:
        super().__init__()
        self.now = 0.0
        self._began = time.monotonic() if paced else -float("inf")

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            return super().select()
        ready = super().select(max(self._began + self.now + timeout - time.monotonic(), 0))
        if not ready:
            self.now += timeout
        return ready


class _AtOnce:
    """A journal's worker with no thread."""

    def run(self, job: Callable[[], None]) -> None:
        job()

    def close(self) -> None:
        pass


class VirtualLoop(asyncio.SelectorEventLoop):
    """The loop. If `paced`, each jump waits for real time, so that a person can watch."""

    def __init__(self, paced: bool = False) -> None:
        self._jumping = _JumpingSelector(paced)
        super().__init__(self._jumping)
        self._clock_resolution = 1e-9  # or on Windows, asyncio would run timers up to 16 ms early

    def time(self) -> float:
        return self._jumping.now

    def worker(self) -> Worker:
        """A journal worker that writes at once. The clock would race ahead of a thread."""
        return _AtOnce()

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Args], T], *args: *Args
    ) -> asyncio.Future[T]:
        """Run `func` at once. The clock would race ahead of a thread."""
        future: asyncio.Future[T] = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:  # noqa: BLE001 - passed to the caller, as an executor would
            future.set_exception(error)
        return future
