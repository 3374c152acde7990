"""What the TV is sent for a state of the night, with no daemon and no browser."""

import datetime
import re

from bunco_hw.control.protocol import Health
from bunco_hw.game import actions as a
from bunco_hw.journal.archive import Stored
from bunco_hw.reports.summaries import summary_of
from bunco_hw.web.live_pages import LivePages
from bunco_hw.web.scene import Scene
from tests.support.game import Game


def tv(game):
    return LivePages(Scene(game.night, Health([], []))).parts("board", 0)


def test_a_big_tie_is_counted_and_takes_one_box():
    game = Game(400, sets=1, targets=(1,)).action(a.HidePrizes()).finish()
    announced = tv(game.action(a.RevealPrize(("most_losses", 1))))["announced"]
    assert "<span>200 winners</span>" in announced
    assert "Player" not in announced
    stage = tv(game.action(a.RevealPrize(None)))["stage"]
    assert re.findall("<bdi>(.+?)</bdi>", stage) == ["Player 1", "200 winners"]


def test_a_small_tie_keeps_its_names_among_too_many_winners_for_one_screen():
    draws = [{"name": name, "for": "draw", "places": 9} for name in ("Door", "Basket")]
    game = Game(40, sets=1, targets=(1,), prizes=[{"name": "Buncos", "for": "buncos"}, *draws])
    others = "".join(f"{table} seat1, " for table in range(3, 11))
    game.play(f"1 bell, 2 bunco, 2 seat1, {others}1 bunco, 1 seat1").wait(30)
    assert re.findall("<bdi>(.+?)</bdi>", tv(game)["stage"])[:2] == ["Player 1", "Player 5"]


def test_a_round_that_was_cut_short_is_not_counted():
    game = Game().play_round().play("1 bell, 1 seat1").action(a.EndNight())
    assert "1 round, and 1 Bunco." in tv(game)["stage"]
    assert summary_of(Stored(game.night, datetime.date(2025, 3, 4))).rounds == 1


def test_a_night_that_is_to_end_early_says_which_round_is_the_last():
    game = Game().play_round()
    assert "Next: set 1 of 4, round 2<" in tv(game)["headline"]
    assert "Next: set 1, round 2, the last<" in tv(game.action(a.SetLength(2)))["headline"]
