"""Restoring a backup from the host's page, with the real daemon and web processes."""

import gzip
import html
import io
import json
import re
import secrets
import shutil
import subprocess
import tarfile
from random import Random

import pytest
from playwright.sync_api import expect

from bunco_hw.control.protocol import AskAction, AskAddPhoto
from bunco_hw.errors import BuncoError
from bunco_hw.game import actions
from bunco_hw.journal import photos, uploaded
from bunco_hw.journal.archive import archive
from bunco_hw.journal.backup import back_up
from tests.support.program import ROOT, bunco
from tests.web.rig.pages import go
from tests.web.rig.site import Client, Site, kill, until

NAME = "0123456789abcdef"
PAGE = f"/host/restore?upload={NAME}"


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Another kit's: two nights, and enough photos that it takes several parts to send."""
    folder = tmp_path_factory.mktemp("old-kit")
    with Site(folder) as old:
        old.start_daemon()
        name_player_1(old, "Rosalind")
        for night in 1, 2:
            old.play("1 bell, 1 seat1")
            old.tell(AskAction(actions.EndNight()))
            old.tell(AskAddPhoto(night, Random(night).randbytes(photos.MAX_BYTES)))
            old.tell(AskAction(actions.BeginNight()))
        back_up(old.state_dir, path := folder / "bunco-night-3.backup")
    return path


def send(site, host, content, name=NAME):
    """As restore.js does. Returns the last reply."""
    for offset in range(0, len(content) or 1, uploaded.PART_BYTES):
        path = f"/host/restore/part?upload={name}&size={len(content)}&offset={offset}"
        part = content[offset : offset + uploaded.PART_BYTES]
        reply = site.request(path, host | {"X-Bunco": "1"}, "POST", part)
    return reply


def say_yes(site, host, page):
    """Tap the button on a page that has been loaded. Returns the page that follows."""
    accepted = html.unescape(re.search(r'data-accepted="(.*?)"', page)[1])
    form = {"upload": NAME, "accepted": accepted}
    until(lambda: site.post("/host/restore", form, host).status == 200)
    return site.request(PAGE, host).text


def preview(site, host, content):
    assert send(site, host, content).status == 200
    return site.request(PAGE, host).text


def name_player_1(site, name):
    assert bunco("name", 1, name, "--state-dir", site.state_dir).returncode == 0


def try_a_round(site):
    site.play("1 bell, 1 seat2")
    site.tell(AskAction(actions.EndNight()))


@pytest.mark.long
def test_a_fresh_kit_leads_the_host_through_it_and_every_screen_follows(site, open_page, backup):
    other_host, tv = site.as_host(), open_page(site, "/")
    players, page = open_page(site, "/players"), open_page(site, "/host", as_host=True)
    page.get_by_role("link", name="Restore a backup").click()
    page.get_by_label("The backup file").set_input_files(backup)
    expect(page.locator("main")).to_contain_text("The backup has 2 nights of play")
    expect(page.get_by_role("listitem").last).to_have_text("2 photos")
    assert site.status().night == 1

    page.get_by_role("button", name="Restore it").click()
    expect(page.locator("main")).to_contain_text("with 2 photos. The kit now has 2 nights.")
    for screen in tv, players:
        expect(screen.locator("body")).to_contain_text("Rosalind")
    page.get_by_role("link", name="See the history").click()
    expect(page.locator("a.night")).to_have_count(2)
    assert site.request("/host", other_host).status == 401
    until(lambda: not (site.state_dir / uploaded.FOLDER_NAME).exists())

    kill(site.daemon)
    site.start_daemon()
    go(page, "/host/history")
    expect(page.locator("a.night")).to_have_count(2)  # she is still signed in
    site.play("1 bell, 1 seat1")
    assert (site.status().night, site.status().round) == (3, 1)


def test_a_trial_round_is_ended_and_set_aside_from_the_page(site, open_page, backup):
    site.play("1 bell, 1 seat2")
    page = open_page(site, "/host/restore", as_host=True)
    page.get_by_role("button", name="End the night now").click()
    page.get_by_label("The backup file").set_input_files(backup)
    expect(page.locator("main")).to_contain_text("Replace everything on this kit?")
    page.get_by_role("button", name="Yes, replace everything").click()
    expect(page.locator("main")).to_contain_text("The kit now has 2 nights.")
    with archive(site.state_dir / "replaced-1") as set_aside:
        assert set_aside.latest().night.rounds_started == 1


def test_a_kit_with_only_typed_names_takes_it(site, backup):
    name_player_1(site, "Trudy")
    host = site.as_host()
    assert "now has 2 nights" in say_yes(site, host, preview(site, host, backup.read_bytes()))
    assert "Rosalind" in str(site.status())


def test_nothing_is_sent_or_restored_during_a_round(site, backup):
    host = site.as_host()
    preview(site, host, backup.read_bytes())
    site.play("1 bell")
    form = {"upload": NAME, "accepted": "null"}
    for reply in site.post("/host/restore", form, host), send(site, host, b"x", "f" * 16):
        assert (reply.status, "a round is being played" in reply.text) == (409, True)


def test_a_yes_covers_only_what_was_asked(site, backup):
    host = site.as_host()
    page = preview(site, host, backup.read_bytes())
    try_a_round(site)
    assert "has changed since you were asked" in say_yes(site, host, page)
    assert (site.status().night, photos.by_night(site.state_dir)) == (1, {})


def test_a_damaged_backup_is_a_question(site, backup):
    with tarfile.open(backup) as tar:
        cut = tar.getmembers()[-1].offset_data + 1000
    host = site.as_host()
    page = preview(site, host, backup.read_bytes()[:cut])
    assert ("has lost some of its photos" in page, "Restore what is left" in page) == (True, True)
    assert "lacked some of its photos" in say_yes(site, host, page)
    assert list(photos.by_night(site.state_dir)) == [1]


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_formats_backup(site, version):
    host, old = site.as_host(), ROOT / f"tests/fixtures/format-{version}.sqlite3"
    page = preview(site, host, old.read_bytes())
    nights = re.search(r"The backup</b> has (\d+) night", page)[1]
    assert f"now has {nights} night" in say_yes(site, host, page)


def tar_of(name, content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as tar:
        (member := tarfile.TarInfo(name)).size = len(content)
        tar.addfile(member, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: b"", "not a Bunco backup"),
        (lambda: b"Ann\nBea\n", "not a Bunco backup"),
        (lambda: tar_of("contents.json.gz", gzip.compress(b'{"format": 99}')), "a newer kit"),
        (lambda: tar_of("contents.json.gz", gzip.compress(bytes(190 * 10**6), 1)), "much memory"),
    ],
    ids=["empty", "text", "newer", "huge"],
)
def test_what_cannot_be_restored_has_no_button(shared_site, content, said):
    host, name = shared_site.as_host(), secrets.token_hex(8)
    assert send(shared_site, host, content(), name).status == 200
    page = shared_site.request(f"/host/restore?upload={name}", host).text
    assert (said in page, 'id="restore"' in page) == (True, False)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (f"upload={NAME}&size=2000000001&offset=0", "over the limit of 2,000 MB"),
        (f"upload={NAME}&size=9&offset=5", "interrupted"),
        ("upload=../journal/first/group&size=1&offset=0", "not an upload's name"),
        (f"upload={NAME}&size=1&offset=-1", "not complete"),
    ],
)
def test_a_wrong_part_is_refused(shared_site, query, said):
    headers = shared_site.as_host() | {"X-Bunco": "1"}
    assert said in shared_site.request(f"/host/restore/part?{query}", headers, "POST", b"x").text


def test_it_needs_room_and_a_part_may_be_repeated(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=700 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(BuncoError, match="needs 702 MB free on the disk, which has 700 MB"):
        uploaded.add_part(tmp_path, NAME, 101 * 10**6, 0, b"ab")
    for offset, part in (0, b"ab"), (2, b"cd"), (0, b"ab"), (2, b"cd"):
        uploaded.add_part(tmp_path, NAME, 4, offset, part)
    assert uploaded.path_of(tmp_path, NAME).read_bytes() == b"abcd"


def test_after_a_power_cut_the_page_asks_for_the_file_again(site, backup):
    host = site.as_host()
    page = preview(site, host, backup.read_bytes())
    kill(site.daemon)
    site.start_daemon()
    until(lambda: not (site.state_dir / uploaded.FOLDER_NAME).exists())
    assert "Choose it again" in say_yes(site, host, page)


def test_a_restore_that_fails_is_told_and_the_game_goes_on(site, backup):
    host = site.as_host()
    page = preview(site, host, backup.read_bytes())
    (site.state_dir / "journal.partial").touch()  # where the restore needs a folder
    assert "did not finish" in say_yes(site, host, page)
    site.play("1 bell")
    assert (site.status().night, site.status().round) == (1, 1)


def test_under_run_web_the_pages_stay_at_their_address(unstarted, backup):
    unstarted.start_daemon("--web", "--host", "127.0.0.1", "--port", "0", stdout=subprocess.PIPE)
    tv = next(line for line in unstarted.daemon.stdout if line.startswith("TV:"))
    Client.__init__(unstarted, tv.split()[-1])
    host = unstarted.as_host()
    page = preview(unstarted, host, backup.read_bytes())
    assert "now has 2 nights" in say_yes(unstarted, host, page)
    until(lambda: "Rosalind" in json.dumps(unstarted.parts("/players")))
