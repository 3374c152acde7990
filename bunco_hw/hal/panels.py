"""Opens every panel that a wiring file describes, and joins them into one."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from gpiozero import Factory

from bunco_hw.config.wiring import BellKind, Wiring
from bunco_hw.errors import BuncoError
from bunco_hw.hal.contracts import Kit, Panel, PanelContext, Speaker
from bunco_hw.hal.header.backend import open_factory
from bunco_hw.hal.header.panel import HeaderPanel
from bunco_hw.hal.header.timers import Timers, TimerThread
from bunco_hw.hal.joined import JoinedPanels
from bunco_hw.hal.phones.panel import PhonePanel
from bunco_hw.hal.speaker.speaker import FileSpeaker, OpenOutput
from bunco_hw.hal.stations.panel import StationPanel
from bunco_hw.platforms import IS_LINUX, NeedsAPiError, system


@contextmanager
def open_panels(
    wiring: Wiring,
    context: PanelContext,
    pins: Factory | None = None,
    bell_timers: Timers | None = None,
    open_output: OpenOutput | None = None,
    find_speaker: bool = False,
) -> Iterator[Kit]:
    """Open every panel. The simulator gives its own `pins`, `bell_timers` and `open_output`.

    With `find_speaker`, a USB speaker is used even if the wiring file asks for none.
    """
    with ExitStack() as stack:
        if wiring.uses_header:
            pins = pins or stack.enter_context(closing(open_factory(wiring.backend)))
            bell_timers = bell_timers or stack.enter_context(closing(TimerThread()))
        speaker = None
        if wiring.speaker or find_speaker:
            speaker = stack.enter_context(closing(_open_speaker(wiring, context, open_output)))
        panels: list[Panel] = []
        with closing(JoinedPanels(panels, speaker)) as joined:
            if wiring.uses_header and pins and bell_timers:
                panels.append(HeaderPanel(wiring, context, pins, bell_timers))
            panels.extend(linked_panels(wiring, context))
            panels.append(phones := PhonePanel(wiring.phone_tables, context))
            yield Kit(joined, phones, speaker)


def _open_speaker(wiring: Wiring, context: PanelContext, open_output: OpenOutput | None) -> Speaker:
    if open_output is None:
        if not IS_LINUX:
            raise BuncoError("a speaker needs Linux. Remove it from the wiring file's [bell].")
        from bunco_hw.hal.speaker.output import AlsaOutput

        open_output = AlsaOutput
    # The tables on the header get their cues from a buzzer if there is one.
    buzzers = BellKind.ACTIVE_BUZZER, BellKind.PASSIVE_BUZZER
    tables = [] if wiring.bell and wiring.bell.kind in buzzers else [*map(int, wiring.table)]
    return FileSpeaker(open_output(wiring.speaker, context.report), tables)


def linked_panels(wiring: Wiring, context: PanelContext) -> Iterator[Panel]:
    if (wiring.stations or wiring.radio) and not system.HAS_SERIAL_DESCRIPTORS:
        raise NeedsAPiError("a kit with stations or boxes")
    if wiring.stations:
        yield StationPanel(wiring, context)
    if wiring.radio:
        # Imported here, so that a kit with no radio does not load the boxes' font.
        from bunco_hw.hal.radio.panel import RadioPanel

        yield RadioPanel(wiring, context)
