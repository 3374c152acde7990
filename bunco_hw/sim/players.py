"""Simulated guests: they roll fair dice, and press the kit's buttons as the manual says."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from bunco_hw.game.dice import FACES, Faces, Roll, judge, mini_steps
from bunco_hw.game.inputs import SEAT_BUTTONS, Button
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE, SEATS
from bunco_hw.game.rules import AfterBell, Rules
from bunco_hw.game.table import Side, Table, TableState
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.table.night_views import NightViews

ROLL_SECONDS = (0.7, 1.3)
CHANGING_SEATS_SECONDS = 18  # long enough for the displays to go through the seating once
_WHOLE_TURN = (AfterBell.FINISH_TURN, AfterBell.ANY_SEAT)


def buttons_for(rules: Rules, target: int, faces: Faces, seat: int) -> list[Button]:
    roll, points = judge(rules, target, faces)
    if roll.kind.claim is None:
        return [SEAT_BUTTONS[seat]] * points
    if roll is Roll.BUNCO:
        return [Button.BUNCO, SEAT_BUTTONS[seat]]
    return [*[Button.MINI] * (mini_steps(rules, target).index(roll) + 1), SEAT_BUTTONS[seat]]


@dataclass(frozen=True)
class Script:
    """How soon the players act, and any throws that are not left to chance."""

    first_bell_seconds: float = 3.0
    first_report_seconds: float = 0.0  # into a scripted round, before any slip is reported
    reporting_seconds: float = 2.5  # long enough to read what the head panel asks
    # By table, the throws with which its first round begins.
    first_throws: Mapping[int, Sequence[Faces]] = field(default_factory=dict)


UNSCRIPTED = Script()


@dataclass
class Slip:
    """What a table on paper has written down in one round."""

    points: Counter[Side] = field(default_factory=Counter)
    triples: list[tuple[int, Faces]] = field(default_factory=list)  # each with its roller's seat

    def winners(self) -> Side | None:
        """The side that leads, or None while that is a tie."""
        top = max(self.points.values(), default=0)
        leaders = [side for side, points in self.points.items() if points == top]
        return leaders[0] if top and len(leaders) == 1 else None


class Players:
    """The guests at every table. They read `night` for what real ones would hear and see."""

    def __init__(
        self,
        kit: SimulatedKit,
        night: Callable[[], Night],
        chance: random.Random,
        script: Script = UNSCRIPTED,
    ) -> None:
        self.last_roll: dict[int, tuple[int, Faces]] = {}  # by table: the seat and its dice
        self.slips: dict[tuple[int, int], Slip] = {}  # by round and table
        self._kit = kit
        self._night = night
        self._chance = chance
        self._script = script
        self._scripted: dict[int, Iterator[Faces]] = {
            number: iter(throws) for number, throws in script.first_throws.items()
        }

    async def play_on(self) -> None:
        """Play for ever, since a host's page may take an end back or begin another night."""
        while True:
            await self.play_night()

    async def play_night(self) -> None:
        await asyncio.sleep(self._script.first_bell_seconds)
        await self._kit.boxes_joined()
        while self._night().phase is not Phase.FINISHED:
            if self._night().phase is Phase.WAITING:
                await self._kit.press(HEAD_TABLE, Button.BELL)
            async with asyncio.TaskGroup() as tables:
                for number in range(1, self._night().table_count + 1):
                    # Each table has its own dice, so that a seed gives the same night in whatever
                    # order the tables take their turns.
                    on_paper = number in self._night().next_paper_tables
                    play = self._play_on_paper if on_paper else self._play
                    tables.create_task(play(number, random.Random(self._chance.random())))
                if self._night().table_count > self._kit.wiring.table_count:
                    tables.create_task(self._report_at_the_head_table())
            self.last_roll.clear()
            self._scripted.clear()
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
            if table.has_stopped or (finishing and not may_finish):
                continue
            passes = await self._roll(table, seat, chance)
            if finishing:
                may_finish = rules.after_bell in _WHOLE_TURN and not passes
            if passes:
                seat = next(turns)

    async def _play_on_paper(self, number: int, chance: random.Random) -> None:
        """Play a round on a tally slip. A table with buttons enters its own triples and winners."""
        night, turns = self._night(), cycle(SEATS)
        rules, seat, has_buttons = night.rules, next(turns), night.group.kit.has_buttons(number)
        slip = self.slips[night.rounds_started, number] = Slip()
        while self._table(number):
            await asyncio.sleep(chance.uniform(*ROLL_SECONDS))
            if (table := self._table(number)) is None or table.state is TableState.DECIDED:
                continue
            winners, target = slip.winners(), self._night().this_round.target
            if winners and table.state is not TableState.OPEN:
                if has_buttons:
                    await self._kit.press(number, SEAT_BUTTONS[winners[0]])
            elif winners and number == HEAD_TABLE and slip.points[winners] >= rules.goal:
                await self._kit.press(number, Button.BELL)
            elif table.plays(seat):  # after the bell, this is a roll-off
                faces = self._throw(number, seat, chance)
                roll, points = judge(rules, target, faces)
                side = table.side_of(seat)
                slip.points[side] = 0 if roll is Roll.WIPEOUT else slip.points[side] + points
                if not roll.kind.is_only_points:
                    slip.triples.append((seat, faces))
                if has_buttons and not roll.kind.is_only_points:
                    await self._enter(number, seat, faces)
                seat = next(turns) if roll.kind.passes_dice(rules) else seat
            else:
                seat = next(turns)

    async def _report_at_the_head_table(self) -> None:
        """Enter the slip of each table that has no buttons, as the head panel asks for it."""
        if self._scripted:
            await asyncio.sleep(self._script.first_report_seconds)
        while self._table(HEAD_TABLE):
            await asyncio.sleep(self._script.reporting_seconds)
            if (head := self._table(HEAD_TABLE)) is None or head.state is not TableState.DECIDED:
                continue
            played = self._night().this_round
            slip = self.slips.get((played.number, played.lent_to))
            if played.lent_to == HEAD_TABLE or slip is None:
                if any(it.answers_at_head for it in NightViews(self._night()).awaited):
                    await self._kit.press(HEAD_TABLE, Button.BELL)
            elif winners := slip.winners():
                for seat, faces in slip.triples:
                    await self._enter(HEAD_TABLE, seat, faces)
                await self._kit.press(HEAD_TABLE, SEAT_BUTTONS[winners[0]])
                await asyncio.sleep(self._script.reporting_seconds)
                await self._kit.press(HEAD_TABLE, Button.BELL)

    async def _roll(self, table: Table, seat: int, chance: random.Random) -> bool:
        """Roll once and enter it. True if the dice pass on."""
        rules, target = self._night().rules, self._night().this_round.target
        if rules.electronic:
            await self._kit.press(table.number, SEAT_BUTTONS[table.turn])
            return False
        faces = self._throw(table.number, seat, chance)
        await self._enter(table.number, seat, faces)
        return judge(rules, target, faces)[0].kind.passes_dice(rules)

    def _throw(self, number: int, seat: int, chance: random.Random) -> Faces:
        faces = tuple(chance.choice(FACES) for _ in range(3))
        if number in self._scripted:
            faces = next(self._scripted[number], faces)
        self.last_roll[number] = seat, faces
        return faces

    async def _enter(self, panel: int, seat: int, faces: Faces) -> None:
        night = self._night()
        for button in buttons_for(night.rules, night.this_round.target, faces, seat):
            await self._kit.press(panel, button)
