"""Adds to a journal whatever a backup has and the journal lacks."""

import tarfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import reduce
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bunco_hw import files
from bunco_hw.errors import BadFileError
from bunco_hw.game import events as ev
from bunco_hw.game.applying.fold_group import in_group
from bunco_hw.game.group import Group
from bunco_hw.game.reading.words import counted
from bunco_hw.journal import photos
from bunco_hw.journal.archive import Archive, LostNightError, opened
from bunco_hw.journal.backup import Backup
from bunco_hw.journal.copies import FOLDER_NAME, Copies, staging
from bunco_hw.journal.format import (
    GROUP,
    PASSES,
    Commit,
    LastNight,
    SignedIn,
    SignedOut,
    Source,
    encode,
    named,
)
from bunco_hw.journal.mending import events_in, is_marked_damaged, salvaged
from bunco_hw.journal.store import DISK_ERRORS, cannot_write
from bunco_hw.journal.upgrading import OldJournal, format_of, upgrade
from bunco_hw.platforms import system

# Past any time that a panel can have been told before the restore, and within what a stamp holds.
RESTORED_CLOCK_STEP = 120 * 24 * 3600.0
# A commit that has one of these was made by the program, on starting up or mending. Losing it
# loses nobody's work, so it is not counted when two versions of a night are compared.
_ROUTINE = (
    *(ev.NightBegun, ev.PartyFileSeen, ev.GraceRenewed, ev.Restored),
    *(ev.Damaged, ev.RoundStarted, ev.KitSeen, ev.NightClosed, ev.LeftOpen),
)


class Risk(Struct, frozen=True):
    """Why a backup is not restored unless somebody says so. At least one field is set."""

    is_unrelated: bool  # the backup and the journal have no event in common
    differing: tuple[int, ...]  # the nights of which each has something that the other lacks
    lacks: str  # what the backup has lost to damage

    @property
    def replaces_everything(self) -> bool:
        return self.is_unrelated and bool(self.differing)


class RiskError(BadFileError):
    """A backup was refused, and `anyway` would restore it."""


class Preview(NamedTuple):
    """What a restore would do."""

    played_in_backup: set[int]  # the nights' numbers
    played_here: set[int]
    added: list[int]  # as in `Restoration`, but without any that the risk asks about
    photos: int
    risk: Risk | None


class Restoration(NamedTuple):
    """What a restore did."""

    added: list[int]  # the databases that were missing or short
    photos: int
    nights: int  # how many have been played, in all
    kept_in: Path | None  # where the journal as it was went
    lacks: str  # what damage had cost the backup

    def sentences(self, place: str) -> list[str]:
        """For whoever asked. `place` names where the nights now are."""
        added = [named(self.added), counted(self.photos, "photo") if self.photos else ""]
        said = ["Everything in that backup is here already."]
        if any(added):
            said = [f"Restored {', with '.join(filter(None, added))}."]
        said.append(f"{place} now has {counted(self.nights, 'night')}.")
        if self.lacks:
            said.append(f"Because of damage, the backup lacked {self.lacks}.")
        return said


class _Comparison:
    """A journal against a backup, database by database."""

    def __init__(self, here: Source, backup: Source) -> None:
        self.to_add: list[int] = []  # the backup has all that the journal has, and more
        self.differing: list[int] = []  # each has something that the other lacks
        self.unreadable: list[int] = []  # in the backup, in whole or in part
        self.short: list[int] = []  # the same, or already short when the backup was made
        has_work, backup_has_work, is_shared = False, False, False
        for number in range(GROUP, max(here.last_night, backup.last_night) + 1):
            ours = salvaged(number, here.commits(number)) if number <= here.last_night else []
            found = backup.commits(number) if number <= backup.last_night else []
            theirs = salvaged(number, found)
            our_work, their_work = _work(ours), _work(theirs)
            has_work |= bool(our_work)
            backup_has_work |= bool(their_work)
            is_shared |= bool(our_work & their_work)
            if None in found:
                self.unreadable.append(number)
            if None in found or is_marked_damaged(theirs):
                self.short.append(number)
            if their_work - our_work:
                # Two rosters are always joined: see `_both_rosters`.
                differs = our_work - their_work and number != GROUP
                (self.differing if differs else self.to_add).append(number)
            elif our_work == their_work and _fullness(theirs) > _fullness(ours):
                self.to_add.append(number)
        self.is_unused = not has_work
        self.is_unrelated = has_work and backup_has_work and not is_shared


def preview(path: Path, state_dir: Path) -> Preview:
    """What `restore` would do. This only reads, so a daemon may be running."""
    with _opened_backup(path) as backup, opened(state_dir) as here:
        found = _Comparison(here.source, backup)
        risk, added = _risk(backup, found), found.to_add
        if risk and risk.replaces_everything:
            added = sorted(added + found.differing)
        new_photos = sum(1 for _ in _new_photos(backup, state_dir))
        return Preview(_played(backup), _played(here.source), added, new_photos, risk)


def restore(
    path: Path, state_dir: Path, anyway: bool | Risk = False, pass_hash: str = ""
) -> Restoration:
    """Restore a backup. The caller holds the folder's lock.

    `anyway` is True to go on despite any risk, or else the one risk that the host has accepted.
    If the restore signs everyone out, the pass that has `pass_hash` still works.

    Everything is compared before anything is changed. The nights then change all at once, so a
    restore that is cut short can be run again.
    """
    try:
        with _opened_backup(path) as backup:
            with opened(state_dir) as here:
                found = _Comparison(here.source, backup)
            if anyway is not True and (risk := _risk(backup, found)) and risk != anyway:
                raise _refusal(path, risk)
            upgrade(state_dir)
            return _restore(backup, state_dir, found, pass_hash)
    except DISK_ERRORS as error:
        raise cannot_write(state_dir, error) from None


@contextmanager
def _opened_backup(path: Path) -> Iterator[Backup | OldJournal]:
    if not path.is_file():
        raise BadFileError(path, "there is no such file. Check the path.")
    with ExitStack() as stack:
        backup: Backup | OldJournal | None = None
        with suppress(tarfile.TarError):
            backup = Backup(path, stack.enter_context(tarfile.open(path, "r:", ignore_zeros=True)))
        if not (backup and backup.last_night):
            format_of(path)  # refuses a newer one
            backup = stack.enter_context(closing(OldJournal(path, is_backup=True)))
            if not backup.file.serials:
                raise BadFileError(path, "is not a sound backup, so nothing was changed.")
        yield backup


def _lacks(backup: Backup | OldJournal, hurt: list[int]) -> str:
    lacks = [f"some or all of {named(hurt)}"] if hurt else []
    if not all(photos.is_whole(name, jpeg) for name, jpeg in backup.photos()):
        lacks.append("some of its photos")
    if isinstance(backup, Backup) and backup.lacks_contents:
        lacks.append("its list of contents")
    return " and ".join(lacks)


def _risk(backup: Backup | OldJournal, found: _Comparison) -> Risk | None:
    reasons = found.is_unrelated, tuple(found.differing), _lacks(backup, found.unreadable)
    return Risk(*reasons) if any(reasons) else None


def _refusal(path: Path, risk: Risk) -> RiskError:
    if risk.replaces_everything:
        problem = (
            "is another group's, or this kit has only had trials: they have no night in common"
        )
        remedy = "To set every night here aside and use the backup's instead"
    elif risk.is_unrelated:
        problem, remedy = "has nothing in common with the nights here", "If it is this group's"
    elif risk.differing:
        problem = f"has another version of {named(risk.differing)}, which lacks something here"
        remedy = "To set the version here aside and use the backup's instead"
    else:
        problem, remedy = f"is damaged, and has lost {risk.lacks}", "To restore the rest"
    return RiskError(path, f"{problem}, so nothing was changed. {remedy}, add --anyway.")


def _played(source: Source) -> set[int]:
    """The nights that have been played, and not only got ready."""
    return {n for n in range(1, source.last_night + 1) if _has_a_round(source.commits(n))}


def _new_photos(backup: Backup | OldJournal, state_dir: Path) -> Iterator[tuple[str, bytes]]:
    """The photos that are whole in the backup, and missing or damaged here."""
    whole = {path.name for path in photos.whole_and_damaged(state_dir)[0]}
    for name, jpeg in backup.photos():
        if name not in whole and photos.is_whole(name, jpeg):
            yield name, jpeg


def _restore(
    backup: Backup | OldJournal, state_dir: Path, found: _Comparison, pass_hash: str
) -> Restoration:
    kept_in, numbers = files.unused(state_dir / "replaced"), sorted(found.to_add + found.differing)
    if numbers:
        files.make_folder(state_dir / FOLDER_NAME)  # or an unfinished staged one would be read
        here, replaced = Copies(state_dir / FOLDER_NAME), [FOLDER_NAME]
        last = max(here.last_night, backup.last_night)
        is_another_groups = found.is_unrelated and bool(found.differing)
        if is_another_groups:
            replaced.insert(0, photos.FOLDER_NAME)
        if is_another_groups or found.is_unused:
            last, numbers = backup.last_night, list(range(GROUP, backup.last_night + 1))
        with staging(state_dir) as staged:
            roster = [] if is_another_groups else salvaged(GROUP, here.commits(GROUP))
            staged.write(GROUP, _both_rosters(roster, backup, last))
            _stage_nights(staged, here, backup, numbers, last, pass_hash)
        for folder in (state_dir / name for name in replaced):
            if any(folder.glob("*")):
                files.make_folder(kept_in)
                system.move(folder, kept_in / folder.name)
        system.move(staged.folder, here.folder)
        files.sync(state_dir)
    photos_added = 0
    for name, jpeg in _new_photos(backup, state_dir):
        files.write_whole(photos.path_of(state_dir, name), jpeg)
        photos_added += 1
    with opened(state_dir) as stored:
        played = _played(stored.source)
    added = [number for number in numbers if number in played or number not in found.short]
    lacks = _lacks(backup, [n for n in found.short if n in numbers or n in found.unreadable])
    return Restoration(
        added, photos_added, len(played), kept_in if kept_in.exists() else None, lacks
    )


def _both_rosters(ours: list[Commit], backup: Source, last: int) -> list[Commit]:
    """Our commits to the group, with those of the backup's that are not among them.

    Whatever was done here since the two parted goes last, so this kit's spelling of a name wins.
    """
    backups = salvaged(GROUP, backup.commits(GROUP))
    known, shared = _work(ours), _work(backups)
    theirs = [it for it in backups if _work([it]) - known]
    parted = next((index for index, it in enumerate(ours) if _work([it]) - shared), len(ours))
    joined = [*ours[:parted], *theirs, *ours[parted:]]
    return [*joined, Commit(int(time.time()), _namesakes_told_apart(joined), [LastNight(last)])]


def _namesakes_told_apart(commits: list[Commit]) -> list[ev.Event]:
    """Events that number a name which two rosters have given to two people, as "Mary 2"."""
    changes = (event for event in events_in(commits) if isinstance(event, ev.GroupEvent))
    group, renames = reduce(in_group, changes, Group()), list[ev.Event]()
    for person, name in group.names.items():
        if person not in group.merged and group.person_called(name) != person:
            numbered = (f"{name} {nth}" for nth in count(2))
            free = next(it for it in numbered if group.person_called(it) not in group.names)
            renames.append(renamed := ev.Renamed(0.0, person, name, free))
            group = in_group(group, renamed)
    return renames


def _stage_nights(
    staged: Copies, here: Copies, backup: Source, numbers: list[int], last: int, pass_hash: str
) -> None:
    """Write the restored nights: these from the backup, and the others from here."""

    def write(number: int, *more: Commit) -> None:
        source = backup if number in numbers else here
        staged.write(number, [*salvaged(number, source.commits(number)), *more])

    now = int(time.time())
    for number in PASSES, *range(1, last + 1):
        write(number)
    before, after = _in_play(here), _in_play(staged)
    if after and (numbers[-1] >= after[0] or after != before):
        # No press or sign-in from before the restore may count in the night that is now in play.
        clock = max(after[1], before[1] if before else 0) + RESTORED_CLOCK_STEP
        write(after[0], Commit(now, [ev.Restored(clock)]))
        notes = Archive(here).notes(PASSES)
        kept = [it for it in notes if isinstance(it, SignedIn) and it.hash == pass_hash][-1:]
        renewed = (replace(it, night=after[0]) for it in kept)
        write(PASSES, Commit(now, notes=[SignedOut(), *renewed]))


def _in_play(journal: Copies) -> tuple[int, float] | None:
    """The number and the clock of the night in play."""
    with suppress(LostNightError):
        night = Archive(journal).latest().night
        return night.number, night.clock
    return None


def _work(commits: list[Commit]) -> set[tuple[int, bytes]]:
    """Each event that somebody caused, with when it was written."""
    return {
        (commit.written, encode(event))
        for commit in commits
        if not any(isinstance(event, _ROUTINE) for event in commit.events)
        for event in commit.events
        if not isinstance(event, ev.NightEnded)  # salvaging a night may make one up
    }


def _fullness(commits: list[Commit]) -> tuple[bool, int]:
    """Ranks versions of a night that have the same work: undamaged first, then by rounds begun."""
    beginnings = sum(isinstance(it, ev.NightBegun | ev.RoundStarted) for it in events_in(commits))
    return bool(beginnings) and not is_marked_damaged(commits), beginnings


def _has_a_round(found: list[Commit | None]) -> bool:
    return any(isinstance(event, ev.RoundStarted) for event in events_in(filter(None, found)))
