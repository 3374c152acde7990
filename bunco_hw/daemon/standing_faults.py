"""Keeps the faults that stand now. table/faults.py has their words."""

import logging
from collections.abc import Callable, Collection, Hashable
from itertools import product

from bunco_hw.daemon.referee import Referee
from bunco_hw.game.deciding.ruling import Refusal, Ruling
from bunco_hw.game.events import RoundStarted
from bunco_hw.game.inputs import Press, Tap
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE, MAX_TABLES
from bunco_hw.game.table import TableState
from bunco_hw.hal.contracts import LinkCheck
from bunco_hw.journal.format import Receipt
from bunco_hw.table.faults import (
    Fault,
    FaultKind,
    at_stations,
    hurt_night,
    stray_faults,
)

log = logging.getLogger(__name__)

# These may have cost a table a press, so they stand until the next round starts.
_COSTLY = (FaultKind.RESTARTED, FaultKind.OVERFLOWED, FaultKind.TOO_LATE)


class Faults:
    """The standing faults. Each has a key, which is its kind unless there can be several."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._standing: dict[Hashable, Fault] = {}
        self._no_longer_shown: set[Fault] = set()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._standing

    @property
    def messages(self) -> list[str]:
        return [f"{fault.trouble}; {fault.remedy}" for fault in self._standing.values()]

    def shown_at(self, table: int) -> tuple[Fault, ...]:
        return tuple(
            fault
            for fault in self._standing.values()
            if (table == HEAD_TABLE or fault.shown_at in (None, table) or _may_cost(fault, table))
            and fault.kind is not FaultKind.NO_CONTROL_SOCKET  # the game is not affected
            and fault not in self._no_longer_shown
        )

    def add(self, fault: Fault) -> None:
        self.set(fault.kind, fault)

    def set(self, key: Hashable, fault: Fault | None) -> None:
        """Raise the fault that has this key or, with None, clear it."""
        if fault == self._standing.get(key):
            return
        if fault:
            self._standing[key] = fault
            log.warning("%s; %s", fault.trouble, fault.remedy)
        else:
            log.info("no longer so: %s", self._standing.pop(key).trouble)
        self._on_change()

    def follow(self, ruling: Ruling) -> None:
        if _starts_round(ruling):
            dropped = {fault for fault in self._standing.values() if fault.until_next_round}
            if dropped != self._no_longer_shown:
                self._no_longer_shown = dropped
                self._on_change()
        self.set(FaultKind.HURT_NIGHT, hurt_night() if ruling.night.damaged else None)


class LinkFaults:
    """Raises and clears the faults of the linked tables."""

    def __init__(self, faults: Faults, referee: Referee) -> None:
        self._faults = faults
        self._referee = referee
        self._checks: dict[FaultKind, LinkCheck] = {}  # each panel's latest
        self._this_round: dict[FaultKind, set[int]] = {kind: set() for kind in _COSTLY}

    def note(self, kind: FaultKind, table: int) -> None:
        """Warn of this until the next round, even if the daemon is restarted before then."""
        if table not in self._this_round[kind]:
            self._referee.record(self._receipt(kind, table))
            self._raise(kind, table)

    def recall(self, stored: Collection[Receipt]) -> None:
        for kind, table in product(self._this_round, range(1, MAX_TABLES + 1)):
            if self._receipt(kind, table) in stored:
                self._raise(kind, table)

    def _raise(self, kind: FaultKind, table: int) -> None:
        self._this_round[kind].add(table)
        self._faults.set(kind, at_stations(kind, self._this_round[kind]))

    def _receipt(self, kind: FaultKind, table: int) -> Receipt:
        night = self._referee.decided
        return Receipt(f"{kind.name} {table} {night.number} {night.rounds_started}")

    def check(self, links: LinkCheck, tables_in_use: int) -> None:
        night = self._referee.night
        missed = {table for table in links.silent if table <= tables_in_use} - paper_tables(night)
        if links.kind is FaultKind.NO_PHONE:
            # Phones sleep, and many tables have none. It matters only while the room waits for one.
            tables = night.this_round.tables if night.phase is Phase.CLOSING else ()
            missed &= {table.number for table in tables if table.state is not TableState.DECIDED}
        self._faults.set(links.kind, at_stations(links.kind, missed, links.errors))
        self._checks[links.kind] = links
        strays = [stray for check in self._checks.values() for stray in check.strays]
        for kind, fault in stray_faults(strays).items():
            self._faults.set(kind, fault)

    def follow(self, ruling: Ruling) -> None:
        if _starts_round(ruling) or ruling.night.number != ruling.before.number:
            for kind, tables in self._this_round.items():
                tables.clear()
                self._faults.set(kind, None)
        late = ruling.given if ruling.refusal is Refusal.TOO_LATE else None
        if isinstance(late, Press | Tap) and late.arrived_at:
            self.note(FaultKind.TOO_LATE, late.table)


def paper_tables(night: Night) -> set[int]:
    """The tables on paper in the round in play, or else in the next. They need no link."""
    if night.in_play:
        return {table.number for table in night.this_round.tables if table.paper}
    return set(night.next_paper_tables)


def _may_cost(fault: Fault, table: int) -> bool:
    return fault.kind in _COSTLY and table in fault.tables


def _starts_round(ruling: Ruling) -> bool:
    return any(isinstance(event, RoundStarted) for event in ruling.events)
