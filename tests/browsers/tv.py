"""The scoreboard, through a party's round and a hall's."""

import json

import pytest

from bunco_hw.control.protocol import AskAction
from bunco_hw.game.actions import CallBreak
from tests.browsers.proxy import NAME

TV = 1280, 720
NAMES = ["Ann", "Bea", "Cleo", "Maria de los Angeles", "Eve", "Fay"]
NAMES += ["Gail", "Hope", "Ida", "Joy", "Zoë", "Liz"]
RULES = "grace_seconds = 3600\ntargets = [1]\nbuy_in = 5"


def switch_on(site, tv, names, rounds=1):
    site.start_kit("[phones]", f"players = {json.dumps(names)}\nsets = {rounds}\n{RULES}")
    site.start_web("--allow-host", NAME)
    tv.resize(TV)
    tv.go("/")
    tv.shows("#headline", "Welcome")


def host_does(site, form, **fields):
    reply = site.post(f"/host/do/{form}", site.form(**fields), site.as_host())
    assert reply.status == 200, reply.text


@pytest.mark.parametrize(
    "browser", ["chromium-69", "chromium-77", "chromium-83", "chromium-94", "webkit", "safari-15"]
)
def test_a_party(site, device):
    switch_on(site, tv := device, NAMES)
    tv.look("1-welcome")
    tv.tap("Turn on sound")
    tv.shows("#sound", "Turn off sound")
    host_does(site, "message", message="Dessert is in the kitchen")
    host_does(site, "add-sponsor", name="Maple Street Bakery")
    site.tell(AskAction(CallBreak(5)))
    tv.shows("#headline time", ":")
    tv.is_large("#headline b", 10)
    tv.look("2-break")

    host_does(site, "message", message="")
    site.play("1 bell, 1 seat1, 1 seat2, 1 seat2, 2 seat2, 2 mini, 2 seat1, 3 seat2")
    tv.wait_for("the scores", lambda: tv.texts("#stage .score b") == list("125101"))
    tv.is_large("#stage .score b", 10)
    tv.is_large("#stage li", 3.5)
    tv.look("3-round")
    site.play("1 bunco, 1 seat4")
    tv.shows("#cheer", NAMES[3])
    tv.is_large("#cheer b", 25)
    tv.look("4-bunco")

    site.play("1 bell hold")
    tv.hides("#cheer")
    tv.shows(".drumroll", "And the winners are")
    host_does(site, "reveal", night="1", prize="most_buncos", place="1")
    tv.shows("#spotlight", NAMES[3])
    tv.is_large("#spotlight .winner span", 10)
    tv.look("5-reveal")
    host_does(site, "reveal-all", night="1")
    tv.go("/")  # sooner than waiting for the spotlight to end
    tv.shows(".ending", "Thanks for playing")
    tv.look("6-prizes")


@pytest.mark.parametrize("browser", ["chromium-69", "webkit"])
def test_a_hall(site, device):
    surnames = "Lee", "Novak", "O'Brien", "Fernandez", "Kim", "Shah", "Wolfe", "Young"
    switch_on(site, tv := device, [f"{name} {last}" for name in NAMES for last in surnames], 2)
    tv.shows(".by-name li", "Ann Fernandez")
    tv.is_large(".by-name li", 2.5)
    tv.look("7-hall-names")
    site.play("1 bell," + "".join(f"{n} seat1," for n in range(1, 25)) + "2 bunco, 2 seat1")
    tv.shows("#cheer.hall", "table 2")
    tv.is_large("#stage .score b", 4)
    tv.look("8-hall-bunco")
    site.play("1 bell hold, 1 bell hold")
    tv.shows("#results .lines li", "Ann")
    tv.look("9-hall-winners")


@pytest.mark.parametrize("browser", ["chromium-69"])
def test_an_older_tv_is_told_so(site, device):
    switch_on(site, tv := device, NAMES)
    tv.proxy.scripts.append("as-chromium-60.js")
    tv.go("/")
    tv.shows("#too-old", "plug a laptop into the TV")
    tv.is_large("#too-old strong", 5)
    tv.look("too-old")
