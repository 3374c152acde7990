"""One SQLite file of checksummed rows: one copy of a night, or of the group."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bunco_hw.files import make_folder, replacing, sync, unused
from bunco_hw.journal.format import FORMAT_VERSION
from bunco_hw.platforms import system

SYNCHRONOUS = "FULL"  # a commit returns only once the disk has it
SIDE_FILES = ("-wal", "-shm")
# What Python's sqlite3 raises on a bad file. The last two come of a wild length or bad text.
ERRORS = (sqlite3.Error, MemoryError, UnicodeDecodeError)
NO_ROWS = (0, 0)  # what `last_row` gives for a sound file that is empty
_TABLE = "CREATE TABLE commits (position INTEGER PRIMARY KEY, checksum INTEGER, body BLOB)"
# A write is repeated after a failure, and that failure may have come after its commit.
_INSERT = "REPLACE INTO commits VALUES (?, ?, ?)"
_SMALLEST_ROW = 24  # bytes

Rows = dict[int, bytes]  # each commit's JSON, by its position from 1


class Copy(NamedTuple):
    """What could be read of one file."""

    rows: Rows  # those that match their checksums
    is_sound: bool  # it is there, and no flaw was met; it may still have lost its latest rows


def checksum(number: int, position: int, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(b"%d %d " % (number, position)))


def is_damage(error: Exception) -> bool:
    """Whether an error says that the file is bad, rather than that the disk is full or busy."""
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
    return name.startswith("SQLITE_CORRUPT") or name in (
        *("SQLITE_NOTADB", "SQLITE_TOOBIG", "SQLITE_CONSTRAINT_PRIMARYKEY"),
        *("SQLITE_IOERR_READ", "SQLITE_IOERR_CORRUPTFS"),  # a bad block
        "SQLITE_ERROR",  # no such table
    )


def has_log(path: Path) -> bool:
    """Whether a file is being written, or was when its writer was killed or lost power."""
    return Path(f"{path}-wal").exists()


def _uri(path: Path) -> str:
    """SQLite takes no host in a URI, so a Windows share's name has to be part of the path."""
    uri = path.absolute().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a file without changing it, even on a disk that is full or read-only."""
    uri = f"{_uri(path)}?mode=ro"
    # Without `immutable`, SQLite would want to make a log for a file that has none.
    db = sqlite3.connect(uri if has_log(path) else f"{uri}&immutable=1", uri=True)
    try:
        db.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is not read at all
        db.execute("PRAGMA user_version")
    except ERRORS as error:
        if not is_damage(error):
            # The log's index is a file that this reader could not make. Keep it in memory instead.
            db.close()
            db = sqlite3.connect(f"{uri}&vfs={system.SQLITE_WITHOUT_LOCKS}", uri=True)
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def read(path: Path, number: int) -> Copy:
    if not path.is_file():
        return Copy({}, is_sound=False)
    with closing(open_to_read(path)) as db:
        return read_open(db, number, size_of(path))


def read_open(db: sqlite3.Connection, number: int, size: int) -> Copy:
    rows, is_sound = Rows(), True
    for row in surviving_rows(db, "commits", "rowid, checksum, body", size):
        if row and isinstance(row[2], bytes) and row[1] == checksum(number, row[0], row[2]):
            rows[row[0]] = row[2]
        else:
            is_sound = False
    try:
        db.execute("PRAGMA writable_schema = RESET")  # so that what it let pass counts as a flaw
        # Give the check no argument: SQLite 3.53 takes even a number for a table's name.
        checks = db.execute("SELECT * FROM pragma_quick_check, (SELECT sql FROM sqlite_master)")
        return Copy(rows, is_sound and checks.fetchall() == [("ok", _TABLE)])
    except ERRORS:
        return Copy(rows, is_sound=False)


def surviving_rows(db: sqlite3.Connection, table: str, columns: str, size: int) -> Iterator[Any]:
    """Every row of a table that SQLite can reach, and None if it meets damage.

    A scan stops at the first bad page, so the rows are then asked for one at a time, and some come
    twice. `size` is the file's, which limits how many rows there can be.
    """
    try:
        yield from db.execute(f"SELECT {columns} FROM {table}")
        return
    except ERRORS as error:
        if not is_damage(error):
            raise
    yield None
    try:
        db.execute(f"SELECT {columns} FROM {table} LIMIT 0")
    except ERRORS:  # not even the table's definition can be read
        return
    last = size // _SMALLEST_ROW
    with suppress(*ERRORS, TypeError):
        last = min(last, db.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0])
    for rowid in range(1, last + 1):
        with suppress(*ERRORS):
            yield from db.execute(f"SELECT {columns} FROM {table} WHERE rowid = ?", (rowid,))


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, Path(f"{path}-wal")) if file.exists())


def last_row(path: Path) -> tuple[int, int] | None:
    """The position and checksum of a file's last row, read quickly. None if the file is bad."""
    query = "SELECT rowid, checksum FROM commits ORDER BY rowid DESC LIMIT 1"
    with suppress(*ERRORS), closing(open_to_read(path)) as db:
        return db.execute(query).fetchone() or NO_ROWS
    return None


def fill(db: sqlite3.Connection, number: int, rows: Rows) -> None:
    """Give an empty database its table and these rows."""
    db.executescript(f"PRAGMA user_version = {FORMAT_VERSION}; {_TABLE}")
    append(db, number, rows)


def append(db: sqlite3.Connection, number: int, rows: Rows) -> None:
    """Commit all of these rows or none."""
    values = [(position, checksum(number, position, body), body) for position, body in rows.items()]
    if len(values) == 1:  # the way to the bell: one statement is its own transaction
        db.execute(_INSERT, values[0])
        return
    with db:
        db.execute("BEGIN")
        db.executemany(_INSERT, values)


def write(path: Path, number: int, rows: Rows, keep_old_in: Path | None = None) -> None:
    """Put a new file with these rows in the place of any that is there."""
    make_folder(path.parent)
    with replacing(path) as partial:
        with closing(sqlite3.connect(partial, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            fill(db, number, rows)
            db.execute("PRAGMA journal_mode = WAL")
        sync(partial)  # the old file may have rows that are nowhere else until this is safe
        if keep_old_in:
            set_aside(path, keep_old_in)
        for suffix in SIDE_FILES:  # SQLite would mix an old log into the new file
            system.delete(Path(f"{path}{suffix}"))


def set_aside(path: Path, folder: Path) -> None:
    """Move a file and its log, as they are, into a folder."""
    kept = unused(folder / f"{path.parent.name}-{path.name}")
    for suffix in ("", *SIDE_FILES):
        if (file := Path(f"{path}{suffix}")).exists():
            make_folder(folder)
            system.move(file, Path(f"{kept}{suffix}"))


def open_to_write(path: Path) -> sqlite3.Connection:
    """Open a file that exists. Raises at once if it cannot be written."""
    uri = f"{_uri(path)}?mode=rw"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    try:
        db.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        db.execute("PRAGMA fullfsync = ON")  # or a Mac leaves a commit in the drive's own cache
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA cache_size = 16")  # pages; it only appends, so more would go unused
        # A daemon that was killed in mid-commit may have left that commit in the kernel's cache.
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        db.executescript("BEGIN IMMEDIATE; COMMIT")
    except ERRORS:
        db.close()
        raise
    return db


def must_be_replaced(path: Path, error: Exception) -> bool:
    """Whether a write failed because of its file, so that a new file would succeed."""
    says_read_only = getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY"
    # One flipped bit in its header makes SQLite take a file for read-only.
    return is_damage(error) or not path.is_file() or (says_read_only and os.access(path, os.W_OK))
