"""`bunco-hw replay`"""

import random
import sys
from argparse import Namespace

import msgspec

from bunco_hw.cli.status import show
from bunco_hw.config.party import load_party
from bunco_hw.config.presses import load_presses
from bunco_hw.control.chance import lots
from bunco_hw.game.applying.fold import fold
from bunco_hw.game.deciding.decide import first_night
from bunco_hw.game.deciding.replay import replay
from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.inputs import Press
from bunco_hw.game.reading.status import status
from bunco_hw.table.sounds import Ring, rings


def main(args: Namespace) -> None:
    night = fold(first_night(load_party(args.party)), ())
    bells: list[tuple[float, Ring]] = []
    steps = load_presses(args.presses)
    # The file itself seeds any prize draw, so that it always replays alike.
    drawn = lots(random.Random(msgspec.json.encode(steps)))
    for ruling in replay(night, steps, drawn):
        night, given = ruling.night, ruling.given
        bells += [(given.at, ring) for ring in rings(ruling) if ring is not Ring.END]
        mistake = ruling.refusal is Refusal.NO_FACES  # a mistake in the file, not a player's
        if ruling.refusal and isinstance(given, Press) and (mistake or not args.json):
            line = f"{given.at:g} {given.table} {given.button}: refused: {ruling.refusal}"
            print(line, file=sys.stderr if mistake else sys.stdout)
    show(status(night), args.json, bells=bells)
