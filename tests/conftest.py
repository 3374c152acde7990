import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, settings

from bunco_hw.cli.main import main
from tests.support.program import ROOT, Daemons
from tests.support.room import Room

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def open_room(tmp_path, monkeypatch):
    """Opens the real daemon on mock pins in virtual time. A second call is a restart."""
    rooms = []

    def open_(*args, state="state", **kwargs):
        if rooms:
            rooms.pop().close()
        rooms.append(Room(tmp_path / state, *args, **kwargs))
        # Its loop stands still while a command runs, so it could not answer on its socket.
        monkeypatch.setattr("bunco_hw.cli.backup.ask", lambda *_: rooms[0].status)
        return rooms[0]

    yield open_
    for room in rooms:
        room.close()


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture
def daemons(tmp_path):
    with Daemons(tmp_path / "state") as started:
        yield started


@pytest.fixture
def date_of_the_fixtures(monkeypatch):
    """Stops the date before any was made, or a daemon would find its night left open."""
    monkeypatch.setattr("time.time", lambda: 1_798_000_000)


@pytest.fixture
def write(tmp_path):
    def write_(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with the wheel unpacked in it, and no checkout beside it."""
    folder = tmp_path_factory.mktemp("wheel")
    source, site = folder / "source", folder / "site"
    ignored = shutil.ignore_patterns(".*", "tests", "build", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, source, ignore=ignored)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.rmtree(source)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    return site


@pytest.fixture
def command(tmp_path, capsys):
    """Runs a command on the state folder. Returns its output or, if it is to fail, its error."""

    def command_(*arguments, state="state", status=0):
        assert main([*map(str, arguments), "--state-dir", str(tmp_path / state)]) == status
        return capsys.readouterr()[status != 0]

    return command_


@pytest.fixture
def set_host_code(monkeypatch, write):
    """Gives the SD card this code, for any daemon that starts after the first call."""

    def set_(code):
        secrets = {"hotspot_name": "Bunco", "hotspot_password": "dice", "host_code": code}
        monkeypatch.setenv("BUNCO_SECRETS", str(write("secrets.json", json.dumps(secrets))))

    return set_
