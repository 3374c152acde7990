"""Answers the control socket's requests."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from typing import assert_never

from msgspec.structs import replace

from bunco_hw.control import protocol as ask
from bunco_hw.control.protocol import Health, Holder, News, Request
from bunco_hw.daemon.calendar import Calendar
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.host_actions import HostActions
from bunco_hw.daemon.menu import ActiveMode, HeadMenu
from bunco_hw.daemon.photo_changes import PhotoChanges
from bunco_hw.daemon.referee import Referee
from bunco_hw.daemon.restores import IN_PLAY, Restores
from bunco_hw.daemon.router import Router
from bunco_hw.daemon.sign_in import SignIn
from bunco_hw.daemon.speaker_control import SpeakerControl
from bunco_hw.daemon.table_codes import TableCodes
from bunco_hw.daemon.watchers import Watchers
from bunco_hw.game import taps
from bunco_hw.game.actions import BellAction, EndNight
from bunco_hw.game.deciding.host import can_take_back_stop
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Press, Tap
from bunco_hw.game.night import Phase
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.reading.status import Status, status
from bunco_hw.hal.contracts import Conversation, Dismissed

Reply = (
    Status
    | Outcome
    | str
    | list[str]
    | Holder
    | list[Holder]
    | Conversation
    | Dismissed
    | Health
    | None
    | AsyncGenerator[News, None]
)

ANSWERS_KEPT = 4096


class Requests:
    """Carries out what the commands and the web pages ask for."""

    def __init__(
        self,
        clock: Clock,
        referee: Referee,
        router: Router,
        mode: ActiveMode,
        menu: HeadMenu,
        sign_in: SignIn,
        codes: TableCodes,
        watchers: Watchers,
        actions: HostActions,
        photos: PhotoChanges,
        restores: Restores | None,
        calendar: Calendar,
        speaker: SpeakerControl,
        health: Callable[[], Health],
    ) -> None:
        self._clock = clock
        self._referee = referee
        self._router = router
        self._mode = mode
        self._menu = menu
        self._sign_in = sign_in
        self._codes = codes
        self._watchers = watchers
        self._actions = actions
        self._photos = photos
        self._restores = restores
        self._calendar = calendar
        self._speaker = speaker
        self._answers: dict[str, asyncio.Future[Outcome]] = {}
        self._health = health

    def status(self) -> Status:
        health = self._health()
        return replace(status(self._referee.night), faults=health.faults, stations=health.stations)

    async def answer(self, request: Request) -> Reply:  # noqa: C901 (one case for each request)
        match request:
            case ask.AskStatus():
                return self.status()
            case ask.AskHealth():
                return self._health()
            case ask.AskPress(table, button, gesture):
                return await self._press(Press(self._clock.now(), table, button, gesture))
            case ask.AskAction():
                return await self._act(request)
            case ask.AskOnce():
                return await self._once(request)
            case ask.AskToday(now):
                self._calendar.phone_says(now)
                return Outcome(None, saved=True)
            case ask.AskAddPhoto(night, jpeg):
                return await self._photos.add(night, jpeg)
            case ask.AskRemovePhoto(name):
                return await self._photos.remove(name)
            case ask.AskBackupPart() | ask.AskRestore() | ask.AskRestored():
                if self._restores is None:
                    return _refused("the demo cannot restore a backup")
                return await self._restores.answer(request, self._referee)
            case ask.AskPowerOff(end_night):
                return await self._power_off(end_night)
            case ask.AskVolume(volume):
                outcome = await self._speaker.set_volume(volume)
                self._watchers.send_health()
                return outcome
            case ask.AskWatch():
                return self._watchers.stream()
            case ask.SignInRequest():
                return await self._sign_in.answer(request)
            case ask.AskPasses():
                return await self._codes.passes()
            case ask.AskWithdraw(table, old_pass):
                return await self._codes.withdraw(table, old_pass)
            case ask.AskPanel():
                return await self._codes.visit(request)
            case _:
                assert_never(request)

    async def _press(self, press: Press) -> Outcome:
        """Make a press for `bunco-hw press`. Like a real button, it can work the menu too."""
        mode = self._mode.current
        if mode and mode.busy_message and not mode.is_left_by(press):
            return _refused(mode.busy_message)
        if self._router.offer_to_modes(press):
            return Outcome(None, saved=True)
        return await self._submit(press)

    async def _submit(self, given: Press | Tap) -> Outcome:
        done: asyncio.Future[Outcome] = asyncio.Future()
        self._referee.submit(given, done.set_result)
        return await asyncio.shield(done)

    async def _power_off(self, end_night: int | None) -> Outcome:
        if end_night and self._referee.decided.phase is not Phase.FINISHED:
            ended = await self._act(ask.AskAction(EndNight(), end_night))
            if ended.refusal:
                return ended
        if self._referee.night.is_being_played:
            return _refused(IN_PLAY)
        saved: asyncio.Future[bool] = asyncio.Future()
        self._mode.open(self._menu.power_off_if_saved(saved.set_result))
        if not await asyncio.shield(saved):
            return _refused("the night is not saved yet, so leave the kit on")
        if self._health().shuts_down:
            return Outcome(None, saved=True, said="Wait 20 seconds, and then unplug the Pi.")
        return Outcome(None, saved=True, said="Everything is saved. You can close this page.")

    async def _once(self, once: ask.AskOnce) -> Outcome:
        """Give a retry the first try's answer, so that it is not told "that was done already".

        The answers are lost in a restart. That is harmless, since requests name their outcomes.
        """
        if once.key not in self._answers:
            self._answers[once.key] = asyncio.ensure_future(self._from_a_page(once))
            if len(self._answers) > ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        return await asyncio.shield(self._answers[once.key])

    async def _from_a_page(self, once: ask.AskOnce) -> Outcome:
        if once.now:
            self._calendar.phone_says(once.now)
        if isinstance(once.request, ask.AskAction):
            return await self._act(once.request, once.seen)
        bell = once.request
        if bell.stop != can_take_back_stop(self._referee.decided):
            return _refused("the round has moved on; look again")
        now = self._clock.now()
        return await self._submit(Tap(now, HEAD_TABLE, bell.night, bell.round, taps.TakeBackBell()))

    async def _act(self, request: ask.AskAction, seen: str | None = None) -> Outcome:
        mode = self._mode.current
        if mode and mode.busy_message and isinstance(request.action, BellAction):
            return _refused(mode.busy_message)
        return await self._actions.act(request, seen)


def _refused(reason: str) -> Outcome:
    return Outcome(reason, saved=True)
