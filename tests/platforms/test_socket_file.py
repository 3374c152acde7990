import os
from contextlib import closing

import pytest

from bunco_hw.platforms import socket_file


@pytest.fixture
def listener(tmp_path):
    """Bound as on a read-only SD card, where the socket's file cannot be made."""
    (tmp_path / socket_file.SOCKET_NAME).mkdir()
    with socket_file.listening(tmp_path) as (listening, _):
        yield listening


def test_a_folder_that_takes_no_socket_still_has_one(listener, tmp_path, monkeypatch):
    with socket_file.connect(tmp_path, 1, wait=True), closing(listener.accept()[0]) as accepted:
        assert socket_file.admits(accepted, tmp_path)
        stranger = os.geteuid() + 4321, {tmp_path.stat().st_gid + 4321}
        monkeypatch.setattr(socket_file, "_peer", lambda _: stranger)
        assert not socket_file.admits(accepted, tmp_path)


def test_a_strangers_socket_of_that_name_is_not_the_daemon(listener, tmp_path, monkeypatch):
    monkeypatch.setattr(socket_file, "_peer", lambda _: (os.geteuid() + 4321, set()))
    with pytest.raises(ConnectionRefusedError):
        socket_file.connect(tmp_path, 1, wait=True)


def test_other_users_cannot_connect_whatever_the_umask(tmp_path):
    before = os.umask(0)
    try:
        with socket_file.listening(tmp_path):
            assert (tmp_path / socket_file.SOCKET_NAME).stat().st_mode & 0o007 == 0
    finally:
        os.umask(before)
