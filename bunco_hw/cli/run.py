"""`bunco-hw run`"""

import asyncio
import logging
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial

from bunco_hw.config.last_good import load_party_or_last_good
from bunco_hw.config.party import load_party
from bunco_hw.config.wiring import Wiring, load_wiring
from bunco_hw.daemon.controller import Controller, Options
from bunco_hw.daemon.log import log_to_stderr
from bunco_hw.daemon.restores import Restores
from bunco_hw.daemon.service import daemon, serve_through_restores, until_stopped
from bunco_hw.errors import BadFileError
from bunco_hw.game.party import Party
from bunco_hw.hal.panels import open_panels
from bunco_hw.platforms import event_loop
from bunco_hw.web.process import web_process

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    wiring = load_wiring(args.wiring)
    if args.last_good_party and args.party:
        party, wrong = load_party_or_last_good(args.party, wiring, args.state_dir)
    else:
        party, wrong = load_party(args.party, wiring), None
    log_to_stderr()

    event_loop.run(until_stopped(_serve(args, wiring, party, wrong)))
    log.info("stopped")


async def _serve(args: Namespace, wiring: Wiring, party: Party, wrong: BadFileError | None) -> None:
    """Run the daemon until it is powered off. It starts over after a restore; the pages stay up."""
    stop = asyncio.Event()
    restores = Restores(args.state_dir, stop.set)
    power_off = args.power_off_file.touch if args.power_off_file else stop.set
    options = Options(power_off, wrong, restores=restores, shuts_down=bool(args.power_off_file))
    address = None
    with ExitStack() as stack:
        panels = partial(open_panels, find_speaker=args.find_speaker)
        start = partial(daemon, wiring, panels=panels)
        if args.simulate:
            from bunco_hw.sim.kit import SimulatedKit

            start = partial(stack.enter_context(closing(SimulatedKit(wiring))).daemon)

        async def started(controller: Controller) -> None:
            nonlocal address
            if args.web and not address:
                pages = web_process(args.state_dir, args.host, args.port)
                address = await asyncio.to_thread(stack.enter_context, pages)
                _say_how_to_begin(address, controller.sign_in.code())

        begin = partial(start, party, args.state_dir, options)
        await serve_through_restores(begin, restores, stop, started)


def _say_how_to_begin(listening_at: str, code: str) -> None:
    import segno  # imported here, since a Pi's daemon starts sooner without them

    from bunco_hw.web.network import reached_at

    here, for_phones = reached_at(listening_at)
    address, *others = for_phones or [here]
    segno.make_qr(f"{address}sign-in#{code}").terminal(compact=True, border=2)
    print(f"Host: within two minutes, scan this or open {address}sign-in#{code}")
    print("      Then Guests has the names, and the table codes for phones to scan.")
    print("      `bunco-hw code` gives a code later, or for a second host.")
    print(f"TV:   {' or '.join([address, *others])}", flush=True)
