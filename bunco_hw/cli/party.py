"""`bunco-hw party`"""

import asyncio
import logging
import os
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from bunco_hw.config.party import load_party
from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.control.client import NoDaemonError, ask
from bunco_hw.control.protocol import AskCode, AskHealth, Health
from bunco_hw.daemon.controller import Controller, Options
from bunco_hw.daemon.log import log_to_stderr
from bunco_hw.daemon.restores import Restores
from bunco_hw.daemon.service import daemon, serve_through_restores, until_stopped
from bunco_hw.errors import BuncoError
from bunco_hw.files import make_folder
from bunco_hw.laptop import desktop, window
from bunco_hw.laptop.port import choose_port, last_port, remember_port
from bunco_hw.platforms import event_loop, system
from bunco_hw.state_dir import FolderInUseError
from bunco_hw.web.network import reached_at
from bunco_hw.web.process import web_process

log = logging.getLogger(__name__)

PATIENCE = 20.0  # seconds to wait for a browser, or for a party that is starting or stopping
NETWORK_EVERY = 3.0
PRIVATE = 0o700  # the folder has the tables' passes and the control socket
# The first link may wait for a browser to be set up. It still allows only so many guesses.
FIRST_CODE_SECONDS = 3600.0


def main(args: Namespace) -> None:
    log_to_stderr(logging.ERROR)  # the host's page has the warnings, and the window has the codes
    with suppress(OSError):  # the daemon says what is wrong with the folder
        make_folder(args.state_dir, PRIVATE)
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            event_loop.run(until_stopped(_Party(args).serve()))
        except FolderInUseError:
            if (address := _running_party(args.state_dir)) is None or time.monotonic() > deadline:
                raise
            if address:
                _open_running_party(args.state_dir, address)
                return
            time.sleep(0.5)
        else:
            window.say("Bunco has quit. Run the same command again to carry on.")
            return


def _running_party(state_dir: Path) -> str | None:
    """Its address, "" if it is too early to tell, or None if something else has the folder."""
    try:
        return ask(state_dir, AskHealth(), Health).party_address
    except NoDaemonError:
        return ""
    except BuncoError:  # an earlier release's daemon does not know the request
        return None


def _open_running_party(state_dir: Path, address: str) -> None:
    code = ask(state_dir, AskCode(), str)
    window.show_already_running(address, code)
    desktop.open_browser(window.sign_in_link(reached_at(address)[0], code), PATIENCE)


class _Party:
    """The daemon with a phone at every table, its pages, and the window that it was started in."""

    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._state_dir: Path = args.state_dir.absolute()
        self._address = ""  # where the pages listen
        self._controller: Controller | None = None

    async def serve(self) -> None:
        wiring, stop = load_wiring(KITS / "phones.toml"), asyncio.Event()
        restores = Restores(self._state_dir, stop.set)
        options = Options(stop.set, restores=restores, party_address=lambda: self._address)
        start = partial(daemon, wiring, load_party(None, wiring), self._state_dir, options)
        with ExitStack() as stack:
            await serve_through_restores(start, restores, stop, partial(self._started, stack))

    async def _started(self, stack: ExitStack, controller: Controller) -> None:
        self._controller = controller
        if not self._address:
            is_awake = stack.enter_context(desktop.kept_awake())
            self._address = await asyncio.to_thread(self._start_pages, stack)
            attending = asyncio.create_task(self._attend_window(controller, is_awake))
            attending.add_done_callback(_log_failure)
            stack.callback(attending.cancel)

    def _start_pages(self, stack: ExitStack) -> str:
        host, last = self._args.host, last_port(self._state_dir)
        port = choose_port(self._state_dir, host, self._args.port)
        if last and port != last:
            window.show_new_port(last)
        address = stack.enter_context(web_process(self._state_dir, host, port))
        remember_port(self._state_dir, urlsplit(address).port or port)
        return address

    async def _attend_window(self, first: Controller, is_awake: bool) -> None:
        """Print from threads, since a terminal can stop taking output and the game must not."""
        address, code = self._address, first.sign_in.code(seconds=FIRST_CODE_SECONDS)
        here, for_phones = await asyncio.to_thread(reached_at, address)
        await asyncio.to_thread(window.show_start, address, code, self._state_dir, is_awake)
        desktop.open_browser(window.sign_in_link(here, code))
        entered = asyncio.Event()
        _on_enter(partial(asyncio.get_running_loop().call_soon_threadsafe, entered.set))
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(entered.wait(), NETWORK_EVERY)
                entered.clear()
                code = (self._controller or first).sign_in.code()
                await asyncio.to_thread(window.show_sign_in, address, code)
            before, (_, for_phones) = for_phones, await asyncio.to_thread(reached_at, address)
            if for_phones[:1] != before[:1]:
                await asyncio.to_thread(window.show_new_network, address)


def _log_failure(task: asyncio.Task[None]) -> None:
    """The game goes on without its window, but the host should see why that has gone quiet."""
    if not task.cancelled():
        log.error("this window has stopped answering", exc_info=task.exception())


def _on_enter(call: Callable[[], object]) -> None:
    """Call this from a thread for each line that is typed, if there is anything to type on."""

    def read(stdin: int) -> None:
        with suppress(OSError, RuntimeError):  # the terminal or the loop has closed
            while typed := os.read(stdin, 1024):
                if b"\n" in typed:
                    call()

    with suppress(OSError):
        threading.Thread(target=read, args=[system.take_stdin()], daemon=True).start()
