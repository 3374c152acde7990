"""A command's end of the control socket."""

import socket
import struct
from pathlib import Path
from typing import TypeVar

import msgspec

from bunco_hw.control import address
from bunco_hw.control.protocol import Request
from bunco_hw.errors import BuncoError

TIMEOUT = 10

R = TypeVar("R")


class NoDaemonError(BuncoError):
    """Nothing answers on the control socket."""


def connect(state_dir: Path, wait: bool = False) -> socket.socket:
    """Connect to the daemon. Without `wait`, fail at once if too many clients are queueing."""
    connection = socket.socket(socket.AF_UNIX)
    connection.setblocking(wait)
    # When the daemon's queue of connections is full, a socket with Python's own timeout fails at
    # once. With the kernel's timeout, it waits for room.
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", TIMEOUT, 0))
    try:
        address.connect(connection, state_dir)
    except OSError as error:
        connection.close()
        if isinstance(error, PermissionError):
            raise BuncoError(f"this user may not use {state_dir}. Try again with sudo.") from None
        raise NoDaemonError(
            f"no daemon answers in {state_dir}. Look at `systemctl status bunco-hw`, start one"
            " with `bunco-hw run`, or name its folder with --state-dir."
        ) from None
    return connection


def ask(state_dir: Path, request: Request, reply: type[R]) -> R:
    with connect(state_dir, wait=True) as connection:
        connection.settimeout(TIMEOUT)
        try:
            connection.sendall(msgspec.json.encode(request) + b"\n")
            with connection.makefile("rb") as stream:
                return msgspec.json.decode(stream.readline(), type=reply)
        except (OSError, msgspec.DecodeError):
            raise BuncoError(
                "the daemon did not reply, and may or may not have acted."
                " Look at `bunco-hw status` before trying again."
            ) from None
