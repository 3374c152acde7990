"""What is wrong with the Pi itself: the page of what `bunco-hw doctor` finds, and the Wi-Fi.

The web process may not open the kit's devices. So it connects to a socket, for which systemd runs
the doctor and sends back its output.
"""

import asyncio
import os
import socket
from contextlib import closing
from pathlib import Path

from aiohttp import web

from bunco_hw.platforms import system
from bunco_hw.web import addresses, replies

PATIENCE = 120.0  # seconds; the doctor reads every stored night


class Checkup:
    """The page's handler. Hosts who ask together share one check-up."""

    def __init__(self) -> None:
        self._running: asyncio.Task[str] | None = None

    async def page(self, request: web.Request) -> web.Response:
        if not can_check():
            raise web.HTTPSeeOther("/host/kit")
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(_doctors_output())
        lines = (await asyncio.shield(self._running)).splitlines()
        # A failure's remedy is on the line after it.
        followed = zip(lines, [*lines[1:], ""], strict=False)
        failed = [(it[4:].strip(), then.strip()) for it, then in followed if it.startswith("FAIL ")]
        passed = [line[2:].strip() for line in lines if line.startswith("ok ")]
        return replies.page("host-checkup", failed=failed, passed=passed)


def can_check() -> bool:
    """Whether systemd is there to run the doctor."""
    return "BUNCO_DOCTOR" in os.environ


def wifi_problem(request: web.Request) -> list[str]:
    """The lines that say why the Pi made its hotspot instead of joining a Wi-Fi that it knows."""
    if not addresses.through_the_hotspot(request):
        return []
    try:
        return Path(os.environ["BUNCO_WIFI_PROBLEM"]).read_text(encoding="utf-8").splitlines()
    except (KeyError, OSError):
        return []


async def _doctors_output() -> str:
    try:
        with system.unix_socket(socket.SOCK_STREAM) as connection:
            connection.setblocking(False)
            connection.connect(os.environ["BUNCO_DOCTOR"])
            reader, writer = await asyncio.open_connection(sock=connection)
            with closing(writer):
                return (await asyncio.wait_for(reader.read(), PATIENCE)).decode(errors="replace")
    except OSError:
        return ""
