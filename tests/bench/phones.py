"""A hall of phones at play beside 400 viewers, all on loopback: python -m tests.bench.phones"""

import asyncio
import json
import os
import random
import signal
import sys
import tempfile
import threading
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

import aiohttp

from bunco_hw.config.wiring import KITS
from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskPasses
from bunco_hw.journal.format import FIRST_PHONE
from tests.bench.measuring import Contender, percentile
from tests.bench.viewers_crowd import Crowd
from tests.support.program import Daemons

VIEWERS, TABLES = 400, 100
TAPS_A_MINUTE = 25  # at each table, as in the stations' benchmark
BELLS, BELL_GAP = 60, 0.6


class Phone:
    """A table's page, as far as the wire goes."""

    def __init__(self, socket):
        self.socket, self.taps, self.rung = socket, 0, asyncio.Queue()
        self.heard = asyncio.Event()

    async def listen(self):
        quiet_at = 0
        async for message in self.socket:
            self.told, self.heard_at = json.loads(message.data), time.perf_counter()
            self.heard.set()
            if "ring" in self.told:
                self.rung.put_nowait(self.heard_at)
            if self.told["now"] > quiet_at + 0.3:
                await self.socket.send_json({"type": "quiet", "at": (quiet_at := self.told["now"])})

    async def tap(self, **means):
        """Returns how long it took to be saved."""
        self.taps, began = self.taps + 1, time.perf_counter()
        at, knew_of = self.told["now"] + began - self.heard_at, self.told["saved_until"]
        about = {"number": self.taps, "at": at, "knew_of": knew_of, "night": 1, "round": 1}
        await self.socket.send_json({"type": "tap", **about, "means": means})
        while self.told["saved"] < self.taps:
            self.heard.clear()
            await self.heard.wait()
        return self.heard_at - began

    async def play(self, chance, samples):
        while True:
            await asyncio.sleep(chance.expovariate(TAPS_A_MINUTE / 60))
            samples.append(await self.tap(type="Enter", seat=chance.randint(1, 4)))


@asynccontextmanager
async def hall(state_dir, port, taps):
    """A phone at every table. All but the head table's are playing."""
    async with AsyncExitStack() as stack:
        site = f"http://127.0.0.1:{port}"
        session = aiohttp.ClientSession(site, connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(session)
        phones, chance = [], random.Random(1)
        for table, card in enumerate(ask(state_dir, AskPasses(), list[str]), 1):
            socket = await session.ws_connect(f"/tables/{table}/link", origin=site)
            await socket.send_json({"phone": FIRST_PHONE, "table_pass": card})
            phones.append(phone := Phone(socket))
            stack.callback(asyncio.create_task(phone.listen()).cancel)
            await phone.heard.wait()
        for phone in phones[1:]:
            stack.callback(asyncio.create_task(phone.play(chance, taps)).cancel)
        yield phones


async def taps_and_bells(state_dir, port):
    taps, bells = [], []
    async with hall(state_dir, port, taps) as phones:
        for turn in range(BELLS + 1):
            began = time.perf_counter()
            await phones[0].tap(type=("TakeBackBell", "Stop")[turn % 2] if turn else "Start")
            bells.append(max([await phone.rung.get() for phone in phones]) - began)
            await asyncio.sleep(BELL_GAP)
    for what, samples in (
        ("A tap, until it is confirmed", taps),
        ("The bell to the last phone", bells),
    ):
        p50, p99 = (percentile(samples, share) * 1000 for share in (0.5, 0.99))
        print(f"{what}: p50 {p50:.0f} ms, p99 {p99:.0f} ms (target 100; {len(samples)} of them)")


async def press_to_pin(watched, alone, state_dir, crowd):
    """Two daemons take turns. The web process is paused for the one that has no phones."""
    with_phones, without = [], []
    async with hall(state_dir, crowd.port, []):
        for _ in range(BELLS):
            await asyncio.sleep(BELL_GAP)
            with_phones += await asyncio.to_thread(watched.samples, 1)
            await asyncio.sleep(BELL_GAP / 2)
            crowd.web.send_signal(signal.SIGSTOP)
            without += await asyncio.to_thread(alone.samples, 1)
            crowd.web.send_signal(signal.SIGCONT)
    for name, share in ("p50", 0.5), ("p90", 0.9):
        ours, base = (percentile(each, share) * 1000 for each in (with_phones, without))
        print(
            f"Press to bell pin, {name}: {ours / base:.2f} x with none"
            f" ({ours:.2f} and {base:.2f} ms)"
        )


def main(folder):
    (wiring := folder / "hall.toml").write_text(f"[phones]\nlast_table = {TABLES}")
    (party := folder / "party.toml").write_text('after_bell = "any-seat"')
    with Daemons(folder / "hall") as daemons:
        log = daemons.start("--wiring", wiring, "--party", party).stderr
        threading.Thread(target=log.read, daemon=True).start()  # a full pipe would stop it
        with Crowd(daemons.state_dir, VIEWERS) as crowd, crowd.reading():
            asyncio.run(taps_and_bells(daemons.state_dir, crowd.port))

    wiring.write_text((KITS / "one-table.toml").read_text() + wiring.read_text())

    def daemon(name):
        command = [sys.executable, "-m", "tests.bench.ours", "bell", folder / name, wiring]
        return closing(Contender(command, folder))

    with (
        daemon("watched") as watched,
        daemon("alone") as alone,
        Crowd(folder / "watched", VIEWERS) as crowd,
        crowd.reading(),
    ):
        asyncio.run(press_to_pin(watched, alone, folder / "watched", crowd))


if __name__ == "__main__":
    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    # Beside the checkout: /tmp may be in memory, where a commit costs nothing.
    Path(".bench").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=".bench") as scratch:
        main(Path(scratch).absolute())
