"""The control socket on Linux and macOS, and who may connect to it.

Normally the socket is a file in the state folder, protected by its permissions. If that folder is
read-only, a daemon on Linux uses an abstract socket, which has a name but no file and so no
permissions. Each end then asks the kernel who the other end is, and compares that with the state
folder's owner and group.
"""

import os
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

assert sys.platform != "win32"

SOCKET_NAME = "control.sock"
_HAS_ABSTRACT_SOCKETS = sys.platform == "linux"
_SO_PEERGROUPS = 59
# The most that the umask may allow. On a Pi the group is the service's, but on a Mac every user is
# in the same one.
_PERMISSIONS = 0o770 if sys.platform == "linux" else 0o700


@contextmanager
def listening(state_dir: Path) -> Iterator[tuple[socket.socket, bytes]]:
    """The daemon's socket, and an empty secret. Take the lock first: this replaces any old one."""
    path = state_dir / SOCKET_NAME
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            path.unlink(missing_ok=True)
            with chdir(state_dir):  # a socket's path is limited to about 100 bytes
                listener.bind(SOCKET_NAME)
        except OSError:
            if not _HAS_ABSTRACT_SOCKETS:
                raise
            listener.bind(_abstract_name(state_dir))
        else:
            path.chmod(path.stat().st_mode & _PERMISSIONS)
        listener.listen()
        try:
            yield listener, b""
        finally:
            with suppress(OSError):
                path.unlink()


def admits(connection: socket.socket, state_dir: Path) -> bool:
    if not _HAS_ABSTRACT_SOCKETS or connection.getsockname() == SOCKET_NAME:
        return True  # the socket file's permissions have already let this client in
    (user, groups), folder = _peer(connection), state_dir.stat()
    return user in (0, folder.st_uid, os.geteuid()) or folder.st_gid in groups


def connect(state_dir: Path, seconds: int, wait: bool) -> socket.socket:
    """Connect to the daemon. If too many clients are queueing, `wait` for up to `seconds`."""
    connection = socket.socket(socket.AF_UNIX)
    connection.setblocking(wait)
    # When the daemon's queue of connections is full, a socket with Python's own timeout fails at
    # once. With the kernel's timeout, it waits for room.
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", seconds, 0))
    try:
        _connect(connection, state_dir)
    except OSError:
        connection.close()
        raise
    return connection


def _connect(connection: socket.socket, state_dir: Path) -> None:
    try:
        with chdir(state_dir):
            connection.connect(SOCKET_NAME)
    except (FileNotFoundError, ConnectionRefusedError):
        if not _HAS_ABSTRACT_SOCKETS:
            raise
        connection.connect(_abstract_name(state_dir))
        if _peer(connection)[0] not in (0, state_dir.stat().st_uid):
            raise ConnectionRefusedError from None


def _abstract_name(state_dir: Path) -> str:
    folder = state_dir.stat()
    return f"\0bunco-hw {folder.st_dev} {folder.st_ino}"


def _peer(connection: socket.socket) -> tuple[int, set[int]]:
    """The user and groups at the other end of an abstract socket."""
    if sys.platform != "linux":
        raise NotImplementedError
    _, user, group = struct.unpack(
        "iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    )
    groups = connection.getsockopt(socket.SOL_SOCKET, _SO_PEERGROUPS, 1024)
    return user, {group, *memoryview(groups).cast("I")}
