"""Who may be a table's panel: whoever has scanned that table's card."""

import asyncio
import hmac
import secrets

from bunco_hw.control.protocol import AskPanel
from bunco_hw.daemon.clock import Clock
from bunco_hw.daemon.referee import Referee
from bunco_hw.game.actions import KeyCards
from bunco_hw.game.deciding.ruling import Outcome, Ruling
from bunco_hw.game.events import CardWithdrawn
from bunco_hw.game.inputs import HostAction
from bunco_hw.hal.contracts import Conversation, Dismissed, Phones

NOT_THIS_CARD = "This card does not work here. Ask the host for this table's new one."


class TableCards:
    """Makes each table's pass, and lets its phones in. A pass lasts until the host withdraws it."""

    def __init__(self, clock: Clock, referee: Referee, phones: Phones, tables: int) -> None:
        self._clock = clock
        self._referee = referee
        self._phones = phones
        self._tables = range(1, tables + 1)

    async def passes(self) -> list[str]:
        """Each table's, in order. The group gets its secret when they are first asked for."""
        keyed: asyncio.Future[Outcome] = asyncio.Future()
        action = HostAction(self._clock.now(), KeyCards(secrets.token_hex(16)))
        self._referee.submit(action, keyed.set_result)
        await asyncio.shield(keyed)
        return [self._pass(table) for table in self._tables]

    def visit(self, ask: AskPanel) -> Conversation | Dismissed | None:
        if ask.table not in self._tables:
            return Dismissed(f"This kit has no table {ask.table}.")
        if ask.table_pass is not None:
            has_cards, right = self._referee.decided.group.card_key, self._pass(ask.table)
            if not (has_cards and hmac.compare_digest(ask.table_pass.encode(), right.encode())):
                return Dismissed(NOT_THIS_CARD)
        return self._phones.visit(ask.table, ask.phone, is_host=ask.table_pass is None)

    def follow(self, ruling: Ruling) -> None:
        for event in ruling.events:
            if isinstance(event, CardWithdrawn):
                self._phones.dismiss_guests(event.table, NOT_THIS_CARD)

    def _pass(self, table: int) -> str:
        group = self._referee.decided.group
        card = f"{table} {group.card_editions.get(table, 0)}"
        return hmac.digest(group.card_key.encode(), card.encode(), "sha256")[:12].hex()
