"""In a browser: what a scorekeeper's page shows and does, and how it meets a late entry."""

import json
import time
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from bunco_hw.config.wiring import KITS
from bunco_hw.control.protocol import AskAction, AskToday
from bunco_hw.game.actions import AnswerHeld, LoadGuests, NameWinners, SetTriples
from bunco_hw.game.dice import Roll
from bunco_hw.game.events import Answer
from tests.web.rig import panel
from tests.web.rig.pages import button, shows
from tests.web.rig.site import kill, until
from tests.web.test_phones import GUESTS, PHONES

ROUND = "1 bell, 1 seat1, 2 seat1, 3 seat1, 1 bell hold, 1 bell hold"  # the odd seats win
SIZES = [(640, 280), (320, 568), (390, 844), (820, 1180), (1180, 820)]


@pytest.fixture
def start(unstarted):
    def start_(rules="grace_seconds = 3600", guests=GUESTS, wiring=PHONES):
        unstarted.flags = unstarted.start_kit(wiring, f"players = {json.dumps(guests)}\n{rules}")
        unstarted.start_web()
        return unstarted

    return start_


@pytest.fixture
def site(start):
    return start()


@pytest.fixture
def cut_off(open_page, network):
    """Opens a table's page, and cuts it off once it is heard. Returns the page and its way."""

    def open_(site, table):
        phone = open_page(way := network(site), site.code_path(table))
        panel.is_heard(site, table)
        way.cut()
        panel.is_cut_off(phone)
        return phone, way

    return open_


def scores(site, table):
    return site.status().tables[table - 1].scores


# Late entries.


def test_partners_who_score_on_two_phones_lose_nothing_when_one_is_cut(site, open_page, cut_off):
    site.play("1 bell")
    (one, way), two = cut_off(site, 2), open_page(site, site.code_path(2))
    for phone, seat in (one, 1), (two, 3):
        panel.key(phone, seat, "+2")
        panel.key(phone, seat, "+1")
    time.sleep(1.1)  # by the daemon's clock, a tap is late after a second
    way.mend()
    shows(two, "#notice", "Came late, and not counted yet: Eve +2; Eve +1.")
    assert scores(site, 2) == (3, 0)
    panel.choose(two, "Do they count?", "Count all")
    panel.scores_are(one, 6, 0)
    shows(one, "#notice", "Another phone is scoring this table")


def test_a_mini_that_was_entered_again_as_points_is_asked_about_as_the_table_closes(
    site, open_page, cut_off
):
    site.play("1 bell")
    (one, way), two = cut_off(site, 2), open_page(site, site.code_path(2))
    panel.key(one, 1, "Mini")
    panel.key(one, 2, "+1")
    for label in "+2", "+2", "+1":
        panel.key(two, 1, label)
    time.sleep(1.1)
    way.mend()
    panel.all_saved(one)
    site.play("1 bell hold")
    shows(two, "#status", "The bell!")
    button(two, "We're done").click()
    shows(two, "#choice", "Without them, the score is 5 to 0.")
    panel.choose(two, "Already entered: Eve mini", "Count Fay +1")
    shows(one, "#status", "Eve and Gail won.")
    expect(one.locator("#choice")).to_be_hidden()
    assert scores(site, 2) == (5, 1)


def test_the_question_about_held_entries_keeps_up_with_them_and_with_the_score(site, cut_off):
    site.play("1 bell")
    phone, way = cut_off(site, 1)
    for seat, label in (1, "Bunco"), (2, "Mini"), (4, "+2"):
        panel.key(phone, seat, label)
    site.play("1 bunco, 1 seat1")
    time.sleep(1.1)
    way.mend()
    panel.all_saved(phone)
    shows(phone, "#choice", "Without them, the score is 21 to 0.All 3")
    panel.choose(phone, "Count Bea mini")
    shows(phone, "#choice", "Without them, the score is 21 to 5.All 2")


def test_a_cut_off_head_table_is_told_to_call_out_its_goal_and_loses_nothing(site, cut_off):
    site.play("1 bell")
    phone, way = cut_off(site, 1)
    for label in "Mini", "Mini", "Mini", "Mini", "+1":
        panel.key(phone, 1, label)
    shows(phone, "#status", "You have 21! The bell can't ring, so call it out.")
    panel.key(phone, 2, "Bunco")
    panel.key(phone, 2, "+1")
    time.sleep(1.1)
    way.mend()
    panel.all_saved(phone)
    assert (site.status().phase, scores(site, 1)) == ("closing", (21, 22))


def test_a_phone_that_sleeps_through_the_bell_has_time_for_the_last_roll(start, open_page):
    def hide(hidden):
        phone.evaluate("it => Object.defineProperty(document, 'hidden', it)", hidden)

    site = start("grace_seconds = 3")
    site.play("1 bell, 2 seat1")
    phone = open_page(site, site.code_path(2))
    panel.is_heard(site, 2)
    hide({"value": True, "configurable": True})  # its connection stays open, as on Android
    site.play("1 bell hold")
    time.sleep(4.5)
    assert site.status().tables[1].state == "finishing"
    woke = time.monotonic()
    hide({"value": False})
    until(lambda: site.status().tables[1].state == "decided")
    assert time.monotonic() - woke >= 3


def test_a_phone_cut_in_round_one_begins_round_two_with_no_old_name_or_score(site, cut_off):
    site.play("1 bell, 1 seat1, 2 seat1, 3 seat1")
    phone, way = cut_off(site, 2)
    site.play("1 bell hold, 1 bell hold, 1 bell")
    panel.choose(phone, "A new round began", "Yes, start from 0")
    panel.fix(phone, "Round 2 has not begun")
    panel.scores_are(phone, 1, 0)
    panel.choose(phone, "A new round began", "Yes, start from 0")
    panel.key(phone, 2, "+2")
    shows(phone, "#title", "Table 2 · Round 2")
    panel.names_are(phone, ["Seat 1", "Seat 2", "Seat 3", "Seat 4"])
    panel.scores_are(phone, 0, 2)
    way.mend()
    panel.all_saved(phone)
    assert (site.status().round, scores(site, 2)) == (2, (0, 2))


def test_with_no_link_a_swap_and_then_a_gift_reach_the_right_player(site, cut_off):
    site.play("1 bell, 2 bunco, 2 seat3")
    phone, way = cut_off(site, 2)
    panel.fix(phone, "Swap two seats…", "Eve and Fay")
    panel.fix(phone, "Gail Bunco: give to…", "Eve")
    way.mend()
    panel.all_saved(phone)
    assert [player.name for player in site.status().players if player.buncos] == ["Eve"]
    panel.scores_are(phone, 0, 21)


def test_a_replacement_phone_with_nothing_to_enter_closes_the_table(start, open_page, cut_off):
    site = start("grace_seconds = 1")
    site.play("1 bell, 2 seat1")
    cut_off(site, 2)
    site.play("1 bell hold")
    shows(open_page(site, site.code_path(2)), "#status", "Eve and Gail won.")


def test_a_closed_night_shows_its_prizes_and_says_why_it_has_no_fix(start, open_page):
    site = start("sets = 1\ntargets = [1]")
    site.play(ROUND)
    phone = open_page(site, site.code_path(2))
    shows(phone, "#prizes", "Most wins")
    expect(phone.locator("#status")).not_to_contain_text("won")
    expect(phone.locator("#fix")).to_be_enabled()
    kill(site.daemon)
    site.start_daemon(*site.flags)
    shows(phone, "#notice", "The night is closed. Only the host can fix a score now.")
    for control in "#fix", "#oops":
        expect(phone.locator(control)).to_be_disabled()


def test_a_night_that_was_left_open_takes_no_tap_and_says_why(site, open_page):
    site.play("1 bell, 2 seat1")
    phone = open_page(site, site.code_path(2))
    kill(site.daemon)
    site.start_daemon(*site.flags)
    site.tell(AskToday(datetime.now() + timedelta(days=30)))
    shows(phone, "#notice", "This night was never ended.")
    expect(phone.locator("#panel button:visible:enabled")).to_have_count(0)


# The page.


def test_oops_takes_back_one_entry_in_one_tap_and_a_bunco_is_a_moment(site, open_page):
    site.play("1 bell, 2 seat1")
    phone, other = (open_page(site, site.code_path(2)) for _ in range(2))
    button(phone, "Seat 2: Bunco").click()
    expect(other.locator("#bunco:visible")).to_have_text("Bunco!Fay")
    shows(phone, "#oops", "Take back Fay Bunco")
    phone.locator("#oops").dblclick()
    panel.all_saved(phone)
    expect(other.locator("#bunco")).to_be_hidden()
    assert scores(site, 2) == (1, 0)


def test_a_swap_is_never_made_by_touching_names_and_is_listed_on_every_phone(site, open_page):
    site.play("1 bell")
    phone, other = (open_page(site, site.code_path(2)) for _ in range(2))
    for seat in 1, 2:
        phone.locator(f"#seat-{seat} .who").click()
    panel.fix(phone, "Swap two seats…", "Gail and Hope")
    panel.names_are(other, ["Eve", "Fay", "Hope", "Gail"])
    panel.fix(other, "Swap back")
    panel.names_are(phone, ["Eve", "Fay", "Gail", "Hope"])


def test_a_bell_that_is_taken_back_is_told_to_the_other_tables(site, open_page):
    site.play("1 bell, 2 seat1")
    head, phone = (open_page(site, site.code_path(table)) for table in (1, 2))
    panel.choose(head, "Ring the bell", "Yes, stop the round")
    shows(phone, "#status", "The bell!")
    panel.fix(head, "The bell was a mistake")
    shows(phone, "#notice", "The bell was taken back. Play on.")


def test_a_tap_keeps_the_screen_awake_and_asks_to_ring_through_the_silent_switch(site, open_page):
    phone = open_page(site, site.code_path(2))
    phone.evaluate("navigator.audioSession = { type: 'auto' }")  # as Safari has
    phone.locator("#title").click()
    phone.evaluate("""() => new Promise(rewound => {
        document.querySelector('video').addEventListener('seeked', rewound)
    })""")
    assert phone.eval_on_selector(
        "video",
        "it => [it.paused, it.muted, it.loop, it.playsInline, it.webkitAudioDecodedByteCount > 0]",
    ) == [False, False, False, True, True]
    assert phone.evaluate("navigator.audioSession.type") == "playback"


def test_the_roll_that_decides_a_table_stays_on_show(start, open_page):
    site = start('dice = "electronic"')
    site.play("1 bell")
    phone = open_page(site, site.code_path(2))
    panel.is_heard(site, 2)
    site.play("1 bell hold")
    shows(phone, "#status", "The bell!")
    while site.status().tables[1].state != "decided":
        phone.locator(".keys button:enabled").click()
        panel.all_saved(phone)
    shows(phone, "#status", "won.")
    expect(phone.locator("#dice")).to_be_visible()
    expect(phone.locator("#dice .die")).to_have_count(3)


def test_a_table_past_the_kit_reports_its_bunco_and_its_winners_by_its_code(start, open_page):
    site = start(wiring=(KITS / "one-table.toml").read_text())
    site.play("1 bell, 1 bunco, 1 seat1")
    codes = open_page(site, "/host/table-cards", as_host=True)
    link = codes.get_by_role("link", name="Use this phone at table 3")
    phone = open_page(site, link.get_attribute("href"))
    expect(button(phone, "Seat 1: +1")).to_have_count(0)
    panel.key(phone, 1, "Bunco")
    panel.choose(phone, "We won: Joy and Zoë")
    shows(phone, "#status", "Joy and Zoë won.")
    site.tell(AskAction(NameWinners(1, 2, 1)))
    ida, joy = site.status().players[8:10]
    assert (ida.buncos, ida.wins, joy.wins, site.status().faults) == (1, 0, 1, [])


def test_a_table_on_paper_sees_the_hosts_bunco_and_is_asked_before_another(start, open_page):
    site = start("paper_tables = [2]")
    site.play("1 bell, 1 bunco, 1 seat1")
    site.tell(AskAction(SetTriples(1, 2, 1, Roll.BUNCO, 1, was=0)))
    phone = open_page(site, site.code_path(2))
    panel.choose(phone, "Seat 1: Another Bunco (has 1)", "No, keep it at 1")
    panel.key(phone, 2, "Mini")
    expect(button(phone, "Seat 2: Another mini (has 1)")).to_be_visible()
    panel.all_saved(phone)
    assert site.status().players[4].buncos == 1
    panel.choose(phone, "Seat 1: Another Bunco (has 1)")
    panel.choose(phone, "Yes, that makes 2")
    panel.all_saved(phone)
    shows(phone, "#seat-1", "Another Bunco (has 2)")
    assert site.status().players[4].buncos == 2


def test_a_late_bunco_that_the_host_counts_shows_in_the_tables_result(site, cut_off):
    site.play("1 bell, 1 seat1, 2 seat2, 3 seat1")
    phone, way = cut_off(site, 2)
    panel.key(phone, 1, "Bunco")
    site.play("1 bell hold, 1 bell hold")
    time.sleep(1.1)
    way.mend()
    until(lambda: site.status().held)
    site.tell(AskAction(AnswerHeld((1,), Answer.COUNTED)))
    shows(phone, "#status", "Eve and Gail won.")
    panel.scores_are(phone, 21, 1)
    expect(phone.locator(".total.won b")).to_have_text("21")
    shows(phone, "#notice", "The seats stay as they were.")


def test_a_phone_that_only_said_who_won_leaves_its_table_on_paper(site, open_page):
    site.play("1 bell, 1 seat1, 3 seat1, 1 bell hold")
    phone = open_page(site, site.code_path(2))
    panel.choose(phone, "We won: Eve and Gail")
    panel.all_saved(phone)
    site.play("1 bell hold, 1 bell")
    shows(phone, "#title", "Round 2")
    panel.key(phone, 1, "Mini")
    panel.all_saved(phone)
    site.play("1 bell hold")
    shows(phone, "#status", "tap who won")


# Following a player.


def test_a_cut_off_phone_asks_where_she_sits_and_each_table_gets_its_taps(site, open_page, network):
    site.play("1 bell, 1 seat1, 2 seat1, 3 seat1")
    phone = open_page(way := network(site), site.code_path(3))
    panel.follow(phone, "Ida")
    way.cut()
    panel.key(phone, 1, "Mini")
    site.play("1 bell hold, 1 bell hold, 1 bell")
    panel.choose(phone, "A new round began", "Yes, I'm at table 2")
    panel.key(phone, 2, "+2")
    way.mend()
    panel.all_saved(phone)
    shows(phone, "#teams", "Ida")
    now = site.status()
    assert [table.scores for table in now.tables] == [(0, 0), (0, 2), (0, 0)]
    assert [(held.round, held.table, held.points) for held in now.held] == [(1, 3, 5)]


def test_a_cut_off_follower_can_begin_the_round_at_the_head_table(site, open_page, network):
    phone = open_page(way := network(site), site.code_path(2))
    panel.follow(phone, "Eve")
    site.play(ROUND)
    shows(phone, "#next", "On to table 1")
    way.cut()
    panel.is_cut_off(phone)
    panel.next_step(phone, "On to table 1")
    site.play("1 bell")
    panel.next_step(phone, "A new round began")
    panel.choose(phone, "Yes, the bell has rung")
    panel.key(phone, 2, "+2")
    way.mend()
    panel.all_saved(phone)
    assert (site.status().round, scores(site, 1)) == (2, (0, 2))


def test_it_finds_her_again_next_month_until_she_leaves_it_at_its_table(start, open_page):
    site = start("sets = 1\ntargets = [1]")
    phone = open_page(site, site.code_path(3))
    panel.follow(phone, "Ida")
    site.play(ROUND)
    kill(site.daemon)
    kill(site.web)
    site.start_daemon(*site.flags)
    site.start_web()
    site.tell(AskAction(LoadGuests(tuple(reversed(GUESTS)))))
    site.play("1 bell long-hold")
    phone.reload()
    shows(phone, "#title", "Table 1")
    panel.next_step(phone, "Start the round")
    shows(phone, "#status", "Roll for 1s")
    panel.choose(phone, "With Ida", "Stop, and stay at table 3")
    phone.reload()
    shows(phone, "#title", "Table 3")


# Every size.

# Each visible message or name that is cut, off the screen or too small, and each such key.
UNREADABLE = """() => {
    const shown = selector => [...document.querySelectorAll(selector)]
        .filter(it => it.textContent && it.checkVisibility({ visibilityProperty: true }))
    const isWithin = (inner, outer) => inner.top >= outer.top - 2 && inner.left >= outer.left - 2
        && inner.bottom <= outer.bottom + 2 && inner.right <= outer.right + 2
    const screen = new DOMRect(0, 0, innerWidth, innerHeight)
    const texts = shown('#panel .fit > *').filter(it => {
        const box = it.getBoundingClientRect(), least = it.closest('#status, #notice') ? 11 : 6.5
        return !isWithin(box, it.parentElement.getBoundingClientRect()) || !isWithin(box, screen)
            || it.scrollWidth > it.clientWidth + 1
            || parseFloat(getComputedStyle(it).fontSize) < least
    })
    const keys = shown('#panel button').filter(it => {
        const box = it.getBoundingClientRect()
        return !isWithin(box, screen) || Math.min(box.width, box.height) < 30
            || it.scrollWidth > it.clientWidth + 1
    })
    return [...texts, ...keys].map(it => `${it.textContent} ${getComputedStyle(it).fontSize}`)
}"""


@pytest.mark.parametrize("players", [12, 4])
@pytest.mark.long
def test_every_message_shows_at_every_size_with_the_longest_names(
    start, open_page, network, players
):
    def is_readable(selector, words):
        shows(phone, selector, words)
        for width, height in SIZES:
            phone.set_viewport_size({"width": width, "height": height})
            phone.evaluate("dispatchEvent(new Event('resize'))")
            expect(phone.locator(selector)).to_be_visible()
            assert phone.evaluate(UNREADABLE) == [], (width, height, words)

    long = [
        f"{name} Maria de los Angeles Fernandez de Cordoba {'y Mendoza ' * 4}" for name in GUESTS
    ]
    rules = (
        "grace_seconds = 3600\nwipeout = true\nmini_below_points = 7\nsets = 1\ntargets = [4, 5]"
    )
    site = start(rules, [f"{name[:79]}a" for name in long[:players]])
    phone = open_page(way := network(site), site.code_path(1))
    is_readable("#status", "Take your seats.")
    site.play("1 bell, 1 seat1, 1 seat2")
    is_readable("#notice", "+1 ·")
    way.cut()
    panel.is_cut_off(phone)
    panel.key(phone, 3, "Bunco")
    is_readable("#status", "call it out")
    is_readable("#notice", "Not connected")
    site.play("1 seat1, 1 seat2")
    time.sleep(1.1)
    way.mend()
    is_readable("#notice", "Came late")
    panel.choose(phone, "Do they count?")
    phone.get_by_role("button", name="Already entered").click()
    panel.all_saved(phone)
    site.play("1 bell hold")
    is_readable("#status", "The bell!")
    panel.choose(phone, "We're done")
    is_readable("#status", "Tied")
    panel.key(phone, 1, "+1")
    is_readable("#status", "won.")
    way.cut()
    phone.locator("#oops").click()
    phone.clock.fast_forward(panel.PAST_A_BOUNCE)
    phone.locator("#choice > button").click()
    for table in range(2, players // 4 + 1):
        site.tell(AskAction(NameWinners(1, table, 1)))
    site.play("1 bell")
    time.sleep(1.1)
    way.mend()
    is_readable("#notice", "Not counted")
    site.play("1 bunco, 1 seat1")
    for table in range(2, players // 4 + 1):
        site.tell(AskAction(NameWinners(2, table, 1)))
    is_readable("#prizes", "Most wins")
