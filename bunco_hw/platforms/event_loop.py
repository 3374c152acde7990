"""The event loop that every command uses."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, on the same kind of loop everywhere.

    Windows's default loop closes a server's socket for good if one client hangs up as it is being
    accepted, and raises from a callback if a client resets its connection.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)
