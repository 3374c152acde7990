"""A limit on memory, for a system whose kernel does not keep one."""

import threading
import time
from collections.abc import Callable

_CHECK_EVERY = 0.02


def watch_memory(peak: Callable[[], int], most: int, too_large: Callable[[], object]) -> None:
    """Call `too_large`, from a thread, once the process has grown by over `most` bytes."""
    limit = peak() + most

    def watch() -> None:
        while peak() <= limit:
            time.sleep(_CHECK_EVERY)
        too_large()

    threading.Thread(target=watch, daemon=True).start()
