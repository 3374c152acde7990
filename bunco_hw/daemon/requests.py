"""Answers the control socket's requests."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Collection
from typing import assert_never

from msgspec.structs import replace

from bunco_hw.control import protocol as ask
from bunco_hw.control.protocol import Health, News, Request
from bunco_hw.control.stale_pages import why_stale
from bunco_hw.daemon.calendar import Calendar
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.host_actions import HostActions
from bunco_hw.daemon.menu import ActiveMode, HeadMenu
from bunco_hw.daemon.photo_changes import PhotoChanges
from bunco_hw.daemon.referee import Referee
from bunco_hw.daemon.router import Router
from bunco_hw.daemon.sign_in import SignIn
from bunco_hw.daemon.table_codes import TableCodes
from bunco_hw.daemon.watchers import Watchers
from bunco_hw.game.actions import BellAction
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Press
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.reading.status import Status, status
from bunco_hw.hal.contracts import Conversation, Dismissed
from bunco_hw.journal.format import Receipt
from bunco_hw.table.views import PowerOff

Reply = (
    Status
    | Outcome
    | str
    | list[str]
    | bool
    | Conversation
    | Dismissed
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
        calendar: Calendar,
        receipts: Collection[Receipt],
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
        self._calendar = calendar
        self._done_before_start = receipts
        self._answers: dict[str, asyncio.Future[Outcome]] = {}
        self._health = health

    def status(self) -> Status:
        health = self._health()
        return replace(status(self._referee.night), faults=health.faults, stations=health.stations)

    async def answer(self, request: Request) -> Reply:
        match request:
            case ask.AskStatus():
                return self.status()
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
            case ask.AskPowerOff():
                return self._power_off()
            case ask.AskWatch():
                return self._watchers.stream()
            case ask.AskCode():
                return self._sign_in.code()
            case ask.AskSignIn(code, key):
                return self._sign_in.pass_for(code, key)
            case ask.AskPasses():
                return await self._codes.passes()
            case ask.AskWithdraw(table, old_pass):
                return await self._codes.withdraw(table, old_pass)
            case ask.AskPanel():
                return self._codes.visit(request)
            case ask.AskAdmitted(token):
                return self._sign_in.admits(token)
            case _:
                assert_never(request)

    async def _press(self, press: Press) -> Outcome:
        """Make a press for `bunco-hw press`. Like a real button, it can work the menu too."""
        mode = self._mode.current
        if mode and mode.busy_message and not mode.is_left_by(press):
            return _refused(mode.busy_message)
        if self._router.offer_to_modes(press):
            return Outcome(None, saved=True)
        done: asyncio.Future[Outcome] = asyncio.Future()
        self._referee.submit(press, done.set_result)
        return await asyncio.shield(done)

    def _power_off(self) -> Outcome:
        if self._referee.night.in_play:
            return _refused("a round is being played; stop it first")
        self._mode.open(answer := self._menu.power_off_if_saved())
        if answer.view(HEAD_TABLE) == PowerOff(accepted=False):
            return _refused("the night is not saved yet, so leave the Pi on")
        return Outcome(None, saved=True, said="Wait 20 seconds, and then unplug the Pi.")

    async def _once(self, once: ask.AskOnce) -> Outcome:
        """Act once for each key, however often it comes and even across a restart."""
        key = f"once {once.key}"
        if Receipt(key) in self._done_before_start:
            return Outcome(None, saved=True)
        if key not in self._answers:
            self._answers[key] = asyncio.ensure_future(self._if_unchanged(once, key))
            if len(self._answers) > ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        return await asyncio.shield(self._answers[key])

    async def _if_unchanged(self, once: ask.AskOnce, key: str) -> Outcome:
        night = self._referee.decided
        if refusal := why_stale(night, once.request.action, once.seen):
            return _refused(refusal)
        return await self._act(once.request, Receipt(key))

    async def _act(self, request: ask.AskAction, receipt: Receipt | None = None) -> Outcome:
        mode = self._mode.current
        if mode and mode.busy_message and isinstance(request.action, BellAction):
            return _refused(mode.busy_message)
        return await self._actions.act(request.action, request.night, receipt)


def _refused(reason: str) -> Outcome:
    return Outcome(reason, saved=True)
