"""`bunco-hw station flash`"""

import re
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from bunco_hw.cli.kit_keys import key_from_file, key_of_kit
from bunco_hw.config.presses import parse_table
from bunco_hw.config.wiring import KITS
from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.platforms import system

# The oldest MicroPython for each kind of board. The firmware's pico.py and s3.py say why.
_OLDEST = {"wire": (1, 24), "radio": (1, 27)}

# _ASK and _PREPARE run on the board. A key is read as bytes, in case its file is damaged.
_ASK = """
import os, sys
try:
    import espnow
    kind = "radio"
except ImportError:
    kind = "wire"
key = open("key.txt", "rb").read() if "key.txt" in os.listdir() else b""
major, minor, micro, preview = (sys.implementation.version + ("",))[:4]
print(kind, major, minor, int(bool(preview)), "".join(chr(byte) for byte in key if 32 < byte < 127))
"""
# The old main.py is removed first and the new one is copied last, so that a board with only half
# of the new firmware does not start.
_PREPARE = """
import os
if "main.py" in os.listdir():
    os.remove("main.py")
"""
_NOT_COPIED = (
    "the firmware was not copied. The board needs MicroPython, and a USB lead that carries data"
    " (on a DevKit, in the socket marked USB). Stop the service, and plug the board in again. At a"
    " station or a box, hold undo and bunco as you do."
)


def main(args: Namespace) -> None:
    table = parse_table(args.table) if args.table else None
    if args.kit is not None and args.kit < 1:
        raise BadInputError("kits are numbered from 1.")
    if args.port.startswith("/") and not Path(args.port).exists():
        raise BuncoError(
            f"there is no {args.port}. Plug the board in, and look at {system.HOW_TO_LIST_PORTS}."
        )
    # The copy runs in another folder, so a path is made absolute. COM3 and a URL are not paths.
    is_a_name = re.fullmatch(r"auto|COM\d+|.*://.*", args.port, re.IGNORECASE)
    port = args.port if is_a_name else Path(args.port).absolute()
    mpremote = [sys.executable, "-m", "mpremote", "connect", str(port), "exec"]
    asked = subprocess.run([*mpremote, _ASK], stdout=subprocess.PIPE, text=True, errors="replace")
    if asked.returncode:
        print(asked.stdout, end="")
        raise BuncoError(_NOT_COPIED)
    kind, major, minor, is_preview, its_key = asked.stdout.strip("\r\n").split(" ")
    _check_version(kind, (int(major), int(minor)), is_preview == "1")
    if kind == "wire" and (args.dongle or table == HEAD_TABLE):
        raise BadInputError(
            "this board has no radio, so it cannot be the dongle or the head table's box."
            " Use --table 2 or above."
        )
    settings = (
        {"table.txt": "dongle" if args.dongle else str(table)} if args.dongle or table else {}
    )
    if kind == "radio":
        its_key = its_key.lower()
        if args.key:
            settings["key.txt"] = key_from_file(args.key, its_key)
        else:
            settings["key.txt"] = key_of_kit(args.kit, its_key, args.dongle)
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


def _check_version(kind: str, version: tuple[int, int], is_preview: bool) -> None:
    oldest = _OLDEST[kind]
    if version < oldest or (version == oldest and is_preview):
        preview = "a preview of " if is_preview else ""
        raise BuncoError(
            f"this board has {preview}MicroPython {version[0]}.{version[1]}, which is too old, so"
            f" it was left alone. Put MicroPython {oldest[0]}.{oldest[1]} or later on it first."
        )
