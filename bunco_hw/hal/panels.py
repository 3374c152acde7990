"""Opens every panel that a wiring file describes, and joins them into one."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from gpiozero import Factory

from bunco_hw.config.wiring import Wiring
from bunco_hw.hal.contracts import Kit, Panel, PanelContext
from bunco_hw.hal.header.backend import open_factory
from bunco_hw.hal.header.panel import HeaderPanel
from bunco_hw.hal.header.timers import Timers, TimerThread
from bunco_hw.hal.joined import JoinedPanels
from bunco_hw.hal.phones.panel import PhonePanel
from bunco_hw.hal.stations.panel import StationPanel


@contextmanager
def open_panels(
    wiring: Wiring,
    context: PanelContext,
    pins: Factory | None = None,
    bell_timers: Timers | None = None,
) -> Iterator[Kit]:
    """Open every panel. The simulator gives its own `pins` and `bell_timers`."""
    with ExitStack() as stack:
        if wiring.bell:
            pins = pins or stack.enter_context(closing(open_factory(wiring.backend)))
            bell_timers = bell_timers or stack.enter_context(closing(TimerThread()))
        panels: list[Panel] = []
        with closing(JoinedPanels(panels)) as joined:
            if wiring.bell and pins and bell_timers:
                panels.append(HeaderPanel(wiring, context, pins, bell_timers))
            panels.extend(linked_panels(wiring, context))
            panels.append(phones := PhonePanel(wiring.phone_tables, context))
            yield Kit(joined, phones)


def linked_panels(wiring: Wiring, context: PanelContext) -> Iterator[Panel]:
    if wiring.stations:
        yield StationPanel(wiring, context)
    if wiring.radio:
        # Imported here, so that a kit with no radio does not load the boxes' font.
        from bunco_hw.hal.radio.panel import RadioPanel

        yield RadioPanel(wiring, context)
