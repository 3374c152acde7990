"""`bunco-hw selftest`: the daemon on a scratch folder, with the panel given to the self-test."""

import asyncio
import tempfile
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from bunco_hw.checkup.roll_call import roll_call
from bunco_hw.config.party import load_party
from bunco_hw.config.wiring import Wiring, load_wiring
from bunco_hw.daemon.controller import Controller
from bunco_hw.daemon.service import daemon, until_stopped
from bunco_hw.errors import BuncoError
from bunco_hw.platforms import IS_LINUX, NeedsAPiError
from bunco_hw.sim.kit import SimulatedKit
from bunco_hw.sim.virtual_time import VirtualLoop

_say = partial(print, flush=True)
_FIND_ORIENTATION = """\
If the matrix's words are scrambled, press nothing for half a minute. It tries 16 orientations, and
only one reads properly, such as "Use 12". Then set display.orientation to that number.\
"""


def main(args: Namespace) -> None:
    if not (IS_LINUX or args.simulate):
        raise NeedsAPiError("`selftest` without --simulate")
    wiring, test = load_wiring(args.wiring), _simulated if args.simulate else _real
    if not wiring.buttons:
        raise BuncoError(f"{args.wiring} has no buttons to test.")
    if wiring.has_matrix:
        _say(_FIND_ORIENTATION)
    with (
        tempfile.TemporaryDirectory() as scratch,
        asyncio.Runner(loop_factory=VirtualLoop if args.simulate else None) as runner,
    ):
        problems = runner.run(until_stopped(test(wiring, Path(scratch))))
    if problems is None:
        raise BuncoError("the self-test was stopped before its end.")
    if problems:
        raise BuncoError("\n  ".join(["the self-test found:", *problems]))
    print("Every button works.")


async def _real(wiring: Wiring, scratch: Path) -> list[str]:
    if wiring.stations or wiring.radio:
        _say("Looking for the stations...")
        # Presses that a station still holds would be saved to the scratch journal, and so lost.
        if holding := (await roll_call(wiring)).holding:
            raise BuncoError(
                f"presses are waiting at table {', '.join(map(str, holding))}. Start the service"
                " to count them, or unplug that station's power to drop them."
            )
    async with daemon(wiring, load_party(None, wiring), scratch) as controller:
        return await _test(wiring, controller)


async def _test(wiring: Wiring, controller: Controller) -> list[str]:
    if not wiring.speaker:
        return await controller.self_test(_say)
    await controller.speaker.checked.wait()  # so that the test's one ring is heard
    _say(f"Note: {controller.speaker.trouble or 'the speaker should ring once now'}.")
    problems = await controller.self_test(_say)
    if trouble := controller.speaker.trouble:
        problems.append(f"{trouble}. Check its plug, and run `bunco-hw doctor`.")
    return problems


async def _simulated(wiring: Wiring, scratch: Path) -> list[str]:
    _say("These are mock pins, pressed by a simulated finger.")
    with closing(SimulatedKit(wiring)) as kit:
        async with kit.daemon(load_party(None, wiring), scratch) as controller:
            await kit.boxes_joined()
            test = asyncio.create_task(_test(wiring, controller))
            for table, button in wiring.buttons:
                await asyncio.sleep(0.2)
                await kit.press(table, button)
            return await test
