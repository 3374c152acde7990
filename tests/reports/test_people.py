"""A group's people and history over several nights, through the commands."""

import json
from datetime import date

import pytest

from bunco_hw.game import actions
from bunco_hw.game.dice import Roll
from bunco_hw.game.tally import Tally
from bunco_hw.reports import summaries
from bunco_hw.reports.summaries import CACHE_NAME
from tests.support.game import Game
from tests.support.stored import store

NIGHTS = {
    date(2026, 6, 5): ("Ann Lee", "Bea", "Cleo", "Dot"),
    date(2026, 9, 4): ("Anne Lee", "Bea", "Cleo", "Sub"),
    date(2027, 1, 8): ("Bea", "ann lee", "Cleo", "Player 4"),
}


@pytest.fixture(autouse=True)
def three_nights(tmp_path):
    """Whoever is listed first wins each, and takes the whole pot."""
    prizes = [{"name": "Most wins", "for": "wins", "shares": [1]}]
    game = Game(sets=1, targets=(1,), buy_in_cents=500, prizes=prizes)
    for day, names in NIGHTS.items():
        if game.night.round:
            game.next_night()
        game.action(actions.LoadGuests(names), actions.SetDate(day)).finish()
    store(tmp_path / "state", game)


@pytest.fixture
def careers(command):
    def careers_(*flags):
        players = json.loads(command("history", "--json", *flags))["players"]
        return {p["name"]: (p["nights_won"], p["losses"], p["winnings_cents"]) for p in players}

    return careers_


def test_names_become_people(command):
    people = json.loads(command("people", "--json"))["people"]
    assert {person["name"]: person["nights"] for person in people} == {
        "ann lee": [1, 3],
        "Anne Lee": [2],
        "Bea": [1, 2, 3],
        "Cleo": [1, 2, 3],
        "Dot": [1],
        "Sub": [2],
    }


def test_a_merge_joins_two_records_and_can_be_parted(command, careers):
    before = careers()
    command("people", "merge", "Anne Lee", "Ann Lee")
    assert careers()["Anne Lee"] == (2, 1, 4000)
    assert "Anne Lee" in command("report", "--night", 1)
    command("people", "unmerge", "Ann Lee")
    assert careers() == before


def test_two_who_played_together_are_not_merged_or_renamed_into_one(command):
    assert "both played in night 1" in command("people", "merge", "Dot", "Bea", status=1)
    assert "known already" in command("people", "rename", "Dot", "Sub", status=1)
    assert "Did you mean Cleo?" in command("people", "rename", "Cloe", "Chloe", status=1)


@pytest.mark.parametrize(
    ("flags", "beas"),
    [
        ("--season 2026", (0, 2, 0)),
        ("--season 2026-27", (1, 1, 2000)),
        ("--from 2027-01-08", (1, 0, 2000)),
        ("--to 2026-06-05", (0, 1, 0)),
    ],
)
def test_by_season_or_dates(careers, flags, beas):
    assert careers(*flags.split())["Bea"] == beas


def test_a_trial_night_is_hidden_and_its_people_with_it(command, careers):
    assert "Dot" not in careers("--hide", 1)
    assert "Dot" not in command("people")
    assert "Dot" in careers("--show", 1)


@pytest.mark.parametrize("running", [False, True])
def test_last_months_night_is_corrected_and_the_history_follows(command, careers, daemons, running):
    assert careers()["Dot"] == (0, 1, 0)
    if running:
        daemons.start()
    said = command("correct", "winner", 1, "Dot", "--night", 1)
    assert "Most wins: now Dot (was Ann Lee)" in said
    assert careers()["Dot"] == (1, 0, 2000)
    command("correct", "--night", 1, "add", 1, "Dot", Roll.MINI)
    assert "a mini is added for Dot" in command("report", "--night", 1)
    assert "no night 9" in command("correct", "undo", "--night", 9, status=1)


def test_a_cache_made_when_other_things_were_counted_is_not_used(careers, tmp_path, monkeypatch):
    expected = careers()
    (tmp_path / "state" / CACHE_NAME).unlink()
    with monkeypatch.context() as earlier:
        earlier.setattr(summaries, "_WHAT_IS_COUNTED", b"")
        earlier.setattr(summaries, "standings", lambda night: dict.fromkeys(night.players, Tally()))
        assert careers() != expected
    assert careers() == expected


def test_the_second_history_reads_no_night_again(careers, monkeypatch):
    before = careers()
    monkeypatch.setattr(summaries, "summary_of", None)
    assert careers() == before


def test_a_spoilt_cache_changes_nothing(careers, tmp_path):
    before = careers()
    (cache := tmp_path / "state" / CACHE_NAME).write_bytes(cache.read_bytes()[:-9])
    assert careers() == before


def test_with_no_terminal_a_doubtful_name_is_refused_with_the_way_to_say_it(command, daemons):
    daemons.start()
    assert "If it is Dot (member, 1 night), spell it so" in command("arrive", "Dott", status=1)
    command("arrive", "Dott", "--new")
    assert "Dott (here already)" in command("arrive", "Dott", "--new", status=1)
    assert "use `bunco-hw people rename`" in command("name", "Cleo", "Zed", status=1)
    command("name", "Cleo", "Clio")
    command("name", "Bea", "Bee", "--new")
    people = json.loads(command("people", "--json"))["people"]
    found = {it["name"]: (it["role"], it["nights"]) for it in people}
    assert [found[name] for name in ("Dott", "Clio", "Bea", "Bee")] == [
        ("guest", []),
        ("member", [1, 2, 3]),
        ("member", [1, 2]),
        ("sub", [3]),
    ]


def test_at_a_terminal_it_is_asked(command, daemons, monkeypatch):
    daemons.start()
    typed = iter(["?", "1", "2", "n"])  # no such choice; it is Dot; "Dott" is right; do not
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    assert "Dot is now spelled Dott" in command("arrive", "Dott")
    assert "nothing was changed" in command("leave", "Bea", status=1)


def test_a_paid_mark_goes_only_with_yes(command, daemons, tmp_path):
    daemons.start()
    (listed := tmp_path / "list.csv").write_text("Name,Paid\nUma,yes\nVi,yes\nWren,no\n")
    assert "this night's guests" in command("guests", listed)
    listed.write_text("Name,Paid\nVi,yes\nWren,no\n")
    assert "add --yes" in command("guests", listed, status=1)
    assert "Uma comes off the list, and has paid." in command("guests", listed, "--yes")


def test_the_message_for_the_chat(command):
    assert command("report", "--format", "message").splitlines() == [
        "Bunco, January 8, 2027",
        "1 round, 1 Bunco",
        "Most wins: Bea ($20)",
    ]
