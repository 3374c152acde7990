"""Runs the demo: fast with no terminal, watched, or played from the keyboard."""

import asyncio
import random
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path

from msgspec.structs import replace
from rich.live import Live

from bunco_hw.config.wiring import Wiring
from bunco_hw.daemon.controller import Controller, Options
from bunco_hw.daemon.service import until_stopped
from bunco_hw.demo.keyboard import Keyboard
from bunco_hw.demo.screen import Screen
from bunco_hw.errors import BadInputError
from bunco_hw.game.party import HEAD_TABLE, Party
from bunco_hw.game.reading.status import Status
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.sim.players import Players, Script
from bunco_hw.sim.virtual_time import VirtualLoop
from bunco_hw.web.process import web_process

FRAME_SECONDS = 0.05


def without_phones(wiring: Wiring) -> Wiring:
    """The kit as simulated players use it: a table that would have a phone plays on paper."""
    if HEAD_TABLE in wiring.phone_tables:
        raise BadInputError("the demo's players have no phones. To play on phones, use `party`.")
    return replace(wiring, phones=None)


class Demo:
    """One night on a simulated kit, in a scratch folder."""

    def __init__(
        self, wiring: Wiring, party: Party, script: Script, seed: int, web: tuple[str, int] | None
    ) -> None:
        self.status: Status | None = None  # as the demo ended
        self._wiring = wiring
        self._party = party
        self._script = script
        self._seed = seed
        self._web = web
        self._address = ""

    def fast(self) -> None:
        async def play() -> None:
            async with self._running() as (kit, controller):
                await self._players(kit, controller).play_night()

        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            runner.run(until_stopped(play()))

    def live(self, from_keyboard: bool) -> None:
        # Virtual time here too, so that a seed gives the same night however slow the terminal is.
        with asyncio.Runner(loop_factory=lambda: VirtualLoop(paced=True)) as runner:
            runner.run(until_stopped(self._live(from_keyboard)))

    async def _live(self, from_keyboard: bool) -> None:
        async with self._running() as (kit, controller), asyncio.TaskGroup() as tasks:
            panels = min(controller.night.table_count, self._wiring.table_count)
            keyboard = Keyboard(kit, panels, from_keyboard)
            players = None if from_keyboard else self._players(kit, controller)
            screen = Screen(kit, keyboard, players)
            controller.watch(screen.report)
            fingers = tasks.create_task(players.play_on() if players else keyboard.press_buttons())
            with ExitStack() as terminal:
                if sys.stdin.isatty():
                    terminal.enter_context(keyboard.listening())
                live = terminal.enter_context(
                    Live(screen=True, auto_refresh=False, redirect_stdout=False)
                )
                while not keyboard.quit.is_set():
                    if self._web:
                        code = controller.sign_in.code()
                        notice = f"Open {self._address} or, with code {code}, {self._address}host"
                        if notice != screen.notice and not sys.stdout.isatty():
                            print(notice, flush=True)
                        screen.notice = notice
                    live.update(screen.draw(controller.night, controller.clock.now()), refresh=True)
                    await asyncio.sleep(FRAME_SECONDS)
            fingers.cancel()

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[tuple[SimulatedKit, Controller]]:
        kit = SimulatedKit(self._wiring, random.Random(self._seed))
        with closing(kit), ExitStack() as stack:
            state_dir = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bunco-hw-")))
            if self._web:
                self._address = stack.enter_context(web_process(state_dir, *self._web))
            options = Options(dice=random.Random(self._seed))
            async with kit.daemon(self._party, state_dir, options) as controller:
                try:
                    yield kit, controller
                finally:
                    self.status = controller.status()

    def _players(self, kit: SimulatedKit, controller: Controller) -> Players:
        return Players(kit, lambda: controller.night, random.Random(self._seed), self._script)
