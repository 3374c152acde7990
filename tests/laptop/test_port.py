import socket

import pytest

from bunco_hw.laptop import port
from bunco_hw.laptop.port import choose_port, remember_port

HOST = "127.0.0.1"


@pytest.fixture
def ports(monkeypatch):
    """The usual ports, of which another program has the first, and one more that is free."""
    with socket.create_server((HOST, 0)) as other:
        with socket.create_server((HOST, 0)) as one, socket.create_server((HOST, 0)) as two:
            taken, *free = (each.getsockname()[1] for each in (other, one, two))
        monkeypatch.setattr(port, "USUAL", [taken, free[0]])
        monkeypatch.setattr(port, "LINGER_SECONDS", 0.0)
        yield taken, *free


def test_the_last_port_comes_first_and_then_the_first_that_is_free(tmp_path, ports):
    taken, usual, last = ports
    assert choose_port(tmp_path, HOST) == usual
    remember_port(tmp_path, last)
    assert choose_port(tmp_path, HOST) == last
    remember_port(tmp_path, taken)
    assert choose_port(tmp_path, HOST) == usual


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"70000", b"-1"])
def test_a_spoiled_file_is_ignored(tmp_path, ports, content):
    (tmp_path / port.FILE_NAME).write_bytes(content)
    assert choose_port(tmp_path, HOST) == ports[1]
