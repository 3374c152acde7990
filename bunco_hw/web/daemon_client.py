"""The web process's copy of the night, and its way of asking the daemon for things."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.json import Decoder
from msgspec.structs import replace

from bunco_hw.control import protocol
from bunco_hw.control.client import NoDaemonError, connect
from bunco_hw.errors import BuncoError
from bunco_hw.game.applying.fold import apply
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.night import Night
from bunco_hw.game.round import Round
from bunco_hw.pass_kind import PassKind

log = logging.getLogger(__name__)

SILENCE = 4.0  # the daemon sends something every second, so this much silence means it has gone
RETRY = 0.5
LONGEST_LINE = 64_000_000

R = TypeVar("R")
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_decode = Decoder(protocol.News).decode


class DaemonClient:
    """The web process's end of the control socket."""

    def __init__(self, state_dir: Path) -> None:
        self.state_dir = state_dir.absolute()
        self.night: Night | None = None
        self.health = protocol.Health([], [])
        self.live = False
        self.changed = asyncio.Event()  # set when any of those three changes
        self._clock_offset = 0.0

    def now(self) -> float:
        """The night's time, which is the daemon's own and has nothing to do with the date."""
        return time.monotonic() + self._clock_offset

    def latest(self) -> Night:
        if self.night is None:
            raise NoDaemonError("Bunco is not answering.")
        return self.night

    async def act(
        self,
        request: protocol.AskOnce
        | protocol.AskAction
        | protocol.AskToday
        | protocol.AskAddPhoto
        | protocol.AskRemovePhoto
        | protocol.AskBackupPart
        | protocol.AskRestore
        | protocol.AskPowerOff
        | protocol.AskSignOut
        | protocol.AskVolume
        | protocol.AskWithdraw,
    ) -> Outcome:
        return await self._ask(request, Decoder(Outcome))

    async def sign_in(self, request: protocol.AskSignIn) -> str | None:
        """Try a sign-in code. Returns a pass, or None if the code is wrong."""
        reply: Decoder[str | None] = Decoder(str | None)
        return await self._ask(request, reply)

    async def restored(self, upload: str) -> Outcome | None:
        reply: Decoder[Outcome | None] = Decoder(Outcome | None)
        return await self._ask(protocol.AskRestored(upload), reply)

    async def table_passes(self) -> list[str]:
        return await self._ask(protocol.AskPasses(), Decoder(list[str]))

    async def code(self, kind: PassKind) -> str:
        return await self._ask(protocol.AskCode(kind), Decoder(str))

    async def admits(self, token: str, address: str) -> protocol.Holder | None:
        reply: Decoder[protocol.Holder | None] = Decoder(protocol.Holder | None)
        return await self._ask(protocol.AskAdmitted(token, address), reply)

    async def holders(self) -> list[protocol.Holder]:
        return await self._ask(protocol.AskHolders(), Decoder(list[protocol.Holder]))

    async def follow(self) -> None:
        """Keep `night` up to date, for ever. If the daemon goes, keep it but clear `live`."""
        while True:
            try:
                async with self.asked(protocol.AskWatch()) as (reader, _):
                    await self._read(reader)
            except (BuncoError, OSError, msgspec.DecodeError) as error:
                if self.live:
                    log.warning("lost the daemon: %r", error)
                    self.live = False
                    self.changed.set()
            await asyncio.sleep(RETRY)

    async def _ask(self, request: protocol.Request, reply: "Decoder[R]") -> R:
        try:
            async with asyncio.timeout(SILENCE), self.asked(request) as (reader, _):
                return reply.decode(await reader.readline())
        except (BuncoError, OSError, msgspec.DecodeError) as error:
            raise NoDaemonError("Bunco is not answering.") from error

    async def _read(self, reader: asyncio.StreamReader) -> None:
        earlier: list[Round] = []
        while True:
            async with asyncio.timeout(SILENCE):
                news: protocol.News = _decode(await reader.readline())
            match news:
                case protocol.EarlierRound(played):
                    earlier.append(played)
                    continue
                case protocol.Snapshot(night):
                    self.night, earlier = replace(night, earlier_rounds=tuple(earlier)), []
                    self.live = True
                case protocol.Update(events) if self.night:
                    for event in events:
                        self.night = apply(self.night, event)
                case protocol.Health():
                    self._clock_offset = news.at - time.monotonic()
                    health = replace(news, at=0.0)  # time passing is no reason to redraw the pages
                    if health == self.health:
                        continue
                    self.health = health
                case _:
                    continue
            self.changed.set()

    @asynccontextmanager
    async def asked(self, request: protocol.Request) -> AsyncIterator[Streams]:
        """A connection on which this request has been made."""
        connection = connect(self.state_dir)
        reader, writer = await asyncio.open_connection(sock=connection, limit=LONGEST_LINE)
        try:
            writer.write(msgspec.json.encode(request) + b"\n")
            yield reader, writer
        finally:
            writer.close()
