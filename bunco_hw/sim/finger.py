"""Under simulation, `bunco-hw press` moves a station's own pin, so the press crosses the link."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable

from bunco_hw.control.protocol import AskPress
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button, Gesture
from bunco_hw.game.night import Night, Phase
from bunco_hw.hal.contracts import PanelContext, Pressed, Report
from bunco_hw.table.gestures import BEGINS

# A station has no bell, so no hold there means more than the shortest.
_TAP, _HOLD = 0.03, BEGINS[Gesture.HOLD] + 0.1


class Finger:
    """Pushes a simulated station's button, and waits for the game's answer to that press."""

    def __init__(self, push: Callable[[int, Button, float], Awaitable[None]]) -> None:
        self._push = push
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._outcomes: dict[int, asyncio.Queue[Outcome]] = {}

    def listening_to(self, context: PanelContext) -> PanelContext:
        """A copy of `context` that also gives each press's outcome to this finger."""

        def report(report: Report) -> None:
            if isinstance(report, Pressed) and report.table in self._outcomes:
                then, outcomes = report.then, self._outcomes[report.table]

                def tell_both(outcome: Outcome) -> None:
                    then(outcome)
                    outcomes.put_nowait(outcome)

                report = report._replace(then=tell_both, by_finger=False)
            context.report(report)

        return context._replace(report=report)

    async def press(self, press: AskPress, night: Night) -> Outcome:
        held = press.gesture is not Gesture.TAP
        async with self._turns[press.table]:
            outcomes = self._outcomes[press.table] = asyncio.Queue()
            try:
                # Shielded, or a client that gave up would leave the button down.
                await asyncio.shield(self._push(press.table, press.button, _HOLD if held else _TAP))
                outcome = await outcomes.get()
                # A hold makes two presses: one going down, and one on release. At a station, the
                # release matters only for a seat button between rounds, when it empties or fills
                # that chair.
                release = await outcomes.get() if held else outcome
                return release if press.button.seat and night.phase is Phase.WAITING else outcome
            finally:
                del self._outcomes[press.table]
