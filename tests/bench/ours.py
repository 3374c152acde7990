"""The daemon as a contender: python -m tests.bench.ours bell|press|nights STATE_DIR [WIRING]"""

import asyncio
import random
import sys
import time
from pathlib import Path

from bunco_hw.config.party import load_party
from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.daemon.log import log_to_stderr
from bunco_hw.game.inputs import Button
from bunco_hw.hal.header.contacts import Change
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.sim.players import Players
from bunco_hw.sim.virtual_time import VirtualLoop
from bunco_hw.table.sounds import TUNES, Note
from tests.bench.measuring import GAP, Stopwatch, rss_mib, serve

measure, state_dir = sys.argv[1], Path(sys.argv[2])
wiring = load_wiring(Path(sys.argv[3]) if sys.argv[3:] else KITS / "three-tables-gpio.toml")


async def presses():
    loop, kit, watch = asyncio.get_running_loop(), SimulatedKit(wiring), Stopwatch()
    # Short tunes, or each ring would queue behind the last.
    TUNES.update(dict.fromkeys(TUNES, (Note(0.001, 0, 440),)))
    async with kit.daemon(load_party(None, wiring), state_dir) as controller:
        debounced = controller.panels._panels[0]._changed

        def move(table, button, down):
            loop.call_soon_threadsafe(debounced, Change(loop.time(), table, button, down))

        def tap(table, *buttons):
            for button in buttons:
                move(table, button, True)
                move(table, button, False)
                time.sleep(GAP)

        def to_the_bell():
            """The point that makes 21 at the head table, until the bell's pin goes on."""
            return watch.time(
                lambda: move(1, Button.SEAT1, True),
                lambda: (move(1, Button.SEAT1, False), tap(1, Button.UNDO, Button.UNDO)),
            )

        def cost():
            """Processor time of every thread, for a point and its undo."""
            before = time.process_time()
            tap(2, Button.SEAT1, Button.UNDO)
            return (time.process_time() - before) / 2

        switch = kit.bell_pin._set_state
        kit.bell_pin._set_state = lambda level: (switch(level), level and watch.stop())
        if measure == "bell":
            await asyncio.to_thread(tap, 1, Button.BELL, *[Button.MINI, Button.SEAT1] * 4)
        await asyncio.to_thread(serve, to_the_bell if measure == "bell" else cost)


async def nights():
    kit, sizes = SimulatedKit(wiring), []
    async with kit.daemon(load_party(None), state_dir) as controller:
        for seed in range(10):
            await Players(kit, lambda: controller.night, random.Random(seed)).play_night()
            await asyncio.sleep(60)  # the prizes are handed out
            sizes.append(rss_mib())
            await kit.press(1, Button.BELL, 7)
    serve(lambda: sizes)


log_to_stderr()
with asyncio.Runner(loop_factory=VirtualLoop if measure == "nights" else None) as runner:
    runner.run(nights() if measure == "nights" else presses())
