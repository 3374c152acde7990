"""`backup` and `restore`."""

import gzip
import json
import shutil
import sqlite3
import tarfile
import tempfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from bunco_hw.checkup.doctor import Doctor
from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.control import protocol as to
from bunco_hw.game import actions
from bunco_hw.game.actions import Someone
from bunco_hw.game.events import Damaged
from bunco_hw.game.group import Role
from bunco_hw.hal.contracts import Dismissed
from bunco_hw.journal import photos
from bunco_hw.journal.format import FIRST_PHONE, SignedOut
from bunco_hw.journal.store import Journal
from bunco_hw.platforms import system
from bunco_hw.table.faults import not_saving
from tests.journal.conftest import NIGHTS
from tests.support import stored
from tests.support.asking import PHONE, ask, next_night, sign_in
from tests.support.game import TO_THE_BELL, Game
from tests.support.stored import BOTH, FIRST, contents_of, file_of
from tests.support.years import statuses_in


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "bunco.backup"


def play(room, nights=1):
    for _ in range(nights):
        if room.night.round:
            next_night(room)
        room.press(TO_THE_BELL)
        room.wait(15)


def nights_in(command, **where):
    return [night["night"] for night in json.loads(command("history", "--json", **where))["nights"]]


def test_an_older_backup_takes_no_night_away(room, command, backup):
    play(room)
    command("backup", backup)
    play(room, 2)
    room.close()
    before = contents_of(room.state_dir)
    assert "here already" in command("restore", backup)
    assert (nights_in(command), contents_of(room.state_dir)) == ([1, 2, 3], before)


def test_a_newer_backup_adds_what_is_missing(open_room, command, backup, tmp_path):
    play(room := open_room())
    command("backup", tmp_path / "older")
    command("restore", tmp_path / "older", state="other")
    play(room, 2)
    command("backup", backup)
    open_room(state="other", goal=23).close()  # a start, with another party file, is nobody's work
    assert "Restored nights 1, 2, 3" in command("restore", backup, state="other")
    assert command("history", "--json", state="other") == command("history", "--json")


def test_an_unused_kit_takes_any_backup(years, state, open_room, command, backup, tmp_path):
    command("backup", backup)
    open_room(8, state="new").close()
    assert f"now has {NIGHTS} nights" in command("restore", backup, state="new")
    assert years.hurt(tmp_path / "new") == set()
    assert command("people", "--json", state="new") == command("people", "--json")


def test_a_backup_of_a_night_that_is_only_got_ready(open_room, command, backup):
    ask(open_room(), to.AskAction(actions.LoadGuests(("Ann", "Bea"))))
    command("backup", backup)
    open_room(state="new").close()
    command("restore", backup, state="new")
    assert open_room(state="new").night.names == ("Ann", "Bea")


@pytest.mark.parametrize("damage", [stored.zero_the_middle_page, lambda path: path.unlink()])
def test_it_puts_back_a_night_that_damage_has_cut_short(
    years, state, command, backup, open_room, damage
):
    command("backup", backup)
    for side in BOTH:
        damage(file_of(state, side, 2))
    room = open_room(sets=1)
    room.press("1 bell", seconds=6.5)
    room.wait(10)
    room.close()
    assert "Restored night 2." in command("restore", backup)
    assert json.loads(command("history", "--json"))["damaged"] == []


def test_one_that_would_lose_a_correction_is_refused_and_anyway_keeps_the_other_nights(
    years, state, command, backup, tmp_path
):
    years.copy(tmp_path / "other")
    command("history", "--set-date", 2, "2031-01-02", state="other")
    command("backup", backup, state="other")
    command("history", "--set-date", 2, "2032-01-02")
    command("history", "--set-date", 3, "2033-01-02")
    before = contents_of(state)
    assert "another version of night 2," in command("restore", backup, status=2)
    assert contents_of(state) == before
    assert "replaced-1" in command("restore", backup, "--anyway")
    dates = [night["date"] for night in json.loads(command("history", "--json"))["nights"]]
    assert dates[1:3] == ["2031-01-02", "2033-01-02"]


def test_another_groups_is_refused_and_anyway_mixes_nothing(state, command, backup, tmp_path):
    stored.store(tmp_path / "other", Game(8).wait(0.1).play("1 bell, 2 seat4"))
    command("backup", backup, state="other")
    photos.add(state, 1, b"ours")
    before = contents_of(state)
    assert "is another group's" in command("restore", backup, status=2)
    assert contents_of(state) == before
    command("restore", backup, "--anyway")
    for what in "history", "people":
        assert command(what, "--json") == command(what, "--json", state="other")
    assert (photos.by_night(state), list(photos.by_night(state / "replaced-1"))) == ({}, [1])


@pytest.mark.parametrize("onto", ["the same nights", "another group's"])
def test_no_restore_brings_back_a_withdrawn_code_or_an_expired_sign_in(
    open_room, command, backup, tmp_path, onto
):
    play(room := open_room())
    token = sign_in(room)
    kept, withdrawn, _ = ask(room, to.AskPasses())
    stored.store(tmp_path / "other", Game(8).wait(0.1).play("1 bell, 2 seat4"))
    command("backup", backup, state="state" if onto == "the same nights" else "other")
    ask(room, to.AskWithdraw(2, withdrawn))
    play(room := open_room(), 2)  # on a later evening
    assert not ask(room, to.AskAdmitted(token, PHONE))
    room.close()
    command("restore", backup, "--anyway")
    room = open_room()
    assert not ask(room, to.AskAdmitted(token, PHONE))
    assert isinstance(ask(room, to.AskPanel(2, FIRST_PHONE, withdrawn)), Dismissed)
    assert ask(room, to.AskPasses())[0] == kept


@pytest.mark.parametrize("renames", [0, 1])
def test_a_restore_that_is_cut_short_is_all_or_nothing_and_can_be_run_again(
    years, state, command, backup, tmp_path, monkeypatch, renames
):
    stored.store(tmp_path / "other", Game(8).wait(0.1).play("1 bell, 2 seat4"))
    command("backup", backup, state="other")
    move = system.move

    def cut_the_power(source, target):
        """At the first move of a folder."""
        is_a_folder = source.is_dir()
        if renames or not is_a_folder:
            move(source, target)
        if is_a_folder:
            raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(system, "move", cut_the_power)
        with pytest.raises(SystemExit):
            command("restore", backup, "--anyway")
    assert statuses_in(state) == (statuses_in(tmp_path / "other") if renames else years.statuses)
    command("restore", backup, "--anyway")
    assert statuses_in(state) == statuses_in(tmp_path / "other")
    assert SignedOut() in Journal(state).secrets


def test_a_backup_has_no_secret(room, command, backup):
    sign_in(room)
    secrets = [*ask(room, to.AskPasses()), "signed-in"]
    room.close()
    command("backup", backup)
    with tarfile.open(backup) as tar:
        inside = b"".join(gzip.decompress(tar.extractfile(member).read()) for member in tar)
    stored_here = b"".join(contents_of(room.state_dir).values())
    assert b"night-begun" in inside
    assert [(it.encode() in stored_here, it.encode() in inside) for it in secrets] == [(1, 0)] * 4


def test_a_damaged_photo_is_named_and_is_mended_by_the_good_one(room, command, backup, tmp_path):
    def doctor():
        findings = Doctor(load_wiring(KITS / "phones.toml"), room.state_dir).findings()
        return [finding.text for finding in findings if " is damaged" in finding.text]

    play(room)
    for jpeg in b"first", b"second":
        ask(room, to.AskAddPhoto(1, jpeg))
    command("backup", backup)
    for mend in (
        lambda: ask(room, to.AskAddPhoto(1, b"first")),
        lambda: (room.close(), command("restore", backup)),
    ):
        (path,) = (it for it in photos.by_night(room.state_dir)[1] if it.read_bytes() == b"first")
        stored.flip(path, 2)
        assert path.name in command("backup", tmp_path / "short", status=1)
        assert doctor() == [f"a photo of night 1 ({path.name}) is damaged"]
        mend()
        assert (doctor(), path.read_bytes()) == ([], b"first")
        (tmp_path / "short").unlink()


def test_a_backup_of_a_damaged_journal_says_so_and_can_be_restored(
    years, state, command, backup, tmp_path, capsys
):
    stored.zero_the_middle_page(file_of(state, FIRST, 2))
    assert "Wrote" in command("backup", tmp_path / "whole")
    stored.zero_the_middle_page(file_of(state, BOTH[1], 2))
    assert "the backup lacks some or all of night 2" in command("backup", backup, status=1)
    command("restore", backup, state="other")
    assert years.hurt(tmp_path / "other") == {2}
    command("restore", tmp_path / "whole", state="other")
    command("restore", backup, state="other")
    assert years.hurt(tmp_path / "other") == set()


@pytest.mark.parametrize(
    ("member", "lost", "hurt"),
    [("night-000002", "some or all of night 2", {2}), ("contents", "its list of contents", set())],
)
def test_a_damaged_backup_is_refused_and_anyway_gives_the_rest(
    years, state, command, backup, tmp_path, member, lost, hurt
):
    command("backup", backup)
    stored.flip(backup, backup.read_bytes().index(member.encode()) + 512 + 20)
    assert f"has lost {lost}, so nothing" in command("restore", backup, state="other", status=2)
    command("restore", backup, "--anyway", state="other")
    assert years.hurt(tmp_path / "other") == hurt
    assert f"lacked {lost}" in command("restore", backup, "--anyway")
    assert years.hurt(state) == set()


@pytest.mark.parametrize("kind", ["junk", "empty", "another database", "another tar file"])
def test_what_is_no_backup_is_refused_and_changes_nothing(state, command, backup, kind):
    backup.write_text("junk" * 999 if kind == "junk" else "")
    if kind == "another database":
        with closing(sqlite3.connect(backup)) as db:
            db.execute("CREATE TABLE recipes (name)")
    elif kind == "another tar file":
        with tarfile.open(backup, "w") as tar:
            tar.add(__file__, "recipes")
    before = contents_of(state)
    assert "not a sound backup" in command("restore", backup, "--anyway", status=2)
    assert contents_of(state) == before


def test_a_backup_needs_no_temporary_folder_and_leaves_no_litter(
    state, command, backup, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    stored.zero_the_middle_page(file_of(state, FIRST, 2))
    command("backup", backup)
    assert "Check the folder" in command("backup", tmp_path / "missing/backup", status=1)
    assert "no night is stored" in command("backup", tmp_path / "none", state="none", status=1)
    assert sorted(tmp_path.iterdir()) == [backup, state]


def test_a_timed_round_goes_on_after_a_restore(open_room, command, backup):
    open_room(round_seconds=600).press("1 bell, 2 seat1")
    command("backup", backup)
    command("restore", backup, state="other")
    room = open_room(state="other", round_seconds=600)
    room.wait(590)
    assert room.status.phase == "playing"


def test_a_gap_in_the_last_round_is_filled_and_never_replaces_the_whole_night(
    command, backup, tmp_path
):
    game = Game(sets=1, targets=(1,)).finish()
    state = stored.store(tmp_path / "state", game)
    command("backup", backup)
    for side in BOTH:
        stored.run_sql(file_of(state, side, 1), "DELETE FROM commits WHERE position = 4")
    assert json.loads(command("history", "--json"))["damaged"] == [1]
    command("backup", short := tmp_path / "short", status=1)
    assert "Restored night 1." in command("restore", backup)
    assert "here already" in command("restore", short, "--anyway")
    assert json.loads(command("history", "--json"))["damaged"] == []


def test_a_night_that_was_only_suspected_is_cleared_by_a_backup(command, backup, tmp_path):
    state = stored.store(tmp_path / "state", game := Game().play(TO_THE_BELL))
    command("backup", backup)
    with closing(Journal(state)) as journal:
        journal.add(1, [Damaged(game.now)])
        journal.write()
    command("restore", backup)
    assert json.loads(command("history", "--json"))["damaged"] == []


def test_two_kits_changes_to_the_roster_are_both_kept(years, state, command, backup, tmp_path):
    years.copy(tmp_path / "other")
    command("history", "--hide", 2)
    command("people", "set", "Bea", "sub", state="other")
    command("backup", backup, state="other")
    assert "Restored the roster" in command("restore", backup)
    assert json.loads(command("history", "--json"))["hidden"] == [2]
    assert "Bea" in command("people")


def test_a_strangers_night_does_not_fill_a_lost_one_unasked(state, command, backup, tmp_path):
    stored.store(tmp_path / "other", Game(8).wait(0.1).play("1 bell, 2 seat4"))
    command("backup", backup, state="other")
    for side in BOTH:
        file_of(state, side, 1).unlink()
    assert "nothing in common" in command("restore", backup, status=2)


def test_a_lost_night_is_not_said_to_be_restored(state, command, backup):
    for side in BOTH:
        file_of(state, side, 2).unlink()
    command("backup", backup, status=1)
    said = command("restore", backup, state="other")
    assert ("nights 1, 3, 4 and" in said, "lacked some or all of night 2" in said) == (True, True)


def test_photos_outlast_a_restore_of_a_deleted_journal(state, command, backup):
    command("backup", backup)
    photos.add(state, 1, b"taken since")
    shutil.rmtree(state / "journal")
    command("restore", backup)
    assert list(photos.by_night(state)) == [1]


def test_a_backup_says_when_the_daemon_has_presses_that_are_not_saved(
    state, command, backup, monkeypatch
):
    status = SimpleNamespace(faults=[f"{not_saving('disk full').trouble}; play goes on"])
    monkeypatch.setattr("bunco_hw.cli.backup.ask", lambda *_: status)
    assert "lacks whatever has been played since" in command("backup", backup, status=1)


def test_joined_rosters_keep_our_spelling_and_number_namesakes(tmp_path, command, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1.8e9)  # so that both kits have the same first night

    def change(game, *people):
        return game.action(actions.ChangePeople(people))

    def start():
        return Game().action(actions.LoadGuests(("Bea", "Cleo"))).play("1 bell")

    old = change(start(), Someone("Bea", spelling="Bee"), Someone("Cleo", spelling="Mary"))
    here = change(start(), Someone("Bea", spelling="Beatrice"), Someone("Mary", role=Role.SUB))
    for state, game in ("old", old), ("state", here):
        stored.store(tmp_path / state, game)
    command("backup", tmp_path / "backup", state="old")
    command("restore", tmp_path / "backup")
    people = json.loads(command("people", "--json"))["people"]
    assert [person["name"] for person in people] == ["Beatrice", "Mary", "Mary 2"]
