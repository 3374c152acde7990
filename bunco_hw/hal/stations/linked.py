"""What the wired stations' panel and the cordless boxes' have in common."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import Callable

from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button
from bunco_hw.hal import contracts as hal
from bunco_hw.hal.stations.roster import Roster
from bunco_hw.journal.format import Cursor
from bunco_hw.table.faults import FaultKind
from bunco_hw.table.gestures import HEARING_TIME
from bunco_hw.table.sounds import Cue, Ring
from firmware_config.station import codec

CHECK_SECONDS = 0.5
# A ring is repeated to the stations for this long, in case one missed it. A station that rang any
# later would only confuse its table.
RING_LASTS = 2.0
_BUTTONS = [*map(Button, codec.BUTTONS), Button.BELL]
_STAMPS_A_SECOND, _STAMP_WRAP = 100, 2**32


class LinkedPanel(ABC):
    """The base of a `Panel` whose tables are all linked. It turns replies into reports."""

    SILENCE: FaultKind  # the warning to give for a table that is not heard
    OFFLINE_AFTER: float
    down_at_start = ()

    def __init__(self, tables: frozenset[int], context: hal.PanelContext) -> None:
        self.linked_tables = tables
        self._loop = asyncio.get_running_loop()
        self._report = context.report
        self._resumed_at = context.resumed_at
        self._down = dict.fromkeys(tables, 0)  # for each table, a bit for each button that is down
        self._ring, self._ring_until = 0, 0.0
        self.saved_until(context.resumed_at)
        cursors = (cursor for cursor in context.cursors if not cursor.is_a_phones)
        self._roster = Roster(tables, cursors, self, self._loop.time())
        self._timer = self._loop.call_later(2 * CHECK_SECONDS, self._keep_checking)

    @abstractmethod
    def _hurry(self, table: int) -> None:
        """Put a table first in line to be sent its news, since its press has just been decided."""

    @abstractmethod
    def _send_ring(self) -> None:
        """Tell every table of `_present_ring`, ahead of all else."""

    @abstractmethod
    def _errors(self) -> list[str]:
        """Errors that could explain a silent table, such as a port that will not open."""

    def _down_for(self, button: Button) -> float:
        """How long a button has been down when a reply first says that it is."""
        return 0.0

    def ring(self, ring: Ring) -> None:
        self._loop.call_soon_threadsafe(self._begin_ring, ring)

    def cue(self, table: int, cue: Cue) -> None:
        station = self._roster.stations.get(table)
        if station and cue is not Cue.CLICK:  # a station makes its own click at each press
            station.cue = codec.sound_byte(cue, (station.cue >> 4) + 1)

    def catch_up(self) -> None:  # noqa: B027 - there is nothing to do
        """Do nothing, since every table here is linked."""

    def saved_until(self, at: float) -> None:
        # At least 1, even as the first night begins, since a stamp of 0 means none.
        self._saved_stamps = max(math.ceil(at * _STAMPS_A_SECOND), 1)

    def failing(self) -> None:  # noqa: B027
        """Never report a failure: a lost link is a warning, and no reason to stop the daemon."""

    def close(self) -> None:
        self._timer.cancel()

    # The next six methods are the roster's `Listener`.

    def stamp(self) -> int:
        return self._saved_stamps % _STAMP_WRAP

    def booted(self, cursor: Cursor, met_this_run: bool, met_before: bool) -> None:
        self._report(hal.Booted(cursor, met_this_run, met_before))

    def twin(self, cursor: Cursor) -> None:
        self._report(hal.Twin(cursor))

    def pressed(
        self,
        cursor: Cursor,
        press: codec.Press,
        made_at: float,
        recovered: bool,
        then: Callable[[bool], None],
    ) -> None:
        def answered(outcome: Outcome) -> None:
            then(outcome.saved)
            self._hurry(cursor.table)

        # Report the button as up before its release acts, as the header does.
        if press.held and not recovered:
            self._note_down(cursor.table, self._down[cursor.table] & ~(1 << press.button))
        button, held = _BUTTONS[press.button], press.held / 1000 or None
        if (knew_of := self._time_of(press.stamp)) is None:
            sent = hal.Sent(cursor, self._resumed_at, recovered, knew_of_is_a_guess=True)
        else:
            sent = hal.Sent(cursor, knew_of, recovered)
        self._report(hal.Pressed(cursor.table, button, made_at, held, sent, answered))

    def discarded(self, table: int, then: Callable[[bool], None]) -> None:
        def answered(outcome: Outcome) -> None:
            then(outcome.saved)
            self._hurry(table)

        self._report(hal.Discarded(answered))

    def heard(self, table: int, reply: codec.Reply, asked_at: float) -> None:
        self._note_down(table, reply.down)
        if reply.flags & codec.OVERFLOWED:
            self._report(hal.Overflowed(table))
        if not reply.flags & codec.MORE:
            self._report(hal.Heard(table, asked_at - HEARING_TIME))

    def _time_of(self, stamp: int) -> float | None:
        """Convert a press's stamp to the night's time, for `Sent.knew_of`.

        A stamp is the last `saved_until` that the station had been sent, in hundredths of a second,
        wrapped to 32 bits. A stamp of 0, or one ahead of ours, did not come from this journal, and
        gives None.
        """
        stamps_ago = (self.stamp() - stamp) % _STAMP_WRAP
        if not stamp or stamps_ago >= _STAMP_WRAP // 2:
            return None
        return (self._saved_stamps - stamps_ago) / _STAMPS_A_SECOND

    def _begin_ring(self, ring: Ring) -> None:
        self._ring = codec.sound_byte(ring, (self._ring >> 4) + 1)
        self._ring_until = self._loop.time() + RING_LASTS
        self._send_ring()

    def _present_ring(self) -> int:
        return self._ring if self._loop.time() < self._ring_until else 0

    def _note_down(self, table: int, down: int) -> None:
        moved, self._down[table] = down ^ self._down[table], down
        for bit, button in enumerate(_BUTTONS) if moved else ():
            if moved >> bit & 1:
                is_down = bool(down >> bit & 1)
                at = self._loop.time() - (self._down_for(button) if is_down else 0.0)
                self._report(hal.Moved(table, button, is_down, at))

    def _keep_checking(self) -> None:
        self._timer = self._loop.call_later(CHECK_SECONDS, self._keep_checking)
        now, stations = self._loop.time(), self._roster.stations.values()
        silent = [each.table for each in stations if now > each.heard_at + self.OFFLINE_AFTER]
        for table in silent:
            self._note_down(table, 0)
        self._report(hal.LinkCheck(self.SILENCE, silent, self._errors(), self._roster.strays(now)))
