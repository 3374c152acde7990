"""The daemon's life: what it opens and in which order, what it tells systemd, and how it stops."""

import asyncio
import logging
import os
import socket
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    ExitStack,
    asynccontextmanager,
    closing,
    suppress,
)
from pathlib import Path
from typing import Any, TypeVar

from bunco_hw.config.wiring import Wiring
from bunco_hw.control.protocol import Request
from bunco_hw.control.server import serving
from bunco_hw.daemon.controller import Controller, Options
from bunco_hw.daemon.restores import Restores
from bunco_hw.errors import BuncoError
from bunco_hw.game.party import Party
from bunco_hw.hal.contracts import OpenPanels
from bunco_hw.hal.panels import open_panels
from bunco_hw.journal.store import Journal
from bunco_hw.journal.writer import Worker, WorkerThread
from bunco_hw.platforms import IS_LINUX, system
from bunco_hw.state_dir import locked
from bunco_hw.table import faults

log = logging.getLogger(__name__)

T = TypeVar("T")

BEAT_SECONDS = 1.0
BEATS_MISSED = 3
DEFAULTS = Options()


@asynccontextmanager
async def daemon(
    wiring: Wiring,
    party: Party,
    state_dir: Path,
    options: Options = DEFAULTS,
    panels: OpenPanels = open_panels,
) -> AsyncIterator[Controller]:
    """The whole daemon: the controller, and the socket that commands reach it by."""
    async with (
        running(wiring, party, state_dir, options, panels, WorkerThread) as controller,
        listening(controller, state_dir, controller.answer),
    ):
        yield controller


@asynccontextmanager
async def running(
    wiring: Wiring,
    party: Party,
    state_dir: Path,
    options: Options,
    panels: OpenPanels,
    new_worker: Callable[[], Worker],
) -> AsyncIterator[Controller]:
    """The controller, on its folder. The lock comes first: a second daemon must touch no pin."""
    try:
        with locked(state_dir), closing(Journal(state_dir)) as journal, ExitStack() as stack:
            controller = Controller(stack, wiring, party, options, journal, new_worker, panels)
            stack.enter_context(closing(Watchdog(controller.panels.failing)))
            yield controller
    except (sqlite3.Error, PermissionError) as error:
        remedy = "Run `bunco-hw doctor`." if IS_LINUX else "Is that folder read-only?"
        raise BuncoError(f"cannot use the journal in {state_dir}: {error}. {remedy}") from error


@asynccontextmanager
async def listening(
    controller: Controller, state_dir: Path, answer: Callable[[Request], Awaitable[object]]
) -> AsyncIterator[None]:
    """Open the control socket, and say that the daemon is ready. The game runs even without it."""
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(serving(state_dir, answer))
        except OSError as error:
            controller.faults.add(faults.no_control_socket(error))
        night = controller.night
        log.info("ready night=%d round=%d %s", night.number, night.rounds_started, night.phase)
        notify("READY=1")
        yield


async def serve_through_restores(
    start: Callable[[], AbstractAsyncContextManager[Controller]],
    restores: Restores,
    stop: asyncio.Event,
    started: Callable[[Controller], Awaitable[None]],
) -> None:
    """Run the daemon until `stop` is set. If that was for a restore, do it and start again."""
    while True:
        async with start() as controller:
            await restores.discard_upload()
            await started(controller)
            await stop.wait()
        if not restores.wanted:
            return
        with closing(Watchdog(failing=lambda: None)):  # a restore can take minutes
            await restores.carry_out(restores.wanted)
        stop.clear()


async def until_stopped(main: Coroutine[Any, Any, T]) -> T | None:
    """Run `main` until a signal, or until any callback raises.

    asyncio would only log such an exception. Stopping is safer: the bell goes off, and systemd
    starts the daemon again from the journal.
    """
    loop = asyncio.get_running_loop()
    task = loop.create_task(main)
    errors: list[BaseException] = []

    def stop() -> None:
        if not task.cancelling():
            task.cancel()

    def on_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if "socket" in context:  # too many clients at once; asyncio accepts again in a second
            return
        errors.append(context.get("exception") or RuntimeError(context["message"]))
        stop()

    loop.set_exception_handler(on_error)
    system.on_stop_signal(loop, stop)
    await asyncio.wait([task])
    result = None if task.cancelled() else task.result()
    if errors:
        raise errors[0]
    return result


def notify(message: str) -> None:
    """Send a line to systemd, if it started this process."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), system.unix_socket(socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            sender.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


class Watchdog:
    """Feeds systemd's watchdog. It does so from the main loop, so a hung loop is noticed.

    `failing` names any other part that has stopped. That is fatal too: a daemon with dead buttons
    looks well, and a restart loses nothing.
    """

    def __init__(self, failing: Callable[[], str | None]) -> None:
        self._loop = loop = asyncio.get_running_loop()
        self._failing = failing
        self._seconds = min(BEAT_SECONDS, float(os.environ.get("WATCHDOG_USEC", "inf")) / 4e6)
        self._missed = 0
        self._timer = loop.call_later(self._seconds, self._beat)

    def close(self) -> None:
        self._timer.cancel()

    def _beat(self) -> None:
        part = self._failing()
        self._missed = self._missed + 1 if part else 0
        if self._missed >= BEATS_MISSED:
            raise BuncoError(f"{part} has stopped. The night is saved; start the daemon again.")
        if not part:
            notify("WATCHDOG=1")
        self._timer = self._loop.call_later(self._seconds, self._beat)
