"""Puts games in a state folder, and damages what is there."""

import os
import sqlite3
from contextlib import closing

from bunco_hw.journal.copies import FOLDER_NAME, Copies, Side
from bunco_hw.journal.store import Journal

PAGE_SIZE = 4096
FIRST, TWIN = BOTH = tuple(Side)


def store(state_dir, game):
    """As a daemon that played this game, and then stopped, would have left it."""
    with closing(Journal(state_dir)) as journal:
        journal.add(1, [game.begun])
        for ruling in game.rulings:
            journal.add(ruling.before.number, ruling.events)
        journal.write()
    return state_dir


def file_of(state_dir, side, number):
    return Copies(state_dir / FOLDER_NAME).path(side, number)


def contents_of(folder):
    """Every file's bytes, to show that nothing has changed."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith(("-shm", ".cache"))}


def overwrite(path, at, new):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(new)


def flip(path, at, bit=1):
    overwrite(path, at, bytes([path.read_bytes()[at] ^ bit]))


def replace_first(path, old, new):
    overwrite(path, path.read_bytes().index(old), new)


def zero_the_middle_page(path):
    overwrite(path, path.stat().st_size // 2 // PAGE_SIZE * PAGE_SIZE, bytes(PAGE_SIZE))


def cut_the_tail(path, size=PAGE_SIZE):
    os.truncate(path, path.stat().st_size - size)


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)
