"""In a browser: whatever fingers and Wi-Fi do, one intention is one act."""

import time

import pytest

from tests.web.rig.pages import fill_in, ready, shows, tap


@pytest.fixture
def host(shared_site, open_page):
    return open_page(shared_site, "/host", as_host=True)


def test_a_double_tap_acts_once_and_a_later_tap_acts_again(shared_site, host):
    rounds = shared_site.status().rounds
    host.clock.pause_at(time.time() + 3600)  # so that the taps are close, however slow the test
    host.reload()
    ready(host, "Add a set").dblclick()
    shows(host, "#length", f"after round {rounds + 6}")
    tap(host, "Add a set")
    assert shared_site.status().rounds == rounds + 12


def test_two_hosts_who_tap_together_act_once(shared_site, host, open_page):
    other, held = open_page(shared_site, "/host", as_host=True), []
    rounds = shared_site.status().rounds
    other.route("**/host/do/*", lambda route: held.append(route))
    with other.expect_request("**/host/do/*"):
        ready(other, "Add a set").click()
    tap(host, "Add a set")
    other.route("**/host/do/*", lambda route: route.continue_())  # a retry, if that was slow
    held.pop().continue_()
    shows(other, "#answer", f"ends after round {rounds + 6}")
    assert shared_site.status().rounds == rounds + 6


def test_a_retry_after_a_lost_reply_acts_once(shared_site, host):
    rounds, lost = shared_site.status().rounds, []

    def lose_the_reply(route):
        lost.append(route.fetch().status)
        route.abort()

    host.route("**/host/do/*", lose_the_reply, times=1)
    tap(host, "Add a set")
    shows(host, "#answer", "Done.")
    assert lost == [200]
    assert shared_site.status().rounds == rounds + 6


def test_a_tap_made_again_after_every_reply_was_lost_acts_once(shared_site, host):
    rounds = shared_site.status().rounds

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    host.route("**/host/do/*", lose_the_reply)
    ready(host, "Add a set").click()
    shows(host, "#length", f"after round {rounds + 6}")
    while "Tap again" not in host.inner_text("#answer"):
        host.clock.fast_forward(1000)
    host.unroute("**/host/do/*")
    tap(host, "Add a set")
    assert shared_site.status().rounds == rounds + 6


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
    for pot in ("60", "70"):  # its own saves keep it up to date
        one.get_by_label("The pot").fill(pot)
        tap(one, "Save the rules", leaves=True)
    tap(other, "Save the rules", status=409)
