"""Decides which station to ask next on one port. A USB lead is a bus with one station.

Stations speak only when asked. A poll asks a known station for its presses, a call looks for one
missing table, and a roll call asks any station that has no link to answer.
"""

import asyncio
import math
from collections.abc import Callable
from typing import NamedTuple

from bunco_hw.hal.stations.roster import Roster, Station
from firmware_config.station import codec

SHORTEST_CYCLE = 0.04  # seconds; a bus with few stations pauses, to spare the processor
# A roll call that nobody answers wastes a whole timeout. So once no call has been answered for
# SETTLES_AFTER seconds, the bus counts as settled, and roll calls become rare.
ROLL_CALL_EVERY, SETTLED_ROLL_CALL_EVERY = 1.0, 15.0
SETTLES_AFTER = 15.0


class _Question(NamedTuple):
    """The frame that the bus awaits an answer to."""

    nonce: int
    asked_at: float
    polled: Station | None  # None for a call


class Bus:
    """Polls one port. A cycle polls each station on this port, and then calls a missing one.

    Two things go out of turn. A ring goes ahead of everything. A station whose press has just been
    decided is polled next, or its new score would show a cycle late.
    """

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        name: str,
        write: Callable[[bytes], None],
        roster: Roster,
        timeout: float,
        ring: Callable[[], int],
    ) -> None:
        self._loop = loop
        self._name = name
        self.heard_at = loop.time()
        self._write = write
        self._settles_at = loop.time() + SETTLES_AFTER
        self._roster = roster
        self._timeout = timeout
        self._ring = ring
        self._reader = codec.Reader(codec.FROM_STATION)
        self._nonce = 0
        self._question: _Question | None = None
        self._ring_due = False
        self._hurried: dict[Station, None] = {}
        self._cycle: list[Station] = []
        self._call_due = False
        self._last_called = 0
        self._next_cycle_at, self._roll_called_at = loop.time(), -math.inf
        self._timer = loop.call_later(0, self._speak)

    def close(self) -> None:
        self._timer.cancel()
        for station in self._roster.on(self._name):
            station.port = None

    def ring(self) -> None:
        self._ring_due = True
        self._wake()

    def hurry(self, station: Station) -> None:
        self._hurried[station] = None
        self._wake()

    def hear(self, data: bytes) -> None:
        for frame in self._reader.feed(data):
            question, self.heard_at = self._question, self._loop.time()
            if question is None or frame.nonce != question.nonce:
                continue  # A late answer to an earlier question. Its presses will be sent again.
            if question.polled is None:
                self._settles_at = self.heard_at + SETTLES_AFTER
                # If the call found a station, call the next missing table at once. Neighbouring
                # tables usually share a bus, and a call that is answered wastes no timeout.
                self._call_due = self._roster.greeted(self._name, frame, self._loop.time())
            elif not self._roster.replied(question.polled, frame, question.asked_at):
                continue
            self._speak()

    def _wake(self) -> None:
        if self._question is None:
            self._speak()

    def _timed_out(self) -> None:
        if self._question and self._question.polled:
            self._roster.missed(self._question.polled)
        self._speak()

    def _speak(self) -> None:
        self._timer.cancel()
        self._question = None
        now = self._loop.time()
        if self._ring_due:
            self._ring_due = False
            self._send(codec.Frame(codec.EVERYONE, 0, bytes([self._ring()])))
        if not self._ask_next(now):
            self._timer = self._loop.call_at(self._next_cycle_at, self._begin_cycle)

    def _begin_cycle(self) -> None:
        self._cycle, self._call_due = self._roster.on(self._name), True
        self._next_cycle_at = self._loop.time() + SHORTEST_CYCLE
        self._speak()

    def _ask_next(self, now: float) -> bool:
        while waiting := self._hurried or self._cycle:
            station = next(iter(waiting))
            self._hurried.pop(station, None)
            if station in self._cycle:
                self._cycle.remove(station)
            if station.port == self._name:
                self._ask(station.table, now, station)
                return True
        call_due, self._call_due = self._call_due, False
        every = ROLL_CALL_EVERY if now < self._settles_at else SETTLED_ROLL_CALL_EVERY
        if call_due and now >= self._roll_called_at + every:
            # A roll call finds the stations that no call would: a second station with the same
            # number, or one whose number is not in the wiring file.
            self._roll_called_at = now
            self._ask(codec.ROLL_CALL, now)
        elif call_due and (missing := [station.table for station in self._roster.on(None)]):
            self._last_called = next((t for t in missing if t > self._last_called), missing[0])
            self._ask(self._last_called, now)
        return self._question is not None

    def _ask(self, address: int, now: float, polled: Station | None = None) -> None:
        self._nonce = (self._nonce + 1) % 256
        self._question = _Question(self._nonce, now, polled)
        self._timer = self._loop.call_at(now + self._timeout, self._timed_out)
        body = self._roster.poll(polled, self._ring()) if polled else b""
        self._send(codec.Frame(address, self._nonce, body))

    def _send(self, frame: codec.Frame) -> None:
        self._write(codec.PAD + frame.line(codec.FROM_PI))
