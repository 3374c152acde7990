"""The keyboard as a panel."""

import asyncio
from contextlib import AbstractContextManager

from bunco_hw.game.inputs import SEAT_BUTTONS, Button, Gesture
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.platforms import system
from bunco_hw.sim.kit import TAP, SimulatedKit
from bunco_hw.table.gestures import BEGINS

_TABLE_KEYS = {str(seat): button for seat, button in SEAT_BUTTONS.items()} | {
    "m": Button.MINI,
    "b": Button.BUNCO,
    "u": Button.UNDO,
}
# A terminal does not report a key's release, so each hold has a key of its own.
_BELL_KEYS = {" ": TAP, "h": BEGINS[Gesture.HOLD] + 0.5, "l": BEGINS[Gesture.LONG_HOLD] + 0.8}
_ARROWS = {"\x1b[A": "-", "\x1bOA": "-", "\x1b[Z": "-", "\x1b[B": "\t", "\x1bOB": "\t"}
_STEPS = {"\t": 1, "-": -1}


class Keyboard:
    """Turns keys into presses of the simulated kit's buttons."""

    def __init__(self, kit: SimulatedKit, table_count: int, presses: bool) -> None:
        self.table = HEAD_TABLE
        self.quit = asyncio.Event()
        self._kit = kit
        self._table_count = table_count
        self._presses = presses
        self._typed: asyncio.Queue[tuple[int, Button, float]] = asyncio.Queue()

    def type(self, text: str) -> None:
        for sequence, key in _ARROWS.items():
            text = text.replace(sequence, key)
        # Ignore everything from any other escape sequence on, or its letters would be taken for
        # keys.
        for key in text.partition("\x1b")[0].lower():
            if key == "q":
                self.quit.set()
            elif key in _STEPS:
                self.table = (self.table - 1 + _STEPS[key]) % self._table_count + 1
            elif not self._presses:
                continue
            elif key in _TABLE_KEYS:
                self._typed.put_nowait((self.table, _TABLE_KEYS[key], TAP))
            elif key in _BELL_KEYS:
                self._typed.put_nowait((HEAD_TABLE, Button.BELL, _BELL_KEYS[key]))

    async def press_buttons(self) -> None:
        """Press the typed buttons one at a time, so that fast typing is not taken for bounce."""
        while True:
            await self._kit.press(*await self._typed.get())

    def listening(self) -> AbstractContextManager[None]:
        return system.reading_keys(asyncio.get_running_loop(), lambda text: self.type(text or "q"))
