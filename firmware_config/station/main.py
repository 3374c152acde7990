"""A station's entry point. A copy at the top of the flash is run at power-on.

Any other file of the firmware may be missing or damaged. So this file imports them only inside a
`try`, and can report a failure with nothing but MicroPython's own modules.
"""

import gc
import io
import select
import sys
import time

import machine

DID_NOT_START = "!did not start: "  # docs/reference/protocol.md describes the line that begins so
REPEAT_MS = 1000
RETRY_MS = 30_000
COLLECT_EVERY_BYTES = 16_384


def run() -> None:
    # Collect garbage often while the firmware is compiled. Otherwise what is kept lies scattered
    # over the whole heap, which may then have no gap large enough for a box's font.
    gc.threshold(COLLECT_EVERY_BYTES)
    try:
        from firmware_config.station import running

        running.run()
    except Exception as error:  # noqa: BLE001
        why = reason(error)
        try:
            from firmware_config.station import failure

            failure.show(error, why)
        except Exception:  # noqa: BLE001
            pass  # the display's own code may be what failed, and USB still says why
        tell_the_pi(why)
        machine.reset()  # try again, in case the cause has passed


def reason(error: Exception) -> str:
    """One line, such as "ImportError: no module named 'font' (board.py, line 5)"."""
    text = io.StringIO()
    sys.print_exception(error, text)
    lines: list[str] = text.getvalue().strip().split("\n")
    places = [line for line in lines if line.startswith('  File "')]
    if not places:  # with no memory left, there is no traceback
        return lines[-1]
    _, path, rest = places[-1].split('"')
    return lines[-1] + " (" + path.split("/")[-1] + rest.split(", in ")[0] + ")"


def tell_the_pi(why: str) -> None:
    """Repeat the reason on USB until it is time to try again. mpremote can interrupt this."""
    readable = select.poll()
    readable.register(sys.stdin, select.POLLIN)
    for _ in range(RETRY_MS // REPEAT_MS):
        print(DID_NOT_START + why)
        said_at = time.ticks_ms()
        while time.ticks_diff(time.ticks_ms(), said_at) < REPEAT_MS:
            # Throw away what the Pi sends. MicroPython sees no Ctrl-C while its input is full.
            if readable.poll(0):
                sys.stdin.buffer.read(1)
            else:
                machine.idle()


run()
