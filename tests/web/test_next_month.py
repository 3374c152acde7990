"""In a browser: last month's night is not changed by this month's taps."""

import datetime

import pytest
from playwright.sync_api import expect

from bunco_hw.config.results.dates import in_words
from bunco_hw.config.wiring import KITS
from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskPress
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button
from tests.web.rig.pages import button, go, shows, tap
from tests.web.rig.site import PATIENCE, kill

KIT = (KITS / "three-tables-gpio.toml").read_text()
ROUND = "1 bell, 2 seat1, 3 seat1, 1 bunco, 1 seat1, 1 bell hold"
NEXT_MONTH = datetime.datetime.now() + datetime.timedelta(days=30)


@pytest.fixture
def host(site, open_page):
    """After round 6 of 24."""
    page = open_page(site, "/host", as_host=True)
    for _ in range(6):
        site.play(ROUND)
    shows(page, "#headline", "set 2 of 4, round 1")
    return page


def test_after_a_power_off_she_is_asked_and_can_go_on(site, host):
    go(host, "/host/kit")
    tap(host, "Quit, and decide later")
    assert site.daemon.wait(PATIENCE) == 0
    site.start_daemon()
    assert ask(site.state_dir, AskPress(1, Button.BELL), Outcome).refusal
    go(host, "/host/guests")
    shows(host, "#left-open", "It stopped at round 6 of 24")
    go(host, "/host")
    expect(host.locator("#bell")).to_be_empty()
    today = datetime.date.today()
    shows(host, "#left-open", f"{today:%B} {today.day}, {today.year}")
    expect(host.locator("#headline")).to_be_hidden()
    expect(host.locator("main :is(h2, a, button):visible")).to_have_count(0)
    tap(host, "Go on with it")
    tap(host, "Ring the bell: start the round")
    assert site.status().round == 7


def test_after_the_plug_is_pulled_her_phone_knows_that_it_is_next_month(site, host):
    kill(site.daemon)
    shows(host, "#link", "Not live")
    host.route("**/host/today", lambda route: route.abort())  # so the bell gets there first
    host.clock.set_system_time(NEXT_MONTH)
    site.start_daemon()
    expect(host.locator("#link")).to_be_empty()
    tap(host, "Ring the bell: start the round", status=409)
    tap(host, "End that night")
    tap(host, "Begin a new night", leaves=True)
    go(host, "/host/nights/1")
    shows(host, "main h1", f"Night 1 {in_words(datetime.date.today())}")
    assert (site.status().night, site.status().round) == (2, 0)


def test_an_open_page_asks_as_soon_as_the_pi_is_back_but_not_in_mid_evening(site, host):
    for now, asks in (datetime.datetime.now(), False), (NEXT_MONTH, True):
        kill(site.daemon)
        shows(host, "#link", "Not live")
        host.clock.set_system_time(now)
        with host.expect_response(lambda it: it.url.endswith("/host/today") and it.ok):
            site.start_daemon()
        expect(button(host, "End that night")).to_have_count(int(asks))
        assert site.status().left_open is asks
