"""Journals and backups of formats 1 and 2 are damaged in seeded ways, and imported or restored."""

import shutil
from contextlib import closing
from functools import partial

import pytest

from tests.journal.test_formats import RULES, fixture, unpack
from tests.soak.rig.damage import KINDS, deleted, named_as_lost, outcomes, run, run_every_reader
from tests.soak.rig.size import report, size
from tests.support.room import Room
from tests.support.stored import contents_of, run_sql
from tests.support.years import hurt_in, statuses_in

TRIALS = size(8, 200)

pytestmark = pytest.mark.usefixtures("date_of_the_fixtures")


def start(state_dir):
    """Every warning of the daemon that imports this folder."""
    with closing(Room(state_dir, **RULES)) as room:
        room.wait(5)
        told = " ".join(room.status.faults)
    assert "not saving" not in told
    return told


def a_format_2_folder(folder, chance):
    unpack("format-2-folder", folder)
    expected = statuses_in(state_dir := folder / "state")
    (folder / "copied").mkdir()
    shutil.copy(max(state_dir.glob("backups/*")), folder / "copied/journal.sqlite3")
    uncorrected = statuses_in(folder / "copied")[2]  # night 2 was corrected during night 4
    if chance.random() < 0.5:
        shutil.rmtree(state_dir / "backups")
    if chance.random() < 0.5:  # as a stop leaves it
        run_sql(state_dir / "journal.sqlite3", "PRAGMA wal_checkpoint(TRUNCATE)")
    files = sorted([*state_dir.glob("journal*"), *state_dir.glob("backups/*3")])
    files = [it for it in files if not it.name.endswith("-shm")] + [
        state_dir / "journal.sqlite3"
    ] * 3
    chance.choice(KINDS)(chance.choice(files), chance)
    if lost_a_correction := statuses_in(state_dir).get(2) == uncorrected:
        expected[2] = uncorrected
    hurt = hurt_in(state_dir, expected)
    run_every_reader(state_dir)
    told = start(state_dir)
    assert hurt_in(state_dir, expected) == hurt
    assert hurt <= named_as_lost(told), told
    if lost_a_correction:  # nothing is left to show that it was made
        assert 4 in hurt
        return "lost a correction along with the named night that it was made in"
    return "hurt and named" if named_as_lost(told) else "imported whole"


def a_format_1_journal(folder, chance):
    """It has no checksums, so a wrong score can pass. Nothing may crash."""
    state_dir = fixture(1, folder)
    chance.choice([kind for kind in KINDS if kind is not deleted])(
        state_dir / "journal.sqlite3", chance
    )
    run_every_reader(state_dir)
    told = start(state_dir)
    (folder / "taken").unlink(missing_ok=True)
    run_every_reader(state_dir)
    return "hurt and named" if named_as_lost(told) else "imported with no warning"


def a_backup(version, folder, chance):
    expected = statuses_in(fixture(version, folder))
    chance.choice(KINDS)(backup := folder / "backup", chance)
    is_refused, printed = run(state_dir := folder / "new", "restore", backup)
    if is_refused:
        assert contents_of(state_dir) == {}
        is_no_backup, printed = run(state_dir, "restore", backup, "--anyway")
        if is_no_backup:
            assert contents_of(state_dir) == {}
            return "refused as no backup"
    if version == 2:
        assert hurt_in(state_dir, expected) <= named_as_lost(printed), printed
    run_every_reader(state_dir)
    start(state_dir)
    return "refused, and the rest restored with --anyway" if is_refused else "restored"


@pytest.mark.parametrize(
    ("title", "trial"),
    [
        ("a format-2 folder", a_format_2_folder),
        ("a format-2 backup", partial(a_backup, 2)),
        ("a format-1 journal", a_format_1_journal),
        ("a format-1 backup", partial(a_backup, 1)),
    ],
    ids=["format 2", "format 2's backup", "format 1", "format 1's backup"],
)
@pytest.mark.long
def test_what_is_left_is_read_and_what_is_lost_is_named(tmp_path, title, trial):
    counts = outcomes(trial, tmp_path, range(TRIALS))
    report(f"Damage to {title}", counts)
    assert len(counts) > 1
