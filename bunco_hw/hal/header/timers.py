"""Timers that keep running while the main loop is busy or hung."""

import asyncio
import threading
from collections.abc import Callable
from typing import Protocol


class Timers(Protocol):
    """Whatever can call something later: a `TimerThread`, or an event loop."""

    def call_later(self, delay: float, callback: Callable[[], None], /) -> object: ...


class TimerThread:
    """Timers on a thread of their own. An exception in a timer is passed to the main loop."""

    def __init__(self) -> None:
        main = asyncio.get_running_loop()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(
            lambda _, context: main.call_soon_threadsafe(main.call_exception_handler, context)
        )
        self._thread = threading.Thread(target=self._loop.run_forever, name="bell", daemon=True)
        self._thread.start()

    def call_later(self, delay: float, callback: Callable[[], None], /) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_at, self._loop.time() + delay, callback)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
