"""`bunco-hw winners`"""

from argparse import Namespace

from bunco_hw.cli.acting import act, text
from bunco_hw.errors import BuncoError
from bunco_hw.game.actions import NameWinners
from bunco_hw.game.deciding.names import player_of
from bunco_hw.game.deciding.ruling import ActionRefusedError
from bunco_hw.game.inputs import SEAT_BUTTONS
from bunco_hw.game.night import Night
from bunco_hw.game.table import Table
from bunco_hw.journal.archive import archive

_SEATS = {"none": None} | {button.value: seat for seat, button in SEAT_BUTTONS.items()}


def main(args: Namespace) -> None:
    with archive(args.state_dir) as stored:
        night = stored.latest().night
    if not (night.round and 1 <= args.table <= len(night.round.tables)):
        raise BuncoError(f"refused: table {args.table} has not played in this round.")
    table = night.round.table(args.table)
    seat, was = _seat(night, table, text(args.winner)), next(iter(table.leaders), None)
    act(args.state_dir, NameWinners(night.round.number, table.number, seat, was), night.number)


def _seat(night: Night, table: Table, typed: str) -> int | None:
    if typed.lower() in _SEATS:
        return _SEATS[typed.lower()]
    try:
        player = player_of(night, typed)
    except ActionRefusedError as reason:
        raise BuncoError(f"refused: {reason}.") from None
    if player not in table.chairs:
        raise BuncoError(f"refused: {night.name(player)} is not at table {table.number}.")
    return table.chairs.index(player) + 1
