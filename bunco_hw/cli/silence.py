"""`bunco-hw silence`: switches the bell off. A killed daemon can leave its pin on."""

from argparse import Namespace
from contextlib import closing

from gpiozero import OutputDevice

from bunco_hw.config.wiring import load_wiring
from bunco_hw.hal.header.backend import open_factory
from bunco_hw.hal.header.panel import opening
from bunco_hw.platforms import IS_LINUX, NeedsAPiError


def main(args: Namespace) -> None:
    if not IS_LINUX:
        raise NeedsAPiError("`silence`")
    wiring = load_wiring(args.wiring)
    if wiring.bell_pin is None:
        return
    with closing(open_factory(wiring.backend)) as factory, opening(f"GPIO{wiring.bell_pin}"):
        OutputDevice(wiring.bell_pin, initial_value=False, pin_factory=factory).close()
