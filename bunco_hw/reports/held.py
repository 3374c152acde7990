"""A night's held entries in names and plain words, for the host's page and for `bunco-hw held`."""

from typing import NamedTuple

from bunco_hw.game.dice import Roll
from bunco_hw.game.events import Answer, EntryHeld
from bunco_hw.game.night import Night
from bunco_hw.game.reading.words import counted
from bunco_hw.game.table import Table


class HeldEntry(NamedTuple):
    """One held entry, and what has become of it."""

    number: int
    words: str  # such as "Ann: 2 points"
    answer: Answer


class HeldAtTable(NamedTuple):
    """All that was held at one table in one round."""

    round: int
    table: int
    is_over: bool  # the round is over, so counting an entry makes a correction
    entries: tuple[HeldEntry, ...]

    @property
    def waiting(self) -> list[int]:
        """The numbers of the entries that have no answer."""
        return [entry.number for entry in self.entries if entry.answer is Answer.WAITING]


def held_by_table(night: Night) -> tuple[HeldAtTable, ...]:
    """Everything that has been held and not withdrawn, in the order that it came."""
    groups: dict[tuple[int, int], list[HeldEntry]] = {}
    for number, held in enumerate(night.held, 1):
        answer = night.answers.get(number, Answer.WAITING)
        if answer is not Answer.WITHDRAWN:
            words = _words(night, night.rounds[held.round - 1].table(held.table), held)
            groups.setdefault((held.round, held.table), []).append(HeldEntry(number, words, answer))
    return tuple(
        HeldAtTable(number, table, played.is_over, tuple(entries))
        for (number, table), entries in groups.items()
        for played in [night.rounds[number - 1]]
    )


def _words(night: Night, table: Table, held: EntryHeld) -> str:
    what = counted(held.points, "point") if held.roll is Roll.POINT else f"a {held.roll.kind.name}"
    if not held.seat:
        return f"Nobody said who rolled it: {what}"
    player = table.player(held.seat)
    who = night.name(player) if player in night.players else f"Seat {held.seat}"
    return f"{who}: take back {what}" if held.takes_back else f"{who}: {what}"
