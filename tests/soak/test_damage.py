"""One copy of a database, both copies or a backup are damaged, in seeded ways."""

import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from bunco_hw.game.group import Kit
from bunco_hw.journal import database, photos
from bunco_hw.journal.archive import opened
from bunco_hw.journal.copies import TWIN_LAG
from bunco_hw.journal.format import GROUP, PASSES
from bunco_hw.journal.store import Journal
from tests.soak.rig import damage
from tests.soak.rig.damage import KINDS, named_as_lost, numbers_in, outcomes, run
from tests.soak.rig.size import report, size
from tests.soak.rig.stored import copy_as_a_kill_leaves, stored_commits
from tests.support.room import Room
from tests.support.stored import BOTH, FIRST, TWIN, contents_of, file_of, replace_first
from tests.support.years import WrongScoreError, Years, hurt_in, statuses_in

NIGHTS = 4
NUMBERS = range(PASSES, NIGHTS + 1)
TARGETS = PASSES, GROUP, 1, 2, NIGHTS, NIGHTS, NIGHTS


class Sound:
    """A journal with no damage, and what it holds before and after `play_on`."""

    def __init__(self, folder):
        self.years, self.backup = Years(folder, NIGHTS), folder / "backup"
        photos.add(self.years.folder, 1, Random(1).randbytes(5000))
        state_dir = self.years.copy(folder / "played")
        assert run(state_dir, "backup", self.backup)[0] == 0
        self.group_and_passes = group_and_passes(state_dir)
        state_dir, told = play_on(state_dir, Random(1))
        assert told == ""
        self.after_play = statuses_in(state_dir)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return Sound(tmp_path_factory.mktemp("sound"))


def group_and_passes(state_dir):
    with opened(state_dir) as stored:
        group = replace(stored.group(), kit=Kit())  # which every start stores again
        return {GROUP: group, PASSES: stored.notes(PASSES)}


def play_on(state_dir, chance, meanwhile=lambda: None):
    """End the night in play, stop or kill the daemon, and start it again.

    Returns the folder, which is a new one after a kill, and every warning.
    """
    told, is_killed = [], chance.random() < 0.5
    with closing(Room(state_dir, sets=1)) as room:
        room.press("2 seat1, 3 seat2, 3 seat2")
        meanwhile()
        room.press("2 seat1, 1 bunco, 1 seat1")
        room.wait(15)
        room.press("1 bell", seconds=6.5)
        room.wait(10)
        told += room.status.faults
        if is_killed:
            copy_as_a_kill_leaves(state_dir, state_dir := state_dir.with_name("killed"))
    with closing(Room(state_dir, sets=1)) as room:
        room.wait(10)
        told += room.status.faults
    assert not [warning for warning in told if "not saving" in warning]
    return state_dir, " ".join(told)


def readable(state_dir, number, side):
    """A copy's commits as plain SQLite reads them, or None if it finds them damaged."""
    with suppress(AssertionError, *database.ERRORS, TypeError):
        return stored_commits(state_dir, number, side)
    return None


class Harm:
    """Damages some copies of one database, or their logs, and notes what that did to each."""

    def __init__(self, state_dir, number, sides, chance, kinds):
        self._state_dir, self._number, self._sides = state_dir, number, sides
        self._chance, self._kinds = chance, kinds
        self.lacks = {}  # by side, the rows gone from a copy that looks sound; None if it does not
        self.deleted = set()  # the sides
        self.is_as_after_a_kill = False

    def __call__(self):
        state_dir, number, chance = self._state_dir, self._number, self._chance
        self.length = length = len(stored_commits(state_dir, number))
        self.is_as_after_a_kill = Path(f"{file_of(state_dir, FIRST, number)}-wal").exists()
        for side in self._sides:
            path, kind = file_of(state_dir, side, number), chance.choice(self._kinds)
            log = Path(f"{path}-wal")
            kind(log if log.exists() and chance.random() < 0.6 else path, chance)
            if not path.exists():
                self.deleted.add(side)
            left = readable(state_dir, number, side) if path.exists() else None
            self.lacks[side] = None if left is None else length - len(left)


def prepare(sound, folder, chance, sides, kinds):
    """Returns the folder, the database's number, its `Harm`, and whether that comes during play."""
    state_dir, number = sound.years.copy(folder / "state"), chance.choice(TARGETS)
    when = chance.choice(("after a kill", "after a stop", "during play"))
    if when == "after a stop":
        with closing(Journal(state_dir)) as journal:
            journal.write()
    return state_dir, number, Harm(state_dir, number, sides, chance, kinds), when == "during play"


def assert_mended(state_dir):
    for number in NUMBERS:
        assert stored_commits(state_dir, number, "twin") == stored_commits(state_dir, number) != []


def one_copy(sound, folder, chance, kinds=KINDS):
    side = chance.choice(BOTH)
    state_dir, number, harm, in_play = prepare(sound, folder, chance, [side], kinds)
    if not in_play:
        harm()
        assert sound.years.hurt(state_dir) == set()  # as commands read it, with no daemon
        damage.run_every_reader(state_dir)
    state_dir, told = play_on(state_dir, chance, harm if in_play else lambda: None)
    assert hurt_in(state_dir, sound.after_play) == set()
    assert group_and_passes(state_dir) == sound.group_and_passes
    assert_mended(state_dir)
    if told:
        assert (numbers_in(told), named_as_lost(told)) == ({number}, set()), told
        return "mended and told"
    lacks = harm.lacks[side]
    if lacks == 0 or (in_play and not harm.deleted):  # the daemon may write over the damage
        return "harmless"
    assert side is TWIN, "the host was not told"
    if harm.deleted and harm.length <= TWIN_LAG and harm.is_as_after_a_kill:
        return "twins caught up"  # a kill may come before a new database's twin has been made
    assert lacks is not None, "the host was not told"
    assert lacks <= TWIN_LAG or harm.is_as_after_a_kill, "the host was not told"
    return "twins caught up"


def both_copies(sound, folder, chance):
    state_dir, number, harm, in_play = prepare(sound, folder, chance, BOTH, KINDS)

    def hurt(statuses):
        if any(harm.lacks.values()) and 0 not in harm.lacks.values():
            # One looks sound and is short. If the other is no longer, nothing can show the loss.
            statuses = {it: status for it, status in statuses.items() if it != number}
        return hurt_in(state_dir, statuses)

    if not in_play:
        harm()
        assert hurt(sound.years.statuses) <= {number}
        damage.run_every_reader(state_dir)
    state_dir, told = play_on(state_dir, chance, harm if in_play else lambda: None)
    found = group_and_passes(state_dir)
    lost = hurt(sound.after_play) | {it for it in found if found[it] != sound.group_and_passes[it]}
    if number == PASSES and harm.deleted == {*BOTH} and not told:
        assert (lost, found[PASSES]) == ({PASSES}, [])
        return "were the passes, and deleted"  # which is as if none had been made
    assert lost <= named_as_lost(told) <= {number}, told
    assert_mended(state_dir)
    if named_as_lost(told):
        return "hurt and named"
    is_whole = statuses_in(state_dir) == sound.after_play
    return "lost nothing" if is_whole else "cleanly lost their last rows"


def the_formats_file(sound, folder, chance):
    state_dir = sound.years.copy(folder / "state")
    chance.choice(KINDS)(state_dir / "journal.sqlite3", chance)
    assert sound.years.hurt(state_dir) == set()
    damage.run_every_reader(state_dir)
    state_dir, told = play_on(state_dir, chance)
    assert (statuses_in(state_dir), told) == (sound.after_play, "")
    with closing(
        sqlite3.connect(state_dir / "journal.sqlite3")
    ) as db:  # as an earlier release does
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
    return "harmless"


def a_backup(sound, folder, chance):
    chance.choice(KINDS)(backup := Path(shutil.copy(sound.backup, folder)), chance)
    before = contents_of(state_dir := sound.years.copy(folder / "state"))
    run(state_dir, "restore", backup, "--anyway")
    assert contents_of(state_dir) == before, "it changed a journal that had all of it"

    is_refused, _ = run(state_dir := folder / "new", "restore", backup)
    if not is_refused:
        assert sound.years.hurt(state_dir) == set()
        assert group_and_passes(state_dir)[GROUP] == sound.group_and_passes[GROUP]
        assert len(photos.whole_and_damaged(state_dir)[0]) == 1
        return "restored whole"
    assert contents_of(state_dir) == {}
    is_refused, printed = run(state_dir, "restore", backup, "--anyway")
    if is_refused:
        assert contents_of(state_dir) == {}
        return "refused as no backup"
    hurt = sound.years.hurt(state_dir)
    assert hurt <= named_as_lost(printed) or "list of contents" in printed, printed
    damage.run_every_reader(state_dir)
    return "refused, and the rest restored with --anyway"


@pytest.mark.parametrize(
    ("trial", "count", "needed"),
    [
        (one_copy, size(20, 1000), {"mended and told"}),
        (both_copies, size(10, 500), {"hurt and named", "lost nothing"}),
        (the_formats_file, size(3, 50), set()),
        (a_backup, size(12, 500), {"refused, and the rest restored with --anyway"}),
    ],
    ids=["one copy", "both copies", "journal.sqlite3", "a backup"],
)
@pytest.mark.long
def test_damage_costs_only_what_it_must_and_the_host_is_told(sound, tmp_path, trial, count, needed):
    counts = outcomes(partial(trial, sound), tmp_path, range(count))
    report(f"Damage to {trial.__name__.replace('_', ' ')}", counts)
    assert needed <= {*counts}


def test_with_the_checksums_off_a_wrong_score_passes_for_right(sound, tmp_path, monkeypatch):
    class NightOnesFirstCopy(Random):
        def choice(self, choices):
            return next((it for it in (FIRST, 1, "after a stop") if it in choices), choices[0])

    def a_digit(path, _):
        replace_first(path, b'"points":5', b'"points":7')

    trial = partial(one_copy, kinds=[a_digit])
    assert trial(sound, tmp_path / "on", NightOnesFirstCopy(1)) == "mended and told"
    monkeypatch.setattr(database, "checksum", lambda *_: 0)
    monkeypatch.setattr("tests.soak.rig.stored.checksum", lambda *_: 0)
    unchecked = Sound(tmp_path / "unchecked")
    with pytest.raises(WrongScoreError, match="night 1 is wrong"):
        trial(unchecked, tmp_path / "off", NightOnesFirstCopy(1))
