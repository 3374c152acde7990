"""A night that was never ended is noticed next month, and never in mid-evening."""

import datetime
import time

import msgspec
import pytest

from bunco_hw.control.protocol import AskAction, AskOnce, AskPanel, AskPasses, AskToday
from bunco_hw.game.actions import ChangePeople, GoOn, Someone, StopRound
from bunco_hw.game.group import Role
from bunco_hw.game.inputs import FIRST_PHONE
from bunco_hw.game.taps import Enter
from bunco_hw.hal.phones.messages import NumberedTap, Today
from tests.support.asking import action, ask

HOUR, MONTH = 3600, 30 * 24 * 3600
EVENING = 1_930_000_000


@pytest.fixture
def set_pi(monkeypatch):
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: EVENING + seconds)


def phone(seconds):
    return datetime.datetime.fromtimestamp(EVENING + seconds, datetime.UTC)


def tell(room, seconds):
    ask(room, AskToday(phone(seconds)))
    room.wait(1)


@pytest.mark.parametrize(
    ("pi_then", "phone_then", "pi_now", "phone_now", "asks"),
    [
        (0, None, MONTH, None, True),
        (0, None, 11 * HOUR, None, False),
        (0, None, 0, MONTH, True),
        (0, None, 0, 11 * HOUR, False),
        (-MONTH, 0, -MONTH, 13 * HOUR, True),
        (-MONTH, 0, -MONTH, 60, False),  # the Pi's date is wrong all evening
        (-MONTH, 0, 60, None, False),  # and a network corrects it at the restart
        (MONTH, 0, MONTH, 60, False),
        (MONTH, 0, MONTH, 13 * HOUR, True),
    ],
)
def test_after_a_restart(open_room, set_pi, pi_then, phone_then, pi_now, phone_now, asks):
    set_pi(pi_then)
    room = open_room()
    room.press("1 bell, 2 seat1")
    if phone_then is not None:
        tell(room, phone_then)
    room.stop()
    set_pi(pi_now)
    room.start()
    room.wait(1)
    if phone_now is not None:
        tell(room, phone_now)
    assert room.status.left_open is asks


def test_when_the_pis_date_is_corrected_after_its_start(open_room, set_pi):
    set_pi(0)
    open_room().press("1 bell")
    room = open_room()
    action(room, ChangePeople((Someone("Kay", role=Role.SUB),)))  # which is no press
    room.wait(30)
    assert not room.status.left_open
    set_pi(MONTH)
    room.wait(6)
    assert room.status.left_open


def test_while_the_daemon_runs_no_date_matters_and_twelve_hours_do(room, set_pi):
    room.press("1 bell")
    set_pi(MONTH)
    tell(room, 2 * MONTH)
    room.stall(11 * HOUR)
    room.wait(6)
    assert not room.status.left_open
    room.stall(HOUR)
    room.wait(6)
    assert room.status.left_open


def test_last_months_phone_does_not_date_tonights_presses(open_room, set_pi):
    set_pi(0)
    tell(room := open_room(), 0)
    room.press("1 bell")
    set_pi(MONTH)
    room = open_room()
    action(room, GoOn())
    room.wait(6)
    room.press("2 seat1")
    tell(room := open_room(), MONTH + 60)
    assert not room.status.left_open


def test_a_pages_request_cannot_get_in_ahead_of_its_phones_time(open_room, set_pi):
    set_pi(0)
    open_room().press("1 bell")
    outcome = ask(open_room(), AskOnce(AskAction(StopRound(1)), "a", now=phone(MONTH)))
    assert "never ended" in outcome.refusal


def from_a_tables_phone(room, message):
    async def send():
        page.hear(msgspec.json.encode(message))

    page = ask(room, AskPanel(2, FIRST_PHONE, ask(room, AskPasses())[1]))
    room.run(send())
    room.wait(1)


def test_last_months_unsent_tap_is_not_play(open_room, set_pi):
    set_pi(0)
    open_room().press("1 bell")
    room = open_room()
    from_a_tables_phone(room, NumberedTap(1, room.loop.time() - MONTH, 0, 1, 1, Enter(1)))
    tell(room, MONTH)
    assert (room.status.left_open, room.night.round.table(2).scores) == (True, (1, 0))


@pytest.mark.parametrize(
    ("host_now", "guest_now", "asks"),
    [(None, MONTH, True), (None, HOUR, False), (None, -MONTH, False), (60, MONTH, False)],
)
def test_a_tables_phone_can_only_raise_the_question(open_room, set_pi, host_now, guest_now, asks):
    set_pi(0)
    open_room().press("1 bell")
    room = open_room()
    if host_now:
        tell(room, host_now)
    from_a_tables_phone(room, Today(EVENING + guest_now))
    assert (room.status.left_open, room.night.date) == (asks, None)


def test_a_tables_phone_with_a_wrong_date_neither_dates_a_night_nor_stops_play(room):
    from_a_tables_phone(room, Today(time.time() + MONTH))
    room.press("1 bell")
    from_a_tables_phone(room, Today(time.time() + MONTH))
    assert (room.status.left_open, room.night.date) == (False, None)


@pytest.fixture
def set_slept(monkeypatch):
    def set_(seconds):
        monkeypatch.setattr("bunco_hw.platforms.system.seconds_asleep", lambda: seconds)

    set_(0)
    return set_


@pytest.mark.parametrize(("slept", "asks"), [(HOUR, False), (MONTH, True)])
def test_a_laptop_that_slept_keeps_the_nights_date(open_room, set_pi, set_slept, slept, asks):
    set_pi(0)
    room = open_room()
    tell(room, 0)
    room.press("1 bell, 2 seat1")
    date = room.night.date
    set_slept(slept)
    set_pi(slept)
    tell(room, slept)
    assert (room.status.left_open, room.night.date) == (asks, date)


def test_a_night_begun_after_a_sleep_is_not_dated_by_the_evening_before(open_room, set_slept):
    room = open_room()
    tell(room, 0)
    set_slept(MONTH)
    room.press("1 bell")
    room.wait(6)
    assert (room.status.left_open, room.night.date) == (False, None)
