"""The benchmark's Pi: the real daemon in a process of its own, and a host at the head table."""

import asyncio
import random
import sys
import time

from msgspec.structs import replace

from bunco_hw.daemon.log import log_to_stderr
from bunco_hw.daemon.service import daemon, until_stopped
from bunco_hw.game.inputs import Button
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.hal.stations.bus import SETTLES_AFTER
from bunco_hw.hal.stations.panel import StationPanel
from bunco_hw.sim.kit import SimulatedKit
from tests.support.game import party

PRESS_EVERY = 60 / 25
PLAY_SECONDS, RINGING_SECONDS = 35, 15


def run(wiring, folder, pipe):
    """Sends the time at which play begins, and in the end what it measured."""
    with (folder / "daemon.log").open("w") as sys.stderr:
        log_to_stderr()
        pipe.send(asyncio.run(until_stopped(_host(wiring, folder / "state", pipe))))


async def _host(wiring, state_dir, pipe):
    kit = SimulatedKit(replace(wiring, stations=None))

    async def tap(*buttons):
        for button in buttons:
            await kit.press(HEAD_TABLE, button)

    guests = party(4 * wiring.table_count)
    async with daemon(wiring, guests, state_dir, panels=kit.open_panels) as controller:
        found_in = await _find_all(controller)
        await tap(Button.BELL)
        await asyncio.sleep(SETTLES_AFTER)  # as a room that has been switched on for a while

        began, used = time.monotonic(), time.process_time()
        pipe.send(began)
        while time.monotonic() < began + PLAY_SECONDS:
            for button in (Button.SEAT2, Button.UNDO):
                await asyncio.gather(tap(button), asyncio.sleep(PRESS_EVERY))
        core = (time.process_time() - used) / (time.monotonic() - began)

        rung = _note_rings()
        await tap(*[Button.MINI, Button.SEAT1] * 4)
        ends = time.monotonic() + RINGING_SECONDS
        while time.monotonic() < ends:  # the 21st point rings, and taking it back rings again
            for buttons in ([Button.SEAT1], [Button.UNDO, Button.UNDO]):
                await tap(*buttons)
                await asyncio.sleep(random.uniform(0.05, 0.25))
        await asyncio.sleep(0.5)
        return found_in, core, rung, controller.faults.messages


async def _find_all(controller):
    began = time.monotonic()
    async with asyncio.timeout(60):
        while not all(station.online for station in controller.status().stations):
            await asyncio.sleep(0.05)
    return time.monotonic() - began


def _note_rings():
    """As the stations' driver is told, which is straight after the Pi's own bell is switched on."""
    rung, ring = [], StationPanel.ring
    StationPanel.ring = lambda it, which: (rung.append((time.monotonic(), which)), ring(it, which))
    return rung
