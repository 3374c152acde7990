"""Listens, and limits how many connections there are and how long one may stay silent."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import cast
from weakref import WeakSet

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bunco_hw.errors import BuncoError
from bunco_hw.platforms import system
from bunco_hw.web.addresses import LOOPBACK
from bunco_hw.web.app import make_app
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.feed import Feed
from bunco_hw.web.guard import Guard, Handler

log = logging.getLogger(__name__)

MAX_CONNECTIONS = system.MAX_WEB_CONNECTIONS
MAX_FROM_ONE_PHONE = 24  # loopback has no such limit
SILENT_SECONDS = 10.0
SEND_BUFFER = 64_000  # or the kernel would hold megabytes for a viewer that has stopped reading

# This is sent before the request is read, so one line of text must do for a person and a script.
# A browser that is showing it asks again after the Refresh header's seconds.
_BUSY = b"Too many phones are connecting at once."
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nRefresh: 5\r\n"
    b"Content-Length: %d\r\nConnection: close\r\n\r\n%b" % (len(_BUSY), _BUSY)
)


class _Connections:
    """The open connections. It refuses one too many, and drops those that never speak."""

    def __init__(self) -> None:
        self.served: WeakSet[asyncio.BaseTransport] = WeakSet()
        self._open: dict[asyncio.Transport, str] = {}

    @web.middleware
    async def note(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.transport:
            self.served.add(request.transport)
        return await handler(request)

    def admits(self, transport: asyncio.Transport) -> bool:
        self._open = {t: address for t, address in self._open.items() if not t.is_closing()}
        address, *_ = transport.get_extra_info("peername") or ("127.0.0.1",)
        hers = (
            0
            if ipaddress.ip_address(address).is_loopback
            else [*self._open.values()].count(address)
        )
        if len(self._open) >= MAX_CONNECTIONS or hers >= MAX_FROM_ONE_PHONE:
            return False
        self._open[transport] = address
        asyncio.get_running_loop().call_later(SILENT_SECONDS, self._drop_if_silent, transport)
        return True

    def _drop_if_silent(self, transport: asyncio.Transport) -> None:
        if transport not in self.served:
            transport.abort()


class _Arrival(asyncio.Protocol):
    """Hands a new connection to aiohttp, which has no limit of its own, or turns it away."""

    def __init__(self, connections: _Connections, server: Callable[[], asyncio.Protocol]) -> None:
        self._connections = connections
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        if self._connections.admits(transport):
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
            transport.set_protocol(protocol := self._server())
            protocol.connection_made(transport)
        else:
            transport.write(_FULL)
            transport.close()


def _is_ours(record: logging.LogRecord) -> bool:
    """Whether to log a record. Malformed requests are not logged, since we cannot mend them."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


async def serve(state_dir: Path, host: str, port: int, names: Iterable[str]) -> None:
    """Serve the pages until a signal, whether or not the daemon is running."""
    loop, daemon, connections = asyncio.get_running_loop(), DaemonClient(state_dir), _Connections()
    feed, guard = Feed(daemon), Guard(daemon, [host, *names])
    logging.getLogger("aiohttp.server").addFilter(_is_ours)
    app = make_app(daemon, feed, guard, host in LOOPBACK)
    app.middlewares.insert(0, connections.note)
    runner = web.AppRunner(
        app,
        access_log=None,
        handler_cancellation=True,
        keepalive_timeout=SILENT_SECONDS,
        shutdown_timeout=0.2,
        auto_decompress=False,
    )
    await runner.setup()
    http = runner.server
    assert http
    try:
        listener = await loop.create_server(
            lambda: _Arrival(connections, http), host, port, backlog=128
        )
    except OSError as error:
        raise BuncoError(
            f"cannot listen on {host} port {port}: {error.strerror}. Try another --port or --host."
        ) from None

    stop = asyncio.Event()
    system.on_stop_signal(loop, stop.set)
    async with asyncio.TaskGroup() as tasks:
        for_ever = daemon.follow(), feed.tick(), guard.watch()
        workers = [tasks.create_task(work) for work in for_ever]
        shown = f"[{host}]" if ":" in host else host
        log.info("ready http://%s:%d/", shown, listener.sockets[0].getsockname()[1])
        await stop.wait()
        listener.close()
        await runner.cleanup()
        for worker in workers:
            worker.cancel()
