"""In a browser: two club nights, a fundraiser with two door helpers, a club night, a new kit."""

import csv
import io
from collections import Counter
from random import Random

import pytest

from tests.support.program import ROOT
from tests.web.rig.pages import asked, button, fill_in, go, shows, tap
from tests.web.rig.site import Site
from tests.web.rig.tally import Tally
from tests.web.test_helpers import helper_of

MEMBERS = [
    "Ann Lee",
    "Bea",
    "Cleo",
    "Dot",
    "Eve",
    "Fay",
    "Gail",
    "Hope",
    "Ida",
    "Joy",
    "Kay",
    "Zoë",
]
FIRST = ["Maria", "Olivia", "Patricia", "Quinn", "Rosalind", "Tabitha", "Ursula", "Vivian", "Wendy"]
LAST = [
    "Abbott",
    "Burns",
    "Chen",
    "Diaz",
    "Evans",
    "Fox",
    "Gupta",
    "Hill",
    "Ito",
    "Jung",
    "Kim",
    "Ng",
]
BUYERS = [*(f"{first} {last}" for first in FIRST for last in LAST), *MEMBERS[:8]]
HALL = (ROOT / "firmware_config/hall-rs485.toml").read_text().replace("= 25", "= 28")
SHORT_NIGHTS = HALL, "sets = 1\ntargets = [1]"


def export():
    """120 places: 116 buyers, of whom four bought two, 80 have paid, and four bought table 5."""
    rows = ["Name,Quantity,Paid,Table,Status"]
    for n, name in enumerate(BUYERS):
        table = "5" if 20 <= n < 24 else ""
        rows.append(f"{name},{2 if n < 4 else 1},{'yes' if n >= 36 else 'no'},{table},Confirmed")
    text = "\n".join([*rows, "Xavier Young,1,no,,Refunded"])
    return {"name": "tickets.csv", "mimeType": "text/csv", "buffer": text.encode()}


def draw(host):
    asked(host, "Draw the seats", "This moves")
    tap(host, "Go ahead")


def play(site, host, season):
    go(host, "/host/guests")
    tally = Tally(site, Random(site.status().night))
    tally.play_round(lambda: tap(host, "Ring the first bell", leaves=True))
    sheet = host.request.get(f"/host/nights/{site.status().night}.csv").text()
    tally.agrees_with(sheet)
    season.update({name: figures["wins"] for name, figures in tally.figures.items()})
    return list(csv.DictReader(io.StringIO(sheet)))


def work_the_door(one, other):
    """108 of the list come, one of them is a friend with no name yet, and there is a walk-in."""
    for n, name in enumerate(BUYERS[9:]):
        button(one if n % 2 else other, f"{name} has arrived").dispatch_event("click")
    asked(one, f"Guest 1 of {BUYERS[0]} has arrived", "Who is Guest 1")
    one.get_by_label("Name", exact=True).fill("Yolanda Zane")
    asked(other, "Add a walk-in…", "Who is walking in?")
    other.get_by_label("Full name").fill("Ann Lee")
    asked(other, "Add and check in", "Ann Lee (")
    tap(other, "Someone else")
    tap(one, "Check in")
    tap(one, "Ann Lee 2 has paid")
    shows(other, "#counts", "Arrived: 109 of 121. Paid: 81.")


def season_table(host):
    go(host, "/host/history")
    rows = [row.split("\t") for row in host.locator("main tbody tr").all_inner_texts()]
    return {name: (int(nights), int(wins)) for name, nights, _, wins, *_ in rows}


@pytest.mark.long
def test_a_season_with_a_fundraiser_in_it_moves_to_a_new_kit(unstarted, open_page, tmp_path):
    site, season = unstarted, Counter()
    site.start_kit(*SHORT_NIGHTS)
    site.start_web()
    host = open_page(site, "/host/people", as_host=True)
    host.get_by_label("New members").fill(", ".join(MEMBERS))
    tap(host, "These are coming", leaves=True)
    for _ in range(2):
        draw(host)
        play(site, host, season)
        go(host, "/host/guests")

    fill_in(host, "Load a guest list")
    host.get_by_label("From a file").set_input_files(export())
    shows(host, "#list-summary", "Xavier Young")
    tap(host, "Seat these 120 guests", leaves=True)
    draw(host)
    work_the_door(*(helper_of(site, open_page, host, "Code for the door") for _ in range(2)))
    go(host, "/host/door")
    asked(host, "Seat those present", "Seat the 109 who are here?")
    tap(host, "Go ahead")
    sheet = play(site, host, season)
    assert (len(sheet), sum(row["paid"] == "yes" for row in sheet)) == (121, 81)
    now = site.status()
    assert {now.players[player - 1].name for player in now.tables[4].seats} == set(BUYERS[20:24])

    go(host, "/host/people")
    tap(host, "Just the 12 members", leaves=True)
    assert [row["name"] for row in play(site, host, season)] == MEMBERS
    expected = {name: (4 if name in BUYERS else 3, season[name]) for name in MEMBERS}
    assert season_table(host) == expected

    with host.expect_download() as download:
        host.get_by_role("link", name="Download a backup").click()
    (folder := tmp_path / "new-kit").mkdir()
    with Site(folder) as new_kit:
        new_kit.start_kit(*SHORT_NIGHTS)
        new_kit.start_web()
        host = open_page(new_kit, "/host/restore", as_host=True)
        host.locator("[type=file]").set_input_files(download.value.path())
        host.locator("[data-accepted]").click()
        shows(host, "main", "The kit now has 4 nights.")
        assert season_table(host) == expected
        go(host, "/host/people")
        shows(host, "#roster", "Guests (110): 0 coming")
