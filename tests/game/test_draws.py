"""Door prizes: drawn at any time among those who are there, and moved only by drawing again."""

import pytest
from msgspec.structs import replace

from bunco_hw.game import actions as a
from bunco_hw.game import events as ev
from bunco_hw.game.applying.fold import apply
from bunco_hw.game.dice import Roll
from bunco_hw.game.reading.draws import draws
from bunco_hw.game.score_cards import Figures
from tests.support.game import LOTS, Game

NAMES = "Ann", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gail", "Hope"
LOSSES = {"name": "Most losses", "for": "losses"}
DOOR = {"name": "Door prize", "for": "draw"}
DRAW = a.DrawPrize(LOTS)


def evening(*prizes, **rules):
    """One round, in which 2, 4, 5 and 7 lose. The lots favor the highest number."""
    game = Game(8, sets=1, targets=(1,), prizes=prizes or [LOSSES, DOOR], **rules)
    return game.action(a.LoadGuests(NAMES))


def winners(game, prize="Door prize"):
    return [game.night.name(it.player) for it in game.status.awards if it.prize == prize]


def with_list(game, *prizes, renamed=()):
    rules = replace(game.night.rules.prize_rules, prizes=prizes)
    return game.action(a.ChoosePrizes(rules, dict(renamed)))


def test_a_roll_off_after_the_door_prize_is_shown_leaves_it_hers():
    game = evening(LOSSES, DOOR | {"places": 2}).finish()
    assert winners(game) == ["Hope", "Fay"]
    game.action(a.SettlePrize("Most losses", "Bea"))  # which frees Gail, who is next in the lots
    assert winners(game) == ["Hope", "Fay"]


@pytest.mark.parametrize("one_prize_each", [False, True])
def test_a_correction_that_gives_her_a_prize_above_leaves_it_hers(one_prize_each):
    game = evening(one_prize_each=one_prize_each).finish()
    game.action(a.CorrectWinner(1, "Gail"), a.CorrectSwap(1, "Hope", "Bea"))
    assert "Hope" in winners(game, "Most losses")
    assert winners(game) == ["Hope"]


def test_a_night_in_which_an_earlier_release_moved_the_prize_keeps_its_last_winner():
    game = evening().finish()
    given = game.night.given
    losses, (door, (place,)) = given.places
    moved = (losses, (door, (replace(place, players=(3,)),)))
    game.night = apply(game.night, replace(given, places=moved))
    assert winners(game.action(a.AddTriple(1, "Ann", Roll.MINI))) == ["Cleo"]


def test_before_the_first_bell_it_is_among_those_who_have_checked_in():
    game = evening().action(a.Arrive("Bea"), a.Arrive("Dot"), DRAW)
    assert (winners(game), game.said) == (["Dot"], "Door prize: Dot, drawn from 2.")
    assert winners(game.finish()) == ["Dot"]


def test_in_play_it_passes_over_whoever_has_left_but_not_whoever_leads():
    game = evening({"name": "Buncos", "for": "buncos"}, DOOR).play("1 bell, 2 bunco, 2 seat3")
    assert winners(game.action(a.Leave("Hope"), DRAW)) == winners(game, "Buncos") == ["Gail"]


def test_drawing_again_passes_over_each_who_has_left_and_a_repeat_changes_nothing():
    game = evening().action(DRAW)
    again = a.DrawPrize(LOTS, "door-prize", 1, instead_of=8)
    assert winners(game.action(again, again, a.DrawPrize(LOTS, place=1))) == ["Gail"]
    assert winners(game.action(a.DrawPrize(LOTS, instead_of="gail"))) == ["Fay"]
    assert "say who has left" in game.refusal(DRAW)
    assert "Ann does not have" in game.refusal(a.DrawPrize(LOTS, instead_of="Ann"))
    assert "not a prize that" in game.refusal(a.DrawPrize(LOTS, "Most losses"))


def test_after_the_night_she_draws_again_among_those_with_no_prize_above():
    game = evening().finish().restart().action(a.DrawPrize(LOTS, instead_of="Hope"))
    assert winners(game) == ["Fay"]


def test_whoever_had_left_when_the_lots_chose_her_is_in_no_later_draw():
    game = evening().finish().action(a.DrawPrize(LOTS, instead_of="Hope"))
    assert winners(game.action(a.DrawPrize(LOTS, instead_of="Fay"))) == ["Cleo"]


def test_the_places_that_she_has_not_drawn_are_drawn_at_the_end():
    game = evening(LOSSES, DOOR | {"places": 3}).action(a.DrawPrize((3,)))
    assert winners(game.finish()) == ["Cleo", "Hope", "Fay"]


def test_a_list_with_no_draw_gains_a_door_prize():
    game = Game(buy_in_cents=500, sets=1).action(DRAW).finish()
    assert winners(game) == ["Player 12"]
    assert sum(it.cents for it in game.status.payouts) == 6000


def test_it_follows_its_winner_through_a_new_guest_list():
    game = evening().action(DRAW, a.LoadGuests(NAMES[::-1]))
    assert winners(game) == ["Hope"]
    assert winners(game.action(a.LoadGuests((*NAMES[:7], "Ida")))) == []


def test_it_stays_through_a_rename_a_move_a_removal_and_their_undoing():
    game = evening().action(a.DrawPrize((2,))).finish()
    losses, door = game.night.rules.prizes
    with_list(game, replace(door, name="Basket"), losses, renamed={"Door prize": "Basket"})
    assert winners(game, "Basket") == ["Bea"]
    with_list(game, losses)
    assert "undo correction 2 first" in game.refusal(a.UndoCorrection(1))
    assert winners(game.action(a.UndoCorrection(), a.UndoCorrection())) == ["Bea"]


def test_with_free_seating_typed_totals_leave_it_hers():
    game = evening(seating="free").play("1 bell").action(DRAW)
    assert winners(game) == ["Hope"]
    cards = tuple((a.Someone(name), Figures(0, 1 + (name == "Hope"))) for name in NAMES)
    game.action(a.EndNight(), a.TypeTotals(cards[:2]))
    assert winners(game) == ["Hope"]
    assert winners(game.action(a.TypeTotals(cards))) == winners(game, "Most losses") == ["Hope"]
    assert winners(game.action(a.DrawPrize(LOTS, instead_of="Hope"))) == ["Gail"]


def test_with_free_seating_its_share_waits_for_the_totals():
    prizes = (it | {"shares": [1]} for it in (LOSSES, DOOR))
    game = (
        evening(*prizes, seating="free", pot_cents=1000).play("1 bell").action(DRAW, a.EndNight())
    )
    assert game.status.payouts == []
    game.action(a.TypeTotals(((a.Someone("Ann"), Figures(0, 1)),)))
    assert [(it.player, it.cents) for it in game.status.payouts] == [(1, 500), (8, 500)]


def test_a_draw_for_the_night_that_is_being_got_ready_begins_it():
    game = evening().finish().action(a.Arrive("Bea")).action(DRAW, night=2)
    assert (game.night.number, winners(game)) == (2, ["Bea"])
    assert isinstance(game.rulings[-1].events[-1], ev.PrizeDrawn)


def places(game):
    return [(it.place, game.night.name(it.player), it.cents) for it in game.status.awards]


def with_first_winner_off_the_list():
    game = evening(DOOR | {"places": 2, "amounts_cents": [2000, 500]}).action(DRAW, DRAW)
    return game.action(a.LoadGuests((*NAMES[:7], "Ida")))


def test_second_place_stays_second_when_the_first_winner_comes_off_the_list():
    game = with_first_winner_off_the_list()
    assert places(game) == [(2, "Gail", 500)]
    assert places(game.action(a.DrawPrize((7, 1)))) == [(1, "Ann", 2000), (2, "Gail", 500)]


def test_a_place_that_is_open_again_is_drawn_at_the_end_and_then_stays():
    game = with_first_winner_off_the_list().finish()
    assert places(game) == [(1, "Ida", 2000), (2, "Gail", 500)]
    assert places(game.action(a.CorrectWinner(1, "Gail"))) == [(1, "Ida", 2000), (2, "Gail", 500)]


def test_a_door_prize_that_was_undone_is_drawn_afresh_among_everyone():
    game = evening(LOSSES).finish()
    for winner in 8, 1, 3:
        assert draws(game.night)[0].winner is None
        game.action(a.DrawPrize((winner,)))
        assert (winners(game), game.night.already_drawn) == ([NAMES[winner - 1]], {winner})
        assert winners(game.action(a.UndoCorrection())) == []


def test_a_door_prize_that_was_taken_off_the_list_is_drawn_afresh():
    game = evening().action(DRAW)
    with_list(game, game.night.rules.prizes[0])
    assert winners(game.action(a.DrawPrize((1,)))) == ["Ann"]
