"""Each key of the party file, at the corners that the worked examples leave out."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import SystemRandom

import pytest

from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.dice import FACES, judge, mini_steps
from bunco_hw.journal.archive import archive
from tests.support.game import TO_THE_BELL, Game, party
from tests.support.room import looks

ALL_ROLLS = list(product(FACES, repeat=3))


class TestScoring:
    def test_goal_and_points(self):
        game = Game(goal=25, bunco_points=23, mini_points=2).play("1 bell, 1 bunco, 1 seat1")
        assert game.night.phase == "playing"
        assert game.play("1 mini, 1 seat3").table(1).scores == (25, 0)
        assert game.rings == ["start", "stop"]

    def test_at_a_single_table_a_bunco_rings_below_the_goal(self):
        assert Game(4, goal=50).play("1 bell, 1 bunco, 1 seat2").night.phase == "waiting"

    @pytest.mark.parametrize(
        ("target", "steps"),
        [
            (1, ["mini"]),
            (2, ["mini", "wipeout"]),
            (3, ["mini", "mini-below", "wipeout"]),
            (6, ["mini-below", "wipeout"]),
        ],
    )
    def test_mini_steps_through_the_kinds_that_a_roll_could_give(self, target, steps):
        game = Game(targets=(target,), mini_below_points=7, wipeout=True).play("1 bell, 2 bunco")
        assert [game.play("2 mini").table(2).claim for _ in range(4)] == (steps * 4)[:4]
        assert mini_steps(game.night.rules, target) == steps

    def test_undo_gives_back_what_a_wipe_out_took(self):
        game = Game(targets=(2,), wipeout=True).play("1 bell, 2 seat1, 2 seat2, 2 seat3")
        assert game.play("2 mini, 2 mini, 2 seat1, 2 seat3").table(2).scores == (1, 1)
        assert game.play("2 undo, 2 undo").table(2).scores == (2, 1)

    def test_the_display_tells_the_kinds_apart(self, open_room):
        room = open_room(targets=(4,), mini_below_points=7, wipeout=True)
        room.press("1 bell")
        seen = [room.press("2 mini") or room.text(2) for _ in range(3)]
        assert seen == looks("5 PtS ?", "7 PtS ?", "ErASE ?")


class TestAfterTheBell:
    def test_finish_turn_lets_the_one_who_rang_go_on(self):
        game = Game(after_bell="finish-turn").play(TO_THE_BELL + ", 1 seat1, 1 mini, 1 seat1")
        assert (game.table(1).scores, game.press("1 seat3")) == ((27, 0), Refusal.LAST_ROLL)

    def test_stop_closes_at_once_but_for_an_open_claim(self):
        game = Game(after_bell="stop").play("1 bell, 2 seat2, 3 mini, 1 bunco, 1 seat1")
        assert game.states == ["decided", "decided", "finishing"]
        assert game.press("2 seat1") is Refusal.LOCKED
        assert game.play("3 bunco, 3 seat2").night.phase == "waiting"

    def test_stop_closes_when_that_claim_is_cancelled_but_an_unlock_has_its_grace(self):
        game = Game(after_bell="stop").play("1 bell, 3 mini, 1 bell hold, 3 undo")
        assert game.states == ["tied"] * 3
        assert game.play("3 undo, 3 seat1, 3 seat1").wait(9).table(3).state == "finishing"

    def test_another_standing_entry_becomes_the_one_that_rang(self):
        game = Game(round_ends="any-bunco").play("1 bell, 2 bunco, 2 seat1, 3 bunco, 3 seat1")
        assert game.play("2 undo, 2 undo").rings == ["start", "stop"]
        assert game.play("3 undo, 3 undo").rings == ["start", "stop", "resume"]

    def test_so_does_a_last_roll_when_a_held_bell_is_taken_back(self):
        game = Game(round_ends="any-bunco").play("1 bell, 1 bell hold, 2 bunco, 2 seat1")
        assert game.play("1 undo, 1 undo").night.phase == "closing"

    def test_the_clock_rings_and_no_undo_takes_that_back(self):
        game = Game(round_seconds=60).play("1 bell, 2 seat1, 1 seat1").wait(59.25)
        assert game.night.phase == "playing"
        game.wait(0.25).play("1 undo, 1 undo")
        assert (game.rings, game.press("1 undo")) == (["start", "stop"], Refusal.NOTHING_TO_UNDO)

    def test_a_start_that_nobody_played_can_be_taken_back_after_the_clock(self):
        assert Game(round_seconds=60).play("1 bell").wait(75).play("1 undo").status.round == 0

    def test_one_wait_can_pass_the_clock_and_the_grace(self):
        assert Game(round_seconds=60).play("1 bell").wait(70).states == ["tied"] * 3

    def test_a_resume_after_the_time_is_up_stops_again(self):
        game = Game(round_seconds=30).play(TO_THE_BELL).wait(60).play("1 undo, 1 undo")
        assert (game.rings[2:], game.states) == (["resume", "stop"], ["finishing"] * 3)

    def test_the_daemon_keeps_the_clock(self, open_room):
        room = open_room(round_seconds=60, bell="solenoid")
        room.press("1 bell")
        room.wait(65)
        start, _, stop, *_ = (at for at, *_ in room.strikes())
        assert stop - start == pytest.approx(60, abs=0.05)


@pytest.mark.parametrize(
    ("rotation", "seats"),
    [
        ("winners-move", ((6, 2, 4, 8), (5, 7, 9, 11), (1, 10, 12, 3))),
        ("losers-move", ((1, 3, 10, 12), (2, 6, 8, 4), (9, 11, 5, 7))),
    ],
)
def test_rotations(rotation, seats):
    assert Game(rotation=rotation).play(TO_THE_BELL).wait(10).status.next_seats == seats


class TestPrizes:
    def test_an_uncredited_ghost_moves_no_prize(self):
        game = Game(11, ghost_credit="nobody").play("1 bell, 2 mini, 2 seat1, 3 mini, 3 seat4")
        assert (game.table(3).scores, game.status.prizes["traveller"]) == ((0, 5), [5])
        assert game.status.players[9].points == 0

    @pytest.mark.parametrize(
        ("traveller", "holder"), [("mini", 6), ("bunco", 5), ("any-triple", 6)]
    )
    def test_the_traveller(self, traveller, holder):
        game = Game(traveller=traveller, wipeout=True, targets=(2,))
        game.play("1 bell, 2 bunco, 2 seat1, 2 mini, 2 seat2, 2 mini, 2 mini, 2 seat3")
        assert game.status.prizes["traveller"] == [holder]

    @pytest.mark.parametrize(
        ("tie_break", "winners"),
        [((), [1, 3, 6, 8]), (("buncos", "points"), [1]), (("points", "buncos"), [6])],
    )
    def test_the_tie_break(self, tie_break, winners):
        game = Game(8, tie_break=tie_break).play("1 bell" + ", 2 mini, 2 seat2" * 5)
        assert game.play("1 bunco, 1 seat1").wait(10).status.prizes["most_wins"] == winners


class TestCountingAloud:
    @pytest.fixture
    def game(self):
        return Game(8, count="results").play("1 bell")

    def test_a_point_is_refused_and_so_is_a_bell_that_was_tapped_twice(self, game):
        assert game.press("2 seat1") is Refusal.NO_POINTS
        assert game.press("1 bell") is Refusal.JUST_STARTED

    def test_a_table_waits_to_be_told_who_won_and_undo_asks_again(self, game):
        game.wait(3).play("2 bunco, 2 seat1, 1 bell").wait(600)
        assert game.states == ["finishing"] * 2
        assert game.play("2 seat1, 2 undo, 2 seat2, 1 seat3").status.tables[1].winners == [6, 8]

    def test_the_display_asks_who_won(self, open_room):
        room = open_room(count="results")
        room.press("1 bell, 1 bunco, 1 seat1")
        assert room.watch(2, 4) == looks("StOP", "uuon ?", "tAP SEAt")


def test_with_free_seating_there_are_scores_but_no_players():
    game = Game(8, seating="free", pot_cents=100).play_round()
    status = game.status
    assert [(t.scores, t.winning_seats) for t in status.tables] == [
        ((21, 0), (1, 3)),
        ((0, 1), (2, 4)),
    ]
    assert (status.players, status.next_seats, status.awards) == ([], None, [])
    assert game.press("1 seat1 hold") is Refusal.FREE_SEATING


class TestElectronicDice:
    @pytest.mark.parametrize("target", FACES)
    def test_all_216_rolls(self, target):
        scores = Counter(judge(party().rules, target, faces)[1] for faces in ALL_ROLLS)
        assert sum(target not in faces for faces in ALL_ROLLS) == 125
        assert scores == {0: 120, 1: 75, 2: 15, 5: 5, 21: 1}

    @pytest.mark.parametrize("target", FACES)
    def test_a_turn_averages_151_over_120(self, target):
        rules = party().rules
        rolls = [judge(rules, target, faces) for faces in ALL_ROLLS]
        # A turn has 216 / passes rolls on average, and a roll has points / 216.
        passes = sum(roll.kind.passes_dice(rules) for roll, _ in rolls)
        assert Fraction(sum(points for _, points in rolls), passes) == Fraction(151, 120)

    def game(self, players=12, **rules):
        return Game(players, dice="electronic", targets=(3,), **rules).play("1 bell")

    @pytest.mark.parametrize(
        ("rules", "faces", "turn"),
        [
            ({}, "1-1-1", 1),
            ({}, "1-2-2", 2),
            ({"wipeout": True}, "1-1-1", 2),
            ({"mini_ends_turn": True}, "4-4-4", 2),
            ({"mini_ends_turn": True}, "3-3-3", 1),
        ],
    )
    def test_what_passes_the_dice(self, rules, faces, turn):
        assert self.game(**rules).play(f"2 seat1 {faces}").table(2).turn == turn

    def test_the_dice_skip_an_empty_chair(self):
        assert self.game(2).play("1 seat1 1-2-2, 1 seat2 1-2-2").table(1).turn == 1

    @pytest.mark.parametrize("press", ["1 seat2 3-3-3", "1 mini", "1 bunco", "1 undo", "1 seat1"])
    def test_all_else_is_refused(self, press):
        assert self.game().play("1 seat1 3-1-1").press(press)

    def test_finish_roll_gives_the_other_tables_one_roll(self):
        game = self.game(goal=1).play("1 seat1 3-1-1, 2 seat1 3-1-1")
        assert game.states == ["decided", "decided", "finishing"]
        assert game.press("2 undo") is Refusal.ROLLS_STAND

    def test_finish_turn_lasts_until_the_dice_pass(self):
        game = self.game(after_bell="finish-turn").play("1 seat1 3-3-3, 1 seat1 3-1-1")
        assert game.table(1).state == "finishing"
        assert game.play("1 seat1 1-2-2").table(1).state == "decided"

    def test_one_undo_takes_back_a_held_bell_and_no_roll(self):
        game = self.game().play("1 bell hold, 1 seat1 3-1-1, 1 undo")
        assert (game.night.phase, game.table(1).scores) == ("playing", (1, 0))

    def test_only_the_tied_roll_on(self):
        game = self.game(4).play("1 seat1 3-1-1, 1 seat1 1-2-2, 1 seat2 1-2-2, 1 seat3 3-1-1")
        game.play("1 bell hold, 1 seat3 1-2-2, 1 seat1 1-2-2")
        assert (game.table(1).state, game.table(1).turn) == ("tied", 3)
        assert game.play("1 seat3 3-1-1").status.tables[0].winners == [3]

    def test_the_daemon_rolls_the_systems_dice_and_shows_and_stores_them(
        self, open_room, monkeypatch
    ):
        faces = iter([1, 1, 1, 2, 4, 6])
        monkeypatch.setattr(SystemRandom, "choice", lambda *_: next(faces))
        room = open_room(dice="electronic")
        room.press("1 bell, 2 seat1")
        assert room.watch(2, 4) == looks("2 4 6", "SEAt 2", "0 r1 0")
        with archive(room.state_dir) as stored:
            assert stored.latest().night.round.table(2).entries[0].faces == (2, 4, 6)
