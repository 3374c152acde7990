"""The shipped units: as systemd's analysers see them, and installed under a real systemd."""

import gzip
import json
import shutil
import subprocess
import tarfile

import pytest

from bunco_hw.isolated import MAX_MEMORY
from tests.support.installer import PERSON, write_files
from tests.support.machine import Machine, wait_for
from tests.support.program import ROOT, Daemons, bunco, require

SERVICE = ROOT / "systemd/bunco-hw.service"
WEB = "bunco-hw-web.service"
UNITS = sorted([*SERVICE.parent.glob("*.service"), *SERVICE.parent.glob("*.path")])
INSTALL = "/opt/clone/systemd/install.sh"
WIRING = "/etc/bunco-hw/wiring.toml"
PARTY = "/boot/firmware/bunco-party.toml"


def analyze(*args):
    require(shutil.which("systemd-analyze"), "systemd-analyze")
    return subprocess.run(["systemd-analyze", *args], capture_output=True, text=True)


def test_the_units_verify(tmp_path):
    # verify insists that the program exists.
    write_files(tmp_path, {"bunco-hw": "#!/bin/sh\n"})
    for unit in UNITS:
        text = unit.read_text().replace("/opt/bunco-hw/venv/bin", str(tmp_path))
        text = text.replace("/opt/bunco-hw", str(SERVICE.parent))
        (tmp_path / unit.name).write_text(text)
    done = analyze("verify", "--recursive-errors=no", *(tmp_path / unit.name for unit in UNITS))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("unit", [SERVICE.name, WEB])
def test_a_service_is_exposed_no_more_than_2_5(unit):
    done = analyze("security", "--offline=true", "--threshold=25", SERVICE.with_name(unit))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A machine on which round 2 is being played."""
    with Machine() as machine:
        machine.boot(tmp_path_factory.mktemp("machine"))
        machine.do(INSTALL, "one-table")
        machine.do("systemctl", "start", "multi-user.target")  # as the next boot would
        machine.wait_for("SubState", "running")
        for press in "bell", "seat1", "bell --hold", "bell --hold", "bell", "seat2":
            as_person(machine, "bunco-hw", "press", "1", *press.split())
        yield machine


@pytest.fixture
def machine(installed):
    installed.do("systemctl", "start", "bunco-hw")
    installed.path("/run/log").write_text("")
    return installed


def as_person(machine, *command):
    return machine.do(
        "setpriv", f"--reuid={PERSON}", f"--regid={PERSON}", "--init-groups", *command
    )


def status(machine):
    return json.loads(as_person(machine, "bunco-hw", "status", "--json"))


def test_it_runs_unprivileged_and_answers_the_person_who_installed_it(machine):
    night = status(machine)
    assert (night["round"], night["tables"][0]["scores"], night["faults"]) == (2, [0, 1, 0, 0], [])
    process = machine.path(f"/proc/{machine.show('MainPID')}")
    assert process.stat().st_uid != 0
    assert "CapEff:\t0000000000000000" in (process / "status").read_text()


def test_nobody_else_may_press(machine):
    stranger = ["setpriv", "--reuid=1001", "--regid=1001", "--clear-groups"]
    done = machine.run(*stranger, "bunco-hw", "press", "1", "seat1")
    assert done.returncode == 1
    assert "may not use" in done.stderr


@pytest.mark.parametrize(
    ("signal", "result"), [("STOP", "watchdog"), ("KILL", "signal"), ("TERM", "success")]
)
def test_it_is_silenced_and_comes_back_in_the_same_round(machine, signal, result):
    before, restarts = status(machine), int(machine.show("NRestarts"))
    machine.do("systemctl", "kill", "--kill-who=main", f"--signal={signal}", "bunco-hw")
    machine.wait_for("NRestarts", str(restarts + 1))
    machine.wait_for("SubState", "running")
    assert f"bunco-hw silence {result}\n" in machine.log()
    assert status(machine) == before


def test_a_healthy_daemon_keeps_feeding_the_watchdog(machine):
    assert "\nWatchdogSec=10\n" in SERVICE.read_text()  # here a drop-in shortens it
    pid, fed = machine.show("MainPID"), set()
    wait_for(lambda: fed.add(machine.show("WatchdogTimestampMonotonic")) or len(fed) > 2)
    assert machine.show("MainPID") == pid


def test_a_wrong_wiring_file_stops_it_without_a_loop(machine, request):
    wiring = machine.path(WIRING)
    good = wiring.read_text()
    request.addfinalizer(lambda: wiring.write_text(good))
    wiring.write_text(good.replace("pin = 17", "pin = 99"))
    assert machine.run("systemctl", "restart", "bunco-hw").returncode != 0
    machine.wait_for("SubState", "failed")  # a loop would be in auto-restart
    assert machine.show("ExecMainStatus") == "2"
    assert machine.log().count("bunco-hw run") == 1
    assert "bell.pin" in machine.log()


def test_a_wrong_party_file_is_only_a_warning(machine, request):
    party = machine.path(PARTY)
    good = party.read_text()
    request.addfinalizer(lambda: machine.do("systemctl", "stop", "bunco-hw"))
    request.addfinalizer(lambda: party.write_text(good))
    party.write_text("sets = many")
    machine.do("systemctl", "restart", "bunco-hw")
    assert "party" in " ".join(status(machine)["faults"])


def test_it_resumes_on_a_read_only_sd_card(machine, request):
    before = status(machine)
    machine.do("systemctl", "stop", "bunco-hw")
    machine.do("mount", "-o", "remount,ro", "/")
    request.addfinalizer(lambda: machine.do("systemctl", "stop", "bunco-hw"))
    request.addfinalizer(lambda: machine.do("mount", "-o", "remount,rw", "/"))
    machine.do("systemctl", "start", "bunco-hw")
    assert f"ready night=1 round={before['round']} playing" in machine.log()


def test_the_power_off_file_powers_off(machine):
    assert machine.show("ActiveState", "poweroff.target") == "inactive"
    daemon_user = ["setpriv", "--reuid=bunco-hw", "--regid=bunco-hw", "--clear-groups"]
    machine.do(*daemon_user, "touch", "/run/bunco-hw/power-off")
    machine.wait_for("ActiveState", "active", "poweroff.target")  # a stub, which does nothing


@pytest.fixture
def web(machine):
    machine.do(INSTALL, "--web")
    wait_for(lambda: "QR code" in page(machine, "/"), machine.log)
    yield machine
    machine.do(INSTALL, "--no-web")
    assert (machine.show("LoadState", WEB), machine.show("MainPID", WEB)) == ("not-found", "0")


def page(machine, *path_and_code):
    return machine.python(ROOT / "tests/support/phone.py", *path_and_code)


def history(machine):
    return page(machine, "/host/history", as_person(machine, "bunco-hw", "code").strip())


def test_the_web_service_reads_the_journal_but_cannot_write_beside_it(web):
    assert "Night 1," in history(web)
    pid = web.show("MainPID", WEB)
    process, daemon = web.path(f"/proc/{pid}"), web.path(f"/proc/{web.show('MainPID')}")
    uid = process.stat().st_uid
    assert uid not in (0, daemon.stat().st_uid)
    assert "CapEff:\t0000000000000000" in (process / "status").read_text()

    as_it = ["nsenter", f"--target={pid}", "--mount", "setpriv", f"--reuid={uid}"]
    as_it += ["--regid=bunco-hw", "--clear-groups"]
    web.do(*as_it, "touch", "/var/cache/bunco-hw-web/scratch")
    for path in "/var/lib/bunco-hw/journal/first", "/var/lib/bunco-hw", "/run/bunco-hw":
        assert web.run(*as_it, "test", "-w", path).returncode == 1


@pytest.mark.long
def test_each_service_outlives_the_other(web):
    for victim, other in (WEB, SERVICE.name), (SERVICE.name, WEB):
        pid, restarts = web.show("MainPID", other), int(web.show("NRestarts", victim))
        web.do("systemctl", "kill", "--kill-who=main", "--signal=KILL", victim)
        web.wait_for("NRestarts", str(restarts + 1), victim)
        web.wait_for("SubState", "running", victim)
        wait_for(lambda: "Night 1," in history(web), web.log)
        assert web.show("MainPID", other) == pid


def test_an_upgrade_restarts_it_in_the_same_round(machine):
    before, pid = status(machine), machine.show("MainPID")
    machine.do(INSTALL)
    assert machine.show("MainPID") not in ("0", pid)
    assert status(machine) == before


def test_uninstalling_stops_it_and_installing_again_finds_the_night(machine):
    before = status(machine)
    machine.do(INSTALL, "--uninstall")
    assert "bunco-hw silence success" in machine.log()
    assert (machine.show("LoadState"), machine.show("MainPID")) == ("not-found", "0")
    machine.do(INSTALL)
    machine.do("systemctl", "start", "bunco-hw")
    assert status(machine) == before


@pytest.mark.long
def test_the_page_restores_a_backup_and_neither_service_restarts(web, tmp_path):
    assert web.show("OOMPolicy", WEB) == "continue"  # or the child's death would stop the pages
    with Daemons(tmp_path / "another-kit") as other:
        other.start()
        other.play("1 bell, 1 seat1")
        for command in ["end-night"], ["backup", backup := tmp_path / "backup"]:
            assert bunco(*command, "--state-dir", other.state_dir).returncode == 0
    as_person(web, "bunco-hw", "end-night")
    pids = web.show("MainPID"), web.show("MainPID", WEB)

    said = page(web, "/host/history", as_person(web, "bunco-hw", "code").strip(), backup)

    assert ("The backup is restored" in said, "Night 1," in said) == (True, True), said
    assert (status(web)["round"], status(web)["faults"]) == (1, [])  # this kit was in round 2
    assert (web.show("MainPID"), web.show("MainPID", WEB)) == pids


def test_the_sandbox_lets_an_uploads_reader_lower_its_own_limit(web, tmp_path):
    # This fits in the unit's own limit, and would then be refused as no backup.
    (member := tmp_path / "contents.json.gz").write_bytes(gzip.compress(bytes(MAX_MEMORY)))
    with tarfile.open(backup := tmp_path / "backup", "w") as tar:
        tar.add(member, member.name)
    web.run("bunco-hw", "end-night")  # unless it has ended already
    said = page(web, "/host", as_person(web, "bunco-hw", "code").strip(), backup)
    assert "takes too much memory" in said
