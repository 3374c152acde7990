import os
import socket
from contextlib import closing

import pytest

from bunco_hw.control import address


@pytest.fixture
def listener(tmp_path):
    """Bound as on a read-only SD card, where the socket's file cannot be made."""
    (tmp_path / address.SOCKET_NAME).mkdir()
    with socket.socket(socket.AF_UNIX) as listening:
        address.bind(listening, tmp_path)
        listening.listen()
        yield listening


def test_a_folder_that_takes_no_socket_still_has_one(listener, tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX) as client:
        address.connect(client, tmp_path)
        with closing(listener.accept()[0]) as accepted:
            assert address.admits(accepted, tmp_path)
            stranger = os.geteuid() + 4321, {tmp_path.stat().st_gid + 4321}
            monkeypatch.setattr(address, "_peer", lambda _: stranger)
            assert not address.admits(accepted, tmp_path)


def test_a_strangers_socket_of_that_name_is_not_the_daemon(listener, tmp_path, monkeypatch):
    monkeypatch.setattr(address, "_peer", lambda _: (os.geteuid() + 4321, set()))
    with socket.socket(socket.AF_UNIX) as client, pytest.raises(ConnectionRefusedError):
        address.connect(client, tmp_path)
