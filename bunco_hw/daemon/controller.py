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

from bunco_hw.config.wiring import Wiring
from bunco_hw.control.protocol import Health, Request
from bunco_hw.daemon.calendar import Calendar
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.holds import Holds
from bunco_hw.daemon.log import log_ruling
from bunco_hw.daemon.menu import ActiveMode, HeadMenu
from bunco_hw.daemon.presenter import Presenter
from bunco_hw.daemon.referee import Referee
from bunco_hw.daemon.requests import Reply, Requests
from bunco_hw.daemon.router import Router
from bunco_hw.daemon.sign_in import SignIn
from bunco_hw.daemon.standing_faults import Faults, LinkFaults
from bunco_hw.daemon.stored_nights import StoredNights
from bunco_hw.daemon.table_cards import TableCards
from bunco_hw.daemon.upkeep import Upkeep
from bunco_hw.daemon.watchers import Watchers
from bunco_hw.errors import BadFileError
from bunco_hw.game.applying.fold import fold
from bunco_hw.game.deciding.decide import first_night
from bunco_hw.game.deciding.ruling import Ruling
from bunco_hw.game.inputs import Restart, UseParty
from bunco_hw.game.night import Night
from bunco_hw.game.party import Party
from bunco_hw.game.reading.status import PHONE, Status
from bunco_hw.hal.contracts import OpenPanels, PanelContext, Report
from bunco_hw.journal.checking import named
from bunco_hw.journal.store import Journal
from bunco_hw.journal.writer import JournalWriter, Worker
from bunco_hw.table import faults
from bunco_hw.table.faults import FaultKind


class Options(NamedTuple):
    """What a caller may choose, besides the wiring and the party."""

    power_off: Callable[[], None] = lambda: None  # what the menu's power-off does
    party_error: BadFileError | None = None  # why the party is not the party file's
    dice: random.Random = random.SystemRandom()


class Controller:
    """The running game. Whatever must be closed is put on `stack`."""

    def __init__(
        self,
        stack: ExitStack,
        wiring: Wiring,
        party: Party,
        options: Options,
        journal: Journal,
        worker: Worker,
        open_panels: OpenPanels,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._journal = journal
        self._wired_tables = tables = wiring.table_count
        self._observers: list[Callable[[Ruling], None]] = []
        begun = first_night(party)
        night = journal.resumed or fold(begun, ())

        self.clock = clock = Clock(self._loop, night.clock)
        self.faults = Faults(on_change=self._show_all)
        # The writer comes before the panels, so that it closes after them: the bell must be off
        # before anything waits on the disk.
        writer = stack.enter_context(closing(JournalWriter(journal, worker, self._saving_changed)))
        context = PanelContext(self._receive, journal.cursors, night.clock)
        panels, phones = stack.enter_context(open_panels(wiring, context))
        self.panels = panels
        self._referee = referee = Referee(
            night, clock, writer, panels, options.dice, self._announce
        )
        self.sign_in = SignIn(clock, referee, journal.receipts)
        self._cards = TableCards(clock, referee, phones, tables)
        self._link_faults = LinkFaults(self.faults, referee)
        holds = Holds(clock, self.faults, panels.down_at_start, on_change=self._show)
        self._mode = mode = ActiveMode(clock, on_change=self._show_all)
        self._menu = menu = HeadMenu(
            clock,
            referee,
            self.faults,
            self.sign_in,
            holds,
            panels,
            wiring.buttons,
            options.power_off,
        )
        self._router = Router(clock, referee, holds, mode, menu, self._link_faults, panels)
        self._presenter = Presenter(night, tables, clock, self.faults, holds, mode, panels)
        self._watchers = Watchers(referee, self._health)
        self._calendar = Calendar(clock, referee)
        self._requests = Requests(
            clock,
            referee,
            self._router,
            mode,
            menu,
            self.sign_in,
            self._cards,
            self._watchers,
            StoredNights(journal.folder, referee, self.faults),
            self._calendar,
            journal.receipts,
            self._health,
            wired_tables=tables,
        )
        self._upkeep = Upkeep(journal, writer, referee, self.faults)
        for part in (referee, holds, mode, self._presenter, self._upkeep):
            stack.callback(part.close)

        writer.start()
        if journal.resumed is None:
            writer.save(begun.number, [begun], lambda saved: None)
        referee.submit(Restart(clock.now()))
        referee.submit(UseParty(clock.now(), party))
        self._saving_changed(None)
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
        """Give a ruling, saved and rung, to every part that follows the night."""
        self.panels.saved_until(ruling.night.clock)
        self._presenter.follow(ruling)
        log_ruling(ruling)
        self.faults.follow(ruling, self._wired_tables)
        self._link_faults.follow(ruling)
        self._mode.follow(ruling)
        self._cards.follow(ruling)
        self._watchers.follow(ruling)
        for observer in self._observers:
            observer(ruling)
        self._calendar.follow(ruling)
        self._upkeep.follow(ruling)

    def _saving_changed(self, cause: str | None) -> None:
        self.faults.set(FaultKind.NOT_SAVING, faults.not_saving(cause) if cause else None)
        if rescued := self._journal.rescued:
            self.faults.add(faults.damaged_journal(str(rescued.set_aside_in), named(rescued.hurt)))

    def _health(self) -> Health:
        in_use = self.night.table_count  # a kit of phones has a hundred tables, most of them unused
        links = [it for it in self.panels.links() if it.port != PHONE or it.table <= in_use]
        return Health(self.faults.messages, links)

    def _receive(self, report: Report) -> None:
        self._router.receive(report)

    def _show(self, table: int) -> None:
        self._presenter.show(table)

    def _show_all(self) -> None:
        self._presenter.show_all()
