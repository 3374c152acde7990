"""The passwords that were made for this Pi when its SD card was set up."""

import os
from pathlib import Path

import msgspec

HOTSPOT_ADDRESS = "10.42.0.1"


class Secrets(msgspec.Struct, frozen=True):
    """Guests are given the hotspot's name and password. The code is the host's alone."""

    hotspot_name: str
    hotspot_password: str
    host_code: str

    @property
    def hotspot(self) -> tuple[str, str]:
        return self.hotspot_name, self.hotspot_password


def read_secrets(path: Path) -> Secrets | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Secrets)
    except (OSError, msgspec.DecodeError):
        return None


def installed_secrets() -> Secrets | None:
    """The passwords in the file that the systemd units name. None on any other computer."""
    path = os.environ.get("BUNCO_SECRETS")
    return read_secrets(Path(path)) if path else None
