"""The host runs the TV: mostly over HTTP, and in a browser for the sound and the countdown."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from bunco_hw.control.protocol import AskAction
from bunco_hw.game.actions import Arrive, CallBreak, ShowSeason
from bunco_hw.journal import photos
from tests.web.rig.pages import TV, button, go, shows
from tests.web.rig.site import kill, until

ONE_ROUND = "sets = 1\ntargets = [1]"
# Notes each sound's length as it is played, and each thing said.
LISTEN = """
window.heard = []
AudioBufferSourceNode.prototype.start = function () { heard.push(this.buffer.duration) }
speechSynthesis.speak = (speech) => heard.push(speech.text)
"""


def start(site, players=12, rules=""):
    flags = site.start_kit("[phones]", f"players = {players}\ngrace_seconds = 3600\n{rules}")
    site.start_web()
    return flags


def do(site, form, **fields):
    reply = site.post(f"/host/do/{form}", site.form(**fields), site.as_host())
    assert reply.status == 200, reply.text


def once_it_has(site, path, part, text, headers=()):
    """A page's parts, once this one has this text."""
    until(lambda: text in site.parts(path, headers)[part])
    return site.parts(path, headers)


def upload(site, path, color):
    Image.new("RGB", (40, 30), color).save(png := io.BytesIO(), "PNG")
    reply = site.request(path, {"X-Bunco": "1", **site.as_host()}, "POST", png.getvalue())
    assert reply.status == 200, reply.text


def status_of(site, picture):
    with site.open(f"/pictures/{picture.name}") as response:
        return response.status


def play_a_round(site, tables):
    site.play("1 bell," + "".join(f"{n} seat1," for n in range(1, tables + 1)) + "1 bell hold")
    site.play("1 bell hold")


def test_the_show_outlasts_a_restart_and_reaches_the_guests(unstarted):
    flags = start(site := unstarted)
    assert "Welcome!" in site.parts("/")["headline"]
    do(site, "title", title="<b>Dice</b>")
    do(site, "add-sponsor", name="<i>Shop</i>")
    do(site, "message", message="<u>Pie</u>")
    do(site, "break", minutes="10")
    headline = once_it_has(site, "/players/1", "headline", "Break")["headline"]
    ends_at = float(re.search(r'data-ends-at="(.+?)"', headline)[1])
    assert ends_at - json.loads(site.request("/clock").text) == pytest.approx(600, abs=60)
    kill(site.daemon)
    kill(site.web)
    site.start_daemon(*flags)
    site.start_web()
    tv, guest = site.parts("/"), site.parts("/players/1")
    assert "&lt;b&gt;Dice" in tv["title"]
    assert "&lt;i&gt;Shop" in tv["sponsors"]
    for page in tv, guest:
        assert "&lt;u&gt;Pie" in page["message"]
        assert ("Break" in page["headline"], "timer" in page["headline"]) == (True, False)
    assert "&lt;b&gt;Dice" in guest["group-name"]
    site.play("1 bell")
    assert "Shop" not in once_it_has(site, "/", "headline", "Roll for 1s")["sponsors"]


def test_only_a_picture_that_is_on_the_tv_is_public(unstarted):
    start(site := unstarted)
    site.play("1 bell")
    upload(site, "/host/nights/1/photos", "red")
    upload(site, "/host/show/picture/photos", "green")
    stored = photos.by_night(site.state_dir)
    [private], [public] = stored[1], stored[photos.FOR_THE_TV]
    once_it_has(site, "/", "picture", public.name)
    assert (status_of(site, private), status_of(site, public)) == (404, 200)
    do(site, "no-picture")
    until(lambda: status_of(site, public) == 404)
    upload(site, "/host/show/sponsors/photos", "blue")
    assert (private.exists(), public.exists()) == (True, False)


def test_no_page_gives_a_prize_away_and_all_who_tie_for_first_are_gold(unstarted):
    start(site := unstarted, json.dumps([f"Player {it}" for it in "ABCDEFGHIJKL"]), ONE_ROUND)
    site.tell(AskAction(ShowSeason(True)))
    do(site, "message", message="The host has a page open")
    play_a_round(site, 3)
    tv = once_it_has(site, "/", "stage", "And the winners are")
    assert "Player" not in "".join(tv.values())
    assert "Most" not in site.parts("/players/1")["guest"]
    assert "After 1 night" not in site.request("/season").text
    assert "Reveal the prizes" in site.parts("/host", site.as_host())["to-reveal"]
    assert "Reveal Most losses" in site.parts("/host/show", site.as_host())["reveal"]

    do(site, "reveal", night="1", prize="most_losses", place="1")
    tv = once_it_has(site, "/", "announced", "Most losses")
    assert not re.search("Most wins|gold", "".join(tv.values()))
    assert "Most losses" in site.parts("/players/2")["guest"]
    assert "Most" not in site.parts("/players/1")["guest"]

    do(site, "reveal", night="1", prize="most_wins", place="1")
    assert once_it_has(site, "/", "stage", "Most wins")["stage"].count("table gold") == 6
    assert site.parts("/host", site.as_host())["to-reveal"] == ""
    until(lambda: "After 1 night" in site.request("/season").text)


def test_a_draw_is_announced_and_is_no_secret_at_the_end(unstarted):
    start(site := unstarted, rules="sets = 1\ntargets = [1]")
    assert "Draw a winner" in site.parts("/host/show", site.as_host())["draws"]
    do(site, "draw")
    tv = once_it_has(site, "/", "announced", "Door prize: Player")
    assert "Door prize" in tv["drawn"]
    play_a_round(site, 3)
    once_it_has(site, "/", "stage", "<b>2</b> prizes still to come")
    do(site, "reveal", night="1", prize="most_losses", place="1")
    assert "Door prize" in once_it_has(site, "/", "stage", "Most losses")["stage"]


def test_a_prize_that_nobody_won_is_explained_and_next_months_draw_is_next_months(unstarted):
    start(site := unstarted, rules="sets = 1\ntargets = [1]\nbuy_in = 5")
    host = site.as_host()
    assert 'data-then="/host?step=ring"' in site.request("/host/prizes?step", host).text
    play_a_round(site, 3)
    once_it_has(site, "/host", "ending", "Last Bunco and Traveler</bdi>, so that money", host)
    assert "<i>nobody</i>" in site.parts("/")["traveller"]
    site.tell(AskAction(Arrive("Lou")))  # getting the next night ready closes this one
    once_it_has(site, "/host/show", "draws", 'name="night" value="2"', host)
    do(site, "draw", night="2")
    assert site.status().night == 2


def test_a_draw_in_the_evening_shows_its_amount_but_not_a_share_that_may_shrink(unstarted):
    prizes = {"Wins": ("wins", "shares"), "Basket": ("draw", "shares"), "Tip": ("draw", "amounts")}
    sections = "".join(
        f"[[prize]]\nname = '{name}'\nfor = '{measure}'\n{pays} = [5]\n"
        for name, (measure, pays) in prizes.items()
    )
    start(site := unstarted, rules=f"sets = 1\ntargets = [1]\npot = 105\n{sections}")
    do(site, "draw", prize="Basket")
    do(site, "draw", prize="Tip")
    announced = once_it_has(site, "/", "announced", "Tip: Player")["announced"]
    assert re.findall(r"\$\d+", announced) == ["$5"]
    play_a_round(site, 3)
    once_it_has(site, "/", "announced", "$50")


def test_the_tv_calls_a_table_by_its_name(unstarted):
    start(site := unstarted, rules="table_names = ['High', 'Middle']")
    site.play("1 bell, 2 seat1, 2 bunco, 2 seat1, 1 seat1, 1 bell hold")
    tv = once_it_has(site, "/", "awaited", "Middle")
    assert "Bunco! Player 5, Middle." in tv["buncos"]
    for number, name in enumerate(("High", "Middle", "Table 3"), 1):
        assert name in tv[f"table-{number}"]


def test_a_hall_sees_every_tables_winners(unstarted):
    start(site := unstarted, 72)
    play_a_round(site, 18)
    results = once_it_has(site, "/", "results", "Player 69")["results"]
    assert re.findall(r"<b>(\d+)</b>", results) == [str(n) for n in range(1, 19)]


def test_a_latecomer_is_told_that_she_plays_the_next_round(unstarted):
    start(site := unstarted)
    site.play("1 bell")
    site.tell(AskAction(Arrive("Kay")))
    once_it_has(site, "/players/card?name=Kay", "guest", "You play the next round")


def test_the_tv_rings_and_speaks_after_a_click_and_replays_nothing(unstarted, open_page, network):
    start(site := unstarted, 8, "targets = [3, 4]")
    site.tell(AskAction(CallBreak(10)))
    tv = open_page(way := network(site), "/", TV)

    def reload_and_listen():
        with tv.expect_response("**/sounds/end.wav"):  # the last to be fetched
            go(tv, "/")
        tv.evaluate(f"() => {{ {LISTEN} }}")
        button(tv, "Turn on sound").click()

    def heard_up_to(words):
        until(lambda: words in tv.evaluate("heard"))
        return [it if isinstance(it, str) else "a sound" for it in tv.evaluate("heard.splice(0)")]

    reload_and_listen()
    expect(tv.get_by_role("timer")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    site.play("1 bell")
    call = "Round 1, roll for threes."
    assert heard_up_to(call) == ["The sound is on.", "a sound", call]

    way.cut()
    tv.clock.fast_forward(7000)
    expect(tv.locator("#stale")).to_be_visible()
    site.play("2 bunco, 2 seat1")
    way.mend()
    shows(tv, "#buncos", "Player 5")
    site.play("2 bunco, 2 seat2")
    cheer = "Bunco! Player 6, table 2."
    assert heard_up_to(cheer) == ["a sound", cheer]

    reload_and_listen()
    site.play("1 bunco, 1 seat1")
    cheer = "Bunco! Player 1, table 1."
    assert heard_up_to(cheer) == ["The sound is on.", "a sound", "a sound", cheer]
