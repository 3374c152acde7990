"""The control socket's address, and who may connect to it.

Normally the socket is a file in the state folder, protected by its permissions. If that folder is
read-only, the daemon uses one of Linux's abstract sockets, which has a name but no file and so no
permissions. Each end then asks the kernel who the other end is, and compares that with the state
folder's owner and group.
"""

import contextlib
import os
import socket
import struct
from pathlib import Path

SOCKET_NAME = "control.sock"
_SO_PEERGROUPS = 59


def bind(listener: socket.socket, state_dir: Path) -> None:
    """Bind the daemon's socket. Take the folder's lock first: this replaces any old socket."""
    try:
        (state_dir / SOCKET_NAME).unlink(missing_ok=True)
        with contextlib.chdir(state_dir):  # a socket's path is limited to about 100 bytes
            listener.bind(SOCKET_NAME)
    except OSError:
        listener.bind(_abstract_name(state_dir))


def connect(connection: socket.socket, state_dir: Path) -> None:
    try:
        with contextlib.chdir(state_dir):
            connection.connect(SOCKET_NAME)
    except (FileNotFoundError, ConnectionRefusedError):
        connection.connect(_abstract_name(state_dir))
        if _peer(connection)[0] not in (0, state_dir.stat().st_uid):
            raise ConnectionRefusedError from None


def admits(connection: socket.socket, state_dir: Path) -> bool:
    if connection.getsockname() == SOCKET_NAME:
        return True  # the socket file's permissions have already let this client in
    (user, groups), folder = _peer(connection), state_dir.stat()
    return user in (0, folder.st_uid, os.geteuid()) or folder.st_gid in groups


def _abstract_name(state_dir: Path) -> str:
    folder = state_dir.stat()
    return f"\0bunco-hw {folder.st_dev} {folder.st_ino}"


def _peer(connection: socket.socket) -> tuple[int, set[int]]:
    """The other end's user and groups."""
    _, user, group = struct.unpack(
        "iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    )
    groups = connection.getsockopt(socket.SOL_SOCKET, _SO_PEERGROUPS, 1024)
    return user, {group, *memoryview(groups).cast("I")}
