"""The bell: an active buzzer, a passive buzzer or a solenoid, on one active-high pin."""

import threading
from collections import deque
from collections.abc import Callable, Collection

from gpiozero import Factory, OutputDevice, PWMOutputDevice

from bunco_hw.config.wiring import BellKind, BellWiring
from bunco_hw.hal.header.timers import Timers
from bunco_hw.table.sounds import TUNES, Cue, Note, Ring

BUZZER_LIMIT = 1.0  # the longest that a buzzer's pin may stay on, in seconds
RINGS_QUEUED = 2


class Bell:
    """A `Sounder` on one pin. `_strike` both switches the pin on and sets the timer for off.

    Give it `timers` that run on their own thread. Then a busy or hung daemon cannot leave the bell
    on. `lgpio.tx_pulse` would do that too, but it can start 100 ms late.
    """

    def __init__(
        self, wiring: BellWiring, tables: Collection[int], factory: Factory, timers: Timers
    ) -> None:
        self._tables = tables
        self._kind = wiring.kind
        self._limit = wiring.pulse_ms / 1000 if self._kind is BellKind.SOLENOID else BUZZER_LIMIT
        output = PWMOutputDevice if self._kind is BellKind.PASSIVE_BUZZER else OutputDevice
        self._device = output(wiring.pin, initial_value=0, pin_factory=factory)
        self._timers = timers
        self._lock = threading.Lock()
        self._sounding: Ring | Cue | None = None
        self._notes: deque[Note] = deque()
        self._queued: deque[Ring] = deque(maxlen=RINGS_QUEUED)
        self._step = 0  # counts the timers; only the latest may act, which cancels the others

    def ring(self, ring: Ring) -> None:
        """Play a ring. It cuts a cue short, but waits for another ring so a solenoid can rest."""
        with self._lock:
            if self._device.closed:  # a commit may finish after the daemon has begun to stop
                return
            if isinstance(self._sounding, Ring):
                self._queued.append(ring)
            else:
                self._play(ring)

    def cue(self, table: int, cue: Cue) -> None:
        """Play a cue. If the bell is busy, drop the cue, since the display gives the same news."""
        if table not in self._tables or self._kind is BellKind.SOLENOID:
            return
        with self._lock:
            if self._sounding is None:
                self._play(cue)

    def close(self) -> None:
        with self._lock:
            self._step += 1
            if not self._device.closed:
                self._device.off()
                self._device.close()

    def _play(self, sound: Ring | Cue) -> None:
        self._sounding, self._notes = sound, deque(TUNES[sound])
        self._next_note()

    def _next_note(self) -> None:
        if self._notes:
            self._strike(self._notes.popleft())
        elif self._queued:
            self._play(self._queued.popleft())
        else:
            self._sounding = None

    def _strike(self, note: Note) -> None:
        seconds = min(note.seconds, self._limit)

        def release() -> None:
            self._device.off()
            self._after(note.seconds + note.rest - seconds, self._next_note)

        if self._kind is BellKind.PASSIVE_BUZZER:
            self._device.frequency = note.hertz
            self._device.value = 0.5
        else:
            self._device.on()
        self._after(seconds, release)

    def _after(self, delay: float, action: Callable[[], None]) -> None:
        self._step = step = self._step + 1

        def if_still_wanted() -> None:
            with self._lock:
                if step == self._step:
                    action()

        self._timers.call_later(delay, if_still_wanted)
