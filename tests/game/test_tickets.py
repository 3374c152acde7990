"""A ticket's place, a payment or a chair changes only after the host has been told whose."""

from random import Random

import pytest

from bunco_hw.game.actions import (
    AddSet,
    Arrive,
    ChangeGuests,
    CheckIn,
    Leave,
    LoadGuests,
    SeatPresent,
    ShareGhosts,
    Shuffle,
    Someone,
    StartRound,
    TakeBackDraw,
)
from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.inputs import UseParty
from bunco_hw.game.party import Ticket
from bunco_hw.game.taps import Start
from tests.game.test_door import ghosts, places
from tests.support.game import Game, party
from tests.support.hosting import Club

BUYERS = [f"Buyer {n}" for n in range(115)]
SOLD = [*BUYERS, *(f"Guest 1 of {name}" for name in BUYERS[:5])]


def export(names, paid=(), tables=None):
    tickets = (Ticket(name, name in paid, (tables or {}).get(name, "")) for name in names)
    return LoadGuests(tuple(names), tuple(tickets), in_order=False)


def draw(seed):
    return Shuffle(tuple(Random(seed).sample(range(1, 401), 400)))


def check_in(club, names):
    return club.action(*(Arrive(name, moves_nobody=True) for name in names))


def paid(club):
    return {player.name for player in club.status.players if player.paid}


@pytest.fixture
def hall():
    return Club().action(export(SOLD, paid=BUYERS[:80]), draw(1))


@pytest.mark.parametrize("after_seating", [False, True])
def test_ticking_one_more_on_the_roster_keeps_every_ticket(hall, after_seating):
    if after_seating:
        check_in(hall, BUYERS[20:]).action(SeatPresent())
    hall.agreed(ChangeGuests((Someone("Kay"),)))
    assert (set(hall.night.names), len(paid(hall))) == ({*SOLD, "Kay"}, 80)


def test_a_newer_export_adds_its_places_and_keeps_the_doors(hall):
    check_in(hall, ["W1", "W2", "W3"]).action(Arrive("Zoe", place="Guest 1 of Buyer 0"))
    hall.action(CheckIn("Buyer 1", paid=False))
    before, more = places(hall), ["Pat", "Guest 1 of Pat", "Guest 2 of Pat"]
    assert hall.agreed(export([*more, *SOLD], paid=[*BUYERS[:80], "Pat"])) is None
    assert set(hall.night.names) == {*before, *more}
    assert before.items() <= places(hall).items()
    assert paid(hall) == {*BUYERS[:80], "Pat"} - {"Buyer 1"}


def test_a_refund_is_named_first_and_whoever_paid_at_the_door_stays(hall):
    hall.action(CheckIn("Buyer 90", paid=True))
    newer = export([name for name in SOLD if name not in ("Buyer 7", "Buyer 90")], BUYERS[:80])
    question = hall.question(newer)
    assert question.details == ("Buyer 7 comes off the list, and has paid.",)
    assert (question.loses_payment, len(hall.night.names)) == (True, 120)
    assert set(hall.action(newer).night.names) == set(SOLD) - {"Buyer 7"}


def test_a_friend_who_buys_her_own_ticket_leaves_the_payment_with_the_one_that_she_had():
    sold = ["Ann", "Guest 1 of Ann", "Bea"]
    club = Club().action(export(sold, paid=sold[:2]), Arrive("Zoe", place=sold[1]))
    assert club.agreed(export([*sold, "Zoe"], paid=sold[:2])).loses_payment
    assert paid(club) == set(sold[:2])


@pytest.mark.parametrize("count", [16, 124])
def test_a_count_in_the_party_file_takes_no_ticket(hall, count):
    tickets = hall.night.tickets
    hall.step(UseParty(0.0, party(count)))
    assert (hall.night.tickets, len(hall.night.names)) == (tickets, max(count, 120))


def test_those_who_stay_keep_their_chairs_however_many_subs_come():
    club = Club().action(LoadGuests(tuple("ABCDEFGHIJKL")), draw(1))
    before, subs = places(club), tuple(map(Someone, "TUVWXYZ"))
    assert club.agreed(ChangeGuests(subs, tuple(map(Someone, "ABCDEFG")))) is None
    assert all(places(club)[name] == before[name] for name in "HIJKL")


def test_agreeing_to_one_question_does_not_agree_to_another(hall):
    untick = ChangeGuests(remove=(Someone("Buyer 90"),))
    asked = hall.question(untick)
    hall.action(CheckIn("Buyer 90", paid=True))
    assert hall.refusal(untick, agreed=asked.key) is Refusal.NOT_AGREED


def test_latecomers_move_only_those_who_are_named_and_nobody_sits_alone(hall):
    before = places(hall)
    lines = hall.agreed(Arrive("Lou")).details
    assert hall.agreed(Arrive("May")) is None
    moved = {name for name, place in before.items() if places(hall)[name] != place}
    assert ({line.split(" moves")[0] for line in lines}, len(moved)) == (moved, 2)
    assert max(ghosts(hall)) == 1


def test_the_host_may_leave_a_latecomer_alone_and_is_asked_again_at_the_bell(hall):
    before = places(hall)
    assert hall.agreed(hall.question(Arrive("Lou")).instead[1]) is None
    assert before.items() <= places(hall).items()
    assert hall.question(StartRound(1)).instead[1] == ShareGhosts()
    assert hall.action(ShareGhosts()).question(StartRound(1)) is None


@pytest.mark.parametrize("in_a_round", [False, True])
def test_a_lone_latecomer_shares_the_ghosts_later_in_the_night_too(in_a_round):
    club = Club().action(LoadGuests(tuple("ABCDEFGHIJKL")))
    club.action(AddSet()).play("1 bell, 2 seat1, 3 seat1")
    if in_a_round:
        club.action(Arrive("Lou"))
    club.play("1 bunco, 1 seat1").wait(10).action(Arrive("Lou"))
    assert sorted(ghosts(club)) == [0, 1, 1, 1]
    assert ghosts(club)[0] == 0  # those who have climbed to the head table stay there


@pytest.mark.parametrize("count", [3, 12, 120])
def test_even_a_first_draw_says_whom_it_moves(count):
    backward = tuple(range(400, 0, -1))
    for action in Shuffle(backward), ChangeGuests(draw=backward):
        club = Club().action(export(SOLD[:count]))
        assert len(club.agreed(action).details) == count - count % 2


def test_a_draw_with_nobody_added_or_removed_keeps_the_unnamed_places():
    game = Game(12).action(ChangeGuests(draw=draw(1).draw))
    assert (len(game.night.names), len(game.night.before_draws)) == (12, 1)


def test_a_list_that_comes_with_its_draw_asks_about_nobody_new():
    names, lots = SOLD[:12], draw(1).draw
    typed = ChangeGuests(tuple(map(Someone, names)), draw=lots)
    for action in typed, LoadGuests(tuple(names), draw=lots):
        club = Club()
        assert club.agreed(action) is None
        assert places(club) == places(Club().action(export(names), draw(1)))
        assert places(club.action(TakeBackDraw())) == places(Club().action(export(names)))


def test_a_draw_is_asked_about_and_can_be_taken_back_after_people_have_come_and_gone(hall):
    printed = places(hall)
    assert len(hall.agreed(draw(2)).details) > 100
    hall.action(draw(3), Leave("Buyer 3"), export([*SOLD, "Pat"]), TakeBackDraw(), TakeBackDraw())
    assert places(hall) == {"Pat" if it == "Buyer 3" else it: at for it, at in printed.items()}
    assert "no draw" in hall.action(TakeBackDraw()).refusal(TakeBackDraw())


TABLES = {
    **dict.fromkeys(BUYERS[10:14], "3"),
    **dict.fromkeys(BUYERS[20:41:4], "Smith party"),
    **dict.fromkeys(BUYERS[50:80:10], "Table 30"),
}


def tables_of(club, label):
    return sorted(at[0] + 1 for name, at in places(club).items() if TABLES.get(name) == label)


def test_friends_start_at_their_table_through_a_draw_and_through_seating_those_present():
    club = Club().action(export(SOLD, tables=TABLES), draw(1), draw(2))
    assert (tables_of(club, "3"), tables_of(club, "Table 30")) == ([3] * 4, [30] * 3)
    assert len(set(tables_of(club, "Smith party"))) == 2
    check_in(club, BUYERS[:101]).action(SeatPresent())
    assert (len(places(club)), club.night.table_count, max(ghosts(club))) == (101, 26, 1)
    assert (tables_of(club, "3"), len(set(tables_of(club, "Table 30")))) == ([3] * 4, 1)
    assert len(set(tables_of(club, "Smith party"))) == 2
    assert club.question(SeatPresent()) is None


class TestTheFirstBellWithSomeAbsent:
    @pytest.fixture
    def hall(self, hall):
        return check_in(hall, SOLD[:108])

    def test_the_host_is_asked(self, hall):
        question = hall.question(StartRound(1))
        assert question.words == "12 with a chair have not checked in."
        assert hall.action(question.instead[1]).question(StartRound(1)) is None
        assert len(hall.night.played) == 108

    def test_the_bell_button_asks_too_and_a_double_tap_is_no_answer(self, hall):
        assert [hall.press("1 bell", by_finger=True) for _ in "12"] == [Refusal.NOT_CHECKED_IN] * 2
        assert hall.wait(61).tap(1, Start(), round=1) is Refusal.NOT_CHECKED_IN
        assert hall.wait(2).press("1 bell", by_finger=True) is None
        assert len(hall.night.played) == 120

    def test_so_does_a_hall_that_is_mostly_empty(self):
        assert check_in(Club().action(export(SOLD)), SOLD[:30]).question(StartRound(1))

    def test_a_few_latecomers_are_not_a_door(self):
        assert check_in(Club(), ["Lou", "May"]).press("1 bell") is None
