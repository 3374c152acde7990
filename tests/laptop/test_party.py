"""`bunco-hw party`, as a command."""

import os
import signal
import socket
import sys
from pathlib import Path

from bunco_hw.laptop.port import remember_port
from tests.support.party import LINK, NAMES, Host, Window, redirect_from, totals
from tests.support.program import PROGRAM, bunco
from tests.web.rig.site import PATIENCE, until


def party(state_dir, *flags, program=PROGRAM, **options):
    command = [*program, "party", "--state-dir", state_dir, "--host", "127.0.0.1", *flags]
    return Window(command, **options)


def answers(host):
    try:
        return host.request("/host/more", host.cookie).status == 200
    except ConnectionError:
        return False


def test_an_installed_wheel_plays_a_night_through_every_mishap(installed, tmp_path, write):
    state, opened = tmp_path / "Zoë's 100% bunco?", tmp_path / "opened"
    browser = write("browser", f'#!/bin/sh\necho "$1" >>"{opened}"\n')
    browser.chmod(0o755)
    env = {"PYTHONPATH": str(installed), "BROWSER": str(browser)}
    check = "import bunco_hw.cli.main as it; assert '/site/' in it.__file__; exit(it.main())"
    options = {"program": [sys.executable, "-c", check], "env": env, "cwd": tmp_path}

    def host_in_the_browser(count):
        until(lambda: opened.exists() and opened.read_text().count("\n") == count)
        return Host(*redirect_from(opened.read_text().split()[-1]).split("sign-in#"))

    with party(state, "--port", 0, **options) as window:
        host = host_in_the_browser(1)
        spent = {"code": window.says(LINK)[2]}  # the link that the browser has opened
        assert [host.post("/sign-in", spent, it).status for it in (host.cookie, {})] == [200, 403]
        assert state.stat().st_mode & 0o077 == 0
        host.invite(rounds=2)
        host.play_round(1)

        with party(state, **options) as second:
            second.says("already running")
            assert host_in_the_browser(2).url == host.url
            assert second.process.wait(PATIENCE) == 0

        tasks = Path(f"/proc/{window.process.pid}/task")
        (pages,) = (it for each in tasks.glob("*/children") for it in each.read_text().split())
        os.kill(int(pages), signal.SIGKILL)
        window.says("the pages stopped with status -9, and will be back in a few seconds")
        until(lambda: answers(host))

    # That window was killed. The same command takes the same port, and the host is still signed in.
    with party(state, **options, start_new_session=True) as window:
        window.says("Ctrl-C")
        until(lambda: answers(host))
        host.play_round(2)
        sign_in_page = host.request("/sign-in").text
        assert "press <b>Enter</b>" in sign_in_page
        assert "bunco-hw code" not in sign_in_page
        window.press_enter()
        assert window.host().url == host.url
        os.killpg(window.process.pid, signal.SIGINT)
        window.says("Bunco has quit")
        assert window.process.wait(PATIENCE) == 0
        assert "ERROR" not in window.text
    assert not answers(host)
    report = bunco("report", "--format", "json", "--state-dir", state).stdout
    assert totals(report) == (set(NAMES), 8, 2)


def test_a_port_that_was_asked_for_and_is_taken_is_an_error(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as other,
        party(tmp_path, "--port", other.getsockname()[1]) as window,
    ):
        window.says("^bunco-hw: cannot listen on .* Try another --port")
        assert window.process.wait(PATIENCE) == 1


def test_a_daemon_that_is_no_party_keeps_its_folder(daemons):
    daemons.start()
    with party(daemons.state_dir, "--port", 0) as window:
        window.says("^bunco-hw: another bunco-hw is already running")
        assert window.process.wait(PATIENCE) == 1


def test_it_says_when_last_times_port_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        remember_port(tmp_path, taken := other.getsockname()[1])
        with party(tmp_path, "--port", 0) as window:
            window.says(f"changed from port {taken}, so each table must scan its code again")
