"""What the host puts on the TV, and how the prizes are revealed."""

import pytest

from bunco_hw.game import actions as a
from bunco_hw.game.show import MAX_SPONSORS, REVEAL_PATIENCE, Show, Sponsor
from bunco_hw.table.night_views import NightViews
from tests.support.game import Game

WINS, BUNCOS, LOSSES, LAST = (
    (key, 1) for key in ("most_wins", "most_buncos", "most_losses", "last_bunco")
)


def hidden_prizes():
    return Game(sets=1, targets=(1,)).action(a.SetMessage("Hi"), from_a_page=True).finish()


def at_a_table(game):
    shown = NightViews(game.night).on_panel(2).awards
    return {(award.prize.key, award.place) for award in shown if award.winners}


def test_a_break_ends_at_the_next_bell_and_cannot_be_called_in_a_round():
    game = Game().play_round().action(a.CallBreak(10))
    assert game.night.show.break_ends_at == game.now + 600
    assert game.play("1 bell").night.show == Show()
    assert game.refusal(a.CallBreak(10)) == "a break can only be called before a round"


def test_a_restart_cannot_lengthen_a_break():
    game = Game().action(a.CallBreak(10)).restart()
    assert game.night.show == Show(on_a_break=True, break_ends_at=None)


@pytest.mark.parametrize(
    "action",
    [
        a.CallBreak(0),
        a.CallBreak(121),
        a.SetTitle("x" * 61),
        a.SetMessage("x" * 161),
        a.ListSponsor(Sponsor("  ")),
        a.RevealPrize(None),
    ],
)
def test_what_the_tv_cannot_show_is_refused(action):
    game = Game()
    assert game.refusal(action)
    assert game.night.show == Show()


def test_a_sponsor_is_listed_once_and_the_list_has_a_limit():
    sponsors = [a.ListSponsor(Sponsor(f"Shop {n}")) for n in range(MAX_SPONSORS)]
    game = Game().action(*sponsors, sponsors[0])
    assert "remove one first" in game.refusal(a.ListSponsor(Sponsor("One more")))
    game.action(a.ListSponsor(Sponsor("Shop 0"), listed=False))
    assert game.night.show.sponsors == tuple(it.sponsor for it in sponsors[1:])


def test_the_next_night_keeps_the_title_but_not_the_message():
    game = hidden_prizes().action(a.SetTitle(" Dice\nDivas "), a.SetMessage("Drive safely"))
    game.action(a.RevealPrize(None), a.BeginNight())
    assert game.night.show == Show("Dice Divas")


def test_the_tables_show_only_what_has_been_revealed():
    game = hidden_prizes()
    given = game.night.given
    assert at_a_table(game) == set()
    game.action(a.RevealPrize(LAST), a.RevealPrize(LAST))
    assert (at_a_table(game), game.night.show.revealed) == ({LAST}, (LAST,))
    assert game.refusal(a.RevealPrize(("most_wins", 2))) == "the prizes have changed; look again"
    game.action(*map(a.RevealPrize, (LOSSES, BUNCOS, WINS)))
    assert not game.night.show.hides_prizes
    assert game.night.given is given


def test_with_no_host_every_prize_shows_at_once():
    assert at_a_table(Game(sets=1, targets=(1,)).finish()) == {WINS, BUNCOS, LOSSES, LAST}


def test_a_host_whose_only_tap_ends_the_night_still_reveals_the_prizes():
    game = Game().play_round().action(a.EndNight(), from_a_page=True)
    assert at_a_table(game) == set()


def test_a_tap_after_the_room_has_seen_the_prizes_does_not_hide_them():
    game = Game(sets=1, targets=(1,)).finish().action(a.SetMessage("Bye"), from_a_page=True)
    assert WINS in at_a_table(game)
    assert WINS in at_a_table(game.action(a.BeginNight(), a.TakeBackNight(), from_a_page=True))


def test_next_month_with_no_hosts_page_every_prize_shows_at_once():
    game = hidden_prizes().action(a.RevealPrize(None)).next_night().finish()
    assert (game.night.number, WINS in at_a_table(game)) == (2, True)


def test_the_prizes_show_by_themselves_if_the_host_stops_tapping():
    game = hidden_prizes().wait(REVEAL_PATIENCE - 20).action(a.RevealPrize(LAST))
    assert at_a_table(game.wait(REVEAL_PATIENCE - 1)) == {LAST}
    assert at_a_table(game.wait(2)) == {WINS, BUNCOS, LOSSES, LAST}
    assert not game.night.closed
    assert game.wait(600).night.closed


def test_one_more_set_hides_the_prizes_again():
    game = hidden_prizes().action(a.RevealPrize(None), a.AddSet()).finish()
    assert at_a_table(game) == set()
