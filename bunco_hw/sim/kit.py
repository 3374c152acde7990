"""A whole kit on gpiozero's mock pins, with buttons that bounce."""

import asyncio
import random
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from gpiozero import Factory
from gpiozero.pins.mock import MockFactory, MockPWMPin

from bunco_hw.config.wiring import Wiring
from bunco_hw.control.protocol import AskPress, Request
from bunco_hw.daemon.controller import Controller, Options
from bunco_hw.daemon.requests import Reply
from bunco_hw.daemon.service import DEFAULTS, listening, running
from bunco_hw.errors import BuncoError
from bunco_hw.game.inputs import Button
from bunco_hw.game.party import Party
from bunco_hw.hal.contracts import Kit, PanelContext
from bunco_hw.hal.panels import open_panels
from bunco_hw.journal.writer import WorkerThread
from bunco_hw.platforms import system
from bunco_hw.sim.cordless import Cordless
from bunco_hw.sim.finger import Finger
from bunco_hw.sim.hall import Hall
from bunco_hw.sim.matrix import BLOCKS_A_BOARD, BOARDS
from bunco_hw.sim.max7219 import ChipChain
from bunco_hw.sim.speaker import SimulatedSpeaker
from bunco_hw.sim.station import SimulatedBoard
from bunco_hw.sim.virtual_time import VirtualLoop
from firmware_config.station.station import Station

BOUNCE = 0.005
TAP = 0.06
CHANGES_KEPT = 256


class Change(NamedTuple):
    """A change of a pin's level."""

    at: float
    level: float
    hertz: int | None


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that keeps the loop's time, and a history of bounded length."""

    def __init__(self, factory: Factory, info: Any) -> None:
        self.changes: deque[Change] = deque(maxlen=CHANGES_KEPT)
        self._frequency = None
        super().__init__(factory, info)

    def _change_state(self, value: float) -> bool:
        if self._state == value:  # type: ignore[has-type]
            return False
        self._state, self._last_change = value, self.factory.loop.time()
        self.changes.append(Change(self._last_change, value, self._frequency))
        return True


class _Pins(MockFactory):  # type: ignore[misc]
    """The mock pins, with the display chips on their SPI."""

    def __init__(self, loop: asyncio.AbstractEventLoop, chain: ChipChain) -> None:
        super().__init__(pin_class=_Pin)
        self.loop = loop
        self._chain = chain

    def spi(self, **pins: int | None) -> ChipChain:
        return self._chain


class SimulatedKit:
    """The pins, chips, stations and boxes of a wiring file, and a way to press and read them."""

    def __init__(self, wiring: Wiring, chance: random.Random | None = None) -> None:
        if (wiring.stations or wiring.radio) and not system.HAS_SERIAL_DESCRIPTORS:
            raise BuncoError("stations and boxes can be simulated only on Linux or a Mac.")
        self.wiring = wiring
        self._boards = wiring.display.boards if wiring.display else ()
        self.chain = ChipChain(len(self._boards) * (BLOCKS_A_BOARD if wiring.has_matrix else 1))
        # How the matrix boards are really wired. A test may fit others than the file names.
        self.matrix_board = BOARDS[wiring.display.orientation if wiring.display else 1]
        self.factory = _Pins(asyncio.get_running_loop(), self.chain)
        self._chance = chance or random.Random()
        self._pins = {key: self.factory.pin(pin) for key, pin in wiring.button_pins.items()}
        self.bell_pin = self.factory.pin(wiring.bell_pin) if wiring.bell_pin else None
        self.speaker = SimulatedSpeaker()  # it is used only if the wiring file has a speaker
        self.hall = Hall(wiring, self._chance) if wiring.stations else None
        self.stations = self.hall.stations if self.hall else {}
        on_ports = self.hall.wiring if self.hall else wiring
        self.cordless = Cordless(on_ports, self._chance) if wiring.radio else None
        self.boxes = self.cordless.boxes if self.cordless else {}
        self._on_ports = self.cordless.wiring if self.cordless else on_ports
        self._finger = Finger(self.press)

    def close(self) -> None:
        if self.hall:
            self.hall.close()
        if self.cordless:
            self.cordless.close()

    def board(self, table: int) -> SimulatedBoard[Station] | None:
        """A table's station or box."""
        return self.stations.get(table) or self.boxes.get(table)

    @asynccontextmanager
    async def daemon(
        self, party: Party, state_dir: Path, options: Options = DEFAULTS
    ) -> AsyncIterator[Controller]:
        """The real daemon on this kit."""
        loop, wiring = self.factory.loop, self._on_ports
        worker = loop.worker if isinstance(loop, VirtualLoop) else WorkerThread
        async with (
            running(wiring, party, state_dir, options, self.open_panels, worker) as controller,
            listening(controller, state_dir, partial(self.answer, controller)),
        ):
            yield controller

    def open_panels(self, wiring: Wiring, context: PanelContext) -> AbstractContextManager[Kit]:
        """Open the real panels on this kit's mock pins.

        In virtual time the bell's timers run on the loop, since a thread would keep real time.
        """
        loop = self.factory.loop
        bell_timers = loop if isinstance(loop, VirtualLoop) else None
        context = self._finger.listening_to(context) if self.stations or self.boxes else context
        return open_panels(wiring, context, self.factory, bell_timers, self.speaker.open)

    async def answer(self, controller: Controller, request: Request) -> Reply:
        """Answer the control socket. A press at a station is made on that station's own pin."""
        match request:
            case AskPress(table, button) if self.board(table) and button is not Button.BELL:
                return await self._finger.press(request, controller.night)
        return await controller.answer(request)

    async def boxes_joined(self) -> None:
        """Wait until no box is still looking for the daemon."""
        while not all(
            box.firmware and box.firmware.link.has_met_a_pi for box in self.boxes.values()
        ):
            await asyncio.sleep(TAP)

    def lit(self, table: int) -> list[str]:
        """The lit segments of a table's display, digit by digit."""
        if table in self.stations:
            return self.stations[table].chain.lit(0)
        if table not in self._boards or self.wiring.has_matrix:
            return []
        return self.chain.lit(self._boards.index(table))

    def dots(self, table: int) -> list[str]:
        """The eight rows of a table's matrix, with "#" for each lit dot. Empty if it has none."""
        if table not in self._boards or not self.wiring.has_matrix:
            return []
        first = self._boards.index(table)
        boards = len(list(takewhile(table.__eq__, self._boards[first:])))
        chips = self.chain.chips[first * BLOCKS_A_BOARD : (first + boards) * BLOCKS_A_BOARD]
        return self.matrix_board.dots(chips)

    def is_down(self, table: int, button: Button) -> bool:
        if board := self.board(table):
            return board.is_pushed(button)
        return not self._pins[table, button].state

    def set(self, table: int, button: Button, down: bool) -> None:
        """One raw edge."""
        if board := self.board(table):
            board.set(button, down)
        else:
            pin = self._pins[table, button]
            (pin.drive_low if down else pin.drive_high)()

    async def move(self, table: int, button: Button, down: bool) -> None:
        """Push or let go, with up to BOUNCE of chatter."""
        bounces = self._chance.randrange(3)
        for level in (down, not down) * bounces:
            self.set(table, button, level)
            await asyncio.sleep(self._chance.uniform(0, BOUNCE / (2 * bounces)))
        self.set(table, button, down)

    async def press(self, table: int, button: Button, seconds: float = TAP) -> None:
        await self.move(table, button, True)
        await asyncio.sleep(seconds)
        await self.move(table, button, False)
        await asyncio.sleep(TAP)
