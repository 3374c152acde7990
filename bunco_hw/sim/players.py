"""Simulated guests: they roll fair dice, and press the kit's buttons as the manual says."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from itertools import cycle

from bunco_hw.game.dice import FACES, Faces, Roll, judge, mini_steps
from bunco_hw.game.inputs import SEAT_BUTTONS, Button
from bunco_hw.game.night import Night, Phase, Side, Table, TableState
from bunco_hw.game.party import HEAD_TABLE, SEATS
from bunco_hw.game.rules import AfterBell, Rules
from bunco_hw.sim.kit import SimulatedKit

ROLL_SECONDS = (0.7, 1.3)
FIRST_BELL_SECONDS = 3.0
CHANGING_SEATS_SECONDS = 18  # long enough for the displays to go through the seating once
_WHOLE_TURN = (AfterBell.FINISH_TURN, AfterBell.ANY_SEAT)


def buttons_for(rules: Rules, target: int, faces: Faces, seat: int) -> list[Button]:
    roll, points = judge(rules, target, faces)
    if roll.kind.claim is None:
        return [] if rules.results_only else [SEAT_BUTTONS[seat]] * points
    if roll is Roll.BUNCO:
        return [Button.BUNCO, SEAT_BUTTONS[seat]]
    return [*[Button.MINI] * (mini_steps(rules, target).index(roll) + 1), SEAT_BUTTONS[seat]]


class Players:
    """The guests at every table. They read `night` for what real ones would hear and see."""

    def __init__(
        self, kit: SimulatedKit, night: Callable[[], Night], chance: random.Random
    ) -> None:
        self.last_roll: dict[int, tuple[int, Faces]] = {}  # by table: the seat and its dice
        self._kit = kit
        self._night = night
        self._chance = chance

    async def play_on(self) -> None:
        """Play for ever, since a host's page may take an end back or begin another night."""
        while True:
            await self.play_night()

    async def play_night(self) -> None:
        await asyncio.sleep(FIRST_BELL_SECONDS)
        await self._kit.boxes_joined()
        while self._night().phase is not Phase.FINISHED:
            if self._night().phase is Phase.WAITING:
                await self._kit.press(HEAD_TABLE, Button.BELL)
            async with asyncio.TaskGroup() as tables:
                for number in range(1, self._night().table_count + 1):
                    # Each table has its own dice, so that a seed gives the same night in whatever
                    # order the tables take their turns.
                    play = self._count_aloud if self._night().rules.results_only else self._play
                    tables.create_task(play(number, random.Random(self._chance.random())))
            self.last_roll.clear()
            for _ in range(CHANGING_SEATS_SECONDS):
                await asyncio.sleep(1 if self._night().phase is Phase.WAITING else 0)

    def _table(self, number: int) -> Table | None:
        """A table, or None if no round is in play or the table is not in it."""
        night = self._night()
        on = night.in_play and number <= night.table_count
        return night.this_round.table(number) if on else None

    async def _play(self, number: int, chance: random.Random) -> None:
        turns, rules = cycle(SEATS), self._night().rules
        seat, may_finish = next(turns), True
        while table := self._table(number):
            tied = table.state is TableState.TIED
            may_finish = may_finish or table.state is TableState.OPEN
            if not table.plays(seat) or (tied and seat not in table.leaders):
                seat = next(turns)
                continue
            await asyncio.sleep(chance.uniform(*ROLL_SECONDS))
            if (table := self._table(number)) is None or table.state is TableState.DECIDED:
                continue
            finishing = table.state is TableState.FINISHING
            if finishing and not may_finish:
                continue
            passes = await self._roll(table, seat, chance)
            if finishing:
                may_finish = rules.after_bell in _WHOLE_TURN and not passes
            if passes:
                seat = next(turns)

    async def _count_aloud(self, number: int, chance: random.Random) -> None:
        """Play a round in which the table keeps its own score, and then says who won."""
        turns, rules, points = cycle(SEATS), self._night().rules, Counter[Side]()
        seat = next(turns)
        while table := self._table(number):
            await asyncio.sleep(chance.uniform(*ROLL_SECONDS))
            side = next(side for side in table.sides if seat in side)
            ((leaders, top),) = points.most_common(1) or [(table.sides[0], 0)]
            if (table := self._table(number)) is None or table.state is TableState.DECIDED:
                continue
            if table.state is not TableState.OPEN:
                await self._kit.press(number, SEAT_BUTTONS[leaders[0]])
            elif number == HEAD_TABLE and top >= rules.goal:
                await self._kit.press(number, Button.BELL)
            elif table.plays(seat):
                passes = await self._roll(table, seat, chance)
                target = self._night().this_round.target
                points[side] += judge(rules, target, self.last_roll[number][1])[1]
                seat = next(turns) if passes else seat
            else:
                seat = next(turns)

    async def _roll(self, table: Table, seat: int, chance: random.Random) -> bool:
        """Roll once and enter it. True if the dice pass on."""
        rules, target = self._night().rules, self._night().this_round.target
        if rules.electronic:
            await self._kit.press(table.number, SEAT_BUTTONS[table.turn])
            return False
        faces = tuple(chance.choice(FACES) for _ in range(3))
        self.last_roll[table.number] = seat, faces
        for button in buttons_for(rules, target, faces, seat):
            await self._kit.press(table.number, button)
        return judge(rules, target, faces)[0].kind.passes_dice(rules)
