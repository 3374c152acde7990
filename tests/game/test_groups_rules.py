"""Pairs, moving less often, stopping at the goal and team points, where play is untidy."""

from datetime import date

import pytest

from bunco_hw.game import actions, taps
from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.dice import Roll
from bunco_hw.game.events import Answer
from bunco_hw.game.group import Kit
from bunco_hw.hal.phones.screen import screen, why
from bunco_hw.hal.screen import night_words
from bunco_hw.hal.seven_segment.words import pages
from bunco_hw.reports import html
from bunco_hw.reports.record import Record
from bunco_hw.table.night_views import NightViews
from bunco_hw.table.views import Shown
from tests.support.game import CutOff, Game

BELL = "1 bunco, 1 seat1"


def phone(game, table):
    return screen(table, NightViews(game.night).standing(table))


def box(game, table):
    return night_words.pages(NightViews(game.night).on_panel(table))[0].text


def segments(game, table):
    return [page.text for page in pages(Shown(NightViews(game.night).on_panel(table), 0, ()))]


class TestPairs:
    def test_it_is_the_last_kind_that_mini_steps_to_and_is_no_mini(self):
        game = Game(8, targets=[3], pair_points=5, wipeout=True).play("1 bell" + ", 2 mini" * 3)
        assert segments(game, 2)[0].startswith("PAIr")
        roller = game.play("2 seat1").status.players[4]
        assert (roller.points, roller.minis, game.status.prizes["traveller"]) == (5, 0, [])

    def test_on_a_phone_it_takes_the_place_of_two_points(self):
        game = Game(8, pair_points=5).play("1 bell")
        assert [key.label for key in phone(game, 2).keys] == ["+1", "Pair", "Mini 5", "Bunco"]
        assert game.tapped(2, taps.Enter(2, Roll.PAIR)).table(2).scores == (0, 5)

    def test_a_table_on_paper_keeps_its_pairs_with_its_points(self):
        game = Game(8, pair_points=5, paper_tables=[2]).play("1 bell")
        assert Roll.PAIR not in [key.roll for key in phone(game, 2).keys]
        assert game.tap(2, taps.Enter(1, Roll.PAIR)) is Refusal.NO_POINTS
        assert "on paper" in game.refusal(actions.SetTriples(1, 2, 1, Roll.PAIR, 1, 0))
        assert game.play("2 mini, 2 mini").table(2).claim is Roll.MINI

    @pytest.mark.parametrize("late", [False, True])
    def test_a_pair_alone_keeps_a_phones_table_off_paper(self, late):
        game = Game(8, pair_points=5).restart(Kit(2, frozenset({2}))).play("1 bell")
        if late:
            cut_off = CutOff(game, 2).tap(taps.Enter(2, Roll.PAIR))
            assert game.play(BELL).table(2).paper
            assert cut_off.comes_back() == []
        else:
            game.tapped(2, taps.Enter(2, Roll.PAIR)).play(BELL)
        assert game.wait(11).status.tables[1].winners == [6, 8]

    def test_one_point_after_the_bell_is_the_whole_roll(self):
        game = Game(8, pair_points=5).play(f"1 bell, {BELL}, 2 seat1")
        assert game.press("2 seat1") is Refusal.LOCKED

    def test_a_held_pair_counts_as_a_pair(self):
        game = Game(8, pair_points=7).play("1 bell")
        cut_off = CutOff(game, 2).press("mini mini seat2")
        game.play("2 seat1")
        cut_off.comes_back()
        ((number, held),) = game.night.held_at(2).items()
        assert held.roll is Roll.PAIR
        assert game.action(actions.AnswerHeld((number,), Answer.COUNTED)).table(2).scores == (1, 7)

    def test_the_sheet_gives_it_before_the_triples(self):
        sheet = html.blank_sheets(Game(8, pair_points=5).night)
        assert sheet.index("One on the") < sheet.index("a pair") < sheet.index("a mini")
        assert "mini until it shows PAIr" in sheet
        assert "your seat, twice" not in sheet


class TestMovingLessOften:
    def test_nobody_is_told_to_move_before_or_after_the_round_counts(self):
        game = Game(8, move_every=2).play(f"1 bell, 2 seat2, {BELL}")
        assert {place.note for place in phone(game, 1).places} == {"Stay at this table."}
        assert {place.note for place in phone(game.wait(10), 2).places} == {"Stay in this seat."}

    def test_it_counts_the_nights_rounds_and_not_a_sets(self):
        game, moved = Game(8, move_every=2, targets=[1, 2, 3]), []
        for _ in range(6):
            before = game.night.seating
            moved.append(game.play_round().night.seating != before)
        assert moved == [False, True] * 3

    def test_a_latecomer_takes_a_ghosts_chair_and_a_recount_moves_nobody(self):
        game = Game(7, move_every=2).play("1 bell, 2 seat2").action(actions.Arrive("Kay"))
        seating = game.play(BELL).wait(10).night.next_seating
        assert seating == ((1, 2, 3, 4), (5, 6, 7, 8))
        game.play("2 undo hold, 2 seat1, 2 seat1").wait(10)
        assert (game.status.tables[1].winners, game.night.next_seating) == ([5, 7], seating)

    def test_the_sheet_and_each_slip_say_when_to_move(self):
        sheet = html.blank_sheets(Game(move_every=3, paper_tables=[2]).night)
        assert sheet.count("Move only after rounds 3, 6 and so on") == 2


class TestStoppingAtTheGoal:
    @pytest.fixture
    def game(self):
        return Game(8, stop_at_goal=True).play("1 bell, 2 mini, 2 seat2, 2 bunco, 2 seat1")

    def test_every_display_says_who_won_and_sends_nobody_away(self, game):
        assert phone(game, 2).status == "Player 5 and Player 7 won. Wait for the bell."
        assert not any(place.scores or place.note for place in phone(game, 2).places)
        assert box(game, 2).phrases[::2] == ("Player 5 & Player 7 won", "Wait for the bell.")
        assert segments(game, 2)[0].startswith("1-3")
        assert phone(game, 2).stopped
        assert [table.stopped for table in game.status.tables] == [False, True]

    def test_the_second_tap_of_the_winning_roll_is_told_why_it_does_not_count(self):
        game = Game(8, stop_at_goal=True, goal=1).play("1 bell, 2 seat1")
        assert "reached the goal, and has won" in why(game.tap(2, taps.Enter(1, Roll.POINT)))
        assert "reached the goal, and has won" in game.press("2 seat1")

    def test_it_takes_nothing_more_and_closes_with_the_bell(self, game):
        assert {game.press("2 seat2"), game.tap(2, taps.Enter(2, Roll.BUNCO))} == {Refusal.AT_GOAL}
        assert game.play(BELL).wait(0).night.round.counted

    @pytest.mark.parametrize("on_a_phone", [False, True])
    def test_taking_the_entry_back_goes_on_with_play(self, game, on_a_phone):
        game = game.tapped(2, taps.TakeBack(2)) if on_a_phone else game.play("2 undo")
        assert game.play(f"2 seat2, {BELL}").wait(10).status.tables[1].winners == [6, 8]

    def test_it_stays_stopped_when_the_bell_is_taken_back(self, game):
        game.play("1 bell hold").wait(0).tapped(1, taps.TakeBackBell())
        assert (game.night.phase, game.press("2 seat2")) == ("playing", Refusal.AT_GOAL)

    def test_it_can_be_mended_after_the_round_has_counted(self, game):
        game.play(BELL).wait(1).play("2 undo hold").wait(1).play("2 undo, 2 bunco, 2 seat4")
        assert game.wait(10).status.tables[1].winners == [6, 8]

    def test_what_a_cut_off_panel_entered_past_the_goal_is_held_and_cannot_win(self):
        game = Game(8, stop_at_goal=True).play("1 bell, 2 seat2").wait(1)
        CutOff(game, 2).press("bunco seat1 bunco seat2").comes_back()
        (number,) = game.night.held_at(2)
        game.action(actions.AnswerHeld((number,), Answer.COUNTED)).play(BELL).wait(10)
        assert (game.table(2).scores, game.status.tables[1].winners) == ((21, 22), [5, 7])

    def test_electronic_dice_stop_too(self):
        game = Game(8, stop_at_goal=True, dice="electronic").play("1 bell, 2 seat1 1-1-1")
        assert (game.press("2 seat1 1-2-3"), game.status.tables[1].turn) == (Refusal.AT_GOAL, None)

    def test_the_head_table_and_a_table_on_paper_play_as_ever(self):
        game = Game(8, stop_at_goal=True, paper_tables=[2], after_bell="finish-turn")
        game.play(f"1 bell, 2 bunco, 2 seat1, 2 mini, 2 seat2, {BELL}, 1 seat1, 2 seat2")
        assert (game.table(1).scores, game.status.tables[1].winners) == ((22, 0), [6, 8])

    def test_the_sheet_says_so(self, game):
        assert "the first team to 21 points has won" in html.blank_sheets(game.night)


class TestTeamPoints:
    def game(self, players, **rules):
        kinds = {"High": "team-points", "Low": "fewest-team-points"}
        return Game(players, prizes=[{"name": n, "for": m} for n, m in kinds.items()], **rules)

    def points(self, game):
        return [player.team_points for player in game.status.players]

    def awards(self, game):
        return [(award.prize, award.player, award.incomplete) for award in game.status.awards]

    def test_a_ghosts_points_are_its_teams_and_only_counted_rounds_add(self):
        game = self.game(7, ghost_credit="nobody").play("1 bell, 2 mini, 2 seat4, 1 seat2")
        assert (self.points(game), self.awards(game)) == ([0] * 7, [])
        game.play(BELL).wait(10).play("1 bell, 1 mini, 1 seat1").action(actions.EndNight())
        assert self.points(game) == [21, 1, 21, 1, 0, 5, 0]

    def test_at_a_single_table_each_is_her_own_side(self):
        game = self.game(3).play(f"1 bell, 1 seat3, {BELL}").wait(10)
        assert self.points(game) == [21, 0, 1]
        assert self.awards(game) == [("High", 1, False), ("Low", 2, False)]

    def test_the_score_sheet_gives_them_only_if_a_prize_goes_by_them(self):
        nights = (game.play_round().night for game in (self.game(8), Game(8)))
        sheets = [html.score_sheet(Record(night, date(2026, 1, 1))) for night in nights]
        assert "Team points</th><td>21</td><td>0</td><td>21</td>" in sheets[0]
        assert "Team points" not in sheets[1]

    def test_a_wipe_out_takes_the_teams_points(self):
        game = self.game(8, wipeout=True, targets=[2])
        game.play(f"1 bell, 2 seat1, 2 seat2, 2 mini, 2 mini, 2 seat3, {BELL}").wait(10)
        assert self.points(game)[4:] == [0, 1, 0, 1]

    def test_a_late_entry_that_is_counted_as_a_correction_adds(self):
        game = self.game(8).play("1 bell, 2 seat2").wait(1)
        cut_off = CutOff(game, 2).press("seat2")
        game.play(BELL).wait(10)
        cut_off.comes_back()
        game.action(actions.AnswerHeld((1,), Answer.COUNTED))
        assert self.points(game)[4:] == [0, 2, 0, 2]

    def test_a_table_on_paper_makes_both_incomplete(self):
        game = self.game(8, paper_tables=[2]).play(f"1 bell, {BELL}, 2 seat1").wait(10)
        assert {(prize, incomplete) for prize, _, incomplete in self.awards(game)} == {
            ("High", True),
            ("Low", True),
        }

    def test_someone_who_has_finished_no_round_is_not_the_lowest(self):
        game = self.game(7).play_round().action(actions.Arrive("Kay"))
        assert [player for prize, player, _ in self.awards(game) if prize == "Low"] == [2, 4, 5, 7]
