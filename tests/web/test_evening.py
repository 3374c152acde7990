"""One evening, from a host's phone, a guest's phone and a TV."""

from datetime import date

from playwright.sync_api import expect

from bunco_hw.game.prizes import USUAL_FIVE
from tests.web.rig import panel
from tests.web.rig.pages import TV, asked, button, fill_in, fits, go, shows, tap, unfold
from tests.web.rig.site import kill

GUESTS = ["Ann", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gail", "Hope", "Ida", "Joy", "Zoë"]


def test_an_evening_through_a_restart_of_each_process(site, open_page):
    tv = open_page(site, "/", TV)
    host, guest = open_page(site, "/players"), open_page(site, "/players")
    sign_in(site, host)
    seat_the_guests(site, host, tv)
    choose_two_rounds(host, tv)
    roller = play_the_first_round(site, host, tv)
    restart_each_process(site, host, tv)
    find_the_next_seats(site, guest, tv, roller)
    seat_a_latecomer(host, tv)
    correct_and_undo(site, host, guest)
    play_the_last_round(site, host, tv)
    winner = roll_off(site, host, tv)
    read_the_sheets(host, winner)


def by_team(chairs):
    return [GUESTS[player - 1] for player in chairs[::2] + chairs[1::2] if player]


def sitting(site, table, seat):
    now = site.status()
    chairs = now.next_seats[table - 1] if now.next_seats else now.tables[table - 1].seats
    return now.players[chairs[seat - 1] - 1]


def sign_in(site, host):
    host.get_by_role("link", name="Host").click()
    host.get_by_label("Code").fill("no idea")
    tap(host, "Sign in", status=403)
    shows(host, "#answer", "That code is wrong")
    host.get_by_label("Code").fill(site.code())
    button(host, "Sign in").click()
    shows(host, "#headline", "Take your seats")


def seat_the_guests(site, host, tv):
    go(host, "/host/guests")
    fill_in(host, "Load a guest list")
    host.get_by_label("Or paste the names").fill("\n".join([*GUESTS, "Snacks"]))
    button(host, "Read this list").click()
    host.get_by_label("Seat Snacks").uncheck()
    tap(host, "Seat these 11 guests", leaves=True)
    shows(host, "#seating", "Zoë")
    expect(tv.locator("#stage bdi")).to_have_count(len(GUESTS))
    before = tv.locator("#stage bdi").all_inner_texts()
    asked(host, "Draw the seats", "This moves")
    tap(host, "Go ahead")
    seated = [name for chairs in site.status().next_seats for name in by_team(chairs)]
    assert seated != before
    expect(tv.locator("#stage bdi")).to_have_text(seated)
    assert fits(host)


def choose_two_rounds(host, tv):
    go(host, "/host/rules")
    unfold(host)
    host.get_by_label("How many sets?").fill("99")
    tap(host, "Save the rules", status=400)
    shows(host, "label:has([name=sets]) + .error", "from 1 to 12")
    host.get_by_label("How many sets?").fill("1")
    host.get_by_label("Which numbers").fill("4, 6")
    host.get_by_label("Seconds to enter that").fill("3600")  # so that no timer races the test
    tap(host, "Save the rules", leaves=True)
    assert fits(host)
    go(host, "/host/prizes")
    unfold(host)
    host.locator("[name=pot]").fill("50")
    tap(host, "Save the prizes", leaves=True)
    shows(tv, "#headline", "set 1 of 1, round 1")
    assert fits(host)


def play_the_first_round(site, host, tv):
    go(host, "/host")
    tap(host, "Ring the bell: start the round")
    shows(tv, "#headline", "Roll for 4s")
    host.get_by_role("link", name="Table 2").click()
    for seat, label in (2, "+2"), (1, "Mini"), (1, "+1"):
        panel.key(host, seat, label)
    panel.fix(host, f"Take back {sitting(site, 2, 1).name} +1")
    expect(tv.locator("#table-2 .score b")).to_have_text(["5", "2"])
    shows(tv, "#traveller", sitting(site, 2, 1).name)
    assert fits(host)
    assert fits(tv)

    roller = sitting(site, 1, 3)
    site.play("3 seat1, 1 bunco, 1 seat3")
    shows(tv, "#buncos", f"Bunco! {roller.name} at table 1")
    shows(tv, "#headline", "The bell has rung")
    tap(host, "Close the tables now")
    go(host, "/host")
    shows(host, "#headline", "Take your seats")
    return roller


def restart_each_process(site, *pages):
    kill(site.daemon)
    for page in pages:
        shows(page, "#link", "Not live: Bunco is not answering")
    site.start_daemon()
    for page in pages:
        expect(page.locator("#link")).to_be_empty()

    kill(site.web)
    for page in pages:
        expect(page.locator("#stale")).to_be_visible()
    site.start_web()
    for page in pages:
        expect(page.locator("#stale")).to_be_hidden()
        expect(page.locator("#link")).to_be_empty()
        shows(page, "#headline", "Next: set 1 of 1, round 2")


def find_the_next_seats(site, guest, tv, her):
    for table, chairs in enumerate(site.status().next_seats, 1):
        expect(tv.locator(f"#table-{table} bdi")).to_have_text(by_team(chairs))
        if her.player in chairs:
            place = f"Go to Table {table}, seat {chairs.index(her.player) + 1}"
    go(guest, "/players")
    guest.get_by_label("Find your name").fill("zoe")
    expect(guest.locator("#players li:visible")).to_have_text(["Zoë"])
    guest.get_by_label("Find your name").fill("")
    guest.get_by_role("link", name=her.name, exact=True).click()
    shows(guest, ".place", place)
    expect(guest.locator(".record dd")).to_have_text(["1", "0", "1"])
    assert fits(guest)


def seat_a_latecomer(host, tv):
    go(host, "/host/guests")
    fill_in(host, "Someone arrives", name="Late Kay")
    tap(host, "Seat")
    shows(host, "#seating", "no. 12")
    shows(tv, "#stage", "Late Kay")


def correct_and_undo(site, host, guest):
    now = site.status()
    loser = now.players[now.tables[0].seats[1] - 1]
    go(host, "/host/corrections")
    host.get_by_role("link", name=f"{loser.name} in round 1").click()
    tap(host, f"{loser.name} really won", leaves=True)
    shows(host, "#told", f"{loser.name}: wins 0 \u2192 1")
    expect(guest.locator(".record dd")).to_have_text(["0", "1", "1"])
    tap(host, "Undo correction 1", leaves=True)
    shows(host, "#corrections", "(undone)")
    expect(guest.locator(".record dd")).to_have_text(["1", "0", "1"])


def play_the_last_round(site, host, tv):
    go(host, "/host")
    tap(host, "Ring the bell: start the round")
    shows(tv, "#headline", "Roll for 6s")
    site.play("1 seat1, 2 seat1, 3 seat1")
    expect(button(host, "Take back the start bell")).to_be_hidden()
    tap(host, "Ring the bell: stop the round")
    shows(tv, "#headline", "The bell has rung")
    tap(host, "Close the tables now")
    shows(tv, "#headline", "The prizes")


def roll_off(site, host, tv):
    now = site.status()
    prize = next(prize for prize in USUAL_FIVE if len(now.prizes[prize.usual]) > 1)
    tied = now.prizes[prize.usual]
    winner = now.players[tied[-1] - 1].name
    shown = tv.locator(".prizes section", has_text=prize.name)
    shows(tv, "#stage", "And the winners are")
    host.get_by_role("link", name="Reveal the prizes").click()
    fill_in(host, prize.name)
    tap(host, f"{winner} won the roll-off for {prize.name}")
    tap(host, host.get_by_role("button", name="Show all").inner_text())
    expect(shown.locator("h3")).to_have_text([winner])
    return winner


def read_the_sheets(host, winner):
    host.get_by_role("link", name="More").click()
    host.get_by_role("link", name="History").click()
    shows(host, "main", "2 rounds.")
    shows(host, "main table", "Zoë")
    assert "Late Kay" not in host.inner_text("main table")  # a walk-in is a guest, not a member
    assert fits(host)
    for name in "Zoë", "Late Kay":
        assert name in host.request.get("/host/nights/1.csv").text()
    assert "Zoë" in host.request.get("/host/sheet").text()
    host.get_by_role("link", name="Night 1").click()
    with host.expect_download() as download:
        host.get_by_role("link", name="Spreadsheet").click()
    assert download.value.suggested_filename == f"bunco-night-1-{date.today()}.csv"
    host.get_by_role("link", name="Score sheet").click()
    host.wait_for_url("**/1.html")
    shows(host, "body", winner)
