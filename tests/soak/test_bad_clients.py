"""Clients that misuse the control socket of a real daemon, while an honest one plays."""

import contextlib
import resource
import select
import socket
from random import Random

import pytest

from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskPress, AskStatus
from bunco_hw.control.server import MAX_REQUEST_BYTES
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button
from bunco_hw.game.reading.status import Status
from bunco_hw.platforms.socket_file import SOCKET_NAME
from tests.soak.rig.forks import PATIENCE
from tests.soak.rig.size import report, size
from tests.support.program import require

PRESS = b'{"type":"press","table":3,"button":"seat1"}'
JUNK = [
    b"",
    b"null",
    b"{}",
    b"\xff\xfe\x00",
    b"[" * 4000,
    b'{"a":' * 800,
    b'{"type":"reboot"}',
    b'{"type":"\xff"}',
    PRESS[:-1],
    PRESS + PRESS,
    PRESS.replace(b"3", b'"3"'),
    PRESS.replace(b"3", b"1e999"),
    PRESS.replace(b"seat1", b"seat5"),
    b" " * MAX_REQUEST_BYTES + PRESS,
    b" " * 5_000_000 + PRESS,
]
OPEN_FILES = 1024  # the limit that systemd gives a service


class Socket(contextlib.ExitStack):
    def __init__(self, daemons):
        super().__init__()
        self._state_dir = daemons.state_dir
        self.daemon = daemons.start()
        resource.prlimit(self.daemon.pid, resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        self.press(1, Button.BELL)

    def connect(self, sending=b""):
        client = self.enter_context(socket.socket(socket.AF_UNIX))
        with contextlib.chdir(self._state_dir):
            client.connect(SOCKET_NAME)  # with no timeout yet, this waits for room in the backlog
        client.settimeout(PATIENCE)
        with contextlib.suppress(ConnectionError):
            client.sendall(sending)
        return client

    def press(self, table, button):
        assert ask(self._state_dir, AskPress(table, button), Outcome).refusal is None

    def check_that_play_goes_on(self):
        self.press(2, Button.SEAT1)
        status = ask(self._state_dir, AskStatus(), Status)
        assert [table.scores for table in status.tables] == [(0, 0), (1, 0), (0, 0)]
        self.press(2, Button.UNDO)

    def check_that_it_stops_cleanly(self):
        self.daemon.terminate()
        _, log = self.daemon.communicate(timeout=PATIENCE)
        assert (self.daemon.returncode, "Traceback" in log) == (0, False), log


def reply_to(client):
    with client, contextlib.suppress(ConnectionError):
        return client.recv(4096)
    return b""


def hung_up(client):
    poll = select.poll()
    poll.register(client, select.POLLIN)
    return bool(poll.poll(0))


@pytest.fixture
def control(daemons):
    with Socket(daemons) as opened:
        yield opened


def test_junk_and_oversized_requests_are_hung_up_on(control):
    chance = Random(1)
    junk = JUNK + [chance.randbytes(chance.randrange(9000)) for _ in range(size(50, 5000))]
    for request in junk:
        assert reply_to(control.connect(request + b"\n")) == b"", request[:50]
    control.check_that_play_goes_on()
    control.check_that_it_stops_cleanly()
    report("Junk and oversized requests", {"hung up on": len(junk)})


def test_clients_that_leave_before_the_reply_stop_nothing(control):
    for _ in range(count := size(50, 5000)):
        control.connect(b'{"type":"status"}\n').close()
    control.check_that_play_goes_on()
    control.check_that_it_stops_cleanly()
    report("Clients that leave early", {"clients": count})


def test_stalled_clients_delay_nobody(control):
    stalled = [control.connect(sent) for sent in (b"", b"{", PRESS[:-1]) * 2]
    control.check_that_play_goes_on()
    assert not any(map(hung_up, stalled)), "play waited for them to time out"
    control.check_that_it_stops_cleanly()
    report("Stalled clients", {"overtaken": len(stalled)})


def test_more_silent_clients_than_the_daemon_has_files_delay_nobody(control):
    waves, each = size(1, 20), 2 * OPEN_FILES
    limits = _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    require(most >= 2 * each, f"leave to open {2 * each} files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    control.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
    for _ in range(waves):
        crowd = [control.connect() for _ in range(each)]
        control.check_that_play_goes_on()
        assert not all(map(hung_up, crowd)), "play waited for them to time out"
        for client in crowd:
            client.close()
    control.check_that_it_stops_cleanly()
    report("Crowds", {"silent clients": waves * each, "at a time": each})
