"""Reads formats 1 and 2, which kept every night in one file, and imports them."""

import errno
import hmac
import os
import shutil
import sqlite3
import struct
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from bunco_hw import files
from bunco_hw.errors import BuncoError
from bunco_hw.game.events import Event
from bunco_hw.game.party import MAX_TABLES
from bunco_hw.journal import database
from bunco_hw.journal import format as fmt
from bunco_hw.journal.copies import FOLDER_NAME, Copies, folder_in, staging
from bunco_hw.journal.format import GROUP, PASSES, Commit, Note
from bunco_hw.journal.mending import events_in, salvaged
from bunco_hw.platforms import system

# The one file of formats 1 and 2. From format 3 on it is empty, and only says which format the
# folder is in, so that every earlier release refuses the folder.
FILE_NAME = "journal.sqlite3"
KEPT_IN = "before-format-3"
# `application_id` is this plus the format, so that a flipped bit cannot pass for a newer format.
_MARK = int.from_bytes(b"Bnc\0")
_CHECKED = struct.Struct(">4q")  # what a row's checksum covers, besides its body


class _Keyed(msgspec.Struct, tag_field="event", tag="cards-keyed"):
    """Format 2 made every table's pass from this one secret."""

    key: str


class _Withdrawn(msgspec.Struct, tag_field="event", tag="card-withdrawn"):
    """A table's pass was replaced by the next one made from that secret."""

    table: int


_decode = msgspec.json.Decoder(Event | _Keyed | _Withdrawn).decode


class _Row(NamedTuple):
    """One event as it was stored. One from format 1 has no position."""

    serial: int
    position: int | None
    written: int
    event: Any


def format_of(path: Path) -> int:
    """A file's format, or 0 if it is missing or damaged. Raises if the format is a later one."""
    version = 0
    with suppress(*database.ERRORS), closing(database.open_to_read(path)) as db:
        (mark,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        marked = mark - _MARK if mark else 1  # format 1 had no mark
        if (version ^ marked).bit_count() == 1:  # the two disagree by one flipped bit
            return 0
    if version > fmt.FORMAT_VERSION:
        raise fmt.NewerFormatError(path, version)
    return version


def awaiting_import(state_dir: Path) -> Path | None:
    """The folder's journal of format 1 or 2, if it has one that has not been imported."""
    if (version := format_of(state_dir / FILE_NAME)) == fmt.FORMAT_VERSION:
        return None
    if (state_dir / FOLDER_NAME).exists():
        if version:  # either the power went just after the import, or an old release has run since
            _refuse_unless_imported(state_dir)
        return None
    # Format 2 left `journal.next` if the power went as it replaced a damaged journal with that.
    if (state_dir / "journal.next").exists():
        return state_dir / "journal.next"
    return state_dir / FILE_NAME if _old_files(state_dir) else None


def _refuse_unless_imported(state_dir: Path) -> None:
    new = Copies(state_dir / FOLDER_NAME)
    with closing(OldJournal(path := state_dir / FILE_NAME, is_backup=True)) as old:
        for number in range(GROUP, old.last_night + 1):
            imported = set(map(fmt.encode, events_in(filter(None, new.commits(number)))))
            found = old.commits(number)
            if None not in found and not imported >= set(
                map(fmt.encode, events_in(filter(None, found)))
            ):
                raise BuncoError(
                    f"an earlier release has stored nights in {path} since it was imported. Move"
                    f" {FILE_NAME}* to another folder, and then `bunco-hw restore` it from there."
                )


def _old_files(state_dir: Path) -> list[Path]:
    """The old file and those that go with it. If it has been deleted, they still have nights."""
    beside = (*(f"{FILE_NAME}-{end}" for end in ("wal", "shm", "journal", "counts")), "backups")
    return [path for name in (*beside, FILE_NAME) if (path := state_dir / name).exists()]


def upgrade(state_dir: Path) -> set[int]:
    """Bring a state folder up to this format. Returns the databases that have lost something.

    After a power cut at any step, the next call carries on. Nothing is deleted.
    """
    path, hurt = state_dir / FILE_NAME, set()
    if old_file := awaiting_import(state_dir):
        with staging(state_dir) as staged, closing(OldJournal(old_file)) as old:
            if shutil.disk_usage(state_dir).free < 2.5 * database.size_of(old_file):  # two copies
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            for number in range(PASSES, old.last_night + 1):
                staged.write(number, salvaged(number, old.commits(number)))
            hurt = old.stale
    if (folder := folder_in(state_dir)).name != FOLDER_NAME:
        system.move(folder, state_dir / FOLDER_NAME)
        files.sync(state_dir)
    if format_of(path) != fmt.FORMAT_VERSION:
        if old_files := _old_files(state_dir):
            if (state_dir / KEPT_IN / FILE_NAME).exists():
                system.move(state_dir / KEPT_IN, files.unused(state_dir / KEPT_IN))
            files.make_folder(kept_in := state_dir / KEPT_IN)
            for file in old_files:
                system.move(file, kept_in / file.name)
            files.sync(kept_in)
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute(f"PRAGMA user_version = {fmt.FORMAT_VERSION}")
            db.execute(f"PRAGMA application_id = {_MARK + fmt.FORMAT_VERSION}")
            files.write_whole(path, db.serialize())
    return hurt


class OldJournal:
    """The `Source` of a journal or a backup in format 1 or 2, as far as SQLite can read it."""

    def __init__(self, path: Path, is_backup: bool = False) -> None:
        self.stale: set[int] = set()  # the databases in which `commits` has met a gap
        self.file = _File(path)
        nightly = () if is_backup else (path.parent / "backups").glob("??????-??????????.sqlite3")
        self._nightly = [_File(each) for each in sorted(nightly, reverse=True)]
        self._counts = self.file.counts()

    def close(self) -> None:
        for file in self.file, *self._nightly:
            file.db.close()

    @cached_property
    def last_night(self) -> int:
        copied = (int(file.path.name[:6]) for file in self._own_copies if self.file.is_damaged)
        begun = (n for n in sorted(self.file.serials, reverse=True) if self.file.has_night(n))
        # A file with nothing readable in it is taken to have had a night, so that the host is told.
        last = max([next(begun, 0), *self._counts, *copied, int(self.file.is_damaged)])
        while self.file.select(f"night FROM events WHERE night = {last + 1}"):
            last += 1  # its rows are lost, but the index has them
        return last

    def fingerprint(self, number: int) -> int:
        return hash(tuple(self.file.serials.get(number, ())))

    def needs_mending(self, number: int) -> bool:
        return None in self.commits(number)

    def commits(self, number: int) -> list[Commit | None]:
        if number == PASSES:
            return [Commit(0, notes=self._secrets())]
        found = [
            Commit(row.written, [row.event]) if row else None
            for row in self._rows(number)
            if not (row and isinstance(row.event, _Keyed | _Withdrawn))
        ]
        if self.file.has_unchecked_rows and salvaged(number, found, try_out=True) != found:
            found.append(None)
        if None in found:
            self.stale.add(number)
        if number == GROUP:
            found.append(Commit(0, notes=[fmt.LastNight(self.last_night)]))
        elif number == self.last_night:
            found.append(Commit(0, notes=self.file.cursors_and_receipts(number - 1)))
        return found

    def photos(self) -> Iterator[tuple[str, bytes]]:
        """A backup's photos, by name. One that cannot be read has no name and no bytes."""
        if self.file.select("name FROM sqlite_master WHERE name = 'photos'"):
            size = database.size_of(self.file.path)
            for row in database.surviving_rows(self.file.db, "photos", "name, jpeg", size):
                yield row if row and tuple(map(type, row)) == (str, bytes) else ("", b"")

    @cached_property
    def _own_copies(self) -> list["_File"]:
        """The nightly copies, without any that were left by another journal."""
        first = self.file.row(1)
        return [it for it in self._nightly if not first or (it.row(1) or first)[2:] == first[2:]]

    def _rows(self, number: int) -> list[_Row | None]:
        rows = self.file.rows(number)
        found = self.file.with_gaps(rows, number, self._counts.get(number))
        for copy in self._own_copies if None in found else ():
            copied, count = copy.rows(number), copy.counts().get(number, 0)
            if len(copied) == count and (count or number == GROUP):
                last = copied[-1].serial if copied else 0
                later = [r for r in rows if r.serial > last and (r.position or count + 1) > count]
                # With no count of its own to go by, only the latest night can have had more.
                ours = self._counts.get(number, None if number == self.last_night else count)
                return self.file.with_gaps(copied + later, number, ours)
        return found

    def _secrets(self) -> list[Note]:
        """The hosts' sign-ins, and the pass that is in each printed table code."""
        notes: list[Note] = [
            fmt.SignedIn(key.removeprefix("pass "), night)
            for key, night in self.file.select("key, night FROM receipts", str, int)
            if key.startswith("pass ")
        ]
        events = [row.event if row else None for row in self._rows(GROUP)]
        keys = [event.key for event in events if isinstance(event, _Keyed)]
        if keys and None in events:  # the gap may have withdrawn any of them
            self.stale.add(PASSES)
            return notes
        for key in keys:
            passes = {}
            for table in range(1, MAX_TABLES + 1):
                edition = f"{table} {events.count(_Withdrawn(table))}"
                passes[table] = hmac.digest(key.encode(), edition.encode(), "sha256")[:12].hex()
            notes.append(fmt.TablePasses(passes))
        return notes


class _File:
    """One SQLite file of format 1 or 2."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.db = database.open_to_read(path) if path.exists() else sqlite3.connect(":memory:")
        self.has_unchecked_rows = False
        self._met_damage = False

    @cached_property
    def serials(self) -> dict[int, "array[int]"]:
        """The serials of each night's rows. The file's own index may be damaged."""
        found: dict[int, array[int]] = defaultdict(lambda: array("q"))
        size = database.size_of(self.path)
        for row in database.surviving_rows(self.db, "events NOT INDEXED", "rowid, night", size):
            if row and isinstance(row[1], int) and GROUP <= row[1] <= fmt.MAX_NIGHT:
                found[row[1]].append(row[0])
            else:
                self._met_damage = True
        return dict(found)

    @property
    def is_damaged(self) -> bool:
        return not self.serials or self._met_damage

    def select(self, query: str, *types: type) -> list[Any]:
        """The rows that begin with values of these types, as far as they can be read."""
        rows = []
        with suppress(*database.ERRORS):
            for row in self.db.execute(f"SELECT {query}"):
                if all(map(isinstance, row, types)):
                    rows.append(row)
        return rows

    def counts(self) -> dict[int, int]:
        """How many events each night should have. Format 1 does not say."""
        counts = {row[0]: row[1] for row in self.select("* FROM nights", int) if _is_checked(row)}
        with suppress(OSError, struct.error):  # written after each commit, to reveal a lost tail
            for row in struct.iter_unpack(">4I", Path(f"{self.path}-counts").read_bytes()):
                if _is_checked(row):
                    counts[row[1]] = max(counts.get(row[1], 0), row[2])
        return counts

    def cursors_and_receipts(self, since_night: int) -> list[Note]:
        cursors = self.select("* FROM cursors ORDER BY rowid", int, int, int)
        receipts = self.select(f"key FROM receipts WHERE night >= {since_night}", str)
        return [
            *(fmt.Cursor(*it[:3]) for it in cursors if it[3:] in ((), (None,)) or _is_checked(it)),
            *(fmt.Receipt(key) for (key,) in receipts if not key.startswith("pass ")),
        ]

    def has_night(self, number: int) -> bool:
        """Whether a number is really a night's. In format 1, a flipped bit can make one up."""
        return any(row.position or hasattr(row.event, "party") for row in self.rows(number))

    def row(self, serial: int) -> _Row | None:
        query = "SELECT CAST(body AS BLOB), * FROM events WHERE rowid = ?"
        with suppress(*database.ERRORS, msgspec.DecodeError, struct.error, TypeError, ValueError):
            body, _, night, written, _, *more = self.db.execute(query, (serial,)).fetchone()
            position, checksum = more or (None, None)
            if position is None and checksum is None:
                self.has_unchecked_rows = True
            elif checksum != zlib.crc32(_CHECKED.pack(serial, night, written, position) + body):
                return None
            return _Row(serial, position, int(written), _decode(body))
        return None

    def rows(self, number: int) -> list[_Row]:
        return list(filter(None, map(self.row, sorted(set(self.serials.get(number, ()))))))

    def with_gaps(self, rows: list[_Row], number: int, count: int | None) -> list[_Row | None]:
        """A night's rows, with None wherever some are missing."""
        found: list[_Row | None] = []
        position, serial = 0, 0
        for row in rows:
            # A row of format 1 has only its serial, so any lost row before it may be its night's.
            follows = not serial or row.serial == serial + 1 or self.row(row.serial - 1)
            if not (row.position == position + 1 if row.position else follows):
                found.append(None)
            found.append(row)
            position, serial = row.position or position + 1, row.serial
        if count is None:
            is_last = serial == max((max(it) for it in self.serials.values()), default=0)
            has_end = not self.is_damaged if is_last or not rows else bool(self.row(serial + 1))
        else:
            has_end = position >= count
        return found if has_end and (rows or number == GROUP) else [*found, None]


def _is_checked(row: tuple[Any, ...]) -> bool:
    """Whether a row's last value is format 2's checksum of the others."""
    return bool(row[-1] == zlib.crc32(repr(row[:-1]).encode()))
