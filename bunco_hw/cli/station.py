"""`bunco-hw station flash`"""

import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from bunco_hw.config.presses import parse_table
from bunco_hw.config.wiring import KITS
from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.game.party import HEAD_TABLE
from firmware_config.station.radio_codec import KEY_LENGTH

KEY_FILE = Path("~/.local/state/bunco-hw/kit.key")

# _ASK and _PREPARE run on the board. firmware_config/station/pico.py says why MicroPython's
# version matters.
_ASK = """
import os, sys
if sys.implementation.version[:2] < (1, 24):
    raise OSError("this MicroPython is too old")
try:
    import espnow
    print("radio", open("key.txt").read() if "key.txt" in os.listdir() else "")
except ImportError:
    print("wire")
"""
# The old main.py is removed first and the new one is copied last, so that a board with only half
# of the new firmware does not start.
_PREPARE = """
import os
if "main.py" in os.listdir():
    os.remove("main.py")
"""
_NOT_COPIED = (
    "the firmware was not copied. The board needs MicroPython 1.24 or later, and a USB lead that"
    " carries data (on a DevKit, in the socket marked USB). Stop the service, and plug the board"
    " in again. At a station or a box, hold undo and bunco as you do."
)


def main(args: Namespace) -> None:
    table = parse_table(args.table) if args.table else None
    if args.port.startswith("/") and not Path(args.port).exists():
        raise BuncoError(
            f"there is no {args.port}. Plug the board in, and look at `ls /dev/ttyACM*`."
        )
    port = args.port if "://" in args.port or args.port == "auto" else Path(args.port).absolute()
    mpremote = [sys.executable, "-m", "mpremote", "connect", str(port), "exec"]
    asked = subprocess.run([*mpremote, _ASK], stdout=subprocess.PIPE, text=True)
    if asked.returncode:
        print(asked.stdout, end="")
        raise BuncoError(_NOT_COPIED)
    kind, _, its_key = asked.stdout.strip().partition(" ")
    if kind == "wire" and (args.dongle or table == HEAD_TABLE):
        raise BadInputError(
            "this board has no radio, so it cannot be the dongle or the head table's box."
            " Use --table 2 or above."
        )
    settings = (
        {"table.txt": "dongle" if args.dongle else str(table)} if args.dongle or table else {}
    )
    if kind == "radio":
        path = args.key or KEY_FILE.expanduser()
        settings["key.txt"] = key = _kit_key(path, its_key)
        if _is_key(its_key) and its_key != key and not args.key:
            raise BuncoError(
                f"this board is of another kit than {path}, so it was left alone. To use this"
                f" board's kit from now on, remove that file. To move the board, add --key {path}"
            )
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, KITS.name, "station")
        package.mkdir(parents=True)
        for module in (KITS / "station").glob("*.py"):
            shutil.copy(module, folder if module.name == "main.py" else package)
        if kind == "radio":
            shutil.copy(KITS / "station/font.bin", package)
        for name, text in settings.items():
            Path(folder, name).write_text(text)
        copy = ["cp", "-r", *settings, KITS.name, "main.py", ":"]
        if subprocess.run([*mpremote, _PREPARE, *copy], cwd=folder).returncode:
            raise BuncoError(_NOT_COPIED)
    print("Done. Unplug it, and plug it in again.")


def _kit_key(path: Path, boards_own: str) -> str:
    """The kit's radio key, read from `path`.

    If there is no such file, it is made with the board's own key, or else with a new one.
    """
    if not path.exists():
        is_paired = _is_key(boards_own)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(f"{boards_own if is_paired else secrets.token_hex(KEY_LENGTH)}\n")
        how = "This board's kit" if is_paired else "This begins a new kit. It"
        print(f"{how} has its key in {path}, and boards that are flashed next will join it.")
    key = path.read_text("utf-8-sig", "replace").strip().lower()
    if not _is_key(key):
        raise BadInputError(
            f"{path} does not hold a key, which is {2 * KEY_LENGTH} hex digits. Remove it, and"
            " flash a board of the kit first, to take the key from that."
        )
    return key


def _is_key(text: str) -> bool:
    return re.fullmatch(f"[0-9a-f]{{{2 * KEY_LENGTH}}}", text) is not None
