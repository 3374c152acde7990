"""In a browser: whatever fingers and Wi-Fi do, one intention is one act."""

import time

import pytest
from playwright.sync_api import expect

from bunco_hw.control.protocol import AskAction, AskPowerOff
from bunco_hw.game.actions import BeginNight, EndNight, LoadGuests, SetLength
from tests.web.rig.pages import button, fill_in, go, ready, shows, tap
from tests.web.rig.site import until


@pytest.fixture
def host(shared_site, open_page):
    shared_site.tell(AskAction(SetLength(24)))
    return open_page(shared_site, "/host?step=ring", as_host=True)


def with_no_answer(page, name, arrives=True):
    """Taps a button, and lets the page give up. Its request `arrives`, or else is lost too."""

    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    page.route("**/host/do/*", lose)
    ready(page, name).click()
    while "Tap again" not in page.inner_text("#answer"):
        page.clock.fast_forward(1000)
    page.unroute("**/host/do/*")


def test_a_double_tap_acts_once_and_a_later_tap_acts_again(shared_site, host):
    host.clock.pause_at(time.time() + 3600)  # so that the taps are close, however slow the test
    host.reload()
    ready(host, "Add a set").dblclick()
    shows(host, "#length", "after round 30")
    tap(host, "Make it 36 rounds")
    assert shared_site.status().rounds == 36


def test_two_hosts_who_tap_together_act_once(shared_site, host, open_page):
    other, held = open_page(shared_site, "/host?step=ring", as_host=True), []
    other.route("**/host/do/*", lambda route: held.append(route))
    with other.expect_request("**/host/do/*"):
        ready(other, "Add a set").click()
    tap(host, "Add a set")
    other.route("**/host/do/*", lambda route: route.continue_())  # a retry, if that was slow
    held.pop().continue_()
    shows(other, "#answer", "ends after round 30")
    assert shared_site.status().rounds == 30


def test_a_retry_after_a_lost_reply_acts_once(shared_site, host):
    lost = []

    def lose_the_reply(route):
        lost.append(route.fetch().status)
        route.abort()

    host.route("**/host/do/*", lose_the_reply, times=1)
    tap(host, "Add a set")
    shows(host, "#answer", "Done.")
    assert (lost, shared_site.status().rounds) == ([200], 30)


def test_after_a_lost_reply_and_a_reload_there_is_no_second_add_a_set(shared_site, host):
    with_no_answer(host, "Add a set")
    go(host, "/host?step=ring")
    shows(host, "#length", "You added a set. It ends after round 30.")
    expect(button(host, "Add a set")).to_have_count(0)
    assert shared_site.status().rounds == 30


def test_a_second_tap_on_a_page_that_has_heard_nothing_adds_no_second_set(shared_site, host):
    host.evaluate("document.getElementById('length').id = 'deaf'")
    with_no_answer(host, "Add a set")
    tap(host, "Add a set")
    assert shared_site.status().rounds == 30


def test_a_tap_an_hour_after_a_lost_reply_does_what_it_says(shared_site, host):
    with_no_answer(host, "Add a set")
    host.clock.fast_forward(3600_000)
    tap(host, "Make it 36 rounds")
    shows(host, "#answer", "ends after round 36")
    assert shared_site.status().rounds == 36


def test_a_tap_that_never_arrived_can_be_made_again(shared_site, host):
    with_no_answer(host, "Add a set", arrives=False)
    tap(host, "Add a set")
    assert shared_site.status().rounds == 30


def test_add_a_bunco_twice_on_a_slow_page_adds_one(site, open_page):
    site.play("1 bell")
    page = open_page(site, "/host/corrections?night=1&round=1&player=5", as_host=True)
    address = page.url
    page.evaluate("for (const form of document.forms) delete form.dataset.then")  # it never leaves
    for _ in range(2):
        tap(page, "Add a Bunco")
    assert site.status().players[4].buncos == 1
    go(page, address)
    tap(page, "Add another Bunco, to make 2", leaves=True)
    go(page, address)
    page.evaluate("for (const form of [...document.forms].slice(1)) form.remove()")
    page.evaluate("delete document.forms[0].dataset.then")
    for status in 200, 409:
        tap(page, "It was never rolled", status)
    assert site.status().players[4].buncos == 1


def test_a_swap_made_again_after_a_lost_reply_does_not_swap_back(site, open_page):
    site.tell(AskAction(LoadGuests(tuple("ABCDEFGH"))))
    page = open_page(site, "/host/guests", as_host=True)
    fill_in(page, "Swap two", one="1", other="5")
    with_no_answer(page, "Swap them")
    shows(page, "#seating .seat bdi >> nth=0", "E")
    tap(page, "Swap them", status=409)
    assert site.status().next_seats[0][0] == 5


def test_every_step_can_be_taken_back_on_the_same_page(site, open_page):
    def now():
        return (status := site.status()).night, status.phase, status.round, status.rounds

    host = open_page(site, "/host?step=ring", as_host=True)
    for step, way_back in (
        ("Ring the bell: start the round", "Take back the start bell"),
        ("Add a set", "Go back to 24 rounds"),
        ("End after this round", "Go back to 30 rounds"),
        ("Ring the bell: stop the round", "Take back the stop bell"),
        ("End it now", "Go on with this night"),
        ("Begin a new night", "Go back to night 1"),
    ):
        before = now()
        tap(host, step, leaves=step == "Begin a new night")
        assert now() != before, step
        tap(host, way_back)
        assert now() == before, step
        tap(host, step, leaves=step == "Begin a new night")


def test_add_a_set_after_end_it_now_goes_on(site, open_page):
    site.play("1 bell")
    host = open_page(site, "/host?step=ring", as_host=True)
    tap(host, "End it now")
    shows(host, "#length", "Ended during its first round")
    tap(host, "Add a set")
    assert (site.status().phase, site.status().rounds) == ("playing", 6)
    tap(host, "Go back to 24 rounds")
    assert site.status().rounds == 24


def test_two_hosts_who_make_the_same_swap_do_not_swap_back(shared_site, open_page):
    one, other = (open_page(shared_site, "/host/guests", as_host=True) for _ in range(2))
    for page in one, other:
        fill_in(page, "Swap two", one="1", other="5")
    held = []
    other.route("**/host/do/*", lambda route: held.append(route))
    with other.expect_request("**/host/do/*"):
        ready(other, "Swap them").click()
    tap(one, "Swap them")
    other.route("**/host/do/*", lambda route: route.continue_())  # a retry, if that was slow
    held.pop().continue_()
    shows(other, "#answer", "the seats had just changed")
    assert shared_site.status().next_seats[0][0] == 5


def test_an_old_rules_form_does_not_undo_the_other_hosts_rules(shared_site, open_page):
    one, other = (open_page(shared_site, "/host/rules", as_host=True) for _ in range(2))
    for points in ("60", "70"):  # its own saves keep it up to date
        one.get_by_text("A Bunco is").click()
        one.get_by_label("Points for a Bunco").fill(points)
        tap(one, "Save the rules", leaves=True)
    tap(other, "Save the rules", status=409)


def test_begin_starts_round_1_though_a_lost_first_try_had_only_begun_the_night(site):
    site.play("1 bell")
    for action in EndNight(), BeginNight():
        site.tell(AskAction(action))
    host = site.as_host()
    until(lambda: site.post("/host/do/begin", site.form(night="1"), host).status == 200)
    assert (site.status().night, site.status().phase) == (2, "playing")


def test_the_answer_to_power_off_arrives_before_the_daemon_stops(site):
    site.play("1 bell, 1 seat1")
    site.tell(AskPowerOff(end_night=1))
    assert site.daemon.wait(10) == 0
