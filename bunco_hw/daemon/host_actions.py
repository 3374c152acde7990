"""The one way that a host's action is done: on any night, from a page or from a command."""

import asyncio
import random
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from bunco_hw.control.protocol import AskAction
from bunco_hw.control.stale_pages import why_stale
from bunco_hw.daemon.referee import Referee
from bunco_hw.errors import BuncoError
from bunco_hw.game.actions import RecordAction
from bunco_hw.game.deciding.decide import first_night
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import HostAction
from bunco_hw.game.night import Night
from bunco_hw.game.party import Party
from bunco_hw.journal.archive import archive
from bunco_hw.journal.format import named
from bunco_hw.journal.store import DISK_ERRORS, Journal, cannot_write
from bunco_hw.journal.writer import JournalWriter, WorkerThread
from bunco_hw.state_dir import locked


class HostActions:
    """Finds the night that an action is about, and submits the action to the referee."""

    def __init__(
        self,
        state_dir: Path,
        referee: Referee,
        writer: JournalWriter,
        now: Callable[[], float],
    ) -> None:
        self._state_dir = state_dir
        self._referee = referee
        self._writer = writer
        self._now = now
        self._turn = asyncio.Lock()  # an earlier night must be saved before it is read again

    async def act(self, request: AskAction, seen: str | None = None) -> Outcome:
        """Do an action. `seen` is the revision of the page that asks, or None for a command."""
        action, number = request.action, request.night
        if number is None or number >= self._referee.decided.number:
            return await self._submit(self._now(), request, seen)
        async with self._turn:
            if self._writer.is_behind:  # what the disk holds may be out of date
                return Outcome("an earlier night cannot be changed until saving works again", True)
            try:
                night, to_mend = await asyncio.to_thread(self._read, number)
            except BuncoError as error:
                return Outcome(str(error).rstrip("."), saved=True)
            if not isinstance(action, RecordAction):
                return Outcome(f"night {number} is over, and can only be corrected", saved=True)
            self._writer.check(to_mend)
            return await self._submit(night.clock, request, seen, night)

    def _read(self, number: int) -> tuple[Night, set[int]]:
        with archive(self._state_dir) as stored:
            return stored.night(number).night, stored.source.stale

    async def _submit(
        self, at: float, request: AskAction, seen: str | None, earlier: Night | None = None
    ) -> Outcome:
        night = earlier or self._referee.decided
        if seen is not None and (refusal := why_stale(night, request.action, seen)):
            return Outcome(refusal, saved=True)
        done: asyncio.Future[Outcome] = asyncio.Future()
        given = HostAction(
            at, request.action, request.night, request.agreed, from_a_page=seen is not None
        )
        self._referee.submit(given, done.set_result, earlier=earlier)
        return await asyncio.shield(done)


def begin_a_journal(state_dir: Path, party: Party) -> None:
    """Give an empty folder its night 1. The first daemon replaces this party with its own."""
    try:
        with locked(state_dir), closing(Journal(state_dir)) as journal:
            if not journal.last_night:
                journal.add(1, [first_night(party)])
                journal.write()
    except DISK_ERRORS as error:
        raise cannot_write(state_dir, error) from None


async def act_with_no_daemon(state_dir: Path, request: AskAction) -> Outcome:
    """Do an action while the daemon is stopped. No panel is opened, and no time passes."""
    with archive(state_dir) as stored:  # raises if there is no journal, before a folder is made
        night = stored.latest().night
    try:
        with locked(state_dir), closing(Journal(state_dir)) as journal:
            night = journal.resumed or night
            with closing(JournalWriter(journal, WorkerThread)) as writer:
                referee = Referee(night, writer, random.SystemRandom())
                actions = HostActions(state_dir, referee, writer, lambda: night.clock)
                outcome = await actions.act(request)
    except DISK_ERRORS as error:
        raise cannot_write(state_dir, error) from None
    said = outcome.said
    if journal.damaged:
        said += f"\nThe journal was damaged, in {named(journal.damaged)}. The disk may be failing."
    return replace(outcome, saved=True, said=said.strip())  # closing the writer saved it
