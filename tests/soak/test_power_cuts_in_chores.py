"""Power cuts in the chores that replace files: a mend, an import and a restore.

Each is done once on a traced disk. After a cut at any step it is done again, and must end the same.
"""

from collections import Counter
from contextlib import closing
from functools import partial
from random import Random

import pytest

from bunco_hw.journal import photos
from bunco_hw.journal.archive import opened
from bunco_hw.journal.backup import back_up
from bunco_hw.journal.format import GROUP, PASSES, SignedIn
from bunco_hw.journal.restore import restore
from bunco_hw.journal.store import Journal
from bunco_hw.journal.upgrading import KEPT_IN
from tests.journal.test_formats import unpack
from tests.soak.rig import power
from tests.soak.rig.size import report, size
from tests.soak.rig.stored import copy_as_a_kill_leaves, stored_commits
from tests.support import stored
from tests.support.game import Game
from tests.support.stored import BOTH, FIRST, TWIN, file_of
from tests.support.years import Years, statuses_in

NIGHTS = 3
CUTS = size(2, None)  # of each chore, for each fate; the full size cuts at every step


@pytest.fixture(scope="module")
def years(tmp_path_factory):
    return Years(tmp_path_factory.mktemp("years"), NIGHTS, entries=3)


def start_and_check(state_dir):
    """What a daemon does to its journal. Returns the databases that it calls damaged."""
    with closing(Journal(state_dir)) as journal:
        journal.check(range(PASSES, journal.last_night + 1))
        journal.write()
    return journal.damaged


def reading(state_dir):
    """All that the journal says."""
    with opened(state_dir) as journal:
        return statuses_in(state_dir), journal.group(), journal.notes(PASSES)


def each_cut(forks, disk, title, chore, state_dir):
    """Do a chore on the disk. Then, for each cut, leave `state_dir` as that cut would."""
    before, counts = power.contents_of(disk.state_dir), Counter()
    disk.begin_trace()
    forks.call(chore, disk.state_dir)
    steps = [step for step in disk.steps() if not step.name.endswith(power.UNMODELLED)]
    assert power.replayed(before, steps) == power.contents_of(disk.state_dir), "a missed write"
    assert "rename" in {step.what for step in steps}
    # A file that is being filled has a name that nothing reads, so its writes are all alike.
    moments = [n for n, it in enumerate(steps) if not (it.what == "write" and "partial" in it.name)]
    for fate in power.FATES:
        cuts = Random(fate.__name__).sample(moments, CUTS or len(moments))
        if fate is power.dropped:
            cuts.append(len(steps))
        for cut in power.cut_the_power(before, steps, cuts, fate, state_dir):
            yield f"{fate.__name__} before step {cut} of {len(steps)}", cut == len(steps)
            counts["cuts"] += 1
    report(f"Power cuts in {title}", counts)


def assert_both_copies_are_whole(state_dir):
    for number in range(PASSES, len(statuses_in(state_dir)) + 1):
        assert stored_commits(state_dir, number, "twin") == stored_commits(state_dir, number)


@pytest.mark.parametrize(
    "ruined",
    [
        [(FIRST, NIGHTS), (TWIN, 1), (FIRST, GROUP)],
        [(TWIN, NIGHTS), (FIRST, 1), (TWIN, PASSES)],
        [(side, 2) for side in BOTH],
    ],
    ids=["the first copy in play", "the twin in play", "a gap in both"],
)
def test_a_mend(forks, disk, years, tmp_path, ruined):
    copy_as_a_kill_leaves(years.folder, disk.state_dir)
    for side, number in ruined:
        path = file_of(disk.state_dir, side, number)
        if number == NIGHTS:
            stored.flip(path.with_name(f"{path.name}-wal"), 5000)
        else:
            stored.zero_the_middle_page(path)
    expected = reading(disk.state_dir)
    assert years.hurt(disk.state_dir) == {number for _, number in ruined if number == 2}
    for cut, _ in each_cut(forks, disk, "a mend", start_and_check, state := tmp_path / "state"):
        assert reading(state) == expected, cut
        assert {*start_and_check(state)} <= {number for _, number in ruined}, cut
        assert reading(state) == expected, cut
        assert_both_copies_are_whole(state)


def test_an_import(forks, disk, tmp_path):
    unpack("format-2-folder", tmp_path)
    (state := tmp_path / "state").rename(disk.state_dir)
    old, expected = power.contents_of(disk.state_dir), reading(disk.state_dir)
    for cut, _ in each_cut(forks, disk, "an import", start_and_check, state):
        assert reading(state) == expected, cut
        assert (start_and_check(state), reading(state)) == ({}, expected), cut
        assert_both_copies_are_whole(state)
        kept = power.contents_of(state / KEPT_IN)
        assert kept == {name: old[name] for name in old if not name.startswith("photos")}, cut


@pytest.mark.parametrize("onto", ["a new kit", "fewer nights", "another group's"])
@pytest.mark.long
def test_a_restore(forks, disk, years, tmp_path, onto):
    ours, backup = years.copy(tmp_path / "ours"), tmp_path / "backup"
    if onto == "another group's":  # which has fewer nights, so some must go
        copy_as_a_kill_leaves(ours, disk.state_dir)
        photos.add(disk.state_dir, 2, b"set aside")
        ours = stored.store(tmp_path / "theirs", Game(8).wait(0.1).play("1 bell, 2 seat4"))
    elif onto == "fewer nights":
        copy_as_a_kill_leaves(ours, disk.state_dir)
        for path in [*disk.state_dir.rglob("night-00000[23]*"), *disk.state_dir.rglob("group*")]:
            path.unlink()
    with closing(Journal(disk.state_dir)) as journal:
        journal.add(1, [], SignedIn("a host's", 1))
        journal.write()
    photos.add(ours, 1, b"restored")
    back_up(ours, backup)

    def outcome(state_dir):
        with opened(state_dir) as journal:
            restored_at = journal.numbers and journal.latest().night.restored_at
        return reading(state_dir), restored_at

    before, chore = outcome(disk.state_dir), partial(restore, backup, anyway="group" in onto)
    after = None  # the restore is first done as the cuts begin
    for cut, is_done in each_cut(forks, disk, "a restore", chore, state := tmp_path / "state"):
        after = after or outcome(disk.state_dir)
        assert outcome(state) in ([after] if is_done else [before, after]), cut
        assert start_and_check(state) == {}, cut  # the Pi starts its daemon before anyone can type
        chore(state)
        assert outcome(state) == after, cut
        assert power.contents_of(state / "photos") == power.contents_of(ours / "photos"), cut
        assert_both_copies_are_whole(state)
    assert statuses_in(disk.state_dir) == statuses_in(ours)
