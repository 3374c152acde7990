"""A command's end of the control socket."""

import socket
from pathlib import Path
from typing import TypeVar

import msgspec

from bunco_hw.control.protocol import Request
from bunco_hw.errors import BuncoError
from bunco_hw.platforms import IS_LINUX, control_socket, system

TIMEOUT = 10

R = TypeVar("R")


class NoDaemonError(BuncoError):
    """Nothing answers on the control socket."""


def connect(state_dir: Path, wait: bool = False) -> socket.socket:
    """Connect to the daemon. Without `wait`, fail at once if too many clients are queueing."""
    try:
        return control_socket.connect(state_dir, TIMEOUT, wait)
    except OSError as error:
        if isinstance(error, PermissionError) and system.can_use_sudo():
            raise BuncoError(f"this user may not use {state_dir}. Try again with sudo.") from None
        on_a_pi = " On a Pi, look at `systemctl status bunco-hw`." if IS_LINUX else ""
        raise NoDaemonError(
            f"no daemon answers in {state_dir}. Start one with `party` or `run`, or name its folder"
            f" with --state-dir.{on_a_pi}"
        ) from None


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
