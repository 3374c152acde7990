"""The journal as the daemon writes it: each commit to a database's first copy, then to its twin."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from bunco_hw.errors import BuncoError
from bunco_hw.game.events import Event, GroupEvent, NightBegun, NightTakenBack
from bunco_hw.game.night import Night
from bunco_hw.journal import database
from bunco_hw.journal import format as fmt
from bunco_hw.journal.archive import Archive, LostNightError, opened
from bunco_hw.journal.copies import FOLDER_NAME, TWIN_LAG, Copies, Side, commits_in, rows_of
from bunco_hw.journal.database import Rows
from bunco_hw.journal.format import GROUP, PASSES, Commit, Cursor, Note, Receipt, Secret
from bunco_hw.journal.mending import salvaged
from bunco_hw.journal.upgrading import awaiting_import, upgrade
from bunco_hw.platforms import system

DAMAGED_FOLDER = "damaged"
DISK_ERRORS = (OSError, sqlite3.Error)
CURSORS_KEPT = 2000  # of stations, and of phones; an older one cannot come back with a press
FILES_OPEN = 3  # on each side: enough for the night in play, the group and the passes


def cannot_write(state_dir: Path, error: Exception) -> BuncoError:
    """A command's error for one of DISK_ERRORS, with the remedy that fits."""
    remedy = "The disk may be full or read-only."
    if system.can_use_sudo():
        remedy = "Try again with sudo."
    return BuncoError(f"cannot write to {state_dir}: {getattr(error, 'strerror', error)}. {remedy}")


class Journal:
    """The journal, open for writing. Three threads share it, and pass work on through deques.

    The loop adds and checks, one worker calls `write`, and another calls `write_twins`.
    Opening a journal of this format only reads, so a party can start on a full or read-only disk.
    """

    def __init__(self, state_dir: Path) -> None:
        self.state_dir = state_dir
        self.damaged: dict[int, bool] = {}  # each database that was mended: did it lose anything?
        self._folder = state_dir / FOLDER_NAME
        self._first, self._twin = (_OpenFiles(self._folder, side) for side in Side)
        self._added: deque[tuple[int, bytes]] = deque()  # each commit's database, and its JSON
        self._untwinned: deque[tuple[int, Rows]] = deque()
        self._lengths: dict[int, int] = {}
        # The latest night's number and rows, in case both of its files are ruined during play.
        self._tonight = GROUP, Rows()
        self._cursors: dict[tuple[int, int], Cursor] = {}  # by table and boot, the oldest first
        self._is_upgraded = False
        if awaiting_import(state_dir):
            with suppress(*DISK_ERRORS):  # `write` tries again, and reports the failure
                self._upgrade()
        self.resumed: Night | None = None  # the night that was in play, unless it has been lost
        with opened(state_dir) as stored:
            self.last_night, self.group = len(stored.numbers), stored.group()
            self._resume(stored)

    @property
    def cursors(self) -> list[Cursor]:
        """The latest panels' first."""
        latest = list(reversed(self._cursors.values()))
        stations = [cursor for cursor in latest if not cursor.is_a_phones]
        return stations[:CURSORS_KEPT] + [it for it in latest if it.is_a_phones][:CURSORS_KEPT]

    @property
    def has_unwritten(self) -> bool:
        return bool(self._added or self._first.to_check)

    @property
    def has_unwritten_twins(self) -> bool:
        return bool(self._untwinned or self._twin.to_check)

    def add(self, night: int, events: Iterable[Event], note: Note | None = None) -> None:
        """Queue one ruling's events, and a note to commit with them. It was decided on `night`."""
        decided_on, parts = night, dict[int, tuple[list[Event], list[Note]]]()
        for event in events:
            if isinstance(event, NightBegun):
                night = event.number
            number = GROUP if isinstance(event, GroupEvent) else night
            parts.setdefault(number, ([], []))[0].append(event)
            if isinstance(event, NightTakenBack):
                night -= 1
        if night != decided_on:  # a start looks for the cursors only in the night in play
            self._cursors = {cursor[:2]: cursor for cursor in reversed(self.cursors)}
            parts.setdefault(night, ([], []))[1].extend(self._cursors.values())
        if note:
            number = PASSES if isinstance(note, Secret) else max(parts, default=night)
            parts.setdefault(number, ([], []))[1].append(note)
            if isinstance(note, Cursor):
                self._cursors[note[:2]] = note
        # Taking back a new night writes to both nights. The row that takes it back goes
        # last and has the note, so after a power cut between the two, the request is done again.
        now = int(time.time())
        commits = [(n, Commit(now, *parts[n])) for n in sorted(parts)]
        if night > self.last_night and night in parts:
            self.last_night = night
            commits.append((GROUP, Commit(now, notes=[fmt.LastNight(night)])))
        self._added.extend([(number, fmt.encode(commit)) for number, commit in commits])

    def check(self, numbers: Iterable[int]) -> None:
        """Have the next write read both copies of these databases, and mend any that is bad."""
        self._first.to_check.extend(numbers)

    def check_twin(self, number: int) -> None:
        """The same for a twin alone, which is mended where no commit waits for it."""
        if sum(len(rows) for of, rows in list(self._untwinned) if of == number) > TWIN_LAG:
            self.damaged.setdefault(number, False)  # its writes are failing or stalled
        self._twin.to_check.append(number)

    def write(self) -> None:
        """Commit all that has been added, in order. It is safe to repeat after a failure."""
        if not self._is_upgraded:
            self._upgrade()
        while self._first.to_check:
            self._mend_first(self._first.to_check[0])
            self._first.to_check.popleft()
        while self._to_open:
            self._commit(self._to_open[-1], [])
            self._to_open.pop()
        while self._added:
            number, bodies = self._added[0][0], list[bytes]()
            while len(bodies) < len(self._added) and self._added[len(bodies)][0] == number:
                bodies.append(self._added[len(bodies)][1])
            self._commit(number, bodies)
            for _ in bodies:
                self._added.popleft()

    def write_twins(self) -> None:
        """Give the twins what the first copies have had since the last call."""
        to_check = len(self._twin.to_check)  # one that is added from now on waits for its rows
        pending, by_database = list(self._untwinned), dict[int, Rows]()
        for number, rows in pending:
            by_database.setdefault(number, {}).update(rows)
        for number, rows in by_database.items():
            if not self._twin.append(number, rows):
                self._mend_twin(number, replace=True)
        for _ in pending:
            self._untwinned.popleft()
        for _ in range(to_check):
            self._mend_twin(self._twin.to_check[0])
            self._twin.to_check.popleft()

    def close(self) -> None:
        """Bring the twins up to date, if the disk allows. No worker may still be writing."""
        with suppress(*DISK_ERRORS):
            self.write_twins()
        self._twin.close()
        self._first.close()

    def _resume(self, stored: Archive) -> None:
        with suppress(LostNightError):
            self.resumed = stored.in_play()
        in_play = [self.resumed.number] if self.resumed else []
        numbers = sorted({GROUP, *in_play, self.last_night})
        notes = [note for number in numbers for note in stored.notes(number)]
        self.receipts = {note for note in notes if isinstance(note, Receipt)}
        self.last_written = stored.last_written[in_play[0]] if in_play else None
        tonights = stored.notes(in_play[0]) if in_play else []
        times = (note for note in reversed(tonights) if isinstance(note, fmt.ClockBegan))
        self.clock_began = next(times, fmt.ClockBegan(None))
        self.secrets = [note for note in stored.notes(PASSES) if isinstance(note, Secret)]
        for cursor in (note for note in notes if isinstance(note, Cursor)):
            known = self._cursors.get(cursor[:2], cursor)
            self._cursors[cursor[:2]] = max(known, cursor, key=lambda it: it.order)
        if isinstance(stored.source, Copies):
            self._tonight = self.last_night, stored.source.last_nights_rows
        self.check(stored.source.stale)
        if self.resumed and self.resumed.damaged:
            self.check(in_play)
        # Opening a file to write finds a bad disk before the first press, and syncs its log.
        had_logs = [n for n in (GROUP, PASSES) if database.has_log(self._first.path(n))]
        self._to_open = in_play + had_logs

    def _upgrade(self) -> None:
        self.damaged |= dict.fromkeys(upgrade(self.state_dir), True)
        self._is_upgraded = True

    def _commit(self, number: int, bodies: list[bytes], may_mend: bool = True) -> None:
        if number not in self._lengths:
            first, twin = (database.last_row(it.path(number)) for it in (self._first, self._twin))
            if first and first == twin:
                self._lengths[number] = first[0]
            else:
                self._mend_first(number)
        rows = dict(enumerate(bodies, self._lengths[number] + 1))
        if self._first.append(number, rows):
            self._lengths[number] += len(rows)
            self._untwinned.append((number, rows))
            if number > self._tonight[0]:
                self._tonight = number, Rows()
            if number == self._tonight[0]:
                self._tonight[1].update(rows)
        elif may_mend:
            self._mend_first(number, replace=True)
            self._commit(number, bodies, may_mend=False)
        else:
            raise sqlite3.DatabaseError(f"{self._first.path(number)} is damaged again")

    def _mend_first(self, number: int, replace: bool = False) -> None:
        """Make a first copy whole, or make it if it is new. Then have its twin looked at."""
        in_memory = [rows for of, rows in [*self._untwinned.copy(), self._tonight] if of == number]
        found = Copies(self._folder).read(number)
        for rows in in_memory:
            found.rows.update(rows)
        if (length := self._lengths.get(number)) is not None:
            # A row past that is from a write which seemed to fail, and which will be repeated.
            rows = {position: body for position, body in found.rows.items() if position <= length}
            found = found._replace(rows=rows, lacks_end=length > max(rows, default=0))
        stored = commits_in(found)
        commits = salvaged(number, stored, try_out=True)
        if hurt := commits != stored:
            self._first.replace(number, rows_of(commits), keep_old=True)
            for rows in in_memory:  # the rows have new positions now
                rows.clear()
            self._twin.set_aside(number)
        elif replace or Side.FIRST in found.stale or not self._first.path(number).exists():
            self._first.replace(number, found.rows, keep_old=True)
        if Side.TWIN in found.stale - found.damaged and not hurt:  # or later rows would leave a gap
            self._untwinned.append((number, found.rows))
        self._lengths[number] = len(commits)
        self._twin.to_check.append(number)
        if hurt or replace or found.damaged:
            self.damaged[number] = hurt or self.damaged.get(number, False)

    def _mend_twin(self, number: int, replace: bool = False) -> None:
        found = Copies(self._folder).read(number)
        if found.has_gap:
            self.check([number])
        elif replace or Side.TWIN in found.stale:
            is_damaged = Side.TWIN in found.damaged or (
                replace and self._twin.path(number).exists()
            )
            self._twin.replace(number, found.rows, keep_old=is_damaged)
            if is_damaged:
                self.damaged.setdefault(number, False)


class _OpenFiles:
    """The first copies or the twins, with those that were written last kept open."""

    def __init__(self, folder: Path, side: Side) -> None:
        self.to_check: deque[int] = deque()
        self._copies, self._side = Copies(folder), side
        self._damaged = folder.with_name(DAMAGED_FOLDER)
        self._open: dict[int, sqlite3.Connection] = {}
        self._writing = threading.Lock()

    def path(self, number: int) -> Path:
        return self._copies.path(self._side, number)

    def append(self, number: int, rows: Rows) -> bool:
        """Commit rows. Returns False if the file is bad, and raises if the disk is."""
        with self._writing:
            return self._append(number, rows)

    def _append(self, number: int, rows: Rows) -> bool:
        try:
            db = self._open.pop(number, None) or database.open_to_write(self.path(number))
            self._open[number] = db
            database.append(db, number, rows)
        except database.ERRORS as error:
            self.close(number)  # a file that was opened while the disk was read-only stays so
            if database.must_be_replaced(self.path(number), error):
                return False
            raise
        if len(self._open) > FILES_OPEN:
            self.close(next(iter(self._open)))
        return True

    def replace(self, number: int, rows: Rows, keep_old: bool) -> None:
        self.close(number)
        database.write(self.path(number), number, rows, self._damaged if keep_old else None)

    def set_aside(self, number: int) -> None:
        """Move a file to the damaged folder. The other side's thread calls this."""
        with ExitStack() as stack:
            if not system.MOVES_OPEN_FILES:  # only then is it worth waiting for a write to end
                stack.enter_context(self._writing)
                self.close(number)
            database.set_aside(self.path(number), self._damaged)

    def close(self, *numbers: int) -> None:
        """Close these files, or all of them."""
        for number in numbers or list(self._open):
            if db := self._open.pop(number, None):
                db.close()
