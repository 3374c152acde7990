"""Nights on score cards, and the season's table, as a host and a guest use them."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.program import THREE_TABLES
from tests.web.rig.pages import TV, asked, button, fits, go, ready, shows, tap
from tests.web.rig.site import kill, until

RESULTS = "Date,Name,Wins,Winnings\n9/19/2025,Ann Lee,14,$77\n9/19/2025,Bea Ott,10,\n"


def choose(page, text, name="past.csv"):
    go(page, "/host/history")
    page.get_by_text("Add past nights").click()
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("#results-file").set_input_files(file)


def type_row(page, name, *figures):
    for field, figure in zip(("Wins", "Losses", "Buncos", "Winnings"), figures, strict=False):
        page.get_by_label(f"{field} of {name}", exact=True).fill(str(figure))


def type_new(page, row, name, *figures):
    page.get_by_label(f"New name {row}", exact=True).fill(name)
    type_row(page, f"new name {row}", *figures)


def careers(page):
    rows = page.locator("main table tr:has(td)").all_inner_texts()
    return [" ".join(row.split()) for row in rows]


def upload(site, data, name="past.csv"):
    return site.request(
        f"/host/import?file={name}", site.as_host() | {"X-Bunco": "1"}, "POST", data
    )


def imported(site, data, name="past.csv"):
    assert site.post(upload(site, data, name).text, {}, site.as_host()).status == 200


@pytest.mark.long
def test_a_file_is_asked_about_previewed_imported_and_taken_out(site, open_page):
    page = open_page(site, "/host/history", as_host=True)
    choose(page, "Date,Name,Wins\n9/19,Ann,3")
    shows(page, "#results-problem", 'line 2: "9/19" is not a date')
    choose(page, RESULTS)
    shows(page, "main", "1 new night.")
    assert "Ann Lee" not in site.request("/host/history", site.as_host()).text
    tap(page, "Import this night", leaves=True)
    assert careers(page) == ["Ann Lee 1 1 14 0 0 $77", "Bea Ott 1 0 10 0 0 $0"]

    choose(page, "Date,Name,Wins\n3/4/25,Anne Lee,5\n3/4/25,<b>Cleo</b>,2", "more.csv")
    for answer in "April 3, 2025", "Ann Lee (member, 1 night)":
        page.get_by_label(answer).check()
        tap(page, "Show the preview", leaves=True)
    shows(page, "main", "New members: <b>Cleo</b>.")
    assert fits(page)
    tap(page, "Import this night", leaves=True)
    shows(page, "main", "Past night, April 3, 2025")
    assert careers(page)[0] == "Ann Lee 2 2 19 0 0 $77"

    choose(page, "Date,Name,Wins\n2025-04-03,Anne Lee,5\n2025-04-03,<b>Cleo</b>,2")
    shows(page, "main", "0 new nights and 1 here already.")
    go(page, "/host/history")
    page.get_by_text("Add past nights").click()
    tap(page, "Take out more.csv", leaves=True)
    assert careers(page) == ["Ann Lee 1 1 14 0 0 $77", "Bea Ott 1 0 10 0 0 $0"]


def test_a_workbook_is_imported_and_a_broken_one_refused(site):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Player", "Wins", "Date"])
    book.active.append(["Zoë", 13, 45730])
    book.save(file)
    assert upload(site, file.getvalue()[:900], "past.xlsx").status == 400
    imported(site, file.getvalue(), "past.xlsx")
    assert "Past night, March 14, 2025" in site.request("/host/history", site.as_host()).text


def test_a_night_is_typed_in_fixed_and_taken_out(site, open_page):
    imported(site, RESULTS)
    page = open_page(site, "/host/past-night", as_host=True)
    page.get_by_label("Date").fill("2025-09-19")
    type_row(page, "Ann Lee", "six")
    tap(page, "Save this night", 400)
    shows(page, ".error", "Use a whole number")
    type_row(page, "Ann Lee", 6, 18, 1, "12.5")
    tap(page, "Save this night", 409)
    shows(page, "#answer", "there is a night on September 19, 2025 already")
    page.get_by_label("Date").fill("2025-10-17")
    type_new(page, 1, "Bea Otto", 18)
    assert fits(page)
    asked(page, "Save this night", "Who is Bea Otto?")
    tap(page, "Someone new", leaves=True)
    assert careers(page)[:2] == ["Ann Lee 2 1 20 18 1 $89.50", "Bea Otto 1 1 18 0 0 $0"]

    page.get_by_text("Past night, October 17, 2025").click()
    page.get_by_label("Date").fill("2025-10-24")
    type_row(page, "Bea Otto", "", "", "")
    type_row(page, "Bea Ott", 18)
    tap(page, "Save this night", leaves=True)
    assert careers(page) == ["Bea Ott 2 1 28 0 0 $0", "Ann Lee 2 1 20 18 1 $89.50"]
    page.get_by_text("Past night, October 24, 2025").click()
    tap(page, "Take this night out", leaves=True)
    expect(page.locator("a.night")).to_have_count(1)


@pytest.mark.long
def test_tonights_totals_give_the_prizes_everywhere(unstarted, open_page):
    site = unstarted
    site.start_kit(THREE_TABLES.read_text(), 'seating = "free"\nbuy_in = 5')
    site.start_web()
    site.play("1 bell, 1 bell long-hold")
    page, tv = open_page(site, "/host", as_host=True), open_page(site, "/", TV)
    page.get_by_text("Type the totals from the score cards").click()
    other_host = open_page(site, "/host/nights/1/totals", as_host=True)
    page.get_by_label("How many played?").fill("11")
    type_new(page, 1, "Ann", 15, 9, 1)
    type_new(page, 2, "Bea", 8, 16, 0)
    page.get_by_label("Last Bunco").fill("bea")
    assert fits(page)
    tap(page, "Save, and see who gets what", leaves=True)
    shows(page, "#ending", "Paid out: $55 from a pot of $55")
    expect(tv.locator(".prizes section")).to_contain_text(["Ann", "Last Bunco"])

    assert "you keep" in site.parts("/players", having="players")["players"]

    other_host.get_by_label("How many played?").fill("11")
    type_new(other_host, 1, "Cleo", 12, 12, 3)
    tap(other_host, "Save, and see who gets what", leaves=True)
    page.get_by_text("Fix or add to the totals").click()
    type_row(page, "Cleo", 15, 9, 1)
    tap(page, "Save, and see who gets what", leaves=True)
    page.get_by_text("Most wins: 2 are tied").click()
    tap(page, "Cleo won the roll-off for Most wins")
    shows(tv, "#standings tr:nth-child(2)", "Cleo")
    go(page, "/host/history")
    shows(page, "a.night", "11 came. Most wins: Cleo.")
    assert careers(page)[1:] == ["Cleo 1 1 15 9 1 $20.62", "Bea 1 0 8 16 0 $27.50"]

    ready(open_page(site, "/host", as_host=True), "Begin a new night").click()
    until(lambda: site.status().night == 2)
    go(page, "/host/nights/1/totals")
    type_new(page, 1, "Dot", 20)
    tap(page, "Save, and see who gets what", leaves=True)
    shows(page, ".winner:has-text('Most wins')", "Dot")


def test_the_seasons_table_is_seen_only_while_the_host_shows_it(site, open_page):
    imported(site, RESULTS + "1/17/2025,Old Timer,3,\n1/17/2024,Long Ago,3,")
    guest, host = open_page(site, "/players"), open_page(site, "/host/history", as_host=True)
    link = guest.get_by_role("link", name="The season's table")
    assert (site.request("/season").status, link.count()) == (404, 0)
    assert site.post("/host/do/show-season", site.form()).status == 401
    host.get_by_text("Show everyone the season's table").click()
    tap(host, "Show it", leaves=True)
    link.click()
    shows(guest, "h1", "The 2025-26 season")
    assert guest.locator("tr").all_inner_texts()[1].split() == [
        "Ann",
        "Lee",
        "1",
        "1",
        "14",
        "0",
        "0",
    ]
    assert "Old Timer" in site.request("/season?season=2025").text
    assert "Long Ago" not in site.request("/season?season=2024").text

    for process in site.daemon, site.web:
        kill(process)
    site.start_daemon()
    site.start_web()
    until(lambda: site.request("/season").status == 200)
    go(host, "/host/history")
    tap(host, "Stop showing it", leaves=True)
    until(lambda: site.request("/season").status == 404)
    expect(button(host, "Stop showing it")).to_have_count(0)


def test_a_night_whose_date_was_fixed_in_the_file_is_asked_about(site, open_page):
    imported(site, RESULTS)
    page = open_page(site, "/host/history", as_host=True)
    choose(page, RESULTS.replace("9/19", "9/26"))
    page.get_by_label("The same: use the file's date").check()
    tap(page, "Show the preview", leaves=True)
    shows(page, "main", "September 19, 2025: taken out")
    tap(page, "Import these 2 nights", leaves=True)
    assert careers(page) == ["Ann Lee 1 1 14 0 0 $77", "Bea Ott 1 0 10 0 0 $0"]
