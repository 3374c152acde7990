"""Every command and flag. docs/reference/commands.md promises that they keep working."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bunco_hw import __version__
from bunco_hw.game.dice import CORRECTABLE
from bunco_hw.game.group import Role
from bunco_hw.game.inputs import Gesture
from bunco_hw.state_dir import SERVICE_WIRING, default_state_dir

_Command = Callable[..., argparse.ArgumentParser]


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bunco-hw",
        description="A bell, button and scoreboard controller for real Bunco tables.",
        epilog="Exit status: 0 done, 1 refused or failed, 2 bad usage or a bad file.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"bunco-hw {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, module: str | None = None) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(module=module or name)
        return added

    for group in (_playing, _guests, _hosting, _corrections, _records, _web, _making):
        group(command)
    return parser


def _playing(command: _Command) -> None:
    party = command("party", "Play a real night on this computer, with a phone at each table.")
    _state_dir(party)
    party.add_argument(
        "--host", default="0.0.0.0", help="127.0.0.1 keeps phones out (default: %(default)s)"
    )
    party.add_argument(
        "--port", type=_port, help="default: the same as last time, or the first free from 8080"
    )

    demo = command("demo", "Watch or play a night on a simulated kit.")
    mode = demo.add_mutually_exclusive_group()
    mode.add_argument("--play", action="store_true", help="press the buttons from the keyboard")
    mode.add_argument("--fast", action="store_true", help="play a whole night and print the result")
    demo.add_argument("--seed", type=int, metavar="N", help="roll the same dice again")
    demo.add_argument("--web", action="store_true", help="serve the scoreboard and host's page too")
    _listen(demo)
    _wiring(demo, required=False)
    _party(demo)

    run = command("run", "Run the daemon, resuming the stored night.")
    _wiring(run)
    _party(run)
    _state_dir(run)
    _simulate(run)
    run.add_argument(
        "--find-speaker",
        action="store_true",
        help="ring through a USB speaker if one is plugged in, whatever the wiring file says",
    )
    run.add_argument(
        "--web", action="store_true", help="serve the pages too, and print their address"
    )
    _listen(run)
    run.add_argument(
        "--last-good-party",
        action="store_true",
        help="if the party file is wrong, say so on the displays and use the last good one",
    )
    run.add_argument(
        "--power-off-file",
        type=Path,
        metavar="FILE",
        help="the menu's power-off makes this file, in place of stopping the daemon",
    )

    status = command("status", "Show the running daemon's night.")
    _state_dir(status)
    _json(status)

    press = command("press", "Press a button on the running daemon, in place of a broken one.")
    _state_dir(press)
    press.add_argument("table", metavar="TABLE", help="its number; the head table is 1")
    press.add_argument("button", metavar="BUTTON", help="seat1 to seat4, mini, bunco, undo or bell")
    held = press.add_mutually_exclusive_group()
    for gesture, summary in (Gesture.HOLD, "hold for 2 s"), (Gesture.LONG_HOLD, "hold for 6 s"):
        held.add_argument(
            f"--{gesture}", dest="gesture", action="store_const", const=gesture, help=summary
        )
    press.set_defaults(gesture=Gesture.TAP)

    replay = command("replay", "Play a file of presses, with no hardware and nothing stored.")
    replay.add_argument("presses", type=Path, metavar="PRESSES", help="SECONDS TABLE BUTTON lines")
    _party(replay)
    _json(replay)


def _hosting(command: _Command) -> None:
    def action(name: str, summary: str) -> argparse.ArgumentParser:
        return _action(command(name, summary, "host"))

    rules = action("rules", "Use a party file's rules: tonight if it is early, or next time.")
    rules.add_argument("file", type=Path, metavar="FILE")
    action("add-set", "Play one more set.")
    action("last-round", "End the night after this round; between rounds, after the next.")
    action("end-night", "End the night now, or end one that was left open.")
    action("go-on", "Go on with a night that was ended early, or left open.")

    winners = _action(command("winners", "Say who won at a table, after the bell."))
    winners.add_argument("table", type=_number, metavar="TABLE")
    winners.add_argument(
        "winner", metavar="WINNER", help="one of them, or seat1 to seat4; none takes it back"
    )

    held = _action(command("held", "List the late entries that are held, or answer for them."))
    held.add_argument("answer", nargs="?", choices=("count", "already-entered", "undo"))
    held.add_argument(
        "numbers", type=_number, nargs="*", metavar="N", help="default: all that wait"
    )
    _night(held)


def _guests(command: _Command) -> None:
    def action(name: str, summary: str, *players: str) -> argparse.ArgumentParser:
        return _action(command(name, summary, "guests"), *players)

    guests = action("guests", "Load a guest list, for tonight or, once it is over, the next night.")
    guests.add_argument("file", type=Path, metavar="FILE", help="one name a line, CSV or .xlsx")
    guests.add_argument("--column", metavar="HEADING", help="where the names are")
    for flag, effect in (
        ("--seat", "seat the rows that have this value, such as RSVP=Waitlist"),
        ("--leave-out", "leave out the rows that have this value"),
        ("--paid", "this value of the Paid column means paid"),
        ("--unpaid", "this value of the Paid column means not paid"),
    ):
        guests.add_argument(flag, action="append", default=[], metavar="HEADING=VALUE", help=effect)
    guests.add_argument("--members", action="store_true", help="put them all on the roster")
    _new(_yes(guests))
    shuffle = action("shuffle", "Draw the first seating at random.")
    shuffle.add_argument("--undo", action="store_true", help="take back the last draw")
    naming = _new(action("name", "Name a player, or fix the spelling in every night.", "player"))
    naming.add_argument("name", metavar="NAME")
    action("swap", "Swap two players who took each other's chairs.", "one", "other")
    arrive = _new(action("arrive", "Check a guest in, with a chair."))
    arrive.add_argument("name", metavar="NAME")
    arrive.add_argument("--table", metavar="N", help="where the guest has been rolling for a ghost")
    action("leave", "Take a player's chair away.", "player")
    paid = action("paid", "Note that a player has paid.", "player")
    paid.add_argument("--undo", action="store_true", help="note that the player has not")
    action("seat-present", "Seat only those who have arrived, before the first round.")

    people = command("people", "List the group's people, or fix their names.")
    _state_dir(people)
    _json(people)
    what = people.add_subparsers(dest="what", metavar="ACTION")
    for name, summary, arguments in (
        ("merge", "make two spellings one person", ["keep", "other"]),
        ("rename", "spell a person's name differently in every night", ["old", "new"]),
        ("unmerge", "make a merged spelling a person of its own again", ["spelling"]),
        ("set", "put someone on the roster, or take them off it", ["name"]),
    ):
        each = what.add_parser(name, help=summary, description=summary)
        _state_dir(each, inherit=True)
        for argument in arguments:
            each.add_argument(argument, metavar=argument.upper())
    _new(what.choices["set"]).add_argument("role", choices=[role.value for role in Role])
    _yes(what.choices["merge"])


def _new(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    summary = "a name that is like a known person's is someone else"
    parser.add_argument("--new", dest="is_new", action="store_true", help=summary)
    return parser


def _yes(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--yes", action="store_true", help="go ahead even if a Paid mark goes")
    return parser


def _corrections(command: _Command) -> None:
    correct = command("correct", "Put a round's record right.")
    _night(_action(correct))
    what = correct.add_subparsers(dest="what", required=True, metavar="WHAT")
    for name, summary, players in (
        ("winner", "give a round's win to this player's side", ["winner"]),
        ("bunco", "move a Bunco to the player who rolled it", ["credited", "roller"]),
        ("swap", "two were taken for each other from this round on", ["one", "other"]),
        ("add", "credit a triple that was never entered", ["player"]),
        ("remove", "strike out a triple that was never rolled", ["player"]),
    ):
        kind = what.add_parser(name, help=summary, description=summary)
        kind.add_argument("round", type=_number, metavar="ROUND", help="from 1, through all sets")
        _night(_action(kind, *players, inherit=True), inherit=True)
        if name in ("add", "remove"):
            rolls = [roll.value for roll in CORRECTABLE]
            kind.add_argument("kind", type=str.lower, choices=rolls)
    undo = _action(what.add_parser("undo", help="undo a correction or a roll-off"), inherit=True)
    undo.add_argument("number", type=_number, nargs="?", metavar="N", help="default: the latest")
    _night(undo, inherit=True)

    roll_off = command("roll-off", "Record who won the roll-off for a tied prize.", "correct")
    roll_off.set_defaults(what="roll-off")
    roll_off.add_argument("prize", metavar="PRIZE", help="its name, such as most-wins")
    _night(_action(roll_off, "winner"))

    draw = _action(command("draw", "Draw a door prize among those who are there."))
    draw.add_argument("prize", nargs="?", default="", metavar="PRIZE", help="default: the next one")
    draw.add_argument("--instead-of", metavar="NAME", help="draw again, since this winner has left")

    totals = _new(command("totals", "Type one score card, after a night with free seating."))
    totals.add_argument("name", metavar="NAME")
    for figure in ("wins", "losses", "buncos"):
        totals.add_argument(figure, type=_number, metavar=figure.upper())
    totals.add_argument("--came", type=_number, metavar="N", help="how many played, for the pot")
    _night(_action(totals))


def _action(
    parser: argparse.ArgumentParser, *players: str, inherit: bool = False
) -> argparse.ArgumentParser:
    """Add the arguments of a host's action. With `inherit`, --state-dir may have come earlier."""
    _state_dir(parser, inherit)
    for player in players:
        parser.add_argument(player, metavar=player.upper(), help="a player's number or name")
    return parser


def _night(parser: argparse.ArgumentParser, inherit: bool = False) -> None:
    default = argparse.SUPPRESS if inherit else None
    parser.add_argument(
        "--night", type=_number, default=default, metavar="N", help="an earlier one"
    )


def _number(typed: str) -> int:
    with suppress(ValueError):
        if abs(number := int(typed)) < 10**9:
            return number
    raise argparse.ArgumentTypeError("give a whole number of at most nine digits")


def _records(command: _Command) -> None:
    report = command("report", "Write a night's standings, prizes and score sheet.")
    report.add_argument("--night", type=_number, metavar="N", help="default: the latest played")
    report.add_argument(
        "--format",
        choices=("text", "csv", "json", "html", "prizes", "message"),
        help="default: as --output ends. prizes is a page to print, and message is for a chat.",
    )
    report.add_argument("--pot", metavar="AMOUNT", help="split this among the prizes")
    _output(report)

    sheet = command("sheet", "Write the coming night's rules and score cards, as HTML to print.")
    _party(sheet)
    _output(sheet)

    history = command("history", "List the nights played, and each person's totals.")
    history.add_argument("--season", help="a year, or August to July: 2026-27")
    history.add_argument("--from", dest="first", metavar="YYYY-MM-DD")
    history.add_argument("--to", dest="last", metavar="YYYY-MM-DD")
    history.add_argument(
        "--set-date", nargs=2, metavar=("NIGHT", "YYYY-MM-DD"), help="correct a night's date"
    )
    history.add_argument("--hide", type=_number, metavar="NIGHT", help="leave a trial night out")
    history.add_argument("--show", type=_number, metavar="NIGHT", help="put it back")
    _json(history)
    _past_nights(history)

    backup = command("backup", "Copy every night and photo to one file. Safe during play.")
    restore = command("restore", "Add what a backup has. Stop the daemon first.", "backup")
    for parser in (backup, restore):
        parser.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument(
        "--anyway",
        action="store_true",
        help="even if it is damaged, or replaces a night",
    )
    for parser in (report, sheet, history, backup, restore):
        _state_dir(parser)


def _past_nights(history: argparse.ArgumentParser) -> None:
    add = history.add_argument
    add("--import", dest="results", type=Path, metavar="FILE", help="add a spreadsheet's nights")
    add("--preview", action="store_true", help="only say what importing it would do")
    add("--dates", choices=("month-first", "day-first"), help="how it writes 3/4/2025")
    add("--missing", choices=("keep", "drop"), help="for results that it no longer has")
    _new(history)
    add("--take-out", metavar="DATE|FILE", help="remove a past night, or all that a file added")


def _output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: the terminal")


def _web(command: _Command) -> None:
    web = command("web", "Serve the scoreboard and the host's page.")
    _state_dir(web)
    _listen(web)
    web.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name to answer to",
    )
    _state_dir(command("code", "Print a code for signing in to the host's page.", "web"))


def _port(typed: str) -> int:
    with suppress(ValueError):
        return range(65536).index(int(typed))
    raise argparse.ArgumentTypeError("give a number from 0 to 65535")


def _listen(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets phones in (default: %(default)s)"
    )
    parser.add_argument("--port", type=_port, default=8080, help="default: %(default)s")


def _making(command: _Command) -> None:
    check = command("check", "Check the wiring and party files, and print the header's pin map.")
    _wiring(check, required=False)
    _party(check)

    doctor = command("doctor", "Check the chip, SPI, permissions, ports and disk.")
    _wiring(doctor, required=False, default=SERVICE_WIRING)
    _state_dir(doctor)

    selftest = command("selftest", "Light every segment, ring once, and try each button.")
    _wiring(selftest, required=False, default=SERVICE_WIRING)
    _simulate(selftest)

    station = command("station", "Look after a table station.")
    summary = "Copy the firmware to a Pico or an ESP32-S3 that has MicroPython."
    flash = station.add_subparsers(required=True, metavar="ACTION").add_parser(
        "flash", help=summary, description=summary
    )
    flash.add_argument("--port", default="auto", help="its device (default: the first one found)")
    role = flash.add_mutually_exclusive_group()
    role.add_argument("--table", metavar="N", help="set its table's number too")
    role.add_argument("--dongle", action="store_true", help="make it the cordless kit's dongle")
    kit = flash.add_mutually_exclusive_group()
    summary = "which of your cordless kits it is for (default: its own, or else the only one)"
    kit.add_argument("--kit", type=int, metavar="N", help=summary)
    summary = "take the cordless kit's key from this file instead"
    kit.add_argument("--key", type=Path, metavar="FILE", help=summary)

    sd_card = command(
        "card", "Apply bunco-kit.toml on the SD card's boot partition, as each start does."
    )
    sd_card.add_argument("--root", type=Path, default="/", metavar="DIR", help="work under DIR")
    summary = "instead, tell the host why a known Wi-Fi was not joined, as the hotspot's start does"
    sd_card.add_argument("--explain-wifi", action="store_true", help=summary)

    _wiring(command("silence", "Switch the bell's pin off, after the daemon has been killed."))


def _wiring(
    parser: argparse.ArgumentParser, required: bool = True, default: Path | None = None
) -> None:
    summary = "which pin is which" + (f" (default: {default})" if default else "")
    parser.add_argument(
        "--wiring", type=Path, required=required, default=default, metavar="FILE", help=summary
    )


def _simulate(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--simulate", action="store_true", help="use mock pins instead of GPIO")


def _party(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--party", type=Path, metavar="FILE", help="the players and the rules")


def _state_dir(parser: argparse.ArgumentParser, inherit: bool = False) -> None:
    parser.add_argument(
        "--state-dir",
        type=Path,
        default=argparse.SUPPRESS if inherit else default_state_dir(),
        metavar="DIR",
        help=f"where nights are stored (default: {default_state_dir()})".replace("%", "%%"),
    )


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, for a program")
