"""In a browser: the TV, and the guests' list and pages."""

import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from bunco_hw.config.wiring import KITS
from bunco_hw.control.protocol import AskAction
from bunco_hw.game.actions import CallBreak
from tests.web.rig import panel
from tests.web.rig.pages import TV, fits, go, shows

KIT = (KITS / "three-tables-gpio.toml").read_text()
LONG = [
    f"Maria de los Angeles Fernandez de Cordoba y Wolfeschlegelstein {n}" for n in range(1, 401)
]
IS_CUT = """all => all.filter(box => {
    const [outer, inner] = [box, box.firstElementChild].map(it => it.getBoundingClientRect())
    return inner.height > outer.height + 2 || box.firstElementChild.scrollWidth > outer.width + 2
}).map(box => box.textContent)"""


@pytest.fixture
def start(unstarted, open_page):
    def start_(players, rules="", kit=KIT, path="/", **how):
        unstarted.start_kit(kit, f"players = {json.dumps(players)}\ngrace_seconds = 3600\n{rules}")
        unstarted.start_web()
        return unstarted, open_page(unstarted, path, **{"size": TV} | how)

    return start_


def past_the_cheer(tv):
    expect(tv.locator("#cheer")).to_be_visible()
    tv.clock.fast_forward(3600)
    expect(tv.locator("#cheer")).to_be_hidden()


@pytest.mark.parametrize("players", [3, 12, 400])
def test_no_name_is_cut(start, players):
    site, tv = start(LONG[:players], kit="[phones]")
    assert tv.eval_on_selector_all(".fit", IS_CUT) == []
    site.play("1 bell, 1 mini, 1 seat1")
    shows(tv, "#traveller", LONG[0])
    assert (tv.eval_on_selector_all(".fit", IS_CUT), fits(tv)) == ([], True)
    last = tv.locator("#stage .table:visible").last.bounding_box()
    stage = tv.locator("#stage").bounding_box()
    assert last["x"] + last["width"] == pytest.approx(stage["x"] + stage["width"], abs=2)


def test_between_rounds_it_shows_who_won_and_then_only_the_seating(start):
    site, tv = start(3, kit="[phones]")
    site.play("1 bell, 1 seat1, 1 bunco, 1 seat2")
    expect(tv.locator("#results .won bdi")).to_have_text(["Player 2"])
    expect(tv.locator("#results .score b")).to_have_text(["1", "21", "0"])
    past_the_cheer(tv)
    tv.clock.fast_forward(5000)
    expect(tv.locator("#results")).to_be_hidden()
    expect(tv.locator("#stage .score, #buncos p:visible")).to_have_count(0)
    go(tv, "/")  # the jump in time may have cut the page off, and it then replays nothing
    site.play("1 bell, 1 seat1, 1 bunco, 1 seat2")
    expect(tv.locator("#results")).to_be_visible()
    site.tell(AskAction(CallBreak(5)))
    shows(tv, "#headline", "Break")
    assert tv.locator("#results").is_hidden()


def test_each_bunco_is_cheered_once_even_the_one_that_ends_the_night(start):
    site, tv = start(8, "sets = 1\ntargets = [1]")
    site.play("1 bell")
    for seat in 1, 2:
        site.play(f"2 bunco, 2 seat{seat}")
        shows(tv, "#cheer", f"Player {4 + seat} at table 2")
        past_the_cheer(tv)
    site.play("2 undo")
    shows(tv, "#buncos p:visible", "Player 5")
    assert tv.locator("#cheer").is_hidden()
    go(tv, "/")
    assert tv.locator("#cheer").is_hidden()
    site.play("1 bunco, 1 seat3, 1 bell hold")
    shows(tv, "#headline", "The prizes")
    shows(tv, "#cheer:visible", "Player 3 at table 1")


def test_a_hall_lists_seats_by_name_and_says_which_table_it_waits_for(start, open_page, network):
    site, tv = start([*(f"Player {n}" for n in range(1, 39)), "Zoë", "Élodie"], kit="[phones]")
    names = tv.locator(".by-name bdi").all_text_contents()
    assert [*names[:3], names[-1]] == ["Élodie", "Player 1", "Player 2", "Zoë"]
    shows(tv, ".by-name li >> nth=0", "Élodie104")
    expect(tv.locator("#stage .headings p").first).to_have_text("NameTableSeat")
    points = "".join(f"{table} seat1," for table in range(1, 11))  # so that none is on paper
    site.play("1 bell")
    open_page(way := network(site), site.code_path(2))
    panel.is_heard(site, 2)
    way.cut()
    site.play(f"{points} 1 bunco, 1 seat1")
    shows(tv, "#awaited", "Waiting for table 2 (no link)")
    expect(tv.locator("#table-2 .side").first).to_have_css("opacity", "0.3")


def test_everyone_in_a_tie_of_15_is_named(start):
    site, tv = start(
        30, "sets = 1\ntargets = [1]\n[[prize]]\nname = 'L'\nfor = 'losses'", "[phones]"
    )
    site.play(
        "1 bell,"
        + "".join(f"{t} seat{1 + (t < 8)}," for t in range(1, 9))
        + "1 bell hold, 1 bell hold"
    )
    expect(tv.locator(".prizes h3:visible")).to_have_count(15)


def test_electronic_dice_mark_whose_turn_it_is(start):
    site, tv = start(LONG[:12], "dice = 'electronic'")
    site.play("1 bell")
    expect(tv.locator("#table-2 .rolls bdi")).to_have_text(LONG[4])


def test_the_roll_that_decides_a_table_stays_up_even_in_the_last_round(start):
    site, tv = start(8, "dice = 'electronic'\nsets = 1\ntargets = [1]")
    site.play("1 bell, 1 bell hold")
    for number in 2, 1:
        while (table := site.status().tables[number - 1]).state != "decided":
            site.play(f"{number} seat{table.turn}")
        faces = "".join("⚀⚁⚂⚃⚄⚅"[face - 1] for face in table.dice)
        shown = "#table-2 .dice" if number == 2 else "#results .dice:visible >> nth=0"
        expect(tv.locator(shown)).to_have_text(faces)


def test_it_says_when_a_bell_is_taken_back(start):
    site, tv = start(12)
    site.play("1 bell, 1 bunco, 1 seat1")
    shows(tv, "#headline", "The bell has rung")
    expect(tv.locator("#taken-back")).to_be_hidden()
    site.play("1 undo, 1 undo")  # the first unlocks the table
    shows(tv, "#taken-back:visible", "The bell was taken back. Keep rolling!")
    site.play("1 undo")
    shows(tv, "#taken-back:visible", "The round has not started")
    tv.clock.fast_forward(9000)
    expect(tv.locator("#taken-back")).to_be_hidden()


def test_a_table_with_no_phone_has_no_score_and_no_warning(start):
    site, tv = start(12, "paper_tables = [2]", "[phones]")
    assert tv.locator(".unlinked").count() == 0
    for presses in "1 bell, 1 seat1, 2 mini, 2 seat1", "1 bell hold":
        site.play(presses)
        shows(tv, "#table-3 h3", "Who won?" if "hold" in presses else "On paper")
        expect(tv.locator("#stage .score b")).to_have_text(["1", "0"])
        assert tv.locator("#table-2 .unlinked, #table-3 .unlinked").count() == 0


def test_a_prize_for_points_is_marked_incomplete_on_every_page(start, open_page):
    prizes = "".join(f"[[prize]]\nname = '{it}'\nfor = '{it}'\n" for it in ("points", "minis"))
    site, tv = start(8, f"paper_tables = [2]\n{prizes}")
    site.play("1 bell, 1 mini, 1 seat1, 1 bell long-hold")
    shows(tv, ".prizes", "points (incomplete")
    for path in "/host", "/host/nights/1", "/players/1":
        page = open_page(site, path, as_host=True)
        shows(page, "body", "points (incomplete")
        assert page.inner_text("body").count("incomplete") == 1


def test_the_search_forgives_how_a_name_is_typed_and_is_open_to_an_old_phone(start):
    site, page = start(["Mary-Jo O'Brien", "Søren Lee", "Ann"], path="/players")
    for typed in "obrien", "O\u2019Brien", "mary jo", "brien mary", "soren":
        found = ["Søren Lee" if typed == "soren" else "Mary-Jo O'Brien"]
        page.get_by_label("Find your name").fill(typed)
        expect(page.locator("#players li:visible")).to_have_text(found)
    page.get_by_label("Find your name").fill("zed")
    expect(page.locator("#nobody")).to_be_visible()

    # A browser whose errors have no cause is too old for a table, but not for this list.
    page.add_init_script("Error = new Proxy(Error, { construct: (Real) => new Real() })")
    go(page, "/players")
    expect(page.locator("#too-old")).to_be_hidden()
    sockets = []
    page.on("websocket", lambda it: sockets.append(it.url))
    page.goto(site.code_path(1), wait_until="networkidle")
    shows(page, "#too-old:visible", "keep score on paper")
    assert not sockets, "the round would wait for this table"


def test_with_large_text_the_tabs_stay_apart_and_no_message_covers_them(start):
    site, host = start(12, path="/host", size={"width": 320, "height": 640}, as_host=True)
    host.add_style_tag(content="html { font-size: 200% }")
    site.daemon.kill()
    shows(host, "#link", "Not live")
    words = """tab => {
        const range = new Range();
        range.selectNodeContents(tab);
        return range.getBoundingClientRect().toJSON();
    }"""
    tabs = [tab.evaluate(words) for tab in host.locator(".tabs a").all()]
    for left, right in pairwise(tabs):
        assert right["y"] > left["y"] or right["x"] > left["x"] + left["width"] + 8
    assert host.locator("#link").bounding_box()["y"] > tabs[-1]["y"] + tabs[-1]["height"]
    assert fits(host)
