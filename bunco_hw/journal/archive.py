"""Reads stored nights, with or without a running daemon. It changes nothing on the disk."""

import datetime
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.errors import BuncoError
from bunco_hw.game.applying.fold import fold
from bunco_hw.game.applying.fold_group import in_group
from bunco_hw.game.events import (
    GroupEvent,
    NightBegun,
    NightTakenBack,
    PastNightsRecorded,
    RoundStarted,
)
from bunco_hw.game.group import Group
from bunco_hw.game.night import Night
from bunco_hw.game.score_cards import PastNight
from bunco_hw.journal.copies import Copies, folder_in
from bunco_hw.journal.format import GROUP, PASSES, Commit, Note
from bunco_hw.journal.mending import NONSENSE, events_in, salvaged, since_its_beginning
from bunco_hw.journal.upgrading import OldJournal, awaiting_import
from bunco_hw.platforms import system


class NoNightError(BuncoError):
    """The night that was asked for is not stored."""


class LostNightError(BuncoError):
    """Damage has left nothing of a night."""


class Stored(NamedTuple):
    """A night from the journal, with its date."""

    night: Night
    date: datetime.date


class Archive:
    """The nights of one journal."""

    def __init__(self, source: Copies | OldJournal) -> None:
        self.source = source
        self.last_written: dict[int, int] = {}  # the Pi's date at each read database's last event
        self._notes: dict[int, list[Note]] = {}
        self._group: Group | None = None

    @property
    def numbers(self) -> range:
        """Every number that a night may have, in the order played, whatever the dates say."""
        return range(1, self.source.last_night + 1)

    def group(self) -> Group:
        if self._group is None:
            events = (it for it in events_in(self._commits(GROUP)) if isinstance(it, GroupEvent))
            self._group = reduce(in_group, events, Group())
        return self._group

    def past_nights(self) -> dict[datetime.date, PastNight]:
        """The nights that the kit was not at, the earliest first."""
        events = (
            it for it in events_in(self._commits(GROUP)) if isinstance(it, PastNightsRecorded)
        )
        latest = {night.date: night for event in events for night in event.nights}
        return {date: latest[date] for date in sorted(latest) if latest[date].cards}

    def notes(self, number: int) -> list[Note]:
        if number not in self._notes:
            self._commits(number)
        return self._notes[number]

    def in_play(self) -> Night:
        """The night for a daemon to resume, with the nights that undo could go back to."""
        return self._read(self.source.last_night, for_play=True).night

    def latest(self) -> Stored:
        """The night in play or, if that has been lost, the last one that can be read."""
        return next(self._latest_first(), None) or self._read(self.source.last_night)

    def latest_played(self) -> Stored:
        """The last night that had a round, so that beginning a new one hides no results."""
        return next((it for it in self._latest_first() if it.night.round), None) or self.latest()

    def night(self, number: int) -> Stored:
        if stored := self.find(number):
            return stored
        raise NoNightError(f"there is no night {number}. `bunco-hw history` lists them.")

    def find(self, number: int) -> Stored | None:
        stored = self._read(number) if number in self.numbers else None
        return stored if stored and stored.night.number == number else None

    def fingerprint(self, number: int) -> int:
        """A number that changes whenever something is added to a night."""
        return self.source.fingerprint(number)

    def damaged(self) -> list[int]:
        """The databases that need mending. It reads the whole journal."""
        return list(filter(self.source.needs_mending, range(PASSES, len(self.numbers) + 1)))

    def _latest_first(self) -> Iterator[Stored]:
        for number in reversed(self.numbers):
            with suppress(LostNightError):
                yield self._read(number)

    def _commits(self, number: int, try_out: bool = False) -> list[Commit]:
        commits = salvaged(number, self.source.commits(number), try_out)
        self._notes[number] = [note for commit in commits for note in commit.notes]
        self.last_written[number] = next((it.written for it in commits[::-1] if it.events), 0)
        return commits

    def _read(self, number: int, for_play: bool = False, try_out: bool = False) -> Stored:
        """A night. One that was taken back reads as the night before it."""
        chain: list[list[Commit]] = []  # this night, and each before it that it may go back to
        for each in range(number, 0, -1):
            commits = self._commits(each, try_out)
            if not (kinds := set(map(type, since_its_beginning(events_in(commits))))):
                break
            chain.append(commits)
            if RoundStarted in kinds or not (for_play or NightTakenBack in kinds):
                break
        try:
            night = reduce(_folded, reversed(chain), None)
        except NONSENSE:
            if try_out:
                raise
            return self._read(number, for_play, try_out=True)
        if night is None:
            raise LostNightError(f"night {number} was lost when the journal was damaged.")
        date = night.date or _date_of(chain[number - night.number])
        return Stored(replace(night, group=self.group()), date)


def _folded(previous: Night | None, commits: list[Commit]) -> Night | None:
    begun, *rest = since_its_beginning(events_in(commits))
    assert isinstance(begun, NightBegun)
    if previous is None:  # it has been lost, so there is nothing to go back to
        rest = [event for event in rest if not isinstance(event, NightTakenBack)]
    return fold(begun, rest, previous)


def _date_of(commits: list[Commit]) -> datetime.date:
    """The Pi's date at a night's first bell or, if that has not rung, when the night began."""
    times = [
        commit.written
        for commit in commits
        for event in commit.events
        if isinstance(event, NightBegun) or (isinstance(event, RoundStarted) and event.number == 1)
    ]
    try:
        return datetime.date.fromtimestamp(times[-1])
    except (OverflowError, OSError, ValueError):
        return datetime.date.min  # format 1 had no checksum over it


@contextmanager
def opened(state_dir: Path) -> Iterator[Archive]:
    """A state folder's journal, of any format. It may have no night."""
    try:
        if old_file := awaiting_import(state_dir):
            with closing(OldJournal(old_file)) as old:
                yield Archive(old)
        else:
            yield Archive(Copies(folder_in(state_dir)))
    except PermissionError:
        remedy = "Try again with sudo." if system.can_use_sudo() else "Ask its owner."
        raise BuncoError(f"this user may not read {state_dir}. {remedy}") from None
    except sqlite3.Error as error:
        raise BuncoError(f"cannot read the journal in {state_dir}: {error}.") from None


@contextmanager
def archive(state_dir: Path) -> Iterator[Archive]:
    """The same, for a command that needs a night."""
    with opened(state_dir) as stored:
        if not stored.numbers:
            raise NoNightError(f"no night is stored in {state_dir}. Check --state-dir.")
        yield stored
