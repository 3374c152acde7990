"""One table in one round: who sits there, what they have entered, and who has won."""

from enum import StrEnum

from msgspec import Struct

from bunco_hw.game.dice import Faces, Roll
from bunco_hw.game.party import (
    GHOST,
    SEATS,
    Chairs,
    player_in,
)

MAX_ENTRIES = 999  # at one table in one round

Side = tuple[int, ...]  # the seats that pool their points
TEAMS: tuple[Side, ...] = ((1, 3), (2, 4))
_EACH_ALONE: tuple[Side, ...] = tuple((seat,) for seat in SEATS)


class TableState(StrEnum):
    """Where a table is within a round. docs/programmer/architecture.md draws the changes."""

    OPEN = "open"
    FINISHING = "finishing"
    TIED = "tied"
    DECIDED = "decided"


class Entry(Struct, frozen=True):
    """One point, triple or electronic roll at a table."""

    at: float
    serial: int  # its number among all the round's entries, from 1; 0 if the host added it
    seat: int
    roll: Roll
    points: int
    player: int
    faces: Faces | None
    passes: bool
    sender: int | None = None  # the phone, box or station that it came from
    heard_at: float = 0.0  # when it joined the score, which is after `at` if it was late
    held: int = 0  # its number among the night's held entries, if it was one


def in_its_place(entries: tuple[Entry, ...], entry: Entry) -> tuple[Entry, ...]:
    """The entries with a held one among them by its time, so a wipe-out wipes out no later one."""
    index = next((i for i, other in enumerate(entries) if other.at > entry.at), len(entries))
    return (*entries[:index], entry, *entries[index:])


def _add(totals: list[int], entry: Entry) -> int:
    """Add an entry to its side's total, and return that total."""
    side = (entry.seat - 1) % len(totals)
    totals[side] = 0 if entry.roll is Roll.WIPEOUT else totals[side] + entry.points
    return totals[side]


class Change(Struct, frozen=True):
    """Something was entered, taken back or decided at a table."""

    sender: int | None
    at: float
    heard_at: float
    claim: Roll | None  # the claim that it left open


class Table(Struct, frozen=True):
    """One table in one round."""

    number: int
    chairs: Chairs
    single: bool  # the only table, where each plays alone
    touched_at: float  # the time of its last accepted press, or of the bell if that was later
    state: TableState = TableState.OPEN
    entries: tuple[Entry, ...] = ()
    claim: Roll | None = None
    roller: int | None = None  # the one seat that may still score after the bell
    unlocked: bool = False
    closed_at: float = 0.0
    leaders: tuple[int, ...] = ()  # the seats that won, or that are tied
    # The winners to fall back on while the table is undecided. If it is `asking`, they are those
    # that a person has named, if any. Otherwise they are those that it had when it was unlocked.
    won_before: tuple[int, ...] = ()
    named: bool = False  # a person named those winners, or `leaders`; the score did not
    always_on_paper: bool = False
    put_on_paper: bool = False  # for this round alone, since it had no phone
    had_phone: bool = False
    panel_rolls: bool = False  # tonight's dice are electronic
    stops_at: int | None = None  # with `stop_at_goal`, the score that wins here before the bell
    picked: tuple[int, ...] = ()  # winners that await the head table's bell
    asking: bool = False  # it waits only for an answer about its held entries
    changes: tuple[Change, ...] = ()  # each sender's latest, oldest first
    claims: tuple[Change, ...] = ()  # every change that opened, altered or ended a claim

    @property
    def paper(self) -> bool:
        """Whether it keeps its own points, so that only its triples and its winners are entered."""
        return self.always_on_paper or self.put_on_paper

    @property
    def has_points(self) -> bool:
        """Whether it has any entry that a table on paper would not have made."""
        return any(entry.roll.kind.is_only_points or entry.faces for entry in self.entries)

    @property
    def electronic(self) -> bool:
        return self.panel_rolls and not self.paper

    @property
    def sides(self) -> tuple[Side, ...]:
        return _EACH_ALONE if self.single else TEAMS

    @property
    def scores(self) -> tuple[int, ...]:
        """One score for each of `sides`."""
        totals = [0] * len(self.sides)
        for entry in self.entries:
            _add(totals, entry)
        return tuple(totals)

    @property
    def first_to_goal(self) -> Side:
        """The side that reached `stops_at` first, if any has. That side has won."""
        if self.stops_at is None or self.paper:
            return ()
        totals = [0] * len(self.sides)
        for entry in self.entries:
            if _add(totals, entry) >= self.stops_at:
                return self.side_of(entry.seat)
        return ()

    @property
    def has_stopped(self) -> bool:
        """Whether it takes no more entries. A claim that was open by then can still be answered."""
        return bool(self.first_to_goal) and not self.claim

    @property
    def closed(self) -> bool:
        return self.state in (TableState.TIED, TableState.DECIDED)

    @property
    def turn(self) -> int:
        """The seat that has the electronic dice."""
        last = self.entries[-1] if self.entries else None
        first = last.seat + last.passes if last else 1
        in_order = ((first + step - 1) % len(SEATS) + 1 for step in range(len(SEATS)))
        tied = self.state is TableState.TIED
        return next(s for s in in_order if (s in self.leaders if tied else self.plays(s)))

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side)

    def player(self, seat: int) -> int:
        return player_in(self.chairs[seat - 1])

    def players(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        """The players in these seats, without the ghosts."""
        return tuple(player for seat in seats if (player := self.player(seat)) != GHOST)

    def plays(self, seat: int) -> bool:
        """Whether a seat is in the game. A ghost's is; an empty chair at a single table is not."""
        return not self.single or self.player(seat) != GHOST
