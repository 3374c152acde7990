"""A group's own prizes: who is placed, and what each is paid."""

import msgspec
import pytest

from bunco_hw.game import actions
from bunco_hw.game.deciding.payouts import payout
from bunco_hw.game.dice import Roll
from bunco_hw.game.prizes import Measure
from bunco_hw.game.ready_prizes import READY_LISTS
from tests.support.game import Game

# 5 rolls a mini, 6 a Bunco, 7 a wipe-out and 1 a Bunco. 1, 3, 6 and 8 win.
ROUND_1 = "1 bell, 2 mini, 2 seat1, 2 bunco, 2 seat2, 2 mini, 2 mini, 2 seat3, 1 bunco, 1 seat1"


def prize(measure, name="It", **money):
    return {"name": name, "for": measure, **money}


def night(*prizes, **rules):
    game = Game(8, sets=1, targets=(2,), wipeout=True, prizes=prizes, **rules)
    return game.play(ROUND_1).wait(10)


def awards(game):
    return [(award.place, award.player, award.cents) for award in game.status.awards]


WINNERS = {
    "wins": [1, 6],
    "losses": [2, 4, 5, 7],
    "buncos": [1, 6],
    "minis": [5],
    "wipeouts": [7],
    "points": [1, 6],
    "fewest-points": [2, 3, 4, 7, 8],
    "team-points": [1, 3, 6, 8],
    "fewest-team-points": [2, 4, 5, 7],
    "even": [1, 2, 3, 4, 5, 6, 7, 8],
    "first-bunco": [6],
    "last-bunco": [1],
    "last-mini": [5],
    "last-triple": [1],
    "last-wipeout": [7],
    "draw": [8],
}


@pytest.mark.parametrize("measure", Measure)
def test_who_earns_each_kind(measure):
    assert [player for _, player, _ in awards(night(prize(measure)))] == WINNERS[measure]


def test_the_tied_split_the_places_that_they_cover_until_a_roll_off():
    game = night(prize("wins", places=3, amounts_cents=[2001, 1000, 500]))
    assert awards(game) == [(1, 1, 1501), (1, 6, 1500), (3, 3, 250), (3, 8, 250)]
    game.action(actions.SettlePrize("it", 6), actions.SettlePrize("it", 8))
    assert awards(game) == [(1, 6, 2001), (2, 1, 1000), (3, 8, 500)]


def test_a_place_that_nobody_earned_takes_no_share():
    game = night(prize("minis", places=2, shares=[2, 1]), buy_in_cents=500)
    assert awards(game) == [(1, 5, 4000)]


def test_the_buy_in_is_of_those_who_played():
    game = Game(8, buy_in_cents=500).action(actions.Leave(8)).play_round()
    assert game.action(actions.Arrive("Lou")).status.pot_cents == 3500


def test_a_draw_passes_over_those_with_a_prize_and_is_never_made_again(open_room):
    prizes = [prize("buncos", "Buncos"), prize("draw", places=7)]
    room = open_room(8, sets=1, targets=(1,), prizes=prizes)
    room.press("1 bell, 2 seat1, 1 bunco, 1 seat1")
    assert len(room.status.awards) == 1
    room.wait(11)
    drawn = room.status.awards
    assert sorted(award.player for award in drawn[1:]) == [2, 3, 4, 5, 6, 7, 8]
    room = open_room(8, sets=1, targets=(1,), prizes=prizes)
    room.press("2 undo", seconds=2.5)
    room.wait(11)
    assert room.status.awards == drawn


def test_a_roll_off_is_shown_as_lapsed_once_a_correction_ties_a_third():
    game = night(prize("buncos")).action(actions.SettlePrize("It", 6))
    game.action(actions.AddTriple(1, 2, Roll.BUNCO))
    assert "This has lapsed: It: Player 6 won the roll-off" in game.said
    assert [made.lapsed for made in game.status.corrections] == [True, False]
    assert awards(game) == [(1, 1, 0), (1, 2, 0), (1, 6, 0)]


def test_top_three_pays_what_was_shown_to_players_with_no_win():
    prizes = msgspec.to_builtins(READY_LISTS["Top three"])
    game = Game(3, sets=1, targets=(1,), buy_in_cents=1000, prizes=prizes)
    assert payout(game.night, game.night.rules, {}).places == [[1500, 1000, 500]]
    assert awards(game.finish()) == [(1, 1, 1500), (2, 2, 750), (2, 3, 750)]
    game.action(actions.SettlePrize("second-place", 3))
    assert awards(game) == [(1, 1, 1500), (2, 3, 1000), (3, 2, 500)]


def test_nobody_places_for_wins_before_a_round_has_counted():
    assert awards(Game(prizes=[prize("wins", places=3)]).play("1 bell")) == []


def test_once_the_night_is_over_the_figures_are_what_is_paid():
    game = Game(sets=1, targets=(1,), buy_in_cents=500)
    assert payout(game.night, game.night.rules, {}).places == [[1200]] * 5
    rules = game.finish().night.rules
    assert payout(game.night, rules, {}) == (6000, [[1500]] * 4 + [[]])  # nobody rolled a mini
    dearer = msgspec.structs.replace(rules, buy_in_cents=1000)
    assert payout(game.night, dearer, {}) == (12000, [[3000]] * 4 + [[]])
