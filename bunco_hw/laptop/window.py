"""What `party` prints in its terminal window. Each screenful fits 80 columns and 30 rows."""

import sys
from contextlib import suppress
from pathlib import Path

import segno
from rich.console import Console
from rich.text import Text

from bunco_hw.platforms import system
from bunco_hw.web.network import reached_at

_BORDER = 2  # white squares around a QR code
_COLORS = "bright_white", "black"


def show_start(listening_at: str, code: str, state_dir: Path, is_awake: bool) -> None:
    say(f"Bunco is running. Every night is saved in {state_dir}")
    _show_phones(listening_at)
    _show_host(listening_at, code)
    say("        To host from your phone, or to sign in again, press Enter.")
    if not is_awake:
        say("Bunco can't keep this computer awake, so turn off sleep in its settings.")
    say("Keep this window and the lid open. To quit, press Ctrl-C.")


def _show_phones(listening_at: str) -> None:
    here, for_phones = reached_at(listening_at)
    best, *others = for_phones or [""]
    if not best:
        if "0.0.0.0" in listening_at:
            say("Phones: This computer isn't on a network. Join a Wi-Fi, and a code appears.")
        else:
            say("Phones: They can't connect, because of --host.")
        say(f"TV:     Plug it into this computer, and open {here}")
        return
    _show_qr(f"{best}players")
    say(f"Phones: Guests find their seats here, or at {best}players")
    say(*(f"        If that doesn't load, try {it}players" for it in others))
    if system.FIREWALL_ADVICE:
        say(system.FIREWALL_ADVICE)
    say(f"TV:     {best}")


def show_new_port(last: int) -> None:
    say(f"The address has changed from port {last}, so each table must scan its code again.")


def show_new_network(listening_at: str) -> None:
    say("", "This computer's network has changed. Each table must scan its code again.")
    _show_phones(listening_at)


def show_sign_in(listening_at: str, code: str) -> None:
    here, for_phones = reached_at(listening_at)
    if for_phones:
        _show_qr(sign_in_link(for_phones[0], code))
        say("To host from your phone, scan this.")
    say(
        f"To host from this computer, go to {sign_in_link(here, code)}",
        f"Or type {code} on the sign-in page. It works once, for two minutes.",
        "Press Enter for another.",
    )


def show_already_running(listening_at: str, code: str) -> None:
    say("Bunco is already running, in another window. Keep that one open.")
    say("To change --host or --port, quit that one first.")
    _show_phones(listening_at)
    _show_host(listening_at, code)


def _show_host(listening_at: str, code: str) -> None:
    say(
        "Host:   Your page opens in this computer's browser. If it doesn't, go to",
        f"        {sign_in_link(reached_at(listening_at)[0], code)}",
    )


def sign_in_link(address: str, code: str) -> str:
    return f"{address}sign-in#{code}"


def say(*lines: str) -> None:
    with suppress(OSError):  # the window has been closed
        print(*lines, sep="\n", flush=True)


def _show_qr(address: str) -> None:
    with suppress(OSError):
        # Without colors, the code would be inverted in a window with a white background.
        console = Console(no_color=False)
        if console.color_system and console.encoding.startswith("utf"):
            console.print(qr_in_color(address), soft_wrap=True)
        elif console.encoding.startswith("utf"):
            segno.make_qr(address).terminal(sys.stdout, compact=True, border=_BORDER)


def qr_in_color(address: str) -> Text:
    """A QR code with two squares to a character. Its one glyph is in every console font."""
    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=_BORDER)]
    rows.append([0] * len(rows))  # a QR code has an odd number of rows
    lines = [Text() for _ in rows[::2]]
    for line, uppers, lowers in zip(lines, rows[::2], rows[1::2], strict=True):
        for upper, lower in zip(uppers, lowers, strict=True):
            # Some terminals leave a gap above and below a glyph, but none in a background.
            line.append(" " if upper == lower else "▄", f"{_COLORS[lower]} on {_COLORS[upper]}")
    return Text("\n").join(lines)
