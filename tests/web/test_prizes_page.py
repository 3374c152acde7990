"""The prizes and the money, as the host types them: before, during and after a night."""

import datetime
import json
import subprocess

import pytest
from aiohttp import web
from playwright.sync_api import expect

from bunco_hw.config.party import load_rules
from bunco_hw.control.protocol import AskAction
from bunco_hw.control.stale_pages import prizes_revision, why_stale
from bunco_hw.game import actions as a
from bunco_hw.game.inputs import UseParty
from bunco_hw.game.next_night import next_night
from bunco_hw.game.prizes import money
from bunco_hw.game.ready_prizes import READY_LISTS
from bunco_hw.game.rules import Rules
from bunco_hw.hal.matrix import font as matrix_font
from bunco_hw.hal.screen import names
from bunco_hw.reports.record import Record
from bunco_hw.table.night_views import NightViews
from bunco_hw.web.prizes_form import answers, read
from tests.support.game import Game, party
from tests.support.program import PROGRAM
from tests.web.rig.pages import tap

PLACES = {"First place": "20", "Second place": "10", "Third place": "5"}


def errors(**typed):
    with pytest.raises(web.HTTPBadRequest) as refusal:
        read(answers(Rules()) | typed, Rules())
    return json.loads(refusal.value.text)["errors"]


def edited(game, **typed):
    rules = game.night.rules
    return game.action(read(answers(rules) | typed, rules).for_this_night)


def added(after, amounts, measure="wins"):
    """The fields of new rows, which follow this many."""
    return {
        f"prize.{number}.{field}": text
        for number, (name, amount) in enumerate(amounts.items(), after + 1)
        for field, text in {"name": name, "for": measure, "amounts.1": amount}.items()
    }


def paid(game, prizes):
    return [(it.prize, it.player, it.cents) for it in game.status.awards if it.prize in prizes]


def test_amounts_typed_into_the_ready_made_prizes_are_what_they_pay():
    typed = {f"prize.{n}.amounts.1": amount for n, amount in enumerate(PLACES.values(), 1)}
    game = edited(Game(15, sets=1), buy_in="5", **typed).finish()
    places = list(game.night.given.places)[:3]
    assert [sum(sum(place.cents) for place in its) for _, its in places] == [2000, 1000, 500]


def test_first_second_and_third_place_go_to_three_and_a_tie_splits_two_of_them():
    game = edited(Game(8, sets=1, targets=(1,)), **added(5, PLACES))
    game.play("1 bell, 2 bunco, 2 seat2, 1 bunco, 1 seat1").wait(10)
    tied = [("First place", 1, 1500), ("First place", 6, 1500)]
    assert paid(game, PLACES) == [*tied, ("Third place", 3, 250), ("Third place", 8, 250)]
    game.action(a.SettlePrize("first-place", 6), a.SettlePrize("third-place", 8))
    assert paid(game, PLACES) == list(zip(PLACES, (6, 1, 8), (2000, 1000, 500), strict=True))
    assert edited(game).said == "The prizes are as they were."


def test_a_second_place_carries_on_from_most_wins():
    rules = edited(Game(), **added(5, {"Runner-up": "3"})).night.rules
    assert rules.prizes[0].key == "most_wins"
    assert [rules.prizes[0].title(place) for place in (1, 2)] == ["Most wins", "Runner-up"]
    assert read(answers(rules), rules).rules == rules


def test_a_party_files_prizes_keep_their_meaning_when_another_is_edited():
    both = {"name": "Cash", "for": "wins", "amounts_cents": [500], "shares": [1]}
    game = Game(prizes=[both, {"name": "Crown", "for": "wins"}])
    before = game.night.rules.prizes
    assert edited(game, **added(2, {"Booby": ""}, "losses")).night.rules.prizes[:2] == before


@pytest.mark.parametrize(
    ("listed", "prizes"),
    [
        (list(PLACES), [tuple(PLACES)]),
        (list(PLACES)[::-1], [tuple(PLACES)]),
        (["Champion", "Crown", "Runner-up"], [("Champion", "Runner-up"), ("Crown",)]),
        (["Gold", "Silver", "Most wins, 3rd"], [("Gold", "Silver", "Most wins, 3rd")]),
        (["Champion", "2nd Annual Cup"], [("Champion",), ("2nd Annual Cup",)]),
        (["Most wins", "Silver tiara"], [("Most wins",), ("Silver tiara",)]),
        (["Crown", "1st place", "2nd place"], [("Crown",), ("1st place", "2nd place")]),
        (["Cash", "5th birthday cup"], [("Cash",), ("5th birthday cup",)]),
    ],
)
def test_a_party_files_sections_that_name_the_next_place_are_one_prize(tmp_path, listed, prizes):
    section = '[[prize]]\nname = "{}"\nfor = "wins"\namounts = [{}]\nshares = [1]\n'
    path = tmp_path / "party.toml"
    path.write_text("".join(section.format(name, len(name)) for name in listed))
    rules = load_rules(path)
    assert [prize.names for prize in rules.prizes] == prizes
    for prize in rules.prizes:
        assert prize.amounts_cents == tuple(100 * len(name) for name in prize.names)
    assert read(answers(rules), rules).rules == rules


def test_a_buy_in_after_the_first_bell_applies_tonight_and_from_then_on():
    game = Game(sets=1).play("1 bell").action(a.ChooseRules(Rules(goal=11)))
    assert edited(game, buy_in="5").status.pot_cents == 6000
    ahead = next_night(game.night).rules
    assert (ahead.buy_in_cents, ahead.goal, game.status.corrections) == (500, 11, [])


def test_after_the_night_it_is_a_listed_correction_that_can_be_undone():
    game = Game(sets=1).finish().restart()
    before = game.status.awards
    assert sum(it.cents for it in edited(game, buy_in="2.50").status.payouts) == 3000
    assert game.status.corrections[0].text == "Prizes: buy-in $0 → $2.50"
    assert next_night(game.night).rules.buy_in_cents == 250
    assert game.action(a.UndoCorrection()).status.awards == before
    assert next_night(game.night).rules.buy_in_cents == 0


def test_a_renamed_prize_keeps_its_roll_off():
    game = Game(sets=1, targets=(1,)).finish().action(a.SettlePrize("most-losses", 2))
    assert paid(edited(game, **{"prize.3.name": "Booby"}), ["Booby"]) == [("Booby", 2, 0)]


def test_a_page_from_before_another_hosts_change_is_refused():
    seen = prizes_revision((game := Game()).night)
    old = a.ChoosePrizes(game.night.rules.prize_rules)
    assert why_stale(game.night, old, seen) is None
    assert "just been changed" in why_stale(edited(game, pot="9").night, old, seen)


@pytest.mark.parametrize(
    ("typed", "cents"),
    {"$5": 500, ".50": 50, "$ .5": 50, "5.": 500, "2,50 €": 250, "$1,200": 120_000}.items(),
)
def test_an_amount_is_read_as_people_write_it(typed, cents):
    rules = edited(Game(), buy_in=typed, **{"prize.1.amounts.1": typed}).night.rules
    assert (rules.buy_in_cents, rules.prizes[0].amounts_cents) == (cents, (cents,))


@pytest.mark.parametrize("typed", ["$", ".", "-5", "50¢", "5.001", "1,2,3", "5$5", "nan"])
def test_what_is_no_amount_is_refused(typed):
    assert list(errors(pot=typed)) == ["pot"]


@pytest.mark.parametrize(
    ("cents", "sign", "words"),
    [(1200, "$", "$12"), (1250, "£", "£12.50"), (5, "kr", "kr 0.05"), (1_000_000, "$", "$10,000")],
)
def test_money_for_people_has_the_sign_and_the_csv_does_not(cents, sign, words):
    assert money(cents, sign) == words
    game = Game(sets=1, prizes=[{"name": "It", "for": "buncos", "shares": [1]}])
    record = Record(edited(game, currency=sign, pot=words).finish().night, datetime.date.max)
    assert f"It: Player 1 ({words})" in record.as_message()
    assert f",It,{cents / 100:.2f}," in record.as_csv()


@pytest.mark.parametrize("sign", "$£€¥")
def test_a_box_and_a_matrix_show_the_sign(sign):
    game = edited(Game(sets=1), currency=sign, pot="48").finish()
    (award, *_) = NightViews(game.night).prizes.awards
    amount = money(award.cents[0], award.currency)
    assert names.spelt(amount) == f"{sign}12"
    assert matrix_font.written(amount) == matrix_font.drawn(amount, matrix_font.LETTERS)


def test_the_files_shares_add_nothing_to_a_prize_that_pays_an_amount():
    game = edited(Game(), **{"prize.1.amounts.1": "20"})
    game.step(UseParty(game.now, party(pot_shares=[1, 2, 1, 1, 1])))
    assert [prize.shares for prize in game.night.rules.prizes[:2]] == [(), (2,)]


def test_the_command_draws_and_draws_again(site):
    def draw(*arguments):
        command = [*PROGRAM, "draw", *arguments, "--state-dir", str(site.state_dir)]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        (award,) = site.status().awards
        assert said.startswith(f"Door prize: Player {award.player}, drawn from")
        return award.player

    first = draw()
    assert draw("door-prize", "--instead-of", f"Player {first}") != first


def test_the_message_names_everyone_in_a_six_way_tie():
    record = Record(Game(sets=1, targets=(1,)).finish().night, datetime.date.max)
    (line,) = (it for it in record.as_message().splitlines() if it.startswith("Most losses"))
    assert (line.count("Player"), "others" in line) == (6, False)


def test_with_one_prize_each_the_traveler_is_shown_with_whoever_holds_it():
    game = Game(one_prize_each=True, sets=1, targets=(1,))
    game.play("1 bell, 2 mini, 2 seat2, 3 bunco, 3 seat1, 3 mini, 3 seat1")
    assert [it.number for it in NightViews(game.night).prizes.awards[-1].winners] == [9]
    game.play("1 bunco, 1 seat1").wait(10)
    assert [it.number for it in NightViews(game.night).prizes.awards[-1].winners] == [6]


def test_the_traveler_answers_to_both_spellings():
    traveler = Rules().listed_prizes[-1]
    assert (traveler.name, traveler.key) == ("Traveler", "traveller")
    assert traveler.is_called("traveller")


@pytest.mark.parametrize("prizes", READY_LISTS.values(), ids=READY_LISTS)
def test_a_ready_list_is_saved_as_it_is(prizes):
    assert read(answers(Rules(prizes=prizes)), Rules()).rules.listed_prizes == prizes


@pytest.mark.parametrize(
    "key",
    ["buy_in", "currency", "tie_break", "prize.2.for", "prize.2.amounts.1", "prize.5.shares.1"],
)
def test_a_bad_answer_is_blamed_on_its_field(key):
    assert list(errors(**{key: "plenty"})) == [key]


def test_a_usual_prize_keeps_its_key_when_the_list_is_edited():
    game = Game(sets=1, targets=(1,), pot_cents=1000)
    edited(game, **{"prize.1.shares.1": "7", "prize.5.for": "last-bunco", "prize.3.name": "Booby"})
    status = game.finish().status
    paid = {payout.prize for payout in status.payouts}
    assert paid == {"most_wins", "most_buncos", "Booby", "last_bunco", "traveller"}
    assert status.prizes["traveller"] == status.prizes["last_bunco"] == [1]


def test_a_usual_prize_that_is_given_for_something_else_loses_its_key():
    game = edited(Game(), **{"prize.1.for": "points"})
    assert [prize.key for prize in game.night.rules.listed_prizes[:2]] == [
        "Most wins",
        "most_buncos",
    ]


def test_a_changed_traveller_in_the_file_reaches_a_list_that_was_edited_on_the_phone():
    game = edited(Game(), **{"prize.5.shares.1": "3"})
    game.step(UseParty(game.now, party(traveller="bunco")))
    traveller = game.night.rules.listed_prizes[-1]
    assert (traveller.measure, traveller.shares) == ("last-bunco", (3,))


def test_amounts_with_no_shares_leave_the_rest_of_the_pot():
    no_shares = {f"prize.{number}.shares.1": "" for number in range(1, 6)}
    game = edited(Game(sets=1, pot_cents=5000), **no_shares, **{"prize.2.amounts.1": "20"})
    assert [payout.cents for payout in game.finish().status.payouts] == [2000]


def test_every_wrong_prize_is_marked_at_once():
    typed = {
        "prize.1.name": "",
        "prize.4.name": "most losses",
        "prize.2.shares.1": "1001",
        "prize.3.amounts.1": "0.001",
    }
    assert set(errors(**typed)) == set(typed)


def test_a_prize_with_too_many_places_is_refused():
    assert list(errors(**{f"prize.1.amounts.{n}": "" for n in range(1, 52)})) == ["prize.1.for"]


def test_a_night_cannot_be_dated_0026(shared_site):
    form = shared_site.form(date="0026-12-04", night="1")
    reply = shared_site.post("/host/do/date", form, shared_site.as_host())
    assert (reply.status, "four digits" in reply.text) == (400, True)


def test_the_next_nights_rules_are_printed_during_play(site):
    host = site.as_host()
    site.play("1 bell")
    site.tell(AskAction(a.ChooseRules(Rules(bunco_points=987))))
    assert 'href="/host/sheet?next"' in site.request("/host/rules", host).text
    assert "987 points" in site.request("/host/sheet?next", host).text
    assert "987 points" not in site.request("/host/sheet", host).text


def test_after_a_fundraiser_with_a_large_tie_the_pages_say_what_is_so(unstarted):
    site, gifts = unstarted, '[[prize]]\nname = "Booby"\nfor = "losses"'
    site.start_kit("[phones]", f"players = 40\nsets = 1\ntargets = [1]\nbuy_in = 25\n{gifts}")
    site.start_web()
    host = site.as_host()
    site.play("1 bell")
    for action in a.StopRound(1), *(a.NameWinners(1, table, 1, None) for table in range(1, 11)):
        site.tell(AskAction(action))
    for path in "/host/prizes?night=1", "/host/nights/1/prizes":
        page = site.request(path, host).text
        assert "$1,000" in page
        assert "No prize is paid from it." in page
        assert "20 more" in page
    ending = site.parts("/host", host, having="ending")["ending"]
    assert "If you do nothing, they are all listed as its winners." in ending
    assert (ending.count("<button"), ending.count("<option")) == (1, 21)


@pytest.mark.parametrize(("name", "pays"), [("Second place", "$10"), ("Nearly", "$10 for 2nd")])
def test_a_row_says_which_place_it_is_unless_its_name_does(shared_site, name, pays):
    form = answers(Rules()) | added(5, {name: "10"}) | {"night": "1"}
    reply = shared_site.post("/host/prizes", form, shared_site.as_host())
    assert json.loads(reply.text)["rows"][-1] == pays


def test_from_a_ready_list_to_a_door_prize(site, open_page):
    host = open_page(site, "/host/prizes", as_host=True)
    host.get_by_label("Each player pays").fill("$5")
    expect(host.locator("#the-pot")).to_contain_text("The pot is $60: 12 players at $5.")
    expect(top_three := host.locator(".ready").nth(1)).to_contain_text("Second place $20")
    top_three.click()
    first = host.locator(".prize").first
    first.locator("summary").click()
    first.get_by_label("Amount").fill("45")
    expect(first.get_by_label("shares")).to_have_value("")
    expect(host.locator(".pays").last).to_have_text("$5")
    tap(host, "Save the prizes", leaves=True)
    tap(host, "Draw a winner for Door prize", leaves=True)
    (drawn,) = site.status().awards
    tap(host, "Draw again for Door prize", leaves=True)
    expect(host.locator(".prize")).to_have_count(4)
    assert site.status().awards[0].player != drawn.player
    free_the_chair = f"Free Player {drawn.player}'s chair"
    tap(host, free_the_chair, leaves=True)
    assert all(drawn.player not in table for table in site.status().next_seats)
    expect(host.get_by_label(free_the_chair)).to_have_count(0)
