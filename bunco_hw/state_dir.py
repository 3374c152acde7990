"""The state folder: the journal, the control socket, and the lock that allows one daemon."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bunco_hw.errors import BuncoError
from bunco_hw.files import make_folder
from bunco_hw.platforms import IS_LINUX, system, users_state_dir

SERVICE_STATE_DIR = Path("/var/lib/bunco-hw")
SERVICE_WIRING = Path("/etc/bunco-hw/wiring.toml")
SERVICE_PARTY = Path("/boot/firmware/bunco-party.toml")


class FolderInUseError(BuncoError):
    """Another process has the state folder's lock."""


def default_state_dir() -> Path:
    """The service's folder where there is one, so that `status` needs no flag on a Pi."""
    if IS_LINUX and SERVICE_STATE_DIR.is_dir():
        return SERVICE_STATE_DIR
    return users_state_dir()


@contextmanager
def locked(state_dir: Path) -> Iterator[None]:
    """Hold the folder against any other daemon.

    The kernel drops the lock however the process ends, so it is never stale.
    """
    with ExitStack() as stack:
        try:
            make_folder(state_dir)
            stack.enter_context(system.lock(state_dir))
        except BlockingIOError:
            how = "press Ctrl-C in its window"
            if IS_LINUX:
                how = f"`sudo systemctl stop bunco-hw` if it is the service, or else {how}"
            raise FolderInUseError(
                f"another bunco-hw is already running on {state_dir}. Stop it first: {how}."
            ) from None
        except OSError as error:
            raise BuncoError(
                f"cannot use the state folder {state_dir}: {error.strerror}."
                " Give --state-dir a folder that this user can write to."
            ) from None
        yield
