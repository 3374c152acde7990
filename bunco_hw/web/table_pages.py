"""A table's panel on a phone: its page, its table code, and its messages to and from the daemon."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import msgspec
from aiohttp import WSMsgType, web

from bunco_hw.control.protocol import AskPanel
from bunco_hw.errors import BuncoError
from bunco_hw.game.next_night import coming_up
from bunco_hw.game.party import MAX_TABLES
from bunco_hw.reports.room import room_of
from bunco_hw.web import addresses, replies
from bunco_hw.web.daemon_client import SILENCE, DaemonClient

LONGEST_MESSAGE = 1000
PHONE_SILENCE = 15.0  # a page sends something every second, so one this silent has gone
SHORTEST_GAP = 0.002  # seconds between one phone's messages, so it cannot crowd out the others


class _Hello(msgspec.Struct):
    """A page's first message. The pass is not in the address, so no log or history has it."""

    phone: int
    table_pass: str = ""
    follow: int = 0


class _TableCode(NamedTuple):
    """A table's QR code, and a second one for phones that cannot look up the name in the first."""

    path: str
    qr: str
    qr_by_number: str | None


class TablePages:
    """The request handlers of these pages."""

    def __init__(self, daemon: DaemonClient, loopback: bool) -> None:
        self._daemon = daemon
        self._loopback = loopback

    async def guests(self, request: web.Request) -> web.Response:
        return replies.page("table", table=_table(request, MAX_TABLES))

    async def hosts(self, request: web.Request) -> web.Response:
        night = self._daemon.night
        last = max(night.table_count, len(night.round.tables) if night.round else 0) if night else 0
        return replies.page("host-table", table=_table(request, last or MAX_TABLES))

    async def codes(self, request: web.Request) -> web.Response:
        passes, night = await self._daemon.table_passes(), self._daemon.latest()
        in_use = passes[: max(night.table_count, coming_up(night).table_count)]
        paths = [f"/tables/{table}#{its_pass}" for table, its_pass in enumerate(in_use, 1)]
        return await asyncio.to_thread(
            lambda: replies.page(
                "host-table-codes",
                codes=[_table_code(request, path) for path in paths],
                passes=passes,
                table_names=coming_up(night).rules.table_names,
                unasked=room_of(coming_up(night)).unasked,
                loopback=self._loopback,
                hotspot=addresses.hotspot(request),
            )
        )

    async def link(self, is_host: bool, request: web.Request) -> web.WebSocketResponse:
        """Carry a page's messages to the daemon and back, until either end goes."""
        table = _table(request, MAX_TABLES)
        page = web.WebSocketResponse(
            receive_timeout=PHONE_SILENCE, timeout=1, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        await page.prepare(request)
        # On any of these errors, just hang up. The page will connect again.
        with suppress(BuncoError, OSError, TypeError, msgspec.DecodeError):
            hello = msgspec.json.decode(await page.receive_str(), type=_Hello)
            ask = AskPanel(table, hello.phone, None if is_host else hello.table_pass, hello.follow)
            async with self._daemon.asked(ask) as (reader, writer):
                telling = asyncio.create_task(_tell(page, reader))
                try:
                    await _listen(page, writer)
                finally:
                    telling.cancel()
        return page


def _table_code(request: web.Request, path: str) -> _TableCode:
    lasting, by_number = addresses.for_printing(request, path), addresses.for_phones(request, path)
    second = addresses.qr(by_number) if by_number != lasting else None
    return _TableCode(path, addresses.qr(lasting), second)


async def _listen(page: web.WebSocketResponse, daemon: asyncio.StreamWriter) -> None:
    async for message in page:
        if message.type is not WSMsgType.TEXT or "\n" in message.data:
            return
        daemon.write(f"{message.data}\n".encode())
        await daemon.drain()
        await asyncio.sleep(SHORTEST_GAP)


async def _tell(page: web.WebSocketResponse, daemon: asyncio.StreamReader) -> None:
    with suppress(OSError):
        while True:
            async with asyncio.timeout(SILENCE):
                # The daemon has gone, or (null) has no room for another page.
                if (line := await daemon.readline()) in (b"", b"null\n"):
                    break
                await page.send_str(line.decode())
    await page.close()


def _table(request: web.Request, last: int) -> int:
    if not 1 <= (table := int(request.match_info["number"])) <= last:
        raise web.HTTPNotFound(text=f"There is no table {table} tonight.")
    return table
