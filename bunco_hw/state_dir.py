"""The state folder: the journal, the control socket, and the lock that allows one daemon."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bunco_hw.errors import BuncoError
from bunco_hw.files import make_folder

SERVICE_STATE_DIR = Path("/var/lib/bunco-hw")
SERVICE_WIRING = Path("/etc/bunco-hw/wiring.toml")
SERVICE_PARTY = Path("/boot/firmware/bunco-party.toml")


def default_state_dir() -> Path:
    """The service's folder where there is one, so that `status` needs no flag on a Pi."""
    if SERVICE_STATE_DIR.is_dir():
        return SERVICE_STATE_DIR
    return Path.home() / ".local/state/bunco-hw"


@contextmanager
def locked(state_dir: Path) -> Iterator[None]:
    """Hold the folder against any other daemon.

    The kernel drops the lock however the process ends, so it is never stale.
    """
    try:
        make_folder(state_dir)
        folder = os.open(state_dir, os.O_RDONLY | os.O_DIRECTORY)
    except OSError as error:
        raise BuncoError(
            f"cannot use the state folder {state_dir}: {error.strerror}."
            " Give --state-dir a folder that this user can write to."
        ) from None
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BuncoError(
                f"another bunco-hw is already running on {state_dir}."
                " Stop it first: `sudo systemctl stop bunco-hw`, if it is the service."
            ) from None
        try:
            yield
        finally:
            _give_to_its_owner(state_dir)
    finally:
        os.close(folder)


def _give_to_its_owner(state_dir: Path) -> None:
    """After a command under sudo, let the service write the files that the command has made."""
    with suppress(OSError):
        owner = state_dir.stat()
        for made in state_dir.rglob("*") if os.geteuid() == 0 != owner.st_uid else ():
            os.chown(made, owner.st_uid, owner.st_gid, follow_symlinks=False)
