"""The installed program on Windows CPython, in folders that have a space and an accent.

Wine stands in for Windows, so this shows nothing about a real console, firewall or browser.
"""

import io
import json
import os
import pty
import re
import select
import socket
import subprocess
import tarfile
import termios
import time
from contextlib import contextmanager

import pytest
from PIL import Image

from bunco_hw.config.wiring import KITS
from tests.firmware.rig.repl import Repl
from tests.firmware.test_flash import SHIPPED, files
from tests.support.party import NAMES, NO_DESKTOP, Window, totals
from tests.support.program import ROOT, bunco
from tests.web.rig.site import PATIENCE, until

FOLDER = ROOT / ".venv/windows"
SCRIPTS = FOLDER / "venv/Scripts"
PROGRAM = ["wine", SCRIPTS / "bunco-hw.exe"]
WINE = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox,winedbg.exe,winebrowser.exe=",
    "LC_ALL": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "",
}
ENVIRONMENT = os.environ | NO_DESKTOP | WINE


@pytest.fixture(scope="module", autouse=True)
def wine_server():
    """Wine's own processes start here, or they would keep the first command's pipes open."""
    quietly = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wineserver", "--wait"], env=ENVIRONMENT, timeout=PATIENCE)
    subprocess.run(["wineserver", "--persistent"], env=ENVIRONMENT, check=True, **quietly)
    subprocess.run(["wine", "cmd", "/c", "exit"], env=ENVIRONMENT, check=True, **quietly)
    yield
    subprocess.run(["wineserver", "--kill"], env=ENVIRONMENT)  # only this prefix's


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "Zoë's bunco").mkdir()
    return made


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


def windows(*arguments, status=0, program=PROGRAM, env=ENVIRONMENT):
    """Run a command. Returns its output or, if it is to fail, its error."""
    words = [on_z(it) if isinstance(it, os.PathLike) else str(it) for it in arguments]
    done = subprocess.run(
        [*program, *words], env=env, input=b"", capture_output=True, cwd=FOLDER, timeout=300
    )
    assert done.returncode == status, done.stderr.decode()
    return (done.stderr if status else done.stdout).decode()


def python(code, *arguments):
    return windows("-c", code, *arguments, program=["wine", SCRIPTS / "python.exe"]).strip()


def running_first(code, folder):
    """An environment in which every Python runs this code as it starts."""
    (folder / "sitecustomize.py").write_text(code)
    return ENVIRONMENT | {"PYTHONPATH": on_z(folder)}


def party(state, *flags):
    command = [*PROGRAM, "party", "--state-dir", on_z(state), "--host", "127.0.0.1", *flags]
    return Window(command, WINE, cwd=FOLDER)


@contextmanager
def console(*arguments, env=ENVIRONMENT):
    """A command in a console. Gives its process, a way to type, and a way to wait for some text."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (40, 100))
    settings = termios.tcgetattr(ours)
    settings[0] &= ~termios.ICRNL  # Enter is a carriage return
    termios.tcsetattr(ours, termios.TCSANOW, settings)

    def shows(pattern):
        seen, deadline = "", time.monotonic() + 2 * PATIENCE
        while not re.search(pattern, re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\s", "", seen)):
            assert select.select([ours], [], [], 2 * PATIENCE)[0], seen[-3000:]
            seen += os.read(ours, 65536).decode(errors="replace")
            assert time.monotonic() < deadline, seen[-3000:]

    command = ["setsid", "--ctty", *PROGRAM, *arguments]
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=env, cwd=FOLDER, **ends) as process:
        try:
            yield process, lambda keys: os.write(ours, keys), shows
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_it_is_windows():
    said = python(
        "import sys, locale, bunco_hw; print(sys.platform, locale.getencoding(), bunco_hw)"
    )
    assert re.match(r"win32 cp1252 .*site-packages", said)
    assert re.search(r"(?i)C:\\users\\\w+\\bunco-hw", "".join(windows("party", "--help").split()))


def test_a_newer_sqlite_than_debians_finds_a_sound_file_sound(folder):
    code = """
import sqlite3, sys
from pathlib import Path
from bunco_hw.journal import database
database.write(path := Path(sys.argv[1]), 1, {1: b"{}"})
print(sqlite3.sqlite_version_info >= (3, 53), database.read(path, 1).is_sound)
"""
    assert python(code, folder / "night.sqlite3") == "True True"


def test_a_night_with_a_kill_a_backup_and_a_restore(folder):
    state, elsewhere = folder / "nights", folder / "another laptop"
    here = "--state-dir", state
    with party(state, "--port", 0) as window:
        host = window.host()
        host.invite(rounds=3)
        host.play_round(1)
        assert "already running" in windows("party", *here)
        assert "already running" in windows("restore", folder / "none", *here, status=1)
    until(lambda: _is_closed(host.port))  # the pages end with the window that was killed
    assert "no daemon answers" in windows("status", *here, status=1)

    with party(state) as window:
        assert window.host().url == host.url
        window.press_enter()
        host = window.host()
        host.play_round(2)
        assert "ended" in windows("end-night", *here)
        assert "going on" in windows("go-on", *here)
        host.play_round(3)
        assert json.loads(windows("status", "--json", *here))["phase"] == "finished"

        Image.new("RGB", (64, 48), "red").save(photo := io.BytesIO(), "JPEG")
        headers = host.cookie | {"X-Bunco": "1"}
        sent = host.request("/host/nights/1/photos", headers, "POST", photo.getvalue())
        assert sent.status == 200, sent.text
        for path in "", "host", "host/helpers", "host/history", "host/nights/1", "host/sheet":
            assert b"<title>" in host.page(f"/{path}")
        assert "javascript" in host.request("/static/dom.js").headers["Content-Type"]
        table, backup = host.page("/host/nights/1.csv"), host.page("/host/backup")
        windows("backup", folder / "by command.backup", *here)
        host.quit()
        window.says("Bunco has quit")
        assert window.process.wait(PATIENCE) == 0
        assert "ERROR" not in window.text

    report = windows("report", "--format", "json", *here)
    assert totals(report) == (set(NAMES), 12, 3)
    windows("report", "--output", folder / "résultats.csv", *here)
    assert (folder / "résultats.csv").read_bytes() == table
    assert table.count(b"\r") == table.count(b"\n") == 1 + len(NAMES)
    for command in "report", "history", "people":
        assert "Łucja" in windows(command, *here)

    with party(elsewhere, "--port", 0) as window:
        host = window.host()
        assert "with 1 photo" in host.restore(backup)
        assert host.page("/host/nights/1.csv") == table
    third = "--state-dir", folder / "a third"
    assert "with 1 photo" in windows("restore", folder / "by command.backup", *third)
    assert totals(windows("report", "--format", "json", *third)) == totals(report)
    assert totals(bunco("report", "--format", "json", *third).stdout) == totals(report)  # on Linux


def _is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_control_port_needs_the_secret_from_the_users_own_folder(folder):
    profile = FOLDER / "prefix/drive_c/users"
    before = set(profile.glob("*/**/Temp/bunco-hw/*"))
    with party(folder, "--port", 0) as window:
        window.host()
        (file,) = set(profile.glob("*/**/Temp/bunco-hw/*")) - before
        port, secret = file.read_bytes().split()
        for sent, is_answered in (secret, True), (b"0" * len(secret), False):
            with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as client:
                client.sendall(sent + b'{"type":"status"}\n')
                try:
                    assert bool(client.recv(100)) == is_answered
                except ConnectionResetError:
                    assert not is_answered


def test_an_old_journal_is_upgraded_and_a_damaged_one_is_mended(folder):
    with tarfile.open(ROOT / "tests/fixtures/format-2-folder.tar.xz") as old:
        old.extractall(folder, filter="data")
    here = "--state-dir", next(folder.rglob("journal.sqlite3")).parent
    history = windows("history", "--json", *here)
    windows("people", "set", "Zed", "member", "--new", *here)
    first, twin = sorted(here[1].glob("**/group.sqlite3"))
    first.write_bytes(b"ruined" * 1000)
    assert "was damaged" in windows("people", "set", "Yan", "member", "--new", *here)
    twin.write_bytes(b"ruined" * 1000)
    assert {"Zed", "Yan"} <= set(re.findall(r"\w+", windows("people", *here)))
    assert (
        json.loads(windows("history", "--json", *here))["nights"] == json.loads(history)["nights"]
    )


def test_a_twin_that_is_open_can_be_set_aside(folder):
    code = """
import sys
from pathlib import Path
from bunco_hw.journal.copies import Side
from bunco_hw.journal.store import _OpenFiles
twins = _OpenFiles(Path(sys.argv[1], "journal"), Side.TWIN)
twins.replace(1, {}, keep_old=False)
twins.append(1, {1: b"{}"})
twins.set_aside(1)
print(twins.path(1).exists())
"""
    assert python(code, folder) == "False"


def test_a_file_that_takes_too_much_memory_is_refused():
    code = """
from bunco_hw.errors import BadInputError
from bunco_hw.isolated import run_isolated
try:
    run_isolated("It", exec, "held = [str(number) for number in range(10_000_000)]")
except BadInputError as error:
    print(error)
"""
    assert "takes too much memory" in python(code)


def test_demo_and_replay_print_what_they_do_on_linux(folder):
    (presses := folder / "presses.txt").write_bytes(b"0 1 bell\r\n5 1 seat1\r\n")
    on_linux = bunco("replay", presses, "--json").stdout
    assert json.loads(windows("replay", presses, "--json")) == json.loads(on_linux)
    (short := folder / "party.toml").write_text("sets = 1\n")
    demo = "demo", "--fast", "--seed", 1, "--party", short
    assert re.findall(r"\w+", windows(*demo)) == re.findall(r"\w+", bunco(*demo).stdout)


def test_the_demo_is_played_from_the_keyboard(folder):
    # Wine's console takes no keys from its terminal until a program has read or peeked once.
    peek = """
from ctypes import create_string_buffer as room, windll
windll.kernel32.PeekConsoleInputW(windll.kernel32.GetStdHandle(-10), room(20), 1, room(4))
"""
    with console("demo", "--play", env=running_first(peek, folder)) as (process, type_, shows):
        shows("yourkeys")
        type_(b" ")
        shows("BELL")
        type_(b"q")
        shows("round1of24")
        assert process.wait(PATIENCE) == 0


def test_ctrl_c_in_a_console_quits_a_party(folder):
    flags = "--state-dir", on_z(folder), "--host", "127.0.0.1", "--port", "0"
    with console("party", *flags) as (process, type_, shows):
        shows("Ctrl-C")
        type_(b"\r")
        shows("Enterforanother")
        type_(b"\x03")
        shows("Buncohasquit")
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    "command",
    [
        ["doctor"],
        ["card"],
        ["selftest"],
        ["silence", "--wiring", KITS / "head-table.toml"],
        ["run", "--wiring", KITS / "head-table.toml"],
        ["run", "--wiring", KITS / "hall-radio.toml"],
    ],
)
def test_what_needs_a_pi_says_so(command):
    assert re.fullmatch(r"bunco-hw: .* needs a Raspberry Pi\. .*\n", windows(*command, status=1))


def test_a_board_on_a_com_port_is_flashed(folder):
    # Wine 8 lacks a function that pyserial needs to list ports, so the list is made empty.
    no_list = "types.SimpleNamespace(comports=lambda _: [])"
    patch = f"import sys, types; sys.modules['serial.tools.list_ports_windows'] = {no_list}"
    (flash := folder / "flash").mkdir()
    (port := FOLDER / "prefix/dosdevices/com77").unlink(missing_ok=True)
    env = running_first(patch, folder)
    with Repl().plug_in(flash, port):
        windows("station", "flash", "--port", "COM77", "--table", 12, env=env)
    port.unlink()
    assert files(flash) == SHIPPED | {"table.txt": b"12"}
    said = windows("station", "flash", "--port", "COM77", status=1, env=env)
    assert "the firmware was not copied" in said
