"""In a browser: the host's page sends what she means, whatever the network and other hosts do."""

import pytest
from playwright.sync_api import expect

from bunco_hw.config.wiring import KITS
from tests.web.rig import panel
from tests.web.rig.pages import button, go, ready, shows, tap
from tests.web.rig.site import kill, until

CLOSE = "Close the tables now"
KIT = (KITS / "three-tables-gpio.toml").read_text()
RULES = "grace_seconds = 3600\nwipeout = true\nmini_below_points = 7\ntargets = [4]\n"


@pytest.fixture
def site(unstarted):
    unstarted.flags = unstarted.start_kit(f"{KIT}[phones]\nlast_table = 4", RULES + "players = 12")
    unstarted.start_web()
    unstarted.play("1 bell")
    return unstarted


@pytest.fixture
def way(site, network):
    return network(site)


@pytest.fixture
def host(way, open_page):
    return open_page(way, "/host/tables/2", as_host=True)


def scores(site, page):
    panel.all_saved(page)
    return site.status().tables[1].scores


def test_two_hosts_take_back_one_wrong_point(site, host, open_page):
    site.play("2 bunco, 2 seat1, 2 seat2")
    hosts = host, open_page(site, "/host/tables/2", as_host=True)
    for page in hosts:
        panel.scores_are(page, 21, 1)
        panel.fix(page)
    for page in hosts:
        button(page, "Take back Player 6 +1").click()
        assert scores(site, page) == (21, 0)
    shows(hosts[1], "#notice", "Not counted: taking back Player 6 +1.")
    hosts[1].clock.fast_forward(panel.PAST_A_BOUNCE)
    hosts[1].locator("#notice").click()
    shows(hosts[1], "#choice", "taken back already")


def test_fix_works_in_a_browser_with_no_dialog_element(site, host):
    """As in Safari before 15.4."""
    site.play("2 seat1, 2 seat2")
    host.add_init_script(
        "const { prototype } = HTMLDialogElement;"
        "delete prototype.showModal; delete prototype.close; delete window.HTMLDialogElement"
    )
    host.reload()
    panel.scores_are(host, 1, 1)
    panel.fix(host)
    expect(host.locator("#choice")).to_be_in_viewport(ratio=1)
    expect(host.locator("#oops")).to_have_css("pointer-events", "none")
    button(host, "Take back Player 6 +1").click()
    expect(host.locator("#choice")).to_be_hidden()
    expect(host.locator("#oops")).to_have_css("pointer-events", "auto")
    assert scores(site, host) == (1, 0)


def test_of_two_hosts_who_close_the_tables_one_is_refused_and_no_panel_is_lent(
    site, host, way, open_page
):
    site.play("2 seat1, 1 bunco, 1 seat1")
    target = ready(host, CLOSE)
    way.hold()
    tap(open_page(site, "/host", as_host=True), CLOSE)
    target.click()
    way.mend()
    shows(host, "#answer", "they have closed already")
    assert (site.status().lent_to, site.status().tables[2].state) == (None, "tied")


def test_the_tables_close_while_they_are_closing_one_by_one(site, host):
    site.play("3 seat1, 1 bunco, 1 seat1")
    target = ready(host, CLOSE)
    site.play("2 mini, 2 seat1")
    expect(host.locator("#to-go a")).to_have_text(["3"])
    target.click()
    until(lambda: site.status().phase == "waiting")


def test_two_minis_in_a_cut_are_five_and_five(site, host, way):
    way.cut()
    for seat in 1, 2:
        panel.key(host, seat, "Mini 5")
    way.mend()
    assert scores(site, host) == (5, 5)


def test_a_tap_that_is_held_up_shows_at_once_as_waiting(site, host, way):
    way.hold()
    panel.key(host, 1, "+1")
    expect(host.locator(".total.waiting")).to_contain_text("1")
    panel.is_cut_off(host)
    way.mend()
    assert scores(site, host) == (1, 0)


def test_a_tap_in_a_cut_counts_though_she_goes_to_another_table(site, host, way):
    way.cut()
    panel.key(host, 1, "+2")
    host.goto("about:blank")
    way.mend()
    go(host, "/host/tables/3")
    assert scores(site, host) == (2, 0)


def test_a_tap_in_a_cut_that_comes_too_late_is_named_on_her_next_page(site, host, way):
    way.cut()
    panel.key(host, 1, "+2")
    host.goto("about:blank")
    site.play("1 seat1, 2 seat2, 3 seat1, 1 bell hold, 1 bell hold")
    way.mend()
    go(host, "/host")
    shows(host, "#answer", "at table 2: Player 5 +2 (the round was over, so the host is asked")


def test_the_bell_moves_no_button(site, host):
    boxes = panel.boxes(host)
    site.play("1 bunco, 1 seat1")
    shows(host, "#to-go", "to go")
    assert panel.boxes(host) == boxes
    kill(site.daemon)
    shows(host, "#link", "Not live")
    assert panel.boxes(host) == boxes


def test_each_kind_of_triple_has_its_own_button(site, host):
    for label, score in ("Mini 5", 5), ("Low 7", 12), ("Wipe-out", 0):
        panel.key(host, 1, label)
        assert scores(site, host) == (score, 0)


def test_the_grid_says_why_the_room_waits_for_each_table(unstarted, open_page, network):
    unstarted.start_kit(f"{KIT}[phones]\nlast_table = 4", RULES)
    unstarted.start_web()
    unstarted.play("1 bell")
    open_page(way := network(unstarted), unstarted.code_path(4))
    panel.is_heard(unstarted, 4)
    way.cut()
    unstarted.play("3 mini, 1 bunco, 1 seat1")
    host = open_page(unstarted, "/host", as_host=True)
    expect(host.locator(".grid-row header b")).to_have_text(
        ["last roll", "who rolled it?", "no link"]
    )
    host.get_by_role("link", name="Table 4").click()
    shows(host, "#title", "Table 4")


def test_signing_in_while_the_daemon_is_down_names_the_cause_and_costs_no_try(site, open_page):
    page = open_page(site, "/players")
    page.goto("/sign-in")
    kill(site.daemon)
    page.get_by_label("Code").fill("123456")
    button(page, "Sign in").click()
    shows(page, "#answer", "Bunco is not answering.")
    assert {site.post("/sign-in", {"code": "1"}).status for _ in range(8)} == {503}
    site.start_daemon(*site.flags)
    page.goto("about:blank")
    page.goto(f"/sign-in#{site.code()}")
    page.wait_for_url("**/host")


def test_a_right_code_whose_reply_is_lost_still_signs_in(site, open_page):
    def lose_the_reply(route):
        site.request("/sign-in", {"X-Bunco": "1"}, "POST", route.request.post_data)
        route.abort()

    page = open_page(site, "/players")
    page.goto("/sign-in")
    page.route("**/sign-in", lose_the_reply, times=1)
    page.get_by_label("Code").fill(site.code())
    button(page, "Sign in").click()
    page.wait_for_url("**/host")


def test_there_is_no_table_99(site):
    site.parts("/")
    paths = "/host/tables/3", "/host/tables/4", "/host/tables/99", "/host/tables/0", "/tables/101"
    assert [site.request(path, site.as_host()).status for path in paths] == [200, *[404] * 4]
