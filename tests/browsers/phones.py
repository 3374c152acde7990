"""A night on a phone, and what a browser that is too old says instead."""

import pytest

from tests.browsers.proxy import NAME

PHONE, ON_ITS_SIDE = (375, 630), (667, 290)
NAMES = "ann, bea, cleo, dot, eve, fay, gail, hope"
ONLY_MODULES_ASK_FOR = {"WebSocket", "/sign-in/lock"}


def start(site, phone, players="8"):
    site.start_kit("[phones]", f"players = {players}\nsets = 1\ntargets = [1]\nbuy_in = 5")
    site.start_web("--allow-host", NAME)
    phone.resize(PHONE)


def get_ready(site, phone):
    phone.go("/host")
    phone.type("#code", site.code())
    phone.look("01-sign-in")
    phone.tap("Sign in")
    phone.type("[name=name]", "maple street")
    phone.look("02-first-step")
    phone.tap("Next")
    phone.type("textarea[name='new.member']", NAMES)
    phone.tap("These are coming")
    phone.shows("h1", "keep score")
    phone.look("03-scoring")
    assert ", ".join(player.name for player in site.status().players) == NAMES


def answer_a_question(site, phone):
    phone.go("/host/door")
    phone.tap("Add a walk-in")
    phone.shows("#question", "Cancel")
    phone.look("04-question")
    phone.type("#question input", "ida")
    phone.tap("", "#question label + button")
    phone.wait_for("the walk-in", lambda: len(site.status().players) == 9)


def keep_score(site, phone):
    phone.go(site.code_path(1))
    phone.tap("Start the round")
    for key in "Seat 1: +1", "Seat 2: +2", "Seat 1: Mini", "Seat 2: +1", "Oops":
        phone.tap(key)
    phone.wait_for("the scores", lambda: phone.texts(".total b") == ["6", "2"])
    phone.is_large(".total b", 8)
    phone.look("05-panel")
    phone.tap("Fix")
    phone.shows("#choice h2")
    phone.look("06-fix")
    assert phone.measure("middle", "#oops") is None, "a tap would reach behind the dialog"
    phone.tap("", "#choice .heading button")
    phone.hides("#choice")
    phone.resize(ON_ITS_SIDE)
    phone.look("07-on-its-side")
    phone.resize(PHONE)
    phone.tap("Seat 1: Bunco")
    phone.shows("#bunco")
    phone.wait_for("the bell", lambda: site.status().phase == "closing")
    phone.look("08-bunco")


def tap_the_winners(phone):
    phone.go("/host")
    phone.tap("Bunco or mini at table 2")
    phone.shows("#triples", "who rolled it")
    phone.look("09-triples")
    phone.tap("Mini", "#triples button")
    phone.hides("#triples")
    phone.shows("#grid-heading", "who won")
    phone.look("10-grid")
    for table in 2, 3:
        phone.tap("", f"#sides-{table} button")
    phone.shows("#ending", "Who gets what")


def find_a_guest(phone, name):
    phone.go("/players")
    phone.shows("#players li", name)
    phone.look("11-names")
    phone.type("#find", name[:3])
    phone.wait_for("one name", lambda: phone.texts("#players li") == [name])
    phone.tap(name)
    phone.shows("#guest h1", name)
    phone.look("12-guest")


@pytest.mark.parametrize("browser", ["chromium-94", "webkit", "safari-15"])
def test_a_night(site, device, browser):
    start(site, phone := device)
    get_ready(site, phone)
    assert phone.engine.run("'HTMLDialogElement' in window") is (browser != "safari-15")
    answer_a_question(site, phone)
    keep_score(site, phone)
    assert set(phone.proxy.paths) >= ONLY_MODULES_ASK_FOR
    tap_the_winners(phone)
    phone.tap("Reveal the prizes")
    phone.tap("Show all")
    phone.shows("#reveal", "The TV shows every prize")
    phone.go("/host/prizes")
    phone.shows("#the-pot", "$")
    phone.look("13-prizes")
    find_a_guest(phone, "cleo")


@pytest.mark.parametrize("browser", ["chromium-69", "chromium-77", "chromium-83", "safari-14"])
def test_an_older_phone_is_told_so_but_can_find_a_seat(site, device):
    start(site, phone := device, str(NAMES.split(", ")))
    for name, path, advice in (
        ("14-too-old-table", site.code_path(1), "on paper"),
        ("15-too-old-host", f"/sign-in#{site.code()}", "laptop"),
    ):
        phone.go(path)
        phone.shows("#too-old", "too old")
        phone.shows("#too-old", advice)
        phone.look(name)
    # The round would wait for a table that had connected, and signing in would use up the code.
    assert not ONLY_MODULES_ASK_FOR & set(phone.proxy.paths)
    site.play("1 bell, 2 seat1, 1 bunco, 1 seat3")
    find_a_guest(phone, "cleo")


@pytest.mark.parametrize("browser", ["chromium-69"])
def test_with_scripts_off_it_says_so(site, device):
    start(site, phone := device)
    phone.engine.turn_scripts_off()
    phone.engine.go(phone.url(site.code_path(1)))
    phone.wait_for("the message", lambda: "Turn on JavaScript" in phone.engine.text())
    assert "on paper" in phone.engine.text()
    assert "Oops" not in phone.engine.text()
