"""The keys of the cordless kits that this computer has flashed, and which one a board is to get.

Kits are numbered from 1. Each has its own key, so that two kits in one building ignore each other.
"""

import re
import secrets
from itertools import count
from pathlib import Path

from bunco_hw.errors import BadInputError
from bunco_hw.platforms import users_state_dir
from firmware_config.station.radio_codec import KEY_LENGTH


def key_from_file(path: Path, boards_own: str) -> str:
    """The key in `path`. If there is no such file, it is made with the board's key or a new one."""
    if not path.exists():
        _write(path, boards_own if _is_key(boards_own) else _new_key())
        print(f"The kit's key is now in {path}.")
    return _read(path)


def key_of_kit(kit: int | None, boards_own: str, is_dongle: bool) -> str:
    """The key of the given kit, or else of the only kit that the board could be for."""
    known = _known()
    its_kit = _kit_with(boards_own, known)
    unused = next(number for number in count(1) if number not in known)
    if kit is None and _is_key(boards_own):
        kit = its_kit or unused
    elif kit is None:
        # A blank dongle may be a spare, or the start of another kit.
        if len(known) > 1 or (known and is_dongle):
            raise BadInputError(_which_kit(known, unused if is_dongle else None))
        kit = known[0] if known else unused
    elif kit not in known and not is_dongle:
        raise BadInputError(
            f"this computer has no kit {kit}. To begin a kit, flash its dongle first. If the kit"
            " was made on another computer, first flash one of its boards here, without --kit."
        )
    if kit not in known:
        if _is_key(boards_own) and not its_kit:
            # Its kit was made on another computer. A new key would part it from the other boards.
            _write(_path(kit), boards_own)
        else:
            _write(_path(kit), _new_key())
            print("This begins a new kit.")
    key = _read(_path(kit))
    print(f"This board is of kit {kit}: write that on it. The kit's key is in {_path(kit)}.")
    return key


def _kit_with(key: str, known: list[int]) -> int | None:
    if not _is_key(key):
        return None
    return next((number for number in known if _read(_path(number)) == key), None)


def _which_kit(known: list[int], new: int | None) -> str:
    choices = " or ".join(f"--kit {number}" for number in known)
    begin = f", or --kit {new} to begin a new kit" if new else ""
    return (
        f"which kit is this board for? Add {choices} to join a kit that you have{begin}."
        " To learn a kit's number, flash any of its boards again."
    )


def _known() -> list[int]:
    names = (path.name for path in users_state_dir().glob("kit*.key"))
    found = (re.fullmatch(r"kit(?:-([2-9]|[1-9][0-9]+))?\.key", name) for name in names)
    return sorted(int(match[1] or 1) for match in found if match)


def _path(kit: int) -> Path:
    return users_state_dir() / ("kit.key" if kit == 1 else f"kit-{kit}.key")


def _new_key() -> str:
    return secrets.token_hex(KEY_LENGTH)


def _write(path: Path, key: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(f"{key}\n")


def _read(path: Path) -> str:
    key = path.read_text("utf-8-sig", "replace").strip().lower()
    if not _is_key(key):
        raise BadInputError(
            f"{path} does not hold a key, which is {2 * KEY_LENGTH} hex digits. Remove it, and"
            " flash a board of the kit first, to take the key from that."
        )
    return key


def _is_key(text: str) -> bool:
    return re.fullmatch(f"[0-9a-f]{{{2 * KEY_LENGTH}}}", text) is not None
