"""A host who has read nothing gets to the first bell, and is shown only what this kit has."""

import re

import pytest
from playwright.sync_api import expect

from bunco_hw.config.wiring import KITS
from bunco_hw.control.protocol import AskAction, Health
from bunco_hw.game import actions
from bunco_hw.game.dice import Roll
from bunco_hw.game.rules import RoundEnds, Rules
from bunco_hw.web import rules_summary
from bunco_hw.web.grid_parts import grid
from bunco_hw.web.rules_form import QUESTIONS
from bunco_hw.web.scene import Scene
from tests.support.game import Game
from tests.web.rig.pages import PAST_A_DOUBLE_TAP, asked, button, fits, ready, shows, tap
from tests.web.rig.site import routes, until

NAMES = "Ann, Bea, Cleo, Dot, Eve, Fay, Gail, Hope, Ida, Joy, Kay, Liz"
ROUND = "1 bell, 2 seat1, 3 seat1, 1 bunco, 1 seat1, 1 bell hold"
GROUP = "<b>Maple & Elm"


def follow_the_page(page, answers):
    """Takes the page's main button until the bell is rung, and returns how many taps that took.

    `answers` has what to type or tap under a heading. Each field or box is a tap too.
    """
    taps = 0
    while True:
        expect(page.locator("#headline")).not_to_be_empty()
        expect(page.locator(".warning:visible")).to_have_count(0)
        assert not re.search(r"Player \d|Power off|Quit", page.inner_text("body"))
        assert fits(page)
        heading = page.locator("h1:visible").inner_text()
        for label, text in answers.get(heading, {}).items():
            field = page.get_by_label(label)
            field.fill(text) if text else field.click()
            taps += 1
        main = page.locator(".main:visible").first
        page.clock.fast_forward(PAST_A_DOUBLE_TAP)
        taps += 1
        if main.inner_text().startswith("Ring the bell"):
            main.click()
            shows(page, "#headline", "Roll for 1s")
            return taps
        if heading == "Who is coming?":  # the TV has been showing last month's seats
            asked(page, main.inner_text(), "This moves")
            main, taps = ready(page, "Go ahead"), taps + 1
        with page.expect_navigation():
            main.click()


def test_twelve_names_to_the_first_bell_and_then_next_month(site, open_page):
    host = open_page(site, "/host", as_host=True)
    first_time = {
        "Welcome! What's your group called?": {"Your group's name": GROUP},
        "Who is here?": {"Names, one on each line": NAMES},
        "How will the tables keep score?": {"Buttons at the head table": ""},
    }
    assert follow_the_page(host, first_time) == 8
    status = site.status()
    assert ", ".join(player.name for player in status.players) == NAMES
    assert [seat for table in status.tables for seat in table.seats] != list(range(1, 13))
    assert [table.paper for table in status.tables] == [False, True, True]

    site.tell(AskAction(actions.EndNight()))
    shows(host, "#length", "Ended during its first round")
    tap(host, "Begin a new night", leaves=True)
    assert follow_the_page(host, {"Who is coming?": {"Liz": ""}}) == 4
    assert (site.status().night, len(site.status().players)) == (2, 11)


def test_each_step_can_be_skipped_and_none_holds_up_the_head_table(site, open_page):
    host = open_page(site, "/host", as_host=True)
    for step in range(1, 5):
        shows(host, "#step", f"Step {step} of 5")
        host.get_by_role("link", name="Skip this").click()
    shows(host, "#ready", "12 players at 3 tables")

    # A list from a file stays on the steps, and is drawn with no question.
    host.get_by_role("link", name="No names yet").click()
    host.get_by_text("Or load a guest list").click()
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": NAMES.encode()}
    host.get_by_label("From a file").set_input_files(file)
    tap(host, "Seat these 12 guests", leaves=True)
    shows(host, "#step", "Step 3 of 5")
    assert [seat for table in site.status().next_seats for seat in table] != list(range(1, 13))
    site.play("1 bell")
    expect(button(host, "Ring the bell: stop the round")).to_be_visible()
    expect(host.locator("#step")).to_be_hidden()
    expect(host.locator("#headline")).to_be_visible()

    # A warning that has had its time leaves no empty bar over the page.
    host.evaluate("import('/static/forms.js').then((forms) => forms.say('Not done.', false))")
    expect(host.locator("#answer")).to_be_visible()
    host.clock.fast_forward(11_000)
    expect(host.locator("#answer")).to_be_hidden()


def test_the_groups_name_is_kept_and_shown_as_text(site):
    host = site.as_host()
    for wrong in "x" * 41, "a\x00b":
        assert site.post("/host/do/name-group", site.form(name=wrong), host).status == 409
    assert site.post("/host/do/name-group", site.form(name=f" {GROUP} "), host).status == 200
    site.play(ROUND)
    site.tell(AskAction(actions.EndNight()))
    until(lambda: "Ended after round 1." in site.parts("/host", host)["length"])
    live = {"/": "title", "/players": "group-name", "/host": "group-name"}
    assert all(f'id="{part}"' in site.request(path, host).text for path, part in live.items())
    shown = [site.parts(path, host)[part] for path, part in live.items()]
    printed = "/sign-in", "/host/sheet", "/host/nights/1.html", "/host/nights/1/prizes"
    for text in *shown, *(site.request(path, host).text for path in printed):
        assert "&lt;b&gt;Maple &amp; Elm" in text
        assert GROUP not in text


def test_a_night_that_ends_in_an_empty_round_says_how_many_counted(site):
    site.play(f"{ROUND}, {ROUND}, 1 bell")
    site.tell(AskAction(actions.EndNight()))
    until(lambda: "Ended after round 2." in site.parts("/host", site.as_host())["length"])


def test_the_last_step_says_how_long_the_night_is_and_which_tables_have_no_phone(unstarted):
    site = unstarted
    site.start_kit("[phones]", "players = 11\npaper_tables = [2]")
    site.start_web()
    host = site.as_host()
    tonight = site.parts("/host", host)["ready"]
    for words in "24 rounds: 4 sets of 6", "No phone yet at tables 1 and 3", "plays on paper":
        assert words in tonight
    guests = site.parts("/host/guests", host)
    assert ("No names yet" in guests["no-names"], guests["seating"]) == (True, "")

    seen = re.search(r'name="seen" value="(\w+)"', site.request("/host?step=length", host).text)
    assert site.post("/host/do/rules", site.form(sets="2", seen=seen[1]), host).status == 200
    site.tell(AskAction(actions.LoadGuests(tuple("ABCDEFG"))))
    until(lambda: "The empty chair is a ghost" in site.parts("/host", host)["ready"])
    assert "12 rounds: 2 sets of 6" in site.parts("/host", host)["ready"]
    site.tell(AskAction(actions.LoadGuests(tuple("ABC"))))
    until(lambda: "3 players at 1 table" in site.parts("/host", host)["ready"])
    assert "ghost" not in site.parts("/host", host)["ready"]
    assert "everyone plays alone and nobody moves" in site.request("/host/rules", host).text


def test_a_table_code_says_to_tap_who_won_only_if_the_table_is_asked(unstarted, shared_site):
    unstarted.start_kit("[phones]", 'seating = "free"')
    unstarted.start_web()
    for site, is_asked in (unstarted, False), (shared_site, True):
        assert ("who won" in site.request("/host/table-cards", site.as_host()).text) is is_asked


@pytest.mark.parametrize(
    ("rules", "ringing"),
    [
        ({}, [1]),
        ({"paper_tables": [1, 2, 3]}, [1]),
        ({"round_ends": "any-bunco"}, [1, 2, 3]),
        ({"round_ends": "any-table", "paper_tables": [2]}, [1, 2, 3]),
        ({"goal": 50}, []),
    ],
)
def test_the_grid_says_where_a_bunco_rings_the_bell(rules, ringing):
    def saying_so(game):
        parts = grid(Scene(game.night, Health([], [])))
        return [table for table in (1, 2, 3) if "rings the bell" in parts[f"triples-{table}"]]

    assert saying_so(Game(**rules).play("1 bell")) == ringing
    for table in 1, 2, 3:
        bunco = actions.SetTriples(1, table, 1, Roll.BUNCO, count=1, was=0)
        game = Game(**rules).play("1 bell").action(bunco)
        assert bool(game.night.round.bell) is (table in ringing)
        assert saying_so(game) == ([] if table in ringing else ringing)


@pytest.mark.parametrize(("kit", "has_menu"), [("phones", False), ("head-table", True)])
def test_a_laptop_is_told_nothing_of_a_pi_or_of_a_display_that_it_lacks(unstarted, kit, has_menu):
    unstarted.start_daemon("--wiring", KITS / f"{kit}.toml")
    unstarted.start_web()
    host = unstarted.as_host()
    until(lambda: "Quit" in unstarted.parts("/host/kit", host)["power"])
    assert ("the head table" in unstarted.request("/sign-in").text) is has_menu
    for method, path in routes():
        with unstarted.open(path, host, "GET" if method == "GET" else "HEAD") as reply:
            if "text/html" in reply.headers.get("Content-Type", ""):
                text = re.sub(r"base64,[^)]*", "", reply.read().decode())
                assert not re.findall(r"\bPi\b|SD card|Check the kit|terminal", text), path


def test_every_rule_is_asked_once_and_the_sentences_follow_the_rules():
    topics = rules_summary.topics(Rules(sets=1, targets=(2, 4), round_ends=RoundEnds.ANY_BUNCO))
    asked = [question.key for topic in topics for question in topic.questions]
    asked += [question.key for _, question in rules_summary.OTHER_QUESTIONS]
    assert sorted(asked) == sorted(question.key for question in QUESTIONS)
    assert [topic.sentence for topic in topics[:3]] == [
        "You play 2 rounds: 1 set of 2s and 4s.",
        "A Bunco is 21 points. A mini is 5.",
        "The bell rings when the head table gets to 21, or anyone rolls a Bunco.",
    ]
    house = Rules(pair_points=5, stop_at_goal=True, move_every=2, table_names=("High", "Low"))
    summary = " ".join(topic.sentence for topic in rules_summary.topics(house))
    for words in "number are 5.", "Other tables stop", "every 2 rounds", "called High and Low.":
        assert words in summary
