"""A bit, a page or a tail of a journal or a backup is damaged, in seeded ways."""

import re
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from bunco_hw.journal.checking import damage_in

from bunco_hw.cli.main import main
from bunco_hw.journal.format import PAGE_SIZE, DamageError, Row
from tests.soak.rig.size import report, size
from tests.support.room import Room
from tests.support.years import WrongScoreError, Years

NIGHTS = 6
KINDS = "bit", "bit", "structure", "zeros", "noise", "tail"


@pytest.fixture(scope="module")
def years(tmp_path_factory):
    made = Years(folder := tmp_path_factory.mktemp("years"), NIGHTS)
    made.backup = folder / "backup"
    assert (
        main(["backup", str(made.backup), "--state-dir", str(made.copy(folder / "a").parent)]) == 0
    )
    return made


@pytest.fixture(autouse=True)
def _no_flush(monkeypatch):
    monkeypatch.setattr("os.sync", lambda: None)  # it would wait for every other program's writes


def damage(path, kind, chance):
    """Returns the bytes that were near the damage, as they were."""
    content = bytearray(path.read_bytes())
    start = chance.randrange(len(content) // PAGE_SIZE) * PAGE_SIZE
    end = start + PAGE_SIZE
    if kind == "tail":
        start, end = len(content) - chance.choice((1, 512, 4096, 20_000)), len(content)
    # SQLite's pages lie across those of a log, and a tail ends within one.
    reach = PAGE_SIZE if path.name.endswith("-wal") or kind == "tail" else 0
    near = bytes(content[max(start - reach, 0) : end + reach])
    if kind == "bit":
        content[chance.randrange(start, end)] ^= 1 << chance.randrange(8)
    elif kind == "structure":  # the file's header and schema, or a page's header and pointers
        spots = range(100), range(3300, PAGE_SIZE), range(start, start + 24)
        content[chance.choice(chance.choice(spots))] ^= 1 << chance.randrange(8)
    else:
        content[start:end] = {"zeros": bytes(PAGE_SIZE), "noise": chance.randbytes(PAGE_SIZE)}.get(
            kind, b""
        )
    path.write_bytes(content)
    return near


def run(state_dir, *arguments):
    """A traceback would come out of here as an exception."""
    return main([*map(str, arguments), "--state-dir", str(state_dir)])


def try_journal(years, folder, kind, chance):
    with_backups, suffix = chance.random() < 0.5, chance.choice(("", "", "-wal"))
    path = years.copy(state_dir := folder / "state", with_backups)
    near = damage(Path(f"{path}{suffix}"), kind, chance)
    may_be_hurt = years.nights_in(near) | ({NIGHTS} if suffix else set())
    if with_backups:
        may_be_hurt &= {NIGHTS}

    assert years.hurt(state_dir) <= may_be_hurt  # as commands read it, with no daemon
    for command in ["history"], ["report"], ["people"], ["backup", folder / "backup"]:
        run(state_dir, *command)
    with closing(Room(state_dir, sets=1)) as room:
        room.wait(1)
        hurt = years.hurt(state_dir)
        room.press("1 bunco, 1 seat1")  # older nights are checked between rounds
        room.wait(30)
        told = " ".join(room.status.faults)
    assert hurt <= may_be_hurt
    assert "not saving" not in told
    named = re.search(r"nights? (\d+(?:, \d+)*)", told)
    assert hurt <= set(map(int, named[1].split(", ") if named else ())), told
    return "hurt and named" if hurt else "mended" if told else "harmless"


def try_backup(years, folder, kind, chance):
    near = damage(backup := Path(shutil.copy(years.backup, folder)), kind, chance)
    years.copy(state_dir := folder / "state")
    refused = run(state_dir, "restore", backup)
    assert years.hurt(state_dir) == set()  # restored whole, or left as it was
    if refused:
        assert run(state_dir, "restore", backup, "--anyway") == 0
        assert years.hurt(state_dir) <= years.nights_in(near)
    assert damage_in(state_dir / "journal.sqlite3") == []
    return "refused" if refused else "restored whole"


def trials(years, folder, seeds, kinds=KINDS):
    for seed in seeds:
        chance, trial = Random(seed), try_journal if seed % 4 else try_backup
        (own := folder / str(seed)).mkdir()
        try:
            yield trial(years, own, chance.choice(kinds), chance)
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise
        shutil.rmtree(own)


def test_damage_costs_only_what_it_touched_and_the_host_is_told(years, tmp_path, capsys):
    outcomes = Counter(trials(years, tmp_path, range(size(40, 2000))))
    capsys.readouterr()
    with capsys.disabled():
        report("Damage", outcomes)
    assert {"mended", "hurt and named", "restored whole", "refused"} <= set(outcomes)


def test_with_the_checksums_off_a_wrong_score_passes_for_right(
    years, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(Row, "is_sound", True)

    def shows_a_wrong_score(seed):
        try:
            list(trials(years, tmp_path, [seed], kinds=["bit"]))
        except (DamageError, AssertionError) as error:  # most flips make nonsense instead
            return isinstance(error, WrongScoreError)
        return False

    assert any(map(shows_a_wrong_score, range(500)))
    capsys.readouterr()  # the commands' output would bury the soak's counts
