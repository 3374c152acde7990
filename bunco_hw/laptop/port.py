"""Chooses the pages' port.

Unless the host asks for one, the last party's port comes first, even if a more usual one is free
now. The table codes name that port, and a phone keeps its unsent taps under it.
"""

import socket
import time
from contextlib import suppress
from pathlib import Path

from bunco_hw.errors import BuncoError
from bunco_hw.files import write_whole
from bunco_hw.platforms import system

FILE_NAME = "port"
USUAL = range(8080, 8100)
ANY = 0
LINGER_SECONDS = 2.0  # the pages of a party that was killed take a moment to let their port go


def choose_port(state_dir: Path, host: str, asked_for: int | None = None) -> int:
    if asked_for is not None:
        if asked_for != ANY and not _comes_free(host, asked_for):
            raise BuncoError(
                f"cannot listen on {host} port {asked_for}. Another program may have that port."
                " Try another --port."
            )
        return asked_for
    if (last := last_port(state_dir)) and _comes_free(host, last):
        return last
    return next((port for port in USUAL if _is_free(host, port)), ANY)


def remember_port(state_dir: Path, port: int) -> None:
    with suppress(OSError):  # a party can start on a full disk
        write_whole(state_dir / FILE_NAME, b"%d\n" % port)


def last_port(state_dir: Path) -> int | None:
    with suppress(OSError, ValueError):
        return range(65536).index(int((state_dir / FILE_NAME).read_bytes()))
    return None


def _comes_free(host: str, port: int) -> bool:
    deadline = time.monotonic() + LINGER_SECONDS
    while not (is_free := _is_free(host, port)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return is_free


def _is_free(host: str, port: int) -> bool:
    # Windows and macOS let us have a port on 0.0.0.0 while another program has it on 127.0.0.1.
    # The host's own browser would then reach that program.
    for address in (host, "127.0.0.1") if host == "0.0.0.0" else (host,):
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, system.REUSES_ADDRESSES)
            try:
                probe.bind((address, port))
            except (OSError, OverflowError, TypeError):  # or it is no port, or no host's name
                return False
    return True
