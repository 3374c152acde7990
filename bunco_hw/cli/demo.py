"""`bunco-hw demo`"""

import random
import sys
from argparse import Namespace

from bunco_hw.config.party import load_party
from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.demo import opening
from bunco_hw.demo.show import Demo, without_phones
from bunco_hw.errors import BadInputError
from bunco_hw.reports.terminal import print_status
from bunco_hw.sim.players import UNSCRIPTED


def main(args: Namespace) -> None:
    # Someone at the keyboard plays for the whole room, so every table needs buttons.
    usual_kit = "three-tables-gpio.toml" if args.play else "head-table.toml"
    wiring = load_wiring(args.wiring or KITS / usual_kit)
    party, script = load_party(args.party, wiring), UNSCRIPTED
    if not (args.wiring or args.party):
        party, script = opening.PARTY, opening.SCRIPT
    wiring = without_phones(wiring)
    if args.play and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInputError("demo --play needs a terminal. Without one, use demo --fast.")
    seed = random.randrange(1_000_000) if args.seed is None else args.seed

    if args.web and args.fast:
        raise BadInputError("demo --fast is over too soon for --web. Use one or the other.")

    demo = Demo(wiring, party, script, seed, (args.host, args.port) if args.web else None)
    if args.fast or not (sys.stdout.isatty() or args.web):
        demo.fast()
    else:
        demo.live(from_keyboard=args.play)
    if demo.status:
        print_status(demo.status)
    if not args.play:
        print(f"To see this night again, add --seed {seed}")
