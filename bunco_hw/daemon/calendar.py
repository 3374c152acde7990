"""What depends on the real date: a night's date, and noticing that its party left long ago."""

import datetime
import time

from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.referee import Referee
from bunco_hw.game.actions import SetDate
from bunco_hw.game.deciding.ruling import Ruling
from bunco_hw.game.inputs import HostAction, PartyLeft, Press, Tap
from bunco_hw.game.night import Night, Phase
from bunco_hw.journal.format import ClockBegan
from bunco_hw.platforms import system

LEFT_AFTER = 12 * 3600  # seconds with no press
CHECK_EVERY = 5.0  # nothing announces that a network has corrected the Pi's date
SHORTEST_SLEEP = 60.0  # seconds; less than this changes no date
SAME_TIME = 600  # seconds by which two phones may differ before the newer one's time is stored


class Calendar:
    """Learns the real time from hosts' phones, since a Pi with no network does not know it.

    A night's date is that of its first bell. The phone may report before or after that bell.

    The time since the last press is exact if the daemon has run all that while. The night's clock
    stands still while the Pi is off, so after a restart it takes two dates: one for that press, and
    one for now. For each, a host's phone's is preferred to the Pi's.
    """

    def __init__(
        self, clock: Clock, referee: Referee, last_written: int | None, stored: ClockBegan
    ) -> None:
        """`last_written` is the Pi's date at the last event of the night that was resumed."""
        self._clock = clock
        self._referee = referee
        # The date and time at which the night's clock read zero, according to the phone.
        self._clock_began: datetime.datetime | None = None
        # The night as it was at its first bell, and the date that the Pi believed then.
        self._first_bell: tuple[Night, datetime.date] | None = None
        self._pressed_at = referee.decided.clock
        self._pressed_on_pi = last_written  # None once a press has been made since the start
        self._stored = stored
        self._asleep = self._asleep_at_press = system.seconds_asleep()
        self._timer = clock.call_at(clock.now() + CHECK_EVERY, self._keep_checking)

    def phone_says(self, now: datetime.datetime) -> None:
        self._notice_sleep()
        self._clock_began = now - datetime.timedelta(seconds=self._clock.now())
        self._date_the_night()
        self._store_the_time()
        self.check()

    def phones_time(self) -> datetime.datetime | None:
        """The time now by a host's phone, if one has told it since the daemon started."""
        began = self._clock_began
        return began + datetime.timedelta(seconds=self._clock.now()) if began else None

    def guest_says(self, unix: float) -> None:
        """Take the time from a table's phone, for want of a host's.

        It is not stored and dates no night. If it is wrong, the host may be asked needlessly.
        """
        self.check(guests_time=unix)

    def follow(self, ruling: Ruling) -> None:
        self._notice_sleep()
        night, before = ruling.night, ruling.before
        if night.number != before.number:
            self._stored = ClockBegan(None)  # each night stores its own
        if _is_play(ruling):
            self._pressed_at, self._pressed_on_pi = self._clock.now(), None
            self._asleep_at_press = self._asleep
            self._store_the_time()
        if night.round and not before.round and night.number == before.number:
            self._first_bell = night, datetime.date.today()
            self._date_the_night()

    def check(self, guests_time: float = 0.0) -> None:
        """If the party left long ago without ending its night, have the host asked about it."""
        self._notice_sleep()
        night = self._referee.decided
        is_open = night.round and night.phase is not Phase.FINISHED and not night.left_open
        if is_open and self._seconds_since_a_press(guests_time) > LEFT_AFTER:
            self._referee.submit(PartyLeft(self._clock.now()))

    def close(self) -> None:
        self._timer.cancel()

    def _keep_checking(self) -> None:
        self._timer = self._clock.call_at(self._clock.now() + CHECK_EVERY, self._keep_checking)
        self.check()

    def _notice_sleep(self) -> None:
        """The night's clock stands still while a laptop sleeps, so forget how it was dated."""
        if (asleep := system.seconds_asleep()) > self._asleep + SHORTEST_SLEEP:
            self._asleep, self._clock_began, self._first_bell = asleep, None, None

    def _seconds_since_a_press(self, guests_time: float) -> float:
        while_running = self._clock.now() - self._pressed_at + self._asleep - self._asleep_at_press
        if self._pressed_on_pi is None:
            return while_running
        began = self._stored.unix
        pressed = self._pressed_on_pi if began is None else began + self._pressed_at
        if self._clock_began:
            by_date = self._clock_began.timestamp() + self._clock.now() - pressed
        else:
            # The Pi's date may have been wrong then and right now, or the other way round. Take
            # the later date for the press, so that a correction alone cannot look like a long wait.
            by_the_pi = time.time() - max(pressed, self._pressed_on_pi)
            by_date = max(by_the_pi, guests_time - pressed)
        return max(while_running, by_date)

    def _store_the_time(self) -> None:
        """Store the phone's time, or that there is none, for the next start to date presses by."""
        if self._pressed_on_pi is not None or not self._referee.decided.round:
            return
        old = self._stored.unix
        new = round(self._clock_began.timestamp()) if self._clock_began else None
        if old != new and (old is None or new is None or abs(old - new) > SAME_TIME):
            self._stored = ClockBegan(new)
            self._referee.record(self._stored)

    def _date_the_night(self) -> None:
        if self._clock_began and self._first_bell:
            (then, pis_date), now = self._first_bell, self._referee.decided
            date = (self._clock_began + datetime.timedelta(seconds=then.clock)).date()
            # A date that the night had before its first bell is left from a trial round, and may be
            # replaced. If the date has changed since that bell, the host chose it, so it stays.
            as_it_was = (now.number, now.date) == (then.number, then.date)
            if as_it_was and date != (then.date or pis_date):
                self._referee.submit(HostAction(self._clock.now(), SetDate(date)))


def _is_play(ruling: Ruling) -> bool:
    """Whether somebody moved the night on. A timer, a new date or the roster does not.

    Nor does an input that was made with no link, which may have been waiting since last month.
    """
    if isinstance(ruling.given, Press | Tap) and ruling.given.late:
        return False
    moved_on = ruling.night.clock != ruling.before.clock
    went_on = ruling.before.left_open and not ruling.night.left_open
    return isinstance(ruling.given, Press | Tap | HostAction) and (moved_on or went_on)
