"""Opens the GPIO back end that the wiring file names, and no other.

Left to itself gpiozero tries one after another with only a warning, so a kit could seem to run
while no button works.
"""

import contextlib
import tempfile
from typing import Any

from gpiozero import Factory

from bunco_hw.config.wiring import Backend
from bunco_hw.errors import BuncoError
from bunco_hw.platforms import IS_LINUX, NeedsAPiError

# Find the header's GPIO chip by its label, since its number differs between kernels.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIP_NUMBERS = range(32)

_REMEDIES = {
    Backend.LGPIO: "sudo apt install python3-lgpio",
    # Not python3-rpi.gpio, which can detect no edges from kernel 6.6 on.
    Backend.RPI_GPIO: "sudo apt install python3-rpi-lgpio python3-spidev",
}


def open_factory(backend: Backend) -> Factory:
    if not IS_LINUX:
        raise NeedsAPiError("a kit with wired buttons or a bell")
    try:
        factory = _lgpio() if backend is Backend.LGPIO else _rpi_gpio()
        factory.board_info  # noqa: B018 - raises unless this is a Pi
    except Exception as error:  # each library has its own exceptions, with no common base
        raise BuncoError(
            f"cannot use GPIO through {backend}: {error}. On a Raspberry Pi, run"
            f" `{_REMEDIES[backend]}`, make the venv with --system-site-packages, and add this"
            " user to the gpio group. Anywhere else, try `run --simulate` or `demo`."
        ) from error
    return factory


def callback_thread_lives(factory: Factory) -> bool:
    """Whether lgpio's one callback thread is alive. Always True for any other back end."""
    if type(factory).__name__ != "LGPIOFactory":
        return True
    import lgpio

    return bool(lgpio._notify_thread.is_alive())


def _lgpio() -> Factory:
    # Importing lgpio makes a FIFO in the working directory and keeps it open. So import it from a
    # scratch folder, which is certain to be writable and leaves no litter.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    for chip in _CHIP_NUMBERS:
        if _label(lgpio, chip) in HEADER_LABELS:
            return LGPIOFactory(chip=chip)
    raise LookupError("no /dev/gpiochip that this user can open is a Raspberry Pi's header")


def _label(lgpio: Any, chip: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(chip)
    except lgpio.error:
        return None
    try:
        *_, label = lgpio.gpio_get_chip_info(handle)
        return str(label)
    finally:
        lgpio.gpiochip_close(handle)


def _rpi_gpio() -> Factory:
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()
