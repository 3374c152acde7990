"""Gives a night its true date."""

import datetime

from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.referee import Referee
from bunco_hw.game.actions import SetDate
from bunco_hw.game.deciding.ruling import Ruling
from bunco_hw.game.inputs import HostAction
from bunco_hw.game.night import Night


class Calendar:
    """Corrects a night's date from the clock on a host's phone.

    A Pi with no network does not know the date. A night's date is that of its first bell, and the
    phone may report either before or after that bell.
    """

    def __init__(self, clock: Clock, referee: Referee) -> None:
        self._clock = clock
        self._referee = referee
        # The date and time at which the night's clock read zero, according to the phone.
        self._clock_began: datetime.datetime | None = None
        # The night as it was at its first bell, and the date that the Pi believed then.
        self._first_bell: tuple[Night, datetime.date] | None = None

    def phone_says(self, now: datetime.datetime) -> None:
        self._clock_began = now - datetime.timedelta(seconds=self._clock.now())
        self._date_the_night()

    def follow(self, ruling: Ruling) -> None:
        night, before = ruling.night, ruling.before
        if night.round and not before.round and night.number == before.number:
            self._first_bell = night, datetime.date.today()
            self._date_the_night()

    def _date_the_night(self) -> None:
        if self._clock_began and self._first_bell:
            (then, pis_date), now = self._first_bell, self._referee.decided
            date = (self._clock_began + datetime.timedelta(seconds=then.clock)).date()
            # A date that the night had before its first bell is left from a trial round, and may be
            # replaced. If the date has changed since that bell, the host chose it, so it stays.
            as_it_was = (now.number, now.date) == (then.number, then.date)
            if as_it_was and date != (then.date or pis_date):
                self._referee.submit(HostAction(self._clock.now(), SetDate(date)))
