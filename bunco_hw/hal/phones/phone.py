"""What the daemon knows of the phones at one table, and which of them keeps its score. No I/O."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from bunco_hw.journal.format import Cursor

SILENT_AFTER = 2.5
REFUSALS_KEPT = 50
PHONES_KEPT = 64


@dataclass(eq=False)
class Phone:
    """How far one phone's taps at one table have got. Each field holds the number of a tap.

    A tap is first `received`, then `ruled` on by the game, and then `saved`.
    """

    received: int = 0
    ruled: int = 0
    saved: int = 0
    refusals: dict[int, str] = field(default_factory=dict)
    heard_at: float = -math.inf

    def note(self, number: int, saved: bool, refusal: str | None) -> None:
        self.ruled = number
        if saved:
            self.saved = number
        if refusal:
            self.refusals = dict([*self.refusals.items(), (number, refusal)][-REFUSALS_KEPT:])


class TablePhones:
    """The phones at one table. Any of them may score, but only one can let the table close.

    That one is the keeper: the guest's phone that scored last or, until one has scored, the first
    to be heard. After the bell, the table closes when the keeper says that it has no more taps. If
    any phone could say so, an onlooker's would close a table whose scoring phone had lost its link
    with taps still to send.
    """

    def __init__(self, cursors: Iterable[Cursor]) -> None:
        self.keeper: Phone | None = None
        self._stored = {cursor.boot: cursor.sequence for cursor in cursors}
        self._phones: dict[int, Phone] = {}

    def phone(self, identity: int) -> Phone:
        """The record of a phone, made if it is new.

        Only the most recent few are kept whole. Of the rest, just the last tap's number is kept, so
        that a tap which is sent again still counts once.
        """
        last = self._stored.get(identity, 0)
        self._phones[identity] = phone = self._phones.pop(identity, Phone(last, last, last))
        if len(self._phones) > PHONES_KEPT:
            oldest = next(iter(self._phones))
            if received := self._phones.pop(oldest).received:
                self._stored[oldest] = received
        return phone

    def answers(self, now: float) -> bool:
        return any(now < phone.heard_at + SILENT_AFTER for phone in self._phones.values())

    def heard(self, phone: Phone, now: float, scores: bool = False) -> None:
        """Note that a guest's phone has been heard from. `scores` is True if it sent an entry."""
        phone.heard_at = now
        if scores or not self.keeper:
            self.keeper = phone
