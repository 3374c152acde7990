"""The push buttons on the header, each wired from its pin to ground."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from gpiozero import Factory, InputDevice

from bunco_hw.game.inputs import Button
from bunco_hw.hal.header.debounce import Debouncer

RECHECK = 0.05  # how often a button that is down has its pin read, in case an edge was missed


class Change(NamedTuple):
    """A button going down or coming up."""

    at: float
    table: int
    button: Button
    down: bool


class _Contact:
    """One button's pin and its debouncer."""

    def __init__(
        self, table: int, button: Button, device: InputDevice, on_edge: Callable[[Change], None]
    ) -> None:
        self.table, self.button, self.device = table, button, device
        self._on_edge = on_edge
        device.pin.edges = "both"
        device.pin.when_changed = self._from_pin_thread
        self.debouncer = Debouncer(device.is_active, 0.0)
        self.disagrees_since: float | None = None

    @property
    def agrees(self) -> bool:
        """Whether the pin's level now is the level that its last reported edge gave."""
        return bool(self.device.is_active) == self.debouncer.raw

    def change(self, at: float | None) -> list[Change]:
        return [] if at is None else [Change(at, self.table, self.button, self.debouncer.down)]

    def _from_pin_thread(self, ticks: float, level: int) -> None:
        # Every back end's ticks are CLOCK_MONOTONIC, as the loop's time is.
        self._on_edge(Change(ticks, self.table, self.button, not level))


class Contacts:
    """All the buttons. Reports debounced changes in the order made, even after a stall.

    gpiozero's own `bounce_time` means something different on each back end, and none of them
    both rejects a spike and keeps a quick tap. So this takes raw edges.
    """

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        factory: Factory,
        on_change: Callable[[Change], None],
        on_edge: Callable[[Change], None],
    ) -> None:
        self._on_change = on_change
        self._on_edge = on_edge
        self._loop = loop
        self._factory = factory
        self._contacts: dict[tuple[int, Button], _Contact] = {}
        self._busy: set[_Contact] = set()  # the contacts that are down or have yet to settle
        self._edges: deque[Change] = deque()
        self._latest_edge = self._heard_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def add(self, table: int, button: Button, pin: int) -> None:
        device = InputDevice(pin, pull_up=True, pin_factory=self._factory)
        self._contacts[table, button] = _Contact(table, button, device, self._enqueue)

    @property
    def down(self) -> list[tuple[int, Button]]:
        return [key for key, contact in self._contacts.items() if contact.debouncer.down]

    def deaf(self) -> bool:
        """Whether edges have stopped coming: none since the last call, though a pin has changed."""
        silent, self._heard_at = self._heard_at == self._latest_edge, self._latest_edge
        return silent and not all(contact.agrees for contact in self._contacts.values())

    def deliver(self) -> None:
        """Report every change that has settled by now."""
        now, changes = self._loop.time(), []
        while self._edges:
            edge = self._edges.popleft()
            self._latest_edge = edge.at
            self._on_edge(edge)
            contact = self._contacts[edge.table, edge.button]
            contact.disagrees_since = None
            changes += contact.change(contact.debouncer.edge(edge.down, edge.at))
            self._busy.add(contact)
        for contact in self._busy:
            changes += contact.change(self._settle(contact, now))
        for change in sorted(changes):
            self._on_change(change)
        self._set_timer(now)

    def close(self) -> None:
        for contact in self._contacts.values():
            contact.device.pin.when_changed = None
            contact.device.close()
        self._edges.clear()
        self._busy.clear()
        self._set_timer(0)

    def _enqueue(self, edge: Change) -> None:
        # This only queues the edge. One exception here would kill lgpio's only thread, and every
        # button with it.
        self._edges.append(edge)
        self._loop.call_soon_threadsafe(self.deliver)

    def _settle(self, contact: _Contact, now: float) -> float | None:
        debouncer = contact.debouncer
        if contact.agrees:
            contact.disagrees_since = None
            return debouncer.settle(now)
        # The pin's level differs from its last edge. Usually the next edge is still on its way from
        # the pin thread, so the old level is known to have stood only until the latest edge
        # delivered. If no edge comes within RECHECK, it was missed, and the pin is believed.
        if contact.disagrees_since is None:
            contact.disagrees_since = now
        elif now >= contact.disagrees_since + RECHECK:
            debouncer.correct(not debouncer.raw, contact.disagrees_since)
            contact.disagrees_since = None
            return debouncer.settle(now)
        return debouncer.settle(self._latest_edge)

    def _set_timer(self, now: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._busy = {c for c in self._busy if c.debouncer.down or c.debouncer.raw}
        if self._busy:
            dues = (c.debouncer.due for c in self._busy)
            wake = min((due for due in dues if due and due > now), default=now + RECHECK)
            # Add a microsecond, since the loop may wake very slightly early.
            self._timer = self._loop.call_at(wake + 1e-6, self.deliver)
