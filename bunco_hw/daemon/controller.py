"""Builds the daemon's parts and joins them. This is the only file that knows them all.

    panels ─► router ───┬─► referee ─► writer ─┬─► the bell ───────────────┬─► panels
    socket ─► requests ─┘                      └─► _announce ─► presenter ─┘

Each part gets what it needs in its constructor. The few calls that run back up this line, to a part
that is built later, go through the methods at the end of `Controller`.
"""

import asyncio
import random
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.config.wiring import Wiring
from bunco_hw.control.protocol import Health, Request
from bunco_hw.daemon.calendar import Calendar
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.holds import Holds
from bunco_hw.daemon.host_actions import HostActions
from bunco_hw.daemon.log import log_ruling
from bunco_hw.daemon.menu import ActiveMode, HeadMenu
from bunco_hw.daemon.photo_changes import PhotoChanges
from bunco_hw.daemon.presenter import Presenter
from bunco_hw.daemon.referee import Referee
from bunco_hw.daemon.requests import Reply, Requests
from bunco_hw.daemon.restores import Restores
from bunco_hw.daemon.round_timer import RoundTimer
from bunco_hw.daemon.router import Router
from bunco_hw.daemon.sign_in import SignIn
from bunco_hw.daemon.speaker_control import SpeakerControl
from bunco_hw.daemon.standing_faults import Faults, LinkFaults, paper_tables
from bunco_hw.daemon.table_codes import TableCodes
from bunco_hw.daemon.upkeep import Upkeep
from bunco_hw.daemon.watchers import Watchers
from bunco_hw.errors import BadFileError
from bunco_hw.game.applying.fold import fold
from bunco_hw.game.deciding.decide import first_night
from bunco_hw.game.deciding.ruling import Ruling
from bunco_hw.game.group import Kit
from bunco_hw.game.inputs import Restart, UseParty
from bunco_hw.game.night import Night
from bunco_hw.game.party import Party
from bunco_hw.game.reading.status import Status
from bunco_hw.hal.contracts import OpenPanels, PanelContext, Report
from bunco_hw.journal.format import named
from bunco_hw.journal.store import Journal
from bunco_hw.journal.writer import JournalWriter, Worker
from bunco_hw.table import faults
from bunco_hw.table.faults import FaultKind


class Options(NamedTuple):
    """What a caller may choose, besides the wiring and the party."""

    power_off: Callable[[], None] = lambda: None  # what the menu's power-off does
    party_error: BadFileError | None = None  # why the party is not the party file's
    dice: random.Random = random.SystemRandom()
    restores: Restores | None = None  # from a caller that can start a new controller after one
    shuts_down: bool = False  # `power_off` stops the whole computer, as on a Pi
    party_address: Callable[[], str | None] = lambda: None  # as in `Health`


class Controller:
    """The running game. Whatever must be closed is put on `stack`."""

    def __init__(
        self,
        stack: ExitStack,
        wiring: Wiring,
        party: Party,
        options: Options,
        journal: Journal,
        new_worker: Callable[[], Worker],
        open_panels: OpenPanels,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._journal = journal
        self._has_menu, self._shuts_down = wiring.head_has_display, options.shuts_down
        self._party_address = options.party_address
        tables = wiring.table_count
        self._observers: list[Callable[[Ruling], None]] = []
        begun = replace(first_night(party), number=journal.last_night + 1)
        night = journal.resumed or replace(fold(begun, ()), group=journal.group)

        self.clock = clock = Clock(self._loop, night.clock)
        self.faults = Faults(on_change=self._show_all)
        # The writer comes before the panels, so that it closes after them: the bell must be off
        # before anything waits on the disk.
        writer = JournalWriter(journal, new_worker, self._saving_changed, self._damage_mended)
        stack.enter_context(closing(writer))
        context = PanelContext(self._receive, journal.cursors, night.clock)
        panels, phones, speaker = stack.enter_context(open_panels(wiring, context))
        self.panels = panels
        self.speaker = SpeakerControl(speaker, journal.state_dir, self.faults)
        self._referee = referee = Referee(night, writer, options.dice, panels.ring, self._announce)
        self._round_timer = RoundTimer(clock, referee, panels)
        self.sign_in = SignIn(clock, referee, journal.secrets)
        self._link_faults = LinkFaults(self.faults, referee)
        holds = Holds(clock, self.faults, panels.down_at_start, on_change=self._show)
        self._mode = mode = ActiveMode(clock, on_change=self._show_all)
        self._menu = menu = HeadMenu(
            clock,
            referee,
            self.faults,
            self.sign_in,
            holds,
            mode,
            panels,
            wiring.buttons,
            options.power_off,
        )
        self._calendar = Calendar(clock, referee, journal.last_written, journal.clock_began)
        self._router = Router(
            clock,
            referee,
            holds,
            mode,
            menu,
            self._link_faults,
            panels,
            self._calendar,
            self.speaker,
        )
        self._presenter = Presenter(night, clock, self.faults, holds, mode, panels)
        self._watchers = Watchers(referee, self._health)
        self._requests = Requests(
            clock,
            referee,
            self._router,
            mode,
            menu,
            self.sign_in,
            TableCodes(referee, phones, tables, journal.secrets),
            self._watchers,
            HostActions(journal.state_dir, referee, writer, clock.now),
            PhotoChanges(journal.state_dir, referee),
            options.restores,
            self._calendar,
            self.speaker,
            self._health,
        )
        self._upkeep = Upkeep(journal, writer, referee)
        for part in (self._round_timer, holds, mode, self._presenter, self._upkeep):
            stack.callback(part.close)
        stack.callback(self._calendar.close)

        writer.start()
        if journal.resumed is None:
            writer.save(begun.number, [begun], lambda saved: None)
        kit = Kit(tables, wiring.phone_tables, wiring.has_seven_segments)
        referee.submit(Restart(clock.now(), kit))
        referee.submit(UseParty(clock.now(), party))
        self._calendar.check()
        self._damage_mended()
        self._link_faults.recall(journal.receipts)
        if options.party_error:
            self.faults.add(faults.bad_party_file(options.party_error))
        self._show_all()

    @property
    def night(self) -> Night:
        return self._referee.night

    def status(self) -> Status:
        return self._requests.status()

    async def answer(self, request: Request) -> Reply:
        return await self._requests.answer(request)

    def watch(self, observer: Callable[[Ruling], None]) -> None:
        """Have each later ruling given to someone outside the daemon, such as the demo."""
        self._observers.append(observer)

    async def self_test(self, say: Callable[[str], None]) -> list[str]:
        """Run the self-test, and return its problems."""
        ended: asyncio.Future[list[str]] = self._loop.create_future()
        self._mode.open(self._menu.self_test(say, ended.set_result))
        return await asyncio.shield(ended)

    def _announce(self, ruling: Ruling) -> None:
        """Give a ruling to every part that follows the night, once it has been saved and rung."""
        self.panels.saved_until(ruling.night.clock)
        self.speaker.follow(ruling)
        self._presenter.follow(ruling)
        log_ruling(ruling)
        self.faults.follow(ruling)
        self._link_faults.follow(ruling)
        self._mode.follow(ruling)
        self._watchers.follow(ruling)
        for observer in self._observers:
            observer(ruling)
        self._calendar.follow(ruling)
        self.sign_in.follow(ruling, self._calendar.phones_time())
        self._upkeep.follow(ruling)
        self._round_timer.set()

    def _saving_changed(self, cause: str | None) -> None:
        self.faults.set(FaultKind.NOT_SAVING, faults.not_saving(cause) if cause else None)

    def _damage_mended(self) -> None:
        if damaged := self._journal.damaged.copy():
            hurt = [number for number, lost_something in damaged.items() if lost_something]
            self.faults.add(faults.damaged_journal(named(damaged), named(hurt)))

    def _health(self) -> Health:
        on_paper = paper_tables(self.night)
        links = [link for link in self.panels.links() if link.online or link.table not in on_paper]
        volume, now = self.speaker.volume, self.clock.now()
        kit = self._has_menu, self._shuts_down, self._party_address()
        return Health(self.faults.messages, links, volume, now, *kit)

    def _receive(self, report: Report) -> None:
        self._router.receive(report)

    def _show(self, table: int) -> None:
        self._presenter.show(table)

    def _show_all(self) -> None:
        self._presenter.show_all()
