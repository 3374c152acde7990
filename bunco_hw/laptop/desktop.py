"""Asks the computer's desktop for a browser, and to stay awake. It may refuse either."""

import logging
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from bunco_hw.platforms import system
from bunco_hw.platforms.private_link import private_address


def open_browser(link: str, patience: float = 0.0) -> None:
    """Open a link, and wait up to `patience` seconds for the browser to follow it."""

    def open_it() -> None:
        with suppress(webbrowser.Error, OSError), private_address(link) as address:
            if not webbrowser.open(address):
                raise webbrowser.Error  # so as not to wait for it

    if system.has_desktop():
        # In a thread, since with some browsers the call lasts until their window is closed.
        opening = threading.Thread(target=open_it, daemon=True)
        opening.start()
        opening.join(patience)


@contextmanager
def kept_awake() -> Iterator[bool]:
    """Keep the computer awake, and its screen on for the scoreboard. Gives whether that worked."""
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    stack, is_awake = ExitStack(), False
    with suppress(Exception):  # each desktop fails in its own way, and none may stop a party
        from wakepy import keep

        is_awake = bool(stack.enter_context(keep.presenting(on_fail="pass")).active)
    try:
        yield is_awake
    finally:
        with suppress(Exception):
            stack.close()
