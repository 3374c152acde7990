"""The real daemon on a simulated kit, for tests that read "press, wait, look"."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

from msgspec.structs import replace

from bunco_hw.config.wiring import KITS, BellKind, Wiring, load_wiring
from bunco_hw.daemon.service import DEFAULTS
from bunco_hw.game.inputs import Button
from bunco_hw.sim import reading
from bunco_hw.sim.kit import TAP, SimulatedKit
from bunco_hw.sim.virtual_time import VirtualLoop
from tests.support.game import party

# Written apart from the product's font. On seven segments S is 5 and O is 0.
_CHARACTERS = {
    "abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5",
    "acdefg": "6", "abc": "7", "abcdefg": "8", "abcdfg": "9", "abcefg": "A", "cdefg": "b",
    "adef": "C", "deg": "c", "bcdeg": "d", "adefg": "E", "aefg": "F", "acdef": "G",
    "bcefg": "H", "cefg": "h", "ef": "I", "def": "L", "ceg": "n", "cdeg": "o", "abefg": "P",
    "eg": "r", "defg": "t", "bcdef": "U", "cde": "u", "bcdfg": "y",
    "g": "-", "dg": "=", "abeg": "?", "": " ",
}  # fmt: skip


def read(lit):
    """What a person would read from lit segments, with runs of spaces closed up."""
    text = "".join(
        _CHARACTERS["".join(sorted(digit.replace(".", "")))] + ("." if "." in digit else "")
        for digit in lit
    )
    return " ".join(text.split())


def looks(*texts):
    return [text.replace("S", "5").replace("O", "0").replace("Z", "2") for text in texts]


class Room:
    def __init__(
        self,
        state_dir,
        players=12,
        kit="three-tables-gpio",
        bell=None,
        down=(),
        seed=1,
        options=DEFAULTS,
        **rules,
    ):
        wiring = kit if isinstance(kit, Wiring) else load_wiring(KITS / f"{kit}.toml")
        if bell:
            wiring = replace(wiring, bell=replace(wiring.bell, kind=BellKind(bell)))
        self.state_dir = state_dir
        self._options = options
        self.guests = party(players, **rules)
        self.loop = VirtualLoop()
        self.loop.set_exception_handler(lambda _, context: self._errors.append(context))
        self._errors = []
        self._stack = AsyncExitStack()
        try:
            self.run(self._open(wiring, down, seed))
            self.start()
        except BaseException:
            self.kit.close()
            self.loop.close()
            raise

    async def _open(self, wiring, down, seed):
        self.kit = SimulatedKit(wiring, Random(seed))
        for table, button in down:
            pin = self.kit.factory.pin(wiring.button_pins[table, Button(button)])
            pin.drive_low()
            pin.drive_high = lambda: None  # a shorted button beats the pull-up

    def start(self):
        daemon = self.kit.daemon(self.guests, self.state_dir, self._options)
        self.controller = self.run(self._stack.enter_async_context(daemon))

    def stop(self):
        """Only the daemon: any stations stay on."""
        self.run(self._stack.aclose())

    def close(self):
        if not self.loop.is_closed():
            try:
                self.stop()
            finally:
                self.kit.close()
                self.loop.close()

    def run(self, coroutine):
        result = self.loop.run_until_complete(coroutine)
        assert not self._errors
        return result

    def wait(self, seconds):
        self.run(asyncio.sleep(seconds))

    def error_within(self, seconds):
        """The exception that would have stopped the daemon."""
        self.loop.run_until_complete(asyncio.sleep(seconds))
        return self._errors.pop()["exception"]

    def stall(self, seconds):
        """Time passes while the loop does nothing."""
        self.loop._jumping.now += seconds

    def press(self, phrases, seconds=TAP):
        for phrase in phrases.split(","):
            table, button = phrase.split()
            self.run(self.kit.press(int(table), Button(button), seconds))

    def move(self, phrase, down):
        table, button = phrase.split()
        self.run(self.kit.move(int(table), Button(button), down))
        self.wait(0.01)

    def text(self, table):
        return read(self.kit.lit(table))

    def screen(self, table):
        """A box's screen, as read from its chip's memory."""
        return reading.read(self.kit.boxes[table].chip)

    def watch(self, table, seconds):
        """Each different thing that a display shows, in order, without its blinks."""
        seen = []
        for _ in range(round(seconds / 0.1)):
            if (text := self.text(table)) and text not in seen:
                seen.append(text)
            self.wait(0.1)
        return seen

    def strikes(self):
        """(when, how long, pitch) of each time the bell's pin was on since the last call."""
        changes = list(self.kit.bell_pin.changes)
        assert not self.kit.bell_pin.state, "still sounding"
        self.kit.bell_pin.changes.clear()
        return [
            (on.at, round(off.at - on.at, 4), on.hertz)
            for on, off in zip(changes[::2], changes[1::2], strict=True)
        ]

    @property
    def night(self):
        return self.controller.night

    @property
    def status(self):
        return self.controller.status()

    @property
    def scores(self):
        return [table.scores for table in self.status.tables]
