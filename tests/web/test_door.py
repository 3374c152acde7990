"""The door, on two phones at once."""

import pytest
from playwright.sync_api import expect

from bunco_hw.control.protocol import AskAction
from bunco_hw.game.actions import Arrive, ChooseRules, LoadGuests
from bunco_hw.game.rules import Rules
from tests.web.rig.pages import asked, button, fits, go, shows, tap
from tests.web.rig.site import until

LISTED = ("Mary Smith", "Dana Hale", "Guest 1 of Dana Hale", "Uma", "Vi", "Wren", "Xia", "Yoko")


@pytest.fixture
def door(site, open_page):
    site.tell(AskAction(LoadGuests(LISTED)))
    return open_page(site, "/host/door", as_host=True)


def names(site):
    return [player.name for player in site.status().players]


def walk_in(page, name):
    asked(page, "Add a walk-in…", "Who is walking in?")
    page.get_by_label("Full name").fill(name)


def test_a_second_mary_smith_is_asked_about_and_both_play(site, door):
    tap(door, "Mary Smith has arrived")
    walk_in(door, "mary smith")
    asked(door, "Add and check in", "Mary Smith (here already)")
    door.get_by_label("tells them apart").fill("Mary Smith (blue hat)")
    tap(door, "Someone else")
    assert names(site) == [*LISTED, "Mary Smith (blue hat)"]
    assert fits(door)


def test_a_search_is_only_a_search_and_a_surname_walked_in_is_offered_its_owner(site, door):
    door.get_by_label("Find a name").fill("hale")
    door.keyboard.press("Enter")
    expect(door.locator("#rows li:visible")).to_have_count(2)
    asked(door, "Add a walk-in…", "Who is walking in?")
    asked(door, "Add and check in", "Who is hale?")
    tap(door, "Dana Hale (on the list)")
    assert [(p.name, p.arrived) for p in site.status().players] == [
        (name, name == "Dana Hale") for name in LISTED
    ]


def test_one_phones_walk_in_neither_moves_a_row_nor_wipes_a_name_on_another(site, door, open_page):
    other = open_page(site, "/host/door", as_host=True)
    rows = [button(door, f"{name} has arrived").bounding_box() for name in LISTED]
    asked(door, "Guest 1 of Dana Hale has arrived", "Who is Guest 1")
    door.get_by_label("Name", exact=True).fill("Abigail Featherstonehaugh-Cholmondeley of Alb")
    walk_in(other, "1. Aaron, 2. Abe")
    tap(other, "Add and check in")
    tap(other, "Guest 1 of Dana Hale has paid")
    shows(door, "#counts", "Arrived: 2 of 10. Paid: 1.")
    places = [button(other, f"{name} has arrived") for name in LISTED]
    other.evaluate("scrollTo(0, 0)")
    assert [place.bounding_box() for place in places] == rows
    tap(door, "Check in")
    shows(other, "#rows", "Abigail")
    assert [place.bounding_box() for place in places[3:]] == rows[3:]
    assert [(p.name[:7], p.paid) for p in site.status().players][2] == ("Abigail", True)


def test_a_walk_in_sent_twice_is_added_once_and_a_helper_renames_nobody(site, door):
    helper, form = site.signed_in("door"), site.form(night="1", typed="Zoe Park, Lou Park")
    replies = [site.post("/host/do/check-in", form, helper) for _ in range(2)]
    assert [reply.status for reply in replies] == [200, 200]
    form = site.form(night="1", typed="Mary Smyth") | {"is.1 Mary Smyth": "mary smith"}
    assert "Mary Smith" in site.post("/host/do/check-in", form, helper).text
    made_up = site.form(night="1", person="zz", name="Uma")
    assert site.post("/host/do/check-in", made_up, helper).status == 409
    assert names(site) == [*LISTED, "Zoe Park", "Lou Park"]


def test_the_first_bell_asks_about_those_who_have_not_checked_in(site, door):
    for name in LISTED[:2] + LISTED[3:6]:
        site.tell(AskAction(Arrive(name)))
    go(door, "/host")
    asked(door, "Ring the bell: start the round", "3 with a chair have not checked in")
    asked(door, "First seat only those who are here", "No chair until they come: Guest 1")
    tap(door, "Go ahead")
    tap(door, "Ring the bell: start the round")
    assert sum(seat > 0 for table in site.status().tables for seat in table.seats) == 5


def test_a_walk_in_brings_her_friends(site, door):
    walk_in(door, "Pat Quinn +2")
    tap(door, "Add and check in")
    assert names(site) == [*LISTED, "Pat Quinn", "Guest 1 of Pat Quinn", "Guest 2 of Pat Quinn"]


def test_the_door_and_the_guests_tab_call_a_table_by_its_name(site):
    site.tell(AskAction(ChooseRules(Rules(table_names=("High", "Low")))))
    host = site.as_host()
    until(lambda: "Low, seat 1" in site.parts("/host/door", host)["guest-5"])
    assert (
        "is at Low, seat 1"
        in site.post(
            "/host/do/check-in",
            site.form(night="1", person="player 5", name="Player 5", typed=""),
            host,
        ).text
    )
    site.tell(AskAction(LoadGuests(LISTED)))
    until(lambda: "<h3>High</h3>" in site.parts("/host/guests", host)["seating"])
