"""Draws the README's pictures of the first kit, from real moments of the demo. Needs Chromium."""

import asyncio
import io
import random
import re
import tempfile
from pathlib import Path

from chromium import screenshot
from draw_head_table import draw_head_table
from rich.console import Console

from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.demo import opening
from bunco_hw.demo.keyboard import Keyboard
from bunco_hw.demo.screen import WIDTH, Screen
from bunco_hw.demo.show import without_phones
from bunco_hw.game.night import Phase
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.sim.players import Players
from bunco_hw.sim.virtual_time import VirtualLoop


async def _play(console: Console, state_dir: Path) -> list[str]:
    """Print the screen at the first Bunco, and return the matrix's dots from a later round."""
    kit = SimulatedKit(without_phones(load_wiring(KITS / "head-table.toml")), random.Random(1))
    async with kit.daemon(opening.PARTY, state_dir) as controller:
        players = Players(kit, lambda: controller.night, random.Random(1), opening.SCRIPT)
        screen = Screen(kit, Keyboard(kit, 1, presses=False), players)
        controller.watch(screen.report)
        playing = asyncio.create_task(players.play_night())
        while controller.night.phase is not Phase.CLOSING:
            await asyncio.sleep(0.1)
        await asyncio.sleep(1.45)  # until "Stop!" has given way to the cheer
        console.print(screen.draw(controller.night, controller.clock.now()))
        while controller.night.rounds_started < 3:
            await asyncio.sleep(1)
        await asyncio.sleep(30)
        playing.cancel()
        return kit.dots(1)


def draw_demo(folder: Path) -> None:
    console = Console(record=True, width=WIDTH, file=io.StringIO(), force_terminal=True)
    with tempfile.TemporaryDirectory() as state, asyncio.Runner(loop_factory=VirtualLoop) as loop:
        dots = loop.run(_play(console, Path(state)))
    # rich's own font would be fetched from the web.
    svg = re.sub(
        r"@font-face \{.*?\}", "", console.export_svg(title="bunco-hw demo"), flags=re.DOTALL
    )
    screenshot(svg.replace("Fira Code", "DejaVu Sans Mono"), folder / "demo.png")
    draw_head_table(dots, folder / "head-table.png")
