"""In a browser: whole nights on phones, through cuts, reloads and restarts."""

import json
from collections import Counter, defaultdict
from random import Random

import pytest
from playwright.sync_api import expect

from bunco_hw.config.wiring import KITS
from bunco_hw.control.protocol import AskAction
from bunco_hw.game.actions import NameWinners, SetTriples
from bunco_hw.game.dice import Roll
from tests.web.rig import panel
from tests.web.rig.pages import button, go, shows, tap
from tests.web.rig.site import kill, until

GUESTS = ["Ann", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gail", "Hope", "Ida", "Joy", "Kay", "Zoë"]
PARTY = f"players = {json.dumps(GUESTS)}\nsets = 1\ngrace_seconds = 3600\n"
PHONES = (KITS / "phones.toml").read_text()
MIXED = f"""{(KITS / "one-table.toml").read_text()}
[stations]
last_table = 2
ports = ["/dev/ttyACM*"]
[phones]
last_table = 3
"""
WORTH = {"+1": 1, "+2": 2, "Mini": 5, "Bunco": 21}


class Paper:
    """The score as the players would keep it, from the names that they see."""

    def __init__(self):
        self.figures = defaultdict(Counter)

    def sit(self, tables):
        self.tables, self.scores = tables, [[0, 0] for _ in tables]

    def enter(self, table, seat, roll):
        self.scores[table - 1][(seat - 1) % 2] += WORTH[roll]
        counts = {"points": WORTH[roll], "minis": roll == "Mini", "buncos": roll == "Bunco"}
        self.figures[self.tables[table - 1][seat - 1]].update(counts)

    def is_level(self, table):
        return len(set(self.scores[table - 1])) == 1

    def count(self):
        for names, (odd, even) in zip(self.tables, self.scores, strict=True):
            for seat, name in enumerate(names):
                self.figures[name]["wins" if (even > odd) == seat % 2 else "losses"] += 1

    def agrees_with(self, status):
        keys = "wins", "losses", "buncos", "minis", "points"
        assert {p.name: [getattr(p, key) for key in keys] for p in status.players} == {
            name: [figures[key] for key in keys] for name, figures in self.figures.items()
        }


class Evening:
    """A room with phones at some tables. At the others, the buttons are pressed."""

    def __init__(self, site, open_page, network, wiring, phone_tables, targets):
        self.site, self.paper, self.chance = site, Paper(), Random(4)
        self.flags = site.start_kit(wiring, f"{PARTY}targets = {targets}")
        site.start_web()
        self.networks = {table: network(site) for table in phone_tables}
        self.phones = {t: open_page(way, site.code_path(t)) for t, way in self.networks.items()}
        self.open_page = open_page

    def play_round(self, mishap=None):
        now = self.site.status()
        self.paper.sit([[now.players[p - 1].name for p in chairs] for chairs in now.next_seats])
        for table, phone in self.phones.items():
            for seat, name in enumerate(self.paper.tables[table - 1], 1):
                shows(phone, f"#seat-{seat}", name)
        panel.next_step(self.phones[1], "Start the round") if 1 in self.phones else self.site.play(
            "1 bell"
        )
        for table, phone in self.phones.items():
            shows(phone, "#title", f"Round {now.round + 1}")
            panel.names_are(phone, self.paper.tables[table - 1])
        for table in 1, 2, 3:
            self.roll(table)
        if mishap:
            mishap()
        self.finish()

    def roll(self, table, times=2):
        for _ in range(times):
            self.enter(
                table, self.chance.randint(1, 4), self.chance.choice(["+1", "+1", "+2", "Mini"])
            )

    def enter(self, table, seat, roll):
        self.paper.enter(table, seat, roll)
        if phone := self.phones.get(table):
            panel.key(phone, seat, roll)
            panel.scores_are(phone, *self.paper.scores[table - 1])
        else:
            own = f"seat{seat}"
            buttons = {"+1": [own], "+2": [own, own]}.get(roll, [roll.lower(), own])
            self.site.play(",".join(f"{table} {button}" for button in buttons))

    def finish(self):
        for table in 2, 3:
            if self.paper.is_level(table):
                self.enter(table, 1, "+1")
        self.enter(1, self.chance.randint(1, 4), "Bunco")
        for table, phone in self.phones.items():
            if table != 1:
                self.networks[table].mend()
                shows(phone, "#status", "The bell!")
                button(phone, "We're done").click()
                expect(phone.locator("#done")).to_be_disabled()
                panel.all_saved(phone)
        if self.site.status().phase == "closing":
            self.site.play("1 bell hold")
        self.paper.count()

    # Mishaps, all at table 3.

    def cut_until_after_the_bell(self):
        self.networks[3].cut()
        self.roll(3, 3)
        panel.is_cut_off(self.phones[3])
        shows(self.phones[3], "#notice", "3 taps are waiting")

    def lose_the_replies_and_reload(self):
        panel.all_saved(self.phones[3])
        self.networks[3].hold(replies_only=True)
        self.roll(3, 1)
        until(lambda: list(self.site.status().tables[2].scores) == self.paper.scores[2])
        self.networks[3].cut()
        self.roll(3, 1)
        self.phones[3].goto("about:blank")
        self.networks[3].mend()
        go(self.phones[3], self.site.code_path(3))
        panel.all_saved(self.phones[3])

    def restart_the_daemon(self):
        kill(self.site.daemon)
        self.roll(3)
        self.phones[3].reload()
        self.roll(3)
        self.site.start_daemon(*self.flags)

    def restart_the_web_process(self):
        kill(self.site.web)
        self.roll(3)
        self.site.start_web()

    def mend_two_slips_while_cut_off(self):
        phone, names = self.phones[3], self.paper.tables[2]
        self.networks[3].cut()
        panel.key(phone, 1, "Bunco")
        panel.key(phone, 2, "Mini")
        panel.fix(phone, f"Take back {names[0]} Bunco")
        panel.fix(phone, f"{names[1]} mini: give to…", names[2])
        self.paper.enter(3, 3, "Mini")
        panel.scores_are(phone, *self.paper.scores[2])

    def change_phones(self):
        panel.all_saved(self.phones[3])
        self.phones[3].close()
        self.phones[3] = self.open_page(self.networks[3], self.site.code_path(3))
        self.roll(3)


@pytest.mark.long
def test_a_whole_night_on_three_phones(unstarted, open_page, network):
    evening = Evening(unstarted, open_page, network, PHONES, (1, 2, 3), [1, 2, 3, 4, 5, 6])
    for mishap in (
        *(evening.cut_until_after_the_bell, evening.lose_the_replies_and_reload),
        *(evening.restart_the_daemon, evening.restart_the_web_process),
        *(evening.mend_two_slips_while_cut_off, evening.change_phones),
    ):
        evening.play_round(mishap)
    evening.paper.agrees_with(unstarted.status())
    shows(evening.phones[1], "#status", "The night is over")


@pytest.mark.long
def test_a_night_on_the_header_a_station_and_a_phone(unstarted, open_page, network):
    evening = Evening(unstarted, open_page, network, MIXED, (3,), [1, 2, 3])
    for mishap in (
        evening.cut_until_after_the_bell,
        evening.lose_the_replies_and_reload,
        evening.restart_the_daemon,
    ):
        evening.play_round(mishap)
    evening.paper.agrees_with(unstarted.status())


@pytest.mark.long
def test_a_whole_night_with_one_phone_that_follows_its_owner_and_two_tables_on_paper(
    unstarted, open_page
):
    site, paper, chance, visited = unstarted, Paper(), Random(2), set()
    site.start_kit(PHONES, PARTY)
    site.start_web()
    phone = open_page(site, site.code_path(3))
    panel.follow(phone, "Ida")
    for number in range(1, 7):
        now = site.status()
        paper.sit([[now.players[p - 1].name for p in chairs] for chairs in now.next_seats])
        [hers] = (table for table, names in enumerate(paper.tables, 1) if "Ida" in names)
        visited.add(hers)
        if hers == 1:
            if "Table 1" not in phone.inner_text("#title"):
                panel.next_step(phone, "On to table 1")
            panel.next_step(phone, "Start the round")
        else:
            site.play("1 bell")
        shows(phone, "#title", f"Table {hers} · Round {number}")
        panel.names_are(phone, paper.tables[hers - 1])
        seat = paper.tables[hers - 1].index("Ida") + 1
        winner = seat if number != 4 else seat % 4 + 1
        for roller, roll in (winner, "Mini"), (chance.randint(1, 4), "+2"), (seat, "+1"):
            panel.key(phone, roller, roll)
            paper.enter(hers, roller, roll)
        panel.all_saved(phone)
        site.play("1 bell hold")
        shows(phone, "#status", "The bell!")
        button(phone, "We're done").click()
        shows(phone, "#status", "won.")
        others = sorted({1, 2, 3} - {hers})
        assert [it.table for it in site.status().tables if it.paper] == others
        assert site.status().faults == []
        for table in others:
            paper.enter(table, roller := chance.randint(1, 4), "Bunco")
            site.tell(AskAction(SetTriples(number, table, roller, Roll.BUNCO, 1, was=0)))
            site.tell(AskAction(NameWinners(number, table, roller)))
        paper.count()
        shows(phone, "#status", "Next:" if number < 6 else "The night is over")
        if number == 2:
            phone.reload()
    paper.agrees_with(site.status())
    assert visited == {1, 2, 3}
    shows(phone, "#prizes", "Most wins")
    expect(phone.locator("#teams")).to_be_hidden()


@pytest.fixture
def site(unstarted):
    unstarted.start_kit(PHONES, PARTY)
    unstarted.start_web()
    return unstarted


def test_nothing_moves_under_a_finger(site, open_page, network):
    phone = open_page(way := network(site), site.code_path(1))
    panel.next_step(phone, "Start the round")
    shows(phone, "#status", "Roll for 1s")
    boxes = panel.boxes(phone)
    way.cut()
    panel.key(phone, 1, "+2")
    panel.is_cut_off(phone)
    assert panel.boxes(phone) == boxes
    site.play("1 bell hold")
    way.mend()
    shows(phone, "#status", "The bell!")
    assert panel.boxes(phone) == boxes


def test_a_double_tap_on_start_the_round_is_one_tap(site, open_page):
    phone = open_page(site, site.code_path(1))
    shows(phone, "#next", "Start the round")
    phone.clock.fast_forward(panel.PAST_A_BOUNCE)
    phone.locator("#next").evaluate("button => { button.click(); button.click(); }")
    shows(phone, "#status", "Roll for 1s")
    site.play("1 seat1")
    shows(phone, "#notice", "+1")  # where a refusal of the second tap would be


def test_between_rounds_it_says_who_goes_and_who_comes_and_fix_swaps_them(site, open_page):
    phone = open_page(site, site.code_path(2))
    site.play("1 bell, 2 seat2, 3 seat1, 1 seat1, 1 bunco, 1 seat1, 1 bell hold")
    shows(phone, "#status", "Fay and Hope won.")
    shows(phone, "#seat-2 .note", "Go to table 1, seat 3.")
    shows(phone, "#seat-2 .next", "Next here: Dot")
    panel.fix(phone, "Swap two seats…", "Bea and Dot")
    panel.all_saved(phone)
    assert site.status().next_seats[1] == (4, 2, 9, 11)
    panel.fix(phone, "Swap back")
    panel.all_saved(phone)
    assert site.status().next_seats[1] == (2, 4, 9, 11)


def test_a_phone_that_is_cut_off_as_the_round_starts_can_still_score_it(site, open_page, network):
    phone = open_page(way := network(site), site.code_path(2))
    way.cut()
    site.play("1 bell")
    panel.next_step(phone, "A new round began")
    panel.key(phone, 2, "+2")
    way.mend()
    panel.all_saved(phone)
    assert site.status().tables[1].scores == (0, 2)


def test_taps_that_come_after_the_round_has_counted_are_named_and_kept(site, open_page, network):
    site.play("1 bell, 1 seat1, 2 seat1, 3 seat1")
    phone = open_page(way := network(site), site.code_path(2))
    way.cut()
    panel.key(phone, 2, "Bunco")
    panel.key(phone, 1, "+2")
    panel.is_cut_off(phone)
    button(phone, "We're done").click()
    site.play("1 bell hold, 1 bell hold")
    way.mend()
    shows(phone, "#notice", "Not counted: Fay Bunco; Eve +2.")
    phone.locator("#notice").click()
    shows(phone, "#choice", "Fay Bunco; Eve +2 (the round was over, so the host is asked")
    assert (site.status().tables[1].scores, len(site.status().held)) == ((1, 0), 2)


def test_a_cut_off_head_table_is_told_that_it_cannot_ring_a_round_in(site, open_page, network):
    phone = open_page(way := network(site), site.code_path(1))
    way.cut()
    panel.is_cut_off(phone)
    panel.next_step(phone, "A new round began")
    shows(phone, "#choice", "This phone can't ring the bell until it is connected. The host can.")
    panel.choose(phone, "Yes, the bell has rung")
    way.mend()
    panel.all_saved(phone)
    assert site.status().round == 0


def test_a_double_tap_in_fix_takes_back_one_entry_and_scores_none(site, open_page):
    site.play("1 bell, 2 seat1, 2 seat2")
    phone = open_page(site, site.code_path(2))
    panel.fix(phone)
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 0.5)
    button(phone, "Take back Fay +1").click()
    button(phone, "Seat 4: +1").click()
    phone.clock.resume()
    panel.all_saved(phone)
    assert site.status().tables[1].scores == (1, 0)


def test_a_pass_is_refused_everywhere_else_and_once_it_is_withdrawn(site, open_page):
    host, code_path = open_page(site, "/host/table-cards", as_host=True), site.code_path(2)
    assert (
        host.get_by_role("link", name="Use this phone at table 2").get_attribute("href")
        == code_path
    )
    phone, secret = open_page(site, code_path), code_path.partition("#")[2]
    for path in f"/tables/1#{secret}", "/tables/2":
        stranger = open_page(site, "/players")
        stranger.goto(path)
        shows(stranger, "#notice", "This code does not work here")
    as_cookie = {"Cookie": f"bunco-pass={secret}"}
    for path in "/host", "/host/tables/2", "/host/tables/2/link", "/host/table-cards":
        assert site.request(path, as_cookie).status == 401
    assert site.post("/sign-in", {"code": secret}).status == 403
    elsewhere = {"Upgrade": "websocket", "Origin": "http://other.example"} | site.as_host()
    assert site.request("/host/tables/2/link", elsewhere).status == 403

    tap(host, "Withdraw table 2's code", leaves=True)
    shows(phone, "#notice", "This code does not work here")
    phone.goto(site.code_path(2))
    expect(phone.locator("#seat-1 bdi")).to_be_visible()


def test_a_slip_that_is_mended_while_cut_off_never_reaches_the_room(site, open_page, network):
    site.play("1 bell")
    phone = open_page(way := network(site), site.code_path(1))
    way.cut()
    panel.is_cut_off(phone)
    panel.key(phone, 1, "Bunco")
    panel.key(phone, 2, "+2")
    panel.key(phone, 1, "Mini")
    panel.fix(phone, "Take back Ann Bunco")
    panel.fix(phone, "Ann mini: give to…", "Bea")
    way.mend()
    panel.all_saved(phone)
    assert (site.status().phase, site.status().tables[0].scores) == ("playing", (0, 7))
