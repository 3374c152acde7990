"""What the Pi knows of each station, and what it makes of each reply. No I/O.

A station picks a random boot id each time that it starts, and numbers its presses from 1. So a new
boot id for a table means either that its station has restarted, or that a second station (a twin)
has been given the same number. If the old boot id has fallen silent, it was a restart. If both keep
answering, the newcomer is a twin.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from bunco_hw.journal.format import Cursor
from bunco_hw.table.faults import FaultKind
from firmware_config.station import codec

MISSES = 2  # a station that misses this many polls in a row has to be found again
SUCCESSION = 1.0  # how long a station must be silent before another may have its number
# After the daemon starts, how long a table is kept for the station that had it before the start.
FIRST_SUCCESSION = 2.0
TWINS_KEPT = 8
TWIN = -1  # stored as a cursor's sequence number, to mark that boot id as a twin
TROUBLE_LASTS = 15.0  # how long a warning about a stray station stays after it was last heard


@dataclass(eq=False)
class Station:
    """The Pi's record of one table's station."""

    table: int
    heard_at: float
    port: str | None = None  # where it answers; None while it is missing
    boot: int = 0
    received: int = 0
    saved: int = 0
    misses: int = 0
    segments: bytes = bytes(8)
    cue: int = 0
    # Another boot id that claims this table, and when it was first heard.
    rival: tuple[int, float] | None = None
    # The boot ids of other stations with this number. They never take over, since the presses that
    # they have queued are another table's.
    twins: deque[int] = field(default_factory=lambda: deque(maxlen=TWINS_KEPT))


class Listener(Protocol):
    """Whoever is told what the stations say."""

    def booted(self, cursor: Cursor, met_this_run: bool, met_before: bool) -> None:
        """Note that a station has a boot id that the Pi has not met."""

    def twin(self, cursor: Cursor) -> None:
        """Note that this boot id belongs to a second station with the same table number."""

    def pressed(
        self, cursor: Cursor, press: codec.Press, asked_at: float, then: Callable[[bool], None]
    ) -> None:
        """Take a press. Each comes once, in order. Tell `then` whether its cursor was saved."""

    def heard(self, table: int, reply: codec.Reply, asked_at: float) -> None:
        """Take the rest of a reply, after its presses."""

    def stamp(self) -> int:
        """The number that polls carry, and that a station attaches to its later presses."""


class Roster:
    """Every station, known by its table's number whichever port it turns up on."""

    def __init__(
        self, tables: Iterable[int], cursors: Iterable[Cursor], listener: Listener, now: float
    ) -> None:
        self.stations = {table: Station(table, heard_at=now) for table in tables}
        self._listener = listener
        # For each table: every boot id that it has had, and the number of that boot's last press.
        self._boots: dict[int, dict[int, int]] = {}
        self._started_at = now
        for table, boot, sequence in cursors:  # the latest first
            if sequence != TWIN:
                self._boots.setdefault(table, {})[boot] = sequence
            elif table in self.stations and len(self.stations[table].twins) < TWINS_KEPT:
                self.stations[table].twins.append(boot)
        self._strays: dict[tuple[FaultKind, int], float] = {}

    def on(self, port: str | None) -> list[Station]:
        return [station for station in self.stations.values() if station.port == port]

    def strays(self, now: float) -> list[tuple[FaultKind, int]]:
        return [key for key, at in self._strays.items() if now < at + TROUBLE_LASTS]

    def poll(self, station: Station, ring: int) -> bytes:
        cursors = station.boot, station.received, station.saved
        return codec.Poll(
            *cursors, self._listener.stamp(), ring, station.cue, station.segments
        ).pack()

    def missed(self, station: Station) -> None:
        station.misses += 1
        if station.misses >= MISSES:
            station.port = None

    def greeted(self, port: str, frame: codec.Frame, now: float) -> bool:
        """Take an answer to a call on a wire. True if that found a station."""
        if frame.version != codec.VERSION:
            self._strays[FaultKind.OTHER_VERSION, frame.address] = now
            return False
        reply = codec.Reply.unpack(frame.body)
        return reply is not None and self.meet(port, frame.address, reply.boot, now)

    def meet(self, port: str, table: int, boot: int, now: float) -> bool:
        """Note that a station was on a port at this time. True if it may play for its table."""
        if (station := self.stations.get(table)) is None:
            self._strays[FaultKind.UNWIRED, table] = now
        elif boot in station.twins:
            self._strays[FaultKind.TWIN, table] = now
        elif boot == station.boot or (self._is_vacant(station, boot, now) and not station.port):
            self._adopt(station, port, boot)
            return True
        elif station.rival is None or station.rival[0] != boot:
            station.rival = boot, now
        # The table's station has been heard since the rival first was. Both are running, so the
        # rival is a second station, and not the first one restarted.
        elif station.rival[1] < station.heard_at <= now:
            station.twins.append(boot)
            self._listener.twin(Cursor(table, boot, TWIN))
            self._strays[FaultKind.TWIN, table] = now
        return False

    def replied(self, station: Station, frame: codec.Frame, asked_at: float) -> bool:
        """Take an answer to a poll on a wire. False if it is not this station's."""
        reply = codec.Reply.unpack(frame.body) if frame.version == codec.VERSION else None
        if reply is None or (frame.address, reply.boot) != (station.table, station.boot):
            return False
        self.take(station, reply, asked_at)
        return True

    def take(self, station: Station, reply: codec.Reply, asked_at: float) -> None:
        """Take a reply from a table's accepted station. It was made no earlier than `asked_at`."""
        station.heard_at, station.misses = asked_at, 0
        for sequence, press in enumerate(reply.presses, reply.first):
            if station.received < sequence < 2**32:
                station.received = sequence
                self._deliver(
                    station, Cursor(station.table, station.boot, sequence), press, asked_at
                )
        self._listener.heard(station.table, reply, asked_at)

    def _is_vacant(self, station: Station, boot: int, now: float) -> bool:
        """Whether a table's last station has been silent long enough for `boot` to take over."""
        if station.boot:
            return now >= station.heard_at + SUCCESSION
        stored = next(iter(self._boots.get(station.table, ())), boot)
        return boot == stored or now >= self._started_at + FIRST_SUCCESSION

    def _deliver(self, station: Station, cursor: Cursor, press: codec.Press, at: float) -> None:
        def ruled(saved: bool) -> None:
            if saved and station.boot == cursor.boot:
                station.saved = cursor.sequence

        self._boots[station.table][cursor.boot] = cursor.sequence
        self._listener.pressed(cursor, press, at, ruled)

    def _adopt(self, station: Station, port: str, boot: int) -> None:
        station.port, station.misses = port, 0
        if boot != station.boot:
            boots = self._boots.setdefault(station.table, {})
            if boot not in boots:
                self._listener.booted(
                    Cursor(station.table, boot, 0), bool(station.boot), bool(boots)
                )
            station.boot, station.cue = boot, 0
            station.received = station.saved = boots.setdefault(boot, 0)
