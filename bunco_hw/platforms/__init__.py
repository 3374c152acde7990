"""All that differs between Linux, macOS and Windows.

`system` is posix.py or windows.py. `control_socket` is socket_file.py or loopback_port.py. Each
pair has the same names, and mypy checks every caller against both.

Every command imports this package, so it imports a library only where that is used.
"""

import sys
from pathlib import Path

from bunco_hw.errors import BuncoError

if sys.platform == "win32":
    from bunco_hw.platforms import loopback_port as control_socket
    from bunco_hw.platforms import windows as system
else:
    from bunco_hw.platforms import posix as system
    from bunco_hw.platforms import socket_file as control_socket

__all__ = ["IS_LINUX", "NeedsAPiError", "control_socket", "system", "users_state_dir"]

IS_LINUX = sys.platform == "linux"


class NeedsAPiError(BuncoError):
    """Something was asked for that this computer cannot do."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} needs a Raspberry Pi. On this computer, try `party` or `demo`.")


def users_state_dir() -> Path:
    """Where this user's nights and kits' keys are kept."""
    if IS_LINUX:  # whatever XDG_STATE_HOME says, since earlier releases stored nights here
        return Path.home() / ".local/state/bunco-hw"
    if sys.platform == "win32":
        # Not in AppData: the Microsoft Store's Python keeps what it writes there to itself, and
        # Windows deletes that when that Python is uninstalled.
        return Path.home() / "bunco-hw"
    import platformdirs

    return platformdirs.user_state_path("bunco-hw", appauthor=False)
