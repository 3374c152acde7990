"""The control socket on Windows, where Python has no socket files: a port on 127.0.0.1.

Any user of the computer can connect to a port, so a client must first send a secret. The port and
the secret are new at each start. They are in a file in the user's own profile, and not in the state
folder, which may be somewhere that others can read.
"""

import hashlib
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_HOST = "127.0.0.1"
_CONNECT_SECONDS = 1.0  # for a caller that would rather not wait


@contextmanager
def listening(state_dir: Path) -> Iterator[tuple[socket.socket, bytes]]:
    """The daemon's socket, and the secret that each client will send. Take the lock first."""
    path, secret = _address_file(state_dir), secrets.token_hex(32).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with _tcp_socket() as listener, path.open("wb", buffering=0) as file:
            listener.bind((_HOST, 0))
            listener.listen()
            file.write(b"%d %b\n" % (listener.getsockname()[1], secret))
            yield listener, secret
    finally:
        with suppress(OSError):
            path.unlink()


def admits(connection: socket.socket, state_dir: Path) -> bool:
    return True  # control/server.py then checks the secret that it sends


def connect(state_dir: Path, seconds: int, wait: bool) -> socket.socket:
    path = _address_file(state_dir)
    # Windows will not delete a file that the daemon has open. So this deletes only one that a
    # killed daemon has left, whose port may be another program's by now.
    with suppress(PermissionError):
        path.unlink()
    if not (line := path.read_bytes()).endswith(b"\n"):
        raise ConnectionRefusedError  # the daemon is about to write it
    port, secret = line.split()
    connection = _tcp_socket()
    try:
        connection.settimeout(seconds if wait else _CONNECT_SECONDS)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.connect((_HOST, int(port)))
        connection.sendall(secret)
    except OSError:
        connection.close()
        raise
    return connection


def _tcp_socket() -> socket.socket:
    # asyncio sends small messages at once only on a socket that names its protocol.
    return socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)


def _address_file(state_dir: Path) -> Path:
    import platformdirs

    name = hashlib.sha256(os.fsencode(os.path.normcase(state_dir.resolve()))).hexdigest()
    return platformdirs.user_runtime_path("bunco-hw", appauthor=False) / name[:32]
