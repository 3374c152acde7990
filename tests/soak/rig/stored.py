"""What a state folder holds, read as the manual describes it and without the product's reader."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def checksum(number, position, body):
    return zlib.crc32(b"%d %d " % (number, position) + body)


def stored_commits(state_dir, number, side="first"):
    """One copy of a database, which must be sound if it is there.

    It is read from a copy, since opening it would do the recovery that is under test.
    """
    name = {0: "group", -1: "passes"}.get(number, f"night-{number:06}") + ".sqlite3"
    if not (path := state_dir / "journal" / side / name).exists():
        return []
    with TemporaryDirectory() as copy:
        for file in path, *path.parent.glob(f"{name}-wal"):
            shutil.copy(file, copy)
        with closing(sqlite3.connect(Path(copy) / name)) as db:
            db.execute("PRAGMA synchronous = OFF")
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            rows = db.execute("SELECT position, checksum, body FROM commits ORDER BY 1").fetchall()
    for expected, (position, stored_sum, body) in enumerate(rows, 1):
        assert (position, stored_sum) == (expected, checksum(number, position, body))
    return [json.loads(body) for _, _, body in rows]


def stored_events(state_dir, side="first"):
    """Each night's events, in order."""
    nights = (state_dir / "journal" / side).glob("night-*.sqlite3")
    return [
        event
        for number in sorted(int(path.stem.removeprefix("night-")) for path in nights)
        for commit in stored_commits(state_dir, number, side)
        for event in commit.get("events", ())
    ]


def of_the_night(events):
    """These events without the one that a start stores in the group."""
    return [event for event in events if event["event"] != "kit-seen"]


def copy_as_a_kill_leaves(state_dir, to):
    shutil.copytree(state_dir, to, ignore=shutil.ignore_patterns("*.sock"), dirs_exist_ok=True)
