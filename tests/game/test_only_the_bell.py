"""With free seating, a table on paper does not hold up the room."""

import pytest

from bunco_hw.game import taps
from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.group import Kit
from bunco_hw.game.night import Phase
from bunco_hw.hal.screen.phrases import who_won
from bunco_hw.reports.room import room_of, slips
from bunco_hw.table.night_views import NightViews
from tests.support.game import Game

PHONES = Kit(3, frozenset({1, 2, 3}))


def stopped(kit, **rules):
    return Game(seating="free", **rules).restart(kit).play("1 bell").wait(60).play("1 bell hold")


@pytest.mark.parametrize(
    ("kit", "rules"),
    [
        (Kit(1), {"paper_tables": [1]}),
        (Kit(3), {"paper_tables": [1, 2, 3], "count": "results"}),
        (PHONES, {}),
        (PHONES, {"count": "results"}),
    ],
)
def test_the_round_counts_at_the_bell_with_no_winners(kit, rules):
    game = stopped(kit, **rules)
    assert game.night.phase is Phase.WAITING
    assert [table.winning_seats for table in game.status.tables] == [(), (), ()]
    views = NightViews(game.night)
    assert views.winners_offers == []
    assert who_won(views.next_seats(1).result) == "The round is over"
    told = {slip.lines[-1] for slip in slips(game.night, room_of(game.night))}
    assert told == {"After the bell, mark your own score card. There is nothing to report."}


def test_a_double_tap_to_stop_does_not_start_the_next_round():
    game = stopped(Kit(1), paper_tables=[1])
    assert game.press("1 bell") is Refusal.JUST_COUNTED
    assert game.wait(5).play("1 bell").night.rounds_started == 2


def test_a_table_with_a_panel_is_still_decided_by_its_score():
    game = Game(seating="free").restart(Kit(1)).play("1 bell, 1 seat2, 1 bell hold")
    assert game.states == ["finishing", "decided", "decided"]
    assert [it.winning_seats for it in game.wait(60).status.tables] == [(2, 4), (), ()]


def test_a_table_that_adds_up_aloud_at_its_buttons_still_says_who_won():
    game = stopped(Kit(2), count="results").wait(60)
    assert game.states == ["finishing", "finishing", "decided"]
    assert game.play("1 seat1, 2 seat2").night.phase is Phase.WAITING


def test_a_table_that_is_unlocked_closes_again_by_itself():
    game = stopped(PHONES).tapped(2, taps.Reopen())
    assert game.night.phase is Phase.CLOSING
    assert game.wait(60).night.phase is Phase.WAITING


def test_a_stop_by_mistake_can_be_taken_back():
    game = stopped(Kit(1), paper_tables=[1]).play("1 undo hold, 1 undo")
    assert game.states == ["open"] * 3
