"""The daemon and its boxes on a shared, lossy channel: python -m tests.bench.radio [TABLES]

Time is virtual, since one computer cannot be a hundred boxes. The processor time that the daemon
really takes is added to it.
"""

import asyncio
import logging
import math
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import repeat
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.game.inputs import SEAT_BUTTONS, Button
from bunco_hw.hal.radio.dongle import DonglePort
from bunco_hw.hal.radio.link import BoxLink
from bunco_hw.hal.radio.panel import RadioPanel
from bunco_hw.journal.writer import JournalWriter
from bunco_hw.sim import reading
from bunco_hw.sim.cordless import Cordless
from bunco_hw.sim.kit import TAP, SimulatedKit
from firmware_config.station.font import DIGITS, HEIGHTS
from firmware_config.station.sounds import RINGS
from tests.bench.hall import SHARE, verdict
from tests.bench.hall_daemon import PRESS_EVERY
from tests.bench.measuring import percentile
from tests.bench.radio_air import SharedAir, SlowBox
from tests.soak.rig.mortal import SlowDiskLoop
from tests.support.game import party

SIZES = (100, 3)
PRESS_TARGET, BELL_TARGET = 0.1, 0.05
PLAY_SECONDS, BELLS = 60, 100
COMMIT = 0.01  # an SD card's, as a guess
DAEMONS_WORK = ((DonglePort, "hear"), (BoxLink, "_speak"), (JournalWriter, "_written"))


class Table:
    """Presses at random moments, and reads its screen for the new score."""

    def __init__(self, box, chance):
        self.delays, self.awaited = [], []
        self._box, self._chance = box, chance
        self._loop = asyncio.get_running_loop()
        box.drew = self._drew

    async def play(self, timed_until):
        scores = [0, 0]
        while True:
            await asyncio.sleep(TAP + self._chance.expovariate(1 / (PRESS_EVERY - 2 * TAP)))
            seat = self._chance.randint(1, 4)
            scores[(seat - 1) % 2] += 1
            if self._loop.time() < timed_until:
                self.awaited.append((self._loop.time(), "{} {}".format(*scores)))
            self._box.set(SEAT_BUTTONS[seat], True)
            await asyncio.sleep(TAP)
            self._box.set(SEAT_BUTTONS[seat], False)

    def _drew(self, window):
        if self.awaited and window.height == HEIGHTS[DIGITS]:
            lines, scores = reading.read(self._box.chip).middle, [it for _, it in self.awaited]
            for shown in set(lines) & set(scores):
                count = scores.index(shown) + 1  # a later score shows the earlier presses too
                self.delays += [self._loop.time() - at for at, _ in self.awaited[:count]]
                del self.awaited[:count]


def heard_after(box, rung_at, ring):
    pitch = RINGS[ring][0][2]  # the first note of neither ring is in any other sound of this play
    return next((at for at, it in box.notes if it == pitch and at >= rung_at), math.inf) - rung_at


def charged(loop, method):
    """The method, which now moves the clock on by the processor time that it takes."""

    def timed(*args):
        began = time.thread_time()
        method(*args)
        loop._jumping.now += time.thread_time() - began

    return timed


def print_delays(title, delays, target):
    p99 = percentile(delays, SHARE)
    print(
        f"  {title}, p99 of {len(delays)}: {p99 * 1000:.0f} ms, {p99 / target:.2f} x the target"
        f" (p50 {percentile(delays, 0.5) * 1000:.0f}, worst {max(delays) * 1000:.0f};"
        f" target {target * 1000:.0f}: {verdict(p99, target)})"
    )


async def commit(write):
    await asyncio.sleep(COMMIT)
    write()


async def measure(table_count, folder):
    loop, chance, rung = asyncio.get_running_loop(), Random(1), []
    loop.disks, ring = repeat(commit), RadioPanel.ring
    wiring = load_wiring(KITS / "hall-radio.toml")
    wiring = replace(wiring, radio=replace(wiring.radio, last_table=table_count))
    with ExitStack() as stack:
        stack.enter_context(patch("bunco_hw.sim.kit.Cordless", partial(Cordless, air=SharedAir)))
        stack.enter_context(patch("bunco_hw.sim.cordless.SimulatedBox", SlowBox))
        noted = lambda panel, it: (rung.append((loop.time(), it)), ring(panel, it))  # noqa: E731
        stack.enter_context(patch.object(RadioPanel, "ring", noted))
        for owner, name in DAEMONS_WORK:
            stack.enter_context(patch.object(owner, name, charged(loop, getattr(owner, name))))
        kit = stack.enter_context(closing(SimulatedKit(wiring, chance)))
        air = kit.cordless.air
        guests = party(4 * table_count, after_bell="any-seat", grace_seconds=3600)  # none closes
        async with kit.daemon(guests, folder) as controller:
            await kit.boxes_joined()
            joined_in = loop.time()
            await asyncio.sleep(2)
            await kit.press(1, Button.BELL)
            await asyncio.sleep(3)
            tables = [Table(box, chance) for number, box in kit.boxes.items() if number > 1]
            began, busy = loop.time(), air.busy_seconds
            playing = [asyncio.create_task(it.play(began + PLAY_SECONDS)) for it in tables]
            await asyncio.sleep(PLAY_SECONDS + 1)
            share = (air.busy_seconds - busy) / (loop.time() - began)
            rung.clear()
            for _ in range(BELLS // 2):  # the room plays on, and every screen changes at each
                await kit.press(1, Button.BELL, seconds=chance.uniform(2.1, 2.3))
                await asyncio.sleep(chance.uniform(1, 2))
                await kit.press(1, Button.UNDO)  # unlocks the table
                await kit.press(1, Button.UNDO)  # takes the bell back, which rings too
            await asyncio.sleep(2)
            assert len(rung) == BELLS
            faults = controller.status().faults
            for task in playing:
                task.cancel()

    print(f"{table_count} tables by radio")
    presses = [delay for it in tables for delay in it.delays + [math.inf] * len(it.awaited)]
    print_delays("Press to its screen", presses, PRESS_TARGET)
    bells = [max(heard_after(box, *each) for box in kit.boxes.values()) for each in rung]
    print_delays("Bell to the last table to hear it", bells, BELL_TARGET)
    collided = air.counts["collided"] / air.counts.total()
    print(f"  The air was {share:.0%} busy in play; {collided:.1%} of all frames collided")
    print(f"  Every box had joined {joined_in:.1f} s after the start")
    for fault in faults:
        print(f"  Fault: {fault}")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for size in map(int, sys.argv[1:] or SIZES):
        with (
            tempfile.TemporaryDirectory() as scratch,
            asyncio.Runner(loop_factory=SlowDiskLoop) as runner,
        ):
            runner.run(measure(size, Path(scratch)))
