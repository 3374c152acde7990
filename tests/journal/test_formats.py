"""What every release has stored opens whole, and is imported once."""

import itertools
import json
import os
import shutil
import sqlite3
import tarfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from bunco_hw.control import protocol as to
from bunco_hw.errors import BuncoError
from bunco_hw.game.events import Event
from bunco_hw.game.reading.status import status
from bunco_hw.journal import backup, photos
from bunco_hw.journal.archive import LostNightError, archive
from bunco_hw.journal.format import FORMAT_VERSION, PASSES, Cursor, Note
from bunco_hw.journal.store import Journal
from bunco_hw.journal.upgrading import FILE_NAME, KEPT_IN, format_of
from bunco_hw.journal.writer import RETRY
from tests.support import stored
from tests.support.asking import ask
from tests.support.stored import contents_of
from tests.support.years import statuses_in

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSIONS = range(1, FORMAT_VERSION + 1)
RULES = {"sets": 1, "targets": (1, 2), "buy_in_cents": 500}

pytestmark = pytest.mark.usefixtures("date_of_the_fixtures")


def unpack(name, folder):
    with tarfile.open(FIXTURES / f"{name}.tar.xz") as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian's 3.11.2 has none
        tar.extractall(folder)


def fixture(version, folder):
    """Gives the folder a `state` and a `backup` of this format."""
    if version >= 3:
        unpack(f"format-{version}", folder)
    else:
        (folder / "state").mkdir(parents=True)
        for path in folder / "backup", folder / "state" / FILE_NAME:
            shutil.copy(FIXTURES / f"format-{version}.sqlite3", path)
    return folder / "state"


def within(actual, expected):
    """`actual`, without the keys that later releases have added."""
    if isinstance(expected, dict):
        return {key: within(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [within(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def reads_as(night, expected):
    return within(json.loads(msgspec.json.encode(status(night))), expected) == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_every_format_opens_whole_for_a_command_a_daemon_and_a_restore(version, tmp_path, command):
    expected = json.loads((FIXTURES / f"format-{version}.json").read_bytes())
    state = fixture(version, tmp_path)
    before, history = contents_of(state), command("history", "--json")
    with archive(state) as nights:
        assert reads_as(nights.latest().night, expected)
    assert contents_of(state) == before
    with closing(Journal(state)) as journal:
        journal.write()
        assert (reads_as(journal.resumed, expected), journal.damaged) == (True, {})
    assert format_of(state / FILE_NAME) == FORMAT_VERSION
    assert "here already" in command("restore", tmp_path / "backup")
    command("restore", tmp_path / "backup", state="other")
    assert command("history", "--json") == command("history", "--json", state="other") == history


def test_the_fixtures_have_every_kind_of_event_and_note(tmp_path):
    kinds = set()
    for version in VERSIONS:
        with archive(fixture(version, tmp_path / str(version))) as nights:
            for number in range(PASSES, len(nights.numbers) + 1):
                for commit in nights.source.commits(number):
                    kinds |= set(map(type, [*commit.events, *commit.notes]))
    assert kinds == {*get_args(Event), *get_args(Note)}


def test_a_newer_journal_is_refused_by_name_and_left_alone(tmp_path):
    state = fixture(FORMAT_VERSION, tmp_path)
    stored.run_sql(state / FILE_NAME, "PRAGMA user_version = 99")
    before = contents_of(state)
    with pytest.raises(BuncoError, match="is in format 99"):
        Journal(state)
    assert contents_of(state) == before


def test_raising_the_format_marks_the_journal_and_its_backups(tmp_path, monkeypatch, command):
    state, next_one = fixture(FORMAT_VERSION, tmp_path), FORMAT_VERSION + 1
    with monkeypatch.context() as later_release:
        later_release.setattr("bunco_hw.journal.format.FORMAT_VERSION", next_one)
        later_release.setattr(backup, "FORMAT_VERSION", next_one)
        with closing(Journal(state)) as journal:
            journal.write()
        backup.back_up(state, tmp_path / "newer")
    assert f"is in format {next_one}" in command("report", status=1)
    assert f"is in format {next_one}" in command("restore", tmp_path / "newer", state="b", status=1)


@pytest.mark.parametrize("bit", [1, 4, 128])
def test_a_flipped_bit_does_not_pass_for_another_format(tmp_path, bit):
    state = fixture(FORMAT_VERSION, tmp_path)
    stored.flip(state / FILE_NAME, 63, bit)
    with closing(Journal(state)) as journal:
        journal.write()
    last = json.loads((FIXTURES / f"format-{FORMAT_VERSION}.json").read_bytes())["night"]
    assert (journal.resumed.number, format_of(state / FILE_NAME)) == (last, FORMAT_VERSION)


class TestAFolderOfFormat2:
    """Four nights, as a kill left them. The last is in play, and only in the log."""

    @pytest.fixture
    def state(self, tmp_path):
        unpack("format-2-folder", tmp_path)
        self.expected = json.loads((tmp_path / "expected.json").read_bytes())
        return tmp_path / "state"

    def hurt(self, state):
        """The nights that say that they are damaged. Each of the others must be whole."""
        hurt = set()
        with archive(state) as nights:
            for number, expected in enumerate(self.expected["nights"], 1):
                with suppress(LostNightError):
                    if not (night := nights.night(number).night).damaged:
                        assert reads_as(night, expected)
                        continue
                hurt.add(number)
        return hurt

    def test_all_of_it_is_imported_and_the_old_files_are_kept(self, state, open_room):
        old = {path.relative_to(state): content for path, content in contents_of(state).items()}
        room = open_room(**RULES)
        room.wait(5)
        assert (self.hurt(state), room.status.faults) == (set(), [])
        assert ask(room, to.AskPasses()) == self.expected["passes"]
        assert ask(room, to.AskAdmitted(self.expected["sign_in"], "10.42.0.7"))
        assert not ask(room, to.AskAdmitted(self.expected["sign_in"], "10.42.0.8"))
        assert (room.status.rounds, list(photos.by_night(state))) == (4, [1])
        for path, content in old.items():
            assert path.parts[0] == "photos" or (state / KEPT_IN / path).read_bytes() == content
        room.press("2 seat1")
        assert open_room(**RULES).scores[1] == (30, 0)

    def test_next_year_its_open_night_is_asked_about(self, state, open_room, monkeypatch):
        next_year = time.time() + 365 * 24 * 3600
        monkeypatch.setattr("time.time", lambda: next_year)
        room = open_room(**RULES)
        room.wait(6)
        assert room.night.left_open

    def test_its_cursors_are_imported(self, tmp_path):
        assert Journal(fixture(2, tmp_path)).cursors == [Cursor(2, 77, 3)]

    def test_its_older_backup_is_this_groups_and_brings_no_pass(self, state, command, open_room):
        older = state.parent / "after-night-1.backup"
        assert "here already" in command("restore", older)
        assert "night 1 and the roster, with 1 photo" in command("restore", older, state="other")
        passes = ask(open_room(state="other"), to.AskPasses())
        assert not {*passes} & {*self.expected["passes"], self.expected["withdrawn"]}

    @pytest.mark.long
    def test_an_import_that_is_stopped_at_any_sync_or_rename_carries_on(self, state, monkeypatch):
        for steps in itertools.count():
            left = itertools.count(steps, -1)

            def stopping(real, left=left):
                def call(*arguments):
                    if next(left) <= 0:
                        raise SystemExit
                    return real(*arguments)

                return call

            copy = shutil.copytree(state, state.with_name(f"after-{steps}"))
            with monkeypatch.context() as patch, suppress(SystemExit):
                patch.setattr(os, "fsync", stopping(lambda _: None))
                patch.setattr(os, "replace", stopping(os.replace))
                Journal(copy)
                break
            with closing(Journal(copy)) as journal:
                journal.write()
            assert (self.hurt(copy), journal.damaged) == (set(), {})
            assert self.hurt(copy / KEPT_IN) == set()
        assert steps > 20

    def test_with_no_room_for_the_import_play_goes_on(self, state, open_room, monkeypatch):
        usage = shutil.disk_usage(state)._replace(free=100_000)
        with monkeypatch.context() as full:
            full.setattr(shutil, "disk_usage", lambda _: usage)
            room = open_room(**RULES)
            room.press("2 seat1")
            assert "not saving (No space left" in room.status.faults[0]
        room.wait(RETRY)
        assert (room.status.faults, open_room(**RULES).scores[1]) == ([], (30, 0))

    @pytest.mark.parametrize(
        ("name", "with_copies", "without"),
        [("a page", set(), {1}), ("a digit", set(), {1}), ("the log's tail", {4}, {4})],
    )
    @pytest.mark.parametrize("has_copies", [True, False])
    def test_damage_is_mended_from_the_nightly_copies_or_named(
        self, state, open_room, name, with_copies, without, has_copies
    ):
        path = state / FILE_NAME
        if name == "a page":
            at = path.read_bytes().index(b'"points":5')
            stored.overwrite(path, at - at % stored.PAGE_SIZE, bytes(stored.PAGE_SIZE))
        elif name == "a digit":
            stored.replace_first(path, b'"points":5', b'"points":7')
        else:
            stored.cut_the_tail(state / f"{FILE_NAME}-wal", 100_000)
        if not has_copies:
            shutil.rmtree(state / "backups")
        hurt = with_copies if has_copies else without
        assert self.hurt(state) == hurt
        told = " ".join(open_room(**RULES).status.faults)
        assert self.hurt(state) == hurt
        assert all(f"night {number} is lost" in told for number in hurt)

    @pytest.mark.parametrize("ruin", [lambda path: path.write_bytes(b"junk" * 9999), Path.unlink])
    def test_a_ruined_file_leaves_the_nightly_copies_and_names_the_night_in_play(
        self, state, open_room, ruin
    ):
        ruin(state / FILE_NAME)
        (state / f"{FILE_NAME}-wal").unlink()
        room = open_room(**RULES)
        assert "night 4 is lost" in room.status.faults[0]
        with archive(state) as nights:  # night 2 was corrected after the last copy was made
            assert all(
                reads_as(nights.night(n).night, self.expected["nights"][n - 1]) for n in (1, 3)
            )


def test_a_file_of_format_2_with_only_its_index_left_names_every_night(tmp_path, command):
    state = fixture(2, tmp_path)
    for path in tmp_path / "backup", state / FILE_NAME:
        stored.cut_the_tail(path, 20_000)
    assert "not a sound backup" in command("restore", tmp_path / "backup", state="b", status=2)
    assert Journal(state).damaged == {0: True, 1: True, 2: True}


@pytest.mark.parametrize("version", [1, 2])
def test_a_damaged_schema_that_unmakes_the_key_costs_nothing(tmp_path, version):
    before = statuses_in(state := fixture(version, tmp_path))
    stored.replace_first(state / FILE_NAME, b"serial INTEGER PRIMARY", b"serial INTEGER PRIMARX")
    assert statuses_in(state) == before


def test_a_digit_that_makes_nonsense_of_format_1_cuts_only_that_night(tmp_path):
    state = fixture(1, tmp_path)
    with closing(sqlite3.connect(state / FILE_NAME)) as db, db:
        last = "SELECT max(serial) FROM events WHERE body LIKE '%\"scored\"%'"
        spoil = "replace(body, '\"table\":', '\"table\":9')"
        db.execute(f"UPDATE events SET body = {spoil} WHERE serial = ({last})")
    journal = Journal(state)
    assert (journal.resumed.damaged, journal.damaged) == (True, {journal.resumed.number: True})


def test_nights_that_an_earlier_release_has_stored_since_the_import_are_not_hidden(
    tmp_path, command
):
    state = fixture(1, tmp_path)
    Journal(state).close()
    shutil.copy(FIXTURES / "format-2.sqlite3", state / FILE_NAME)
    assert "since it was imported" in command("history", status=1)
    with pytest.raises(BuncoError, match="`bunco-hw restore` it from there"):
        Journal(state)
