"""In a browser: the host's grid of tables."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.rig.pages import PAST_A_DOUBLE_TAP, button, fits, shows, tap
from tests.web.rig.site import until
from tests.web.rig.tally import Tally

PLACES = "all => all.map(it => it.getBoundingClientRect().top + scrollY)"


@pytest.fixture
def start(unstarted, open_page):
    def start_(players, rules=""):
        unstarted.start_kit("[phones]", f"players = {json.dumps(players)}\n{rules}")
        unstarted.start_web()
        return unstarted, [open_page(unstarted, "/host", as_host=True) for _ in range(2)]

    return start_


def side(page, table, name):
    page.clock.fast_forward(PAST_A_DOUBLE_TAP)
    return page.locator(f"#sides-{table} button", has=page.get_by_text(name, exact=True))


def has_won(page, table, *names):
    expect(page.locator(f"#sides-{table} .ticked bdi")).to_have_text(list(names))


def triple(page, table, label):
    button(page, f"Bunco or mini at table {table}").click()
    button(page, label).click()


def places(page):
    return page.eval_on_selector_all("#stage button", PLACES)


@pytest.mark.long
def test_two_hosts_enter_a_round_of_25_tables_with_no_phone(start):
    names, chance = [f"Guest {number}" for number in range(1, 101)], Random(1)
    site, hosts = start(names, "sets = 1\ntargets = [1]")
    tally, tables = Tally(site, chance), {t: names[4 * t - 4 : 4 * t] for t in range(1, 26)}

    def roll_buncos(numbers):
        for table in numbers:
            tally.figures[roller := chance.choice(tables[table])]["buncos"] += 1
            triple(page := chance.choice(hosts), table, f"{roller}: Bunco")
            shows(page, f"#note-{table}", roller)

    tap(hosts[0], "Ring the bell: start the round")
    roll_buncos([7, 19])
    before = places(hosts[0])
    tap(hosts[0], "Ring the bell: stop the round")
    for page in hosts:
        shows(page, "#to-go", "25 to go")
    roll_buncos([1, 25])
    assert hosts[0].locator(".warning:visible").count() == 0
    for table in chance.sample(list(tables), 25):
        winner = chance.randrange(4)
        for seat, name in enumerate(tables[table]):
            tally.figures[name]["losses" if (seat - winner) % 2 else "wins"] += 1
        for page in hosts if table % 5 == 0 else [chance.choice(hosts)]:  # some are told to both
            side(page, table, tables[table][winner]).click()
    shows(hosts[0], "#ending", "Who gets what")
    assert (places(hosts[0]), fits(hosts[0])) == (before, True)
    tally.agrees_with(hosts[1].request.get("/host/nights/1.csv").text())


def test_an_answer_can_be_changed_or_taken_back_after_it_has_counted_the_round(start):
    site, (host, other) = start(8)
    site.play("1 bell, 1 bell hold")
    shows(host, "#to-go", "2 to go")
    before = places(host)
    side(host, 1, "Player 1").dblclick()
    side(host, 2, "Player 5").click()
    shows(host, "#headline", "Take your seats")
    side(host, 2, "Player 6").click()
    has_won(other, 2, "Player 6", "Player 8")
    assert [player.wins for player in site.status().players] == [1, 0, 1, 0, 0, 1, 0, 1]
    other.clock.fast_forward(PAST_A_DOUBLE_TAP)
    button(other, "Take back table 1's winners").click()
    has_won(host, 1)
    assert (site.status().phase, places(host)) == ("closing", before)


def test_hosts_who_disagree_are_told_and_their_other_taps_count(start, network, open_page):
    site, (host, _) = start(12)
    site.play("1 bell, 1 bell hold")
    slow = open_page(way := network(site), "/host", as_host=True)
    shows(slow, "#to-go", "3 to go")
    way.hold()
    side(host, 2, "Player 5").click()
    has_won(host, 2, "Player 5", "Player 7")
    side(slow, 2, "Player 6").click()
    side(slow, 3, "Player 9").click()
    expect(slow.locator("[aria-busy]")).to_have_count(2)
    way.mend()
    has_won(slow, 3, "Player 9", "Player 11")
    shows(slow, "#answer", "table 2 has just been decided the other way: Player 5 and Player 7 won")
    has_won(slow, 2, "Player 5", "Player 7")


def test_a_bunco_that_two_hosts_enter_is_one_and_can_be_taken_back(start):
    site, hosts = start(8)
    site.play("1 bell")
    for page in hosts:
        button(page, "Bunco or mini at table 2").click()
    for page in hosts:
        tap(page, "Player 6: Bunco")
    assert site.status().players[5].buncos == 1
    shows(hosts[0], "#note-2", "Player 6")
    triple(hosts[0], 2, "Player 6: take back a Bunco")
    until(lambda: site.status().players[5].buncos == 0)


@pytest.mark.parametrize(
    ("players", "rules", "sides"),
    [
        (3, "", ["Player 1", "Player 2", "Player 3"]),
        (8, "seating = 'free'", ["Seat 1Seat 3", "Seat 2Seat 4"]),
    ],
)
def test_a_single_table_and_free_seating(start, players, rules, sides):
    site, (host, _) = start(players, rules)
    site.play("1 bell, 1 seat1, 1 bell hold")  # with a point, the table is not on paper
    expect(host.locator("#sides-1 button:enabled")).to_have_text(sides)


def test_a_table_among_100_is_found_by_its_number(start):
    site, (host, _) = start([f"Maria de los Angeles Fernandez {n}" for n in range(400)])
    site.play("1 bell, 1 bell hold")
    shows(host, "#to-go", "100 to go")
    host.get_by_label("Go to table").fill("73")
    expect(host.locator("#row-73")).to_be_in_viewport(ratio=1)
    assert fits(host)


def test_with_free_seating_tables_on_paper_are_not_asked_who_won(start):
    site, (host, _) = start(12, "seating = 'free'\npaper_tables = [1, 2, 3]")
    site.play("1 bell, 1 bell hold")
    shows(host, "#to-go", "Everyone keeps their own score.")
    expect(host.locator("#grid-heading h2")).to_have_text("Round 1")
    expect(host.locator(".sides button")).to_have_count(0)
    assert site.status().phase == "waiting"
