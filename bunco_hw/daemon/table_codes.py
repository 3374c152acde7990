"""Who may be a table's panel: whoever has scanned that table's code, which holds its pass."""

import asyncio
import secrets
from collections.abc import Iterable

from bunco_hw.control.protocol import AskPanel
from bunco_hw.daemon.referee import Referee
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.hal.contracts import Conversation, Dismissed, Phones
from bunco_hw.journal.format import Secret, TablePasses

NOT_THIS_CODE = "This code does not work here. Ask the host for this table's new one."


class TableCodes:
    """Makes each table's pass, and lets its phones in. A pass lasts until the host withdraws it.

    Each pass is drawn at random, so knowing an old one says nothing of the one that replaces it.
    """

    def __init__(
        self, referee: Referee, phones: Phones, tables: int, stored: Iterable[Secret]
    ) -> None:
        self._referee = referee
        self._phones = phones
        self._tables = range(1, tables + 1)
        self._passes: dict[int, str] = {}
        for note in stored:
            if isinstance(note, TablePasses):
                self._passes |= note.passes

    async def passes(self) -> list[str]:
        """Each table's pass, in order. A pass is made the first time that it is asked for."""
        await self._make_passes([table for table in self._tables if table not in self._passes])
        return [self._passes[table] for table in self._tables]

    async def withdraw(self, table: int, old_pass: str) -> Outcome:
        """Make this pass useless. Asking again does not withdraw the one that replaced it."""
        if table not in self._tables:
            return Outcome(f"this kit has no table {table}", saved=True)
        if is_current := self._admits(table, old_pass):
            self._phones.dismiss_guests(table, NOT_THIS_CODE)
        saved = await self._make_passes([table] if is_current else [])
        said = f"Table {table}'s old code no longer works. This page has its new one."
        return Outcome(None, saved, said)

    def visit(self, ask: AskPanel) -> Conversation | Dismissed | None:
        if ask.table not in self._tables:
            return Dismissed(f"This kit has no table {ask.table}.")
        if ask.table_pass is not None and not self._admits(ask.table, ask.table_pass):
            return Dismissed(NOT_THIS_CODE)
        return self._phones.visit(ask.table, ask.phone, is_host=ask.table_pass is None)

    def _admits(self, table: int, offered: str) -> bool:
        right = self._passes.get(table)
        return right is not None and secrets.compare_digest(offered.encode(), right.encode())

    async def _make_passes(self, tables: list[int]) -> bool:
        """Give these tables new passes. Returns whether every pass so far has been saved."""
        new = {table: secrets.token_hex(12) for table in tables}
        self._passes |= new
        done: asyncio.Future[Outcome] = asyncio.Future()
        self._referee.record(TablePasses(new) if new else None, done.set_result)
        return (await asyncio.shield(done)).saved
