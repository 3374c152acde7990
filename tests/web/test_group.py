"""In a browser, with no terminal: a group's year, and its roster."""

import io
from collections import Counter, defaultdict
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from bunco_hw.control.protocol import AskAction
from bunco_hw.game.actions import Arrive, TakeBackDraw
from bunco_hw.game.prizes import money
from tests.web.rig.pages import asked, button, fits, go, ready, shows, tap, unfold
from tests.web.rig.site import kill
from tests.web.rig.tally import Tally

MEMBERS = ["Ann Lee", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gail", "Hope", "Ida", "Joy", "Zoë"]
TO_THE_NEXT_BELL = "Ring the bell: start the round"


def choose_rules(host, targets):
    go(host, "/host/rules")
    unfold(host)
    for label, text in {"How many sets": "1", "Which numbers": targets}.items():
        host.get_by_label(label).first.fill(text)
    tap(host, "Save the rules", leaves=True)
    go(host, "/host/prizes")
    host.get_by_label("Each player pays").fill("5")
    for _ in range(4):
        host.locator(".prize summary").last.click()
        button(host, "Remove").last.click()
    button(host, "Add a prize").click()
    door_prize = host.locator(".prize").last
    door_prize.get_by_label("Prize", exact=True).fill("Door prize")
    door_prize.locator("select").select_option("draw")
    door_prize.get_by_label("Amount").fill("ten")
    tap(host, "Save the prizes", status=400)
    expect(door_prize.locator(".error")).to_contain_text("such as 60")
    door_prize.get_by_label("Amount").fill("10")
    tap(host, "Save the prizes", leaves=True)


def first_bell(host):
    go(host, "/host/guests")
    tap(host, "Ring the first bell", leaves=True)


@pytest.mark.long
def test_a_groups_year(site, open_page):
    host, chance = open_page(site, "/host", as_host=True), Random(1)
    year, winnings = defaultdict(Counter), Counter()
    choose_rules(host, "12")
    for month in range(1, 13):
        get_ready(host, month)
        tally = Tally(site, chance)
        tally.play_round(lambda: first_bell(host))
        tally.play_round(lambda: tap(host, TO_THE_NEXT_BELL))
        shows(host, "#ending", f"Paid out: ${5 * len(tally.figures)} from")
        winnings.update(tally.agrees_with(host.request.get(f"/host/nights/{month}.csv").text()))
        for name, figures in tally.figures.items():
            year[name] += figures
        go(host, f"/host/nights/{month}")
        host.get_by_label("Its date").fill(f"2025-{month:02}-04")
        tap(host, "Save the date", leaves=True)
        kill(site.daemon)
        site.start_daemon()
        host.context.add_cookies(site.cookies())

    go(host, "/host/people?person=katie")
    host.get_by_label("The same person as").select_option("Kay")
    asked(host, "Merge them", "Which spelling stays?")
    tap(host, "Kay", leaves=True)
    year["Kay"] += year.pop("Katie")
    winnings["Kay"] += winnings.pop("Katie")
    go(host, "/host/history?season=2025")
    rows = [row.split("\t") for row in host.locator("main tbody tr").all_inner_texts()]
    assert {name: figures[2:] for name, *figures in rows} == {
        name: [*map(str, (it["wins"], it["losses"], it["buncos"])), money(winnings[name], "$")]
        for name, it in year.items()
    }
    assert fits(host)


def get_ready(host, month):
    """From the second month on, one member stays at home. Kay subs for her, under three names."""
    go(host, "/host/people")
    if month == 1:
        host.get_by_label("New members").fill("\n".join(MEMBERS))
    else:
        coming = {*MEMBERS, *(["Kay"] if month > 4 else [])} - {MEMBERS[month - 2]}
        for row in host.locator("label.choice").all():
            row.get_by_role("checkbox").set_checked(row.inner_text().strip() in coming)
        host.get_by_label("New subs").fill({2: "Kay", 3: "Kaye", 4: "Katie"}.get(month, ""))
    if month == 3:
        asked(host, "These are coming", "Who is Kaye?")
        asked(host, "Kay (on the list)", "Which spelling is right?")
    tap(host, "Kay" if month == 3 else "These are coming", leaves=True)
    expect(host.locator("#seating section:has-text('Table') bdi")).to_have_count(len(MEMBERS))
    asked(host, "Draw the seats", "This moves")
    tap(host, "Go ahead")


@pytest.fixture
def host(site, open_page):
    host = open_page(site, "/host/people", as_host=True)
    get_ready(host, month=1)
    return host


def test_leaves_tapped_twice_leaves_once_and_she_is_still_on_the_page(site, host):
    site.play("1 bell, 2 seat1, 3 seat1, 1 bunco, 1 seat1, 1 bell hold")
    shows(host, "#headline", "round 2")
    target = ready(host, "Bea leaves")
    place = target.scroll_into_view_if_needed() or target.bounding_box()
    tap(host, "Bea leaves")
    expect(button(host, "Seat Bea")).to_be_visible()
    host.clock.fast_forward(650)
    host.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    go(host, "/host/guests")
    assert [(p.name, p.away) for p in site.status().players] == [(n, n == "Bea") for n in MEMBERS]


def test_an_open_guest_page_follows_the_person_when_the_list_changes(site, host, open_page):
    site.tell(AskAction(TakeBackDraw()))  # after some draws, losing Ann would move someone
    hers = open_page(site, "/players/3")
    go(host, "/host/people")
    host.get_by_role("checkbox", name="Ann Lee").uncheck()
    tap(host, "These are coming", leaves=True)
    go(host, "/host/people?person=cleo")
    host.get_by_label("Name, in every night").fill("Cleopatra")
    tap(host, "Save the spelling", leaves=True)
    shows(hers, "#guest h1", "Cleopatra")
    host.get_by_label("New subs").fill("Cleo")
    asked(host, "These are coming", "Who is Cleo?")
    tap(host, "Someone new", leaves=True)
    go(hers, hers.url)
    shows(hers, "#guest h1", "Cleopatra")
    expect(open_page(site, "/players/card?name=Cleo").locator("#guest h1")).to_have_text("Cleo")


def test_unsaved_ticks_and_names_stay_through_an_edit_and_go_once_saved(site, host):
    go(host, "/host/people")
    host.get_by_role("checkbox", name="Bea").uncheck()
    host.get_by_label("New subs").fill("1. Mary, 2. Mary")
    host.get_by_role("link", name="Edit Dot").click()
    host.get_by_label("Name, in every night").fill("Dorothy")
    tap(host, "Save the spelling", leaves=True)
    asked(host, "These are coming", "Mary is there twice")
    host.get_by_label("tells them apart").fill("Mary T")
    tap(host, "Someone else", leaves=True)
    expected = {*MEMBERS, "Dorothy", "Mary", "Mary T"} - {"Bea", "Dot"}
    assert {p.name for p in site.status().players} == expected
    go(host, "/host/people")
    expect(host.get_by_label("New subs")).to_have_value("")


def test_a_double_tap_on_an_answer_reaches_nothing_below_it(site, host):
    asked(host, "Draw the seats", "This moves")
    below = button(host, "Ring the first bell").element_handle()
    ready(host, "Cancel").evaluate("(it, below) => (it.click(), below.click())", below)
    asked(host, "Draw the seats", "This moves")
    assert site.status().round == 0


def test_canceling_the_first_bell_begins_no_night_and_a_namesake_is_parted_later(site, host):
    site.play("1 bell, 1 seat1, 1 bell long-hold")
    for name in "Uma", "Vi":
        site.tell(AskAction(Arrive(name, moves_nobody=True)))
    shows(host, "#alone", "Vi is alone")
    asked(host, "Ring the first bell", "Vi would play with three ghosts")
    ready(host, "Cancel").click()
    asked(host, "Ring the first bell", "Vi would play with three ghosts")
    asked(host, "First share the ghosts among the tables", "This moves 2 people")
    tap(host, "Go ahead", leaves=True)
    assert site.status().night == 1
    go(host, "/host/guests")
    tap(host, "Ring the first bell", leaves=True)

    go(host, "/host/corrections?night=1&round=1&player=2")
    host.get_by_label("All night, it was really").fill("Bea")
    asked(host, "Save the name", "Who is Bea?")
    tap(host, "Someone else", leaves=True)
    assert "Bea 2" in host.request.get("/host/nights/1.csv").text()
    assert [p.name for p in site.status().players if "Bea" in p.name] == ["Bea"]


def test_a_draw_is_taken_back(site, host):
    printed = site.status().next_seats
    asked(host, "Draw the seats", "This moves")
    tap(host, "Go ahead")
    assert site.status().next_seats != printed
    asked(host, "Take back the draw", "This moves")
    tap(host, "Go ahead")
    assert site.status().next_seats == printed


def test_two_hosts_ticks_are_both_kept(site, host, open_page):
    other = open_page(site, "/host/people", as_host=True)
    go(host, "/host/people")
    for page, name, sub in (host, "Bea", "Uma"), (other, "Dot", "Vi"):
        page.get_by_role("checkbox", name=name).uncheck()
        page.get_by_label("New subs").fill(sub)
        tap(page, "These are coming", leaves=True)
    assert {p.name for p in site.status().players} == {*MEMBERS, "Uma", "Vi"} - {"Bea", "Dot"}


def test_a_night_that_is_ended_says_after_which_round_and_takes_a_photo(site, host):
    site.play("1 bell, 2 seat1, 3 seat1, 1 bunco, 1 seat1, 1 bell hold")
    go(host, "/host")
    tap(host, "End it now")
    shows(host, "#length", "Ended after round 1.")
    host.get_by_role("link", name="Photos and message").click()
    host.wait_for_url("**/host/nights/1")  # until its scripts have loaded
    Image.new("RGB", (40, 30)).save(photo := io.BytesIO(), "PNG")
    host.get_by_label("Add photos").set_input_files(
        {"name": "us.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    )
    expect(host.get_by_alt_text("Photo 1")).to_have_js_property("naturalWidth", 40)
    go(host, "/host/history")
    expect(host.get_by_alt_text("A photo of the night")).to_be_visible()


def test_the_host_downloads_a_backup_that_restores(site, host, command):
    site.play("1 bell, 2 seat1")
    go(host, "/host/history")
    with host.expect_download() as download:
        host.get_by_role("link", name="Download a backup").click()
    assert "Restored night 1" in command("restore", download.value.path(), state="other")
    assert site.request("/host/backup").status == 401


def test_the_host_is_warned_before_she_downloads_a_backup_of_a_damaged_night(site, host):
    site.play("1 bell, 2 seat1")
    go(host, "/host/history")
    (site.state_dir / "photos").mkdir()
    (site.state_dir / f"photos/1-{'0' * 16}.jpg").write_text("not what it was named for")
    host.get_by_role("link", name="Download a backup").click()
    expect(host.get_by_text("the backup lacks a photo of night 1")).to_be_visible()
    host.clock.fast_forward(3000)
    expect(host.get_by_text("Not live")).to_be_hidden()
    with host.expect_download() as download:
        host.get_by_role("link", name="Download it anyway").click()
    assert download.value.suggested_filename == "bunco-night-1-incomplete.backup"


def test_a_backup_with_nowhere_to_be_made_is_a_clear_error(site, host, tmp_path, monkeypatch):
    monkeypatch.setenv("CACHE_DIRECTORY", str(tmp_path / "missing"))
    kill(site.web)
    site.start_web()
    reply = site.request("/host/backup", site.as_host())
    assert (reply.status, "The backup could not be made" in reply.text) == (507, True)
